//! Footprint, floor area, beds and parking spaces.

use std::{
    iter::Sum,
    ops::{Add, Sub},
};

use geo::{Area, BooleanOps, MultiPolygon};

use crate::{
    campus::{Bounded, Building, BuildingPart, CarPark, Figure, Layer, Source, plane::union},
    formats::plan::BuildingUse,
};

/// Gross square metres of a hall of residence for each bed.
const AREA_PER_BED: f64 = 32.0;

/// The ground that buildings cover and what they hold. Areas are square metres, to the outside of the walls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BuildingTotals {
    pub footprint: Figure,
    pub floor: Figure,
    pub beds: Figure,
    pub parking_spaces: Figure,
}

impl BuildingTotals {
    pub fn of(building: &Building) -> Self {
        let stated = building.accommodation;
        // Unless the shape is surveyed, nothing says that every floor fills the outline.
        let is_surveyed = building.fitted_model.is_none() && building.height_source.source() == Source::Measured;
        let source = if is_surveyed { Source::Measured } else { Source::Guessed };
        let floor = stated.floor_area.unwrap_or_else(|| Figure::new(floor_area(&building.parts), source));
        let guess = |usage, each: f64| {
            Figure::new(if stated.usage == Some(usage) { (floor.total() / each).round() } else { 0.0 }, Source::Guessed)
        };
        Self {
            footprint: Figure::new(building.outline.0.unsigned_area(), Source::Measured),
            floor,
            beds: stated.beds.unwrap_or(guess(BuildingUse::Residence, AREA_PER_BED)),
            parking_spaces: stated.parking_spaces.unwrap_or(guess(BuildingUse::Parking, CarPark::AREA_PER_SPACE)),
        }
    }

    fn combined(self, other: Self, with: fn(Figure, Figure) -> Figure) -> Self {
        Self {
            footprint: with(self.footprint, other.footprint),
            floor: with(self.floor, other.floor),
            beds: with(self.beds, other.beds),
            parking_spaces: with(self.parking_spaces, other.parking_spaces),
        }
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
    taller.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
    let whole = MultiPolygon::from(part.outline.clone());
    whole.unsigned_area() * f64::from(part.eaves - part.bottom) - volume_filled(part, &whole, &taller)
}

/// Cubic metres of a part, over `ground`, that `others` fill; the lowest is first. Halving the list keeps each piece
/// of ground as simple as the few parts that stand on it.
fn volume_filled(part: &BuildingPart, ground: &MultiPolygon, others: &[&BuildingPart]) -> f64 {
    let (Some(first), Some(last)) = (others.first(), others.last()) else { return 0.0 };
    let outline = |parts: &[&BuildingPart]| union(&Vec::from_iter(parts.iter().map(|own| own.outline.clone().into())));
    let (covered, start) = (ground.intersection(&outline(others)), first.bottom.max(part.bottom));
    if last.bottom <= start || covered.0.is_empty() {
        return covered.unsigned_area() * f64::from(part.eaves - start);
    }
    let (lower, upper) = others.split_at(others.len() / 2);
    volume_filled(part, &covered, lower) + volume_filled(part, &covered.difference(&outline(lower)), upper)
}

impl Add for BuildingTotals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combined(other, Figure::add)
    }
}

impl Sub for BuildingTotals {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, Figure::sub)
    }
}

impl Sum for BuildingTotals {
    fn sum<I: Iterator<Item = Self>>(areas: I) -> Self {
        areas.fold(Self::default(), Self::add)
    }
}
