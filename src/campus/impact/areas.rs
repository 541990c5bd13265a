//! Footprint and floor area.

use std::{
    iter::Sum,
    ops::{Add, Sub},
};

use geo::{Area, BooleanOps, MultiPolygon};

use crate::campus::{Bounded, Building, BuildingPart, Layer, plane::union};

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

/// Maps often run a tower down through its podium, so space that parts share counts only for the tallest of them.
fn floor_area(parts: &[BuildingPart]) -> f64 {
    let mut walled: Vec<&BuildingPart> = parts.iter().filter(|part| !part.canopy && part.eaves > part.bottom).collect();
    walled.sort_by(|a, b| b.eaves.total_cmp(&a.eaves));
    let boxes = Layer::new(walled.iter().map(|part| part.rect()).collect());
    let own_floors = |(i, part): (usize, &&BuildingPart)| {
        let taller = boxes.indices_in(boxes[i]).filter(|&other| other < i).map(|other| walled[other]);
        volume_outside(part, taller.filter(|other| other.bottom < part.eaves).collect()) / f64::from(part.storey())
    };
    walled.iter().enumerate().map(own_floors).fold(0.0, f64::add)
}

/// Cubic metres of a part that none of the `taller` ones fills. Each fills its outline from its underside up.
fn volume_outside(part: &BuildingPart, mut taller: Vec<&BuildingPart>) -> f64 {
    let start = |other: &BuildingPart| other.bottom.max(part.bottom);
    taller.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
    let (mut free, mut level, mut volume) = (MultiPolygon::from(part.outline.clone()), part.bottom, 0.0);
    for group in taller.chunk_by(|a, b| start(a) == start(b)) {
        volume += free.unsigned_area() * f64::from(start(group[0]) - level);
        level = start(group[0]);
        free = free.difference(&union(&Vec::from_iter(group.iter().map(|other| other.outline.clone().into()))));
    }
    volume + free.unsigned_area() * f64::from(part.eaves - level)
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
