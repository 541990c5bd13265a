//! The University of British Columbia's registers, and Overture's Charleston.

use std::fs;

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
    assert_eq!((tower.names.name.as_deref(), tower.floors), (Some("Buchanan Tower"), 15));
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn overture_s_buildings_keep_their_names_and_heights() {
    let map = read(fs::read(data("survey/overture-charleston.geojson")).unwrap());
    let count = |key| map.features.iter().filter(|feature| feature.tags.has(key)).count();
    assert_eq!(["building", "height", "name"].map(count), [1501, 1010, 119]);
}
