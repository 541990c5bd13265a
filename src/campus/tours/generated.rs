//! A tour for a scene that has none.

use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;

use super::{
    captions::{caption, title},
    notable,
    start::{leads_away, opening},
    viewpoint::{Viewpoint, best_few},
};
use crate::{
    campus::{Campus, search::Target},
    formats::{
        language::{Language, Languages, LocalText},
        scene::{Stop, Tour},
    },
};

const STOPS: usize = 8;
/// Metres: stops nearer each other than the first are one sight, and the second is worth a point of prominence.
const APART: f32 = 45.0;
const RANGE: f32 = 330.0;
/// How many of the worthiest places are looked at.
const LOOKED_AT: usize = 32;
/// Points of prominence that each earlier stop of the same kind takes off.
const SAMENESS: f32 = 1.2;
/// A place whose best viewpoint scores less than this cannot be seen well enough to stop for.
const WORST_VIEW: f32 = -3.2;
/// With more of a place hidden than this, its name would be the title of something else.
const MOST_HIDDEN: f32 = 0.4;

/// The scene's own tours; without any, one of its notable places, if it has any, with its captions written out.
pub fn of_scene(campus: &Campus, tours: &[Tour]) -> Vec<Tour> {
    let language = Language::default();
    own_or_made(campus, tours, language.text("caption-tour-name").into(), |target| Stop {
        title: Some(title(campus, target, &language).into()),
        text: caption(campus, target, &language).map(Into::into),
        ..Stop::default()
    })
}

/// The same, but a tour that is made has no captions until it is laid out in a visitor's language.
pub fn for_visitors(campus: &Campus, tours: &[Tour], languages: &Languages) -> Vec<Tour> {
    own_or_made(campus, tours, languages.in_each("caption-tour-name"), |_| Stop::default())
}

fn own_or_made(campus: &Campus, tours: &[Tour], name: LocalText, captions: impl Fn(Target) -> Stop) -> Vec<Tour> {
    if !tours.is_empty() {
        return tours.to_vec();
    }
    let (attractions, places): (Vec<Target>, Vec<Vec2>) =
        attractions(campus).iter().map(|it| (it.target, it.spot)).unzip();
    let stop = |i: usize| Stop { place: Some(attractions[i].id(campus)), ..captions(attractions[i]) };
    let stops: Vec<Stop> = shortest_order(&places).into_iter().map(stop).collect();
    (!stops.is_empty()).then(|| Tour { name, stops, ..Tour::default() }).into_iter().collect()
}

/// Something to stop for.
#[derive(Clone, Copy)]
struct Attraction {
    target: Target,
    /// Where it is seen from.
    spot: Vec2,
    /// None at the start, which is known to be in the open.
    view: Option<Viewpoint>,
    worth: f32,
}

/// The building that a visit starts at, then what is notable, near it, in clear view and unlike what is already chosen.
fn attractions(campus: &Campus) -> Vec<Attraction> {
    let (start, first) = opening(campus);
    let look = |(worth, target): (f32, Target)| {
        let view = best_few(campus, target, 1)[0];
        (view.score > WORST_VIEW && view.hidden < MOST_HIDDEN && !view.faces_wall).then(|| Attraction {
            target,
            spot: view.pose.eye.xz(),
            view: Some(view),
            worth: worth + 0.6 * view.score,
        })
    };
    let mut left: Vec<Attraction> = worthiest(campus, start.eye.xz()).into_par_iter().filter_map(look).collect();
    let first = first.map(|target| Attraction { target, spot: start.eye.xz(), view: None, worth: 0.0 });
    let (mut chosen, apart) = (Vec::from_iter(first), APART.min(campus.extent.size().min_element() / 12.0));
    while chosen.len() < STOPS {
        if let Some(last) = chosen.last() {
            left.retain(|attraction| {
                let gap = last
                    .spot
                    .distance(attraction.spot)
                    .min(last.target.at(campus).distance(attraction.target.at(campus)));
                let [building, its] = [attraction.target, last.target].map(|target| target.building(campus));
                gap > apart
                    && attraction.target.name(campus) != last.target.name(campus)
                    && (building != its || its.is_none())
            });
        }
        let worth = |attraction: &Attraction| {
            let alike =
                chosen.iter().filter(|other| notable::are_alike(campus, other.target, attraction.target)).count();
            let walk = chosen.iter().map(|other| other.spot.distance(attraction.spot)).reduce(f32::min).unwrap_or(0.0);
            attraction.worth - SAMENESS * alike as f32 - walk / RANGE
        };
        let Some(&next) = left.iter().max_by(|a, b| worth(a).total_cmp(&worth(b))) else { break };
        // From outside its fence or its stands, a place would not be what is in view.
        if next.view.is_none_or(|view| leads_away(campus, &view, &mut Default::default())) {
            chosen.push(next);
        } else {
            left.retain(|other| other.target != next.target);
        }
    }
    chosen
}

/// The worthiest places around `start`, best first.
fn worthiest(campus: &Campus, start: Vec2) -> Vec<(f32, Target)> {
    let remoteness = |target: Target| (target.at(campus).distance(start) / RANGE).powf(1.5);
    let mut ranked = notable::all(campus);
    ranked.iter_mut().for_each(|(worth, target)| *worth -= remoteness(*target));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.truncate(LOOKED_AT);
    ranked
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
