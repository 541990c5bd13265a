//! Measuring a campus from point clouds, surface models and city models.

mod city;
mod clouds;
mod damage;
mod keeping;
mod precedence;
mod real;
pub mod town;

use std::path::{Path, PathBuf};

use anyhow::Result;
use campus_roam::{
    campus::{Building, Campus},
    io::scene::{self, OpenRequest, Scene, SurveyFiles},
};

fn try_open(path: impl AsRef<Path>, files: &[PathBuf], crs: Option<&str>) -> Result<Scene> {
    let survey = SurveyFiles { files: files.to_vec(), crs: crs.map(str::to_owned), or_alone: false };
    scene::load(&OpenRequest { path: path.as_ref().to_owned(), survey, ..OpenRequest::default() }, &|_, _| {})
}

fn open(path: impl AsRef<Path>, files: &[PathBuf]) -> Campus {
    try_open(path, files, None).unwrap().campus
}

fn refusal(path: impl AsRef<Path>, files: &[PathBuf]) -> String {
    format!("{:#}", try_open(path, files, None).map(drop).unwrap_err())
}

fn building<'a>(campus: &'a Campus, id: &str) -> &'a Building {
    campus.buildings.iter().find(|building| building.id == id).unwrap_or_else(|| panic!("no {id}"))
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}
