//! A tour for a scene that has none, and captions from what the map knows.

use glam::{Vec2, Vec3Swizzles};

use super::{start::opening, viewpoint::best_few};
use crate::{
    campus::{
        Campus, HeightSource,
        search::{Target, capitalised},
    },
    formats::scene::{Stop, Tour},
};

const STOPS: usize = 8;
/// Metres: stops nearer each other than the first are one sight, and those past the second are a long way to go.
const APART: f32 = 60.0;
const RANGE: f32 = 400.0;
/// A place whose best viewpoint scores less than this cannot be seen well enough to stop for.
const WORST_VIEW: f32 = -3.0;

/// The scene's own tours; without any, one of its notable places, if it has any.
pub fn of_scene(campus: &Campus, tours: &[Tour]) -> Vec<Tour> {
    if !tours.is_empty() {
        return tours.to_vec();
    }
    let (sights, places): (Vec<Target>, Vec<Vec2>) = sights(campus).into_iter().unzip();
    let stop = |i: usize| Stop {
        place: Some(sights[i].id(campus)),
        title: Some(title(campus, sights[i])),
        text: caption(campus, sights[i]),
        ..Stop::default()
    };
    let stops: Vec<Stop> = shortest_order(&places).into_iter().map(stop).collect();
    (!stops.is_empty()).then(|| Tour { name: "Highlights".to_owned(), stops }).into_iter().collect()
}

/// The building that a visit starts at, then what is notable, near it and unlike what is already chosen, each
/// with the spot that it is seen from.
fn sights(campus: &Campus) -> Vec<(Target, Vec2)> {
    let (start, first) = opening(campus);
    let named = |target: &Target| target.names(campus).is_some_and(|names| names.name.is_some());
    let outdoors = |target: &Target| target.building(campus).is_none_or(|i| *target == Target::Building(i));
    let mut ranked: Vec<Target> =
        Target::all(campus).filter(|target| outdoors(target) && campus.extent.contains(target.at(campus))).collect();
    if ranked.iter().filter(|target| named(target)).count() >= 2 {
        ranked.retain(named);
    }
    ranked.sort_by(|a, b| b.prominence(campus).total_cmp(&a.prominence(campus)));
    ranked.truncate(2000);
    let first = first.map(Target::Building).filter(|first| ranked.contains(first));
    let mut chosen: Vec<(Target, Vec2)> = first.map(|first| (first, start.eye.xz())).into_iter().collect();
    let (apart, mut tried) = (APART.min(campus.extent.size().min_element() / 12.0), Vec::from_iter(first));
    while chosen.len() < STOPS && tried.len() < 4 * STOPS {
        let worth = |(rank, &target): (usize, &Target)| {
            let alike = chosen.iter().filter(|(other, _)| other.kind(campus) == target.kind(campus)).count();
            let far = (target.at(campus).distance(start.eye.xz()) / RANGE).powi(4);
            let repeats = chosen.iter().any(|(other, _)| other.name(campus) == target.name(campus));
            let worth = 0.6_f32.powi(alike as i32) / (12.0 + rank as f32) / (1.0 + far);
            (!repeats && !tried.contains(&target)).then_some((worth, target))
        };
        let Some((_, next)) = ranked.iter().enumerate().filter_map(worth).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        tried.push(next);
        let (view, at) = (best_few(campus, next, 1)[0], next.at(campus));
        let spot = view.pose.eye.xz();
        let is_new = chosen.iter().all(|(other, its)| its.distance(spot).min(other.at(campus).distance(at)) > apart);
        if is_new && view.score > WORST_VIEW {
            chosen.push((next, spot));
        }
    }
    chosen
}

/// The shortest walk from the first place through all of them. There are few enough to try every order.
fn shortest_order(places: &[Vec2]) -> Vec<usize> {
    fn extend(places: &[Vec2], order: &mut Vec<usize>, length: f32, best: &mut (f32, Vec<usize>)) {
        if length >= best.0 {
            return;
        } else if order.len() == places.len() {
            *best = (length, order.clone());
        }
        for next in 0..places.len() {
            if !order.contains(&next) {
                let step = places[order[order.len() - 1]].distance(places[next]);
                order.push(next);
                extend(places, order, length + step, best);
                order.pop();
            }
        }
    }
    let mut best = (f32::INFINITY, Vec::new());
    extend(places, &mut vec![0], 0.0, &mut best);
    best.1
}

pub fn title(campus: &Campus, target: Target) -> String {
    let name = target.name(campus);
    if matches!(target, Target::Building(_)) && name == target.id(campus) { "Building".to_owned() } else { name }
}

/// Its description; else what it is, what else it is called and what is inside. Guessed figures are left out.
pub fn caption(campus: &Campus, target: Target) -> Option<String> {
    let names = target.names(campus)?;
    if names.description.is_some() {
        return names.description.clone();
    }
    let mut facts: Vec<String> = names.kinds.first().map(|kind| capitalised(kind)).into_iter().collect();
    let mut inside = Vec::new();
    if let Target::Building(i) = target {
        let building = &campus.buildings[i];
        facts.extend(match building.height_source {
            HeightSource::Default => None,
            HeightSource::Floors => (building.floors > 1).then(|| format!("{} floors", building.floors)),
            _ => Some(format!("{:.0} m tall", building.height)),
        });
        let mut places: Vec<_> = campus.places.iter().filter(|place| place.building == Some(i)).collect();
        places.sort_by(|a, b| b.prominence.total_cmp(&a.prominence));
        inside.extend(places.iter().filter_map(|place| place.names.name.as_deref()));
        inside.retain(|&name| Some(name) != names.name.as_deref());
        inside.dedup();
        inside.truncate(3);
    }
    let mut sentences = Vec::new();
    sentences.extend((!facts.is_empty()).then(|| format!("{}.", facts.join(", "))));
    sentences.extend(names.others.first().map(|other| format!("Also known as {other}.")));
    sentences.extend((!inside.is_empty()).then(|| format!("Inside: {}.", inside.join("; "))));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
