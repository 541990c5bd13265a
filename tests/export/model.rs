//! A GLB file, read back by the letter of the specification.

use glam::{Affine3A, Quat, Vec3};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub struct Model {
    pub json: Value,
    binary: Vec<u8>,
}

pub fn index(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn member<T: DeserializeOwned>(value: &Value, key: &str, default: T) -> T {
    value.get(key).map_or(default, |member| serde_json::from_value(member.clone()).unwrap())
}

pub fn place(node: &Value) -> Affine3A {
    Affine3A::from_scale_rotation_translation(
        member(node, "scale", [1.0; 3]).into(),
        Quat::from_array(member(node, "rotation", [0.0, 0.0, 0.0, 1.0])),
        member(node, "translation", [0.0; 3]).into(),
    )
}

impl Model {
    pub fn read(bytes: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&bytes[..4], word(4), word(8)), (&b"glTF"[..], 2, bytes.len()));
        let (text, binary) = bytes[20..].split_at(word(12));
        Self { json: serde_json::from_slice(text).unwrap(), binary: binary[8..].to_vec() }
    }

    pub fn nodes(&self) -> &[Value] {
        list(&self.json["nodes"])
    }

    /// The children of the node with this name, which itself is not moved.
    pub fn group(&self, name: &str) -> Vec<&Value> {
        let group = self.nodes().iter().find(|node| node["name"] == name).unwrap();
        assert_eq!(place(group), Affine3A::IDENTITY);
        list(&group["children"]).iter().map(|child| &self.nodes()[index(child)]).collect()
    }

    pub fn material(&self, name: &str) -> &Value {
        list(&self.json["materials"]).iter().find(|material| material["name"] == name).unwrap()
    }

    pub fn texture_of(&self, material: &Value) -> image::RgbaImage {
        let texture = material["pbrMetallicRoughness"]["baseColorTexture"]["index"].as_u64().unwrap() as usize;
        let image = &self.json["images"][index(&self.json["textures"][texture]["source"])];
        let view = &self.json["bufferViews"][index(&image["bufferView"])];
        let bytes = &self.binary[index(&view["byteOffset"])..][..index(&view["byteLength"])];
        image::load_from_memory(bytes).unwrap().into_rgba8()
    }

    /// A node's triangles in the world, each with its material's name.
    pub fn triangles(&self, node: &Value) -> Vec<(&str, [Vec3; 3])> {
        let (place, mut triangles) = (place(node), Vec::new());
        for primitive in list(&self.json["meshes"][index(&node["mesh"])]["primitives"]) {
            let positions = self.elements(&primitive["attributes"]["POSITION"], 12);
            let size =
                if self.json["accessors"][index(&primitive["indices"])]["componentType"] == 5123 { 2 } else { 4 };
            let corner = |bytes: &[u8]| {
                let number = bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte));
                place.transform_point3(bytemuck::pod_read_unaligned::<[f32; 3]>(positions[number]).into())
            };
            let name = self.json["materials"][index(&primitive["material"])]["name"].as_str().unwrap();
            let indices = self.elements(&primitive["indices"], size);
            triangles.extend(indices.as_chunks().0.iter().map(|corners| (name, corners.map(corner))));
        }
        triangles
    }

    fn elements(&self, accessor: &Value, size: usize) -> Vec<&[u8]> {
        let accessor = &self.json["accessors"][index(accessor)];
        let view = &self.json["bufferViews"][index(&accessor["bufferView"])];
        let bytes = &self.binary[index(&view["byteOffset"]) + index(&accessor["byteOffset"])..];
        let elements = bytes.chunks(member(view, "byteStride", size)).take(index(&accessor["count"]));
        elements.map(|element| &element[..size]).collect()
    }
}
