//! What the pointer is over, and what has been picked.

use bevy::prelude::*;

use super::{
    PlaySystems,
    editing::Grip,
    guide::Guide,
    input::{Action, Actions, Gesture, Pointer},
    tour::TourPlayer,
};
use crate::{
    campus::search::Target,
    plugins::{
        collision::{Solid, Solids},
        joints::Click,
        stage::{Eye, Highlights, Stage},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_message::<Click>()
        .add_systems(Update, (click, pick_ahead).chain().in_set(PlaySystems::Pick))
        .add_systems(Update, highlight.after(super::cameras::follow_visitor).in_set(PlaySystems::Look));
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Selection(pub Option<Target>);

impl Selection {
    /// The picked building; a place inside one does not count, so that it cannot be moved by mistake.
    pub fn building(self) -> Option<usize> {
        match self.0 {
            Some(Target::Building(index)) => Some(index),
            _ => None,
        }
    }
}

/// The first solid thing that a pixel shows, and the point on it.
pub fn seen_at(pixel: Vec2, size: Vec2, eye: &Eye, stage: &Stage, solids: &mut Solids) -> Option<(Solid, Vec3)> {
    let (from, ray) = (eye.pose.eye, eye.ray(size, pixel));
    let altitude = from.y - stage.campus.terrain.height(from.xz());
    let hit = solids.cast_ray(from, ray, stage.file.look.visibility + 4.0 * altitude.max(0.0))?;
    Some((hit.solid, from + ray * hit.distance))
}

fn click(
    pointer: Res<Pointer>,
    eye: Res<Eye>,
    stage: Res<Stage>,
    player: Res<TourPlayer>,
    mut solids: ResMut<Solids>,
    mut selection: ResMut<Selection>,
    mut guide: ResMut<Guide>,
    mut clicks: MessageWriter<Click>,
) {
    for &gesture in &pointer.gestures {
        let Gesture::Click(pixel) = gesture else { continue };
        clicks.write(Click { from: eye.pose.eye, direction: eye.ray(pointer.window_size, pixel) });
        let seen = seen_at(pixel, pointer.window_size, &eye, &stage, &mut solids);
        selection.0 = None;
        match seen {
            Some((Solid::Building(index), _)) => selection.0 = Some(Target::Building(index)),
            Some((Solid::Ground | Solid::Way(_), point)) if !player.is_on() => guide.stroll_to(point.xz()),
            _ => {}
        }
    }
}

/// Picks the building nearest to the middle of the window.
fn pick_ahead(
    actions: Res<Actions>,
    pointer: Res<Pointer>,
    eye: Res<Eye>,
    stage: Res<Stage>,
    mut solids: ResMut<Solids>,
    mut selection: ResMut<Selection>,
) {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    const TRIES: usize = 200;
    if !actions.pressed(Action::Pick) {
        return;
    }
    let size = pointer.window_size;
    let spiral = (0..TRIES).map(|i| Vec2::from_angle(i as f32 * GOLDEN_ANGLE) * (i as f32 / TRIES as f32));
    selection.0 = spiral.into_iter().find_map(|offset| {
        match seen_at((offset + 1.0) * size / 2.0, size, &eye, &stage, &mut solids) {
            Some((Solid::Building(index), _)) => Some(Target::Building(index)),
            _ => None,
        }
    });
}

fn highlight(
    pointer: Res<Pointer>,
    eye: Res<Eye>,
    stage: Res<Stage>,
    selection: Res<Selection>,
    player: Res<TourPlayer>,
    grip: Res<Grip>,
    mut solids: ResMut<Solids>,
    mut highlights: ResMut<Highlights>,
    mut last: Local<Option<Vec2>>,
) {
    // A cursor that merely lies there would light up every building that passes beneath it.
    let moved = std::mem::replace(&mut *last, pointer.at) != pointer.at || (pointer.captured && eye.is_changed());
    let hovered = match pointer.at.filter(|_| !pointer.is_busy() && !grip.is_holding() && !player.is_running()) {
        Some(pixel) if moved || (highlights.hovered.is_some() && (eye.is_changed() || stage.is_changed())) => {
            match seen_at(pixel, pointer.window_size, &eye, &stage, &mut solids) {
                Some((Solid::Building(index), _)) if moved || highlights.hovered == Some(index) => Some(index),
                _ => None,
            }
        }
        Some(_) => highlights.hovered,
        None => None,
    };
    let selected = selection.0.and_then(|target| target.building(&stage.campus)).into_iter().collect();
    highlights.set_if_neq(Highlights { hovered, selected });
}
