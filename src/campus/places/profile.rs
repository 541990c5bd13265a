//! All that a card says of a place, in the order in which it says it.

use crate::{
    campus::{
        Building, Campus, HeightSource, Names,
        search::{Target, capitalised},
    },
    formats::{
        language::{Language, LocalText},
        opening_hours::OpeningHours,
        place::{PlaceContent, WebLink},
    },
};

/// A building or a place in one language. The window, the site and its directory all show this.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlaceProfile {
    pub title: String,
    /// Its kind, its codes and another name.
    pub subtitle: String,
    /// The building that it is in, and the words that say so.
    pub host: Option<(Target, String)>,
    /// The picture's name, and what it shows.
    pub photo: Option<(String, String)>,
    pub description: String,
    pub links: Vec<WebLink>,
    pub hours: Option<OpeningHours>,
    /// Sentences.
    pub accessibility: Vec<String>,
    /// The places in a building, by name. Of several with one name only the first is here.
    pub inside: Vec<(Target, String)>,
    /// A building's height and floors.
    pub size: Option<String>,
}

impl PlaceProfile {
    /// None for a bare spot.
    pub fn new(campus: &Campus, target: Target, language: &Language) -> Option<Self> {
        let names = target.names(campus)?;
        let building = if let Target::Building(i) = target { Some(i) } else { None };
        let within = (0..campus.places.len()).filter(|&i| building.is_some() && campus.places[i].building == building);
        let within = within.map(|i| (Target::Place(i), &campus.places[i].names)).filter(|(_, own)| !own.is_blank());
        // A library's hours are often on a point of the same name inside its building.
        let (namesakes, others): (Vec<_>, Vec<_>) =
            within.partition(|(_, own)| own.name.is_some() && own.name == names.name);
        let sources: Vec<&Names> = [names].into_iter().chain(namesakes.iter().map(|&(_, own)| own)).collect();
        let mut content = PlaceContent::default();
        sources.iter().rev().for_each(|own| content.override_with(&own.content));

        let title = match building.is_some() && names.name_in(language).is_none() {
            true => language.text("card-unnamed-building"),
            false => target.name_in(campus, language),
        };
        let kind = target.kind_in(campus, language).map(|kind| capitalised(&kind));
        let other = names.name.iter().chain(names.others.first()).find(|name| **name != title);
        let about = kind.iter().filter(|kind| **kind != title).chain(&names.codes).chain(other);
        let mut inside: Vec<_> = others.iter().map(|&(own, _)| (own, own.name_in(campus, language))).collect();
        inside.sort_by_cached_key(|(own, name)| {
            (own.names(campus).is_some_and(|it| it.name.is_none()), name.to_lowercase())
        });
        inside.dedup_by(|a, b| a.1 == b.1);
        let text = |text: &LocalText| Some(text.get(language).trim().to_owned()).filter(|text| !text.is_empty());
        let wheelchair = content.wheelchair.map(|own| language.text(&format!("wheelchair-{own}")));
        let has_toilets = |own: &Names| own.kinds.iter().any(|kind| kind == "accessible toilets");
        let toilets = building.is_some() && (has_toilets(names) || others.iter().any(|(_, own)| has_toilets(own)));
        let toilets = toilets.then(|| language.text("card-accessible-toilets"));
        let alt = || language.format("card-photo-of", &[("name", title.as_str().into())]);
        Some(Self {
            subtitle: Vec::from_iter(about.map(String::as_str)).join(" · "),
            host: target.host(campus).map(|host| (host, whereabouts(campus, target, host, language))),
            photo: content.photo.clone().map(|name| (name, text(&content.photo_alt).unwrap_or_else(alt))),
            description: sources.iter().find_map(|own| own.description.as_ref().and_then(text)).unwrap_or_default(),
            links: WebLink::all_in(content.links.get(language)),
            accessibility: wheelchair.into_iter().chain(text(&content.accessibility)).chain(toilets).collect(),
            hours: content.hours,
            inside,
            size: building.map(|i| size(&campus.buildings[i], language)),
            title,
        })
    }
}

fn whereabouts(campus: &Campus, target: Target, host: Target, language: &Language) -> String {
    let building = ("building", host.name_in(campus, language).into());
    match if let Target::Place(i) = target { campus.places[i].level.as_deref() } else { None } {
        Some(level) => language.format("card-on-level", &[building, ("level", level.into())]),
        None => language.format("card-in", &[building]),
    }
}

fn size(building: &Building, language: &Language) -> String {
    let id = match building.height_source {
        HeightSource::Height | HeightSource::Survey | HeightSource::Corrected => "card-size",
        HeightSource::Model => "card-height",
        HeightSource::Floors => "card-size-from-floors",
        HeightSource::Default => "card-size-guessed",
    };
    let floors = language.format("card-floors", &[("floors", building.floors.into())]);
    language.format(id, &[("metres", building.height.round().into()), ("floors", floors.into())])
}
