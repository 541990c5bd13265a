//! What the tests share.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use campus_roam::io::scene::{self, Request, Scene};
use proptest::test_runner::{Config, RngSeed};

/// A file of real data, such as `maps/uvic.osm`.
pub fn data(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("CAMPUS_TEST_DATA").expect("CAMPUS_TEST_DATA names the folder of real data")).join(name)
}

pub fn open(path: impl Into<PathBuf>, dem: &[PathBuf]) -> Scene {
    scene::load(&Request { path: path.into(), dem: dem.to_vec(), plan: None }, &|_, _| {}).unwrap()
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

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
