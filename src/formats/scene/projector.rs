//! Projectors, on a campus or in a room of their own.

use std::{fmt, fmt::Display, ops::RangeInclusive};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{FixturePiece, Kind, LookAt, SceneFile};
use crate::formats::{
    document::{Document, KeyPath, is_default},
    geodesy::LatLon,
};

pub(crate) const MAX_PROJECTORS: usize = 8;
pub(crate) const THROW_RATIOS: RangeInclusive<f32> = 0.2..=20.0;
pub(crate) const BRIGHTNESS: RangeInclusive<f32> = 0.0..=4.0;
const MAX_MODELS: usize = 16;

/// A lamp that casts a picture. `At` is a latitude and a longitude, or in a room x and z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Projector<At = LatLon> {
    pub at: At,
    /// Of the lens, above the ground.
    #[serde(default = "usual_height")]
    pub height: f32,
    /// Degrees clockwise from north.
    #[serde(default)]
    pub heading: f32,
    /// Degrees upward.
    #[serde(default)]
    pub pitch: f32,
    /// The distance to a screen, over the width of the frame on it.
    #[serde(default = "usual_throw")]
    pub throw_ratio: f32,
    /// Of the frame that the picture is fitted in; the picture's own unless given.
    pub aspect: Option<Aspect>,
    /// A photo or a video; a test slide unless given.
    pub file: Option<String>,
    /// Casts a round pattern in place of the picture.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spotlight: bool,
    #[serde(default = "usual_brightness")]
    pub brightness: f32,
}

fn usual_height() -> f32 {
    1.4
}

fn usual_throw() -> f32 {
    1.5
}

fn usual_brightness() -> f32 {
    1.0
}

impl<At> Projector<At> {
    pub fn new(at: At) -> Self {
        Self {
            at,
            height: usual_height(),
            heading: 0.0,
            pitch: 0.0,
            throw_ratio: usual_throw(),
            aspect: None,
            file: None,
            spotlight: false,
            brightness: usual_brightness(),
        }
    }

    fn check(&self, key: KeyPath, document: &Document) -> Result<()> {
        let within = document.members_within(key);
        within("height", self.height, 0.0..=50_000.0, "metres")?;
        within("heading", self.heading, -3600.0..=3600.0, "degrees")?;
        within("pitch", self.pitch, -90.0..=90.0, "degrees")?;
        within("throw_ratio", self.throw_ratio, THROW_RATIOS, "")?;
        within("brightness", self.brightness, BRIGHTNESS, "")
    }
}

/// A width and a height, written `"16:9"` or `1.78`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenAspect", into = "String")]
pub struct Aspect(pub f32, pub f32);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected an aspect, such as \"16:9\" or 1.78")]
enum WrittenAspect {
    Number(f32),
    Text(String),
}

impl Aspect {
    pub fn ratio(self) -> f32 {
        self.0 / self.1
    }
}

impl TryFrom<WrittenAspect> for Aspect {
    type Error = &'static str;

    fn try_from(written: WrittenAspect) -> Result<Self, Self::Error> {
        let parse = |text: &str| {
            let (width, height) = text.split_once([':', '/', 'x', 'X', '×']).unwrap_or((text, "1"));
            Some(Self(width.trim().parse().ok()?, height.trim().parse().ok()?))
        };
        let aspect = match written {
            WrittenAspect::Number(ratio) => Some(Self(ratio, 1.0)),
            WrittenAspect::Text(text) => parse(&text),
        };
        let sound = aspect.filter(|aspect| aspect.0 > 0.0 && (0.1..=10.0).contains(&aspect.ratio()));
        sound.ok_or("an aspect is a width and a height, such as \"16:9\", from \"1:10\" to \"10:1\"")
    }
}

impl Display for Aspect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.0, self.1)
    }
}

impl From<Aspect> for String {
    fn from(aspect: Aspect) -> Self {
        aspect.to_string()
    }
}

/// A floor and two walls, whose corner is the origin. x runs east along one wall, and z south along the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Room {
    pub(crate) size: [f32; 3],
    pub(crate) view: Option<LookAt>,
    /// Where the lamp hangs that lights the room.
    pub(crate) lamp: [f32; 3],
    /// Whether that lamp throws shadows on the floor and the walls.
    pub(crate) planar_shadows: bool,
    /// Shows only what the projector lights.
    pub(crate) light_alone: bool,
    pub rotating: bool,
    /// Otherwise it turns back before it faces out of the room.
    pub(crate) full_circle: bool,
    /// Degrees a second, clockwise.
    pub(crate) speed: f32,
    pub(crate) corrections: ProjectionCorrections,
    pub projector: Projector<[f32; 2]>,
    #[serde(deserialize_with = "super::fixture::few_pieces")]
    pub(crate) objects: Vec<FixturePiece>,
    pub(crate) models: Vec<RoomModel>,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            size: [6.0, 3.2, 6.0],
            view: None,
            lamp: [4.6, 3.0, 3.4],
            planar_shadows: true,
            light_alone: false,
            rotating: true,
            full_circle: false,
            speed: 15.0,
            corrections: ProjectionCorrections::default(),
            projector: Projector { heading: 315.0, ..Projector::new([3.5, 3.5]) },
            objects: Vec::new(),
            models: Vec::new(),
        }
    }
}

/// Switches for the faults of projective texturing. Each keeps the light from somewhere that a bare projective texture
/// would put it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ProjectionCorrections {
    /// From behind the lens.
    pub(crate) behind: bool,
    /// From faces that are turned away.
    pub(crate) facing: bool,
    /// From what an object hides.
    pub(crate) occlusion: bool,
}

impl Default for ProjectionCorrections {
    fn default() -> Self {
        Self { behind: true, facing: true, occlusion: true }
    }
}

/// A model that stands in the projector's room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomModel {
    pub(crate) model: String,
    /// The middle of its underside.
    pub(crate) at: [f32; 3],
    /// Metres along its longest side; as the file has it unless given.
    pub(crate) size: Option<f32>,
    /// Degrees clockwise.
    #[serde(default)]
    pub(crate) turn: f32,
}

pub(super) fn check(file: &SceneFile, document: &Document) -> Result<()> {
    let help = "[[projectors]] stand on a campus; a room has one, under [room.projector]";
    let at_home = file.kind == Kind::Campus || file.projectors.is_empty();
    ensure!(at_home, document.mistake(&[&"projectors"], "this scene is not a campus", help));
    let (message, help) = (format!("a scene has at most {MAX_PROJECTORS} projectors"), "remove some");
    ensure!(
        file.projectors.len() <= MAX_PROJECTORS,
        document.mistake(&[&"projectors", &MAX_PROJECTORS], &message, help)
    );
    for (i, projector) in file.projectors.iter().enumerate() {
        projector.check(&[&"projectors", &i], document)?;
    }

    let Some(room) = &file.room else { return Ok(()) };
    let help = "write `kind = \"projector\"` at the top";
    ensure!(file.kind == Kind::Projector, document.mistake(&[&"room"], "only a projector scene has a room", help));
    let lengths = |key: KeyPath, numbers: &[f32], least: f32| {
        numbers.iter().try_for_each(|&number| document.within(key, number, least..=100.0, "metres"))
    };
    lengths(&[&"room", &"size"], &room.size, 1.0)?;
    lengths(&[&"room", &"lamp"], &room.lamp, 0.2)?;
    lengths(&[&"room", &"projector", &"at"], &room.projector.at, 0.0)?;
    document.within(&[&"room", &"speed"], room.speed, -360.0..=360.0, "degrees a second")?;
    room.projector.check(&[&"room", &"projector"], document)?;
    let message = format!("a room has at most {MAX_MODELS} models");
    ensure!(
        room.models.len() <= MAX_MODELS,
        document.mistake(&[&"room", &"models", &MAX_MODELS], &message, "remove some")
    );
    for (i, model) in room.models.iter().enumerate() {
        lengths(&[&"room", &"models", &i, &"at"], &model.at, -100.0)?;
        lengths(&[&"room", &"models", &i, &"size"], model.size.as_slice(), 0.01)?;
        document.within(&[&"room", &"models", &i, &"turn"], model.turn, -3600.0..=3600.0, "degrees")?;
    }
    room.view.iter().try_for_each(|view| view.check(&[&"room", &"view"], document))
}
