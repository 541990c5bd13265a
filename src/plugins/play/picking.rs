//! What the pointer is over, and what has been picked.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    PlaySystems,
    editing::{Grip, Planner, Tool},
    guide::Guide,
    input::{Action, Actions, Gesture, Pointer},
    selection::{Selection, same_target},
    tour::TourPlayer,
};
use crate::{
    campus::{Campus, edit::CampusObject, plane::distance_to_segment},
    plugins::{
        collision::{Solid, Solids},
        joints::Click,
        stage::{Eye, Highlights, Stage},
    },
};

/// Pixels by which a click may miss something slender.
const SLACK: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_message::<Click>()
        .add_systems(Update, (click, pick_ahead).chain().in_set(PlaySystems::Pick))
        .add_systems(Update, follow_edits.in_set(PlaySystems::Follow))
        .add_systems(Update, highlight.after(super::cameras::follow_visitor).in_set(PlaySystems::Look));
}

/// The first solid thing that a pixel shows, and the point on it.
pub fn seen_at(pixel: Vec2, size: Vec2, eye: &Eye, stage: &Stage, solids: &mut Solids) -> Option<(Solid, Vec3)> {
    let (from, ray) = (eye.pose.eye, eye.ray(size, pixel));
    solids.follow(&stage.campus);
    let hit = solids.cast_ray(from, ray, eye.range(stage))?;
    Some((hit.solid, from + ray * hit.distance))
}

/// The building that a pixel shows, or while `planning` anything that the plan has added, and the point on it.
pub fn thing_at(
    pixel: Vec2,
    size: Vec2,
    eye: &Eye,
    stage: &Stage,
    solids: &mut Solids,
    planning: bool,
) -> Option<(CampusObject, Vec3)> {
    let (campus, from, ray) = (&stage.campus, eye.pose.eye, eye.ray(size, pixel));
    let seen = seen_at(pixel, size, eye, stage, solids);
    let depth = seen.map_or(eye.range(stage), |(_, point)| point.distance(from));
    let slack = |distance: f32| SLACK * distance / eye.focal_length(size);
    let upright = |foot: Vec2, height: f32, radius: f32| {
        let (foot, distance) = (campus.terrain.point(foot), campus.terrain.point(foot).distance(from));
        let ends = [eye.project(size, foot)?, eye.project(size, foot + Vec3::Y * height)?];
        let miss = distance_to_segment(pixel, ends) * distance / eye.focal_length(size);
        (miss < radius.max(slack(distance)) && distance < depth + height + slack(distance))
            .then(|| from + ray * distance)
    };
    let point_on = |thing: CampusObject| match (thing, &thing.points(campus)[..], seen) {
        (CampusObject::Tree(i), &[foot], _) => {
            upright(foot, campus.plan.trees[i].height(), campus.plan.trees[i].height() / 4.0)
        }
        (CampusObject::Prop(_), &[foot], _) => upright(foot, 2.0, 0.7),
        (CampusObject::Path(i), line, Some((Solid::Ground, point))) => {
            let reach = (campus.plan.paths[i].width / 2.0).max(slack(depth));
            let is_near = |&ends: &[Vec2; 2]| distance_to_segment(point.xz(), ends) < reach;
            line.array_windows().any(is_near).then_some(point)
        }
        _ => None,
    };
    let added =
        CampusObject::added(&campus.plan).filter(|_| planning).filter_map(|thing| Some((thing, point_on(thing)?)));
    // Paths come last, and whatever stands on one is picked before it.
    let rank = |(thing, point): &(CampusObject, Vec3)| {
        (matches!(thing, CampusObject::Path(_)), point.distance(from).to_bits())
    };
    added.min_by_key(rank).or(match seen {
        Some((Solid::Building(index), point)) => Some((CampusObject::Building(index), point)),
        _ => None,
    })
}

fn click(
    pointer: Res<Pointer>,
    actions: Res<Actions>,
    eye: Res<Eye>,
    stage: Res<Stage>,
    player: Res<TourPlayer>,
    planner: Res<Planner>,
    mut solids: ResMut<Solids>,
    mut selection: ResMut<Selection>,
    mut guide: ResMut<Guide>,
    mut clicks: MessageWriter<Click>,
) {
    let (size, adding) = (pointer.window_size, planner.is_open() && actions.held(Action::Run));
    for &gesture in &pointer.gestures {
        let Gesture::Click(pixel) = gesture else { continue };
        clicks.write(Click { from: eye.pose.eye, direction: eye.ray(size, pixel) });
        match thing_at(pixel, size, &eye, &stage, &mut solids, planner.is_open()) {
            Some((thing, _)) if adding => selection.toggle(thing),
            Some((thing, _)) => selection.set_things([thing]),
            None if adding => {}
            None => {
                selection.clear();
                let ground = seen_at(pixel, size, &eye, &stage, &mut solids);
                if let Some((Solid::Ground | Solid::Way(_), point)) = ground
                    && !player.is_on()
                    && !planner.is_open()
                {
                    guide.stroll_to(point.xz());
                }
            }
        }
    }
}

/// Lets go of what has been demolished or undone. An edit that also picks has already seen to the selection.
fn follow_edits(
    stage: Res<Stage>,
    mut selection: ResMut<Selection>,
    mut guide: ResMut<Guide>,
    mut highlights: ResMut<Highlights>,
    mut last: Local<Option<(Campus, Selection)>>,
) {
    let now = &stage.campus;
    let is_edited = |(before, _): &(Campus, _)| Arc::ptr_eq(&before.terrain, &now.terrain) && stage.is_changed();
    if let Some((before, picked)) = last.take().filter(is_edited) {
        let picked_on = if picked == *selection { &before } else { now };
        selection.follow(picked_on, now);
        highlights.hovered = highlights.hovered.filter(|&index| CampusObject::Building(index).exists(now));
        if guide.target.is_some_and(|target| same_target(target, &before, now) != Some(target)) {
            guide.dismiss();
        }
    }
    *last = Some((now.clone(), selection.clone()));
}

/// Picks what is nearest to the middle of the window.
fn pick_ahead(
    actions: Res<Actions>,
    pointer: Res<Pointer>,
    eye: Res<Eye>,
    stage: Res<Stage>,
    planner: Res<Planner>,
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
    let mut seen = spiral.map(|offset| (offset + 1.0) * size / 2.0);
    let found = seen.find_map(|pixel| thing_at(pixel, size, &eye, &stage, &mut solids, planner.is_open()));
    match found.map(|(thing, _)| thing) {
        Some(thing) if planner.is_open() && actions.held(Action::Run) => selection.toggle(thing),
        found => selection.set_things(found),
    }
}

fn highlight(
    pointer: Res<Pointer>,
    eye: Res<Eye>,
    stage: Res<Stage>,
    selection: Res<Selection>,
    player: Res<TourPlayer>,
    grip: Res<Grip>,
    planner: Res<Planner>,
    mut solids: ResMut<Solids>,
    mut highlights: ResMut<Highlights>,
    mut last: Local<Option<Vec2>>,
) {
    // A cursor that merely lies there would light up every building that passes beneath it.
    let moved = std::mem::replace(&mut *last, pointer.at) != pointer.at || (pointer.captured && eye.is_changed());
    let is_free = !pointer.is_busy() && !grip.is_holding() && !player.is_running() && planner.tool() == Tool::Select;
    let hovered = match pointer.at.filter(|_| is_free) {
        Some(pixel) if moved || (highlights.hovered.is_some() && (eye.is_changed() || stage.is_changed())) => {
            match seen_at(pixel, pointer.window_size, &eye, &stage, &mut solids) {
                Some((Solid::Building(index), _)) if moved || highlights.hovered == Some(index) => Some(index),
                _ => None,
            }
        }
        Some(_) => highlights.hovered,
        None => None,
    };
    let selected = match selection.target() {
        Some(target) => target.building(&stage.campus).into_iter().collect(),
        None => selection.buildings().collect(),
    };
    highlights.set_if_neq(Highlights { hovered, selected });
}
