//! Captions from what the map knows. Guessed figures are left out.

use geo::Area as _;
use glam::Vec3Swizzles;

use super::viewpoint::ground_of;
use crate::campus::{
    Campus, HeightSource, Place, Rect, compass,
    plane::distance_to_segment,
    search::{Target, capitalised},
};

/// How many names a list holds.
const LISTED: usize = 3;
/// Metres beyond a sight's own edge within which a building or a street is next to it, and the most that is told.
const BESIDE: f32 = 60.0;
const FARTHEST: f32 = 400.0;
/// What a visitor is glad to know of in a building, even with no name, and how to say it.
const AMENITIES: [(&str, &str); 6] = [
    ("library", "a library"),
    ("cafe", "a cafe"),
    ("food court", "a food court"),
    ("restaurant", "a restaurant"),
    ("toilets", "toilets"),
    ("cash machine", "a cash machine"),
];

/// What is in view. A place indoors is seen as its building, so that comes first.
pub(crate) fn title(campus: &Campus, target: Target) -> String {
    let name = target.name(campus);
    match target.host(campus) {
        Some(host) => format!("{}: {name}", host.name(campus)),
        None if matches!(target, Target::Building(_)) && name == target.id(campus) => "Building".to_owned(),
        None => name,
    }
}

/// Its description; else what it is, what else it is called, what is inside and what is next to it.
pub(crate) fn caption(campus: &Campus, target: Target) -> Option<String> {
    let names = target.names(campus)?;
    // A description of a word or two is only a beginning.
    if let Some(description) = names.description.as_ref().filter(|text| text.len() > 30 || text.split(' ').count() > 2)
    {
        return Some(description.clone());
    }
    let setting = setting(campus, target);
    let sentences = [
        names.description.clone(),
        figures(campus, target).or_else(|| target.kind(campus).filter(|_| setting.is_some()).map(str::to_owned)),
        history(campus, target),
        names.also.as_ref().map(|other| format!("also known as {other}")),
        contents(campus, target),
        setting,
    ];
    let sentences: Vec<String> =
        sentences.iter().flatten().map(|text| capitalised(text.trim_end_matches('.')) + ".").collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Its kind with its size. A kind alone tells nothing that the picture does not.
fn figures(campus: &Campus, target: Target) -> Option<String> {
    let size = match (target, target.building(campus).map(|i| &campus.buildings[i])) {
        (Target::Building(_), Some(building)) => match building.height_source {
            HeightSource::Floors if building.floors > 1 => format!("{} floors", building.floors),
            HeightSource::Default | HeightSource::Floors => footprint(building.outline.0.unsigned_area()),
            _ => format!("{:.0} m tall", building.height),
        },
        (_, Some(_)) => return target.kind(campus).map(|kind| format!("the {kind} is inside this building")),
        _ => {
            let (id, mut pieces) = (target.id(campus), 0.0);
            ground_of(campus, target).filter(|area| area.id == id)?;
            for area in campus.areas.iter().filter(|area| area.id == id) {
                // What the map's edge has cut is larger than we know.
                let Rect { min, max } = Rect::of_shape(&area.outline).grown(1.0);
                (campus.extent.contains(min) && campus.extent.contains(max)).then_some(())?;
                pieces += area.outline.unsigned_area();
            }
            footprint(pieces)
        }
    };
    Some(match target.kind(campus) {
        Some(kind) => format!("{kind}, {size}"),
        None => format!("{}, {size}", if target.building(campus).is_some() { "building" } else { "open space" }),
    })
}

/// To two figures.
fn footprint(square_metres: f64) -> String {
    let step = 10_f64.powf((square_metres.max(10.0).log10().floor()) - 1.0);
    match (square_metres / step).round() * step {
        large @ 10_000.0.. => format!("covering about {} ha", large / 10_000.0),
        small => format!("covering about {small} m²"),
    }
}

fn history(campus: &Campus, target: Target) -> Option<String> {
    let names = target.names(campus)?;
    let is_building = matches!(target, Target::Building(_));
    let verb = match target.building(campus) {
        _ if is_building => "built",
        Some(_) => "opened",
        None => "made",
    };
    match (&names.built, &names.maker) {
        (Some(when), Some(who)) if target.building(campus).is_some() => {
            Some(format!("{verb} {when}, to a design by {who}"))
        }
        (Some(when), Some(who)) => Some(format!("{verb} {when} by {who}")),
        (Some(when), None) => Some(format!("{verb} {when}")),
        (None, Some(who)) => Some(format!("designed by {who}")),
        (None, None) => None,
    }
}

/// The best known of the other places in its building, then the amenities that have no name.
fn contents(campus: &Campus, target: Target) -> Option<String> {
    let building = target.building(campus)?;
    let others = campus.places.iter().enumerate().filter(|&(i, _)| Target::Place(i) != target);
    let mut places: Vec<&Place> =
        others.map(|(_, place)| place).filter(|place| place.building == Some(building)).collect();
    places.sort_by(|a, b| b.prominence.total_cmp(&a.prominence));
    let named = places.iter().filter_map(|place| place.names.name.as_deref());
    let has =
        |kind: &str| places.iter().any(|it| it.names.name.is_none() && it.names.kinds.iter().any(|own| own == kind));
    let own = [target, Target::Building(building)].map(|own| own.name(campus));
    let mut inside: Vec<&str> = Vec::new();
    for name in named.chain(AMENITIES.iter().filter(|(kind, _)| has(kind)).map(|(_, words)| *words)) {
        if inside.len() < LISTED && !inside.contains(&name) && !own.iter().any(|own| own == name) {
            inside.push(name);
        }
    }
    let lead = if matches!(target, Target::Building(_)) { "inside" } else { "also inside" };
    (!inside.is_empty()).then(|| format!("{lead}: {}", inside.join("; ")))
}

/// The named buildings next to it; else the street that it is on; else the nearest named building.
fn setting(campus: &Campus, target: Target) -> Option<String> {
    let seen = target.building(campus).map_or(target, Target::Building);
    let at = seen.at(campus);
    let size = match seen {
        Target::Building(i) => Rect::of_shape(&campus.buildings[i].outline.0).size(),
        _ => ground_of(campus, seen).map(|area| Rect::of_shape(&area.outline).size()).unwrap_or_default(),
    };
    let beside = BESIDE + size.min_element() / 2.0;
    let mut neighbours = seen.neighbours(campus, FARTHEST);
    neighbours.retain(|(_, other)| other.name(campus) != target.name(campus));
    neighbours.dedup_by_key(|(_, other)| other.name(campus));
    let side = |other: Target| compass(other.at(campus) - at);
    let near: Vec<Target> = neighbours.iter().filter(|(metres, _)| *metres < beside).map(|&(_, other)| other).collect();
    if let [first, rest @ ..] = &near[..] {
        let second =
            rest.iter().find(|&&other| side(other) != side(*first) && other.name(campus) != first.name(campus));
        let second = second.map(|&other| format!(", and {} to the {}", other.name(campus), side(other)));
        return Some(format!(
            "next to it is {} to the {}{}",
            first.name(campus),
            side(*first),
            second.unwrap_or_default()
        ));
    }
    let streets = campus.ways.within(Rect::around(at, beside)).filter_map(|way| {
        let gaps = way.points.array_windows().map(|[a, b]| distance_to_segment(at, [a.xz(), b.xz()]));
        Some((gaps.reduce(f32::min).filter(|&gap| gap < beside)?, way.name.as_ref()?))
    });
    let street =
        streets.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1))).map(|(_, name)| format!("beside {name}"));
    street.or_else(|| {
        let &(metres, other) = neighbours.first()?;
        Some(format!("about {:.0} m to the {} is {}", (metres / 10.0).round() * 10.0, side(other), other.name(campus)))
    })
}
