//! The material and the vertices of leaves, which are sprites that face the eye.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable, cast_slice};

use crate::{
    formats::style::Colour,
    geometry::{
        textures::{Sprite, SpriteOutline},
        trees::{LeafCard, LeafSprite},
    },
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

pub(super) fn upload(
    gpu: &Gpu,
    clumps: &[LeafSprite],
    cards: &[LeafCard],
    fit: SpriteOutline,
    material: &Material,
) -> Option<DrawItem> {
    // Each vertex has the distance from its centre that its sprite may reach.
    let (mut packed, mut reaches, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    let mut close_fan = |end: usize, reach: f32| {
        let first = reaches.len() as u32;
        reaches.resize(end, reach);
        triangles.extend((first + 2..end as u32).map(|i| [first, i - 1, i]));
    };
    let paint = |Colour([r, g, b]): Colour, sprite: Sprite| [r, g, b, (sprite.cutoff() * 255.0) as u8];
    for clump in clumps {
        let ratio = clump.reach.x.abs() / clump.reach.y;
        packed.extend(clump.sprite.outline(fit).iter().map(|&corner| {
            let offset = Vec2::from_angle(clump.roll).rotate(corner * clump.reach);
            LeafVertex {
                centre: clump.centre.into(),
                corner: [offset.x, offset.y, clump.range, clump.crown_radius],
                outward: vertices::snorm8(clump.outward.extend(if ratio > 1.0 { -1.0 / ratio } else { ratio })),
                colour: paint(clump.colour, clump.sprite),
                uv: clump.sprite.uv(corner).into(),
            }
        }));
        close_fan(packed.len(), clump.reach.abs().max_element());
    }
    // Each corner of a card is a sprite of no size, and so stays where it is.
    for card in cards {
        packed.extend(card.corners.into_iter().zip(card.places).map(|(corner, place)| LeafVertex {
            centre: corner.into(),
            corner: [0.0, 0.0, 1.0, card.crown_radius],
            outward: vertices::snorm8(((corner - card.heart) / card.crown_radius * 0.6 + Vec3::Y * 0.25).extend(1.0)),
            colour: paint(card.colour, card.sprite),
            uv: card.sprite.uv(place).into(),
        }));
        close_fan(packed.len(), 0.0);
    }
    let reach = |i: usize| [-1.0, 1.0].map(|side| Vec3::from(packed[i].centre) + side * reaches[i]);
    gpu.mesh(cast_slice(&packed), triangles.as_flattened(), reach).map(|mesh| DrawItem::new(material, mesh))
}
