//! IndexedFaceSet, and the other nodes that are made of faces.

use anyhow::Result;
use glam::{DVec3, Vec2, Vec3};

use super::{
    MeshOptions, Mesher,
    points::{AttributeBinding, IndexedPoints, TOO_FEW, bytes, colours},
    smoothing::{Smoothing, face_normal, unit},
    vertices::{Corner, Vertices},
    with_part,
};
use crate::formats::model::{
    Mesh, Topology,
    faces::triangulate,
    limits::{MAX_CORNERS, at_most},
    vrml::tree::Node,
};

/// The polygons of a geometry node. Colours, normals, winding and the crease angle are the node's own.
pub(crate) struct Faces<'a> {
    pub(crate) points: &'a [[f64; 3]],
    pub(crate) index: &'a [i32],
    pub(crate) uvs: &'a [[f64; 2]],
    pub(crate) uv_index: &'a [i32],
}

pub(crate) fn face_set(mesher: &mut Mesher, node: &Node, wanted: MeshOptions) -> Result<Mesh> {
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
    pub(crate) fn mesh(&self, mesher: &mut Mesher, node: &Node, wanted: MeshOptions) -> Result<Mesh> {
        let (nodes, outline) = (mesher.nodes, IndexedPoints::new(mesher, self.points, self.index, 3));
        let (anticlockwise, crease) = (node.flag("ccw", true), node.number("creaseAngle", 0.0) as f32);
        let colours = colours(node, nodes, &outline).filter(|_| wanted.colours);
        let uvs = AttributeBinding::new(self.uvs, self.uv_index, true, &outline);
        let stated = node.child("normal", nodes).tuples("vector");
        let normals =
            AttributeBinding::new(stated, node.integers("normalIndex"), node.flag("normalPerVertex", true), &outline);
        let smoothing = (normals.is_none() && crease > 0.0).then(|| Smoothing::new(&outline, crease, anticlockwise));
        let by_point = [&colours, &normals].into_iter().flatten().all(|bound| bound.follows(self.index))
            && uvs.iter().all(|bound| bound.follows(self.index));

        let (mut made, mut short) = (Vertices::new(outline.positions.len()), false);
        let mut indices = Vec::with_capacity(outline.runs.len());
        let (mut vertices, mut corners) = (Vec::new(), Vec::new());
        for (face, run) in outline.runs.iter().enumerate() {
            vertices.clear();
            let mut own_normal = None;
            for slot in run.slots() {
                let (point, local) = (self.index[slot], outline.corners[slot] as usize);
                if let Some(vertex) = made.newest(local)
                    && by_point
                    && !smoothing.as_ref().is_some_and(|smoothing| smoothing.is_creased(local))
                {
                    vertices.push(vertex);
                    continue;
                }
                let mut corner = Corner { normal: None, uv: None, colour: None };
                if let Some(smoothing) = &smoothing {
                    corner.normal = Some(smoothing.normal(face, local));
                } else if let Some(normals) = &normals {
                    let stated = DVec3::from(normals.at(run, slot, point, &mut short)).as_vec3();
                    let own = || face_normal(&outline, run, anticlockwise).normalize_or(Vec3::Y);
                    corner.normal = unit(stated).or_else(|| Some(*own_normal.get_or_insert_with(own)));
                }
                if let Some(uvs) = &uvs {
                    let [s, t] = uvs.at(run, slot, point, &mut short);
                    corner.uv = Some(Vec2::new(s as f32, (1.0 - t) as f32));
                }
                if let Some(colours) = &colours {
                    corner.colour = Some(bytes(colours.at(run, slot, point, &mut short)));
                }
                vertices.push(made.at(local, &outline.positions, corner));
            }
            let mut add = |a: u32, b: u32, c: u32| indices.push(if anticlockwise { [a, b, c] } else { [a, c, b] });
            if let [a, b, c] = vertices[..] {
                add(a, b, c);
            } else {
                // `convex` is not trusted: it is true unless stated, and exporters leave it so for any face.
                at_most(vertices.len(), MAX_CORNERS, "corners in one face")?;
                corners.clear();
                corners.extend(vertices.iter().map(|&vertex| made.mesh.positions[vertex as usize]));
                triangulate(&corners, |[a, b, c]| add(vertices[a], vertices[b], vertices[c]));
            }
        }
        let mut mesh = made.mesh;
        if short {
            mesher.fault(TOO_FEW);
        }
        if wanted.uvs && uvs.is_none() {
            mesh.uvs = spread_over_bounds(&mesh.positions);
        }
        Ok(with_part(mesh, Topology::Triangles, indices.into_flattened()))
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
