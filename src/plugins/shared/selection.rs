//! What has been picked.

use bevy::prelude::*;

use super::{CameraMode, EditMode, scene_scoped};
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
    intent: Intent,
}

/// How far the visitor has shown that they mean to move what is picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Intent {
    /// A search, a link or a walk picked it, so a drag on it moves the view as a drag anywhere else does.
    #[default]
    Viewing,
    /// They pointed at it, or made it.
    Clicked,
    /// They chose Move.
    Moving,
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

    pub(crate) fn buildings(&self) -> impl Iterator<Item = usize> {
        self.things.iter().filter_map(|thing| thing.building())
    }

    pub(crate) fn has(&self, thing: CampusObject) -> bool {
        self.things.contains(&thing)
    }

    pub fn is_empty(&self) -> bool {
        self.place.is_none() && self.things.is_empty()
    }

    /// Whether the visitor has chosen Move, and so keys and drags of every kind move it.
    pub(crate) fn is_moving(&self) -> bool {
        self.intent == Intent::Moving && !self.things.is_empty()
    }

    pub fn set_moving(&mut self, moving: bool) {
        if moving || self.intent == Intent::Moving {
            self.intent = if moving { Intent::Moving } else { Intent::Clicked };
        }
    }

    /// Whether a drag on it moves it. On foot a drag is how one looks, and a finger has no other way to look or pan.
    pub(crate) fn is_draggable(&self, camera: CameraMode, editing: EditMode, by_touch: bool) -> bool {
        match self.intent {
            Intent::Viewing => false,
            Intent::Clicked => editing.is_planning() || (camera != CameraMode::Walk && !by_touch),
            Intent::Moving => true,
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Picks it to be looked at, as a search, a link or a walk does.
    pub fn set(&mut self, target: Target) {
        *self = match target {
            Target::Building(index) => Self { things: vec![CampusObject::Building(index)], ..default() },
            _ => Self { place: Some(target), ..default() },
        };
    }

    /// Picks them as a click does. A click on what is being moved leaves it so.
    pub(crate) fn set_things(&mut self, things: impl IntoIterator<Item = CampusObject>) {
        let before = std::mem::take(self);
        self.add(things);
        self.set_moving(before.is_moving() && before.things == self.things);
    }

    pub(crate) fn add(&mut self, things: impl IntoIterator<Item = CampusObject>) {
        self.place = None;
        self.things.extend(things);
        self.things.sort_unstable();
        self.things.dedup();
        self.intent = Intent::Clicked;
    }

    pub(crate) fn toggle(&mut self, thing: CampusObject) {
        if self.has(thing) { self.things.retain(|&own| own != thing) } else { self.add([thing]) }
    }

    /// Keeps to the same things on a campus where others have come or gone, and so have shifted the indices.
    pub(crate) fn follow(&mut self, before: &Campus, now: &Campus) {
        self.place = self.place.and_then(|place| same_target(place, before, now));
        self.things = self.things.iter().filter_map(|thing| thing.found_again(before, now)).collect();
    }
}

/// None if it has been demolished or removed.
pub(crate) fn same_target(target: Target, before: &Campus, now: &Campus) -> Option<Target> {
    match target {
        Target::Building(i) => CampusObject::Building(i).found_again(before, now)?.building().map(Target::Building),
        // Those that a plan adds shift when one is removed, and change their ids with their names.
        Target::Place(i) if before.places.len() != now.places.len() => {
            let id = &before.places.get(i)?.id;
            now.places.iter().position(|place| place.id == *id).map(Target::Place).filter(|own| own.exists(now))
        }
        Target::Place(_) => target.exists(now).then_some(target),
        Target::Point(_) => Some(target),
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
    pub(crate) fn of(&self, building: usize) -> u32 {
        if self.selected.contains(&building) { 2 } else { u32::from(self.hovered == Some(building)) }
    }
}
