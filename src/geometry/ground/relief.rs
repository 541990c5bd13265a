//! The mesh of one tile: right triangles, halved again and again only where the ground bends.

use glam::{IVec2, Vec2, Vec3};

use crate::campus::{Rect, Terrain};

/// The most cells along a tile's side.
const CELLS: i32 = 32;
/// The height error allowed, as a share of the tile's side. No tile is seen from nearer than its side, so this is under
/// two pixels, and nothing is seen to move when one tile takes another's place.
const TOLERANCE: f32 = 0.003;
/// Metres of error allowed on the smallest tiles, which the visitor stands on.
const UNDERFOOT: f32 = 0.05;
/// Metres along the side of those tiles.
const SMALLEST_TILE: f32 = 32.0;
/// Cells along a short side of the largest triangle.
const LONGEST_LEG: i32 = CELLS / 4;
/// A normal is the mean slope over this many cells, or over this many metres if that is more.
const NORMAL_CELLS: f32 = 1.5;
const LEAST_NORMAL_SPAN: f32 = 3.0;
/// The depth of the skirt, as a share of the tile's side.
const SKIRT: f32 = 0.015;

/// A corner of a terrain tile's mesh.
#[derive(Clone, Copy, Debug)]
pub struct GroundVertex {
    pub position: Vec3,
    pub(crate) normal: Vec3,
    /// From 0 to 1 across the tile.
    pub(crate) uv: Vec2,
}

/// It has a skirt, which hides any crack beside a neighbour.
pub fn relief(terrain: &Terrain, tile: Rect) -> (Vec<GroundVertex>, Vec<[u32; 3]>) {
    let size = tile.size().x;
    let uv = |point: IVec2| point.as_vec2() / CELLS as f32;
    let lattice = (0..(CELLS + 1).pow(2)).map(|i| IVec2::new(i % (CELLS + 1), i / (CELLS + 1)));
    let heights: Vec<f32> = lattice.map(|point| terrain.height(tile.min + uv(point) * size)).collect();
    let (errors, tolerance) = (errors(&heights), if size <= SMALLEST_TILE { UNDERFOOT } else { size * TOLERANCE });

    let (mut vertices, mut triangles, mut hems) = (Vec::new(), Vec::new(), Vec::new());
    let mut numbers = vec![None; heights.len()];
    let (far, east, south) = (IVec2::splat(CELLS), IVec2::X * CELLS, IVec2::Y * CELLS);
    // The ends of the long side, then the right angle.
    let mut waiting = vec![[IVec2::ZERO, far, east], [far, IVec2::ZERO, south]];
    while let Some([a, b, c]) = waiting.pop() {
        let (middle, leg) = ((a + b) / 2, (a - c).abs().element_sum());
        // Light and haze are worked out at the corners, so even flat ground has some.
        if leg > LONGEST_LEG || (leg > 1 && errors[slot(middle)] > tolerance) {
            waiting.extend([[c, a, middle], [b, c, middle]]);
            continue;
        }
        let mut number = |point: IVec2| {
            *numbers[slot(point)].get_or_insert_with(|| {
                let at = tile.min + uv(point) * size;
                let normal = terrain.normal(at, (size / CELLS as f32 * NORMAL_CELLS).max(LEAST_NORMAL_SPAN));
                vertices.push(GroundVertex { position: terrain.point(at), normal, uv: uv(point) });
                vertices.len() as u32 - 1
            })
        };
        triangles.push([a, b, c].map(&mut number));
        let on_rim = |[from, to]: &[IVec2; 2]| (from.cmpeq(*to) & (*to % CELLS).cmpeq(IVec2::ZERO)).any();
        hems.extend([[a, b], [b, c], [c, a]].into_iter().filter(on_rim).map(|side| side.map(&mut number)));
    }
    for [from, to] in hems {
        let (low, drop) = (vertices.len() as u32, Vec3::Y * size * SKIRT);
        let tops = [from, to].map(|top| vertices[top as usize]);
        vertices.extend(tops.map(|top| GroundVertex { position: top.position - drop, ..top }));
        triangles.extend([[to, from, low], [to, low, low + 1]]);
    }
    (vertices, triangles)
}

fn slot(point: IVec2) -> usize {
    (point.y * (CELLS + 1) + point.x) as usize
}

/// For each point, the error of leaving out it or any point that needs it. Both triangles at a long side share its
/// middle's error, so they are halved together and leave no crack.
fn errors(heights: &[f32]) -> Vec<f32> {
    let mut errors = vec![0.0; heights.len()];
    for half in (0..CELLS.ilog2()).map(|level| 1 << level) {
        let steps = (0..=CELLS / half).flat_map(|y| (0..=CELLS / half).map(move |x| IVec2::new(x, y)));
        // The middles of the squares' sides, and then of the squares.
        for odd_axes in [1, 2] {
            for step in steps.clone().filter(|step| (*step & 1).element_sum() == odd_axes) {
                let (along, finer) = match (odd_axes, (step / 2).element_sum() % 2) {
                    (1, _) => (step & 1, IVec2::splat(half / 2)),
                    (_, 0) => (IVec2::ONE, IVec2::X * half),
                    _ => (IVec2::new(1, -1), IVec2::X * half),
                };
                let (point, along) = (step * half, along * half);
                let own = heights[slot(point)] - heights[slot(point - along)].midpoint(heights[slot(point + along)]);
                let needing = [finer, finer.perp(), -finer, -finer.perp()].map(|offset| point + offset);
                let inside =
                    needing.into_iter().filter(|other| other.min_element() >= 0 && other.max_element() <= CELLS);
                errors[slot(point)] = inside.map(|other| errors[slot(other)]).fold(own.abs(), f32::max);
            }
        }
    }
    errors
}
