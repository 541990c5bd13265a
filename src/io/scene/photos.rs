//! The photos of places, which the table and the plans name. They lie in the scene's folder.

use std::collections::BTreeSet;

use super::{Scene, storage};
use crate::formats::{plan::Plan, suggest};

impl Scene {
    /// Whether a place's photo of this name can be shown.
    pub(crate) fn has_photo(&self, name: &str) -> bool {
        storage::is_inside(name) && (self.awaits(name) || self.storage.has(name))
    }

    fn named_photos<'a>(&'a self, other_plans: &'a [Plan]) -> impl Iterator<Item = &'a String> {
        let planned = other_plans.iter().chain([&*self.campus.plan]).flat_map(|plan| &plan.places);
        self.corrections.iter().flat_map(|row| &row.place.content.photo).chain(planned.flat_map(|place| &place.photo))
    }

    /// Those that are there, of the table and of every plan.
    pub(super) fn place_photos(&self) -> BTreeSet<String> {
        let plans: Vec<Plan> = self.storage.readable_plans().map(|(_, plan)| plan).collect();
        self.named_photos(&plans).filter(|name| self.has_photo(name)).cloned().collect()
    }

    pub(super) fn photo_warning(&self) -> Option<String> {
        let missing = Vec::from_iter(BTreeSet::from_iter(self.named_photos(&[]).filter(|name| !self.has_photo(name))));
        let some = suggest::some_of(&missing);
        (!missing.is_empty())
            .then(|| format!("these photos are not in the scene's folder, so no card shows them: {some}"))
    }
}
