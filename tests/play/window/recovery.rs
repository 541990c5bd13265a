use std::{fs, path::Path};

use campus_roam::campus::{Rect, routes::RouteNetwork, search::SearchIndex, tours::Itinerary};
use geo::Intersects;
use glam::{Vec2, Vec3Swizzles};
use serde_json::Value;

use super::screen::Screen;
use crate::{play::game::small_scene, support};

/// From west to east along the path, past the library.
const TOUR: &str = r#"
[[tours]]
name = "Along"
stops = [
    { title = "West", pause = 1, view = { at = [0, -0.0003], heading = 90 } },
    { title = "East", pause = 1, view = { at = [0, 0.0003], heading = 90 } },
]
"#;

/// The tour's line, and each line that `campus check` walks.
fn lines_walked(folder: &Path) -> Vec<Vec<Vec2>> {
    let scene = support::open(folder, &[]);
    let tour =
        Itinerary::new(&RouteNetwork::new(&scene.campus), &SearchIndex::new(&scene.campus), &scene.file.tours[0]);
    let trace = folder.join("trace.geojson");
    let checked = support::campus(&[&"check", &folder, &"--trace", &trace]);
    assert!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stdout));
    let trace: Value = serde_json::from_slice(&fs::read(trace).unwrap()).unwrap();
    let walked = trace["features"].as_array().unwrap().iter().map(|feature| {
        let points: Vec<[f64; 3]> = serde_json::from_value(feature["geometry"]["coordinates"].clone()).unwrap();
        points.into_iter().map(|[lon, lat, _]| scene.campus.frame.local([lat, lon].try_into().unwrap())).collect()
    });
    std::iter::once(tour.line().map(Vec3Swizzles::xz).collect()).chain(walked).collect()
}

#[test]
fn a_building_moved_across_a_tour_is_gone_round_and_survives_a_kill() {
    let (folder, mut screen) = (small_scene(TOUR), Screen::new());
    let crossing = Rect::around(Vec2::ZERO, 4.0);
    let west_to_east = |line: &&Vec<Vec2>| line.iter().any(|point| point.x < -30.0) && line[line.len() - 1].x > 30.0;
    assert!(lines_walked(folder.path())[0].iter().any(|&point| crossing.contains(point)));

    // From 200 m straight above the library, the path is 135 pixels down the window.
    screen.open(&[&folder.path(), &"--at", &"0.000335,0", &"--height", &"200", &"--pitch", &"-90"]);
    screen.expect("mousemove --window WINDOW 640 360 click 1", "Library");
    screen.expect("mousedown 1 mousemove --window WINDOW 640 420 mousemove --window WINDOW 640 498 mouseup 1", "*");
    screen.expect("key t", "Tour, stop");
    screen.expect("key plus plus plus", "Walk");
    let kept = screen.home().join("unsaved");
    screen.until("a copy of the work", |_| {
        fs::read_dir(&kept).ok()?.flatten().find(|own| own.path().join("work.json").exists())
    });
    screen.kill();
    assert!(!folder.path().join("plans").exists());

    screen.open(&[&folder.path()]);
    screen.until("the offer", |screen| screen.title().contains("Restore unsaved work?").then_some(()));
    screen.until("the work", |screen| {
        screen.send("key Return sleep 0.5");
        screen.title().starts_with('*').then_some(())
    });
    screen.send("key ctrl+s");
    screen.until_saved();
    screen.send("key ctrl+q");
    assert!(screen.exit_status().success() && fs::read_dir(kept).unwrap().count() == 0);

    let library = support::open(folder.path(), &[]).campus.buildings[0].clone();
    assert!(library.centre.length() < 2.0, "{}", library.centre);
    let lines = lines_walked(folder.path());
    assert!(lines.iter().filter(west_to_east).count() >= 2, "the tour, and the check's walk along it");
    for point in lines.into_iter().flatten() {
        assert!(!library.outline.0.intersects(&campus_roam::campus::plane::coord(point)), "{point}");
    }
}
