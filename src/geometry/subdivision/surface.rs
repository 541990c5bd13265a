//! Subdivision of meshes that make one surface.
//!
//! Shape is worked out on the welded points, so that no seam opens, and everything else on the vertices, so that no
//! seam is blurred.

use glam::{Vec2, Vec3};

use super::{
    normals,
    stencil::Stencil,
    weld::{Weld, gather, joined, triangles},
};
use crate::formats::model::{Mesh, Morph, Submesh, Topology};

/// By one level or more.
pub(crate) fn refine(meshes: &[&Mesh], levels: u32) -> Vec<Mesh> {
    let (mut finer, mut weld) = level(meshes, Weld::of(meshes));
    for _ in 1..levels {
        (finer, weld) = level(&Vec::from_iter(&finer), weld);
    }
    if meshes.iter().any(|mesh| !mesh.normals.is_empty()) {
        normals::shade(&mut finer, weld.as_ref(), normals::by_area);
        let flat = finer.iter_mut().zip(meshes).filter(|(_, coarse)| coarse.normals.is_empty());
        flat.for_each(|(fine, _)| fine.normals = Vec::new());
    }
    finer
}

/// The meshes, with no normals, and their weld. Without a weld there is only one mesh.
fn level(meshes: &[&Mesh], weld: Option<Weld>) -> (Vec<Mesh>, Option<Weld>) {
    let (positions, triangles) = (joined(meshes.iter().map(|mesh| &*mesh.positions)), triangles(meshes));
    let (cloth, count) = (Stencil::new(&triangles, positions.len()), positions.len());
    let shape = weld.as_ref().map(|weld| (weld, weld.stencil(&triangles)));
    let shaped = |values: &[Vec3]| match &shape {
        Some((weld, shape)) => shape.apply(&gather(values, &weld.firsts)),
        None => cloth.apply(values),
    };
    let middles = shape.as_ref().map(|(weld, shape)| middles(&cloth, shape, weld.firsts.len()));
    let (mut places, uvs) = (shaped(&positions), uvs(meshes, weld.as_ref(), &cloth));
    let (mut finer, mut points, mut start, mut sides) = (Vec::new(), Vec::new(), 0, &*cloth.sides);
    for mesh in meshes {
        let end = start + mesh.positions.len();
        let [first, last] = [start, end].map(|vertex| cloth.ends.partition_point(|ends| (ends[0] as usize) < vertex));
        let own = weld.as_ref().zip(middles.as_ref()).map(|(weld, middles)| {
            let before = points.len();
            points.extend(weld.points[start..end].iter().chain(&middles[first..last]));
            &points[before..]
        });
        let spread =
            |values: &mut Vec<Vec3>| own.map(|own| gather(values, own)).unwrap_or_else(|| std::mem::take(values));
        let edges = Edges { ends: &cloth.ends[first..last], start };
        let morph = |morph: &Morph| Morph {
            positions: if morph.positions.is_empty() { Vec::new() } else { spread(&mut shaped(&morph.positions)) },
            normals: edges.extend(&morph.normals, Vec3::midpoint),
        };
        let shift = (mesh.positions.len() as u32).wrapping_sub(first as u32);
        finer.push(Mesh {
            positions: spread(&mut places),
            normals: Vec::new(),
            uvs: if mesh.uvs.is_empty() { Vec::new() } else { [&uvs[start..end], &uvs[count..][first..last]].concat() },
            colours: edges.extend(&mesh.colours, |a, b| std::array::from_fn(|i| a[i].midpoint(b[i]))),
            influences: edges.extend(&mesh.influences, blend),
            morphs: mesh.morphs.iter().map(morph).collect(),
            parts: mesh.parts.iter().map(|part| split(part, &mut sides, shift)).collect(),
        });
        start = end;
    }
    (finer, weld.is_some().then(|| Weld::new(points, places.len())))
}

/// The new point in the middle of each edge between vertices, where there were so many `points` before.
fn middles(cloth: &Stencil, shape: &Stencil, points: usize) -> Vec<u32> {
    let mut middles = vec![0; cloth.ends.len()];
    for (&own, &welded) in cloth.sides.as_flattened().iter().zip(shape.sides.as_flattened()) {
        let [a, b] = shape.ends[welded as usize];
        middles[own as usize] = if a == b { a } else { points as u32 + welded };
    }
    middles
}

/// Texture coordinates follow the same rules as the shape, so that a picture does not slide, but stay put on a seam.
fn uvs(meshes: &[&Mesh], weld: Option<&Weld>, cloth: &Stencil) -> Vec<Vec2> {
    if meshes.iter().all(|mesh| mesh.uvs.is_empty()) {
        return Vec::new();
    }
    let own =
        |mesh: &&Mesh| if mesh.uvs.is_empty() { vec![Vec2::ZERO; mesh.positions.len()] } else { mesh.uvs.clone() };
    let old = Vec::from_iter(meshes.iter().flat_map(own));
    let mut new = cloth.apply(&old);
    let firsts = weld.iter().flat_map(|weld| weld.points.iter().map(|&point| weld.firsts[point as usize] as usize));
    for (vertex, first) in firsts.enumerate() {
        if first != vertex {
            (new[first], new[vertex]) = (old[first], old[vertex]);
        }
    }
    new
}

/// Those of one mesh, whose vertices are numbered from `start`.
struct Edges<'a> {
    ends: &'a [[u32; 2]],
    start: usize,
}

impl Edges<'_> {
    fn extend<T: Copy>(&self, values: &[T], between: impl Fn(T, T) -> T) -> Vec<T> {
        let ends = if values.is_empty() { &[] } else { self.ends };
        let middles =
            ends.iter().map(|ends| ends.map(|end| values[end as usize - self.start])).map(|[a, b]| between(a, b));
        values.iter().copied().chain(middles).collect()
    }
}

/// The four joints that pull hardest on two vertices together.
fn blend(a: ([u16; 4], [f32; 4]), b: ([u16; 4], [f32; 4])) -> ([u16; 4], [f32; 4]) {
    let mut pulls: [(u16, f32); 8] =
        std::array::from_fn(|i| if i < 4 { (a.0[i], a.1[i]) } else { (b.0[i - 4], b.1[i - 4]) });
    for later in 1..pulls.len() {
        if let Some(earlier) = pulls[..later].iter().position(|pull| pull.0 == pulls[later].0) {
            pulls[earlier].1 += std::mem::take(&mut pulls[later].1);
        }
    }
    pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
    let sum: f32 = pulls[..4].iter().map(|pull| pull.1).sum();
    (std::array::from_fn(|i| pulls[i].0), std::array::from_fn(|i| pulls[i].1 / sum.max(f32::MIN_POSITIVE)))
}

/// Takes the part's own `sides` off the front. The vertex in the middle of an edge has its number plus `shift`.
fn split(part: &Submesh, sides: &mut &[[u32; 3]], shift: u32) -> Submesh {
    if part.topology != Topology::Triangles {
        return part.clone();
    }
    let own;
    (own, *sides) = sides.split_at(part.triangles().len());
    let quarters = part.triangles().iter().zip(own).map(|(&[a, b, c], &[ab, bc, ca])| {
        let [ab, bc, ca] = [ab.wrapping_add(shift), bc.wrapping_add(shift), ca.wrapping_add(shift)];
        [a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca]
    });
    Submesh { indices: Vec::from_iter(quarters).into_flattened(), ..*part }
}
