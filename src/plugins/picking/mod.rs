//! What the pointer is over, and what has been picked.

mod rays;

use bevy::prelude::*;
pub(crate) use rays::*;

use crate::{
    campus::edit::CampusObject,
    plugins::{
        collision::{CollisionWorld, Solid},
        shared::{
            Action, Actions, ActiveScene, CampusEdited, DragState, EditMode, Eye, Gesture, Highlights, Picked,
            PlaySystems, Pointer, Selection, TourState,
        },
    },
};

/// Keeps the [`Selection`] and the [`Highlights`], and sends [`Picked`].
pub struct PickingPlugin;

impl Plugin for PickingPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            Update,
            (
                (click, pick_ahead).chain().in_set(PlaySystems::Pick),
                follow_edits.in_set(PlaySystems::Follow),
                go_back.in_set(PlaySystems::Steer),
                highlight.in_set(PlaySystems::Hover),
            ),
        );
    }
}

fn click(
    pointer: Res<Pointer>,
    actions: Res<Actions>,
    eye: Res<Eye>,
    scene: Res<ActiveScene>,
    editing: Res<State<EditMode>>,
    mut collision: CollisionWorld,
    mut selection: ResMut<Selection>,
    mut picks: MessageWriter<Picked>,
) {
    let (size, adding) = (pointer.window_size, editing.is_planning() && actions.held(Action::Run));
    for &gesture in &pointer.gestures {
        let Gesture::Click(pixel) = gesture else { continue };
        let thing = thing_at(pixel, size, &eye, &scene, &mut collision, editing.is_planning()).map(|(thing, _)| thing);
        match thing {
            Some(thing) if adding => selection.toggle(thing),
            None if adding => {}
            _ => selection.set_things(thing),
        }
        let ground = match seen_at(pixel, size, &eye, &scene, &mut collision) {
            Some((Solid::Ground | Solid::Way(_), point)) if thing.is_none() => Some(point),
            _ => None,
        };
        picks.write(Picked { from: eye.pose.eye, direction: eye.ray(size, pixel), thing, ground });
    }
}

/// The last to see the key, after panels, drags, tours and routes.
fn go_back(actions: Res<Actions>, mut selection: ResMut<Selection>) {
    if actions.pressed(Action::Back) {
        selection.clear();
    }
}

/// Lets go of what has been demolished or undone. An edit that also picks has already seen to the selection.
fn follow_edits(
    mut edits: MessageReader<CampusEdited>,
    scene: Res<ActiveScene>,
    mut selection: ResMut<Selection>,
    mut highlights: ResMut<Highlights>,
    mut last: Local<Selection>,
) {
    let now = &scene.campus;
    for CampusEdited { before } in edits.read() {
        let picked_on = if *last == *selection { before } else { now };
        selection.follow(picked_on, now);
        highlights.hovered = highlights.hovered.filter(|&index| CampusObject::Building(index).exists(now));
    }
    last.clone_from(&selection);
}

/// Picks what is nearest to the middle of the window.
fn pick_ahead(
    actions: Res<Actions>,
    pointer: Res<Pointer>,
    eye: Res<Eye>,
    scene: Res<ActiveScene>,
    editing: Res<State<EditMode>>,
    mut collision: CollisionWorld,
    mut selection: ResMut<Selection>,
) {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    const TRIES: usize = 200;
    if !actions.pressed(Action::Pick) {
        return;
    }
    let size = pointer.window_size;
    let spiral = (0..TRIES).map(|i| Vec2::from_angle(i as f32 * GOLDEN_ANGLE) * (i as f32 / TRIES as f32));
    let mut seen = spiral.map(|offset| (offset + 1.0) * size / 2.0);
    let found = seen.find_map(|pixel| thing_at(pixel, size, &eye, &scene, &mut collision, editing.is_planning()));
    match found.map(|(thing, _)| thing) {
        Some(thing) if editing.is_planning() && actions.held(Action::Run) => selection.toggle(thing),
        found => selection.set_things(found),
    }
}

fn highlight(
    pointer: Res<Pointer>,
    eye: Res<Eye>,
    scene: Res<ActiveScene>,
    selection: Res<Selection>,
    tour: Res<State<TourState>>,
    drag: Res<State<DragState>>,
    editing: Res<State<EditMode>>,
    mut collision: CollisionWorld,
    mut highlights: ResMut<Highlights>,
    mut last: Local<Option<Vec2>>,
) {
    // A cursor that merely lies there would light up every building that passes beneath it.
    let moved = std::mem::replace(&mut *last, pointer.at) != pointer.at || (pointer.captured && eye.is_changed());
    let is_free =
        !pointer.is_busy() && *drag == DragState::Idle && *tour != TourState::Playing && *editing != EditMode::Drawing;
    let hovered = match pointer.at.filter(|_| is_free) {
        Some(pixel) if moved || (highlights.hovered.is_some() && (eye.is_changed() || scene.is_changed())) => {
            match seen_at(pixel, pointer.window_size, &eye, &scene, &mut collision) {
                Some((Solid::Building(index), _)) if moved || highlights.hovered == Some(index) => Some(index),
                _ => None,
            }
        }
        Some(_) => highlights.hovered,
        None => None,
    };
    let selected = match selection.target() {
        Some(target) => target.building(&scene.campus).into_iter().collect(),
        None => selection.buildings().collect(),
    };
    highlights.set_if_neq(Highlights { hovered, selected });
}
