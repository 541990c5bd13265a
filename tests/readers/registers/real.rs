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
    readers::{assert_says, read},
    support::{data, open},
};

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn ubc_s_geopackage_gives_its_buildings_with_the_floors_of_their_records() {
    let (_folder, scene, _) = new_scene(&[data("estates/ubc-buildings-gpkg.zip")], &[]);
    let campus = open(scene, &[]).campus;
    assert_eq!(campus.buildings.len(), 270);
    let tower = campus.buildings.iter().find(|building| building.id == "BUTO").unwrap();
    assert_eq!((tower.names.name.as_deref(), tower.floors), (Some("Buchanan Tower"), 15));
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
    // The register has no paths, so each route begins in front of a door with steps, where that door is the nearest.
    for (building, own) in campus.buildings.iter().enumerate() {
        let Some(door) = own.doors.iter().find(|door| !door.access.is_step_free()) else { continue };
        let from = Target::Point(door.at.xz() + 4.0 * door.facing);
        let Ok(route) = network.between(from, Target::Building(building), RouteOptions::new(true)) else { continue };
        if route.is_partial {
            assert_says(&route.warnings.concat(), "nearest point that can be reached");
            continue;
        }
        let at = campus.buildings[building].doors.iter().map(|door| door.at.xz());
        let at = at.min_by_key(|at| at.distance(route.points.last().unwrap().xz()).to_bits()).unwrap();
        // Some doorways have a door of each kind.
        let near: Vec<bool> = doors.iter().filter(|(own, _)| own.distance(at) < 4.0).map(|door| door.1).collect();
        assert!(near.is_empty() || near.contains(&false), "{}", own.id);
        routes += 1;
    }
    assert!(routes > 10, "{routes}");
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn overture_s_buildings_keep_their_names_and_heights() {
    let map = read(fs::read(data("survey/overture-charleston.geojson")).unwrap());
    let count = |key| map.features.iter().filter(|feature| feature.tags.has(key)).count();
    assert_eq!(["building", "height", "name"].map(count), [1501, 1010, 119]);
}
