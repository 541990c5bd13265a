//! The JSON and the binary chunk of a GLB file.

use std::borrow::Cow;

use anyhow::{Context, Result};
use bytemuck::cast_slice;
use glam::{Quat, Vec3};
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use super::{Content, Material, Mesh, Model, Node, Texture};

const LIGHTS: &str = "KHR_lights_punctual";
/// The numbers of OpenGL's constants, which glTF keeps.
const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
/// The buffer views that come before those of the textures.
const VECTORS: usize = 0;
const UVS: usize = 1;
const INDICES: usize = 2;

/// The lists that grow with the campus have types of their own: `Value`s would take longer than the geometry does.
#[derive(Default, Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    head: Value,
    nodes: Vec<NodeJson<'a>>,
    meshes: Vec<MeshJson>,
    accessors: Vec<Accessor>,
    #[serde(skip)]
    cameras: Vec<Value>,
    #[serde(skip)]
    lights: Vec<Value>,
    /// The pieces of each of the first buffer views, and its length.
    #[serde(skip)]
    views: [(Vec<Cow<'a, [u8]>>, usize); 3],
}

#[derive(Default, Serialize)]
struct NodeJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<usize>,
    #[serde(flatten)]
    rest: serde_json::Map<String, Value>,
}

#[derive(Serialize)]
struct MeshJson {
    primitives: Vec<Primitive>,
}

#[derive(Serialize)]
struct Primitive {
    attributes: Box<RawValue>,
    indices: usize,
    material: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Accessor {
    buffer_view: usize,
    byte_offset: usize,
    component_type: u32,
    count: usize,
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<[f32; 3]>,
}

/// The model must have a mesh, a camera, a light and a texture, since glTF allows no empty list.
pub fn write(model: &Model) -> Result<Vec<u8>> {
    let mut document = Document::default();
    model.meshes.iter().try_for_each(|mesh| document.add_mesh(mesh))?;
    let roots: Vec<usize> = model.nodes.iter().map(|node| document.add_node(node)).collect();

    let (mut views, mut images, mut length) = (Vec::new(), Vec::new(), 0);
    for ((_, bytes), stride) in document.views.iter().zip([Some(12), Some(8), None]) {
        let mut view =
            json!({ "buffer": 0, "byteOffset": length, "byteLength": bytes, "target": ELEMENT_ARRAY_BUFFER });
        if let Some(stride) = stride {
            (view["byteStride"], view["target"]) = (stride.into(), ARRAY_BUFFER.into());
        }
        views.push(view);
        length += bytes;
    }
    for (kind, bytes) in model.textures.iter().map(encoded) {
        images.push(json!({ "bufferView": views.len(), "mimeType": kind }));
        views.push(json!({ "buffer": 0, "byteOffset": length, "byteLength": bytes.len() }));
        length += bytes.len();
    }
    let generator = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));
    document.head = json!({
        "asset": { "version": "2.0", "generator": generator, "copyright": model.copyright },
        "extensionsUsed": [LIGHTS],
        "extensions": { LIGHTS: { "lights": document.lights } },
        "scene": 0,
        "scenes": [{ "name": model.name, "nodes": roots, "extras": model.extras }],
        "cameras": document.cameras,
        "materials": Vec::from_iter(model.materials.iter().map(|own| material(own, &model.textures))),
        "samplers": [{ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR }],
        "textures": Vec::from_iter((0..images.len()).map(|source| json!({ "sampler": 0, "source": source }))),
        "images": images,
        "bufferViews": views,
        "buffers": [{ "byteLength": length }],
    });

    let mut text = serde_json::to_vec(&document)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = length.next_multiple_of(4);
    let total = 28 + text.len() + length;
    let word = |count: usize| u32::try_from(count).map(u32::to_le_bytes);
    let size = word(total).ok().context("the model is past GLB's limit of 4 GiB; crop it with `bounds`")?;
    let mut file = Vec::with_capacity(total);
    file.extend([*b"glTF", word(2)?, size, word(text.len())?, *b"JSON"].as_flattened());
    file.extend(text);
    file.extend([word(length)?, *b"BIN\0"].as_flattened());
    document.views.iter().flat_map(|(pieces, _)| pieces).for_each(|piece| file.extend_from_slice(piece));
    model.textures.iter().for_each(|texture| file.extend(encoded(texture).1));
    file.resize(total, 0);
    Ok(file)
}

fn encoded(texture: &Texture) -> (&'static str, &[u8]) {
    match texture {
        Texture::Jpeg(bytes) => ("image/jpeg", bytes),
        Texture::CutOutPng(bytes) => ("image/png", bytes),
    }
}

fn material(material: &Material, textures: &[Texture]) -> Value {
    let short = |value: f32| (f64::from(value) * 1e4).round() / 1e4;
    let mut shading = json!({
        "baseColorFactor": material.colour.extend(1.0).to_array().map(short),
        "metallicFactor": 0,
        "roughnessFactor": short(material.roughness),
    });
    let mut json = json!({ "name": material.name });
    if let Some(index) = material.texture {
        shading["baseColorTexture"] = json!({ "index": index });
        if matches!(textures[index], Texture::CutOutPng(_)) {
            json["alphaMode"] = "MASK".into();
        }
    }
    json["pbrMetallicRoughness"] = shading;
    json
}

impl<'a> Document<'a> {
    fn add_mesh(&mut self, mesh: &'a Mesh<usize>) -> Result<()> {
        let count = mesh.positions.len();
        let positions = self.add_accessor(VECTORS, cast_slice(&mesh.positions).into(), (FLOAT, "VEC3"), count);
        let corner = |pick: fn(Vec3, Vec3) -> Vec3| mesh.positions.iter().copied().map(Vec3::from).reduce(pick);
        self.accessors[positions].min = corner(Vec3::min).map(Vec3::into);
        self.accessors[positions].max = corner(Vec3::max).map(Vec3::into);
        let uvs = self.add_accessor(UVS, cast_slice(&mesh.uvs).into(), (FLOAT, "VEC2"), count);
        let mut attributes = json!({ "POSITION": positions, "TEXCOORD_0": uvs });
        if !mesh.normals.is_empty() {
            let normals = self.add_accessor(VECTORS, cast_slice(&mesh.normals).into(), (FLOAT, "VEC3"), count);
            attributes["NORMAL"] = normals.into();
        }
        let attributes = serde_json::value::to_raw_value(&attributes)?;
        let primitives = mesh.primitives.iter().map(|(material, triangles)| Primitive {
            attributes: attributes.clone(),
            indices: self.add_indices(triangles.as_flattened(), count),
            material: *material,
        });
        let primitives = primitives.collect();
        self.meshes.push(MeshJson { primitives });
        Ok(())
    }

    fn add_indices(&mut self, indices: &'a [u32], vertices: usize) -> usize {
        if vertices > usize::from(u16::MAX) {
            return self.add_accessor(INDICES, cast_slice(indices).into(), (UNSIGNED_INT, "SCALAR"), indices.len());
        }
        let mut bytes: Vec<u8> = indices.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.add_accessor(INDICES, bytes.into(), (UNSIGNED_SHORT, "SCALAR"), indices.len())
    }

    fn add_accessor(&mut self, view: usize, bytes: Cow<'a, [u8]>, element: (u32, &'static str), count: usize) -> usize {
        let ((pieces, length), (component_type, r#type)) = (&mut self.views[view], element);
        let byte_offset = std::mem::replace(length, *length + bytes.len());
        pieces.push(bytes);
        self.accessors.push(Accessor {
            buffer_view: view,
            byte_offset,
            component_type,
            count,
            r#type,
            min: None,
            max: None,
        });
        self.accessors.len() - 1
    }

    fn add_node(&mut self, node: &'a Node) -> usize {
        let (scale, rotation, translation) = node.place.to_scale_rotation_translation();
        // Thousands of trees are placed; a millimetre needs half the digits.
        let rounded = |vector: Vec3| ((vector * 1e3).round() / 1e3).to_array();
        let mut json = NodeJson {
            name: node.name.as_deref(),
            translation: (translation != Vec3::ZERO).then(|| rounded(translation)),
            rotation: (rotation != Quat::IDENTITY).then(|| rotation.normalize().to_array()),
            scale: (!scale.abs_diff_eq(Vec3::ONE, 1e-3)).then(|| rounded(scale)),
            ..NodeJson::default()
        };
        let mut set = |key: &str, value: Value| _ = json.rest.insert(key.to_owned(), value);
        if let Some(id) = &node.id {
            set("extras", json!({ "id": id }));
        }
        match &node.content {
            Content::Mesh(mesh) => json.mesh = Some(*mesh),
            Content::Group(children) if children.is_empty() => {}
            Content::Group(children) => set("children", children.iter().map(|child| self.add_node(child)).collect()),
            Content::Camera { field_of_view, range: [near, far] } => {
                set("camera", self.cameras.len().into());
                let lens = json!({ "yfov": field_of_view, "znear": near, "zfar": far });
                self.cameras.push(json!({ "name": node.name, "type": "perspective", "perspective": lens }));
            }
            Content::Light { colour, intensity } => {
                set("extensions", json!({ LIGHTS: { "light": self.lights.len() } }));
                self.lights.push(json!({ "type": "directional", "color": colour.to_array(), "intensity": intensity }));
            }
        }
        self.nodes.push(json);
        self.nodes.len() - 1
    }
}
