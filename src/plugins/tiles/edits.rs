//! Works out which ground an edit has touched.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    campus::{Bounded, Campus, Layer, Rect, Season},
    plugins::shared::{ActiveScene, CampusEdited, Clock, SceneOpened},
    render::LoadingMode,
};

/// Edits are told once this many frames have passed since the last of them, or that many since the first.
const QUIET_FRAMES: u32 = 3;
const MAX_DELAY_FRAMES: u32 = 16;

/// The ground that edited things left or came to. It is sent a little late, so that a drag does not have the ground and
/// the shadows drawn again in every frame.
#[derive(Message, Default)]
pub(crate) struct RegionsEdited {
    pub(crate) all: Vec<Rect>,
    /// Those where trees, props, ways, barriers or the terrain changed.
    pub(crate) scenery: Vec<Rect>,
    /// Whether the date has moved, and with it the look of every plant.
    pub(crate) is_new_season: bool,
}

#[derive(Default)]
pub(super) struct PendingEdits {
    regions: RegionsEdited,
    frames_since_first: u32,
    frames_since_last: u32,
}

pub(super) fn gather_edits(
    scene: Res<ActiveScene>,
    clock: Res<Clock>,
    loading: Res<LoadingMode>,
    mut opened: MessageReader<SceneOpened>,
    mut edits: MessageReader<CampusEdited>,
    mut regions: MessageWriter<RegionsEdited>,
    mut pending: Local<PendingEdits>,
    mut last_season: Local<Option<Season>>,
) {
    if opened.read().count() > 0 {
        edits.clear();
        (*pending, *last_season) = default();
    }
    let season = scene.season(&clock);
    if last_season.replace(season).is_some_and(|last| !last.has_plants_of(&season)) {
        (pending.regions.is_new_season, pending.frames_since_last) = (true, 0);
    }
    for CampusEdited { before } in edits.read() {
        let now = &scene.campus;
        let buildings = differences(&before.buildings, &now.buildings, Arc::ptr_eq);
        let scenery = [
            differences(&before.trees, &now.trees, PartialEq::eq),
            differences(&before.props, &now.props, PartialEq::eq),
            differences(&before.vehicles, &now.vehicles, PartialEq::eq),
            differences(&before.ways, &now.ways, PartialEq::eq),
            differences(&before.barriers, &now.barriers, PartialEq::eq),
            reshaped(before, now),
        ];
        pending.regions.all.extend(buildings.iter().chain(scenery.iter().flatten()));
        pending.regions.scenery.extend(scenery.concat());
        pending.frames_since_last = 0;
    }
    if !pending.regions.all.is_empty() || pending.regions.is_new_season {
        pending.frames_since_first += 1;
        pending.frames_since_last += 1;
        let is_due = pending.frames_since_last > QUIET_FRAMES || pending.frames_since_first > MAX_DELAY_FRAMES;
        if is_due || loading.is_blocking() {
            regions.write(std::mem::take(&mut *pending).regions);
        }
    }
}

/// The ground of each earthwork that only one of the campuses has.
fn reshaped(before: &Campus, now: &Campus) -> Vec<Rect> {
    let all = before.earthworks.iter().chain(now.earthworks.iter());
    all.filter(|work| !before.earthworks.contains(work) || !now.earthworks.contains(work))
        .map(|work| work.rect)
        .collect()
}

/// The ground of each item that only one of the layers has. An edit leaves most items at their indices.
fn differences<T: Bounded>(before: &Layer<T>, now: &Layer<T>, same: impl Fn(&T, &T) -> bool) -> Vec<Rect> {
    if std::ptr::eq(before, now) {
        return Vec::new();
    }
    let mut rects = Vec::new();
    for (own, other) in [(before, now), (now, before)] {
        let displaced = own.iter().enumerate().filter(|&(i, item)| !other.get(i).is_some_and(|twin| same(item, twin)));
        let gone = displaced.filter(|(_, item)| item.rect() != Rect::EMPTY);
        let gone = gone.filter(|(_, item)| !other.within(item.rect()).any(|twin| same(item, twin)));
        rects.extend(gone.map(|(_, item)| item.rect()));
    }
    rects
}
