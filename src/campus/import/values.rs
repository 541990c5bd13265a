//! The values of a feature's tags, with a note of each that makes no sense.

use std::{ops::RangeInclusive, str::FromStr};

use crate::formats::{
    length,
    map::{Feature, SkippedElement},
    style::Colour,
};

/// Parses a feature's tags, and notes each value that it has to replace.
pub(crate) struct TagReader<'a> {
    pub(crate) feature: &'a Feature,
    pub(crate) replaced: &'a mut Vec<SkippedElement>,
}

impl TagReader<'_> {
    /// The value of the first of `keys` that is present.
    pub(crate) fn read<T>(&mut self, keys: &[&str], expected: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let (key, text) = keys.iter().find_map(|key| Some((key, self.feature.tags.get(key)?)))?;
        let value = parse(text.trim());
        if value.is_none() {
            self.reject(format!("{key}={text} is not {expected}"));
        }
        value
    }

    pub(crate) fn reject(&mut self, reason: String) {
        self.replaced.push(SkippedElement { id: self.feature.id.clone(), reason });
    }

    pub(crate) fn metres(&mut self, keys: &[&str], range: RangeInclusive<f32>) -> Option<f32> {
        self.read(keys, "a likely length", |text| length::metres(text).filter(|metres| range.contains(metres)))
    }

    pub(crate) fn floors(&mut self, keys: &[&str]) -> Option<f32> {
        let likely = |floors: &f32| (0.0..=200.0).contains(floors);
        self.read(keys, "a likely number of floors", |text| length::floors(text).filter(likely))
    }

    /// Of beds or parking spaces.
    pub(crate) fn count(&mut self, keys: &[&str]) -> Option<f64> {
        self.read(keys, "a likely count", |text| length::number(text).filter(|&count| count <= 1e5).map(f64::round))
    }

    pub(crate) fn colour(&mut self, keys: &[&str]) -> Option<Colour> {
        self.read(keys, "a colour", first_known)
    }

    /// In radians clockwise from north.
    pub(crate) fn heading(&mut self, keys: &[&str]) -> Option<f32> {
        self.read(keys, "a compass direction", heading)
    }
}

/// The first of the values, parted by semicolons, that names a `T`.
pub(crate) fn first_known<T: FromStr>(text: &str) -> Option<T> {
    text.split(';').find_map(|value| value.trim().parse().ok())
}

/// Degrees or a compass point, as radians clockwise from north.
pub(crate) fn heading(text: &str) -> Option<f32> {
    const POINTS: [&str; 16] =
        ["n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"];
    if let Some(degrees) = degrees(text) {
        return Some(degrees.to_radians());
    }
    let text = text.to_lowercase().replace(['-', ' '], "");
    let short = ["north", "east", "south", "west"].iter().fold(text, |text, word| text.replace(word, &word[..1]));
    POINTS.iter().position(|point| *point == short).map(|i| (i as f32 * 22.5).to_radians())
}

pub(crate) fn degrees(text: &str) -> Option<f32> {
    text.trim_end_matches('°').replace(',', ".").parse().ok().filter(|degrees: &f32| degrees.abs() <= 360.0)
}
