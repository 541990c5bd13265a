//! The ground as one surface, whose triangles follow the edges of paths, lawns and water.

use std::collections::BTreeMap;

use geo::{
    Buffer, Contains, LineString, MultiLineString, Polygon, Simplify,
    buffer::{BufferStyle, LineCap, LineJoin},
};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;
use rayon::prelude::*;

use super::{
    Group,
    finishes::{Finish, GRAIN_METRES},
    sheet::Sheet,
    triangles_of,
};
use crate::{
    campus::{
        Campus, Layer, Located, Rect, Surface,
        plane::{coord, edges},
    },
    formats::glb::{Mesh, Node, Vertex},
    geometry::ground::scenery::water_beyond,
};

/// Metres along a tile's side, unless that would make more than the most.
const TILE: f32 = 256.0;
const MOST_TILES: f32 = 400.0;
/// Metres of ground round a building that passes the map's bounds.
const VERGE: f32 = 4.0;
/// Metres by which a drape with clear parts lies over the ground that shows through it.
const DRAPE_LIFT: f32 = 0.05;

/// Where two overlap, the greater shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cover {
    Laid(Surface),
    WhitePaint,
    Drape,
}

struct Patch(Cover, Polygon);

impl Located for Patch {
    fn rect(&self) -> Rect {
        Rect::of_shape(&self.1)
    }
}

/// The tiles under the map and all its buildings, each with its row and column as a name.
pub fn tiles(campus: &Campus) -> Vec<(String, Rect)> {
    let rect = campus.standing().fold(campus.extent, |rect, (_, building)| rect.union(building.rect().grown(VERGE)));
    let cell = campus.terrain.cell;
    let rect = Rect { min: (rect.min / cell).floor() * cell, max: (rect.max / cell).ceil() * cell };
    let side = (rect.size().element_product() / MOST_TILES).sqrt().max(TILE).log2().ceil().exp2();
    let count = (rect.size() / side).ceil().as_ivec2();
    let tile = |at: IVec2| {
        let min = rect.min + at.as_vec2() * side;
        (format!("{}-{}", at.y + 1, at.x + 1), Rect { min, max: (min + side).min(rect.max) })
    };
    (0..count.element_product()).map(|i| tile(IVec2::new(i % count.x, i / count.x))).collect()
}

pub fn group(campus: &Campus, drape: Option<(Rect, &RgbaImage)>) -> Group {
    let drape = drape.map(|(rect, picture)| (rect, picture.pixels().all(|pixel| pixel[3] == u8::MAX)));
    let meshes = tiles(campus).into_par_iter().map(|(name, tile)| (name, mesh(campus, tile, drape)));
    let mut group = Group::default();
    for (name, mesh) in meshes.collect::<Vec<_>>() {
        group.add(|content| Node::new(format!("Ground {name}"), content), mesh);
    }
    group
}

/// `drape` is what a picture covers, and whether it hides all that is under it.
fn mesh(campus: &Campus, tile: Rect, drape: Option<(Rect, bool)>) -> Mesh<Finish> {
    let is_hidden = drape.is_some_and(|(rect, opaque)| opaque && rect.contains(tile.min) && rect.contains(tile.max));
    let mut patches = if is_hidden { Vec::new() } else { patches(campus, tile) };
    patches.extend(drape.map(|(rect, _)| Patch(Cover::Drape, rect.polygon())));
    let sheet = Sheet::new(&campus.terrain, tile, patches.iter().flat_map(|Patch(_, outline)| edges(outline)));
    let patches = Layer::new(patches);

    let points: Vec<Vec3> = sheet.points().collect();
    let mut mesh = Mesh { vertices: Vec::new(), primitives: Vec::new() };
    // A point has one vertex for the ground and another for the drape, each made when it is first used.
    let mut made = vec![[None; 2]; points.len()];
    let mut add = |cover: Cover, triangles: &[[u32; 3]]| {
        let draped = drape.filter(|_| cover == Cover::Drape);
        for triangle in triangles {
            let corners = triangle.map(|point| {
                *made[point as usize][usize::from(draped.is_some())].get_or_insert_with(|| {
                    mesh.vertices.push(vertex(campus, points[point as usize], draped));
                    mesh.vertices.len() as u32 - 1
                })
            });
            triangles_of(&mut mesh, Finish::Ground(cover)).push(corners);
        }
    };
    for (inside, triangles) in sheet.regions() {
        let near = patches.within(Rect::around(inside, 0.0));
        let mut covers: Vec<Cover> =
            near.filter(|patch| patch.1.contains(&coord(inside))).map(|patch| patch.0).collect();
        covers.sort_unstable();
        if covers.pop_if(|cover| *cover == Cover::Drape).is_some() {
            add(Cover::Drape, &triangles);
            if drape.is_some_and(|(_, opaque)| opaque) {
                continue;
            }
        }
        add(covers.pop().unwrap_or(Cover::Laid(Surface::Lawn)), &triangles);
    }
    mesh
}

fn vertex(campus: &Campus, point: Vec3, drape: Option<(Rect, bool)>) -> Vertex {
    let lift = if drape.is_some_and(|(_, opaque)| !opaque) { DRAPE_LIFT } else { 0.0 };
    Vertex {
        position: (point + Vec3::Y * lift).into(),
        normal: campus.terrain.normal(point.xz(), 2.0 * campus.terrain.cell).into(),
        uv: drape.map_or(point.xz() / GRAIN_METRES, |(rect, _)| (point.xz() - rect.min) / rect.size()).into(),
    }
}

/// All that lies on a tile.
fn patches(campus: &Campus, tile: Rect) -> Vec<Patch> {
    let areas = campus.areas.within(tile).map(|area| Patch(Cover::Laid(area.surface), area.outline.clone()));
    let water = water_beyond(campus, tile).into_iter().map(|outline| Patch(Cover::Laid(Surface::Water), outline));
    let paint = campus.markings.within(tile).map(|marking| {
        let [a, b] = marking.ends;
        let side = (b - a).normalize_or(Vec2::X).perp() * marking.width / 2.0;
        let corners = [a - side, b - side, b + side, a + side];
        Patch(Cover::WhitePaint, Polygon::new(corners.map(coord).into_iter().collect(), Vec::new()))
    });

    // Ways of one surface and width are widened together, which leaves no edges inside their junctions.
    let mut alike: BTreeMap<(Surface, u32), Vec<LineString>> = BTreeMap::new();
    for way in campus.ways.within(tile).filter(|way| !way.bridge) {
        let line: LineString = way.points.iter().map(|point| coord(point.xz())).collect();
        let surface = if way.crossing { Surface::Paving } else { way.surface };
        alike.entry((surface, way.width.to_bits())).or_default().push(line.simplify(0.03));
    }
    let ways = alike.into_iter().flat_map(|((surface, width), lines)| {
        let style = BufferStyle::new(f64::from(f32::from_bits(width)) / 2.0)
            .line_cap(LineCap::Round(0.8))
            .line_join(LineJoin::Round(0.5));
        MultiLineString(lines).buffer_with_style(style).into_iter().map(move |strip| Patch(Cover::Laid(surface), strip))
    });
    areas.chain(water).chain(paint).chain(ways).collect()
}
