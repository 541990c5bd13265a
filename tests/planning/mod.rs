//! Plans: what they do to the campus, their files, and work that is not yet saved.

mod buildings;
mod corners;
mod drafts;
mod earthworks;
mod format;
mod grounds;
mod random;
mod sizing;
mod snapping;

use std::fs;

use campus_roam::{
    campus::{Campus, edit::CampusObject},
    formats::plan::{BuildingEdit, Plan},
    io::scene::Scene,
};
use glam::Vec2;
use tempfile::TempDir;

use crate::support;

/// A scene folder on flat ground at 0° N, 0° E, where 0.0001° is 11.1 m.
///
/// A path runs east and west through the middle. North of it stand a library of 4 floors, 22 m wide and 14 m deep,
/// with a cafe in it, and 100 m further east a hall. A hedge runs 22 m south of the path, and a tree stands beyond.
fn site() -> TempDir {
    const MAP: &str = r#"<osm version="0.6">
      <bounds minlat="-0.002" minlon="-0.002" maxlat="0.002" maxlon="0.002"/>
      <node id="1" lat="0" lon="-0.0015"/> <node id="2" lat="0" lon="0.0015"/>
      <node id="3" lat="0.00027" lon="-0.0001"/> <node id="4" lat="0.00027" lon="0.0001"/>
      <node id="5" lat="0.0004" lon="0.0001"/> <node id="6" lat="0.0004" lon="-0.0001"/>
      <node id="7" lat="0.00027" lon="0.0008"/> <node id="8" lat="0.00027" lon="0.001"/>
      <node id="9" lat="0.0004" lon="0.001"/> <node id="10" lat="0.0004" lon="0.0008"/>
      <node id="11" lat="-0.0002" lon="-0.002"/> <node id="12" lat="-0.0002" lon="0.002"/>
      <node id="13" lat="-0.0006" lon="0"><tag k="natural" v="tree"/></node>
      <node id="14" lat="0.00033" lon="0"><tag k="amenity" v="cafe"/><tag k="name" v="Beans"/></node>
      <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="footway"/></way>
      <way id="2"><nd ref="3"/><nd ref="4"/><nd ref="5"/><nd ref="6"/><nd ref="3"/>
        <tag k="building" v="university"/><tag k="name" v="Library"/><tag k="building:levels" v="4"/>
        <tag k="roof:shape" v="flat"/><tag k="building:material" v="brick"/></way>
      <way id="3"><nd ref="7"/><nd ref="8"/><nd ref="9"/><nd ref="10"/><nd ref="7"/>
        <tag k="building" v="university"/><tag k="name" v="Hall"/></way>
      <way id="4"><nd ref="11"/><nd ref="12"/><tag k="barrier" v="hedge"/></way>
    </osm>"#;
    const SCENE: &str =
        "version = 1 # ours\ntime_zone = \"UTC\"\nlayers = [{ file = \"map.osm\" }]\nlook = { planting = false }\n";
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("map.osm"), MAP).unwrap();
    fs::write(folder.path().join("scene.toml"), SCENE).unwrap();
    folder
}

const LIBRARY: CampusObject = CampusObject::Building(0);
const HALL: CampusObject = CampusObject::Building(1);

fn open(folder: &TempDir) -> Scene {
    support::open(folder.path(), &[])
}

fn campus() -> Campus {
    open(&site()).campus
}

fn change(campus: &mut Campus, id: &str, change: impl FnOnce(&mut BuildingEdit)) {
    let mut plan = Plan::clone(&campus.plan);
    plan.change(id, change);
    campus.apply(plan);
}

fn points<const N: usize>(points: [[f32; 2]; N]) -> [Vec2; N] {
    points.map(Vec2::from)
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
