//! Materials: a shader with all that decides its pipelines and its place in the order of drawing.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use bevy::prelude::{App, Deref, Resource, default};
use wgpu::{BlendState, ColorWrites, DepthBiasState, Face, PrimitiveState, VertexBufferLayout};

/// A cheap handle to a [`MaterialDescriptor`]. Pipelines are kept for each handle, so make one once and clone it.
#[derive(Clone, Deref)]
pub struct Material(Arc<MaterialDescriptor>);

impl Material {
    pub fn new(descriptor: MaterialDescriptor) -> Self {
        Self(Arc::new(descriptor))
    }

    /// Whether what lies behind it must be drawn first.
    pub(crate) fn is_transparent(&self) -> bool {
        self.layer >= SortLayer::TRANSPARENT
    }

    /// Whether its fragment shader leaves parts of a triangle out.
    pub(super) fn has_holes(&self) -> bool {
        self.alpha_to_coverage || self.shadow.is_some_and(|casting| casting.fragment_entry.is_some())
    }
}

impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Material {}

impl Hash for Material {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

/// How a kind of surface is drawn.
#[derive(Clone)]
pub struct MaterialDescriptor {
    /// WGSL, which may use all that lighting.wgsl declares.
    pub shader: String,
    pub vertex_entry: &'static str,
    pub fragment_entry: &'static str,
    /// That of the mesh, then that of the [`super::Instance`] if its items have one.
    pub vertex_layouts: Vec<VertexBufferLayout<'static>>,
    pub layer: SortLayer,
    /// Whether a small mesh's clusters are sorted one by one, which pays where they lie many deep.
    pub sort_clusters: bool,
    pub primitive: PrimitiveState,
    pub blend: Option<BlendState>,
    pub write_mask: ColorWrites,
    pub depth_write: bool,
    pub depth_bias: DepthBiasState,
    /// It takes effect only at a quality level with several samples.
    pub alpha_to_coverage: bool,
    /// Whether the shader has the override `DISTORTED`, to be set under a [`super::LensDistortion`].
    pub lens_distortion: bool,
    /// None if it casts no shadow.
    pub shadow: Option<ShadowCasting>,
    /// None if projected light passes through it. Materials that share one share its pipelines.
    pub projection: Option<Arc<ProjectionSurface>>,
}

impl MaterialDescriptor {
    /// Opaque triangles with no backs and no shadow, drawn by the shader's `vertex` and `fragment`.
    pub fn new(shader: impl Into<String>, vertex_layout: VertexBufferLayout<'static>) -> Self {
        Self {
            shader: shader.into(),
            vertex_entry: "vertex",
            fragment_entry: "fragment",
            vertex_layouts: vec![vertex_layout],
            layer: SortLayer::OPAQUE,
            sort_clusters: false,
            primitive: PrimitiveState { cull_mode: Some(Face::Back), ..default() },
            blend: None,
            write_mask: ColorWrites::ALL,
            depth_write: true,
            depth_bias: default(),
            alpha_to_coverage: false,
            lens_distortion: false,
            shadow: None,
            projection: None,
        }
    }

    /// The same for things of a few pixels, with one colour for each triangle. The shader must have the `speck` that
    /// distant.wgsl calls.
    pub(crate) fn distant(&self) -> Self {
        Self {
            shader: format!("{}{}", self.shader, include_str!("../../assets/shaders/distant.wgsl")),
            vertex_entry: "distant",
            fragment_entry: "plain",
            sort_clusters: false,
            shadow: self.shadow.map(|shadow| ShadowCasting { fragment_entry: None, ..shadow }),
            ..self.clone()
        }
    }
}

/// Lower layers are drawn first. Within one, near things come first, or far ones from [`Self::TRANSPARENT`] on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortLayer(pub i16);

impl SortLayer {
    /// For what little stands in front of, which a software driver can shade while it places the rest.
    pub(crate) const EARLY: Self = Self(-100);
    pub(crate) const OPAQUE: Self = Self(0);
    /// For what hides little.
    pub(crate) const GROUND: Self = Self(100);
    /// For what fills every pixel that nothing else has. It is never culled, and the target is then not cleared.
    pub(crate) const SKY: Self = Self(200);
    pub(crate) const TRANSPARENT: Self = Self(300);
}

/// How a material is drawn into the shadow maps.
#[derive(Clone, Copy)]
pub struct ShadowCasting {
    pub vertex_entry: &'static str,
    /// For a material with holes, a function that discards them.
    pub fragment_entry: Option<&'static str>,
    pub cull_mode: Option<Face>,
    /// The depth bias for each unit of slope; more is nearer to the light.
    pub slope_bias: f32,
}

impl Default for ShadowCasting {
    /// For closed shapes, by the shader's `caster`. Only faces turned from the light cast, so that a lit one never
    /// shades itself. The bias closes the gap that this would leave at the foot of a wall.
    fn default() -> Self {
        Self { vertex_entry: "caster", fragment_entry: None, cull_mode: Some(Face::Front), slope_bias: 0.4 }
    }
}

/// How projected light falls on a material.
pub struct ProjectionSurface {
    /// WGSL with the `spot` and `albedo` that projector/light.wgsl calls.
    pub(crate) shader: String,
    /// Whether `albedo` gives it holes.
    pub(crate) cut_out: bool,
    /// Whether it may have no normals, or be seen from behind.
    pub(crate) derive_normals: bool,
}

impl ProjectionSurface {
    /// `adapter` adds those two functions to the material's own `shader`.
    pub(crate) fn new(shader: &str, adapter: &str) -> Self {
        Self { shader: format!("{shader}\n{adapter}"), cut_out: false, derive_normals: false }
    }
}

/// One variant of a shader: `source`, after a constant for each of the `flags`.
pub(crate) fn with_flags(source: &str, flags: &[(&str, bool)]) -> String {
    flags.iter().map(|(name, value)| format!("const {name} = {value};\n")).chain([source.to_owned()]).collect()
}

#[derive(Resource, Default)]
pub(super) struct RegisteredMaterials(pub Vec<Material>);

/// Lets a plugin tell the renderer of its materials.
pub trait RegisterMaterial {
    /// Has the material compiled when a scene opens. Otherwise that happens at its first sight, in the middle of a walk.
    fn register_material(&mut self, material: &Material) -> &mut Self;
}

impl RegisterMaterial for App {
    fn register_material(&mut self, material: &Material) -> &mut Self {
        self.world_mut().get_resource_or_init::<RegisteredMaterials>().0.push(material.clone());
        self
    }
}
