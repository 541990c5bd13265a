//! The University of British Columbia's registers, and Overture's Charleston.

use std::fs;

use campus_roam::{
    campus::{
        routes::{RouteNetwork, RouteOptions},
        search::Target,
    },
    formats::{geodesy::LatLon, map::Shape},
};
use glam::{Vec2, Vec3Swizzles};

use super::new_scene;
use crate::{
    readers::read,
    support::{data, open},
};

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn ubc_s_geopackage_gives_its_buildings_with_the_floors_of_their_records() {
    let (_folder, scene, _) = new_scene(&[data("estates/ubc-buildings-gpkg.zip")], &[]);
    let campus = open(scene, &[]).campus;
    assert_eq!(campus.buildings.len(), 270);
    let tower = campus.buildings.iter().find(|building| building.id == "BUTO").unwrap();
    assert_eq!((tower.names.name.as_deref(), tower.floors), (Some("Buchanan Tower"), 13));
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn no_step_free_route_at_ubc_ends_at_a_door_with_steps() {
    let maps = ["maps/ubc-vancouver.geojson", "estates/ubc-entrances.geojson", "estates/ubc-trees.csv"].map(data);
    let (_folder, scene, _) = new_scene(&maps, &[]);
    let campus = open(scene, &[]).campus;
    assert!(campus.trees.iter().filter(|tree| !tree.invented).count() > 8000);
    let doors = read(fs::read(&maps[1]).unwrap()).features;
    let doors = doors.iter().filter_map(|door| {
        let Shape::Point(at) = door.shape else { return None };
        Some((campus.frame.local(LatLon { lat: at.y, lon: at.x }), door.tags.is("wheelchair", "no")))
    });
    let doors: Vec<(Vec2, bool)> = doors.collect();
    let (network, mut routes) = (RouteNetwork::new(&campus), 0);
    let with_steps = |&i: &usize| campus.buildings[i].doors.iter().any(|door| !door.access.is_step_free());
    for building in (0..campus.buildings.len()).filter(with_steps) {
        let Ok(route) = network.between(Target::Point(Vec2::ZERO), Target::Building(building), RouteOptions::new(true))
        else {
            continue;
        };
        let at = campus.buildings[building].doors.iter().map(|door| door.at.xz());
        let at = at.min_by_key(|at| at.distance(route.points.last().unwrap().xz()).to_bits()).unwrap();
        let (nearest, has_steps) = doors.iter().min_by_key(|(own, _)| own.distance(at).to_bits()).unwrap();
        assert!(!has_steps || nearest.distance(at) > 4.0, "{}", campus.buildings[building].id);
        routes += 1;
    }
    assert!(routes > 50, "{routes}");
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn overture_s_buildings_keep_their_names_and_heights() {
    let map = read(fs::read(data("survey/overture-charleston.geojson")).unwrap());
    let count = |key| map.features.iter().filter(|feature| feature.tags.has(key)).count();
    assert_eq!(["building", "height", "name"].map(count), [1501, 1010, 119]);
}
