//! The part of glTF's JSON that is read. Places are `f64`, since they may be map coordinates.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

use crate::formats::model::Interpolation;

/// Structs whose members may all be left out, and are named in camel case.
macro_rules! objects {
    ($($name:ident { $($(#[$note:meta])* $member:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name { $($(#[$note])* pub $member: $kind),* }
    )*};
}

/// Accessors by the name of what they hold.
pub type Attributes = BTreeMap<String, usize>;

objects! {
    Head { asset: Option<Asset> }
    Asset { version: Value, min_version: Option<String>, copyright: Option<String> }
    Root {
        asset: Asset,
        extensions_required: Vec<String>,
        extensions: RootExtensions,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        cameras: Vec<Camera>,
        animations: Vec<Animation>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        images: Vec<Image>,
        samplers: Vec<Sampler>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
    }
    RootExtensions {
        #[serde(rename = "KHR_lights_punctual")] lights: Lights,
        #[serde(rename = "CESIUM_RTC")] relative: Relative,
    }
    Relative { center: [f64; 3] }
    Lights { lights: Vec<Light> }
    Light { r#type: String, color: Option<[f32; 3]>, intensity: Option<f32>, range: Option<f32>, spot: Spot }
    Spot { inner_cone_angle: f32, outer_cone_angle: Option<f32> }
    Scene { name: Option<String>, nodes: Vec<usize>, extras: Value }
    Node {
        name: Option<String>,
        children: Vec<usize>,
        matrix: Option<[f64; 16]>,
        translation: [f64; 3],
        rotation: [f64; 4],
        scale: Option<[f64; 3]>,
        mesh: Option<usize>,
        skin: Option<usize>,
        camera: Option<usize>,
        weights: Option<Vec<f32>>,
        extras: Value,
        extensions: NodeExtensions,
    }
    NodeExtensions {
        #[serde(rename = "KHR_lights_punctual")] light: Option<LightUse>,
        #[serde(rename = "EXT_mesh_gpu_instancing")] instances: Instances,
        #[serde(rename = "KHR_node_visibility")] visibility: Visibility,
    }
    LightUse { light: usize }
    Instances { attributes: Attributes }
    Visibility { visible: Option<bool> }
    Mesh { name: Option<String>, primitives: Vec<Primitive>, weights: Vec<f32> }
    Primitive {
        attributes: Attributes,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        targets: Vec<Attributes>,
        extensions: PrimitiveExtensions,
    }
    PrimitiveExtensions { #[serde(rename = "KHR_draco_mesh_compression")] draco: Option<Draco> }
    Draco { buffer_view: usize, attributes: Attributes }
    Skin { joints: Vec<usize>, inverse_bind_matrices: Option<usize> }
    Camera { name: Option<String>, perspective: Option<Perspective> }
    Perspective { yfov: f32 }
    Animation { name: Option<String>, channels: Vec<Channel>, samplers: Vec<Keys> }
    Channel { sampler: usize, target: Target }
    Target { node: Option<usize>, path: String }
    Keys { input: usize, output: usize, interpolation: Interpolation }
    Material {
        name: Option<String>,
        pbr_metallic_roughness: Metallic,
        emissive_factor: [f32; 3],
        emissive_texture: Option<TextureUse>,
        alpha_mode: String,
        alpha_cutoff: Option<f32>,
        double_sided: bool,
        extensions: MaterialExtensions,
    }
    Metallic {
        base_color_factor: Option<[f32; 4]>,
        base_color_texture: Option<TextureUse>,
        metallic_factor: Option<f32>,
        roughness_factor: Option<f32>,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")] glossy: Option<Glossy>,
        #[serde(rename = "KHR_materials_unlit")] unlit: Option<Value>,
        #[serde(rename = "KHR_materials_emissive_strength")] glow: Glow,
        #[serde(rename = "KHR_materials_transmission")] glass: Glass,
    }
    Glossy {
        diffuse_factor: Option<[f32; 4]>,
        diffuse_texture: Option<TextureUse>,
        specular_factor: Option<[f32; 3]>,
        glossiness_factor: Option<f32>,
    }
    Glow { emissive_strength: Option<f32> }
    Glass { transmission_factor: f32 }
    TextureUse { index: usize, tex_coord: usize, extensions: TextureUseExtensions }
    TextureUseExtensions { #[serde(rename = "KHR_texture_transform")] transform: Transform }
    Transform { offset: [f32; 2], rotation: f32, scale: Option<[f32; 2]>, tex_coord: Option<usize> }
    Texture { source: Option<usize>, sampler: Option<usize>, extensions: BTreeMap<String, Alternative> }
    Alternative { source: Option<usize> }
    Image { uri: Option<String>, buffer_view: Option<usize> }
    Sampler { wrap_s: u32, wrap_t: u32 }
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        r#type: String,
        sparse: Option<Sparse>,
    }
    Sparse { count: usize, indices: Run, values: Run }
    Run { buffer_view: usize, byte_offset: usize, component_type: u32 }
    View { buffer: usize, byte_offset: usize, byte_length: usize, byte_stride: usize, extensions: ViewExtensions }
    ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")] meshopt: Option<Meshopt>,
    }
    Meshopt {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        count: usize,
        mode: String,
        filter: Option<String>,
    }
    Buffer { uri: Option<String> }
}

/// An entry of the list that the file calls `name`.
pub fn entry<'a, T>(list: &'a [T], name: &str, index: usize) -> Result<&'a T> {
    list.get(index).with_context(|| format!("there is no {name}[{index}]: the file has {}", list.len()))
}
