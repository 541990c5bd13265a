//! Faces to triangles.

use geo::{Polygon, TriangulateEarcut};
use glam::Vec3;

/// Calls `emit` with each triangle of a face, which may be concave, wound as the face is.
/// A face of n corners gives n - 2 triangles, of which some may have no area.
pub(crate) fn triangulate(corners: &[Vec3], mut emit: impl FnMut([usize; 3])) {
    let count = corners.len();
    let fan = (2..count).map(|i| [0, i - 1, i]);
    if count < 4 {
        return fan.for_each(emit);
    }
    let area = |[a, b, c]: [usize; 3]| (corners[b] - corners[a]).as_dvec3().cross((corners[c] - corners[a]).as_dvec3());
    let normal = fan.clone().map(area).sum::<glam::DVec3>().normalize_or_zero();
    if !fan.clone().any(|triangle| area(triangle).dot(normal) < 0.0) {
        return fan.for_each(emit);
    }
    if count == 4 {
        return [[1, 2, 3], [1, 3, 0]].into_iter().for_each(emit);
    }
    let (across, up) = normal.any_orthonormal_pair();
    let flat = corners.iter().map(|&corner| (corner - corners[0]).as_dvec3()).map(|at| [at.dot(across), at.dot(up)]);
    let indices = Polygon::new(flat.collect(), Vec::new()).earcut_triangulation().triangle_indices;
    let ears = indices.as_chunks().0.iter().map(|ear: &[usize; 3]| ear.map(|corner| corner % count));
    let ears = ears.map(|[a, b, c]| if area([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
    // Corners in line with their neighbours are skipped, and other tools count a triangle for each.
    ears.chain(std::iter::repeat([0; 3])).take(count - 2).for_each(&mut emit);
}

/// The normal of a triangle, weighted by its angle at each corner.
pub(crate) fn corner_normals([a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
    let [ab, bc, ca] = [b - a, c - b, a - c].map(Vec3::normalize_or_zero);
    let normal = ab.cross(bc).normalize_or_zero();
    [ab.dot(ca), bc.dot(ab), ca.dot(bc)].map(|cosine| normal * (-cosine).clamp(-1.0, 1.0).acos())
}

/// Of unit length, even where squaring the vector would overflow an `f32` or lose its digits.
#[inline]
pub(crate) fn direction(vector: Vec3) -> Option<Vec3> {
    let is_ordinary = (1e-30..1e30).contains(&vector.length_squared());
    if is_ordinary { Some(vector.normalize()) } else { Some(vector.as_dvec3().try_normalize()?.as_vec3()) }
}

/// The same for points that are equal.
#[inline]
pub(crate) fn point_key(point: Vec3) -> [u32; 3] {
    (point + 0.0).to_array().map(f32::to_bits)
}
