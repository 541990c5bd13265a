//! Materials and textures.

use std::io::Cursor;

use campus_roam::formats::model::Opacity;
use glam::{Vec2, Vec4};
use image::{GrayImage, ImageFormat};

use super::*;

const RED: &str = "material Material { diffuseColor 1 0 0 emissiveColor 0 0.5 0 transparency 0.25 }";
const PANEL: &str = "coord Coordinate { point [ 0 0 0, 0 0 4, 0 2 4 ] } coordIndex [ 0 1 2 ]";
const BLUE: &str = "color Color { color [ 0 0 1, 0 0 1, 0 0 1 ] }";

fn shape(appearance: &str, fields: &str) -> String {
    format!("Shape {{ appearance Appearance {{ {appearance} }} geometry IndexedFaceSet {{ {PANEL} {fields} }} }}")
}

#[test]
fn a_texture_shades_or_replaces_the_colour_as_the_standard_says() {
    let pixel = |image: &str| format!("{RED} texture PixelTexture {{ image 1 1 {image} }}");
    for (appearance, fields, colour, vertex_colours) in [
        (RED.to_owned(), "", [1.0, 0.0, 0.0, 0.75], false),
        (RED.to_owned(), BLUE, [1.0, 1.0, 1.0, 0.75], true),
        (pixel("1 0x80"), "", [1.0, 0.0, 0.0, 0.75], false),
        (pixel("1 0x80"), BLUE, [1.0, 1.0, 1.0, 0.75], true),
        (pixel("2 0x8080"), "", [1.0, 0.0, 0.0, 1.0], false),
        (pixel("3 0x808080"), BLUE, [1.0, 1.0, 1.0, 0.75], false),
        (pixel("4 0xFF808080"), "", [1.0, 1.0, 1.0, 1.0], false),
    ] {
        let model = world(&shape(&appearance, fields));
        let material = material(&model);
        assert_eq!((material.colour, material.opacity), (Vec4::from(colour), Opacity::Blended), "{appearance}");
        assert_eq!(!model.meshes[0].colours.is_empty(), vertex_colours, "{appearance}");
        assert!(!material.unlit && material.emissive.y == 0.5);
    }
}

#[test]
fn shapes_with_no_material_and_lines_are_unlit() {
    let bare = world(&shape("", "solid FALSE"));
    assert!(material(&bare).unlit && material(&bare).two_sided && material(&bare).colour == Vec4::ONE);
    let line = world(&shape(RED, "").replace("FaceSet", "LineSet"));
    assert!(material(&line).unlit && material(&line).colour == Vec4::new(0.0, 0.5, 0.0, 0.75));
}

#[test]
fn pixels_start_at_the_bottom_and_default_coordinates_follow_the_longest_side() {
    let model = world(&shape("texture PixelTexture { image 1 2 3 0xFF0000 0x0000FF repeatT FALSE }", ""));
    assert_eq!(*model.textures[0].picture, [0, 0, 255, 255, 255, 0, 0, 255]);
    assert_eq!(model.textures[0].clamped, [false, true]);
    assert_eq!(model.meshes[0].uvs, [[0.0, 1.0], [1.0, 1.0], [1.0, 0.5]].map(Vec2::from));
}

#[test]
fn a_texture_transform_moves_then_turns_then_scales() {
    let transform = "textureTransform TextureTransform { translation 1 0 rotation 1.5707963 scale 2 3 center 0 1 }";
    let coordinates = "texCoord TextureCoordinate { point [ 9 9, 1 0 ] } texCoordIndex [ 1 0 0 ]";
    let model = world(&shape(transform, coordinates));
    let uv = material(&model).uv_transform.transform_point2(model.meshes[0].uvs[0]);
    assert_near(Vec3::new(uv.x, 1.0 - uv.y, 0.0), [-2.0, 5.0, 0.0]);
}

#[test]
fn a_texture_is_found_however_its_path_is_written() {
    let picture = models::png(1, &[[9, 9, 9, 255]]);
    for url in [
        r#""maps/Old Wall.png""#,
        r#""MAPS\old wall.PNG""#,
        r#""maps/Old%20Wall.png""#,
        r#""C:\3dsmax\maps\Old Wall.png""#,
        r#""file:///C|/maps/Old Wall.png""#,
        r#"[ "gone.png" "http://campus.invalid/maps/Old%20Wall.png" ]"#,
    ] {
        let text = shape(&format!("{RED} texture ImageTexture {{ url {url} }}"), "").repeat(2);
        let model = read_beside(&text, &[("maps/Old Wall.png", &picture)]).unwrap();
        assert_eq!((model.textures.len(), model.materials.len(), model.warnings.len()), (1, 1, 0), "{url}");
        assert_eq!(material(&model).colour.y, 1.0);
    }
}

#[test]
fn a_grey_missing_or_damaged_picture_leaves_the_colour() {
    let mut grey = Vec::new();
    GrayImage::new(2, 2).write_to(&mut Cursor::new(&mut grey), ImageFormat::Png).unwrap();
    for (url, warning) in [
        ("grey.png", ""),
        ("", ""),
        ("gone.png", "the texture `gone.png` is missing"),
        ("cut.png", "the texture `cut.png` is left out"),
        ("http://campus.invalid/a.png", "nothing is downloaded"),
    ] {
        let text = shape(&format!("{RED} texture ImageTexture {{ url \"{url}\" }}"), "").repeat(2);
        let model = read_beside(&text, &[("grey.png", &grey), ("cut.png", &grey[..30])]).unwrap();
        assert_eq!(material(&model).colour.truncate(), Vec3::X);
        assert_eq!(model.warnings.len(), usize::from(!warning.is_empty()));
        assert!(model.warnings.concat().contains(warning), "{:?}", model.warnings);
    }
}
