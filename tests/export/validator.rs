//! Exports of the campus, through Khronos's validator.

use campus_roam::io::{self, scene::Scene};

use crate::support::{data, open, real_campus, validation};

fn assert_no_error_or_warning(scene: &Scene) {
    let issues = validation(&io::glb::write(scene).unwrap());
    assert!(issues.is_empty(), "{} issues, the first being {}", issues.len(), issues[0]);
}

#[test]
#[ignore = "needs GLTF_VALIDATOR"]
fn the_built_in_campus_is_valid() {
    assert_no_error_or_warning(&open("demo", &[]));
}

#[test]
#[ignore = "needs GLTF_VALIDATOR and CAMPUS_TEST_DATA"]
fn real_maps_are_valid() {
    assert_no_error_or_warning(&real_campus());
    // Every shape of roof, then no building at all.
    for map in ["s3db-sergiev-posad.osm", "kumaraguru-walk.overpass.json"] {
        assert_no_error_or_warning(&open(data(&format!("maps/{map}")), &[]));
    }
}
