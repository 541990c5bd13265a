//! The free cameras: on foot, flying, and the overview.

mod fly;
mod glide;
mod overview;
mod visitor;
mod walk;

use bevy::prelude::*;
pub use fly::fly;
pub use glide::follow_visitor;
pub use visitor::*;
pub use walk::walk;

use super::{atlas::Atlas, guide::Guide, input::{Action, Actions, Pointer}, selection::{Selection, same_target}, tour::TourPlayer};
use crate::{campus::{Pose, search::Target}, formats::{scene::Mode, settings::Settings}, plugins::{collision::Solids, shared::{ActiveScene, Eye, Notice, PlaySystems, UserSettings}}};

/// Radians a second, by keys.
const TURN_RATE: f32 = 1.6;
const RADIANS_PER_PIXEL: f32 = 0.003;
/// A thumb has little room to move in.
const TOUCH_GAIN: f32 = 1.8;
const RUN_FACTOR: f32 = 2.5;
/// Seconds. Long frames are cut into steps, so that a curve is the same at any frame rate.
const LONGEST_STEP: f32 = 1.0 / 60.0;
pub const STEEPEST_PITCH: f32 = 1.57;

pub fn plugin(app: &mut App) {
    let free = |player: Res<TourPlayer>| !player.is_running();
    app.add_message::<Go>()
        .add_systems(
            Update,
            (
                (go_back, go_by_keys, go, walk::leave_courtyard.run_if(resource_exists_and_changed::<ActiveScene>)).chain(),
                (change_speed, walk::walk, fly::fly, overview::orbit).chain().run_if(free),
            )
                .chain()
                .in_set(PlaySystems::Move),
        )
        .add_systems(Update, follow_visitor.in_set(PlaySystems::Look));
}

/// The last to see the key, after panels, drags, tours and routes.
fn go_back(actions: Res<Actions>, mut selection: ResMut<Selection>) {
    if actions.pressed(Action::Back) {
        selection.clear();
    }
}

fn go_by_keys(
    actions: Res<Actions>,
    atlas: Res<Atlas>,
    visitor: Res<Visitor>,
    mut lost: Local<bool>,
    mut orders: MessageWriter<Go>,
    mut notices: MessageWriter<Notice>,
) {
    for action in actions.all_pressed() {
        let mode = match action {
            Action::Walk => Mode::Walk,
            Action::Fly => Mode::Fly,
            Action::Overview => Mode::Overview,
            _ => continue,
        };
        if visitor.allows(mode) {
            orders.write(Go::Mode(mode));
        } else {
            notices.write(Notice::news("This scene does not allow that way of moving"));
        }
    }
    *lost |= actions.pressed(Action::Lost);
    if let Some(edition) = &atlas.edition
        && std::mem::take(&mut *lost)
    {
        let from = if visitor.mode == Mode::Walk { visitor.walker.feet } else { visitor.pose.eye };
        orders.write(edition.network.nearest_path(from).map_or(Go::Start, |feet| {
            let pose = Pose { eye: feet + Vec3::Y * Pose::EYE_HEIGHT, pitch: 0.0, ..visitor.pose };
            Go::Pose { pose, on_foot: true }
        }));
    }
}

fn go(
    mut orders: MessageReader<Go>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    mut visitor: ResMut<Visitor>,
    mut solids: ResMut<Solids>,
    mut player: ResMut<TourPlayer>,
    mut guide: ResMut<Guide>,
    mut selection: ResMut<Selection>,
) {
    for &order in orders.read() {
        // An edit in this frame may have removed what a panel asked for in the last.
        if matches!(order, Go::Show(target) | Go::To(target) if same_target(target, &scene.campus, &scene.campus).is_none())
        {
            continue;
        }
        player.stop();
        match order {
            Go::Mode(Mode::Walk | Mode::Overview) | Go::Walker => {}
            Go::Show(target) | Go::To(target) if !matches!(target, Target::Point(_)) => {
                selection.set(target);
                guide.halt();
            }
            _ => guide.halt(),
        }
        let before = visitor.pose;
        visitor.go(order, &scene.campus, &mut solids);
        if visitor.pose != before {
            visitor.glide_from(eye.pose);
        }
    }
}

pub fn change_speed(
    actions: Res<Actions>,
    pointer: Res<Pointer>,
    visitor: Res<Visitor>,
    mut settings: ResMut<UserSettings>,
    mut notices: MessageWriter<Notice>,
) {
    let wheel = if visitor.mode == Mode::Fly { pointer.wheel } else { 0.0 };
    let notches = wheel + actions.count(Action::Faster) - actions.count(Action::Slower);
    if notches != 0.0 {
        let speed = settings.speed * (notches / 3.0).exp2();
        settings.speed = speed.clamp(*Settings::SPEED.start(), *Settings::SPEED.end());
        notices.write(Notice::news(format!("Speed {:.0}%", settings.speed * 100.0)));
    }
}

/// Radians to the right and upward that the mouse asks for in this frame. A left drag takes hold of the view.
pub fn mouse_turn(pointer: &Pointer, eye: &Eye, settings: &Settings) -> Vec2 {
    let dragged: Vec2 = pointer.drags().map(|[from, to]| to - from).sum();
    let gain = if pointer.by_touch { TOUCH_GAIN } else { 1.0 };
    mouse_look(pointer, settings) + Vec2::new(-dragged.x, dragged.y) * gain / eye.focal_length(pointer.window_size)
}

pub fn mouse_look(pointer: &Pointer, settings: &Settings) -> Vec2 {
    pointer.look * Vec2::new(1.0, if settings.invert { 1.0 } else { -1.0 }) * RADIANS_PER_PIXEL * settings.sensitivity
}

/// Radians a second, to the right and upward.
pub fn key_turn(actions: &Actions) -> Vec2 {
    let (across, up) =
        (actions.axis(Action::TurnLeft, Action::TurnRight), actions.axis(Action::LookDown, Action::LookUp));
    Vec2::new(across, up * 0.6) * TURN_RATE
}

pub fn turn(pose: &mut Pose, by: Vec2) {
    pose.heading += by.x;
    pose.pitch = (pose.pitch + by.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
}

/// The share of a gap that closes in `dt`, where most of it goes in `seconds`.
pub fn easing(seconds: f32, dt: f32) -> f32 {
    1.0 - (-dt / seconds).exp()
}

fn pace(actions: &Actions, settings: &Settings) -> f32 {
    settings.speed * if actions.held(Action::Run) { RUN_FACTOR } else { 1.0 }
}

/// The frame as equal steps.
fn steps(time: &Time) -> impl Iterator<Item = f32> + use<> {
    let count = (time.delta_secs() / LONGEST_STEP - 0.1).ceil().max(1.0);
    std::iter::repeat_n(time.delta_secs() / count, count as usize).filter(|&dt| dt > 0.0)
}
