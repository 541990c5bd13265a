use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use base64::{Engine, engine::general_purpose::STANDARD};
use bytemuck::{Pod, cast_slice};
use campus_roam::formats::{
    glb,
    model::{Animator, Model, Opacity, Topology},
};
use glam::{Affine3A, DVec3, Mat4, Vec2, Vec3};
use meshoptimizer_rs::{Workspace, codec};
use serde_json::{Value, json};

use super::{area, assert_bounds, assert_sound, png, read, refusal, triangles};

const CORNERS: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

#[derive(Clone)]
pub struct Document {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Document {
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }], "accessors": [], "bufferViews": [],
        });
        let mut document = Self { json, binary: Vec::new() };
        document.floats(3, &CORNERS);
        document
    }

    /// A triangle whose tip follows a joint, with a morph, a texture, a camera, a light and two clips.
    pub fn puppet() -> Self {
        let mut it = Self::triangle();
        let attributes = json!({
            "POSITION": 0,
            "NORMAL": it.floats(3, &[0.0, 0.0, 1.0].repeat(3)),
            "TEXCOORD_0": it.floats(2, &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0]),
            "COLOR_0": it.floats(3, &[0.5; 9]),
            "JOINTS_0": it.accessor(5121, 4, &[0_u8, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]),
            "WEIGHTS_0": it.floats(4, &[1.0, 0.0, 0.0, 0.0].repeat(3)),
        });
        let morph = it.floats(3, &[0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        *it.primitive() = json!({ "attributes": attributes, "targets": [{ "POSITION": morph }], "material": 0 });
        let binds =
            it.floats(16, &[Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y)].map(|it| it.to_cols_array()).concat());
        let (times, rise, swell) =
            (it.floats(1, &[0.0, 2.0]), it.floats(3, &[0.0, 1.0, 0.0, 0.0, 5.0, 0.0]), it.floats(1, &[0.0, 1.0]));
        let clip = |name, node, path, output| {
            let channels = [json!({ "sampler": 0, "target": { "node": node, "path": path } })];
            json!({ "name": name, "channels": channels, "samplers": [{ "input": times, "output": output }] })
        };
        let picture = it.view(&png(2, &[[255, 0, 0, 255], [0, 0, 255, 255]]));
        let turn = json!({ "rotation": FRAC_PI_2, "offset": [3, 0] });
        it.merge(json!({
            "scenes": [{ "nodes": [0, 1, 3] }],
            "nodes": [
                { "mesh": 0, "skin": 0, "extras": { "id": "way/7" } },
                { "children": [2] },
                { "translation": [0, 1, 0] },
                { "name": "Front", "camera": 0, "extensions": { "KHR_lights_punctual": { "light": 0 } } },
            ],
            "skins": [{ "joints": [1, 2], "inverseBindMatrices": binds }],
            "cameras": [{ "perspective": { "yfov": 0.5 } }],
            "extensions": { "KHR_lights_punctual": { "lights": [{ "type": "spot", "intensity": 20, "spot": {} }] } },
            "animations": [clip("Rise", 2, "translation", rise), clip("Swell", 0, "weights", swell)],
            "materials": [{ "alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {
                "baseColorFactor": [0.2159, 0, 1, 1],
                "baseColorTexture": { "index": 0, "extensions": { "KHR_texture_transform": turn } },
            } }],
            "textures": [{ "source": 0, "sampler": 0 }],
            "samplers": [{ "wrapT": 33071 }],
            "images": [{ "bufferView": picture }],
        }));
        it
    }

    /// The puppet, rising by its first joint, with a second triangle that has no joints.
    pub fn partly_skinned() -> Self {
        let mut it = Self::puppet();
        let rigid = json!({ "attributes": { "POSITION": 0 }, "targets": it.primitive()["targets"] });
        it.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(rigid);
        it.json["nodes"][0]["translation"] = json!([0, 0, 7]);
        it.json["animations"][0]["channels"][0]["target"]["node"] = 1.into();
        it
    }

    fn merge(&mut self, members: Value) {
        self.json.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.push("bufferViews", view)
    }

    fn accessor<T: Pod>(&mut self, component: u32, width: usize, numbers: &[T]) -> usize {
        let (view, kind) =
            (self.view(cast_slice(numbers)), ["SCALAR", "VEC2", "VEC3", "VEC4"].get(width - 1).unwrap_or(&"MAT4"));
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "count": numbers.len() / width, "type": kind }),
        )
    }

    fn floats(&mut self, width: usize, numbers: &[f32]) -> usize {
        self.accessor(5126, width, numbers)
    }

    pub fn text(&self) -> String {
        let mut json = self.json.clone();
        json["buffers"] =
            json!([{ "uri": format!("data:application/octet-stream;base64,{}", STANDARD.encode(&self.binary)) }]);
        json.to_string()
    }

    pub fn model(&self) -> Model {
        let model = read(&[("a.gltf", self.text().as_bytes())]).unwrap();
        assert_sound(&model);
        model
    }
}

/// Where the clip has put the triangle's corners.
pub fn played(model: &Model, clip: usize, seconds: f32) -> [DVec3; 3] {
    let (mut model, mut player) = (model.clone(), Animator::new(model));
    player.advance(&mut model, 1.5, Affine3A::IDENTITY);
    player.seek(clip, seconds);
    player.advance(&mut model, 0.0, Affine3A::IDENTITY);
    triangles(&model)[0]
}

#[test]
fn materials_cameras_and_ids_are_read() {
    let model = Document::puppet().model();
    let material = &model.materials[0];
    assert!((material.colour.x - 128.0 / 255.0).abs() < 1e-3 && material.opacity == Opacity::CutOut(0.25));
    assert!(material.uv_transform.transform_point2(Vec2::X).abs_diff_eq(Vec2::new(3.0, -1.0), 1e-6));
    assert_eq!((model.textures[0].clamped, model.meshes[0].colours[0]), ([false, true], [188, 188, 188, 255]));
    assert_eq!((&*model.viewpoints[0].name, model.viewpoints[0].field_of_view), ("Front", 0.5));
    assert_eq!((model.nodes[0].id.as_deref(), model.lights.len()), (Some("way/7"), 1));
}

#[test]
fn integers_may_have_a_point_and_the_last_of_two_keys_holds() {
    let clean = Document::puppet();
    let text = clean.text().replace(r#""count":3"#, r#""count":3.0"#).replace(r#""mesh":0"#, r#""mesh":9,"mesh":0e0"#);
    assert_ne!(text, clean.text());
    assert_eq!(triangles(&read(&[("a.gltf", text.as_bytes())]).unwrap()), triangles(&clean.model()));
}

#[test]
fn members_may_be_missing_or_wrong_where_nothing_needs_them() {
    let clean = Document::puppet();
    for (pointer, members) in [
        (
            "",
            json!({ "extensionsUsed": 1, "extensions": null, "scenes": [{ "nodes": [0, 1, 2] }, {}], "nodes": [
            { "mesh": 0, "skin": 0, "extensions": [] }, {}, { "translation": [0, 1, 0] }, { "mesh": 99 },
        ] }),
        ),
        ("/asset", json!({ "version": 2, "generator": 7 })),
        ("/accessors/0", json!({ "name": 7, "min": "low", "extensions": 7 })),
        ("/accessors/4", json!({ "componentType": 5121.0 })),
        ("/bufferViews/0", json!({ "target": "ARRAY_BUFFER", "byteStride": 0, "byteLength": 36.0 })),
        ("/cameras/0", json!({ "type": 7, "orthographic": {}, "perspective": { "zfar": "far" } })),
        ("/materials/0", json!({ "normalTexture": { "index": -1 }, "alphaMode": "GLASS", "emissiveTexture": {} })),
        ("/materials/0", json!({ "extensions": { "KHR_materials_unlit": true } })),
        ("/materials/0/pbrMetallicRoughness", json!({ "baseColorFactor": [1e39, 0, 0, 1] })),
        ("/meshes/0/primitives/0", json!({ "mode": null })),
        ("/meshes/0/primitives/0/attributes", json!({ "BATCHID": 99, "TANGENT": 99 })),
        ("/samplers/0", json!({ "magFilter": "LINEAR", "wrapS": 0 })),
        ("/skins/0", json!({ "skeleton": -1 })),
        ("/animations/0/channels/0", json!({ "target": { "path": "pointer" } })),
        ("/textures/0", json!({ "source": null, "extensions": { "EXT_texture_webp": { "source": 0.0 } } })),
    ] {
        let mut it = clean.clone();
        let object = it.json.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
        object.extend(members.as_object().unwrap().clone());
        let model = it.model();
        assert_eq!((triangles(&model), model.textures.len()), (triangles(&clean.model()), 1), "{pointer}");
    }
}

#[test]
fn a_glb_file_may_misstate_its_length_and_end_in_anything() {
    let model = Document::puppet().model();
    for (whole, count) in [(glb::write(&model).unwrap(), 1), (glb::write(&Model::default()).unwrap(), 0)] {
        for (length, end) in [(0, &b""[..]), (u32::MAX, b"\n"), (12, b"\x04\0\0\0MORE1234")] {
            let bytes = [&whole[..8], &length.to_le_bytes(), &whole[12..], end].concat();
            assert_eq!(read(&[("a.glb", &bytes)]).unwrap().triangle_count(), count);
        }
    }
}

#[test]
fn a_primitive_with_no_joints_stays_with_its_node_and_still_morphs() {
    let model = Document::partly_skinned().model();
    for model in [super::rewritten(&model), model] {
        let at = |clip, seconds| {
            let (mut model, mut player) = (model.clone(), Animator::new(&model));
            player.seek(clip, seconds);
            player.advance(&mut model, 0.0, Affine3A::IDENTITY);
            triangles(&model)
        };
        let rigid = |x| [DVec3::ZERO, DVec3::X * x, DVec3::Y].map(|corner| corner + DVec3::Z * 7.0);
        assert_eq!(at(0, 1.0), [[DVec3::ZERO, DVec3::X, DVec3::Y].map(|corner| corner + DVec3::Y * 3.0), rigid(1.0)]);
        assert_eq!(at(1, 0.5)[1], rigid(1.5));
    }
}

#[test]
fn normal_and_roughness_maps_are_read_unless_they_cannot_be_placed() {
    let mut it = Document::puppet();
    it.json["materials"][0]["pbrMetallicRoughness"]["metallicRoughnessTexture"] = json!({ "index": 0 });
    let mut read = |normals: Value| {
        it.json["materials"][0]["normalTexture"] = normals;
        it.model().materials.first().map(|own| (own.roughness_texture, own.normal_texture, own.normal_scale))
    };
    assert_eq!(read(json!({ "index": 0, "scale": 2 })), Some((Some(0), Some(0), 2.0)));
    for faulty in [json!({ "index": 0, "texCoord": 1 }), json!({ "index": 9 }), json!("bumps.png")] {
        assert_eq!(read(faulty), Some((Some(0), None, 1.0)));
    }
}

#[test]
fn an_unlit_material_does_not_glow_too() {
    let mut it = Document::puppet();
    let material = &mut it.json["materials"][0];
    (material["emissiveFactor"], material["emissiveTexture"]) = (json!([1, 1, 1]), json!({ "index": 0 }));
    let glow = |it: &Document| it.model().materials.first().map(|own| (own.emissive, own.emissive_texture));
    assert_eq!(glow(&it), Some((Vec3::ONE, Some(0))));
    it.json["materials"][0]["extensions"] = json!({ "KHR_materials_unlit": {} });
    assert_eq!(glow(&it), Some((Vec3::ZERO, None)));
}

#[test]
fn a_hidden_node_exports_its_camera_and_not_its_light() {
    let mut it = Document::puppet();
    it.json["nodes"][3]["extensions"]["KHR_node_visibility"] = json!({ "visible": false });
    let model = super::rewritten(&it.model());
    assert_eq!((model.viewpoints.len(), model.lights.len()), (1, 0));
}

#[test]
fn clips_move_skins_and_morphs() {
    let model = Document::puppet().model();
    assert_eq!(Animator::new(&model).clips(), [("Rise".to_owned(), 2.0), ("Swell".to_owned(), 2.0)]);
    assert_eq!(played(&model, 0, 1.0), [DVec3::ZERO, DVec3::X, DVec3::Y * 3.0]);
    assert_eq!(played(&model, 1, 0.5), [DVec3::ZERO, DVec3::X * 1.5, DVec3::Y]);
}

#[test]
fn keys_are_stepped_turned_or_splined() {
    let half = FRAC_1_SQRT_2 as f32;
    let spline = [[0.0; 3], [0.0; 3], [4.0, 0.0, 0.0], [0.0; 3], [0.0, 2.0, 0.0], [0.0; 3]].concat();
    for (path, interpolation, width, values, expected) in [
        ("scale", "STEP", 3, &[2.0, 2.0, 2.0, 9.0, 9.0, 9.0][..], [2.0, 0.0, 0.0]),
        ("rotation", "LINEAR", 4, &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -half, -half], [FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0]),
        ("translation", "CUBICSPLINE", 3, &spline, [2.0, 1.0, 0.0]),
    ] {
        let mut it = Document::triangle();
        let (input, output) = (it.floats(1, &[0.0, 2.0]), it.floats(width, values));
        let keys = json!({ "input": input, "output": output, "interpolation": interpolation });
        it.json["animations"] =
            json!([{ "channels": [{ "target": { "node": 0, "path": path } }], "samplers": [keys] }]);
        assert!(played(&it.model(), 0, 1.0)[1].abs_diff_eq(expected.into(), 1e-5), "{interpolation}");
    }
}

#[test]
fn every_mode_becomes_a_list() {
    let mut it = Document::triangle();
    it.primitive()["attributes"]["POSITION"] = it.floats(3, &[CORNERS.as_slice(), &[1.0, 1.0, 0.0]].concat()).into();
    let (points, lines, faces) = (Topology::Points, Topology::Lines, Topology::Triangles);
    for (mode, expected) in
        [(points, 4), (lines, 4), (lines, 8), (lines, 6), (faces, 3), (faces, 6), (faces, 6)].into_iter().enumerate()
    {
        it.primitive()["mode"] = mode.into();
        let order = if mode == 6 { [0_u8, 1, 3, 2] } else { [0, 1, 2, 3] };
        it.primitive()["indices"] = it.accessor(5121, 1, &order).into();
        let model = it.model();
        assert_eq!((model.meshes[0].parts[0].topology, model.meshes[0].parts[0].indices.len()), expected);
        assert!(triangles(&model).iter().all(|triangle| area(triangle).z == 0.5));
    }
}

#[test]
fn a_primitive_with_no_normals_stays_flat_beside_one_with_them() {
    let mut it = Document::triangle();
    let normals = it.floats(3, &[0.0, 2.0, 0.0].repeat(3));
    it.json["meshes"][0]["primitives"] =
        json!([{ "attributes": { "POSITION": 0 } }, { "attributes": { "POSITION": 0, "NORMAL": normals } }]);
    assert_eq!(it.model().meshes[0].normals, [[Vec3::Z; 3], [Vec3::Y; 3]].concat());
}

#[test]
fn positions_may_be_sparse_quantized_or_packed() {
    let mut sparse = Document::triangle();
    let (indices, values) = (sparse.view(&[2]), sparse.view(cast_slice(&[0.0_f32, 4.0, 0.0])));
    let indices = json!({ "bufferView": indices, "componentType": 5121 });
    sparse.json["accessors"][0]["sparse"] =
        json!({ "count": 1, "indices": indices, "values": { "bufferView": values } });
    assert_bounds(&sparse.model(), [[0.0; 3], [1.0, 4.0, 0.0]], 0.0);

    let mut it = Document::triangle();
    let quantized = [-32768_i16, 0, 0, 0, 32767, 0, 0, 0, 0, 32767, 0, 0];
    let packed =
        codec::encode_vertex_buffer(cast_slice(&quantized), 3, 8, Default::default(), &mut Workspace::default())
            .unwrap();
    let view = it.view(&packed);
    let mut source = it.json["bufferViews"][view].take();
    (source["count"], source["byteStride"], source["mode"]) = (3.into(), 8.into(), "ATTRIBUTES".into());
    it.json["bufferViews"][view] =
        json!({ "buffer": 1, "byteStride": 8, "extensions": { "EXT_meshopt_compression": source } });
    it.json["accessors"][0] =
        json!({ "bufferView": view, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC3" });
    assert_bounds(&it.model(), [[-1.0, 0.0, 0.0], [1.0, 1.0, 0.0]], 0.0);
}

#[test]
fn instances_share_their_mesh() {
    let mut it = Document::triangle();
    let places = it.floats(3, &[0.0, 0.0, 0.0, 0.0, 0.0, 5.0]);
    it.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
    assert_eq!((it.model().meshes.len(), it.model().triangle_count()), (1, 2));
    assert_bounds(&it.model(), [[0.0; 3], [1.0, 1.0, 5.0]], 0.0);
}

#[test]
fn map_coordinates_keep_their_millimetres_below_a_turned_root() {
    let mut it = Document::triangle();
    it.json["nodes"] = json!([
        { "children": [1, 2], "rotation": [-FRAC_1_SQRT_2, 0, 0, FRAC_1_SQRT_2] },
        { "mesh": 0, "translation": [551_234.001, 5_277_000.002, 30] },
        { "mesh": 0, "translation": [551_240.007, 5_277_009.013, 31] },
    ]);
    for model in [it.model(), super::rewritten(&it.model())] {
        assert_bounds(&model, [[551_234.001, 30.0, -5_277_010.013], [551_241.007, 31.0, -5_277_000.002]], 1e-5);
    }
}

#[test]
fn a_faulty_file_is_refused_with_the_cause() {
    let chain =
        Value::from_iter((1..=1001).map(|next| json!({ "children": Vec::from_iter((next < 1001).then_some(next)) })));
    let endless = json!({ "componentType": 5126, "count": 4_000_000_000_u64, "type": "VEC3" });
    for (pointer, value, said) in [
        ("/nodes/0", json!({ "children": [0] }), "nodes[0] has two parents, or is inside itself"),
        ("/nodes/0/mesh", json!(3), "there is no meshes[3]: the file has 1"),
        ("/nodes/0/mesh", json!(1_u64 << 32), "4294967296 is too large"),
        ("/accessors/0/componentType", json!(7), "accessors[0]: its `componentType` is not"),
        ("/nodes/0", json!({ "scale": [1e300, 1, 1] }), "moved or scaled by more than"),
        ("/nodes", chain, "limit of 1000 nodes inside one another"),
        ("/accessors/0/count", json!(4), "accessors[0]: it needs 48 bytes from byte 0 of a buffer view of 36"),
        ("/accessors/0", endless, "past the limit"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "cut off or damaged"),
        ("/accessors/0/count", json!("three"), "a.gltf:1:"),
        ("", json!({ "asset": { "version": "1.0" }, "nodes": {} }), "glTF 1.0; convert it"),
        ("/asset", json!({ "version": "2.1", "minVersion": "2.1" }), "needs a reader of glTF 2.1"),
        ("", json!({ "asset": { "version": "2.0" }, "extensionsRequired": ["NEW_packing"] }), "\"NEW_packing\""),
    ] {
        let mut it = Document::triangle();
        *it.json.pointer_mut(pointer).unwrap() = value;
        let error = refusal("a.gltf", it.text().as_bytes());
        assert!(error.starts_with("a.gltf") && error.contains(said), "{error}");
    }
    assert!(refusal("a.gltf", b"{\n  \"asset\": ]").starts_with("a.gltf:2:12: "));
    let wrong = b"{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{}],\n \"nodes\": [{\"mesh\": true}]}";
    assert!(refusal("a.gltf", wrong).starts_with("a.gltf:2:21: "));
    assert!(refusal("a.glb", b"glTF\x02\0\0\0\x20\0\0\0\xff\xff\xff\xffJSON{}").contains("claims 4294967295 bytes"));
}
