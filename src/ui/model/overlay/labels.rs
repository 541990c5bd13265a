//! Names over buildings and places. A label that is showing keeps its place, so that none flickers.

use bevy::prelude::*;

use super::{
    names::RankedNames,
    screen::{Screen, overlap},
    views::{Cursor, Ink, LabelView, OverlayView, PinView, Shape},
};
use crate::{
    campus::{Campus, edit::CampusObject, search::Target},
    formats::typeface::estimate,
    plugins::{
        collision::{CollisionWorld, Solid},
        editing::{Handles, Planner},
        shared::{ActiveScene, CameraMode, Eye, Highlights, Selection, UserSettings},
        visitor::Visitor,
    },
    ui::model::panels::Panels,
};

/// Labels at once, from eye level and from above.
const MOST: [usize; 2] = [7, 16];
/// Metres at eye level; it grows with height.
const REACH: f32 = 260.0;
/// Metres of height from which nothing hides a label, and a ray would be long.
const ABOVE_ALL: f32 = 600.0;
/// Newcomers that are tried in one frame, and how many of them may cost a ray.
const TRIES: usize = 60;
const RAYS: usize = 3;
/// Seconds before a label that was hidden may come back, and between looks at whether one is still in sight.
const REST: f32 = 1.2;
const RECHECK: f32 = 0.12;
const FADE: f32 = 0.25;
/// Points: the size of the text, the plate round it, and the stalk under that.
const TEXT: f32 = 13.0;
const PADDING: Vec2 = Vec2::new(14.0, 6.0);
const STALK: f32 = 7.0;

/// What is known of each of the [`RankedNames`].
#[derive(Default)]
pub(super) struct Showing {
    /// When each last appeared or was last hidden, and when it was last found to be in sight.
    times: Vec<(f32, f32)>,
    /// Indices, the longest shown first.
    shown: Vec<usize>,
    /// Where the search for newcomers has got to.
    next: usize,
}

/// On the roof, or lower on a building so near that its roof is out of the picture.
pub(super) fn anchor(target: Target, campus: &Campus, eye: Vec3) -> Vec3 {
    let Target::Building(index) = target else { return campus.terrain.point(target.at(campus)) + Vec3::Y * 2.5 };
    let building = &campus.buildings[index];
    let highest = eye.y.max(building.base) + eye.xz().distance(building.centre) * 0.3;
    Vec3::new(building.centre.x, (building.base + building.height).min(highest), building.centre.y)
}

/// Whether nothing but the thing itself, or something slender, lies before either end of its label.
fn in_sight(target: Target, anchor: Vec3, half_width: f32, eye: &Eye, collision: &mut CollisionWorld) -> bool {
    let across = eye.pose.rotation() * Vec3::X * half_width * anchor.distance(eye.pose.eye);
    [anchor - Vec3::Y * 0.5, anchor - across, anchor + across].into_iter().all(|point| {
        let (ray, length) = (point - eye.pose.eye).normalize_and_length();
        collision.cast_ray(eye.pose.eye, ray, length).is_none_or(|hit| match hit.solid {
            Solid::Building(index) => target == Target::Building(index) || hit.distance > length - 12.0,
            Solid::Ground => hit.distance > length - 12.0,
            _ => true,
        })
    })
}

pub(super) fn fill(
    (time, scene, eye, screen): (Res<Time>, Res<ActiveScene>, Res<Eye>, Screen),
    (settings, panels, planner): (Res<UserSettings>, Res<Panels>, Res<Planner>),
    (all, highlights, selection): (Res<RankedNames>, Res<Highlights>, Res<Selection>),
    mut collision: CollisionWorld,
    mut view: ResMut<OverlayView>,
    mut showing: Local<Showing>,
) {
    if all.is_changed() {
        *showing = Showing { times: vec![(-REST, 0.0); all.len()], ..default() };
    }
    let Showing { times, shown, next } = &mut *showing;
    view.labels.clear();
    if !settings.labels || panels.hides_campus() {
        return shown.clear();
    }
    let (campus, now, size, window) = (&scene.campus, time.elapsed_secs(), screen.size(), screen.rect());
    let altitude = (eye.pose.eye.y - campus.terrain.height(eye.pose.eye.xz())).max(0.0);
    let reach = (REACH + altitude * 3.0).min(scene.file.look.visibility + altitude * 2.0);
    let mut taken = screen.covered();
    taken.extend(view.pins.iter().map(PinView::rect));
    let pinned: Vec<Target> = view.pins.iter().filter(|pin| pin.is_named).map(|pin| pin.target).collect();
    let handles = Handles::of(&planner, selection.things(), campus, &eye, screen.pointer.window_size);
    let ring = screen.points(Vec2::splat(Handles::RING));
    taken.extend(handles.map(|own| Rect::from_center_half_size(screen.points(own.centre), ring)));

    // A newcomer has to clear its neighbours and the limits by `margin`, which one that is showing need not.
    let lay_out = |index: usize, margin: f32, taken: &[Rect]| {
        let (target, text) = &all[index];
        let anchor = anchor(*target, campus, eye.pose.eye);
        let reach = if matches!(target, Target::Building(_)) { reach } else { reach / 3.0 };
        let foot = eye.project(size, anchor).filter(|_| anchor.distance(eye.pose.eye) < reach - margin)?;
        let extent = estimate::size(text) * TEXT + PADDING;
        let plate = Rect::from_center_size(foot - Vec2::Y * (STALK + extent.y / 2.0), extent);
        let room = plate.inflate(margin);
        let free = !pinned.contains(target)
            && window.union(room) == window
            && !taken.iter().any(|&other| overlap(other, room));
        free.then_some((anchor, plate))
    };
    let mut is_seen = |index: usize, (anchor, plate): (Vec3, Rect)| {
        altitude > ABOVE_ALL
            || in_sight(all[index].0, anchor, plate.width() * 0.4 / eye.focal_length(size), &eye, &mut collision)
    };

    shown.retain(|&index| {
        let ((target, text), (changed, checked)) = (&all[index], &mut times[index]);
        let due = now - *checked > RECHECK;
        let Some((_, plate)) = lay_out(index, 0.0, &taken).filter(|&laid| !due || is_seen(index, laid)) else {
            *changed = now;
            return false;
        };
        *checked = if due { now } else { *checked };
        let lit = [selection.target(), highlights.hovered.map(Target::Building)].contains(&Some(*target));
        let opacity = ((now - *changed) / FADE).min(1.0);
        view.labels.push(LabelView { key: index, text: text.clone(), at: plate.center(), lit, opacity });
        taken.push(plate);
        true
    });

    let mut rays = 0;
    for _ in 0..TRIES.min(all.len()) {
        if shown.len() >= MOST[usize::from(altitude > 30.0)] || rays == RAYS {
            *next = if rays == RAYS { *next } else { 0 };
            break;
        }
        let index = std::mem::replace(next, (*next + 1) % all.len());
        if now - times[index].0 < REST || shown.contains(&index) {
            continue;
        }
        let Some(laid) = lay_out(index, 16.0, &taken) else { continue };
        rays += 1;
        times[index] = (now, now);
        if is_seen(index, laid) {
            taken.push(laid.1);
            shown.push(index);
        }
    }
}

/// The walker and a picked place as seen from above, and the middle of the window while the mouse is captured.
pub(super) fn fill_marks(
    (scene, eye, screen): (Res<ActiveScene>, Res<Eye>, Screen),
    (mode, selection, highlights): (Res<State<CameraMode>>, Res<Selection>, Res<Highlights>),
    visitor: Single<&Visitor>,
    mut view: ResMut<OverlayView>,
) {
    let dot = |point: Vec3, ink| Some(Shape::dot(eye.project(screen.size(), point)?, 6.0, ink, (2.0, Ink::Paper)));
    view.shapes.clear();
    if *mode == CameraMode::Overview && !visitor.is_gliding() {
        view.shapes.extend(dot(visitor.walker.feet, Ink::Accent));
        if let Some(place @ Target::Place(_)) = selection.target() {
            view.shapes.extend(dot(scene.campus.terrain.point(place.at(&scene.campus)), Ink::Route));
        }
    }
    if screen.pointer.captured {
        view.shapes.push(Shape::dot(screen.size() / 2.0, 2.5, Ink::Paper, (1.0, Ink::Text)));
    }
    let is_on_pin = screen.pointer.at.is_some_and(|at| view.pin_at(screen.points(at)).is_some());
    view.cursor = match highlights.hovered.filter(|_| !screen.pointer.captured) {
        _ if is_on_pin => Cursor::Pointer,
        Some(hovered) if selection.has(CampusObject::Building(hovered)) => Cursor::Move,
        Some(_) => Cursor::Pointer,
        None => Cursor::Auto,
    };
}
