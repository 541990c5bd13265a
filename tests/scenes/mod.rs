//! The files that users keep, and getting them in and out.

#[cfg(unix)]
mod confinement;
mod download;
mod gpx;
mod mangled;
mod mistakes;
mod network;
mod opening;
mod places;
mod saving;
mod settings;
mod stand_in;
mod table;
mod terminal;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use campus_roam::{
    formats::plan::BuildingEdit,
    io::scene::{self, OpenRequest, Scene},
};
use serde_json::json;
use tempfile::TempDir;

/// West, south, east and north of [`map_of`].
const BOX: &str = "-1.002,51.999,-0.998,52.001";

const SCENE: &str = "version = 1\n\n[[layers]]\nfile = \"map.json\"\n";

/// Overpass JSON: a row of square buildings, `way/ID` named `Hall ID`, beside a path.
fn map_of(ids: &[u32]) -> String {
    let node = |id: u32, lat: f64, lon: f64| json!({ "type": "node", "id": id, "lat": lat, "lon": lon });
    let mut elements = vec![node(1, 51.9995, -1.0015), node(2, 51.9995, -0.9985)];
    elements.push(json!({ "type": "way", "id": 900, "nodes": [1, 2], "tags": { "highway": "footway" } }));
    for &id in ids {
        let (west, first) = (-1.002 + f64::from(id) * 0.0008, id * 10);
        let corners = [(52.0, west), (52.0, west + 0.0003), (52.0002, west + 0.0003), (52.0002, west)];
        elements.extend((first..).zip(corners).map(|(id, (lat, lon))| node(id, lat, lon)));
        let tags = json!({ "building": "university", "name": format!("Hall {id}") });
        elements.push(
            json!({ "type": "way", "id": id, "nodes": [first, first + 1, first + 2, first + 3, first], "tags": tags }),
        );
    }
    json!({ "version": 0.6, "generator": "Overpass API", "elements": elements }).to_string()
}

/// A folder with `scene` as its scene file and a map of `way/1` to `way/3`.
fn folder_with(scene: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    put(&folder, "scene.toml", scene);
    put(&folder, "map.json", map_of(&[1, 2, 3]));
    folder
}

fn put(folder: impl AsRef<Path>, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.as_ref().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

fn text_of(folder: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(folder.as_ref().join(name)).unwrap()
}

/// Every file and folder under `folder`, hidden ones too.
fn contents(folder: impl AsRef<Path>) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(contents(&path));
        }
        found.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    found
}

fn refusal(request: &OpenRequest) -> String {
    format!("{:#}", scene::load(request, &|_, _| {}).map(drop).unwrap_err())
}

fn request(path: impl AsRef<Path>) -> OpenRequest {
    OpenRequest { path: path.as_ref().to_owned(), ..OpenRequest::default() }
}

fn move_east(scene: &mut Scene, id: &str, east: f64) {
    let mut plan = (*scene.campus.plan).clone();
    plan.buildings.insert(id.to_owned(), BuildingEdit { east, ..plan.buildings.get(id).cloned().unwrap_or_default() });
    scene.campus.apply(plan);
}

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}
