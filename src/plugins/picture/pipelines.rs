//! Each material's shaders, compiled for one format of target.

use bevy::prelude::{Deref, default};
use rustc_hash::FxHashMap;
use wgpu::*;

use super::{
    frame::Piece,
    materials::{DEPTH_FORMAT, Material, Materials},
    models::Finish,
    vertices,
};
use crate::{
    campus::Surface,
    geometry::{
        Skin,
        textures::{self, GRAIN_METRES, colours},
    },
    plugins::shared::Quality,
};

/// What a piece is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Viewer {
    Eye,
    /// An eye with an [`super::OwnLens`].
    Lens,
    /// A shadow map.
    Light,
}

pub struct Pipelines {
    pub format: TextureFormat,
    /// For each [`Material`] that has been drawn: as the eye sees it, and as the light does.
    materials: [Option<(RenderPipeline, Option<RenderPipeline>)>; Material::ALL.len()],
    pub stretch: RenderPipeline,
    /// Made when first needed, since there are many and most scenes need none.
    models: FxHashMap<(Finish, Viewer), RenderPipeline>,
}

impl Pipelines {
    pub fn new(materials: &Materials, format: TextureFormat) -> Self {
        let builder = Builder { materials, format };
        Self { format, materials: Material::ALL.map(|_| None), stretch: builder.stretch(), models: default() }
    }

    /// None for the light, if the piece casts no shadow.
    pub fn of(&mut self, materials: &Materials, piece: &Piece, viewer: Viewer) -> Option<&RenderPipeline> {
        if let Some(instance) = &piece.instance {
            let (finish, format) = (instance.finish, self.format);
            return Some(
                self.models.entry((finish, viewer)).or_insert_with(|| finish.pipeline(materials, format, viewer)),
            );
        }
        let build = || Builder { materials, format: self.format }.material(piece.material);
        let (seen, cast) = self.materials[piece.material as usize].get_or_insert_with(build);
        if viewer == Viewer::Light { cast.as_ref() } else { Some(seen) }
    }
}

impl Material {
    pub(super) const ALL: [Self; 14] = [
        Self::Solid,
        Self::Pictured,
        Self::Leaves,
        Self::DistantSolid,
        Self::DistantLeaves,
        Self::Ground,
        Self::FarGround,
        Self::SportsGround,
        Self::DistantGround,
        Self::Outland,
        Self::RichGround,
        Self::Sky,
        Self::Panorama,
        Self::Halo,
    ];

    /// The shader, which of its variants this is, and its vertices.
    pub fn shader(self) -> (&'static str, i8, VertexBufferLayout<'static>) {
        let (source, layout) = match self {
            Self::Solid | Self::Pictured | Self::DistantSolid | Self::Model => {
                (include_str!("../../../assets/shaders/solid.wgsl"), vertices::SOLID)
            }
            Self::Halo => (include_str!("../../../assets/shaders/halo.wgsl"), vertices::SOLID),
            Self::Leaves | Self::DistantLeaves => (include_str!("../../../assets/shaders/leaves.wgsl"), vertices::LEAF),
            Self::Ground
            | Self::FarGround
            | Self::SportsGround
            | Self::DistantGround
            | Self::Outland
            | Self::RichGround => (include_str!("../../../assets/shaders/ground.wgsl"), vertices::GROUND),
            Self::Sky | Self::Panorama => (include_str!("../../../assets/shaders/sky.wgsl"), vertices::SOLID),
        };
        let variant = match self {
            Self::Pictured | Self::SportsGround | Self::Panorama => 1,
            Self::RichGround => 2,
            Self::DistantGround => 3,
            Self::Outland => 4,
            Self::FarGround => -1,
            _ => 0,
        };
        (source, variant, layout)
    }
}

/// A module's `vertex` and `fragment`, with no depth and no culling.
pub fn pipeline<'a>(
    module: &'a ShaderModule,
    layout: Option<&'a PipelineLayout>,
    buffers: &'a [VertexBufferLayout],
    targets: &'a [Option<ColorTargetState>],
) -> RenderPipelineDescriptor<'a> {
    RenderPipelineDescriptor {
        label: None,
        layout,
        vertex: VertexState { module, entry_point: Some("vertex"), compilation_options: default(), buffers },
        fragment: Some(FragmentState {
            module,
            entry_point: Some("fragment"),
            compilation_options: default(),
            targets,
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    }
}

/// What the shaders share with the rest of the program, in their own language.
fn constants() -> String {
    use Surface::*;
    let surfaces = [Meadow, Wood, Lawn, Bed, Sand, Track, Pitch, Court, Gravel, Paving, Brick, Asphalt];
    let colours = (surfaces.into_iter().map(|surface| (format!("{surface:?}"), colours::of_surface(surface))))
        .chain([("Trim".to_owned(), colours::TRIM), ("Marking".to_owned(), colours::MARKING)])
        .map(|(name, colour)| (name, format!("vec3{:?}", <(f32, f32, f32)>::from(colour))));
    let layers = [Skin::Glow, Skin::Cloth, Skin::Spray, Skin::Water, Skin::Bark]
        .map(|skin| (format!("{skin:?}_layer"), skin.layer().to_string()));
    let all = colours.chain(layers).chain([
        ("Skin_levels".to_owned(), (textures::SIZE.ilog2() + 1).to_string()),
        ("Grain_metres".to_owned(), format!("{GRAIN_METRES:?}")),
    ]);
    all.map(|(name, value)| format!("const {} = {value};\n", name.to_uppercase())).collect()
}

impl Materials {
    /// Compiles `source`, after lighting.wgsl.
    pub fn module(&self, source: &str, variant: i8) -> ShaderModule {
        let (high, lighting) = (self.quality == Quality::High, include_str!("../../../assets/shaders/lighting.wgsl"));
        // WebGL lets a shader name only one sampler with a texture, even in branches that are never taken.
        let source = source.replace("SECOND_SAMPLER", if high || variant > 0 { "clamping" } else { "blocky" });
        let source = format!("const HIGH = {high};\nconst VARIANT = {variant};\n{}{lighting}\n{source}", constants());
        let source = ShaderSource::Wgsl(source.into());
        self.gpu.device.create_shader_module(ShaderModuleDescriptor { label: None, source })
    }
}

/// Depth is reversed: 1 is nearest.
pub fn depth_test(writes: bool) -> DepthStencilState {
    DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(CompareFunction::GreaterEqual),
        stencil: default(),
        bias: default(),
    }
}

#[derive(Deref)]
struct Builder<'a> {
    #[deref]
    materials: &'a Materials,
    format: TextureFormat,
}

impl Builder<'_> {
    fn targets(&self, blend: Option<BlendState>) -> [Option<ColorTargetState>; 1] {
        [Some(ColorTargetState { blend, ..self.format.into() })]
    }

    fn stretch(&self) -> RenderPipeline {
        let module = self.module(include_str!("../../../assets/shaders/stretch.wgsl"), 0);
        self.gpu.device.create_render_pipeline(&pipeline(&module, Some(&self.layout), &[], &self.targets(None)))
    }

    fn material(&self, material: Material) -> (RenderPipeline, Option<RenderPipeline>) {
        let (source, variant, layout) = material.shader();
        let is_distant = material != material.close_up();
        let more = if is_distant { include_str!("../../../assets/shaders/distant.wgsl") } else { "" };
        let (module, buffers) = (self.module(&format!("{source}{more}"), variant), [layout]);
        let (leaves, airy) = (material.close_up() == Material::Leaves, material >= Material::Sky);
        let targets = self.targets((material == Material::Halo).then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        let depth = depth_test(!airy);
        let mut seen = pipeline(&module, Some(&self.layout), &buffers, &targets);
        if is_distant {
            seen.vertex.entry_point = Some("distant");
            seen.fragment.iter_mut().for_each(|state| state.entry_point = Some("plain"));
        }
        seen.primitive.cull_mode = (!leaves && !airy).then_some(Face::Back);
        seen.depth_stencil = Some(depth.clone());
        seen.multisample.count = self.quality.samples();
        seen.multisample.alpha_to_coverage_enabled = leaves && self.quality == Quality::High;

        // Only faces turned from the light cast, so that a lit one never shades itself. The bias closes the gap that
        // this would leave at the foot of a wall.
        let mut cast = pipeline(&module, Some(&self.layout), &buffers, &[]);
        cast.vertex.entry_point = Some("caster");
        cast.fragment = cast
            .fragment
            .filter(|_| leaves && !is_distant)
            .map(|state| FragmentState { entry_point: Some("cutout"), ..state });
        cast.primitive.cull_mode = (!leaves).then_some(Face::Front);
        cast.depth_stencil =
            Some(DepthStencilState { bias: DepthBiasState { slope_scale: 0.4, ..default() }, ..depth });
        let build = |descriptor| self.gpu.device.create_render_pipeline(descriptor);
        (build(&seen), material.casts_shadows().then(|| build(&cast)))
    }
}
