//! What is built on the ground other than buildings: steps, bridges, underpasses, railways, kerbs, walls, hedges and fences.

mod barriers;
mod bridges;
mod kerbs;
mod parts;
mod railways;
mod steps;
mod underpasses;

use glam::{Vec3, Vec3Swizzles};

use super::{Detail, MeshData};
use crate::campus::{Campus, Rect, Tier, WayKind, ground};

/// Adds the pieces whose middles lie in `tile`, so that tiles laid side by side hold each piece once.
pub fn add(mesh: &mut MeshData, campus: &Campus, tile: Rect, detail: Detail) {
    let mut builder = TileBuilder { mesh, campus, tile, detail };
    // The corners of a deck, and kerbs, lie a little outside the box of their way.
    let reach = tile.grown(4.0);
    for index in ground::ways_over(campus, reach) {
        let (way, first_vertex) = (&campus.ways[index], builder.mesh.vertices.len());
        match way.tier {
            Tier::Ground => {}
            Tier::Deck => builder.bridge(index),
            Tier::Cutting | Tier::Tunnel => builder.underpass(index),
        }
        match way.kind {
            WayKind::Steps if detail > Detail::Far => builder.steps(way),
            WayKind::Road if detail == Detail::Near && way.is_on_ground() => builder.kerbs(way),
            _ => {}
        }
        if way.tier == Tier::Tunnel {
            builder.light_tunnel(way, first_vertex);
        }
    }
    campus.railways.parts_in(reach).for_each(|(index, i)| builder.railway(&campus.railways[index], i));
    campus.barriers.within(reach).for_each(|barrier| builder.barrier(barrier));
}

/// One tile under construction.
struct TileBuilder<'a> {
    mesh: &'a mut MeshData,
    campus: &'a Campus,
    tile: Rect,
    detail: Detail,
}

impl TileBuilder<'_> {
    /// Whether the piece from `a` to `b` belongs to this tile.
    fn holds(&self, a: Vec3, b: Vec3) -> bool {
        self.tile.holds(a.midpoint(b).xz())
    }

    /// Metres from the ground up to `point`.
    fn above_ground(&self, point: Vec3) -> f32 {
        point.y - self.campus.terrain.height(point.xz())
    }
}
