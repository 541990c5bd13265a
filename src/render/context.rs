//! What all materials share: the device, the bind group layouts, the samplers and the generated textures.

use std::sync::Arc;

use bevy::prelude::{Deref, Resource, Vec4, default};
use image::RgbaImage;
use wgpu::*;

use super::{gpu::Gpu, material::with_flags, settings::Quality, uniforms::FrameUniforms};
use crate::{
    formats::style::Walling,
    geometry::{
        Skin, Trim,
        daylight::linear,
        textures::{self, masonry::Coursing},
    },
};

pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// Of the pictures that post passes work on.
pub(super) const FLOAT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// How many shadow maps there are.
pub(super) const CASCADES: usize = 3;
/// Metres towards and away from the light that each reaches.
pub(super) const SHADOW_DEPTH: f32 = 40_000.0;

/// One point of view's uniforms, with the shared textures.
pub(crate) struct ViewBindings {
    pub(super) uniforms: Buffer,
    pub(crate) group: BindGroup,
}

/// A cheap handle to the [`SharedBindings`], which background tasks can hold too.
#[derive(Resource, Clone, Deref)]
pub struct RenderContext(Arc<SharedBindings>);

/// The device, with all that is made once for it.
pub struct SharedBindings {
    pub gpu: Gpu,
    pub(crate) quality: Quality,
    /// Whether outdoor pictures go through the post passes: at the high level, on a device with float targets.
    pub(crate) has_post_passes: bool,
    /// Of a material: `view_layout`, then `textures_layout`.
    pub(crate) pipeline_layout: PipelineLayout,
    pub(crate) view_layout: BindGroupLayout,
    pub(crate) textures_layout: BindGroupLayout,
    pub(crate) eye: ViewBindings,
    /// For each shadow map, the light's bindings and the layer to draw into.
    pub(super) cascades: [(ViewBindings, TextureView); CASCADES],
    /// One transparent texel, and a group with that in every place.
    pub(crate) blank_texture: TextureView,
    pub(crate) blank_textures: BindGroup,
}

impl RenderContext {
    pub(super) fn new(gpu: Gpu, quality: Quality, has_float_targets: bool) -> Self {
        let device = &gpu.device;
        let [view_layout, textures_layout] = layouts(&gpu);
        let pipeline_layout = device.create_pipeline_layout(&PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&view_layout), Some(&textures_layout)],
            ..default()
        });
        let (skins, (foliage, (grain, clouds))) = rayon::join(textures::skins, || {
            rayon::join(textures::foliage, || rayon::join(textures::ground_grain, textures::clouds))
        });
        let generated = [skins, vec![foliage], vec![grain], vec![clouds]].map(|layers| gpu.texture(layers));
        let samplers = samplers(device, quality);
        let bind = |shadows: &Texture| {
            let uniforms = device.create_buffer(&BufferDescriptor {
                label: None,
                size: size_of::<FrameUniforms>() as u64,
                usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            let shadows = shadows.create_view(&default());
            let resources = [uniforms.as_entire_binding(), BindingResource::TextureView(&shadows)]
                .into_iter()
                .chain(samplers.iter().map(BindingResource::Sampler))
                .chain(generated.iter().map(BindingResource::TextureView));
            ViewBindings { group: gpu.bind(&view_layout, resources), uniforms }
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
        let (eye, blank_texture) = (bind(&shadows), gpu.texture(vec![RgbaImage::new(1, 1)]));
        let blank_textures =
            gpu.bind(&textures_layout, [&blank_texture; 3].into_iter().map(BindingResource::TextureView));
        Self(Arc::new(SharedBindings {
            gpu,
            quality,
            has_post_passes: quality == Quality::High && has_float_targets,
            pipeline_layout,
            view_layout,
            textures_layout,
            eye,
            cascades,
            blank_texture,
            blank_textures,
        }))
    }

    /// Up to three textures for one item, which a shader has as `first`, `second` and `third`.
    pub(crate) fn bind_textures(&self, views: &[TextureView]) -> BindGroup {
        let views = (0..3).map(|i| BindingResource::TextureView(views.get(i).unwrap_or(&self.blank_texture)));
        self.gpu.bind(&self.textures_layout, views)
    }

    pub(crate) fn bind_image(&self, image: RgbaImage) -> BindGroup {
        self.bind_textures(&[self.gpu.texture(vec![image])])
    }

    /// Compiles `source`, after lighting.wgsl.
    pub fn shader_module(&self, source: &str) -> ShaderModule {
        self.shader_module_at(self.quality, source)
    }

    pub(super) fn shader_module_at(&self, quality: Quality, source: &str) -> ShaderModule {
        let [low, high] = [Quality::Low, Quality::High].map(|level| quality == level);
        // WebGL lets a shader name only one sampler with a texture, even in branches that are never taken.
        let source = source.replace("BLOCKY_UNLESS_HIGH", if high { "clamping" } else { "blocky" });
        let lighting = with_flags(include_str!("../../assets/shaders/lighting.wgsl"), &[("LOW", low), ("HIGH", high)]);
        let source = format!("{}{lighting}\n{source}", constants());
        self.gpu
            .device
            .create_shader_module(ShaderModuleDescriptor { label: None, source: ShaderSource::Wgsl(source.into()) })
    }
}

/// What shaders must know of the skins and the shadow maps, in their own language.
fn constants() -> String {
    let layers = [Skin::Glow, Skin::Cloth, Skin::Spray, Skin::Water, Skin::Bark]
        .map(|skin| (format!("{skin:?}_layer"), skin.layer().to_string()));
    let table = |rows: &[Vec4]| {
        let rows: Vec<String> =
            rows.iter().map(|&row| format!("vec4{:?}", <(f32, f32, f32, f32)>::from(row))).collect();
        format!("array({})", rows.join(", "))
    };
    let coursings = Walling::ALL.map(Coursing::of);
    let others = [
        ("Skin_levels".to_owned(), (textures::SIZE.ilog2() + 1).to_string()),
        ("Shadow_depth_per_metre".to_owned(), format!("{:?}", 0.5 / SHADOW_DEPTH)),
        ("First_bay".to_owned(), Skin::FIRST_BAY.to_string()),
        ("Skin_metres".to_owned(), format!("{:?}", textures::SKIN_METRES)),
        ("Trims".to_owned(), table(&Trim::ALL.map(|trim| linear(trim.colour()).extend(1.0)))),
        ("Wall_units".to_owned(), table(&coursings.map(|own| Vec4::from((own.unit, own.joints))))),
        ("Wall_tones".to_owned(), table(&coursings.map(|own| Vec4::new(own.stagger, own.mortar, own.variety, 0.0)))),
        ("Snow".to_owned(), format!("vec3{:?}", <(f32, f32, f32)>::from(textures::colours::SNOW))),
    ];
    layers
        .into_iter()
        .chain(others)
        .map(|(name, value)| format!("const {} = {value};\n", name.to_uppercase()))
        .collect()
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
    let low = quality == Quality::Low;
    // Mesa's software filter can take minutes over a pixel on the horizon.
    let in_software = device.adapter_info().device_type == DeviceType::Cpu;
    let smooth = SamplerDescriptor { mag_filter: FilterMode::Linear, min_filter: FilterMode::Linear, ..default() };
    let comparing = SamplerDescriptor { compare: Some(CompareFunction::GreaterEqual), ..smooth.clone() };
    let mipmap_filter = if low { MipmapFilterMode::Nearest } else { MipmapFilterMode::Linear };
    let clamping = SamplerDescriptor { mipmap_filter, ..smooth };
    let repeating = SamplerDescriptor {
        address_mode_u: AddressMode::Repeat,
        address_mode_v: AddressMode::Repeat,
        anisotropy_clamp: if in_software { 1 } else { quality.pick([1, 4, 16]) },
        ..clamping.clone()
    };
    let min_filter = if low { FilterMode::Nearest } else { FilterMode::Linear };
    let quick = SamplerDescriptor { min_filter, ..clamping.clone() };
    [comparing, repeating, clamping, quick, default()].map(|descriptor| device.create_sampler(&descriptor))
}
