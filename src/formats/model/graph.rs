//! The scene graph.

use std::sync::Arc;

use glam::{Affine3A, DVec3, Mat4, Vec3};

use super::{Clip, Environment, Light, Material, Mesh, Texture, Viewpoint, vrml::World};

/// A scene graph with its meshes, materials and animations. Y is up. Cheap to clone, and a [`super::Animator`] animates
/// a clone by changing it.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Where the file has what is zero here. A model in map coordinates is moved near zero, to keep its precision.
    pub origin: DVec3,
    /// A parent comes before its children. Each instance has nodes of its own, and shares its meshes.
    pub nodes: Vec<Node>,
    pub meshes: Vec<Arc<Mesh>>,
    pub materials: Vec<Material>,
    pub textures: Vec<Arc<Texture>>,
    pub skins: Vec<Arc<Skin>>,
    pub clips: Vec<Arc<Clip>>,
    /// VRML's routes and sensors.
    pub world: Option<Arc<World>>,
    pub viewpoints: Vec<Viewpoint>,
    pub lights: Vec<Light>,
    pub environment: Environment,
    pub about: AssetInfo,
    /// The files that were read, the model's own first, as its folder names them.
    pub files: Vec<String>,
    /// What was missing or left out, each said once.
    pub warnings: Vec<String>,
}

impl Model {
    pub(crate) fn warn(&mut self, warning: impl Into<String>) {
        const MOST: usize = 100;
        let warning = if self.warnings.len() < MOST { warning.into() } else { "there are more warnings".to_owned() };
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// What glTF says of a whole model.
#[derive(Clone, Debug, Default)]
pub struct AssetInfo {
    pub(crate) name: Option<String>,
    pub(crate) copyright: Option<String>,
    /// The scene's `extras`.
    pub(crate) extras: serde_json::Value,
}

/// A transform in the scene graph, which may show a mesh.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub name: Option<String>,
    /// A building's id; `extras.id` in glTF.
    pub id: Option<String>,
    pub parent: Option<usize>,
    /// In its parent.
    pub place: Affine3A,
    pub mesh: Option<usize>,
    /// Replaces the material of every part of the mesh.
    pub material: Option<usize>,
    pub skin: Option<usize>,
    /// One for each of the mesh's morphs.
    pub weights: Vec<f32>,
    pub role: NodeRole,
    /// Not drawn, with all below it, though it may still be solid.
    pub hidden: bool,
    /// A walker passes through it, and through all below it.
    pub passable: bool,
}

/// How a node treats its children.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum NodeRole {
    #[default]
    Group,
    /// Shows only this child, counted among its children.
    Switch(Option<usize>),
    /// Shows one child: the first within the first range of `centre`, and so on.
    Levels { centre: Vec3, ranges: Vec<f32> },
    /// Turns its z axis to the eye about this axis, or freely if that is zero.
    Billboard(Vec3),
    /// A click on it leads to this viewpoint.
    Anchor(usize),
}

/// The joints that deform a skinned mesh.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    /// Each joint's node, and its inverse bind matrix.
    pub(crate) joints: Vec<(usize, Mat4)>,
}
