//! The columns that describe a place to visitors, and those that add a place which the map lacks.

use std::collections::BTreeMap;

use super::TWIN;
use crate::formats::{
    geodesy::LatLon,
    language::{self, LocalText},
    opening_hours::OpeningHours,
    place::{self, PlaceContent, WebLink},
};

/// Each column, and the other headings that it goes by.
const HEADINGS: [(&str, &[&str]); 12] = [
    ("photo", &["picture", "image"]),
    ("photo alt", &["alt", "alt text", "photo alt text", "photo description"]),
    ("links", &["link", "website", "web site", "url", "phone", "telephone", "email", "e mail"]),
    ("hours", &["opening hours"]),
    ("wheelchair", &[]),
    ("accessibility", &[]),
    ("category", &["categories"]),
    ("in", &["inside", "building"]),
    ("kind", &[]),
    ("location", &["at"]),
    ("latitude", &["lat"]),
    ("longitude", &["lon", "lng"]),
];
/// Those that an exported table always has, beside its hints.
pub(super) const CONTENT: [&str; 8] =
    ["photo", "photo alt", "links", "hours", "wheelchair", "accessibility", "category", "in"];
/// Those of them that a map can fill, and that so have twins.
pub(super) const MAPPED: [&str; 4] = ["links", "hours", "wheelchair", "accessibility"];
/// Those that can be given again for a language, as `description:fr`.
const TRANSLATED: [&str; 5] = ["name", "description", "photo alt", "links", "accessibility"];

/// What one row says in these columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlaceRow {
    /// Only translations; the plain name and description are the row's own.
    pub names: LocalText,
    pub descriptions: LocalText,
    pub content: PlaceContent,
    /// These three are only for a place that the map lacks. `inside` is a building's id, name or code.
    pub at: Option<LatLon>,
    pub inside: Option<String>,
    pub kind: Option<String>,
}

/// Every heading that these columns have, to suggest.
pub(super) fn headings() -> impl Iterator<Item = &'static str> {
    HEADINGS.into_iter().flat_map(|(own, others)| others.iter().copied().chain([own]))
}

/// The column that a heading stands for, and the code of its language if it gives one.
pub(super) fn column(heading: &str) -> Option<(&'static str, String)> {
    let plain = |heading: &str| HEADINGS.iter().find(|(own, others)| *own == heading || others.contains(&heading));
    if let Some((own, _)) = plain(heading) {
        return Some((own, String::new()));
    }
    heading.rmatch_indices(' ').find_map(|(i, _)| {
        let (stem, code) = (&heading[..i], heading[i + 1..].replace(' ', "-"));
        let stem = plain(stem).map_or(stem, |(own, _)| own);
        // Too many words of three letters have the form of a code.
        let is_code = code.split('-').next()?.len() == 2 && language::is_code(&code);
        Some((TRANSLATED.into_iter().find(|own| *own == stem && is_code)?, code))
    })
}

impl PlaceRow {
    /// `cells` are the filled ones, under their headings. A row that `may_be_new` has its position read too.
    pub(super) fn read(cells: &[(&str, String)], may_be_new: bool, warn: &mut dyn FnMut(String)) -> Self {
        let (mut row, mut degrees) = (Self::default(), [None; 2]);
        for (heading, text) in cells {
            let is_twin =
                |(other, exported): &(&str, String)| other.strip_prefix(TWIN) == Some(heading) && exported == text;
            let Some((column, code)) = column(heading).filter(|_| !cells.iter().any(is_twin)) else { continue };
            let content = &mut row.content;
            match column {
                "name" => row.names.set(&code, text.replace('\n', " ")),
                "description" => row.descriptions.set(&code, text),
                "photo" => content.photo = Some(text.clone()),
                "photo alt" => content.photo_alt.set(&code, text),
                "accessibility" => content.accessibility.set(&code, text),
                "links" => {
                    WebLink::read(text).filter_map(Result::err).for_each(&mut *warn);
                    let earlier = content.links.iter().find(|(own, _)| *own == code).map(|(_, own)| format!("{own}\n"));
                    content.links.set(&code, earlier.unwrap_or_default() + text);
                }
                "hours" => {
                    let hours = content.hours.insert(OpeningHours::from(text.replace('\n', "; ")));
                    if !hours.is_readable() {
                        warn(format!(
                            "the hours `{text}` are shown as written, with no \"open now\"; for that, write them as \
                             `Mo-Fr 09:00-17:00; Sa 10:00-14:00`"
                        ));
                    }
                }
                "wheelchair" => content.wheelchair = text.parse().map_err(&mut *warn).ok(),
                "category" => content.categories.extend(place::split_list(text)),
                _ if !may_be_new => {}
                "in" => row.inside = Some(text.clone()),
                "kind" => row.kind = Some(text.to_lowercase()),
                "location" => row.at = position(text).map_err(&mut *warn).ok(),
                _ => degrees[usize::from(column == "longitude")] = Some(text),
            }
        }
        if let [Some(lat), Some(lon)] = degrees {
            row.at = position(&format!("{} {}", lat.replace(',', "."), lon.replace(',', "."))).map_err(&mut *warn).ok();
        }
        if row.content.photo.is_some() && row.content.photo_alt.is_empty() {
            warn("this photo has no `photo alt`; say what it shows, for visitors who cannot see it".to_owned());
        }
        row
    }

    /// The filled cells, by heading, but for the kind and the location.
    pub(super) fn cells(&self) -> BTreeMap<String, String> {
        let content = &self.content;
        let texts = [&self.names, &self.descriptions, &content.photo_alt, &content.links, &content.accessibility];
        let translated = TRANSLATED.into_iter().zip(texts).flat_map(|(column, text)| {
            let heading =
                move |code: &str| if code.is_empty() { column.to_owned() } else { format!("{column}:{code}") };
            text.iter().map(move |(code, text)| (heading(code), text.to_owned()))
        });
        let plain = [
            ("photo", content.photo.clone()),
            ("hours", content.hours.clone().map(String::from)),
            ("wheelchair", content.wheelchair.map(String::from)),
            ("category", Some(content.categories.join(", "))),
            ("in", self.inside.clone()),
        ];
        let plain = plain.into_iter().filter_map(|(heading, text)| Some((heading.to_owned(), text?)));
        translated.chain(plain).filter(|(_, text)| !text.is_empty()).collect()
    }

    /// Whether it says where a new place is.
    pub fn has_position(&self) -> bool {
        self.at.is_some() || self.inside.is_some()
    }
}

/// Two numbers, latitude first, each with a sign or with N, S, E or W after it.
fn position(text: &str) -> Result<LatLon, String> {
    let degrees = |word: &str, letters: [char; 2]| {
        let number: f64 = word.trim_end_matches(letters).trim_end_matches('°').parse().ok()?;
        Some(if word.ends_with(letters[1]) { -number } else { number })
    };
    let words: Vec<&str> = text.split([',', ';', ' ']).filter(|word| !word.is_empty()).collect();
    let both = if let [lat, lon] = words[..] { degrees(lat, ['N', 'S']).zip(degrees(lon, ['E', 'W'])) } else { None };
    let (lat, lon) = both.ok_or_else(|| format!("`{text}` is not a position; give it as 47.6555, -122.3085"))?;
    [lat, lon].try_into()
}
