//! The articulated arm, and the cube beside it.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Axis, FixturePiece, Kind, LookAt, SceneFile};
use crate::formats::{document::Document, style::Colour};

const MAX_LINKS: usize = 8;
pub(crate) const LINK_LENGTHS: RangeInclusive<f32> = 0.1..=20.0;
pub(crate) const LINK_THICKNESSES: RangeInclusive<f32> = 0.02..=3.0;

/// The settings of a scene with an articulated arm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arm {
    pub(crate) view: Option<LookAt>,
    /// Of the first joint, which is straight above the origin.
    pub(crate) height: f32,
    /// Each hangs on the end of the one before.
    pub links: Vec<ArmLink>,
    pub cube: Cube,
}

impl Default for Arm {
    fn default() -> Self {
        let link = |name: &str, angle| ArmLink { name: Some(name.to_owned()), angle, ..ArmLink::default() };
        Self {
            view: None,
            height: 1.5,
            links: vec![link("Shoulder", 60.0), link("Elbow", -60.0)],
            cube: Cube::default(),
        }
    }
}

/// One jointed segment of the arm. At an angle of zero it carries straight on, along x.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ArmLink {
    /// Of the joint that it turns about.
    pub(crate) name: Option<String>,
    pub length: f32,
    pub thickness: f32,
    pub angle: f32,
    pub(crate) limits: [f32; 2],
    pub(crate) axis: Axis,
    pub(crate) colour: Colour,
    /// In place of its usual shapes.
    #[serde(deserialize_with = "super::fixture::few_pieces")]
    pub(crate) pieces: Vec<FixturePiece>,
}

impl Default for ArmLink {
    fn default() -> Self {
        Self {
            name: None,
            length: 2.0,
            thickness: 0.4,
            angle: 0.0,
            limits: [-180.0, 180.0],
            axis: Axis::MinusZ,
            colour: Colour::hex(0xee7a1c),
            pieces: Vec::new(),
        }
    }
}

/// The coloured cube beside the arm.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cube {
    /// Its middle.
    pub at: [f32; 3],
    pub(crate) size: f32,
    /// Degrees anticlockwise about the vertical.
    pub angle: f32,
    /// Whether it stands on a corner.
    pub(crate) tilted: bool,
    pub rotating: bool,
    /// Blends the corners' colours across each face, where otherwise a face has one.
    pub smooth: bool,
    pub culling: bool,
    /// A hole in each face, without which no back face is ever seen.
    pub windows: bool,
}

impl Default for Cube {
    fn default() -> Self {
        Self {
            at: [-3.0, 2.2, 0.0],
            size: 1.4,
            angle: 0.0,
            tilted: true,
            rotating: true,
            smooth: true,
            culling: false,
            windows: true,
        }
    }
}

pub(super) fn check(file: &SceneFile, document: &Document) -> Result<()> {
    let Some(arm) = &file.arm else { return Ok(()) };
    let help = "write `kind = \"arm\"` at the top";
    ensure!(file.kind == Kind::Arm, document.mistake(&[&"arm"], "only an arm scene has an arm", help));
    let (message, help) = (format!("an arm has from 1 to {MAX_LINKS} links"), "each is an [[arm.links]] table");
    ensure!((1..=MAX_LINKS).contains(&arm.links.len()), document.mistake(&[&"arm", &"links"], &message, help));
    document.within(&[&"arm", &"height"], arm.height, 0.1..=50.0, "metres")?;
    for (i, link) in arm.links.iter().enumerate() {
        let within =
            |name: &str, number, range, unit| document.within(&[&"arm", &"links", &i, &name], number, range, unit);
        within("length", link.length, LINK_LENGTHS, "metres")?;
        within("thickness", link.thickness, LINK_THICKNESSES, "metres")?;
        link.limits.iter().try_for_each(|&limit| within("limits", limit, -3600.0..=3600.0, "degrees"))?;
        within("angle", link.angle, link.range(), "degrees, or widen `limits`")?;
    }
    let within = |name: &str, number, range, unit| document.within(&[&"arm", &"cube", &name], number, range, unit);
    arm.cube.at.iter().try_for_each(|&number| within("at", number, -500.0..=500.0, "metres"))?;
    within("size", arm.cube.size, 0.05..=50.0, "metres")?;
    within("angle", arm.cube.angle, -3600.0..=3600.0, "degrees")?;
    arm.view.iter().try_for_each(|view| view.check(&[&"arm", &"view"], document))
}

impl ArmLink {
    /// Its limits, in whichever order they were written.
    pub(crate) fn range(&self) -> RangeInclusive<f32> {
        let [a, b] = self.limits;
        a.min(b)..=a.max(b)
    }
}
