//! A model that stands on the campus, as a scene file or a plan gives it.

use std::{f32::consts::FRAC_PI_2, ops::RangeInclusive};

use anyhow::Result;
use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::formats::{
    document::{Document, KeyPath, is_default},
    geodesy::LatLon,
};

/// A model that replaces a building or stands by itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a landmark, such as { model = \"tower.glb\", building = \"way/123\" }")]
pub struct Landmark {
    pub(crate) model: String,
    /// In a scene file, the id of the building that it replaces, and its own name. A plan's entry has both already.
    pub(crate) building: Option<String>,
    pub(crate) name: Option<String>,
    /// Where the middle of the model stands; the middle of the building unless given.
    pub(crate) at: Option<LatLon>,
    /// Degrees clockwise from north that the model's -z points to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) heading: f32,
    /// Metres from the ground to the model's lowest point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) height: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) units: Units,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) up: UpAxis,
    pub(crate) scale: Option<f32>,
}

/// The unit of length that a model was made in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Units {
    #[default]
    #[serde(alias = "m", alias = "meters")]
    Metres,
    #[serde(alias = "cm", alias = "centimeters")]
    Centimetres,
    #[serde(alias = "mm", alias = "millimeters")]
    Millimetres,
    #[serde(alias = "ft")]
    Feet,
    #[serde(alias = "in")]
    Inches,
}

/// Which of a model's axes points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum UpAxis {
    #[default]
    #[serde(alias = "Y")]
    Y,
    #[serde(alias = "Z")]
    Z,
}

impl Units {
    pub(crate) const ALL: [Self; 5] = [Self::Metres, Self::Centimetres, Self::Millimetres, Self::Feet, Self::Inches];

    pub(crate) fn metres(self) -> f32 {
        [1.0, 0.01, 0.001, 0.3048, 0.0254][self as usize]
    }
}

/// From a model's own coordinates to metres, with y up.
pub(crate) fn fitting(units: Units, up: UpAxis, scale: Option<f32>) -> Affine3A {
    let turn = if up == UpAxis::Z { Quat::from_rotation_x(-FRAC_PI_2) } else { Quat::IDENTITY };
    Affine3A::from_scale_rotation_translation(Vec3::splat(units.metres() * scale.unwrap_or(1.0)), turn, Vec3::ZERO)
}

impl Landmark {
    pub(crate) const SCALE: RangeInclusive<f32> = 1e-6..=1e6;
    pub(crate) const HEIGHT: RangeInclusive<f32> = -500.0..=500.0;
    /// Metres along a side.
    pub(crate) const SIZE: RangeInclusive<f32> = 0.05..=2000.0;

    pub(crate) fn fitting(&self) -> Affine3A {
        fitting(self.units, self.up, self.scale)
    }

    pub(crate) fn check(&self, key: KeyPath, document: &Document) -> Result<()> {
        let within = document.members_within(key);
        within("heading", self.heading, -3600.0..=3600.0, "degrees")?;
        within("height", self.height, Self::HEIGHT, "metres")?;
        within("scale", self.scale.unwrap_or(1.0), Self::SCALE, "")
    }
}
