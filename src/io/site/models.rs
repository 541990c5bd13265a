//! A landmark's model as plain data: the faces that are drawn, at rest. A browser then needs no reader of models.

use std::sync::Arc;

use anyhow::Result;
use glam::Affine3A;
use image::RgbaImage;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::pictures::PackedImage;
use crate::{
    campus::LodModel,
    formats::model::{Material, Mesh, Model, Node, Texture},
};

const TEXTURE_SIDE: u32 = 2048;

/// A model as a site stores it.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedModel {
    shapes: Vec<Shape>,
    meshes: Vec<Arc<Mesh>>,
    materials: Vec<Material>,
    /// Each with the sides that are clamped; none for one that no material wears.
    textures: Vec<Option<(PackedImage, [bool; 2])>>,
}

#[derive(Serialize, Deserialize)]
struct Shape {
    /// The nodes above it that the scene names, outermost first.
    within: Vec<String>,
    place: Affine3A,
    mesh: usize,
    material: Option<usize>,
}

impl PackedModel {
    /// `named` are the nodes that the scene's props take from it.
    pub(crate) fn new(lod_model: &LodModel, named: &[&String]) -> Result<Self> {
        // The second level of detail looks like the first, and is often far smaller. It has no nodes, though.
        let model = if named.is_empty() { lod_model.level(1) } else { &lod_model.source };
        let places = model.places(None);
        let (mut shapes, mut meshes, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::default());
        for node in model.drawn(&places, None) {
            let Some((mesh, place)) = model.posed(node, &places) else { continue };
            let mesh = *numbers.entry(Arc::as_ptr(&mesh)).or_insert_with(|| {
                meshes.push(mesh);
                meshes.len() - 1
            });
            let names = model.lineage(node).filter_map(|i| model.nodes[i].name.clone());
            let mut within: Vec<String> = names.filter(|name| named.contains(&name)).collect();
            within.reverse();
            shapes.push(Shape { within, place, mesh, material: model.nodes[node].material });
        }
        // Few visitors are at the level that shows normal and roughness maps, and all would have to fetch them.
        let plain =
            |own: &Material| Material { name: None, normal_texture: None, roughness_texture: None, ..own.clone() };
        let materials: Vec<Material> = model.materials.iter().map(plain).collect();
        let textures = model.textures.iter().enumerate().map(|(i, texture)| {
            let is_worn = materials.iter().any(|own| [own.texture, own.emissive_texture].contains(&Some(i)));
            is_worn.then(|| Ok((PackedImage::new(&texture.picture, TEXTURE_SIDE)?, texture.clamped))).transpose()
        });
        Ok(Self { textures: textures.collect::<Result<_>>()?, shapes, meshes, materials })
    }

    pub(crate) fn lod_model(self) -> Result<Arc<LodModel>> {
        let mut model = Model { meshes: self.meshes, materials: self.materials, ..Model::default() };
        for texture in self.textures {
            let unused = (RgbaImage::new(1, 1), [false; 2]);
            let (picture, clamped) = texture.map_or(Ok(unused), |(own, sides)| anyhow::Ok((own.decode()?, sides)))?;
            model.textures.push(Arc::new(Texture { clamped, ..picture.into() }));
        }
        for Shape { within, place, mesh, material } in self.shapes {
            let parent = within.into_iter().fold(None, |parent, name| {
                model.nodes.push(Node { name: Some(name), parent, ..Node::default() });
                Some(model.nodes.len() - 1)
            });
            model.nodes.push(Node { parent, place, mesh: Some(mesh), material, ..Node::default() });
        }
        Ok(Arc::new(LodModel::new(Arc::new(model))))
    }
}
