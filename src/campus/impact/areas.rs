//! Footprint and floor area.

use std::{
    iter::Sum,
    ops::{Add, Sub},
};

use geo::{Area, unary_union};

use crate::campus::{Building, BuildingPart};

/// The ground that buildings cover, and their floor area. Square metres, to the outside of the walls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AreaTotals {
    pub footprint: f64,
    pub floor: f64,
}

impl AreaTotals {
    pub fn of(building: &Building) -> Self {
        Self { footprint: building.outline.0.unsigned_area(), floor: floor_area(&building.parts) }
    }
}

/// Maps often run a tower down through its podium, so each slice of height counts the ground that it covers once.
fn floor_area(parts: &[BuildingPart]) -> f64 {
    let walled = || parts.iter().filter(|part| !part.canopy);
    let mut levels: Vec<f32> = walled().flat_map(|part| [part.bottom, part.eaves]).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let slice = |&[low, high]: &[f32; 2]| {
        let here: Vec<&BuildingPart> = walled().filter(|part| part.bottom <= low && part.eaves >= high).collect();
        let floors =
            |part: &BuildingPart| f64::from(f32::from(part.floors) * (high - low) / (part.eaves - part.bottom));
        let counted: f64 = here.iter().map(|part| part.outline.unsigned_area() * floors(part)).sum();
        if here.len() < 2 {
            return counted;
        }
        let apart: f64 = here.iter().map(|part| part.outline.unsigned_area()).sum();
        counted * unary_union(here.iter().map(|part| &part.outline)).unsigned_area() / apart.max(1e-9)
    };
    levels.array_windows().map(slice).fold(0.0, f64::add)
}

impl Add for AreaTotals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { footprint: self.footprint + other.footprint, floor: self.floor + other.floor }
    }
}

impl Sub for AreaTotals {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { footprint: self.footprint - other.footprint, floor: self.floor - other.floor }
    }
}

impl Sum for AreaTotals {
    fn sum<I: Iterator<Item = Self>>(areas: I) -> Self {
        areas.fold(Self::default(), Self::add)
    }
}
