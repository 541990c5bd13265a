//! The variants of the ground's shader, and its vertices.

use std::sync::{Arc, LazyLock};

use bevy::prelude::Vec3;
use bytemuck::{Pod, Zeroable, cast_slice};

use crate::{
    campus::Surface,
    geometry::{
        ground::GroundVertex,
        textures::{GRAIN_METRES, colours},
    },
    render::{Gpu, GpuMesh, Material, MaterialDescriptor, ProjectionSurface, SortLayer, vertices, with_flags},
};

/// A software driver takes both sides of a branch, so each costly feature of the ground is a variant of its shader.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GroundVariant {
    Near,
    /// Too far away for its grain to show.
    Far,
    /// With a court or a track.
    Sports,
    /// Any ground but a draped one, so far away that water shows no ripples.
    Distant,
    /// Land and water past the map, so far away that its trees' shadows do not show.
    OffMap,
    /// With rippling water or a draped picture.
    WaterOrDrape,
}

impl GroundVariant {
    pub(crate) const ALL: [Self; 6] =
        [Self::Near, Self::Far, Self::Sports, Self::Distant, Self::OffMap, Self::WaterOrDrape];

    /// Only a `weathered` one shows snow, rain and fallen leaves.
    pub(crate) fn material(self, weathered: bool) -> &'static Material {
        static MATERIALS: LazyLock<[[Material; 2]; 6]> = LazyLock::new(|| {
            let adapter = include_str!("../../../assets/shaders/projector/ground.wgsl");
            let surface = Arc::new(ProjectionSurface::new(&GroundVariant::Near.shader(false), adapter));
            GroundVariant::ALL.map(|variant| {
                [false, true].map(|weathered| {
                    Material::new(MaterialDescriptor {
                        layer: if variant == GroundVariant::OffMap { SortLayer::EARLY } else { SortLayer::GROUND },
                        projection: Some(surface.clone()),
                        ..MaterialDescriptor::new(variant.shader(weathered), LAYOUT)
                    })
                })
            })
        });
        &MATERIALS[self as usize][usize::from(weathered)]
    }

    fn shader(self, weathered: bool) -> String {
        let rare_surfaces = !matches!(self, Self::Near | Self::Far);
        let flags = [
            ("NEAR_GRAIN", matches!(self, Self::Near | Self::Sports | Self::WaterOrDrape)),
            ("RARE_SURFACES", rare_surfaces),
            ("STILL_WATER", matches!(self, Self::Distant | Self::OffMap)),
            ("RIPPLES_AND_DRAPE", self == Self::WaterOrDrape),
            ("MAPPED", self != Self::OffMap),
            ("WEATHERED", weathered),
        ];
        let sampler = if rare_surfaces { "clamping" } else { "BLOCKY_UNLESS_HIGH" };
        let source = include_str!("../../../assets/shaders/ground.wgsl").replace("SECOND_SAMPLER", sampler);
        constants() + &with_flags(&source, &flags)
    }
}

/// What the shader shares with the rest of the program, in its own language.
fn constants() -> String {
    use Surface::*;
    let colour = |name: &str, colour: Vec3| format!("const {name} = vec3{:?};\n", <(f32, f32, f32)>::from(colour));
    let surfaces = [Lawn, Bed, Sand, Track, Pitch, Court, Gravel, Paving, Brick, Asphalt]
        .map(|surface| colour(&format!("{surface:?}").to_uppercase(), colours::of_surface(surface)));
    let others = colour("MARKING", colours::MARKING) + &colour("WOOD_SHADE", colours::WOOD_SHADE);
    format!("{}{others}const GRAIN_METRES = {GRAIN_METRES:?};\n", surfaces.concat())
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PackedGroundVertex {
    position: [f32; 3],
    uv: [f32; 2],
    normal: [i8; 4],
}

const LAYOUT: wgpu::VertexBufferLayout =
    vertices::layout::<PackedGroundVertex>(&wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Snorm8x4]);

/// `texels` is the side of the tile's textures.
pub(super) fn upload(gpu: &Gpu, points: &[GroundVertex], triangles: &[[u32; 3]], texels: f32) -> Option<GpuMesh> {
    let packed: Vec<PackedGroundVertex> = (points.iter())
        .map(|vertex| PackedGroundVertex {
            position: vertex.position.into(),
            uv: ((vertex.uv * (texels - 1.0) + 0.5) / texels).into(),
            normal: vertices::snorm8(vertex.normal.extend(0.0)),
        })
        .collect();
    gpu.mesh(cast_slice(&packed), triangles.as_flattened(), |i| [points[i].position; 2])
}
