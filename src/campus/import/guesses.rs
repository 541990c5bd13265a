//! What was guessed, for those who could correct it.

use std::fmt;

use crate::campus::{Campus, HeightSource};

/// What the map does not say about one building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GuessedAttributes {
    /// An index into the campus's buildings.
    pub(crate) building: usize,
    pub(crate) height: bool,
    pub(crate) roof: bool,
    pub(crate) facade: bool,
    pub(crate) door: bool,
}

impl GuessedAttributes {
    /// Such as `height` and `roof`.
    pub(crate) fn subjects(&self) -> impl Iterator<Item = &'static str> {
        let all = [(self.height, "height"), (self.roof, "roof"), (self.facade, "facade"), (self.door, "door")];
        all.into_iter().filter(|(guessed, _)| *guessed).map(|(_, subject)| subject)
    }
}

impl fmt::Display for GuessedAttributes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.subjects().collect::<Vec<_>>().join(", "))
    }
}

/// Every building about which something was guessed, most prominent first.
pub(crate) fn guesses(campus: &Campus) -> Vec<GuessedAttributes> {
    let all = campus.standing().map(|(i, building)| GuessedAttributes {
        building: i,
        height: building.height_source == HeightSource::Default,
        roof: building.roof_guessed,
        facade: building.facade_guessed,
        door: building.doors.iter().any(|door| !door.mapped),
    });
    let mut guesses: Vec<GuessedAttributes> = all.filter(|guess| guess.subjects().next().is_some()).collect();
    guesses.sort_by(|a, b| campus.buildings[b.building].prominence.total_cmp(&campus.buildings[a.building].prominence));
    guesses
}
