//! A visitor's own settings, remembered between runs.

use std::{collections::BTreeMap, ops::RangeInclusive};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::document::Document;

/// The newest format that is read, and the one that is written.
pub(crate) const VERSION: u32 = 1;

/// The file in which every setting has its default.
pub(crate) const EMPTY: &str = "# Campus Roam settings. Whatever is left out has its default.\nversion = 1\n";

/// The contents of a visitor's settings file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: u32,
    /// Degrees from the bottom of the picture to the top.
    pub field_of_view: f32,
    /// Multiplies how far the mouse turns the view.
    pub sensitivity: f32,
    /// Whether moving the mouse forward looks down.
    pub invert: bool,
    /// Metres.
    pub eye_height: f32,
    pub ui_scale: f32,
    /// Multiplies the scene's speeds.
    pub speed: f32,
    /// Whether tours cut between stops.
    pub reduced_motion: bool,
    pub labels: bool,
    pub minimap: bool,
    /// Whether routes have to be usable in a wheelchair.
    pub step_free: bool,
    /// The steepest slope of a step-free route, in percent.
    pub max_slope: f32,
    /// A code such as `zh`; the browser's or the system's language unless given.
    pub language: Option<String>,
    /// Key names by action, for the actions whose keys have been changed.
    pub keys: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            field_of_view: 55.0,
            sensitivity: 1.0,
            invert: false,
            eye_height: 1.65,
            ui_scale: 1.0,
            speed: 1.0,
            reduced_motion: false,
            labels: true,
            minimap: true,
            step_free: false,
            max_slope: 8.0,
            language: None,
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub(crate) const FIELD_OF_VIEW: RangeInclusive<f32> = 30.0..=110.0;
    pub(crate) const SENSITIVITY: RangeInclusive<f32> = 0.1..=5.0;
    pub(crate) const EYE_HEIGHT: RangeInclusive<f32> = 0.8..=2.2;
    pub const UI_SCALE: RangeInclusive<f32> = 0.5..=3.0;
    pub(crate) const SPEED: RangeInclusive<f32> = 0.1..=10.0;
    pub(crate) const MAX_SLOPE: RangeInclusive<f32> = 1.0..=30.0;

    /// Each number with its key, its range and its unit.
    fn numbers(&self) -> [(&'static str, f32, RangeInclusive<f32>, &'static str); 6] {
        [
            ("field_of_view", self.field_of_view, Self::FIELD_OF_VIEW, "degrees"),
            ("sensitivity", self.sensitivity, Self::SENSITIVITY, ""),
            ("eye_height", self.eye_height, Self::EYE_HEIGHT, "metres"),
            ("ui_scale", self.ui_scale, Self::UI_SCALE, ""),
            ("speed", self.speed, Self::SPEED, ""),
            ("max_slope", self.max_slope, Self::MAX_SLOPE, "percent"),
        ]
    }

    /// As a browser keeps them, since the viewer has no reader for TOML. None if they are broken or too new.
    pub(crate) fn from_json(text: &str) -> Option<Self> {
        let is_in_range = |own: &Self| own.numbers().iter().all(|(_, number, range, _)| range.contains(number));
        serde_json::from_str(text).ok().filter(|own: &Self| own.version == VERSION && is_in_range(own))
    }
}

/// `name` is what messages call the file.
pub fn read(name: &str, bytes: &[u8]) -> Result<Settings> {
    Ok(parse(name, bytes)?.1)
}

fn parse(name: &str, bytes: &[u8]) -> Result<(Document, Settings)> {
    let document = Document::parse(name, bytes, VERSION)?;
    let settings: Settings = document.read()?;
    for (key, number, range, unit) in settings.numbers() {
        document.within(&[&key], number, range, unit)?;
    }
    Ok((document, settings))
}

/// The file `written`, changed to hold `settings`. Fails if it is broken, or if the result would be.
pub(crate) fn rewrite(name: &str, written: &[u8], settings: &Settings) -> Result<Vec<u8>> {
    let (document, old) = parse(name, written)?;
    let bytes = document.to_bytes(&document.rewritten(&old, settings)?);
    read(name, &bytes)?;
    Ok(bytes)
}
