//! What users have stored in format version 1, which has to open whole for ever.
//!
//! The files in `v1` are never edited. A new key gets a new file there, and a line in `v1.crc32`.

mod campus;
mod guards;
mod plans;
mod reading;
mod saving;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use campus_roam::{
    campus::{Building, Campus, Rect},
    formats,
    io::scene::{self, OpenRequest, Scene},
};
use glam::Vec2;
use serde::Serialize;
use serde_json::Value;

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1").join(name)
}

/// The names of all the files under `folder`, in order, with `/` between folders.
fn files_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.path() {
            inner if inner.is_dir() => names.extend(files_in(&inner).iter().map(|file| format!("{name}/{file}"))),
            _ => names.push(name),
        }
    }
    names.sort();
    names
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Scene,
    Plan,
    Settings,
}

impl Format {
    /// What the program makes of a file, under the file's own keys.
    fn read(self, bytes: &[u8]) -> Result<Value> {
        Ok(match self {
            Self::Scene => plain(&formats::scene::read("scene", bytes)?.0),
            Self::Plan => plain(&formats::plan::read("plan", bytes)?),
            Self::Settings => plain(&formats::settings::read("settings", bytes)?),
        })
    }
}

/// Every frozen scene, plan and settings file.
fn documents() -> Vec<(String, Format)> {
    let format = |name: &str| match name {
        _ if name.ends_with("settings.toml") => Format::Settings,
        _ if name.contains("/plans/") => Format::Plan,
        _ => Format::Scene,
    };
    let names = files_in(&frozen("")).into_iter().filter(|name| name.ends_with(".toml"));
    names.map(|name| (name.clone(), format(&name))).collect()
}

/// A frozen file as plain TOML, without any of the program's readers.
fn written(name: &str) -> Value {
    toml_edit::de::from_slice(&fs::read(frozen(name)).unwrap()).unwrap()
}

/// Going through text keeps an `f32` at its shortest digits.
fn plain(value: &impl Serialize) -> Value {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// The name that a style or a kind has in files.
fn word(value: &impl Serialize) -> String {
    plain(value).as_str().unwrap().to_lowercase()
}

fn open(path: PathBuf, plan: Option<&str>) -> Scene {
    scene::load(&OpenRequest { path, plan: plan.map(str::to_owned), ..OpenRequest::default() }, &|_, _| {}).unwrap()
}

/// Metres east and north of the middle of the map, to a decimetre.
fn east_north(point: Vec2) -> [f32; 2] {
    [tenths(point.x), tenths(-point.y)]
}

fn tenths(number: f32) -> f32 {
    (number * 10.0).round() / 10.0
}

fn building<'a>(campus: &'a Campus, id: &str) -> &'a Building {
    campus.standing().map(|(_, building)| building).find(|building| building.id == id).expect(id)
}

/// A building's name, its centre, and its size from west to east and from south to north.
fn footprint<'a>(campus: &'a Campus, id: &str) -> (&'a str, [f32; 2], [f32; 2]) {
    let building = building(campus, id);
    let size = Rect::of_shape(&building.outline.0).size();
    (building.names.name.as_deref().unwrap_or_default(), east_north(building.centre), size.to_array().map(tenths))
}

/// `size` is from west to east, from south to north, and up. A model's outline is traced, and so a little larger.
#[track_caller]
fn assert_model(campus: &Campus, id: &str, name: &str, centre: [f32; 2], size: [f32; 3]) {
    let (own_name, own_centre, outline) = footprint(campus, id);
    assert_eq!((own_name, own_centre, tenths(building(campus, id).height)), (name, centre, size[2]));
    assert!((0..2).all(|i| (0.0..0.4).contains(&(outline[i] - size[i]))), "{id} is {outline:?}");
}

/// A building's floors, roof and facade.
fn style(campus: &Campus, id: &str) -> String {
    let building = building(campus, id);
    let part = building.main_part().unwrap();
    format!("{} {} {}", building.floors, part.roof.unwrap().shape, part.style)
}
