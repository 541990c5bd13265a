//! Lights, viewpoints, the background, fog and navigation.

use std::f32::consts::FRAC_PI_2;

use campus_roam::formats::model::{Fog, LightKind, Navigation, NavigationMode};

use super::*;

#[test]
fn lights_have_their_place_direction_and_scope() {
    let model = world(
        "DEF Room Transform { translation 0 5 0 children [
           DirectionalLight { direction 0 -2 0 color 1 0.5 0 intensity 0.5 ambientIntensity 0.2 }
           PointLight { location 1 0 0 radius 7 attenuation 0 1 0 on FALSE }
           SpotLight { direction 0 0 1 cutOffAngle 0.5 } ] }",
    );
    let [sun, bulb, spot] = &model.lights[..] else { panic!() };
    let places = model.places(None);
    assert_near(places[sun.node].transform_vector3(Vec3::NEG_Z), [0.0, -1.0, 0.0]);
    assert_near(places[spot.node].transform_vector3(Vec3::NEG_Z), [0.0, 0.0, 1.0]);
    assert_near(places[bulb.node].translation.into(), [1.0, 5.0, 0.0]);
    assert_near(sun.colour, [0.5, 0.25, 0.0]);
    assert_near(sun.ambient, [0.2, 0.1, 0.0]);
    assert_eq!([sun.scope, bulb.scope], [Some(named(&model, "Room")), None]);
    assert_eq!((bulb.colour, bulb.radius, bulb.attenuation), (Vec3::ZERO, 7.0, Vec3::Y));
    assert_eq!(spot.beam, LightKind::Spot([0.5, 0.5]));
}

#[test]
fn the_ground_hides_the_sky_below_its_last_angle() {
    let model = world(
        "Background { skyColor [ 0 0 1, 0 0 0 ] skyAngle 3.1415926
           groundColor [ 1 0 0, 0 1 0 ] groundAngle 1.5707963 }",
    );
    let bands = model.environment.background.unwrap().colours;
    let expected = [(FRAC_PI_2, Vec3::Z), (0.0, Vec3::Z / 2.0), (0.0, Vec3::Y), (-FRAC_PI_2, Vec3::X)];
    assert_eq!(bands.len(), expected.len());
    assert!(bands.iter().zip(expected).all(|(a, b)| (a.0 - b.0).abs() < 1e-5 && a.1.abs_diff_eq(b.1, 1e-5)));
}

#[test]
fn a_background_has_six_pictures() {
    let text = r#"Background { rightUrl "sky.png" bottomUrl "sky.png" }"#;
    let model = read_beside(text, &[("sky.png", &models::png(1, &[[9; 4]]))]).unwrap();
    assert_eq!(model.environment.background.unwrap().faces, [None, Some(0), None, None, None, Some(0)]);
}

#[test]
fn the_first_of_each_kind_outside_an_inline_is_bound() {
    let other = file(r#"Viewpoint { description "Inner" } Fog { visibilityRange 1 } Background {}"#);
    let text = r#"Inline { url "b.wrl" }
        Transform { scale 2 2 2 children [ Fog { visibilityRange 30 fogType "EXPONENTIAL" } DEF Gate Viewpoint {} ] }
        NavigationInfo { type [ "ANY" "FLY" ] speed 3 avatarSize [ 0.5 1 ] headlight FALSE visibilityLimit 50 }
        NavigationInfo {} Fog { visibilityRange 2 } Viewpoint { fieldOfView 1 }"#;
    let model = read_beside(text, &[("b.wrl", &other)]).unwrap();
    let views: Vec<_> = model.viewpoints.iter().map(|view| (&*view.name, view.field_of_view > 0.9)).collect();
    assert_eq!(views, [("Gate", false), ("Viewpoint 2", true), ("Inner", false)]);
    assert_near(position(&model, "Gate"), [0.0, 0.0, 20.0]);
    assert_eq!(model.environment.fog, Some(Fog { colour: Vec3::ONE, range: 60.0, exponential: true }));
    assert_eq!(model.environment.background, None);
    let way = Navigation {
        gait: NavigationMode::Fly,
        speed: 6.0,
        avatar: [1.0, 2.0, 1.5],
        headlight: false,
        visibility: Some(100.0),
    };
    assert_eq!(model.environment.navigation, Some(way));
}

#[test]
fn a_world_is_walked_and_a_bare_object_examined() {
    let gait = |text| world(text).environment.navigation.unwrap().gait;
    assert_eq!(["NavigationInfo {}", BOX].map(gait), [NavigationMode::Walk, NavigationMode::Examine]);
}

#[test]
fn the_chosen_background_is_bound_and_turns_with_its_transform() {
    let model = world(
        "Transform { rotation 1 0 0 1.5707963 scale 1 5 2 children Switch { whichChoice 1 choice [
           Background { skyColor 1 0 0 } Background { skyColor 0 1 0 } ] } }",
    );
    let background = model.environment.background.unwrap();
    assert_eq!(background.colours[0].1, Vec3::Y);
    assert_near(background.turn * Vec3::Y, [0.0, 0.0, 1.0]);
}
