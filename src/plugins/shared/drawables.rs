//! The components with which any plugin asks for something to be drawn.

use bevy::{math::Affine3A, prelude::*};
use image::RgbaImage;

use super::SceneScoped;
use crate::{formats::model::Model, geometry::MeshData};

/// A small mesh in world coordinates, drawn like the rest of the campus and again whenever it changes.
#[derive(Component, Default)]
pub struct MeshInstance(pub MeshData);

/// Marks a [`MeshInstance`] or [`ModelInstance`] that moves only when the campus is edited, and so can cast a shadow.
#[derive(Component)]
pub struct StaticGeometry;

/// A model to draw. Outdoors the sun lights it; elsewhere its own lights do, or default ones.
#[derive(Component, Clone, Default)]
#[require(SceneScoped)]
pub struct ModelInstance {
    pub model: Model,
    pub place: Affine3A,
    pub style: ModelStyle,
    /// This node is tinted, with all below it.
    pub picked: Option<usize>,
}

/// How a [`ModelInstance`] departs from its own materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModelStyle {
    /// Lights each face by its own plane, whatever normals the mesh has.
    pub flat: bool,
    pub wires: Wireframe,
    /// Whether the backs of faces are left out; each material decides unless this is given.
    pub culling: Option<bool>,
}

/// Whether a model's edges are drawn, and whether its faces are too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wireframe {
    #[default]
    None,
    Alone,
    Superimposed,
}

/// An equirectangular picture in place of the sky, with -z in the middle.
#[derive(Component)]
#[require(SceneScoped)]
pub(crate) struct Backdrop {
    pub(crate) picture: RgbaImage,
    /// From its own axes to the world's.
    pub(crate) turn: Quat,
}
