use std::sync::Arc;

use campus_roam::campus::{Way, impact::Impact, routes::RouteNetwork};
use glam::Vec3Swizzles;

use super::*;

/// The site, with a knoll 12 m high in its north-west, and a hummock on that.
fn hilly() -> Campus {
    let folder = site();
    let hills = "[hills]\nheight = 1\nspacing = 400\n\
        knolls = [{ at = [0.0012, -0.001], radius = 130, height = 12 }, { at = [0.0007, -0.0013], radius = 12, height = 2 }]\n";
    let scene = folder.path().join("scene.toml");
    fs::write(&scene, fs::read_to_string(&scene).unwrap() + hills).unwrap();
    open(&folder).campus
}

const CORNERS: [[f32; 2]; 4] = [[-125.0, -70.0], [-95.0, -70.0], [-95.0, -45.0], [-125.0, -45.0]];

fn fall(campus: &Campus) -> f32 {
    let heights = points(CORNERS).map(|corner| campus.terrain.height(corner));
    heights.into_iter().fold(f32::MIN, f32::max) - heights.into_iter().fold(f32::MAX, f32::min)
}

#[test]
fn a_new_building_stands_on_level_ground_at_the_height_of_its_door() {
    let mut campus = hilly();
    let hall = campus.draw_building(&points(CORNERS)).unwrap();
    let (building, mapped) = (&campus.buildings[2], campus.as_mapped());
    assert!(fall(mapped) > 2.0 && fall(&campus) < 0.01, "{} and {}", fall(mapped), fall(&campus));
    let door = building.doors[0].at;
    assert_near(building.base, door.y.into(), 0.01);
    assert_near(door.y, mapped.terrain.height(door.xz()).into(), 0.01);

    let samples = mapped.terrain.heights.iter().zip(&campus.terrain.heights);
    let dug: f32 = samples.map(|(was, now)| (was - now).max(0.0) * campus.terrain.cell.powi(2)).sum();
    let impact = Impact::new(&RouteNetwork::new(mapped), &RouteNetwork::new(&campus));
    assert!(dug > 750.0, "{dug}");
    assert_near(impact.earth_moved()[0], dug.into(), 1.0);

    campus.apply(campus.without(&[hall]));
    assert!(Arc::ptr_eq(&campus.terrain, &campus.as_mapped().terrain) && campus.earthworks.is_empty());
}

#[test]
fn the_ground_under_mapped_paths_and_buildings_stays() {
    let mut campus = hilly();
    campus.draw_building(&points([[-60.0, -80.0], [-14.0, -80.0], [-14.0, -4.0], [-60.0, -4.0]])).unwrap();
    campus.draw_path(&points([[-100.0, 20.0], [-100.0, -120.0]])).unwrap();
    let mapped = campus.as_mapped();
    assert_eq!(campus.earthworks.len(), 2);
    let along_path = (-150..150).map(|x| Vec2::new(x as f32, 0.0));
    let walls = mapped.buildings[0].outline.0[0].exterior().coords().map(|at| Vec2::new(at.x as f32, at.y as f32));
    along_path.chain(walls).for_each(|at| assert_eq!(campus.terrain.height(at), mapped.terrain.height(at), "{at}"));
}

#[test]
fn a_new_path_is_level_across_and_more_even_along() {
    let mut campus = hilly();
    campus.draw_path(&points([[-200.0, -78.0], [-60.0, -78.0]])).unwrap();
    let steepest = |campus: &Campus, step: Vec2| {
        let rise = |at: Vec2| (campus.terrain.height(at + step) - campus.terrain.height(at - step)).abs() / 2.0;
        (-190..-70).map(|x| rise(Vec2::new(x as f32, -78.0))).fold(0.0, f32::max)
    };
    let mapped = campus.as_mapped();
    assert!(steepest(mapped, Vec2::Y) > 0.1 && steepest(&campus, Vec2::Y) < 0.005);
    assert!(steepest(&campus, Vec2::X) < 0.5 * steepest(mapped, Vec2::X));
    let path: &Way = campus.ways.last().unwrap();
    path.points.iter().for_each(|at| assert_near(at.y, campus.terrain.height(at.xz()).into(), 0.001));
}
