//! What the tests share.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use campus_roam::io::scene::{self, OpenRequest, Scene};
use proptest::test_runner::{Config, RngSeed};

/// A file of real data, such as `maps/uvic.osm`.
pub fn data(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("CAMPUS_TEST_DATA").expect("CAMPUS_TEST_DATA names the folder of real data")).join(name)
}

pub fn open(path: impl Into<PathBuf>, dem: &[PathBuf]) -> Scene {
    scene::load(&OpenRequest { path: path.into(), dem: dem.to_vec(), ..OpenRequest::default() }, &|_, _| {}).unwrap()
}

/// One of the small maps in `tests/cases`, on the elevation of the same name if there is any.
pub fn case(name: &str) -> Scene {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name);
    let dem: Vec<PathBuf> = [path.with_extension("tif")].into_iter().filter(|dem| dem.exists()).collect();
    open(path.with_extension("osm"), &dem)
}

/// The University of Washington, on its hill.
pub fn real_campus() -> Scene {
    open(data("maps/uw-seattle-campus.osm.pbf"), &[data("elevation/seattle-srtm1-4326.tif")])
}

pub fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_campus"))
}

pub fn campus(args: &[&dyn AsRef<OsStr>]) -> Output {
    command().args(args).output().unwrap()
}

/// The errors and warnings that Khronos's validator has for a GLB file.
///
/// It comes from `npm install --prefix FOLDER gltf-validator`, with `GLTF_VALIDATOR` naming that folder.
pub fn validation(glb: &[u8]) -> Vec<serde_json::Value> {
    const SCRIPT: &str = "require('gltf-validator')
        .validateBytes(new Uint8Array(fs.readFileSync(process.argv[1])), { maxIssues: 0 })
        .then(report => console.log(JSON.stringify(report.issues.messages.filter(issue => issue.severity < 2))))";
    let folder = std::env::var_os("GLTF_VALIDATOR").expect("GLTF_VALIDATOR names a folder with node_modules");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, glb).unwrap();
    let output = Command::new("node").current_dir(folder).args(["-e", SCRIPT]).arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
