//! What must hold for every roof.

use campus_roam::{
    campus::{
        Roof,
        plane::{at_height, coord, edges, nearest_on_segment},
    },
    formats::style::RoofShape,
    geometry::{Detail, MeshData, Skin, roofs::REACH},
};
use geo::{Contains, Polygon};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::outlines::{EAVES, build};

/// Metres within which edges count as meeting.
const GAP: f32 = 0.004;
/// Metres by which plant, chimneys and finials may pass the roof's height.
const ORNAMENT: f32 = 3.0;

/// The first thing wrong with a roof, if any.
pub fn fault(outline: &Polygon, roof: &Roof, detail: Detail) -> Option<String> {
    let mesh = build(outline, roof, detail);
    let from_walls = |point: Vec2| {
        edges(outline).map(|edge| nearest_on_segment(point, edge).distance(point)).fold(f32::MAX, f32::min)
    };
    let is_inside = |point: Vec2| outline.contains(&coord(point));
    let ceiling = EAVES + roof.height + if detail == Detail::Far { GAP } else { ORNAMENT };
    let stray = mesh.vertices.iter().find(|vertex| {
        let point = vertex.position;
        let is_sound =
            vertex.normal.is_normalized() && vertex.uv.is_finite() && (EAVES - GAP..ceiling).contains(&point.y);
        !is_sound || (from_walls(point.xz()) > REACH + GAP && !is_inside(point.xz()))
    });
    let top = mesh.vertices.iter().map(|vertex| vertex.position.y - EAVES).fold(0.0, f32::max);
    let overhangs = roof.shape == RoofShape::Onion;
    let is_inverted = |triangle: &&[u32; 3]| {
        let [a, b, c] = triangle.map(|i| mesh.vertices[i as usize]);
        let area = (b.position - a.position).cross(c.position - a.position);
        matches!(a.paint.skin, Skin::Roof(_)) && area.y < -0.01 && a.normal != Vec3::Y && !overhangs
    };
    // Boxes that stand on the deck, or in the loft, need no floor.
    let is_hidden =
        |ends: &[Vec3; 2]| ends.iter().all(|end| end.y == EAVES && is_inside(end.xz()) && from_walls(end.xz()) > 0.1);
    let problem = if let Some(vertex) = stray {
        format!("stray {vertex:?}")
    } else if top < 0.9 * roof.height - 0.05 {
        format!("only {top} m high")
    } else if let Some(triangle) = mesh.triangles.iter().find(is_inverted) {
        format!("upside down at {}", mesh.vertices[triangle[0] as usize].position)
    } else {
        format!("open along {:?}", open_edges(&mesh, outline).iter().find(|edge| !is_hidden(edge))?)
    };
    Some(format!("{:?} at {detail:?}: {problem}", roof.shape))
}

/// The edges, of the roof or of the walls' tops, along which there is not as much running one way as the other.
fn open_edges(mesh: &MeshData, outline: &Polygon) -> Vec<[Vec3; 2]> {
    let wall_tops = edges(outline).map(|edge| edge.map(|end| at_height(end, EAVES)));
    let mut counts: FxHashMap<[[u32; 3]; 2], i32> = FxHashMap::default();
    for edge in mesh.corners().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).chain(wall_tops) {
        let [a, b] = edge.map(|end| end.to_array().map(f32::to_bits));
        *counts.entry([a.min(b), a.max(b)]).or_default() += a.cmp(&b) as i32;
    }
    let mut unpaired = Vec::new();
    for (ends, count) in counts {
        let [a, b] = ends.map(|end| Vec3::from(end.map(f32::from_bits)));
        unpaired.extend(std::iter::repeat_n(if count > 0 { [b, a] } else { [a, b] }, count.unsigned_abs() as usize));
    }
    // What is left must be long edges that meet several short ones.
    let flow_through = |point: Vec3, way: Vec3| -> f32 {
        let passes = |&&[a, b]: &&[Vec3; 2]| {
            let [from, to] = [a, b].map(|end| (end - point).dot(way));
            (from < 0.0) != (to < 0.0) && a.lerp(b, from / (from - to)).distance(point) < GAP
        };
        unpaired.iter().filter(passes).map(|&[a, b]| (b - a).dot(way).signum()).sum()
    };
    let is_open = |&[a, b]: &[Vec3; 2]| {
        let leaks = [0.13, 0.31, 0.53, 0.71, 0.89].iter().filter(|&&t| flow_through(a.lerp(b, t), b - a) != 0.0);
        a.distance(b) > 5.0 * GAP && leaks.count() > 1
    };
    unpaired.iter().copied().filter(is_open).collect()
}

/// Metres from the eaves up to the highest face over a point.
pub fn height_over(mesh: &MeshData, x: f32, z: f32) -> f32 {
    let height = |[a, b, c]: [Vec3; 3]| {
        let weights =
            Vec3::from([[b, c], [c, a], [a, b]].map(|[p, q]| (Vec2::new(x, z) - p.xz()).perp_dot((q - p).xz())));
        (weights.min_element() >= -1e-4 && weights.element_sum() > 1e-3)
            .then(|| weights.dot(Vec3::new(a.y, b.y, c.y)) / weights.element_sum())
    };
    mesh.corners().filter_map(height).fold(f32::MIN, f32::max) - EAVES
}
