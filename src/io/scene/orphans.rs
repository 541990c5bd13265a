//! Entries for buildings that are no longer in the map.

use std::collections::HashSet;

use super::{Scene, storage};

/// Ids that a scene's files mention and its map lacks.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Orphans {
    pub(crate) file: String,
    pub(crate) ids: Vec<String>,
}

impl Scene {
    /// What the corrections, the facade photos and every plan hold for buildings that are not in the map.
    pub(crate) fn orphans(&self) -> Vec<Orphans> {
        let others = self.storage.readable_plans().filter(|(name, _)| *name != self.plan_name);
        self.orphans_with(others.map(|(name, plan)| (storage::plan_file(&name), plan.mapped_ids())).collect())
    }

    /// Those of what is in force, and of `others`: files, with the ids in each.
    pub(super) fn orphans_with(&self, others: Vec<(String, Vec<String>)>) -> Vec<Orphans> {
        let places: HashSet<&str> = self.campus.places.iter().map(|place| &*place.id).collect();
        // A new place that is left out has a warning of its own.
        let rows = self.corrections.iter().filter(|row| !row.place.has_position() && !places.contains(&*row.id));
        let mut mentions = vec![
            (self.file.corrections.clone().unwrap_or_default(), rows.map(|row| row.id.clone()).collect()),
            (self.stored.scene_name.clone(), self.file.photographed().cloned().collect()),
            (storage::plan_file(&self.plan_name), self.campus.plan.mapped_ids()),
        ];
        mentions.extend(others);
        let mapped: HashSet<&str> = self.campus.mapped_buildings.iter().map(|building| &*building.id).collect();
        let orphans = mentions.into_iter().map(|(file, mut ids)| {
            ids.retain(|id| !mapped.contains(&**id));
            Orphans { file: self.storage.label(&file), ids }
        });
        orphans.filter(|orphans| !orphans.ids.is_empty()).collect()
    }
}
