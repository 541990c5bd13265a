//! IndexedFaceSet, and the other nodes that are made of faces.

use anyhow::Result;
use glam::{DVec3, Vec2, Vec3};

use super::{
    Mesher, Wanted,
    points::{Bound, NONE, Outline, TOO_FEW, bytes, colours},
    smoothing::{face_normal, smoothed},
    with_part,
};
use crate::formats::model::{
    Mesh, Topology,
    faces::triangulate,
    limits::{MAX_CORNERS, at_most},
    vrml::tree::Node,
};

/// Vertices at one point that are tried for a match. The tip of a cone may have thousands.
const MOST_TRIED: usize = 16;

/// Colours, normals, winding and the crease angle are the node's own.
pub struct Faces<'a> {
    pub points: &'a [[f64; 3]],
    pub index: &'a [i32],
    pub uvs: &'a [[f64; 2]],
    pub uv_index: &'a [i32],
}

pub fn face_set(mesher: &mut Mesher, node: &Node, wanted: Wanted) -> Result<Mesh> {
    let faces = Faces {
        points: node.child("coord", mesher.nodes).tuples("point"),
        index: node.integers("coordIndex"),
        uvs: node.child("texCoord", mesher.nodes).tuples("point"),
        uv_index: node.integers("texCoordIndex"),
    };
    mesher.spend(faces.index.len())?;
    faces.mesh(mesher, node, wanted)
}

impl Faces<'_> {
    pub fn mesh(&self, mesher: &mut Mesher, node: &Node, wanted: Wanted) -> Result<Mesh> {
        let (nodes, outline) = (mesher.nodes, Outline::new(mesher, self.points, self.index, 3));
        let (anticlockwise, crease) = (node.flag("ccw", true), node.number("creaseAngle", 0.0) as f32);
        let colours = colours(node, nodes, &outline).filter(|_| wanted.colours);
        let uvs = Bound::new(self.uvs, self.uv_index, true, &outline);
        let stated = node.child("normal", nodes).tuples("vector");
        let normals = Bound::new(stated, node.integers("normalIndex"), node.flag("normalPerVertex", true), &outline);
        let made = (normals.is_none() && crease > 0.0).then(|| smoothed(&outline, crease, anticlockwise));

        let (mut mesh, mut short) = (Mesh::default(), false);
        let mut indices = Vec::with_capacity(outline.runs.len() * 3);
        // For each point its newest vertex, and for each vertex the one before it at its point.
        let (mut newest, mut earlier) = (vec![NONE; outline.positions.len()], Vec::new());
        let (mut vertices, mut corners) = (Vec::new(), Vec::new());
        for run in &outline.runs {
            vertices.clear();
            let mut own_normal = None;
            for slot in run.slots.clone() {
                let (point, local) = (self.index[slot], outline.corners[slot] as usize);
                let normal = made.as_ref().map(|made| made[slot]).or_else(|| {
                    let stated = DVec3::from(normals.as_ref()?.at(run, slot, point, &mut short)).as_vec3();
                    let own = || face_normal(&outline, run, anticlockwise).normalize_or(Vec3::Y);
                    Some(stated.try_normalize().unwrap_or_else(|| *own_normal.get_or_insert_with(own)))
                });
                let colour = colours.as_ref().map(|bound| bytes(bound.at(run, slot, point, &mut short)));
                let uv = uvs.as_ref().map(|bound| bound.at(run, slot, point, &mut short));
                let uv = uv.map(|[s, t]| Vec2::new(s as f32, (1.0 - t) as f32));
                let some = |vertex: u32| (vertex != NONE).then_some(vertex as usize);
                let mut others = std::iter::successors(some(newest[local]), |&vertex| some(earlier[vertex]));
                let same = others.by_ref().take(MOST_TRIED).find(|&vertex| {
                    mesh.normals.get(vertex) == normal.as_ref()
                        && mesh.uvs.get(vertex) == uv.as_ref()
                        && mesh.colours.get(vertex) == colour.as_ref()
                });
                vertices.push(same.unwrap_or(mesh.positions.len()) as u32);
                if same.is_none() {
                    earlier.push(std::mem::replace(&mut newest[local], mesh.positions.len() as u32));
                    mesh.positions.push(outline.positions[local]);
                    mesh.normals.extend(normal);
                    mesh.uvs.extend(uv);
                    mesh.colours.extend(colour);
                }
            }
            let mut add = |[a, b, c]: [usize; 3]| {
                indices.extend(if anticlockwise { [a, b, c] } else { [a, c, b] }.map(|corner| vertices[corner]));
            };
            // `convex` is true unless it is stated, and exporters leave it so for any face.
            if vertices.len() == 3 {
                add([0, 1, 2]);
            } else {
                at_most(vertices.len(), MAX_CORNERS, "corners in one face")?;
                corners.clear();
                corners.extend(vertices.iter().map(|&vertex| mesh.positions[vertex as usize]));
                triangulate(&corners, add);
            }
        }
        if short {
            mesher.fault(TOO_FEW);
        }
        if wanted.uvs && uvs.is_none() {
            mesh.uvs = spread_over_bounds(&mesh.positions);
        }
        Ok(with_part(mesh, Topology::Triangles, indices))
    }
}

/// The standard's default: across the longest side of the bounding box, and up the next at the same scale.
fn spread_over_bounds(positions: &[Vec3]) -> Vec<Vec2> {
    let least = positions.iter().copied().fold(Vec3::INFINITY, Vec3::min);
    let size = positions.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max) - least;
    let mut axes = [0, 1, 2];
    axes.sort_by(|&a, &b| size[b].total_cmp(&size[a]));
    let uv = |position: &Vec3| {
        let share = (*position - least) / size[axes[0]].max(f32::MIN_POSITIVE);
        Vec2::new(share[axes[0]], 1.0 - share[axes[1]])
    };
    positions.iter().map(uv).collect()
}
