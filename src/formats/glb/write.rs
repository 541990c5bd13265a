//! The JSON and the binary chunk of a GLB file.

use anyhow::{Context, Result};
use glam::{Quat, Vec3};
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use super::{Content, Material, Mesh, Model, Node, Texture, Vertex};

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
const VERTEX_VIEW: usize = 0;
const INDEX_VIEW: usize = 1;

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
    #[serde(skip)]
    vertex_bytes: usize,
    #[serde(skip)]
    indices: Vec<u8>,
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

    let (vertices, indices) = (document.vertex_bytes, document.indices.len());
    let mut views = vec![
        json!({ "buffer": 0, "byteLength": vertices, "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER }),
        json!({ "buffer": 0, "byteOffset": vertices, "byteLength": indices, "target": ELEMENT_ARRAY_BUFFER }),
    ];
    let (mut images, mut length) = (Vec::new(), vertices + indices);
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
    model.meshes.iter().for_each(|mesh| file.extend_from_slice(bytemuck::cast_slice(&mesh.vertices)));
    file.extend(document.indices);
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
    fn add_mesh(&mut self, mesh: &Mesh<usize>) -> Result<()> {
        let positions = || mesh.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let (first, count) = (self.accessors.len(), mesh.vertices.len());
        for (offset, r#type) in [(0, "VEC3"), (12, "VEC3"), (24, "VEC2")] {
            let corner = |pick| (offset == 0).then(|| positions().reduce(pick)).flatten().map(Vec3::into);
            self.accessors.push(Accessor {
                buffer_view: VERTEX_VIEW,
                byte_offset: self.vertex_bytes + offset,
                component_type: FLOAT,
                count,
                r#type,
                min: corner(Vec3::min as fn(Vec3, Vec3) -> Vec3),
                max: corner(Vec3::max),
            });
        }
        self.vertex_bytes += size_of_val(&mesh.vertices[..]);
        let attributes = json!({ "POSITION": first, "NORMAL": first + 1, "TEXCOORD_0": first + 2 });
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

    fn add_indices(&mut self, indices: &[u32], vertices: usize) -> usize {
        let is_short = vertices <= usize::from(u16::MAX);
        self.accessors.push(Accessor {
            buffer_view: INDEX_VIEW,
            byte_offset: self.indices.len(),
            component_type: if is_short { UNSIGNED_SHORT } else { UNSIGNED_INT },
            count: indices.len(),
            r#type: "SCALAR",
            min: None,
            max: None,
        });
        match is_short {
            true => self.indices.extend(indices.iter().flat_map(|&index| (index as u16).to_le_bytes())),
            false => self.indices.extend(indices.iter().flat_map(|index| index.to_le_bytes())),
        }
        self.indices.resize(self.indices.len().next_multiple_of(4), 0);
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
