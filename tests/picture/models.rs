//! How models are drawn.

use campus_roam::{
    demos,
    plugins::shared::{ModelInstance, ModelStyle, Wireframe},
};

use super::*;

/// A red square that faces the eye, then `more`.
fn world(more: &str) -> Offscreen {
    let folder = TempDir::new().unwrap();
    let text = format!(
        "#VRML V2.0 utf8\nBackground {{ skyColor 0 0 1 }} Viewpoint {{ position 0 0 3 }} {more}
         Shape {{ appearance Appearance {{ material Material {{ diffuseColor 1 0 0 }} }} geometry IndexedFaceSet {{
           coord Coordinate {{ point [ -1 -1 0, 1 -1 0, 1 1 0, -1 1 0 ] }} coordIndex [ 0 1 2 3 ] }} }}"
    );
    std::fs::write(folder.path().join("world.wrl"), text).unwrap();
    open(&folder.path().join("world.wrl"), "12:00", Quality::Low).with(demos::plugin)
}

fn picture(offscreen: &mut Offscreen) -> RgbaImage {
    look(offscreen, Vec3::ZERO, 0.0, 0.0)
}

fn changed(offscreen: &mut Offscreen, change: impl FnOnce(&mut ModelInstance)) -> RgbaImage {
    picture(offscreen);
    let world = offscreen.world();
    change(&mut world.query::<&mut ModelInstance>().single_mut(world).unwrap());
    picture(offscreen)
}

fn count(picture: &RgbaImage, test: impl Fn([u8; 4]) -> bool) -> u32 {
    picture.pixels().filter(|pixel| test(pixel.0)).count() as u32
}

#[test]
fn a_world_is_lit_and_fogged_by_vrml_s_equations() {
    assert_eq!(middle(&picture(&mut world(""))), [255, 0, 0]);
    let slanting = "NavigationInfo { headlight FALSE } DirectionalLight { direction 0.866 0 -0.5 }";
    assert!(middle(&picture(&mut world(slanting)))[0].abs_diff(128) < 3);
    let [red, green, _] = middle(&picture(&mut world("Fog { color 0 1 0 visibilityRange 12 }")));
    assert!(red.abs_diff(191) < 3 && green.abs_diff(64) < 3, "{red} {green}");
}

#[test]
fn a_spotlight_lights_only_its_cone() {
    let spot = "NavigationInfo { headlight FALSE } SpotLight { location 0 0 1 cutOffAngle 0.3 }";
    let picture = picture(&mut world(spot));
    let radius = (count(&picture, |pixel| pixel[0] > 100) as f32 / std::f32::consts::PI).sqrt();
    let expected = 0.3_f32.tan() / 3.0 * SIDE as f32 / 2.0 / std::f32::consts::FRAC_PI_8.tan();
    assert!((radius - expected).abs() < 2.0, "{radius} and {expected}");
}

#[test]
fn the_back_of_a_face_shows_only_with_culling_off() {
    let mut offscreen = world("");
    let turned = |shown: &mut ModelInstance| shown.place = glam::Affine3A::from_rotation_y(std::f32::consts::PI);
    assert_eq!(middle(&changed(&mut offscreen, turned)), [0, 0, 255]);
    assert_eq!(middle(&changed(&mut offscreen, |shown| shown.style.culling = Some(false))), [255, 0, 0]);
    let mirrored = |shown: &mut ModelInstance| {
        (shown.place, shown.style.culling) = (glam::Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)), None)
    };
    assert_eq!(middle(&changed(&mut offscreen, mirrored)), [255, 0, 0]);
}

#[test]
fn wires_on_a_slanting_face_are_as_whole_as_wires_alone() {
    let mut offscreen = world("");
    let mut drawn = |wires| {
        let place = glam::Affine3A::from_rotation_x(-1.2);
        changed(&mut offscreen, |shown| {
            (shown.place, shown.style) = (place, ModelStyle { wires, ..ModelStyle::default() })
        })
    };
    let alone = count(&drawn(Wireframe::Alone), |pixel| pixel[0] > 200);
    let over_faces = count(&drawn(Wireframe::Superimposed), |pixel| pixel[0] < 30 && pixel[2] < 30);
    assert!(alone > SIDE && alone == over_faces, "{alone} and {over_faces}");
}

#[test]
fn a_landmark_is_lit_by_the_sun_and_casts_a_shadow() {
    let folder = tower_scene("landmarks = [{ model = \"slab.wrl\", at = [45, 0.0006] }]");
    std::fs::write(
        folder.path().join("slab.wrl"),
        "#VRML V2.0 utf8\nShape { appearance Appearance { material Material {} } geometry Box { size 20 20 2 } }",
    )
    .unwrap();
    let mut offscreen = open(folder.path(), "2027-03-21T12:00Z", Quality::Low);
    let ground = Overhead::new(&mut offscreen);
    let [north, south] = [-12.0, 12.0].map(|z| ground.brightness(Vec2::new(47.0, z)));
    assert!(north < south * 0.85, "{north} and {south}");
    let [sunny, shaded] = [(8.0, 0.0), (-8.0, 180.0)]
        .map(|(z, heading)| middle(&look(&mut offscreen, Vec3::new(47.0, 10.0, z), heading, 0.0))[1]);
    assert!(sunny > shaded + 30 && shaded > 60, "{sunny} and {shaded}");
}
