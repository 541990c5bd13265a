use campus_roam::formats::model::{Opacity, Topology};
use glam::{DVec3, Vec2, Vec3, Vec4};

use super::{area, assert_bounds, obj, png, read, refusal, triangles};

pub const HOUSE: &str = "mtllib a.mtl\no house\nv 0 0 0\nv 2.5 0 0\nv 2.5 1 0\nv 0 1 0\nv 0 1 -1\nvt 0 0\nvt 1 0.25\n\
                         vn 0 0 1\ng wall\nusemtl brick\nf 1/1/1 2/2/1 3/2/1 4/1/1\ng roof\ns 1\nf 4 3 5\nl 1 5\n";
pub const BRICK: &str = "newmtl brick\nKd 0.5 0.25 0\nKs 1 1 1\nNs 64\nd 0.5\n";

#[test]
fn objects_groups_and_materials_are_kept() {
    let model = read(&[("a.obj", HOUSE.as_bytes()), ("a.mtl", BRICK.as_bytes())]).unwrap();
    let tree = Vec::from_iter(model.nodes.iter().map(|node| (node.name.as_deref().unwrap(), node.parent)));
    assert_eq!(tree, [("house", None), ("wall", Some(0)), ("roof", Some(0))]);
    assert_eq!(model.meshes[0].uvs[1], Vec2::new(1.0, 0.75));
    assert_eq!(model.meshes[1].parts[1].topology, Topology::Lines);
    let brick = &model.materials[0];
    assert_eq!((brick.colour, brick.roughness, brick.opacity), (Vec4::new(0.5, 0.25, 0.0, 0.5), 0.5, Opacity::Blended));
    assert_eq!((model.files, model.warnings), (vec!["a.obj".to_owned(), "a.mtl".to_owned()], vec![]));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 = Vec::from_iter("\u{feff}".encode_utf16().chain(HOUSE.encode_utf16()).flat_map(u16::to_be_bytes));
    let texts = [
        HOUSE.replace('\n', "\r\n"),
        HOUSE.replace('\n', "\r"),
        HOUSE.replace(' ', " \t ").replace('\n', "  \n\n"),
        HOUSE.replace('\n', " # a remark\n"),
        HOUSE.replace("2.5", "2,5").replace("0.25", "25e-2"),
        HOUSE.replace("2/2/1 ", "2/2/1 \\\r\n").replace("4 3 5", "4\\\n3 5"),
        HOUSE.replace("f 4 3 5", "f -2// -3/ -1"),
        HOUSE.replace("vn 0 0 1", "vn 0 0 7\nvn -1.#IND00 nan 1.#QNAN0").replace("v 0 0 0", "v 0 0 0 1"),
        format!("\u{feff}{}\x1a", HOUSE.trim_end()),
    ];
    for bytes in texts.iter().map(String::as_bytes).chain([&*utf16]) {
        let model = read(&[("a.obj", bytes), ("a.mtl", BRICK.as_bytes())]).unwrap();
        assert_eq!((&model.meshes, &model.warnings), (&obj(HOUSE).meshes, &vec![]), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_concave_face_keeps_its_area_from_any_first_corner() {
    let comb = [[0, 0], [2, 0], [5, 0], [5, 3], [4, 3], [4, 1], [3, 1], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
    let dart = [[0, 0], [4, 2], [0, 4], [1, 2]];
    for (outline, expected) in [(&comb[..], 11.0), (&dart[..], 6.0)] {
        let vertices: String = outline.iter().map(|[x, y]| format!("v {x} 7 {y}\n")).collect();
        for first in 0..outline.len() {
            let face: String = (0..outline.len()).map(|i| format!(" {}", (first + i) % outline.len() + 1)).collect();
            let areas = Vec::from_iter(triangles(&obj(&format!("{vertices}f{face}"))).iter().map(|it| -area(it).y));
            assert!(areas.len() == outline.len() - 2 && areas.iter().all(|&area| area >= 0.0));
            assert_eq!(areas.iter().sum::<f64>(), expected);
        }
    }
}

#[test]
fn only_faces_of_one_smoothing_group_share_normals() {
    let ridge = |first, second| {
        obj(&format!("v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns {first}\nf 1 2 3\ns {second}\nf 2 1 4")).meshes[0]
            .normals
            .clone()
    };
    assert!(ridge("1", "1")[0].abs_diff_eq(Vec3::Y, 1e-6));
    assert!(ridge("1", "33")[0].abs_diff_eq(Vec3::new(1.0, 1.0, 0.0).normalize(), 1e-6));
    assert!(ridge("off", "0").is_empty());
}

#[test]
fn a_smooth_face_that_is_wound_against_its_neighbours_is_turned() {
    let smooth = format!("s 1\n{}", super::subdivision::TETRAHEDRON);
    for (face, stray) in [("f 1 2 3", "f 1 3 2"), ("f 1 3 4", "f 1 4 3")] {
        assert_eq!(obj(&smooth.replace(face, stray)).meshes, obj(&smooth).meshes);
    }
}

#[test]
fn map_coordinates_keep_their_millimetres() {
    let model =
        obj("v 551234.001 31 -5277000.002\nv 551236.004 31 -5277000.002\nv 551234.001 35 -5277003.007\nf 1 2 3");
    assert_eq!(model.origin, DVec3::new(551_235.0, 0.0, -5_277_002.0));
    assert_bounds(&model, [[551_234.001, 31.0, -5_277_003.007], [551_236.004, 35.0, -5_277_000.002]], 1e-6);
}

#[test]
fn a_mistake_is_given_with_its_line_and_column() {
    for (text, said) in [
        ("v 0 0 0\r\nv 1 O 0\r\n", "a.obj:2:5: `O` is not a number"),
        ("v 0 0 0\rv 1 0\r", "a.obj:2:1: a vertex needs three numbers"),
        ("v 0 0 nan", "a.obj:1:1: a vertex needs three numbers"),
        ("v 0 0 0\nf 1 1 12\nv 1 0 0\n", "a.obj:2:7: there is no vertex 12: the file has 2"),
        ("v 0 0 0\nf 1 0 1\n", "a.obj:2:5: `0` is not a corner"),
        ("v 0 0 0\nf 1 -2 1\n", "a.obj:2:5: `-2` is not a corner"),
        ("v 0 0 0\nv\u{a0}1 0 0\n", "a.obj:2:1: `v\\u{a0}1` is not an OBJ statement"),
        ("<html>Not found</html>", "a.obj has no `v` line"),
        (&format!("v 0 0 0\nf{}", " 1".repeat(20_001)), "a.obj:2:40003: the model is past the limit of 20000 corners"),
    ] {
        let error = refusal("a.obj", text.as_bytes());
        assert!(error.starts_with(said), "{error}");
    }
}

#[test]
fn what_is_left_out_is_said_once() {
    let model =
        obj("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2\nf 1\ncstype bezier\nsurf 0 1 0 1 1 2 3\n");
    let starts =
        ["a.obj:6:1: `f` has too few", "a.obj:8:1: `cstype` is left out", "the materials are grey: \"gone.mtl\""];
    assert!(
        model.warnings.len() == 3 && model.warnings.iter().zip(starts).all(|(said, start)| said.starts_with(start))
    );
}

#[test]
fn vertices_alone_are_coloured_points() {
    let model = obj("v 0 0 0 255 0 0\nv 1 0 0 0 128 0\n");
    assert_eq!((model.meshes[0].parts[0].topology, model.materials[0].colour), (Topology::Points, Vec4::ONE));
    assert_eq!(model.meshes[0].colours, [[255, 0, 0, 255], [0, 128, 0, 255]]);
}

#[test]
fn a_picture_replaces_the_colour_and_a_mask_cuts_it_out() {
    let library = b"newmtl Brick\nKd 0 0 0\nTr 1\nmap_Kd -s 2 2 -clamp on -bm 1 my wall.png\nmap_d holes.png";
    let (wall, holes) = (png(2, &[[9, 8, 7, 255]; 2]), png(2, &[[0, 0, 0, 255], [255; 4]]));
    let model = read(&[("a.obj", HOUSE.as_bytes()), ("a.mtl", library), ("my wall.png", &wall), ("holes.png", &holes)])
        .unwrap();
    let (brick, texture) = (&model.materials[0], &model.textures[0]);
    assert_eq!((brick.colour, brick.opacity, texture.clamped), (Vec4::ONE, Opacity::CutOut(0.5), [true; 2]));
    assert_eq!(*texture.picture, [9, 8, 7, 0, 9, 8, 7, 255]);
    assert_eq!(brick.uv_transform.transform_point2(Vec2::new(0.5, 0.5)), Vec2::new(1.0, 0.0));
}

#[test]
fn both_sides_are_drawn_unless_the_backs_are_faces_too() {
    let sheet = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
    assert!(obj(sheet).materials[0].two_sided && obj(super::subdivision::TETRAHEDRON).materials[0].two_sided);
    assert!(!obj(&format!("{sheet}f 4 3 2 1")).materials[0].two_sided);
}

#[test]
fn names_that_are_not_utf8_stay_distinct_and_are_not_guessed_at() {
    let library = b"# \xb4\xb4\xbd\xa8\nnewmtl m\xe9\nKd 1 0 0\nnewmtl m\xe8\nKd 0 1 0\n";
    let file = b"mtllib a.mtl\no \xc4\xee\xec\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\xe8\nf 1 2 3\n";
    let model = read(&[("a.obj", file), ("a.mtl", library)]).unwrap();
    assert_eq!(model.nodes[0].name.as_deref(), Some("%C4%EE%EC"));
    assert_eq!(model.materials[model.meshes[0].parts[0].material].colour, Vec4::new(0.0, 1.0, 0.0, 1.0));
}
