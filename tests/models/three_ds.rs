use std::f32::consts::{FRAC_PI_2, PI};

use bytemuck::cast_slice;
use campus_roam::formats::model::{Model, Opacity};
use glam::{DVec3, Vec2, Vec3, Vec4};

use super::{area, assert_bounds, assert_sound, gltf::played, png, read, refusal, triangles};

const AXES: [f32; 12] = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 10.0, 0.0, 0.0];

fn chunk(id: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&id.to_le_bytes()[..], &(body.len() as u32 + 6).to_le_bytes(), &body].concat()
}

fn floats(numbers: &[f32]) -> &[u8] {
    cast_slice(numbers)
}

/// Two faces that meet at a ridge, saved at x = 10, each with vertices of its own.
fn roof(axes: [f32; 12], smoothing: [u32; 2]) -> Vec<u8> {
    let points =
        [[10.0, 0.0, 1.0], [12.0, 0.0, 0.0], [10.0, 3.0, 1.0], [10.0, 0.0, 1.0], [10.0, 3.0, 1.0], [8.0, 0.0, 0.0]];
    let tiled = chunk(0x4130, &[b"TILES\0", cast_slice(&[1_u16, 0])]);
    let faces = chunk(
        0x4120,
        &[cast_slice(&[2_u16, 0, 1, 2, 7, 3, 4, 5, 7]), &tiled, &chunk(0x4150, &[cast_slice(&smoothing)])],
    );
    let (points, uvs) =
        (chunk(0x4110, &[&[6, 0], floats(points.as_flattened())]), chunk(0x4140, &[&[6, 0], floats(&[0.25; 12])]));
    chunk(0x4000, &[b"roof\0", &chunk(0x4100, &[&points, &uvs, &chunk(0x4160, &[floats(&axes)]), &faces])])
}

fn track(id: u16, keys: &[(u32, &[f32])]) -> Vec<u8> {
    let keyed = keys
        .iter()
        .flat_map(|(frame, value)| [&frame.to_le_bytes()[..], &[1, 0], floats(&[0.5]), floats(value)].concat());
    chunk(id, &[&[0; 10], &(keys.len() as u32).to_le_bytes(), &Vec::from_iter(keyed)])
}

fn actor(name: &str, [id, parent]: [u16; 2], at: [f32; 3], more: &[u8]) -> Vec<u8> {
    let header = chunk(0xb010, &[name.as_bytes(), &[0; 5], &parent.to_le_bytes()]);
    chunk(0xb002, &[&chunk(0xb030, &[&id.to_le_bytes()]), &header, &track(0xb020, &[(0, &at)]), more])
}

fn file(object: &[u8], actors: &[&[u8]]) -> Vec<u8> {
    let share = |percent: u16| chunk(0x0030, &[&percent.to_le_bytes()]);
    let picture = chunk(0xa200, &[&share(100), &chunk(0xa300, &[b"TILES.PNG\0"]), &chunk(0xa354, &[floats(&[2.0])])]);
    let colour = chunk(0xa020, &[&chunk(0x0011, &[&[255, 0, 0]])]);
    let material = chunk(0xafff, &[&chunk(0xa000, &[b"tiles\0"]), &colour, &chunk(0xa050, &[&share(25)]), &picture]);
    chunk(0x4d4d, &[&chunk(0x3d3d, &[object, &material]), &chunk(0xb000, actors)])
}

/// A roof where it was saved, and a second one that is the child of a turning dummy which comes after it.
pub fn village() -> Vec<u8> {
    let turn = track(0xb021, &[(0, &[-FRAC_PI_2, 0.0, 0.0, 1.0]), (60, &[-2.0 * PI, 0.0, 0.0, 1.0])]);
    let second = actor("roof", [1, 5], [5.0, 0.0, 0.0], &chunk(0xb013, &[floats(&[0.0, 0.0, -2.0])]));
    let dummy = actor("$$$DUMMY", [5, u16::MAX], [0.0; 3], &[chunk(0xb011, &[b"hub\0"]), turn].concat());
    file(&roof(AXES, [1, 3]), &[&actor("roof", [0, u16::MAX], [10.0, 0.0, 0.0], &[]), &second, &dummy])
}

fn model(bytes: &[u8]) -> Model {
    let model = read(&[("a.3DS", bytes), ("tiles.png", &png(1, &[[9, 9, 9, 255]]))]).unwrap();
    assert_sound(&model);
    model
}

#[test]
fn z_up_becomes_y_up_and_materials_are_kept() {
    let model = model(&file(&roof(AXES, [0, 0]), &[]));
    assert_bounds(&model, [[8.0, 0.0, -3.0], [12.0, 1.0, 0.0]], 0.0);
    assert!(triangles(&model).iter().all(|triangle| area(triangle).y > 0.0));
    let [tiles, plain] = [0, 1].map(|part| &model.materials[model.meshes[0].parts[part].material]);
    assert_eq!(
        (tiles.colour, tiles.opacity, tiles.texture),
        (Vec4::new(1.0, 1.0, 1.0, 0.75), Opacity::Blended, Some(0))
    );
    assert_eq!(
        (tiles.uv_transform.transform_point2(model.meshes[0].uvs[0]), plain.texture),
        (Vec2::new(0.0, 0.75), None)
    );
}

#[test]
fn faces_are_smooth_where_their_groups_overlap() {
    let normals = |groups| model(&file(&roof(AXES, groups), &[])).meshes[0].normals.clone();
    assert!(normals([0b011, 0b110])[0].abs_diff_eq(Vec3::Y, 1e-6));
    assert!(normals([0b001, 0b110])[0].abs_diff_eq(Vec3::new(1.0, 2.0, 0.0).normalize(), 1e-6));
    assert!(normals([0, 0]).is_empty());
}

#[test]
fn instances_follow_their_parents_and_pivots() {
    let model = model(&village());
    assert_eq!((model.meshes.len(), model.triangle_count(), model.nodes[1].name.as_deref()), (1, 4, Some("hub")));
    assert_bounds(&model, [[-3.0, 0.0, -7.0], [12.0, 3.0, 0.0]], 1e-5);
}

#[test]
fn a_key_may_turn_all_the_way_round() {
    let mut model = model(&village());
    model.nodes[0].hidden = true;
    assert!(played(&model, 0, 0.5)[0].abs_diff_eq(DVec3::new(-5.0, 3.0, 0.0), 1e-4));
}

#[test]
fn a_mirrored_object_stands_as_it_was_saved() {
    let mut axes = AXES;
    axes[0] = -1.0;
    let saved = triangles(&model(&file(&roof(axes, [0, 0]), &[])));
    for scale in [1.0, -1.0] {
        let actor = actor("roof", [0, u16::MAX], [10.0, 0.0, 0.0], &track(0xb022, &[(0, &[scale, 1.0, 1.0])]));
        assert_eq!(triangles(&model(&file(&roof(axes, [0, 0]), &[&actor]))), saved);
    }
}

#[test]
fn an_object_whose_axes_were_never_set_is_not_moved_twice() {
    let mut axes = AXES;
    axes[9] = 0.0;
    for (at, shift) in [([10.0, 1.5, 0.5], 0.0), ([10.0, 0.0, 0.0], 10.0)] {
        let model = model(&file(&roof(axes, [0, 0]), &[&actor("roof", [0, u16::MAX], at, &[])]));
        assert_bounds(&model, [[8.0 + shift, 0.0, -3.0], [12.0 + shift, 1.0, 0.0]], 0.0);
    }
}

#[test]
fn sizes_and_counts_that_lie_are_refused() {
    let whole = village();
    let at = |id: u16| {
        whole.windows(6).position(|head| head[..2] == id.to_le_bytes() && head[2] > 0 && head[4..] == [0; 2]).unwrap()
    };
    for (offset, lie, said) in [
        (2, &u32::MAX.to_le_bytes()[..], "the chunk 4D4D at byte 0 claims 4294967295 bytes"),
        (at(0x4100) + 2, &0_u32.to_le_bytes(), "the chunk 4100 at byte 23 claims 0 bytes"),
        (at(0x4110) + 2, &400_u32.to_le_bytes(), "the chunk 4110 at byte 29 claims 400 bytes"),
        (at(0x4110) + 6, &u16::MAX.to_le_bytes(), "the chunk 4110 needs 4 bytes"),
        (at(0x4110) + 8, &f32::NAN.to_le_bytes(), "the point at byte 37"),
        (at(0x4120) + 8, &[6], "has 6 vertices, and a face uses number 6"),
        (at(0xb020) + 16, &9999_u32.to_le_bytes(), "the chunk B020 needs"),
    ] {
        let mut bytes = whole.clone();
        bytes[offset..][..lie.len()].copy_from_slice(lie);
        let error = refusal("a.3ds", &bytes);
        assert!(error.starts_with("a.3ds: ") && error.contains(said), "{error}");
    }
    let ring =
        file(&roof(AXES, [0, 0]), &[&actor("roof", [0, 1], [0.0; 3], &[]), &actor("roof", [1, 0], [0.0; 3], &[])]);
    assert!(refusal("a.3ds", &ring).contains("their own ancestors"));
}
