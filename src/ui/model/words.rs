//! Distances and spots, as a visitor is told them.

use crate::campus::{Campus, search::Target};

pub(crate) const HERE: &str = "Your location";

/// Metres or kilometres, no more exactly than a walker cares.
pub(crate) fn distance_text(metres: f32) -> String {
    match metres {
        ..100.0 => format!("{metres:.0} m"),
        ..995.0 => format!("{:.0} m", (metres / 10.0).round() * 10.0),
        _ => format!("{:.1} km", metres / 1000.0),
    }
}

/// A place indoors is named with its building. A bare spot is named by the building beside it, since its coordinates tell a visitor nothing.
pub(crate) fn place_name(target: Target, campus: &Campus) -> String {
    const REACH: f32 = 120.0;
    if !matches!(target, Target::Point(_)) {
        let host = target.host(campus).map(|host| format!(", {}", host.name(campus)));
        return target.name(campus) + &host.unwrap_or_default();
    }
    match target.neighbours(campus, REACH).first() {
        Some((_, building)) => format!("Near {}", building.name(campus)),
        None => "A spot on the map".to_owned(),
    }
}
