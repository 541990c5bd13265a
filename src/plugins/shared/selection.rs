//! What has been picked.

use bevy::prelude::*;

use super::scene_scoped;
use crate::campus::{Campus, edit::CampusObject, search::Target};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Picked>().add_plugins((scene_scoped::<Selection>, scene_scoped::<Highlights>));
}

/// The visitor has clicked or tapped on the picture.
#[derive(Message, Clone, Copy, Debug, Default, PartialEq)]
pub struct Picked {
    /// The line of sight, with a unit direction.
    pub from: Vec3,
    pub direction: Vec3,
    /// The building that it meets first, or while planning anything that the plan has added.
    pub thing: Option<CampusObject>,
    /// Where it meets the ground or a bridge, if it meets nothing else first.
    pub ground: Option<Vec3>,
}

/// One place, or any number of things that can be edited.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// Never a building. A place inside one does not pick that, so that it cannot be moved by mistake.
    place: Option<Target>,
    things: Vec<CampusObject>,
    /// Whether a finger moves it. Otherwise a drag on it looks around, as a drag anywhere else does.
    pub loose: bool,
}

impl Selection {
    /// What is picked, if that is one building or place.
    pub fn target(&self) -> Option<Target> {
        match self.things[..] {
            [CampusObject::Building(index)] => Some(Target::Building(index)),
            _ => self.place,
        }
    }

    pub fn things(&self) -> &[CampusObject] {
        &self.things
    }

    pub fn buildings(&self) -> impl Iterator<Item = usize> {
        self.things.iter().filter_map(|thing| thing.building())
    }

    pub fn has(&self, thing: CampusObject) -> bool {
        self.things.contains(&thing)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn set(&mut self, target: Target) {
        match target {
            Target::Building(index) => self.set_things([CampusObject::Building(index)]),
            _ => *self = Self { place: Some(target), ..default() },
        }
    }

    pub fn set_things(&mut self, things: impl IntoIterator<Item = CampusObject>) {
        self.clear();
        self.add(things);
    }

    pub fn add(&mut self, things: impl IntoIterator<Item = CampusObject>) {
        self.place = None;
        self.things.extend(things);
        self.things.sort_unstable();
        self.things.dedup();
    }

    pub fn toggle(&mut self, thing: CampusObject) {
        if self.has(thing) { self.things.retain(|&own| own != thing) } else { self.add([thing]) }
    }

    /// Keeps to the same things on a campus where others have come or gone, and so have shifted the indices.
    pub fn follow(&mut self, before: &Campus, now: &Campus) {
        self.place = self.place.and_then(|place| same_target(place, before, now));
        self.things = self.things.iter().filter_map(|thing| thing.found_again(before, now)).collect();
    }
}

/// None if it has been demolished or removed.
pub fn same_target(target: Target, before: &Campus, now: &Campus) -> Option<Target> {
    match target {
        Target::Building(i) => CampusObject::Building(i).found_again(before, now)?.building().map(Target::Building),
        _ => target.building(now).is_none_or(|i| now.buildings[i].stands()).then_some(target),
    }
}

/// The buildings that are drawn tinted, by their indices.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    pub hovered: Option<usize>,
    pub selected: Vec<usize>,
}

impl Highlights {
    /// 2 for a building that is selected, 1 for one under the pointer, and else 0.
    pub fn of(&self, building: usize) -> u32 {
        if self.selected.contains(&building) { 2 } else { u32::from(self.hovered == Some(building)) }
    }
}
