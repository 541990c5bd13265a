//! The real window, under Xvfb.

mod recovery;
#[cfg(target_os = "linux")]
mod resting;
mod screen;
mod wayfinding;

use std::{ffi::OsStr, path::Path};

use campus_roam::{campus::Campus, formats::settings};
use glam::Vec2;
use screen::Screen;

use super::game::{index_of, small_scene};
use crate::support;

/// Where the visitor is, learnt by adding the view to a tour and saving that.
fn position(screen: &mut Screen, folder: &Path) -> Vec2 {
    screen.expect("key ctrl+b", "*");
    screen.send("key ctrl+s");
    screen.until_saved();
    let scene = support::open(folder, &[]);
    scene.campus.frame.local(scene.file.tours[0].stops.last().unwrap().view.as_ref().unwrap().at)
}

fn moved_by(campus: &Campus, name: &str) -> f32 {
    let index = index_of(campus, name);
    campus.buildings[index].centre.distance(campus.mapped_buildings[index].centre)
}

/// `query` is a misspelling of `name`.
fn walk_tour_pick_move_save_and_reopen(arguments: &[&dyn AsRef<OsStr>], query: &str, name: &str) {
    let mut screen = Screen::new();
    let folder = screen.home().join("mine");
    // With no glides, what is under the cursor is known as soon as the title has changed.
    std::fs::write(screen.home().join("settings.toml"), "version = 1\nreduced_motion = true\n").unwrap();
    screen.open(arguments);
    assert!(screen.title().contains("Walk"));

    screen.expect("key t", "Tour, stop 1 of");
    screen.expect("key space", "paused");
    let before = screen.title();
    screen.send("key n");
    screen.until("next stop", |screen| (screen.title() != before).then_some(()));
    screen.expect("key t", "Walk");

    screen.send("key slash");
    screen.write(query);
    screen.expect("key ctrl+Return", &format!("Overview – {name}"));
    screen.expect("key Escape", "Overview – Campus Roam");
    screen.expect("mousemove --window WINDOW 640 360 click 1", name);
    screen.expect("mousedown 1 mousemove --window WINDOW 700 380 mousemove --window WINDOW 760 400 mouseup 1", "*");
    screen.send("key ctrl+z");
    screen.until_saved();
    screen.expect("key ctrl+y", "*");

    screen.expect("key ctrl+s", "Save as a new scene");
    screen.send("key ctrl+a");
    screen.write(folder.to_str().unwrap());
    screen.send("key Return");
    screen.until_saved();
    let distance = moved_by(&support::open(&folder, &[]).campus, name);
    assert!(distance > 5.0, "{distance}");
    screen.send("key ctrl+q");
    assert!(screen.exit_status().success());

    // The building's new place is picked, from straight above it.
    let campus = support::open(&folder, &[]).campus;
    let over = campus.frame.lat_lon(campus.buildings[index_of(&campus, name)].centre).to_string();
    screen.open(&[&folder, &"--at", &over, &"--height", &"200", &"--pitch", &"-90"]);
    // The title changes a frame before the loading panel leaves the middle of the window, so a click may land on that.
    screen.until("pick", |screen| {
        screen.send("mousemove --window WINDOW 640 360 click 1 sleep 0.5");
        screen.title().contains(&format!("Fly – {name}")).then_some(())
    });

    screen.expect("key r", "Walk");
    let start = position(&mut screen, &folder);
    screen.until("walking", |screen| {
        screen.send("keydown w sleep 0.5 keyup w key Right");
        (position(screen, &folder).distance(start) > 3.0).then_some(())
    });

    screen.send("key F12 plus");
    let shot = screen.until("screenshot", |screen| image::open(screen.home().join("campus-001.png")).ok());
    assert_eq!((shot.width(), shot.height()), (1280, 720));
    screen.until("remembered speed", |screen| {
        let written = std::fs::read(screen.home().join("settings.toml")).unwrap();
        (settings::read("settings", &written).unwrap().speed > 1.0).then_some(())
    });

    screen.expect("key v sleep 0.5 key e", "*");
    screen.expect("key ctrl+q", "Save your changes?");
    screen.send("key Return");
    assert!(screen.exit_status().success());
    let reopened = support::open(&folder, &[]).campus;
    assert_eq!(reopened.plan.buildings.values().map(|edit| edit.turn).collect::<Vec<_>>(), [5.0]);
    assert!(!screen.log().contains("error"), "{}", screen.log());
}

#[test]
fn built_in_campus_is_played_in_a_real_window() {
    walk_tour_pick_move_save_and_reopen(&[], "university libary", "University Library");
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn real_campus_is_played_in_a_real_window() {
    let (map, dem) =
        (support::data("maps/uw-seattle-campus.osm.pbf"), support::data("elevation/seattle-srtm1-4326.tif"));
    walk_tour_pick_move_save_and_reopen(&[&map, &"--dem", &dem], "kane hal", "Kane Hall");
}

#[test]
fn kiosk_fills_a_screen_with_no_window_manager_and_changes_nothing() {
    let (folder, mut screen) = (small_scene(""), Screen::new());
    screen.open(&[&folder.path(), &"--kiosk", &"--size", &"640x480"]);
    screen.until("a full screen", |screen| screen.send("getwindowgeometry WINDOW").contains("1280x720").then_some(()));
    screen.expect("mousemove 5 5", "Tour");
    screen.expect("key t", "Walk");
    screen.until("a pick", |screen| {
        screen.send("key Return sleep 0.3");
        (!screen.title().contains("Walk – Campus Roam")).then_some(())
    });
    assert!(!screen.expect("key Delete 4 ctrl+b 2", "Fly").starts_with('*'));
}

#[test]
fn unknown_view_closes_the_window_with_a_message() {
    let mut screen = Screen::new();
    screen.start(&[&"--view", &"nowhere"]);
    assert_eq!(screen.exit_status().code(), Some(1));
    assert!(screen.log().contains("no view named \"nowhere\""), "{}", screen.log());
}

#[test]
fn letters_typed_in_the_same_frame_as_ctrl_are_kept() {
    let mut screen = Screen::new();
    screen.open(&[]);
    screen.expect("key --delay 0 slash o b s e r v a t o r y keydown --delay 0 ctrl", "Walk");
    screen.expect("key Return keyup ctrl", "Overview – Observatory");
}
