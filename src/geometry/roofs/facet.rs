//! Flat pieces of roof, and the ways to cut and bend them.

use geo::{LineString, Polygon, TriangulateEarcut};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::footprint::{Ring, encloses, pairs};

/// A flat polygon with no holes.
pub(crate) type Facet = Vec<DVec3>;

/// Points of (position, height), both from 0 to 1, by rising position.
pub(crate) type Profile = Vec<[f64; 2]>;

/// Square to a facet, and twice as long as its area.
pub(crate) fn area_vector(facet: &[DVec3]) -> DVec3 {
    facet.windows(2).skip(1).map(|pair| (pair[0] - facet[0]).cross(pair[1] - facet[0])).sum()
}

pub(crate) fn is_convex(ring: &[DVec2]) -> bool {
    let after = |i: usize| ring[(i + 2) % ring.len()];
    pairs(ring).enumerate().all(|(i, [a, b])| (b - a).perp_dot(after(i) - b) >= 0.0)
}

/// Anticlockwise triangles, indexing the points of all the rings in order.
pub(crate) fn triangles(rings: &[Ring]) -> Vec<[usize; 3]> {
    if rings.len() == 1 && is_convex(&rings[0]) {
        return (2..rings[0].len()).map(|i| [0, i - 1, i]).collect();
    }
    let line = |ring: &Ring| ring.iter().chain(ring.first()).map(DVec2::to_array).collect::<LineString>();
    let cut = Polygon::new(line(&rings[0]), rings[1..].iter().map(line).collect()).earcut_triangulation();
    let anticlockwise = |&[a, b, c]: &[usize; 3]| {
        let [p, q, r] = [a, b, c].map(|i| DVec2::from(cut.vertices[i]));
        if (q - p).perp_dot(r - p) >= 0.0 { [a, b, c] } else { [a, c, b] }
    };
    cut.triangle_indices.as_chunks().0.iter().map(anticlockwise).collect()
}

/// Cuts a facet where `value`, which must be linear over it, is 0: into the pieces below and those above.
fn split(facet: Facet, value: &impl Fn(DVec3) -> f64, halves: &mut [Vec<Facet>; 2]) {
    let value_at = |point: DVec3| Some(value(point)).filter(|value| value.abs() > 1e-7).unwrap_or(0.0);
    let has = |sign: f64| facet.iter().any(|&point| value_at(point) * sign > 0.0);
    if !(has(1.0) && has(-1.0)) {
        return halves[usize::from(has(1.0))].push(facet);
    }
    let (mut below, mut above, mut cuts) = (Vec::with_capacity(6), Vec::with_capacity(6), 0);
    for [a, b] in pairs(&facet) {
        let [from, to] = [a, b].map(value_at);
        below.extend((from <= 0.0).then_some(a));
        above.extend((from >= 0.0).then_some(a));
        if from * to < 0.0 {
            let cut = a.lerp(b, from / (from - to));
            below.push(cut);
            above.push(cut);
        }
        cuts += usize::from(from == 0.0 || from * to < 0.0);
    }
    if cuts <= 2 {
        halves[0].push(below);
        halves[1].push(above);
    } else {
        for triangle in triangles(&[facet.iter().map(|point| point.xy()).collect()]) {
            split(triangle.map(|i| facet[i]).to_vec(), value, halves);
        }
    }
}

fn split_all(facets: Vec<Facet>, value: impl Fn(DVec3) -> f64) -> [Vec<Facet>; 2] {
    let mut halves = [Vec::new(), Vec::new()];
    facets.into_iter().for_each(|facet| split(facet, &value, &mut halves));
    halves
}

/// Reads each z as a position on the profile, and replaces it with the height there.
pub(crate) fn bend(mut facets: Vec<Facet>, profile: &[[f64; 2]]) -> Vec<Facet> {
    let mut bent = Vec::new();
    for &[[from, low], [to, high]] in profile.array_windows() {
        let [mut band, rest] = if to < 1.0 { split_all(facets, |point| point.z - to) } else { [facets, Vec::new()] };
        band.iter_mut().flatten().for_each(|point| point.z = low + (high - low) * (point.z - from) / (to - from));
        bent.append(&mut band);
        facets = rest;
    }
    bent
}

/// Slices off whatever stands above a plane.
pub(crate) fn trim(facets: Vec<Facet>, plane: impl Fn(DVec2) -> f64) -> Vec<Facet> {
    let [mut kept, mut sliced] = split_all(facets, |point| point.z - plane(point.xy()));
    sliced.iter_mut().flatten().for_each(|point| point.z = plane(point.xy()));
    kept.append(&mut sliced);
    kept
}

pub(crate) fn height_at(facets: &[Facet], point: DVec2) -> Option<f64> {
    let facet = facets.iter().find(|facet| encloses(pairs(facet).map(|side| side.map(DVec3::xy)), point))?;
    let normal = area_vector(facet);
    (normal.z > 1e-9).then(|| facet[0].z - normal.xy().dot(point - facet[0].xy()) / normal.z)
}
