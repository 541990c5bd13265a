//! Railways, and parked cars and bicycles.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Bounded, Rect};

/// What a [`Railway`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RailwayKind {
    /// Rails on sleepers.
    Train,
    /// Rails set into the street.
    Tram,
    /// A platform beside a viaduct. One on the ground is a paved area.
    Platform,
}

/// One track or raised platform. Nobody walks on it, and only its piers are solid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Railway {
    pub kind: RailwayKind,
    /// Of its bed or deck.
    pub(crate) width: f32,
    /// The centre line, at the height of the bed; at least two points.
    pub points: Vec<Vec3>,
    /// The points of that line under which there is a pier.
    pub piers: Vec<Vec3>,
}

impl Railway {
    pub(crate) const PIER_RADIUS: f32 = 0.7;
    /// Metres above the ground from which it is on piers, and no longer on a bank.
    pub(crate) const HIGHEST_BANK: f32 = 3.2;
}

impl Bounded for Railway {
    fn rect(&self) -> Rect {
        Rect::of_points(self.points.iter().map(|point| point.xz())).grown(self.width / 2.0)
    }

    fn parts(&self) -> impl Iterator<Item = Rect> {
        self.points.array_windows().map(|[a, b]| Rect::of_points([a.xz(), b.xz()]).grown(self.width / 2.0))
    }
}

/// What a [`Vehicle`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VehicleKind {
    Car,
    Bicycle,
}

/// A parked vehicle. All are invented, so none is solid and no route knows of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vehicle {
    pub at: Vec2,
    pub kind: VehicleKind,
    /// In radians clockwise from north.
    pub heading: f32,
    /// Chooses its shape and its colour.
    pub(crate) variety: u8,
}

impl Vehicle {
    pub(crate) const VARIETIES: u8 = 12;
}

impl Bounded for Vehicle {
    fn rect(&self) -> Rect {
        Rect::around(self.at, 2.5)
    }
}
