//! The materials of a [`MeshData`], which most things are made of.

use std::sync::{Arc, LazyLock};

use bevy::prelude::default;
use image::RgbaImage;

use super::{DrawItem, Material, MaterialDescriptor, ProjectionSurface, RenderContext, vertices, with_flags};
use crate::geometry::MeshData;

/// Each face in its own skin and colour.
pub(crate) static SOLID: LazyLock<Material> =
    LazyLock::new(|| Material::new(MaterialDescriptor { shadow: Some(default()), ..descriptor(false, true) }));
/// [`SOLID`] without masonry or the rooms behind windows, for what is too far away to show them.
pub(crate) static FAR_SOLID: LazyLock<Material> =
    LazyLock::new(|| Material::new(MaterialDescriptor { shadow: Some(default()), ..descriptor(false, false) }));
/// [`SOLID`], for things of a few pixels.
pub(crate) static DISTANT_SOLID: LazyLock<Material> = LazyLock::new(|| Material::new(SOLID.distant()));
/// The item's first texture in place of the skins.
pub(crate) static PICTURED: LazyLock<Material> = LazyLock::new(|| Material::new(descriptor(true, false)));

fn descriptor(pictured: bool, close: bool) -> MaterialDescriptor {
    let shader =
        with_flags(include_str!("../../assets/shaders/solid.wgsl"), &[("PICTURED", pictured), ("CLOSE", close)]);
    let surface = ProjectionSurface::new(&shader, include_str!("../../assets/shaders/projector/solid.wgsl"));
    MaterialDescriptor { projection: Some(Arc::new(surface)), ..MaterialDescriptor::new(shader, vertices::LAYOUT) }
}

impl RenderContext {
    /// Uploads a mesh, for a material that takes [`vertices::LAYOUT`]. None if the mesh is empty.
    pub fn upload(&self, mesh: &MeshData, material: &Material) -> Option<DrawItem> {
        Some(DrawItem::new(material, vertices::upload(&self.gpu, mesh)?))
    }

    /// The same, for a mesh that wears a picture.
    pub(crate) fn upload_textured(&self, mesh: &MeshData, material: &Material, picture: RgbaImage) -> Option<DrawItem> {
        let item = self.upload(mesh, material)?;
        Some(DrawItem { textures: Some(self.bind_image(picture)), ..item })
    }
}
