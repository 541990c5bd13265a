//! A feature's properties as one flat list of text.

use serde_json::Value;

use crate::formats::map::{data::tidied, json::text_of};

/// The OpenStreetMap keys that say what a thing is.
const KIND_KEYS: [&str; 24] = [
    "building",
    "building:part",
    "highway",
    "area:highway",
    "landuse",
    "landcover",
    "leisure",
    "natural",
    "amenity",
    "barrier",
    "waterway",
    "water",
    "man_made",
    "railway",
    "aeroway",
    "tourism",
    "historic",
    "shop",
    "power",
    "place",
    "boundary",
    "entrance",
    "indoor",
    "public_transport",
];

/// A feature's property names and values, as text. A blank value is kept, since it still shows that the field exists.
#[derive(Default)]
pub(crate) struct Properties(pub Vec<(String, String)>);

impl Properties {
    pub(crate) fn new(json: Value) -> Self {
        let mut flat = Self::default();
        let Value::Object(members) = json else { return flat };
        let mut outer = Self::default();
        for (key, value) in members {
            match (key.as_str(), value) {
                ("tags", nested @ Value::Object(_)) => flat.0.append(&mut Self::new(nested).0),
                ("tags" | "other_tags" | "all_tags", Value::String(text)) => flat.add_packed(&text),
                (_, Value::String(text)) if key == "names" => outer.push(&key, &text),
                (_, value) => outer.add_nested(key, value),
            }
        }
        // The wrapper's `type` and `id` name the element, and come before a tag that shares their key.
        outer.0.append(&mut flat.0);
        outer
    }

    /// Adds a cell of a table. GDAL keeps tags, and Overture's names, packed in one.
    pub(crate) fn push(&mut self, key: &str, value: &str) {
        match key {
            "other_tags" | "all_tags" => self.add_packed(value),
            "names" | "categories" if value.starts_with('{') => {
                self.add_nested(key.into(), serde_json::from_str(value).unwrap_or_default());
            }
            _ => self.0.push((tidied(key).into(), tidied(value).into())),
        }
    }

    /// The members of an object become fields such as `names.primary`.
    fn add_nested(&mut self, key: String, value: Value) {
        match value {
            Value::Object(members) => {
                members.into_iter().for_each(|(own, it)| self.add_nested(format!("{key}.{own}"), it))
            }
            value => self.0.push((key, text_of(&value).unwrap_or_default())),
        }
    }

    /// Tags in a string: JSON, or GDAL's `"key"=>"value","key"=>"value"`.
    fn add_packed(&mut self, text: &str) {
        let json = if text.starts_with('{') { text.into() } else { format!("{{{}}}", text.replace("\"=>\"", "\":\"")) };
        if let Ok(Value::Object(tags)) = serde_json::from_str(&json) {
            self.0.extend(tags.into_iter().filter_map(|(key, value)| Some((key, text_of(&value)?))));
        }
    }

    /// Those with a value.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter(|(_, value)| !value.is_empty()).map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|(other, _)| *other == key).map(|(_, value)| value)
    }
}

/// The key in OpenStreetMap's spelling, if it is one that says what a thing is.
pub(crate) fn kind_key(key: &str) -> Option<&'static str> {
    KIND_KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key))
}

/// True of `building=yes`, and false of a register's `Building=Main Library`.
pub(crate) fn says_kind(key: &str, value: &str) -> bool {
    kind_key(key).is_some() && value.bytes().all(|byte| byte.is_ascii_lowercase() || b"_;:-".contains(&byte))
}

/// As [`says_kind`], but false of a register's columns of ticks, such as `historic=yes`.
pub(crate) fn settles_kind(key: &str, value: &str) -> bool {
    says_kind(key, value)
        && (!matches!(value, "yes" | "no") || kind_key(key).is_some_and(|key| key.starts_with("building")))
}
