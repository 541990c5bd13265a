//! Doors: those that the map shows, and one for each building that has none to use.

use geo::{Distance, Euclidean, MultiPolygon, Point, Polygon};
use glam::Vec3Swizzles;
use rayon::prelude::*;

use crate::{
    campus::{Building, Door, Layer, Located, Rect, edit::doors::Surroundings, plane::vec2},
    formats::map::{Feature, Shape, Tags},
};

/// Metres between the middles of two doors.
const SPACING: f32 = 2.4;

/// The doors of each building, best first.
pub fn doors(features: &[Feature], around: &Surroundings<Building>) -> Vec<Vec<Door>> {
    let mut entrances = vec![Vec::new(); around.buildings.len()];
    for feature in features {
        if let (Shape::Point(at), Some(rank)) = (&feature.shape, rank(&feature.tags)) {
            // An entrance in a party wall, or under a porch, serves every building that it touches.
            let near = around.buildings.indices_in(Rect::around(vec2(*at), 1.0));
            let distance = |i: usize| Euclidean.distance(&Point(*at), &around.buildings[i].outline.0);
            near.filter(|&i| distance(i) < 0.7).for_each(|i| entrances[i].push((rank, vec2(*at), &feature.tags)));
        }
    }
    let doors_of = |(building, entrances): (&Building, Vec<(Rank, _, &Tags)>)| {
        let mapped = entrances.into_iter().filter_map(|(rank, at, tags)| {
            let door = around.mapped_door(building, at)?;
            let door = Door { main: rank == Rank::Main, step_free: !tags.is("wheelchair", "no"), ..door };
            Some((if around.is_usable(building, &door) { rank } else { Rank::Shut }, door))
        });
        let mut ranked: Vec<(Rank, Door)> = mapped.collect();
        if ranked.iter().all(|(rank, _)| *rank == Rank::Shut) {
            let rank = |door: &Door| if around.is_usable(building, door) { Rank::Main } else { Rank::Shut };
            ranked.extend(around.invented_door(building).map(|door| (rank(&door), door)));
        }
        ranked.sort_by_key(|(rank, door)| (*rank, !door.step_free));
        let mut doors: Vec<(Rank, Door)> = Vec::new();
        for (rank, door) in ranked {
            if doors.iter().all(|(_, other)| other.at.xz().distance(door.at.xz()) > SPACING) {
                doors.push((rank, door));
            }
        }
        doors
    };
    let own: Vec<Vec<(Rank, Door)>> = around.buildings.par_iter().zip(entrances).map(doors_of).collect();
    let all = |i: usize| borrowed(i, &own, around.buildings).into_iter().chain(own[i].iter().map(|(_, door)| *door));
    (0..own.len()).into_par_iter().map(|i| all(i).collect()).collect()
}

/// A wing or a clinic mapped inside another building, or walled in by others, is entered through their nearest door.
fn borrowed(index: usize, doors: &[Vec<(Rank, Door)>], buildings: &Layer<Building>) -> Option<Door> {
    let open = |i: usize| doors[i].iter().filter(|(rank, _)| *rank != Rank::Shut).map(|(_, door)| *door);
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
enum Rank {
    Main,
    Ordinary,
    Side,
    /// Drawn, but no way in for a visitor.
    Shut,
}

fn rank(tags: &Tags) -> Option<Rank> {
    Some(match tags.get("entrance").or(tags.is("building", "entrance").then_some("yes"))? {
        "no" | "garage" | "parking" => return None,
        "emergency" | "exit" => Rank::Shut,
        _ if tags.is("access", "no") => Rank::Shut,
        "main" | "main_entrance" => Rank::Main,
        "service" | "secondary" | "staircase" | "shop" => Rank::Side,
        _ => Rank::Ordinary,
    })
}
