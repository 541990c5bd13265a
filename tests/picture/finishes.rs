//! The normal maps and roughness maps of glTF models.

use campus_roam::demos;
use serde_json::{Value, json};

use super::*;

/// The sun is due south and 45° high.
const NOON: &str = "2027-03-20T12:07Z";
/// Normals that lean towards each side of their picture.
const UP: [u8; 3] = [128, 218, 218];
const DOWN: [u8; 3] = [128, 38, 218];
const LEFT: [u8; 3] = [38, 128, 218];
const RIGHT: [u8; 3] = [218, 128, 218];

/// The tower's scene, and a grey panel high above it that faces south. Its `material` has a `map` of one colour.
fn panel(material: Value, map: [u8; 3]) -> TempDir {
    let folder = tower_scene("");
    let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0_f32]];
    let vertices = corners.map(|[u, v]| [u * 20.0 - 10.0, 110.0 - v * 20.0, 0.0, u, v]);
    let gltf = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 6, "type": "VEC2" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 120, "byteStride": 20 }],
        "buffers": [{ "uri": "panel.bin", "byteLength": 120 }],
        "materials": [material], "textures": [{ "source": 0 }], "images": [{ "uri": "map.png" }],
    });
    std::fs::write(folder.path().join("panel.gltf"), gltf.to_string()).unwrap();
    std::fs::write(folder.path().join("panel.bin"), bytemuck::cast_slice(&vertices)).unwrap();
    image::RgbImage::from_pixel(4, 4, image::Rgb(map)).save(folder.path().join("map.png")).unwrap();
    folder
}

fn bumpy(map: [u8; 3]) -> TempDir {
    let grey = json!({ "baseColorFactor": [0.3, 0.3, 0.3, 1], "metallicFactor": 0 });
    panel(json!({ "pbrMetallicRoughness": grey, "normalTexture": { "index": 0 } }), map)
}

/// The brightness of the panel's middle, seen in the direction `pitch` degrees above north.
fn outdoors(folder: &TempDir, time: &str, quality: Quality, pitch: f32) -> u8 {
    let mut offscreen = with_model(open(folder.path(), time, quality), &folder.path().join("panel.gltf"));
    let (rise, run) = pitch.to_radians().sin_cos();
    middle(&look(&mut offscreen, Vec3::new(0.0, 100.0 - 10.0 * rise, 10.0 * run), 0.0, pitch))[1]
}

#[test]
fn a_normal_map_turns_a_face_to_the_sun_or_from_it_at_high() {
    let [up, down] = [UP, DOWN].map(|map| outdoors(&bumpy(map), NOON, Quality::High, 0.0));
    assert!(up > down + 40, "{up} and {down}");
    let [west, east] = [LEFT, RIGHT].map(|map| outdoors(&bumpy(map), "2027-03-20T15:30Z", Quality::High, 0.0));
    assert!(west > east + 30, "{west} and {east} in the afternoon");
    let [up, down] = [UP, DOWN].map(|map| outdoors(&bumpy(map), NOON, Quality::Low, 0.0));
    assert_eq!(up, down);
}

#[test]
fn a_normal_map_shows_in_the_model_viewer() {
    let [up, down] = [UP, DOWN].map(|map| {
        let mut viewer = open(&bumpy(map).path().join("panel.gltf"), NOON, Quality::High).with(demos::plugin);
        middle(&look(&mut viewer, Vec3::ZERO, 0.0, 0.0))[1]
    });
    assert!(up > down + 20, "{up} and {down}");
}

#[test]
fn a_roughness_map_decides_where_the_sun_glints() {
    let maps = json!({ "baseColorFactor": [0.1, 0.1, 0.1, 1], "metallicRoughnessTexture": { "index": 0 } });
    let [smooth, rough] = [60, 255].map(|roughness| panel(json!({ "pbrMetallicRoughness": maps }), [0, roughness, 0]));
    let [glint, matt] = [&smooth, &rough].map(|folder| outdoors(folder, NOON, Quality::High, 45.0));
    let aside = outdoors(&smooth, NOON, Quality::High, 0.0);
    assert!(glint > 220 && matt < 130 && aside < 130, "{glint} in the glint, {aside} beside it, and {matt} if rough");
}
