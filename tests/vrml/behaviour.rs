//! Timers, interpolators and routes.

use std::sync::Arc;

use campus_roam::formats::model::NodeRole;

use super::*;

/// `Car` moves from 0 to 10 along x with the timer `Clock`.
pub fn drive(timer: &str) -> String {
    format!(
        "DEF Car Transform {{ children [
           DEF Clock TimeSensor {{ cycleInterval 10 {timer} }},
           DEF Path PositionInterpolator {{ key [ 0 1 ] keyValue [ 0 0 0, 10 0 0 ] }},
           ROUTE Clock.fraction_changed TO Path.set_fraction
           ROUTE Path . value_changed TO Car.set_translation
           DEF Body {BOX} ] }}"
    )
}

/// After a quarter of a cycle, with the interpolator routed to `target`.
fn quarter_way(scene: &str, interpolator: &str, target: &str) -> Model {
    let mut visit = Visit::new(world(&format!(
        "ROUTE T.fraction_changed TO I.set_fraction ROUTE I.value_changed TO {target}
         {scene} DEF T TimeSensor {{ loop TRUE }} DEF I {interpolator}"
    )));
    assert!(visit.wait(0.25));
    assert_sound(&visit.model);
    visit.model
}

#[test]
fn a_loop_starts_at_its_beginning_and_repeats() {
    for timer in ["loop TRUE", "loop TRUE startTime 1", "loop TRUE startTime 873000000.5"] {
        let mut visit = Visit::new(world(&drive(timer)));
        for (seconds, x) in [(0.0, 0.0), (2.5, 2.5), (7.5, 10.0), (21.0, 1.0)] {
            visit.wait(seconds);
            visit.assert_at("Car", [x, 0.0, 0.0]);
        }
        assert!(!visit.wait(0.0) && !visit.wait(f32::NAN));
    }
}

#[test]
fn a_timer_that_has_run_out_or_is_off_does_nothing() {
    for timer in ["", "loop TRUE stopTime 1", "loop TRUE enabled FALSE", "loop TRUE cycleInterval 0"] {
        assert!(!Visit::new(world(&drive(timer))).wait(3.0), "{timer}");
    }
}

#[test]
fn seeking_goes_to_that_time() {
    let mut visit = Visit::new(world(&drive("loop TRUE")));
    visit.wait(8.0);
    visit.player.seek(0, 13.0);
    visit.wait(0.0);
    visit.assert_at("Car", [3.0, 0.0, 0.0]);
    assert_eq!(visit.player.position(), (0, 13.0));
}

#[test]
fn a_turn_takes_the_short_way() {
    let turn = "OrientationInterpolator { key [ 0 0.5 ] keyValue [ 0 1 0 3, 0 1 0 -3 ] }";
    let model = quarter_way("DEF A Transform { children DEF B Transform { translation 1 0 0 } }", turn, "A.rotation");
    assert_near(position(&model, "B"), [-1.0, 0.0, 0.0]);
}

#[test]
fn values_hold_outside_the_keys_and_step_at_equal_ones() {
    for (keys, x) in [("0.5 0.6 0.7", 1.0), ("0 0.1 0.2", 4.0), ("0 0.25 0.25", 4.0), ("0 0 0.5 1 2", 3.0)] {
        let path = format!("PositionInterpolator {{ key [ {keys} ] keyValue [ 1 0 0, 2 0 0, 4 0 0 ] }}");
        assert_near(position(&quarter_way("DEF A Viewpoint {}", &path, "A.position"), "A"), [x, 0.0, 0.0]);
    }
}

#[test]
fn colours_blend_through_their_hues_in_one_material_only() {
    let shape =
        |name| format!("Shape {{ appearance Appearance {{ material {name} Material {{}} }} geometry Box {{}} }}");
    let blend = "ColorInterpolator { key [ 0 0.5 ] keyValue [ 1 0 0, 0 0 1 ] }";
    let model = quarter_way(&(shape("DEF M") + &shape("")), blend, "M.set_diffuseColor");
    assert_near(model.materials[0].colour.truncate(), [1.0, 0.0, 1.0]);
    assert_near(model.materials[1].colour.truncate(), [0.8; 3]);
}

#[test]
fn a_scalar_drives_lights_lenses_fog_textures_and_switches() {
    let ramp = |scene: &str, target| quarter_way(scene, "ScalarInterpolator { key [ 0 1 ] keyValue [ 1 3 ] }", target);
    assert_eq!(ramp("DEF A PointLight {}", "A.intensity").lights[0].colour, Vec3::splat(1.5));
    assert_eq!(ramp("DEF A Viewpoint {}", "A.fieldOfView").viewpoints[0].field_of_view, 1.5);
    assert_eq!(ramp("DEF A Fog {}", "A.visibilityRange").environment.fog.unwrap().range, 1.5);
    assert_eq!(
        ramp(&format!("DEF A Switch {{ choice [ {BOX} {BOX} ] }}"), "A.whichChoice").nodes[0].role,
        NodeRole::Switch(Some(1))
    );
    let turning = "Shape { geometry Box {} appearance Appearance { textureTransform DEF A TextureTransform {} } }";
    assert!((ramp(turning, "A.rotation").materials[0].uv_transform.x_axis.x - 1.5_f32.cos()).abs() < 1e-5);
}

#[test]
fn points_normals_and_spines_morph() {
    let face = "Shape { geometry IndexedFaceSet { coordIndex [ 0 1 2 ] normalPerVertex FALSE
        coord DEF C Coordinate { point [ 0 0 0, 1 0 0, 0 1 0 ] } normal DEF N Normal { vector 0 0 1 } } }";
    let growth = "CoordinateInterpolator { key [ 0 1 ] keyValue [ 0 0 0, 1 0 0, 0 1 0,  0 0 0, 5 0 0, 0 9 0 ] }";
    assert_bounds(&quarter_way(face, growth, "C.set_point"), [0.0; 3], [2.0, 3.0, 0.0]);
    let tilt = "NormalInterpolator { key [ 0 0.75 ] keyValue [ 0 0 1, 1 0 0 ] }";
    assert_near(quarter_way(face, tilt, "N.set_vector").meshes[0].normals[0], [0.5, 0.0, 0.75_f32.sqrt()]);
    let rise = "CoordinateInterpolator { key [ 0 1 ] keyValue [ 0 0 0, 0 1 0,  0 0 0, 0 9 0 ] }";
    let column = quarter_way("Shape { geometry DEF E Extrusion { spine [] } }", rise, "E.set_spine");
    assert_bounds(&column, [-1.0, 0.0, -1.0], [1.0, 3.0, 1.0]);
}

#[test]
fn moving_a_node_leaves_its_mesh_alone_and_moves_every_use() {
    let mut visit = Visit::new(world(&(drive("loop TRUE") + "Transform { translation 0 5 0 children USE Car }")));
    let before = Arc::clone(&visit.model.meshes[0]);
    visit.wait(4.0);
    assert_bounds(&visit.model, [3.0, -1.0, -1.0], [5.0, 6.0, 1.0]);
    assert!(Arc::ptr_eq(&before, &visit.model.meshes[0]));
}

#[test]
fn a_loop_of_routes_ends() {
    let echo = "DEF Twin Transform {} ROUTE Car.translation_changed TO Twin.translation
        ROUTE Twin.translation TO Car.translation";
    let mut visit = Visit::new(world(&format!("{} {echo}", drive("loop TRUE"))));
    visit.wait(4.0);
    visit.assert_at("Twin", [4.0, 0.0, 0.0]);
}

#[test]
fn motion_in_map_coordinates_keeps_its_precision() {
    let scene = format!("DEF A Transform {{ translation 5278000 0 0 children {BOX} }}");
    let path = "PositionInterpolator { key [ 0 1 ] keyValue [ 5278000 0 0, 5278000.004 0 0 ] }";
    assert_bounds(&quarter_way(&scene, path, "A.translation"), [5_277_999.001, -1.0, -1.0], [5_278_001.001, 1.0, 1.0]);
}
