//! Binary glTF, written from a plain description of a model.

mod mesh;
mod write;

use glam::{Affine3A, Vec3};
pub use mesh::{Draft, Mesh, Vertex};
use serde_json::Value;
pub use write::write;

/// Metres, with y up.
#[derive(Debug, Default)]
pub struct Model {
    pub name: String,
    pub copyright: String,
    /// The scene's `extras`.
    pub extras: Value,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh<usize>>,
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
}

#[derive(Debug)]
pub struct Node {
    pub name: Option<String>,
    /// Becomes `extras.id`.
    pub id: Option<String>,
    /// With no shear.
    pub place: Affine3A,
    pub content: Content,
}

impl Node {
    pub fn new(name: impl Into<String>, content: Content) -> Self {
        Self { name: Some(name.into()), id: None, place: Affine3A::IDENTITY, content }
    }
}

#[derive(Debug)]
pub enum Content {
    Group(Vec<Node>),
    /// An index into the model's meshes.
    Mesh(usize),
    /// Looks along -z. The angle is in radians, from the bottom of the picture to the top.
    Camera {
        field_of_view: f32,
        range: [f32; 2],
    },
    /// Parallel light along -z, in linear colour.
    Light {
        colour: Vec3,
        intensity: f32,
    },
}

#[derive(Debug)]
pub struct Material {
    pub name: String,
    /// Linear, from 0 to 1; it multiplies the texture.
    pub colour: Vec3,
    pub roughness: f32,
    /// An index into the model's textures.
    pub texture: Option<usize>,
}

/// An encoded picture, which repeats.
#[derive(Debug)]
pub enum Texture {
    Jpeg(Vec<u8>),
    /// Nothing is drawn where it is clear.
    CutOutPng(Vec<u8>),
}
