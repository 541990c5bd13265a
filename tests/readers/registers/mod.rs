//! An estates office's own files.
//!
//! GDAL 3.6 wrote the shapefile, the KML and the GeoPackage in `files` from the outlines in `halls.geojson`. The
//! shapefile is in Windows-1252, and it and the GeoPackage are in UTM zone 30.

mod bad_input;
mod formats;
mod meanings;
mod real;
mod scenes;

use std::{
    fs,
    path::{Path, PathBuf},
};

use campus_roam::formats::map::{MapData, Shape};
use tempfile::TempDir;

use super::samples;
use crate::support::campus;

const SHAPEFILE: [&str; 5] = ["halls.shp", "halls.shx", "halls.dbf", "halls.prj", "halls.cpg"];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/readers/registers/files").join(name)
}

fn file(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap()
}

/// The shapefile in a zip, with what `change` makes of each of its files.
fn zipped_shapefile(change: impl Fn(&str, Vec<u8>) -> Option<Vec<u8>>) -> Vec<u8> {
    let files: Vec<_> = SHAPEFILE.into_iter().filter_map(|name| Some((name, change(name, file(name))?))).collect();
    samples::zip(&files.iter().map(|(name, bytes)| (*name, &bytes[..])).collect::<Vec<_>>())
}

/// The GeoPackage once `sql` has run on it.
fn geopackage_after(sql: &str) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    let copy = folder.path().join("estate.gpkg");
    fs::write(&copy, file("estate.gpkg")).unwrap();
    rusqlite::Connection::open(&copy).unwrap().execute_batch(sql).unwrap();
    fs::read(copy).unwrap()
}

/// The longitude and latitude of each point, to about a decimetre.
fn points(map: &MapData) -> Vec<[f64; 2]> {
    let shapes = map.features.iter().map(|feature| &feature.shape);
    let points = shapes.filter_map(|shape| if let Shape::Point(at) = shape { Some([at.x, at.y]) } else { None });
    points.map(|at| at.map(|degrees| (degrees * 1e6).round() / 1e6)).collect()
}

/// A folder in which `campus new` has made `scene` of the maps, and what it said.
#[track_caller]
fn new_scene(maps: &[PathBuf], options: &[&str]) -> (TempDir, PathBuf, String) {
    let folder = TempDir::new().unwrap();
    let scene = folder.path().join("scene");
    let mut args: Vec<&dyn AsRef<std::ffi::OsStr>> = vec![&"new", &scene, &"--map"];
    args.extend(maps.iter().map(|map| map as &dyn AsRef<_>));
    args.extend(options.iter().map(|option| option as &dyn AsRef<_>));
    let output = campus(&args);
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{said}");
    (folder, scene, said)
}
