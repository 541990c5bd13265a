//! What a map, a table or a plan says about a place, beyond its names.

mod links;

use std::{fmt, str::FromStr};

pub use links::WebLink;
use serde::{Deserialize, Serialize};

use super::{geodesy::LatLon, language::LocalText, opening_hours::OpeningHours, suggest};

/// What a place's card shows, and the categories that staff have put it in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlaceContent {
    /// The name of a picture in the scene's folder.
    pub photo: Option<String>,
    /// What the photo shows, for those who cannot see it.
    pub photo_alt: LocalText,
    /// As written; [`WebLink::all_in`] reads them.
    pub links: LocalText,
    pub hours: Option<OpeningHours>,
    pub wheelchair: Option<Wheelchair>,
    /// Such as where the ramp is.
    pub accessibility: LocalText,
    pub categories: Vec<String>,
}

impl PlaceContent {
    /// Takes whatever `other` gives, and keeps the rest. A note or a text of a photo does not outlive what it is about.
    pub(crate) fn override_with(&mut self, other: &Self) {
        if other.photo.is_some() {
            (self.photo, self.photo_alt) = (other.photo.clone(), LocalText::default());
        }
        if other.wheelchair.is_some_and(|new| Some(new) != self.wheelchair) {
            (self.wheelchair, self.accessibility) = (other.wheelchair, LocalText::default());
        }
        override_text(&mut self.photo_alt, &other.photo_alt);
        override_text(&mut self.links, &other.links);
        override_text(&mut self.accessibility, &other.accessibility);
        self.hours = other.hours.clone().or(self.hours.take());
        self.categories.extend(other.categories.iter().cloned());
    }
}

/// A new text in no language replaces the old translations too, since they say what the old one said.
pub(crate) fn override_text(text: &mut LocalText, new: &LocalText) {
    if new.iter().any(|(code, _)| code.is_empty()) {
        *text = LocalText::default();
    }
    new.iter().for_each(|(code, own)| text.set(code, own));
}

/// How much of a place someone in a wheelchair can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Wheelchair {
    Yes,
    Limited,
    No,
}

impl FromStr for Wheelchair {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match &*text.trim().to_lowercase() {
            "yes" | "y" | "true" | "designated" => Ok(Self::Yes),
            "limited" | "partial" | "partly" => Ok(Self::Limited),
            "no" | "n" | "false" => Ok(Self::No),
            _ => {
                Err(format!("`{text}` is not wheelchair access; {}", suggest::choice(text, &["yes", "limited", "no"])))
            }
        }
    }
}

impl fmt::Display for Wheelchair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Yes => "yes",
            Self::Limited => "limited",
            Self::No => "no",
        })
    }
}

super::style::stored_as_text!(Wheelchair);

/// A place that a plan adds, such as an office that the map lacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewPlace {
    pub name: LocalText,
    pub at: LatLon,
    /// The id of the building that it is in and moves with. `at` is then its position before any move.
    pub building: Option<String>,
    pub kind: Option<String>,
    #[serde(default, skip_serializing_if = "LocalText::is_empty")]
    pub description: LocalText,
    pub photo: Option<String>,
    #[serde(default, skip_serializing_if = "LocalText::is_empty")]
    pub photo_alt: LocalText,
    #[serde(default, skip_serializing_if = "LocalText::is_empty")]
    pub links: LocalText,
    pub hours: Option<OpeningHours>,
    pub wheelchair: Option<Wheelchair>,
    #[serde(default, skip_serializing_if = "LocalText::is_empty")]
    pub accessibility: LocalText,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
}

impl NewPlace {
    pub(crate) fn content(&self) -> PlaceContent {
        let Self { photo, photo_alt, links, hours, wheelchair, accessibility, categories, .. } = self.clone();
        PlaceContent { photo, photo_alt, links, hours, wheelchair, accessibility, categories }
    }
}

/// A category that a scene adds, or more kinds of place for a built-in one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a category, such as { name = \"Museums\", kinds = [\"museum\"] }")]
pub struct CategoryEntry {
    pub name: LocalText,
    /// Every place of these kinds is in it, as well as those that name it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<String>,
}

/// The names in a list such as `Food; Study`.
pub(crate) fn split_list(text: &str) -> Vec<String> {
    let names = text.split([',', ';', '\n', '，', '；', '、', '،']).map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// Begins the id of a place that staff have added.
pub(crate) const ADDED: &str = "place/";

/// The id of a place that staff have added, which lasts as long as its name does.
pub(crate) fn id_of_added(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    format!("{ADDED}{}", words.collect::<Vec<_>>().join("-").to_lowercase())
}
