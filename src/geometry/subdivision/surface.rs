//! One level of subdivision of meshes that make one surface.
//!
//! A mesh has several vertices at one point wherever its texture or its normals have a seam. Shape is worked out on
//! the points, so that no seam opens, and everything else on the vertices, so that no seam is blurred.

use std::hash::Hash;

use glam::{Vec2, Vec3};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{normals, stencil::Stencil};
use crate::formats::model::{Mesh, Morph, Part, Topology, faces::point_key};

/// Vertices that are one point.
pub struct Weld {
    /// For each vertex.
    pub points: Vec<u32>,
    /// For each point, its first vertex.
    pub firsts: Vec<u32>,
}

impl Weld {
    pub fn by<K: Hash + Eq>(count: usize, key: impl Fn(usize) -> K) -> Self {
        let (mut known, mut firsts) = (FxHashMap::with_capacity_and_hasher(count, FxBuildHasher), Vec::new());
        let point = |vertex: usize| {
            *known.entry(key(vertex)).or_insert_with(|| {
                firsts.push(vertex as u32);
                firsts.len() as u32 - 1
            })
        };
        Self { points: (0..count).map(point).collect(), firsts }
    }

    fn stencil(&self, triangles: &[[u32; 3]]) -> Stencil {
        if self.firsts.len() == self.points.len() {
            return Stencil::new(triangles, self.points.len());
        }
        let welded = triangles.iter().map(|triangle| triangle.map(|vertex| self.points[vertex as usize]));
        Stencil::new(&Vec::from_iter(welded), self.firsts.len())
    }

    fn gather(&self, values: &[Vec3]) -> Vec<Vec3> {
        self.firsts.iter().map(|&vertex| values[vertex as usize]).collect()
    }
}

/// Several meshes have no morphs.
pub fn refine(meshes: &[&Mesh]) -> Vec<Mesh> {
    let (mut positions, mut owners, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for (nth, mesh) in (0_u32..).zip(meshes) {
        let start = positions.len() as u32;
        for part in &mesh.parts {
            triangles.extend(part.triangles().iter().map(|triangle| triangle.map(|vertex| start + vertex)));
        }
        positions.extend(&mesh.positions);
        owners.resize(positions.len(), nth);
    }
    // Lips that a morph parts must not be joined, but the copies of a vertex may differ by rounding.
    for morph in meshes[0].morphs.iter().filter(|morph| !morph.positions.is_empty()) {
        let step =
            morph.positions.iter().map(|change| change.abs().max_element()).fold(f32::MIN_POSITIVE, f32::max) / 17.3;
        owners = Weld::by(owners.len(), |i| (owners[i], (morph.positions[i] / step).round().as_ivec3())).points;
    }
    let mut weld = Weld::by(positions.len(), |i| (point_key(positions[i]), owners[i]));
    if meshes.len() > 1 {
        // Only open edges join two meshes, so that solids which merely touch stay apart.
        let rims = weld.stencil(&triangles).rims();
        weld = Weld::by(positions.len(), |i| {
            (point_key(positions[i]), (!rims[weld.points[i] as usize]).then_some(owners[i]))
        });
    }
    let shape = weld.stencil(&triangles);
    let seamed = (weld.firsts.len() < positions.len()).then(|| Stencil::new(&triangles, positions.len()));
    let cloth = seamed.as_ref().unwrap_or(&shape);

    let mut middles = vec![0; cloth.ends.len()];
    for (&own, &welded) in cloth.sides.as_flattened().iter().zip(shape.sides.as_flattened()) {
        let [a, b] = shape.ends[welded as usize];
        middles[own as usize] = if a == b { a } else { weld.firsts.len() as u32 + welded };
    }
    let (places, uvs) = (shape.apply(&weld.gather(&positions)), uvs(meshes, &weld, cloth));
    let (mut finer, mut points, mut start, mut sides) = (Vec::new(), Vec::new(), 0, cloth.sides.iter());
    for mesh in meshes {
        let vertices = start..start + mesh.positions.len();
        let [first, last] =
            [start, vertices.end].map(|vertex| cloth.ends.partition_point(|ends| (ends[0] as usize) < vertex));
        let own = [&weld.points[vertices.clone()], &middles[first..last]].concat();
        let on_points = |values: &[Vec3]| Vec::from_iter(own.iter().map(|&point| values[point as usize]));
        let edges = Edges { ends: &cloth.ends[first..last], start };
        let morph = |morph: &Morph| Morph {
            positions: if morph.positions.is_empty() {
                Vec::new()
            } else {
                on_points(&shape.apply(&weld.gather(&morph.positions)))
            },
            normals: edges.extend(&morph.normals, Vec3::midpoint),
        };
        let middle = |edge: u32| mesh.positions.len() as u32 + (edge - first as u32);
        finer.push(Mesh {
            positions: on_points(&places),
            normals: Vec::new(),
            uvs: if mesh.uvs.is_empty() {
                Vec::new()
            } else {
                [&uvs[vertices.clone()], &uvs[positions.len()..][first..last]].concat()
            },
            colours: edges.extend(&mesh.colours, |a, b| std::array::from_fn(|i| a[i].midpoint(b[i]))),
            influences: edges.extend(&mesh.influences, blend),
            morphs: mesh.morphs.iter().map(morph).collect(),
            parts: mesh.parts.iter().map(|part| split(part, &mut sides, middle)).collect(),
        });
        points.push(own);
        start = vertices.end;
    }
    if meshes.iter().any(|mesh| !mesh.normals.is_empty()) {
        let shaded = normals::across(&finer, &points, places.len(), normals::by_area);
        for ((fine, coarse), normals) in finer.iter_mut().zip(meshes).zip(shaded) {
            fine.normals = if coarse.normals.is_empty() { Vec::new() } else { normals };
        }
    }
    finer
}

/// Texture coordinates follow the same rules as the shape, so that a picture does not slide, but stay put on a seam.
fn uvs(meshes: &[&Mesh], weld: &Weld, cloth: &Stencil) -> Vec<Vec2> {
    if meshes.iter().all(|mesh| mesh.uvs.is_empty()) {
        return Vec::new();
    }
    let own =
        |mesh: &&Mesh| if mesh.uvs.is_empty() { vec![Vec2::ZERO; mesh.positions.len()] } else { mesh.uvs.clone() };
    let old = Vec::from_iter(meshes.iter().flat_map(own));
    let mut new = cloth.apply(&old);
    for (vertex, &point) in weld.points.iter().enumerate() {
        let first = weld.firsts[point as usize] as usize;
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

fn split<'a>(part: &Part, sides: impl Iterator<Item = &'a [u32; 3]>, middle: impl Fn(u32) -> u32) -> Part {
    if part.topology != Topology::Triangles {
        return part.clone();
    }
    let quarters = part.triangles().iter().zip(sides).map(|(&[a, b, c], sides)| {
        let [ab, bc, ca] = sides.map(&middle);
        [a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca]
    });
    Part { indices: Vec::from_iter(quarters).into_flattened(), ..*part }
}
