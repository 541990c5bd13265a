//! Invented cars in the bays of car parks, and bicycles at racks.

use std::f32::consts::PI;

use glam::Vec2;
use rustc_hash::FxHashSet;

use crate::{
    campus::{
        Area, Bounded, Campus, Prop, PropKind, Rect, Vehicle, VehicleKind, direction_of, ground, heading_of,
        import::{markings::BAY_WIDTH, shapes::holds},
        seed,
    },
    formats::map::Feature,
};

/// Those nearest the middle of the map are kept.
const MOST_CARS: usize = 3000;
/// The cosine of the steepest slope that anyone parks on, which is about one in five.
const STEEPEST: f32 = 0.98;

pub(crate) fn park(features: &[Feature], campus: &Campus) -> Vec<Vehicle> {
    let car_parks = features.iter().filter(|feature| feature.tags.is("amenity", "parking"));
    let car_parks: FxHashSet<&str> = car_parks.map(|feature| feature.id.as_str()).collect();
    let areas = campus.areas.iter().filter(|area| car_parks.contains(area.id.as_str()));
    let mut vehicles: Vec<Vehicle> = areas.flat_map(|area| cars(campus, area)).collect();
    vehicles.sort_by_key(|car| [car.at.length(), car.at.x].map(f32::to_bits));
    vehicles.dedup_by_key(|car| car.at);
    vehicles.truncate(MOST_CARS);
    let racks = campus.props.iter().filter(|prop| prop.kind == PropKind::BikeRack);
    vehicles.extend(racks.flat_map(bicycles).filter(|own| is_clear(campus, own, 0.85, 0.05)));
    vehicles
}

/// In some of the bays that have a line on each side.
fn cars<'a>(campus: &'a Campus, area: &'a Area) -> impl Iterator<Item = Vehicle> + 'a {
    let busyness = 0.35 + 0.35 * seed::unit(seed::of_id(&area.id), 1);
    campus.markings.within(area.rect()).filter_map(move |line| {
        let [mouth, back] = line.ends;
        let (inwards, middle) = ((back - mouth).try_normalize()?, mouth.midpoint(back));
        let seed = seed::mix(middle.x.to_bits(), middle.y.to_bits());
        let next = middle + inwards.perp() * BAY_WIDTH;
        let is_bay = || {
            let mut lines = campus.markings.within(Rect::around(next, 0.3));
            mouth.distance(back) > 4.0 && lines.any(|other| other.ends[0].midpoint(other.ends[1]).distance(next) < 0.3)
        };
        let turn = if seed::unit(seed, 2) < 0.3 { PI } else { 0.0 } + 0.06 * (seed::unit(seed, 3) - 0.5);
        let at = middle.midpoint(next) + inwards * 0.2 * seed::unit(seed, 4);
        let car = vehicle(VehicleKind::Car, at, heading_of(inwards) + turn, seed);
        let is_taken = seed::unit(seed, 1) < busyness && is_bay() && holds(&area.outline, at);
        (is_taken && campus.terrain.normal(at, 1.2).y > STEEPEST && is_clear(campus, &car, 1.2, 0.9)).then_some(car)
    })
}

fn bicycles(rack: &Prop) -> impl Iterator<Item = Vehicle> {
    let facing = direction_of(rack.heading);
    [-0.56, 0.14, 0.84].into_iter().zip(0..).filter_map(move |(side, i)| {
        let (at, seed) = (rack.at + facing.perp() * side - facing * 0.25, seed::mix(rack.seed, 10 + i));
        let turn = if seed::unit(seed, 2) < 0.7 { PI } else { 0.0 };
        (seed::unit(seed, 1) < 0.65).then(|| vehicle(VehicleKind::Bicycle, at, rack.heading + turn, seed))
    })
}

fn vehicle(kind: VehicleKind, at: Vec2, heading: f32, seed: u32) -> Vehicle {
    Vehicle { at, kind, heading, variety: (seed::mix(seed, 5) % u32::from(Vehicle::VARIETIES)) as u8 }
}

/// Whether its middle and the points `reach` before and behind are `margin` from any way, trunk, post or building.
fn is_clear(campus: &Campus, vehicle: &Vehicle, reach: f32, margin: f32) -> bool {
    [-reach, 0.0, reach].map(|along| vehicle.at + direction_of(vehicle.heading) * along).into_iter().all(|at| {
        let near = Rect::around(at, margin);
        ground::ways_at(campus, at, margin).next().is_none()
            && !campus.buildings.within(near).any(|building| holds(&building.outline.0, at))
            && (vehicle.kind == VehicleKind::Bicycle || ground::posts(campus, near).next().is_none())
    })
}
