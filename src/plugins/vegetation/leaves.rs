//! The material and the vertices of leaves, which are sprites that face the eye.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable, cast_slice};

use crate::{
    geometry::{textures::SpriteOutline, trees::LeafSprite},
    render::{DrawItem, Gpu, Material, MaterialDescriptor, ProjectionSurface, ShadowCasting, vertices},
};

pub(super) static LEAVES: LazyLock<Material> = LazyLock::new(|| {
    let shader = include_str!("../../../assets/shaders/leaves.wgsl");
    let surface = ProjectionSurface::new(shader, include_str!("../../../assets/shaders/projector/leaves.wgsl"));
    Material::new(MaterialDescriptor {
        sort_clusters: true,
        primitive: default(),
        alpha_to_coverage: true,
        shadow: Some(ShadowCasting { fragment_entry: Some("cutout"), cull_mode: None, ..default() }),
        projection: Some(Arc::new(ProjectionSurface { cut_out: true, ..surface })),
        ..MaterialDescriptor::new(shader, LAYOUT)
    })
});
pub(super) static DISTANT_LEAVES: LazyLock<Material> = LazyLock::new(|| Material::new(LEAVES.distant()));

/// As `Vertex` in leaves.wgsl describes it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LeafVertex {
    centre: [f32; 3],
    corner: [f32; 4],
    outward: [i8; 4],
    colour: [u8; 4],
    uv: [f32; 2],
}

const LAYOUT: wgpu::VertexBufferLayout = vertices::layout::<LeafVertex>(
    &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Snorm8x4, 3 => Unorm8x4, 4 => Float32x2],
);

pub(super) fn upload(gpu: &Gpu, clumps: &[LeafSprite], fit: SpriteOutline, material: &Material) -> Option<DrawItem> {
    let (mut packed, mut owners, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for clump in clumps {
        let ([r, g, b], ratio) = (clump.colour.0, clump.reach.x.abs() / clump.reach.y);
        let (first, outline) = (packed.len() as u32, clump.sprite.outline(fit));
        packed.extend(outline.iter().map(|&corner| {
            let offset = Vec2::from_angle(clump.roll).rotate(corner * clump.reach);
            LeafVertex {
                centre: clump.centre.into(),
                corner: [offset.x, offset.y, clump.range, clump.crown_radius],
                outward: vertices::snorm8(clump.outward.extend(if ratio > 1.0 { -1.0 / ratio } else { ratio })),
                colour: [r, g, b, 255],
                uv: clump.sprite.uv(corner).into(),
            }
        }));
        owners.resize(packed.len(), clump);
        triangles.extend((first + 2..packed.len() as u32).map(|i| [first, i - 1, i]));
    }
    let reach = |clump: &LeafSprite| [-1.0, 1.0].map(|side| clump.centre + side * clump.reach.abs().max_element());
    gpu.mesh(cast_slice(&packed), triangles.as_flattened(), |i| reach(owners[i]))
        .map(|mesh| DrawItem::new(material, mesh))
}
