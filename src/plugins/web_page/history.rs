//! The browser's history. Each place that the visitor goes to is an entry, and an open panel is one more, so that Back
//! closes the panel or returns to the last place.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// What the page keeps with each entry of the history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HistoryEntry {
    index: u32,
    /// Whether it was added only so that Back could close a panel. It is the same place as the entry before it.
    spare: bool,
}

/// What a move through the history asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Return {
    /// It has left a spare entry for the place itself, where the visitor already is.
    FromSpare,
    Elsewhere,
}

/// The entry that the browser is at.
#[derive(Resource, Default)]
pub(super) struct BrowserHistory {
    pub(super) entry: HistoryEntry,
    /// Whether a link has just been heard. The browser has an entry for it already, which may need its address put right.
    pub(super) has_moved: bool,
}

impl BrowserHistory {
    /// The entry after this one becomes the present one.
    pub(super) fn advance(&mut self, spare: bool) -> HistoryEntry {
        self.entry = HistoryEntry { index: self.entry.index.wrapping_add(1), spare };
        self.entry
    }

    pub(super) fn return_to(&mut self, entry: HistoryEntry) -> Return {
        let left = std::mem::replace(&mut self.entry, entry);
        if left.spare && entry.index.wrapping_add(1) == left.index { Return::FromSpare } else { Return::Elsewhere }
    }

    /// A spare entry is used again, since a page cannot take one away.
    pub(super) fn needs_spare(&self, is_covered: bool) -> bool {
        is_covered && !self.entry.spare
    }
}
