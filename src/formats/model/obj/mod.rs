//! Wavefront OBJ, as exporters write it.

mod library;
mod lines;
mod statements;

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{DVec3, Vec3};
use rayon::prelude::*;

use self::{library::MaterialLibrary, lines::Lines, statements::Statements};
use super::{
    FileResolver, Mesh, Model, Node, Topology,
    faces::triangulate,
    mesh_builder::{FaceCorner, MeshBuilder, NormalSource, VertexAttributes, has_backs},
    origin::origin_of,
};
use crate::formats::text::unmarked;

pub(crate) fn read(name: &str, bytes: &[u8], files: &FileResolver) -> Result<Model> {
    let mut model = Model::default();
    let mut file = Statements::parse(Lines::new(name, &unmarked(bytes)), &mut model)?;
    ensure!(!file.positions.is_empty(), "{name} has no `v` line, so it is not an OBJ model or is an empty one");
    if file.corners.is_empty() {
        file.show_as_points();
    }
    model.origin = origin_of(file.corners.iter().map(|corner| file.positions[corner.position as usize]));
    let near = |position: &DVec3| (position - model.origin).as_vec3();
    let (positions, colours) = (Vec::from_iter(file.positions.iter().map(near)), file.colours());
    let values = VertexAttributes { positions: &positions, colours: &colours, uvs: &file.uvs, normals: &file.normals };
    let meshes: Vec<Mesh> =
        file.groups.par_iter().map(|group| builder(&file, group, &positions).mesh(values)).collect();
    for (mesh, group) in meshes.into_iter().zip(&file.groups) {
        let mesh = (!mesh.parts.is_empty()).then(|| {
            model.meshes.push(Arc::new(mesh));
            model.meshes.len() - 1
        });
        model.nodes.push(Node { name: group.name.clone(), parent: group.parent, mesh, ..Node::default() });
    }

    let mut library = MaterialLibrary::default();
    let missing = Vec::from_iter(file.libraries.iter().filter(|names| !library.add(name, names, files, &mut model)));
    // A model that was renamed together with its materials still has their old name in it.
    let namesake = format!("{}.mtl", name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    let has_none = missing.len() == file.libraries.len() && file.materials.iter().any(Option::is_some);
    if !(has_none && library.add(name, &namesake, files, &mut model)) {
        missing
            .iter()
            .for_each(|names| model.warn(format!("the materials are grey: {names:?} is not beside the model")));
    }
    library.furnish(&file.materials, files, &mut model);
    // OBJ knows no front and back, but backs that were exported as faces would flicker against the fronts.
    let two_sided = !model.meshes.iter().all(|mesh| has_backs(mesh));
    for material in &mut model.materials {
        material.two_sided = two_sided;
        if !colours.is_empty() && material.colour == super::Material::default().colour {
            material.colour = glam::Vec4::ONE;
        }
    }
    Ok(model)
}

fn builder(file: &Statements, group: &statements::Group, positions: &[Vec3]) -> MeshBuilder {
    let (mut builder, mut outline) = (MeshBuilder::default(), Vec::new());
    for element in &group.elements {
        let corners: &[FaceCorner] = &file.corners[element.corners.start as usize..element.corners.end as usize];
        let out = builder.corners(element.material as usize, element.topology);
        match element.topology {
            Topology::Points => out.extend(corners),
            Topology::Lines => out.extend(corners.windows(2).flatten()),
            Topology::Triangles => {
                outline.clear();
                outline.extend(corners.iter().map(|corner| positions[corner.position as usize]));
                // A normal that is missing or zero is the face's own.
                let shaded = |corner: FaceCorner| match corner.shade {
                    NormalSource::Given(i)
                        if file.normals.get(i as usize).is_none_or(|normal| *normal == Vec3::ZERO) =>
                    {
                        FaceCorner { shade: NormalSource::Flat(element.corners.start), ..corner }
                    }
                    _ => corner,
                };
                triangulate(&outline, |triangle| out.extend(triangle.map(|i| shaded(corners[i]))));
            }
        }
    }
    builder
}
