//! Touch, proximity, anchors and binding.

use glam::Quat;

use super::{behaviour::drive, *};

fn with_button(timer: &str, routes: &str) -> Visit {
    let button = format!("Group {{ children [ DEF Touch TouchSensor {{}} Group {{ children DEF Button {BOX} }} ] }}");
    Visit::new(world(&format!("{} {button} {routes}", drive(timer))))
}

#[test]
fn a_click_runs_a_timer_once_and_a_second_click_waits_for_its_end() {
    let mut visit = with_button("", "ROUTE Touch.touchTime TO Clock.startTime");
    let touchable = |name| visit.player.is_touchable(&visit.model, named(&visit.model, name));
    assert_eq!(["Button", "Body"].map(touchable), [true, false]);
    visit.wait(3.0);
    for (seconds, x) in [(4.0, 4.0), (3.0, 7.0), (60.0, 10.0), (1.0, 1.0)] {
        visit.click("Button");
        visit.wait(seconds);
        visit.assert_at("Car", [x, 0.0, 0.0]);
    }
}

#[test]
fn a_timer_that_is_stopped_and_started_at_once_begins_again() {
    let both = "PROTO Relay [ exposedField SFTime at 0 ] { TimeSensor { startTime IS at } } DEF Later Relay {}
        ROUTE Touch.touchTime TO Clock.stopTime ROUTE Touch.touchTime TO Later.at ROUTE Later.at TO Clock.startTime";
    let mut visit = with_button("", both);
    for _ in 0..2 {
        visit.click("Button");
        visit.wait(3.0);
        visit.assert_at("Car", [3.0, 0.0, 0.0]);
    }
}

#[test]
fn a_press_that_ends_elsewhere_is_no_click() {
    let mut visit = with_button("", "ROUTE Touch.touchTime TO Clock.startTime");
    for (name, pressed) in [(Some("Button"), true), (None, true), (None, false), (None, true), (Some("Button"), false)]
    {
        visit.point(name, pressed);
        assert!(!visit.wait(1.0));
    }
}

#[test]
fn pointing_and_pressing_switch_things_on_and_off() {
    let routes = "DEF Lamp PointLight { on FALSE } ROUTE Touch.isOver TO Lamp.on ROUTE Touch.isActive TO Clock.loop";
    let mut visit = with_button("", routes);
    visit.point(Some("Button"), false);
    visit.wait(0.0);
    assert_eq!(visit.model.lights[0].colour, Vec3::ONE);
    visit.point(Some("Button"), true);
    visit.wait(12.0);
    visit.point(None, false);
    visit.wait(1.0);
    visit.assert_at("Car", [3.0, 0.0, 0.0]);
    assert_eq!(visit.model.lights[0].colour, Vec3::ZERO);
    visit.wait(30.0);
    visit.assert_at("Car", [10.0, 0.0, 0.0]);
}

#[test]
fn only_the_lowest_sensor_or_anchor_answers() {
    let text = format!(
        r##"{} Viewpoint {{}} DEF Outer TouchSensor {{}} ROUTE Outer.touchTime TO Clock.startTime
        Anchor {{ url "#Roof" children DEF Sign {BOX} }} DEF Roof Viewpoint {{}}"##,
        drive("")
    );
    let mut visit = Visit::new(world(&text));
    visit.click("Sign");
    assert_eq!([visit.player.take_viewpoint(), visit.player.take_viewpoint()], [Some(1), None]);
    assert!(!visit.wait(1.0));
    visit.click("Body");
    assert!(visit.wait(1.0) && visit.player.take_viewpoint().is_none());
}

#[test]
fn each_instance_of_a_prototype_or_an_inline_has_its_own_state() {
    let touch = "DEF Touch TouchSensor {} ROUTE Touch.touchTime TO Clock.startTime";
    let door = file(&format!("{} {touch}", drive("")));
    let prototype = format!("PROTO Door [] {{ Group {{ children [ {} {touch} ] }} }} Door {{}} Door {{}}", drive(""));
    for text in [&prototype, r#"Inline { url "door.wrl" } Inline { url "door.wrl" }"#] {
        let mut visit = Visit::new(read_beside(text, &[("door.wrl", &door)]).unwrap());
        visit.click("Body");
        visit.wait(5.0);
        assert_bounds(&visit.model, [-1.0; 3], [6.0, 1.0, 1.0]);
        assert_eq!(visit.model.meshes.len(), 1);
    }
}

#[test]
fn events_pass_in_and_out_of_prototypes() {
    let text = format!(
        "PROTO Bell [ eventOut SFTime rung ] {{
           Group {{ children [ TouchSensor {{ touchTime IS rung }} DEF Button {BOX} ] }} }}
         PROTO Lift [ eventIn SFTime go exposedField SFVec3f at 0 7 0 ] {{
           DEF Cage Transform {{ translation IS at }}
           DEF T TimeSensor {{ set_startTime IS go }}
           DEF I PositionInterpolator {{ key [ 0 1 ] keyValue [ 0 0 0, 0 4 0 ] }}
           ROUTE T.fraction_changed TO I.set_fraction ROUTE I.value_changed TO Cage.translation
         }}
         DEF B Bell {{}} DEF L Lift {{}} DEF Weight Transform {{}}
         ROUTE B.rung TO L.go ROUTE L.at_changed TO Weight.set_translation"
    );
    let mut visit = Visit::new(world(&text));
    visit.assert_at("L", [0.0, 7.0, 0.0]);
    visit.click("Button");
    visit.wait(0.5);
    visit.assert_at("L", [0.0, 2.0, 0.0]);
    visit.assert_at("Weight", [0.0, 2.0, 0.0]);
}

#[test]
fn entering_a_region_starts_a_timer_and_leaving_stops_it() {
    let region =
        "Transform { translation 20 0 0 scale 2 2 2 children DEF Near ProximitySensor { center 0 1 0 size 2 2 2 } }
        ROUTE Near.enterTime TO Clock.startTime ROUTE Near.exitTime TO Clock.stopTime";
    let mut visit = Visit::new(world(&format!("{} {region}", drive(""))));
    for (at, x) in [([20.0, -0.1, 0.0], 0.0), ([21.9, 3.9, 0.0], 2.0), ([19.0, 1.0, 1.0], 4.0), ([22.1, 1.0, 0.0], 4.0)]
    {
        visit.stand(at);
        visit.wait(2.0);
        visit.assert_at("Car", [x, 0.0, 0.0]);
    }
}

#[test]
fn a_panel_follows_the_visitor() {
    let mut visit = Visit::new(world(
        "DEF Everywhere ProximitySensor { size 1e25 1e25 1e25 }
         DEF Hud Transform { children DEF Panel Transform { translation 0 0 -1 } }
         ROUTE Everywhere.position_changed TO Hud.translation ROUTE Everywhere.orientation_changed TO Hud.rotation",
    ));
    visit.eye = Affine3A::from_quat(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    visit.stand([5.0, 2.0, 3.0]);
    visit.assert_at("Panel", [4.0, 2.0, 3.0]);
    assert!(!visit.wait(1.0));
}

#[test]
fn a_region_binds_and_unbinds_a_viewpoint_and_fog() {
    let mut visit = Visit::new(world(
        "Viewpoint {} Viewpoint {} DEF Cellar Viewpoint {} Fog {} DEF Damp Fog { visibilityRange 5 }
         DEF In ProximitySensor { size 2 2 2 }
         ROUTE In.isActive TO Cellar.set_bind ROUTE Cellar.isBound TO Damp.set_bind",
    ));
    visit.player.bind(1);
    assert_eq!(visit.player.take_viewpoint(), None);
    for (x, viewpoint, foggy) in [(0.0, 2, true), (9.0, 1, false)] {
        visit.stand([x, 0.0, 0.0]);
        assert_eq!((visit.player.take_viewpoint(), visit.model.environment.fog.is_some()), (Some(viewpoint), foggy));
    }
}

#[test]
fn going_to_a_viewpoint_or_being_seen_starts_a_tour() {
    for (start, binds) in [
        ("DEF S Viewpoint {} ROUTE S.bindTime", false),
        ("Viewpoint {} DEF S Viewpoint {} ROUTE S.bindTime", true),
        ("DEF S VisibilitySensor { size 1 1 1 } ROUTE S.enterTime", false),
    ] {
        let mut visit = Visit::new(world(&format!("{} {start} TO Clock.startTime", drive(""))));
        assert_eq!(visit.wait(0.0), !binds);
        visit.player.bind(1);
        visit.wait(2.0);
        visit.assert_at("Car", [2.0, 0.0, 0.0]);
    }
}
