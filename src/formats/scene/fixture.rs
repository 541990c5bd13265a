//! Things that a scene places itself, and the joints that move them.
//!
//! A piece's x axis points right and z out of its front, as one faces it, and y points up. Lengths are metres, and
//! angles are degrees clockwise, seen from the end that the axis points to.

use std::{fmt, ops::RangeInclusive};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, Visitor},
};

use super::{Landmark, Units, UpAxis};
use crate::formats::{geodesy::LatLon, style::Colour};

pub(crate) const MAX_PROPS: usize = 1_000;
/// In the whole scene, with every repeated copy counted.
pub(crate) const MAX_PIECES: usize = 20_000;
/// Pieces within pieces.
pub(crate) const MAX_DEPTH: usize = 12;
pub(crate) const MAX_SIDES: u32 = 48;
const LENGTHS: RangeInclusive<f32> = -500.0..=500.0;
const ANGLES: RangeInclusive<f32> = -3600.0..=3600.0;

/// A thing that a scene places on the campus, made of pieces that may move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Fixture {
    pub name: Option<String>,
    /// On a building, this is the place where the map has it, before any plan.
    pub at: LatLon,
    /// The way that its front faces, clockwise from north.
    #[serde(default)]
    pub heading: f32,
    /// Above the ground, or above the building's ground floor.
    #[serde(default)]
    pub(crate) height: f32,
    /// The id of the building that carries it.
    pub(crate) building: Option<String>,
    pub(crate) kind: Option<PropKind>,
    /// Moves the whole thing.
    pub(crate) joint: Option<Joint>,
    #[serde(default)]
    pub(crate) pieces: Vec<FixturePiece>,
}

/// A `shape`, a `kind` of street furniture, a `model`, or with none only a group.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub(crate) struct FixturePiece {
    pub(crate) shape: Option<Primitive>,
    pub(crate) kind: Option<PropKind>,
    pub(crate) model: Option<String>,
    /// The one node of the model to show, which the prop's other pieces then lack.
    pub(crate) node: Option<String>,
    pub(crate) units: Units,
    pub(crate) up: UpAxis,
    pub(crate) scale: Option<f32>,
    /// Of the box that the shape fills.
    pub(crate) size: Option<[f32; 3]>,
    /// Of a round shape; they follow its size unless given.
    pub(crate) sides: Option<u32>,
    /// From the parent's origin to this piece's: the middle of a shape, or the foot of a kind.
    pub(crate) offset: [f32; 3],
    /// About x, then y, then z.
    pub(crate) turn: [f32; 3],
    /// The parent's unless given.
    pub(crate) colour: Option<Colour>,
    pub(crate) glow: bool,
    /// Seconds from one flash to the next.
    pub(crate) blink: Option<f32>,
    pub(crate) repeat: Option<Repeat>,
    pub(crate) joint: Option<Joint>,
    pub(crate) pieces: Vec<FixturePiece>,
}

/// Street furniture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PropKind {
    Lamp,
    Bench,
    Bin,
    BikeRack,
    Bollard,
    BusStop,
    Flagpole,
    Fountain,
    Statue,
    /// An abstract artwork.
    Sculpture,
    Floodlight,
}

impl PropKind {
    pub const ALL: [Self; 11] = {
        use PropKind::*;
        [Lamp, Bench, Bin, BikeRack, Bollard, BusStop, Flagpole, Fountain, Statue, Sculpture, Floodlight]
    };
}

/// A simple solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Primitive {
    Box,
    Cylinder,
    Cone,
    Sphere,
}

/// Copies of a piece in a row or a ring. Each copy is the last one, turned about the parent's origin and then moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Repeat {
    pub(crate) count: u32,
    #[serde(default)]
    pub(crate) step: [f32; 3],
    #[serde(default)]
    pub(crate) turn: [f32; 3],
}

/// How a piece moves against its parent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct Joint {
    pub(crate) kind: JointKind,
    pub(crate) axis: Axis,
    /// A point on the axis, from the piece's origin.
    #[serde(default)]
    pub(crate) pivot: [f32; 3],
    /// Where it rests and where it goes to. A spin has none.
    pub(crate) limits: Option<[f32; 2]>,
    pub(crate) drive: Drive,
    /// From one limit to the other, or for one turn.
    #[serde(default = "default_seconds")]
    pub(crate) seconds: f32,
    /// How near to the fixture's origin a visitor must come.
    #[serde(default = "default_reach")]
    pub(crate) reach: f32,
}

fn default_seconds() -> f32 {
    1.5
}

fn default_reach() -> f32 {
    10.0
}

/// The motion that a joint allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum JointKind {
    Hinge,
    Slide,
    Spin,
}

/// The direction that a joint turns about or slides along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Axis {
    X,
    Y,
    Z,
    #[serde(rename = "-x")]
    MinusX,
    #[serde(rename = "-y")]
    MinusY,
    #[serde(rename = "-z")]
    MinusZ,
}

/// What sets a joint moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Drive {
    Steady,
    Swing,
    HourHand,
    MinuteHand,
    Click,
    Approach,
}

impl Fixture {
    fn check(&self) -> Result<(), String> {
        within("heading", &[self.heading], ANGLES)?;
        within("height", &[self.height], LENGTHS)?;
        require(
            self.kind.is_some() || !self.pieces.is_empty(),
            "a prop needs a `kind`, such as \"bench\", or `pieces`",
        )?;
        require(depth(&self.pieces) <= MAX_DEPTH, &format!("pieces nest at most {MAX_DEPTH} deep"))
    }
}

impl FixturePiece {
    /// Visits each of `pieces` and all within them.
    pub(crate) fn for_each(pieces: &mut [Self], visit: &mut impl FnMut(&mut Self)) {
        for piece in pieces {
            visit(piece);
            Self::for_each(&mut piece.pieces, visit);
        }
    }

    fn check(&self) -> Result<(), String> {
        let forms =
            [self.shape.is_some(), self.kind.is_some(), self.model.is_some()].into_iter().filter(|&own| own).count();
        require(forms < 2, "a piece has only one of a `shape`, a `kind` and a `model`")?;
        require(
            forms == 1 || !self.pieces.is_empty(),
            "a piece needs a `shape`, a `kind`, a `model` or `pieces` of its own",
        )?;
        let plain = (&self.node, self.units, self.up, self.scale) == (&None, Units::Metres, UpAxis::Y, None);
        require(plain || self.model.is_some(), "`node`, `units`, `up` and `scale` go with a `model`")?;
        within("scale", self.scale.as_slice(), Landmark::SCALE)?;
        require(self.shape.is_some() == self.size.is_some(), "`shape` and `size = [x, y, z]` go together")?;
        require(self.shape.is_some() || !self.glow && self.blink.is_none(), "only a `shape` can glow or blink")?;
        within("size", self.size.as_slice().as_flattened(), 0.001..=500.0)?;
        within("sides", self.sides.map(|sides| sides as f32).as_slice(), 3.0..=MAX_SIDES as f32)?;
        within("offset", &self.offset, LENGTHS)?;
        within("turn", &self.turn, ANGLES)?;
        // Faster flashes can bring on seizures.
        within("blink", self.blink.as_slice(), 0.5..=3600.0)?;
        let Some(repeat) = self.repeat else { return Ok(()) };
        within("count", &[repeat.count as f32], 1.0..=MAX_PIECES as f32)?;
        within("step", &repeat.step, LENGTHS)?;
        within("turn", &repeat.turn, ANGLES)
    }
}

impl Joint {
    fn check(&self) -> Result<(), String> {
        match (self.kind, self.limits) {
            (JointKind::Spin, None) => {}
            (JointKind::Spin, Some(_)) => return Err("a spin has no `limits`; use a hinge".into()),
            (JointKind::Hinge, Some(limits)) => within("limits", &limits, ANGLES)?,
            (JointKind::Slide, Some(limits)) => within("limits", &limits, LENGTHS)?,
            (_, None) => return Err("a hinge or a slide needs `limits`, such as [0, 90]".into()),
        }
        within("pivot", &self.pivot, LENGTHS)?;
        within("seconds", &[self.seconds], 0.1..=86_400.0)?;
        within("reach", &[self.reach], 0.5..=500.0)
    }
}

/// Runs `check` as part of reading, so that a mistake is reported with its line.
macro_rules! checked {
    ($($name:ident),*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // An error raised inside a visitor gets the line of this value, not that of the list round it.
                struct Checker;
                impl<'de> Visitor<'de> for Checker {
                    type Value = $name;

                    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                        f.write_str("a table")
                    }

                    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<$name, D::Error> {
                        let value = $name::deserialize(deserializer)?;
                        value.check().map(|()| value).map_err(D::Error::custom)
                    }
                }
                deserializer.deserialize_newtype_struct(stringify!($name), Checker)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $name::serialize(self, serializer)
            }
        }
    )*};
}

checked!(Fixture, FixturePiece, Joint);

/// Reads all of a scene's props, and holds them to the limits on their number.
pub(super) fn limited_props<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Fixture>, D::Error> {
    let props = Vec::<Fixture>::deserialize(deserializer)?;
    let pieces = props.iter().map(|prop| copies(&prop.pieces)).fold(0, usize::saturating_add);
    require(props.len() <= MAX_PROPS, &format!("a scene has at most {MAX_PROPS} props; put plain ones in the map"))
        .and(require(pieces <= MAX_PIECES, &format!("props have at most {MAX_PIECES} pieces in all, repeats counted")))
        .map(|()| props)
        .map_err(D::Error::custom)
}

/// Reads pieces that belong to no prop, and holds them to a smaller limit.
pub(super) fn few_pieces<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<FixturePiece>, D::Error> {
    const MOST: usize = 1_000;
    let pieces = Vec::<FixturePiece>::deserialize(deserializer)?;
    require(copies(&pieces) <= MOST, &format!("there can be at most {MOST} pieces here, repeats counted"))
        .and(require(depth(&pieces) <= MAX_DEPTH, &format!("pieces nest at most {MAX_DEPTH} deep")))
        .map(|()| pieces)
        .map_err(D::Error::custom)
}

fn copies(pieces: &[FixturePiece]) -> usize {
    let count = |piece: &FixturePiece| piece.repeat.map_or(1, |repeat| repeat.count as usize);
    let with_children = |piece: &FixturePiece| copies(&piece.pieces).saturating_add(1).saturating_mul(count(piece));
    pieces.iter().map(with_children).fold(0, usize::saturating_add)
}

fn depth(pieces: &[FixturePiece]) -> usize {
    pieces.iter().map(|piece| 1 + depth(&piece.pieces)).max().unwrap_or(0)
}

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn within(key: &str, values: &[f32], range: RangeInclusive<f32>) -> Result<(), String> {
    match values.iter().find(|value| !range.contains(value)) {
        Some(value) => Err(format!("`{key}` must be from {} to {}, not {value}", range.start(), range.end())),
        None => Ok(()),
    }
}
