//! Captions from what the map knows. Guessed figures are left out.

use geo::Area as _;
use glam::Vec3Swizzles;

use super::viewpoint::ground_of;
use crate::{
    campus::{
        Campus, HeightSource, Place, Rect,
        building::{BuildDate, Nearness},
        compass,
        plane::distance_to_segment,
        search::{Target, capitalised},
    },
    formats::language::{FluentValue, Language},
};

/// How many names a list holds.
const LISTED: usize = 3;
/// Metres beyond a sight's own edge within which a building or a street is next to it, and the most that is told.
const BESIDE: f32 = 60.0;
const FARTHEST: f32 = 400.0;
/// What a visitor is glad to know of in a building, even with no name.
const AMENITIES: [&str; 6] = ["library", "cafe", "food court", "restaurant", "toilets", "cash machine"];

/// What is in view. A place indoors is seen as its building, so that comes first.
pub(crate) fn title(campus: &Campus, target: Target, language: &Language) -> String {
    let name = target.name_in(campus, language);
    match target.host(campus) {
        Some(host) => language.pair(&host.name_in(campus, language), &name),
        None if matches!(target, Target::Building(_)) && name == target.id(campus) => {
            capitalised(&language.text("caption-building"))
        }
        None => name,
    }
}

/// Its description; else what it is, what else it is called, what is inside and what is next to it.
pub(crate) fn caption(campus: &Campus, target: Target, language: &Language) -> Option<String> {
    let names = target.names(campus)?;
    // A description of a word or two is only a beginning.
    let description = names.description.as_ref().map(|text| text.get(language).to_owned());
    if let Some(description) = description.as_ref().filter(|text| text.len() > 30 || text.split(' ').count() > 2) {
        return Some(description.clone());
    }
    let setting = setting(campus, target, language);
    // A reader who is given a translated name is told the one on the door too.
    let shown = names.name_in(language);
    let also = if shown == names.name.as_deref() { &names.also } else { &names.name }.as_ref();
    let sentences = [
        description,
        figures(campus, target, language).or_else(|| target.kind_in(campus, language).filter(|_| setting.is_some())),
        history(campus, target, language),
        also.map(|other| language.format("caption-also", &[("name", other.into())])),
        contents(campus, target, language),
        setting,
    ];
    let sentence = |text: String| {
        capitalised(&language.format("caption-sentence", &[("text", text.trim_end_matches(['.', '。']).into())]))
    };
    Some(language.sentences(sentences.into_iter().flatten().map(sentence))).filter(|text| !text.is_empty())
}

/// Its kind with its size. A kind alone tells nothing that the picture does not.
fn figures(campus: &Campus, target: Target, language: &Language) -> Option<String> {
    let size = match (target, target.building(campus).map(|i| &campus.buildings[i])) {
        (Target::Building(_), Some(building)) => match building.height_source {
            HeightSource::Floors if building.floors > 1 => {
                language.format("caption-floors", &[("count", building.floors.into())])
            }
            HeightSource::Default | HeightSource::Floors => footprint(building.outline.0.unsigned_area(), language),
            _ => language.format("caption-height", &[("metres", building.height.round().into())]),
        },
        (_, Some(_)) => {
            return Some(language.format("caption-indoors", &[("kind", target.kind_in(campus, language)?.into())]));
        }
        _ => {
            let (id, mut pieces) = (target.id(campus), 0.0);
            ground_of(campus, target).filter(|area| area.id == id)?;
            for area in campus.areas.iter().filter(|area| area.id == id) {
                // What the map's edge has cut is larger than we know.
                let Rect { min, max } = Rect::of_shape(&area.outline).grown(1.0);
                (campus.extent.contains(min) && campus.extent.contains(max)).then_some(())?;
                pieces += area.outline.unsigned_area();
            }
            footprint(pieces, language)
        }
    };
    let kind = target.kind_in(campus, language).unwrap_or_else(|| match target.building(campus) {
        Some(_) => language.text("caption-building"),
        None => language.text("caption-open-space"),
    });
    Some(language.list([kind, size]))
}

/// To two figures.
fn footprint(square_metres: f64, language: &Language) -> String {
    let step = 10_f64.powf((square_metres.max(10.0).log10().floor()) - 1.0);
    match (square_metres / step).round() * step {
        large @ 10_000.0.. => language.format("caption-hectares", &[("area", (large / 10_000.0).into())]),
        small => language.format("caption-square-metres", &[("area", small.into())]),
    }
}

fn history(campus: &Campus, target: Target, language: &Language) -> Option<String> {
    let names = target.names(campus)?;
    let is_building = matches!(target, Target::Building(_));
    let event = match target.building(campus) {
        _ if is_building => "built",
        Some(_) => "opened",
        None => "made",
    };
    let mut arguments = vec![("event", event.into()), ("maker", language.list_with_and(names.makers.clone()).into())];
    arguments.extend(names.built.map(|date| ("when", when(date, language).into())));
    Some(match (names.built.is_some(), !names.makers.is_empty()) {
        (true, true) if target.building(campus).is_some() => language.format("caption-to-design", &arguments),
        (true, true) => language.format("caption-made-by", &arguments),
        (true, false) => language.format("caption-dated", &arguments),
        (false, true) => language.format("caption-designed", &arguments),
        (false, false) => return None,
    })
}

/// Such as "in 1926", "about 1890" or "in the 1960s".
fn when(date: BuildDate, language: &Language) -> String {
    let (nearness, within, date) = match date {
        BuildDate::Year(nearness, year) => (nearness, "in", language.format("caption-year", &[("year", year.into())])),
        BuildDate::Decade(nearness, year) => {
            (nearness, "during", language.format("caption-decade", &[("year", year.into())]))
        }
        BuildDate::Between(first, last) => {
            return language.format("caption-between", &[("first", first.into()), ("last", last.into())]);
        }
    };
    let relation = match nearness {
        Nearness::In => within,
        Nearness::About => "about",
        Nearness::Before => "before",
        Nearness::After => "after",
    };
    language.format("caption-when", &[("relation", relation.into()), ("date", date.into())])
}

/// The best known of the other places in its building, then the amenities that have no name.
fn contents(campus: &Campus, target: Target, language: &Language) -> Option<String> {
    let building = target.building(campus)?;
    let others = campus.places.iter().enumerate().filter(|&(i, _)| Target::Place(i) != target);
    let mut places: Vec<&Place> =
        others.map(|(_, place)| place).filter(|place| place.building == Some(building)).collect();
    places.sort_by(|a, b| b.prominence.total_cmp(&a.prominence));
    let named = places.iter().filter_map(|place| Some(place.names.name_in(language)?.to_owned()));
    let has =
        |kind: &str| places.iter().any(|it| it.names.name.is_none() && it.names.kinds.iter().any(|own| own == kind));
    let amenity = |kind: &str| language.format("caption-amenity", &[("kind", kind.replace(' ', "-").into())]);
    let own = [target, Target::Building(building)].map(|own| own.name_in(campus, language));
    let mut inside: Vec<String> = Vec::new();
    for name in named.chain(AMENITIES.into_iter().filter(|kind| has(kind)).map(amenity)) {
        if inside.len() < LISTED && !inside.contains(&name) && !own.contains(&name) {
            inside.push(name);
        }
    }
    let places = [("places", (!inside.is_empty()).then(|| language.joined("caption-list", inside))?.into())];
    Some(match target {
        Target::Building(_) => language.format("caption-inside", &places),
        _ => language.format("caption-also-inside", &places),
    })
}

/// The named buildings next to it; else the street that it is on; else the nearest named building.
fn setting(campus: &Campus, target: Target, language: &Language) -> Option<String> {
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
    let placed = |other: Target| -> Vec<(&str, FluentValue)> {
        vec![("name", other.name_in(campus, language).into()), ("point", side(other).into())]
    };
    let near: Vec<Target> = neighbours.iter().filter(|(metres, _)| *metres < beside).map(|&(_, other)| other).collect();
    if let [first, rest @ ..] = &near[..] {
        let second =
            rest.iter().find(|&&other| side(other) != side(*first) && other.name(campus) != first.name(campus));
        let neighbour = |other: Target| FluentValue::from(language.format("caption-neighbour", &placed(other)));
        let first = ("first", neighbour(*first));
        return Some(match second {
            Some(&second) => language.format("caption-next-to-two", &[first, ("second", neighbour(second))]),
            None => language.format("caption-next-to", &[first]),
        });
    }
    let streets = campus.ways.within(Rect::around(at, beside)).filter_map(|way| {
        let gaps = way.points.array_windows().map(|[a, b]| distance_to_segment(at, [a.xz(), b.xz()]));
        Some((gaps.reduce(f32::min).filter(|&gap| gap < beside)?, way.name.as_ref()?))
    });
    if let Some((_, name)) = streets.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1))) {
        return Some(language.format("caption-street", &[("name", campus.translated(name, language).into())]));
    }
    let &(metres, other) = neighbours.first()?;
    let arguments = [placed(other), vec![("metres", ((metres / 10.0).round() * 10.0).into())]].concat();
    Some(language.format("caption-distant", &arguments))
}
