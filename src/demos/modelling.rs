//! Models that a scene makes for itself, coloured by their vertices.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    formats::model::{Material, Mesh, Model, Node, Submesh},
    geometry::MeshData,
};

/// Adds a mesh of one part. The material's own colour is left out.
pub(crate) fn add(model: &mut Model, mut mesh: Mesh, material: Material) {
    mesh.parts[0].material = model.materials.len();
    model.nodes.push(Node { mesh: Some(model.meshes.len()), ..default() });
    model.meshes.push(Arc::new(mesh));
    model.materials.push(Material { colour: Vec4::ONE, ..material });
}

/// With each vertex in its paint's colour.
pub(crate) fn coloured(painted: &MeshData) -> Mesh {
    let vertices = || painted.vertices.iter();
    Mesh {
        positions: vertices().map(|vertex| vertex.position).collect(),
        normals: vertices().map(|vertex| vertex.normal.normalize_or(Vec3::Y)).collect(),
        colours: vertices().map(|vertex| vertex.paint.colour.0).map(|[r, g, b]| [r, g, b, 255]).collect(),
        parts: vec![Submesh { indices: painted.triangles.concat(), ..default() }],
        ..default()
    }
}
