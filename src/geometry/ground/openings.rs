//! The holes that underpasses make in the ground.

use geo::{BooleanOps, LineString, MultiPolygon, Polygon, TriangulateEarcut};
use glam::{Mat2, Vec2, Vec3, Vec3Swizzles};

use super::GroundVertex;
use crate::campus::{
    Campus, Rect, Tier,
    plane::{coord, union},
};

/// Metres along the side of a tile from which it is too far away for a cutting to show.
const UNCUT_TILE: f32 = 1024.0;
/// Metres that a tile's skirt may hang over a tunnel, and stay above its ceiling.
const SKIRT_OVER_TUNNEL: f32 = 0.35;

/// The cuttings that may touch `rect`, seen from above.
pub(crate) fn openings(campus: &Campus, rect: Rect) -> MultiPolygon {
    let cuttings = campus.floor_triangles.within(rect).filter(|floor| floor.tier == Tier::Cutting);
    union(&cuttings.map(|floor| floor.outline().into()).collect::<Vec<_>>())
}

/// Takes the cuttings out of a tile's mesh, and keeps its skirt out of the underpasses.
pub fn cut_openings(campus: &Campus, tile: Rect, vertices: &mut Vec<GroundVertex>, triangles: &mut Vec<[u32; 3]>) {
    let sunken = |rect: Rect| campus.floor_triangles.within(rect).filter(|floor| floor.tier.is_sunken());
    if tile.size().x >= UNCUT_TILE || sunken(tile).next().is_none() {
        return;
    }
    let holes = openings(campus, tile);
    for triangle in std::mem::take(triangles) {
        let corners = triangle.map(|i| vertices[i as usize]);
        let [a, b, c] = corners.map(|corner| corner.position.xz());
        let (rect, is_skirt) = (Rect::of_points([a, b, c]), a == b || b == c || c == a);
        let mut met = sunken(rect).filter(|floor| !is_skirt || floor.crossed_by([rect.min, rect.max]).is_some());
        if met.any(|floor| floor.tier == Tier::Cutting) {
            if !is_skirt {
                add_remains(corners, &holes, vertices, triangles);
            }
            continue;
        }
        if is_skirt && sunken(rect).next().is_some() {
            for i in triangle {
                let position = &mut vertices[i as usize].position;
                position.y = position.y.max(campus.terrain.height(position.xz()) - SKIRT_OVER_TUNNEL);
            }
        }
        triangles.push(triangle);
    }
}

/// Adds what is left of a triangle outside the holes.
fn add_remains(
    corners: [GroundVertex; 3],
    holes: &MultiPolygon,
    vertices: &mut Vec<GroundVertex>,
    triangles: &mut Vec<[u32; 3]>,
) {
    let [a, b, c] = corners;
    let whole = Polygon::new(LineString::from_iter(corners.map(|corner| coord(corner.position.xz()))), Vec::new());
    let to_shares = Mat2::from_cols((b.position - a.position).xz(), (c.position - a.position).xz()).inverse();
    for piece in whole.difference(holes) {
        let (raw, first) = (piece.earcut_triangulation(), vertices.len());
        vertices.extend(raw.vertices.iter().map(|&[x, z]| {
            let shares = to_shares * (Vec2::new(x as f32, z as f32) - a.position.xz());
            let mix = |a: Vec3, b: Vec3, c: Vec3| a + (b - a) * shares.x + (c - a) * shares.y;
            GroundVertex {
                position: mix(a.position, b.position, c.position),
                normal: mix(a.normal, b.normal, c.normal).normalize(),
                uv: a.uv + (b.uv - a.uv) * shares.x + (c.uv - a.uv) * shares.y,
            }
        }));
        triangles.extend(raw.triangle_indices.as_chunks().0.iter().map(|triangle: &[usize; 3]| {
            let [p, q, r] = triangle.map(|i| vertices[first + i].position);
            let [i, j, k] = triangle.map(|i| (first + i) as u32);
            if (q - p).cross(r - p).y > 0.0 { [i, j, k] } else { [i, k, j] }
        }));
    }
}
