//! Distances and spots, as a visitor is told them.

use crate::{
    campus::{Campus, search::Target},
    formats::language::Language,
};

/// Metres or kilometres, no more exactly than a walker cares.
pub(crate) fn distance_text(metres: f32, language: &Language) -> String {
    language.distance(if metres < 100.0 { metres } else { (metres / 10.0).round() * 10.0 })
}

/// A place indoors is named with its building. A bare spot is named by the building beside it, since its coordinates tell a visitor nothing.
pub(crate) fn place_name(target: Target, campus: &Campus, language: &Language) -> String {
    const REACH: f32 = 120.0;
    if !matches!(target, Target::Point(_)) {
        return language.list([target].into_iter().chain(target.host(campus)).map(|own| own.name_in(campus, language)));
    }
    match target.neighbours(campus, REACH).first() {
        Some((_, building)) => language.format("spot-near", &[("name", building.name_in(campus, language).into())]),
        None => language.text("spot-on-map"),
    }
}
