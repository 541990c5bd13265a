//! Doors: those that the map shows, and one for each building that has none to use.

use geo::{Closest, ClosestPoint, Coord, Distance, Euclidean, Line, LinesIter, MultiPolygon, Point, Polygon};
use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;

use super::{access::AccessReader, free_space::SpacedPoints};
use crate::{
    campus::{
        Bounded, Building, Door, ImportReport, Layer, Rect,
        access::{Hindrance, Permission, Wheelchair},
        doors::{DoorPlacer, FURTHEST_SNAP},
        plane::vec2,
    },
    formats::map::{Feature, REGISTERED, Shape, SkippedElement, Tags},
};

/// Metres between the middles of two doors.
const SPACING: f32 = 2.4;
/// Metres that a registered door may lie within an outline, under an overhang or an arcade.
const DEEPEST_RECESS: f32 = 15.0;

/// The doors of each building, best first.
pub(crate) fn doors(
    features: &[Feature],
    around: &DoorPlacer<Building>,
    reader: &AccessReader,
    report: &mut ImportReport,
) -> Vec<Vec<Door>> {
    let mut entrances = vec![Vec::new(); around.buildings.len()];
    let stepped = features.iter().filter(|feature| has_steps(&feature.tags));
    let stepped: SpacedPoints = stepped
        .filter_map(|feature| if let Shape::Point(at) = feature.shape { Some(vec2(at)) } else { None })
        .collect();
    for feature in features {
        if let (Shape::Point(at), Some(rank)) = (&feature.shape, rank(&feature.tags)) {
            // An entrance in a party wall, or under a porch, serves every building that it touches.
            let near = || around.buildings.indices_in(Rect::around(vec2(*at), FURTHEST_SNAP));
            let distance = |i: usize| Euclidean.distance(&Point(*at), &around.buildings[i].outline.0);
            let mut served: Vec<usize> = near().filter(|&i| distance(i) < 0.7).collect();
            // A register's doors are surveyed apart from its outlines, and may miss them.
            if served.is_empty() && feature.tags.has(REGISTERED) {
                let nearest = near().min_by_key(|&i| distance(i).to_bits());
                served.extend(nearest.filter(|&i| distance(i) < FURTHEST_SNAP.into()));
            }
            let is_registered = feature.tags.has(REGISTERED);
            // A door that is brought out of a recess must not pass for one with steps that really stands there.
            let is_fair = |to: &Vec2| {
                to.distance(vec2(*at)) < FURTHEST_SNAP
                    || has_steps(&feature.tags)
                    || !stepped.is_near(*to, FURTHEST_SNAP + SPACING)
            };
            let place = |i: usize| {
                if is_registered { on_wall(&around.buildings[i], *at).filter(is_fair) } else { Some(vec2(*at)) }
            };
            let served: Vec<(usize, Vec2)> = served.into_iter().filter_map(|i| Some((i, place(i)?))).collect();
            if is_registered && served.is_empty() {
                report
                    .skipped
                    .push(SkippedElement::new(&feature.id, "the entrance is too far from any building's wall"));
            }
            served.into_iter().for_each(|(i, at)| entrances[i].push((rank, at, &feature.tags)));
        }
    }
    let doors_of = |(building, mut entrances): (&Building, Vec<(EntranceRank, Vec2, &Tags)>)| {
        // A door that we invent is no way round a register that has no step-free one.
        let is_never_step_free = !entrances.is_empty() && entrances.iter().all(|(_, _, tags)| has_steps(tags));
        // Where a map and a register have the same door, the register knows it better.
        let registered: Vec<Vec2> =
            entrances.iter().filter(|(_, _, tags)| tags.has(REGISTERED)).map(|(_, at, _)| *at).collect();
        entrances
            .retain(|(_, at, tags)| tags.has(REGISTERED) || registered.iter().all(|own| own.distance(*at) > SPACING));
        let mapped = entrances.into_iter().filter_map(|(rank, at, tags)| {
            let door = around.mapped_door(building, at)?;
            let door = Door { main: rank == EntranceRank::Main, access: reader.node(tags), ..door };
            let rank = match door.access.permission {
                Permission::Public => rank,
                Permission::Private => EntranceRank::Private,
                Permission::Closed => EntranceRank::Shut,
            };
            Some((if around.is_usable(building, &door) { rank } else { EntranceRank::Shut }, door))
        });
        let mut ranked: Vec<(EntranceRank, Door)> = mapped.collect();
        if ranked.iter().all(|(rank, _)| *rank == EntranceRank::Shut) {
            let rank =
                |door: &Door| if around.is_usable(building, door) { EntranceRank::Main } else { EntranceRank::Shut };
            let mut invented = around.invented_door(building);
            if let Some(door) = invented.as_mut().filter(|_| is_never_step_free) {
                door.access.wheelchair = Wheelchair::No(Hindrance::Marked);
            }
            ranked.extend(invented.map(|door| (rank(&door), door)));
        }
        ranked.sort_by_key(|(rank, door)| (*rank, door.access.wheelchair));
        let mut doors: Vec<(EntranceRank, Door)> = Vec::new();
        for (rank, door) in ranked {
            if doors.iter().all(|(_, other)| other.at.xz().distance(door.at.xz()) > SPACING) {
                doors.push((rank, door));
            }
        }
        doors
    };
    let own: Vec<Vec<(EntranceRank, Door)>> = around.buildings.par_iter().zip(entrances).map(doors_of).collect();
    let all = |i: usize| borrowed(i, &own, around.buildings).into_iter().chain(own[i].iter().map(|(_, door)| *door));
    (0..own.len()).into_par_iter().map(|i| all(i).collect()).collect()
}

fn has_steps(tags: &Tags) -> bool {
    tags.has(REGISTERED) && tags.is("wheelchair", "no")
}

/// The nearest point of the outline, unless that is too far.
fn on_wall(building: &Building, at: Coord) -> Option<Vec2> {
    let nearest = |side: Line| match side.closest_point(&Point(at)) {
        Closest::Intersection(point) | Closest::SinglePoint(point) => Some(vec2(point.0)),
        Closest::Indeterminate => None,
    };
    let points = building.outline.0.lines_iter().filter_map(nearest);
    points.min_by_key(|point| point.distance(vec2(at)).to_bits()).filter(|it| it.distance(vec2(at)) < DEEPEST_RECESS)
}

/// A wing or a clinic mapped inside another building, or walled in by others, is entered through their nearest door.
fn borrowed(index: usize, doors: &[Vec<(EntranceRank, Door)>], buildings: &Layer<Building>) -> Option<Door> {
    let open = |i: usize| doors[i].iter().filter(|(rank, _)| *rank != EntranceRank::Shut).map(|(_, door)| *door);
    if open(index).next().is_some() {
        return None;
    }
    let building = &buildings[index];
    let touches = |&i: &usize| {
        let yards = buildings[i].outline.0.iter().map(|polygon| Polygon::new(polygon.exterior().clone(), Vec::new()));
        Euclidean.distance(&yards.collect::<MultiPolygon>(), &building.outline.0) < 0.3
    };
    let hosts = buildings.indices_in(building.rect().grown(0.3)).filter(|&i| i != index).filter(touches);
    let nearest = hosts.flat_map(open).min_by_key(|door| door.at.xz().distance(building.centre).to_bits())?;
    Some(Door { borrowed: true, main: true, ..nearest })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EntranceRank {
    Main,
    Ordinary,
    Side,
    Private,
    /// Drawn, but no way in for a visitor.
    Shut,
}

fn rank(tags: &Tags) -> Option<EntranceRank> {
    Some(match tags.get("entrance").or(tags.is("building", "entrance").then_some("yes"))? {
        "no" | "garage" | "parking" => return None,

        "main" | "main_entrance" => EntranceRank::Main,
        "service" | "secondary" | "staircase" | "shop" => EntranceRank::Side,
        _ => EntranceRank::Ordinary,
    })
}
