//! The trees and the parking that make way for a plan.

use geo::{Area, BooleanOps, Buffer, Centroid, LineString, MultiPolygon};
use glam::{Vec2, Vec3Swizzles};

use super::changes::{edited, new_ways};
use crate::campus::{
    Campus, Figure, Rect, Source, Tree,
    edit::in_the_way,
    plane::{coord, union, vec2},
};

/// Past this share of a car park, what is left is of no use.
const ALL_OF_IT: f64 = 0.95;

/// The spaces that one car park in the open loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParkingLoss {
    /// An index into the campus's car parks.
    pub car_park: usize,
    pub spaces: Figure,
    pub(crate) at: Vec2,
}

/// The tallest first.
pub(super) fn trees(campus: &Campus) -> Vec<Tree> {
    let mapped = &campus.as_mapped().trees;
    let mut lost: Vec<Tree> = in_the_way(campus, mapped, |tree| tree.at).into_iter().map(|i| mapped[i]).collect();
    lost.sort_by(|a, b| b.height.total_cmp(&a.height));
    lost
}

/// No map says where each space lies, so a car park loses them in proportion to its area.
pub(super) fn parking(campus: &Campus) -> Vec<ParkingLoss> {
    let built = edited(campus).map(|i| {
        let now = &campus.buildings[i].outline.0;
        campus.mapped_buildings.get(i).map_or(now.clone(), |mapped| now.difference(&mapped.outline.0))
    });
    let paved = new_ways(campus).iter().map(|way| {
        LineString::from_iter(way.points.iter().map(|point| coord(point.xz()))).buffer(f64::from(way.width) / 2.0)
    });
    let taken: Vec<MultiPolygon> = built.chain(paved).filter(|ground| !ground.0.is_empty()).collect();
    let mut near: Vec<usize> = taken.iter().flat_map(|own| campus.car_parks.indices_in(Rect::of_shape(own))).collect();
    near.sort_unstable();
    near.dedup();
    let taken = union(&taken);
    let loss = |car_park: usize| {
        let own = &campus.car_parks[car_park];
        let covered = own.outline.intersection(&taken);
        let share = covered.unsigned_area() / own.outline.unsigned_area();
        let part = Figure::new((own.spaces.total() * share).round(), Source::Guessed);
        let spaces = if share > ALL_OF_IT { own.spaces } else { part };
        (spaces.total() >= 1.0).then_some(ParkingLoss { car_park, spaces, at: vec2(covered.centroid()?.0) })
    };
    near.into_iter().filter_map(loss).collect()
}
