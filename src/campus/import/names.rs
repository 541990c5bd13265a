//! What things are called, what they are in plain words, and how notable they are.

use super::content;
use crate::{
    campus::{
        Names,
        building::{BuildDate, Nearness},
    },
    formats::{language, map::Tags},
};

/// Keys whose value says what a thing is, most telling first.
const KIND_KEYS: [&str; 15] = [
    "amenity",
    "leisure",
    "tourism",
    "shop",
    "historic",
    "healthcare",
    "office",
    "craft",
    "man_made",
    "water",
    "natural",
    "waterway",
    "place",
    "landuse",
    "building",
];

/// Tag values that are not what people say, then what they do say.
const PLAIN_WORDS: &[(&str, &[&str])] = &[
    ("apartments", &["flats", "apartments"]),
    ("atm", &["cash machine", "atm"]),
    ("bicycle_parking", &["bicycle parking", "bike rack"]),
    ("cafe", &["cafe", "coffee"]),
    ("chemist", &["chemist", "drugstore"]),
    ("convenience", &["convenience store"]),
    ("doctors", &["doctor"]),
    ("dormitory", &["hall of residence", "dormitory"]),
    ("fast_food", &["fast food", "takeaway"]),
    ("fitness_centre", &["gym", "fitness centre"]),
    ("food_court", &["food court", "canteen"]),
    ("forest", &["wood"]),
    ("fuel", &["petrol station", "gas station"]),
    ("grass", &["lawn"]),
    ("parking", &["car park", "parking"]),
    ("parking_entrance", &["car park entrance"]),
    ("books", &["bookshop"]),
    ("residential", &["housing"]),
    ("toilets", &["toilets", "restroom", "wc"]),
];

/// Kinds that visitors come to see, and how much each adds to a prominence.
const SIGHTS: &[(&[&str], f32)] = &[
    (&["library"], 2.5),
    (&["museum", "cathedral", "castle", "attraction", "observatory", "stadium", "theatre", "square"], 1.8),
    (&["arts centre", "gallery", "fountain", "garden", "park", "lake", "monument", "viewpoint", "tower"], 1.2),
    (&["place of worship", "church", "chapel", "community centre", "sports centre", "university building"], 0.8),
    (&["car park", "garage", "garages", "shed", "service", "industrial", "warehouse", "roof", "bus stop"], -2.0),
];

pub(crate) fn names(tags: &Tags) -> Names {
    let mut names = Names {
        kinds: kinds(tags),
        description: Some(content::by_language(tags, "description")).filter(|text| !text.is_empty()),
        content: content::of(tags),
        ..Names::default()
    };
    names.name = ["name", "name:en", "official_name", "addr:housename"].iter().find_map(|key| text(tags, key));
    for (key, value) in tags.iter() {
        let (stem, language) = key.split_once(':').unwrap_or((key, ""));
        let is_name = stem == "name" || stem.ends_with("_name") || stem == "nickname" || key == "addr:housename";
        let is_about_name = ["etymology", "pronunciation", "signed", "source"].iter().any(|x| language.contains(x));
        let values = value.split(';').map(str::trim);
        if is_name && !is_about_name && key != "name" {
            let others = values.filter(|other| Some(*other) != names.name.as_deref());
            others.for_each(|other| add(&mut names.others, other));
        } else if matches!(key, "ref" | "building:ref" | "ref:building" | "loc_ref" | "local_ref" | "code") {
            values.for_each(|code| add(&mut names.codes, code));
        }
    }
    names.translations = translations(tags);
    let mut familiar = ["name:en", "nickname", "loc_name", "alt_name"].iter().filter_map(|key| text(tags, key));
    names.built =
        ["start_date", "building:start_date", "year_of_construction"].iter().find_map(|key| date(tags.get(key)?));
    let makers = ["architect", "artist_name"].iter().find_map(|key| text(tags, key)).unwrap_or_default();
    makers.split(';').for_each(|maker| add(&mut names.makers, maker.trim()));
    names.also = familiar.find(|other| names.others.contains(other));
    let short = tags.get("short_name").into_iter().flat_map(|short| short.split(';'));
    for code in names.name.as_deref().and_then(bracketed).into_iter().chain(short).filter(|text| is_code(text)) {
        add(&mut names.codes, code);
    }
    names
}

/// Each `name:CODE`, by its code.
pub(super) fn translations(tags: &Tags) -> Vec<(String, String)> {
    let translation = |(key, value): (&str, &str)| {
        let code = key.strip_prefix("name:").filter(|code| language::is_code(code))?;
        let name = value.split(';').next().map(str::trim).filter(|name| !name.is_empty())?;
        Some((code.to_owned(), name.to_owned()))
    };
    tags.iter().filter_map(translation).collect()
}

fn text(tags: &Tags, key: &str) -> Option<String> {
    tags.get(key).map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}

/// A date in one of the wiki's forms, such as `1926-05`, `~1890`, `1960s` or `1901..1904`.
fn date(value: &str) -> Option<BuildDate> {
    let marks =
        [("~", Nearness::About), ("before ", Nearness::Before), ("after ", Nearness::After), ("", Nearness::In)];
    let (nearness, rest) = marks.into_iter().find_map(|(mark, own)| Some((own, value.trim().strip_prefix(mark)?)))?;
    fn year(text: &str) -> Option<(u16, &str)> {
        let (year, rest) = text.split_at_checked(4).filter(|(year, _)| year.bytes().all(|it| it.is_ascii_digit()))?;
        Some((year.parse().ok()?, rest))
    }
    match year(rest)? {
        (decade, "s") => Some(BuildDate::Decade(nearness, decade)),
        (first, rest) => match rest.strip_prefix("..").or(rest.strip_prefix('-')).and_then(year) {
            Some((last, _)) => Some(BuildDate::Between(first, last)),
            None => (rest.is_empty() || rest.starts_with('-')).then_some(BuildDate::Year(nearness, first)),
        },
    }
}

fn add(list: &mut Vec<String>, text: &str) {
    if !text.is_empty() && !list.iter().any(|known| known == text) {
        list.push(text.to_owned());
    }
}

fn bracketed(name: &str) -> Option<&str> {
    Some(name.rsplit_once(['(', '[', '（'])?.1.split_once([')', ']', '）'])?.0)
}

fn is_code(text: &str) -> bool {
    text.len() <= 8 && text.chars().all(|c| c.is_uppercase() || c.is_ascii_digit() || matches!(c, '.' | '-'))
}

fn kinds(tags: &Tags) -> Vec<String> {
    let mut kinds = Vec::new();
    let mut say = |words: &str| add(&mut kinds, &words.trim().replace('_', " "));
    for (key, values) in KIND_KEYS.iter().filter_map(|&key| Some((key, tags.get(key)?))) {
        for value in values.split(';').filter(|value| !matches!(*value, "yes" | "no")) {
            match PLAIN_WORDS.iter().find(|(known, _)| *known == value) {
                Some((_, words)) => words.iter().for_each(|words| say(words)),
                None if key == "building" && matches!(value, "university" | "college") => say("university building"),
                None => say(value),
            }
        }
        if matches!(key, "shop" | "office") {
            say(key);
        }
    }
    match (tags.get("highway"), tags.get("railway")) {
        (Some("bus_stop"), _) => say("bus stop"),
        (Some("elevator"), _) => say("lift"),
        (Some("pedestrian" | "footway"), _) => say("square"),
        (_, Some(stop @ ("station" | "tram_stop" | "subway_entrance"))) => say(stop),
        _ => {}
    }
    if tags.is("room", "elevator") || tags.is("building:part", "elevator") || tags.is("elevator", "yes") {
        say("lift");
    }
    let takes_wheelchairs = |key: &str| matches!(tags.get(key), Some("yes" | "designated"));
    let is_toilets =
        tags.is("amenity", "toilets") || matches!(tags.get("room"), Some("toilet" | "toilets" | "restroom"));
    let is_accessible = takes_wheelchairs("toilets:wheelchair") || (is_toilets && takes_wheelchairs("wheelchair"));
    if is_toilets || is_accessible || tags.is("toilets", "yes") {
        say("toilets");
    }
    if is_accessible {
        say("accessible toilets");
    }
    ["sport", "cuisine"].iter().filter_map(|key| tags.get(key)).flat_map(|values| values.split(';')).for_each(say);
    kinds
}

/// Square metres of ground count, as do a name, an encyclopaedia article and being part of the university.
pub(crate) fn prominence(names: &Names, tags: &Tags, area: f32, on_campus: bool) -> f32 {
    let sight = SIGHTS.iter().find(|(sights, _)| names.kinds.iter().any(|kind| sights.contains(&kind.as_str())));
    let bonuses = [
        (names.name.is_some(), 3.0),
        (on_campus, 3.0),
        (tags.has("wikipedia") || tags.has("wikidata"), 1.5),
        (tags.has("historic") || tags.has("heritage"), 0.5),
        (names.description.is_some(), 0.3),
    ];
    let earned: f32 = bonuses.iter().filter(|(has, _)| *has).map(|(_, bonus)| bonus).sum();
    area.clamp(1.0, 12_000.0).ln() * 0.7 + earned + sight.map_or(0.0, |(_, bonus)| *bonus)
}
