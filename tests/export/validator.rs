//! Khronos's validator, from `npm install --prefix FOLDER gltf-validator`, with `GLTF_VALIDATOR` naming that folder.

use std::{fs, process::Command};

use campus_roam::io::{self, scene::Scene};
use serde_json::Value;

use crate::support::{data, open, real_campus};

const SCRIPT: &str = "require('gltf-validator')
    .validateBytes(new Uint8Array(fs.readFileSync(process.argv[1])), { maxIssues: 0 })
    .then(report => console.log(JSON.stringify(report.issues.messages.filter(issue => issue.severity < 2))))";

fn assert_no_error_or_warning(scene: &Scene) {
    let folder = std::env::var_os("GLTF_VALIDATOR").expect("GLTF_VALIDATOR names a folder with node_modules");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, io::glb::write(scene).unwrap()).unwrap();
    let output = Command::new("node").current_dir(folder).args(["-e", SCRIPT]).arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let issues: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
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
