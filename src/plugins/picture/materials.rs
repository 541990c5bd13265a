//! The materials, and the textures that they all share.

use std::sync::Arc;

use bevy::prelude::{Deref, Resource, default};
use image::RgbaImage;
use wgpu::*;

use super::{frame::Environment, gpu::Gpu, shadows::CASCADES};
use crate::{geometry::textures, plugins::shared::Quality};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    Solid,
    /// A solid that wears a picture.
    Pictured,
    Leaves,
    /// These two are for things of a few pixels, at the low level.
    DistantSolid,
    DistantLeaves,
    Ground,
    /// Ground too far away for its grain to show.
    FarGround,
    /// Ground with a court or a track.
    SportsGround,
    /// Any ground but a draped one, so far away that water shows no ripples.
    DistantGround,
    /// Land and water past the map, so far away that its trees' shadows do not show.
    Outland,
    /// Ground with water or a draped picture, which cost more.
    RichGround,
    Sky,
    Panorama,
    Halo,
    /// A part of a model, whose [`super::models::Finish`] says more.
    Model,
}

impl Material {
    pub fn is_sky(self) -> bool {
        matches!(self, Self::Sky | Self::Panorama)
    }

    pub fn is_ground(self) -> bool {
        (Self::Ground..=Self::RichGround).contains(&self)
    }

    pub fn casts_shadows(self) -> bool {
        matches!(self.close_up(), Self::Solid | Self::Leaves)
    }

    /// The one that it stands in for.
    pub fn close_up(self) -> Self {
        match self {
            Self::DistantSolid => Self::Solid,
            Self::DistantLeaves => Self::Leaves,
            _ => self,
        }
    }
}

/// One point of view's uniforms, with the shared textures.
pub struct Bindings {
    pub environment: Buffer,
    pub group: BindGroup,
}

#[derive(Resource, Clone, Deref)]
pub struct Materials(Arc<Shared>);

pub struct Shared {
    pub gpu: Gpu,
    pub quality: Quality,
    pub layout: PipelineLayout,
    pub eye: Bindings,
    pub cascades: [(Bindings, TextureView); CASCADES],
    pub no_pictures: BindGroup,
    /// Of the two groups in `layout`.
    pub shared: BindGroupLayout,
    pub pictures: BindGroupLayout,
    pub clear: TextureView,
}

impl Quality {
    pub fn samples(self) -> u32 {
        if self == Self::High { 4 } else { 1 }
    }

    pub fn shadow_texels(self) -> u32 {
        if self == Self::High { 4096 } else { 1536 }
    }
}

impl Materials {
    pub fn new(gpu: Gpu, quality: Quality) -> Self {
        let device = &gpu.device;
        let [shared, pictures] = layouts(&gpu);
        let layout = device.create_pipeline_layout(&PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&shared), Some(&pictures)],
            ..default()
        });
        let (skins, (foliage, (grain, clouds))) = rayon::join(textures::skins, || {
            rayon::join(textures::foliage, || rayon::join(textures::ground_grain, textures::clouds))
        });
        let generated = [skins, vec![foliage], vec![grain], vec![clouds]].map(|layers| gpu.texture(layers));
        let samplers = samplers(device, quality);
        let bind = |shadows: &Texture| {
            let environment = device.create_buffer(&BufferDescriptor {
                label: None,
                size: size_of::<Environment>() as u64,
                usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            let shadows = shadows.create_view(&default());
            let resources = [environment.as_entire_binding(), BindingResource::TextureView(&shadows)]
                .into_iter()
                .chain(samplers.iter().map(BindingResource::Sampler))
                .chain(generated.iter().map(BindingResource::TextureView));
            Bindings { group: gpu.bind(&shared, resources), environment }
        };
        let maps = |side| gpu.target([side, side, CASCADES as u32], DEPTH_FORMAT, 1);
        // A shadow map cannot be read while it is drawn, so the light's bindings hold a stand-in.
        let (shadows, stand_in) = (maps(quality.shadow_texels()), maps(1));
        let cascades = std::array::from_fn(|i| {
            let layer = TextureViewDescriptor {
                dimension: Some(TextureViewDimension::D2),
                base_array_layer: i as u32,
                array_layer_count: Some(1),
                ..default()
            };
            (bind(&stand_in), shadows.create_view(&layer))
        });
        let (eye, clear) = (bind(&shadows), gpu.texture(vec![RgbaImage::new(1, 1)]));
        let no_pictures = gpu.bind(&pictures, [&clear; 3].into_iter().map(BindingResource::TextureView));
        Self(Arc::new(Shared { gpu, quality, layout, eye, cascades, no_pictures, shared, pictures, clear }))
    }

    /// Up to three textures for one piece.
    pub fn pictures(&self, views: &[TextureView]) -> BindGroup {
        let views = (0..3).map(|i| BindingResource::TextureView(views.get(i).unwrap_or(&self.clear)));
        self.gpu.bind(&self.pictures, views)
    }

    pub fn picture(&self, image: RgbaImage) -> BindGroup {
        self.pictures(&[self.gpu.texture(vec![image])])
    }
}

/// As lighting.wgsl declares them.
fn layouts(gpu: &Gpu) -> [BindGroupLayout; 2] {
    let texture =
        |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
    let colours = TextureSampleType::Float { filterable: true };
    let (picture, filter) =
        (texture(colours, TextureViewDimension::D2), BindingType::Sampler(SamplerBindingType::Filtering));
    let shared = [
        BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None },
        texture(TextureSampleType::Depth, TextureViewDimension::D2Array),
        BindingType::Sampler(SamplerBindingType::Comparison),
        filter,
        filter,
        filter,
        filter,
        texture(colours, TextureViewDimension::D2Array),
        picture,
        picture,
        picture,
    ];
    [&shared[..], &[picture; 3]].map(|types| gpu.layout(types))
}

fn samplers(device: &Device, quality: Quality) -> [Sampler; 5] {
    let high = quality == Quality::High;
    // Mesa's software filter can take minutes over a pixel on the horizon.
    let in_software = device.adapter_info().device_type == DeviceType::Cpu;
    let smooth = SamplerDescriptor { mag_filter: FilterMode::Linear, min_filter: FilterMode::Linear, ..default() };
    let comparing = SamplerDescriptor { compare: Some(CompareFunction::GreaterEqual), ..smooth.clone() };
    let mipmap_filter = if high { MipmapFilterMode::Linear } else { MipmapFilterMode::Nearest };
    let clamping = SamplerDescriptor { mipmap_filter, ..smooth };
    let repeating = SamplerDescriptor {
        address_mode_u: AddressMode::Repeat,
        address_mode_v: AddressMode::Repeat,
        anisotropy_clamp: if high && !in_software { 16 } else { 1 },
        ..clamping.clone()
    };
    let min_filter = if high { FilterMode::Linear } else { FilterMode::Nearest };
    let quick = SamplerDescriptor { min_filter, ..clamping.clone() };
    [comparing, repeating, clamping, quick, default()].map(|descriptor| device.create_sampler(&descriptor))
}
