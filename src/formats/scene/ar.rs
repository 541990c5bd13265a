//! The `[ar]` table.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Kind, SceneFile};
use crate::formats::{dictionary::Dictionary, document::Document};

/// The settings of a scene that stands things on markers in a camera's picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ar {
    /// A photo, a video or `webcam`; a generated feed unless given.
    pub(crate) source: Option<String>,
    /// The frame of a video or of the generated feed that `render` draws.
    pub(crate) frame: u64,
    pub(crate) calibration: Option<String>,
    pub(crate) dictionary: String,
    /// Metres along a side of the black square.
    pub(crate) marker_size: f64,
    /// The marker that is printed, and that the generated feed shows.
    pub(crate) marker_id: u32,
    /// The model or the campus, if one is given, else axes.
    pub(crate) show: Option<Overlay>,
    pub(crate) model: Option<String>,
    /// A scene or a map, for the miniature.
    pub(crate) campus: Option<String>,
    /// Of the model or the miniature, in sides of the marker.
    pub(crate) width: Option<f32>,
}

impl Default for Ar {
    fn default() -> Self {
        Self {
            source: None,
            frame: 0,
            calibration: None,
            dictionary: "original".to_owned(),
            marker_size: 0.08,
            marker_id: 23,
            show: None,
            model: None,
            campus: None,
            width: None,
        }
    }
}

/// What stands on each marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Overlay {
    Axes,
    Model,
    Campus,
}

impl Ar {
    pub(crate) fn overlay(&self) -> Overlay {
        let given = self.model.as_ref().map(|_| Overlay::Model).or(self.campus.as_ref().map(|_| Overlay::Campus));
        self.show.or(given).unwrap_or(Overlay::Axes)
    }
}

/// The number or name of the camera that a source means: `webcam`, `webcam:1`, `webcam:NAME` or `/dev/video0`.
pub(crate) fn webcam(source: &str) -> Option<&str> {
    let device = source.starts_with("/dev/video").then_some(source);
    source.strip_prefix("webcam:").or((source == "webcam").then_some("0")).or(device)
}

pub(super) fn check(file: &SceneFile, document: &Document) -> Result<()> {
    let Some(ar) = &file.ar else { return Ok(()) };
    let help = "put `kind = \"ar\"` at the top of the file";
    ensure!(file.kind == Kind::Ar, document.mistake(&[&"ar"], "only an AR scene has this table", help));
    let mistake = |key: &str, help: &str| document.mistake(&[&"ar", &key], "this cannot be used", help);
    let dictionary = ar.dictionary.parse::<Dictionary>().map_err(|error| mistake("dictionary", &error.to_string()))?;
    dictionary.cells(ar.marker_id).map_err(|error| mistake("marker_id", &error.to_string()))?;
    ensure!(ar.overlay() != Overlay::Model || ar.model.is_some(), mistake("show", "add `model = \"FILE\"`"));
    document.within(&[&"ar", &"marker_size"], ar.marker_size, 0.005..=3.0, "metres")?;
    document.within(&[&"ar", &"width"], ar.width.unwrap_or(1.0), 0.1..=20.0, "marker sides")
}
