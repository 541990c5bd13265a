//! Drawing, placing and measuring, a point at a time.

use bevy::prelude::*;

use super::{ClosureKind, Editor, Planner, Tool, closures};
use crate::{
    campus::{
        Campus,
        edit::{CampusObject, snap},
        heading_of,
    },
    formats::plan::{NewProp, NewTree},
    plugins::{
        collision::{CollisionWorld, Solid},
        picking::seen_at,
        shared::{Action, Actions, ActiveScene, Eye, Gesture, Notice, Pointer, Selection},
    },
};

/// Pixels within which a point snaps, or counts as one that is already there.
const REACH: f32 = 9.0;

/// Takes the clicks, and the keys that would pick or demolish, while a tool is in hand.
pub(super) fn use_tool(
    mut pointer: ResMut<Pointer>,
    mut actions: ResMut<Actions>,
    mut planner: ResMut<Planner>,
    mut editor: Editor,
    mut collision: CollisionWorld,
    mut selection: ResMut<Selection>,
    mut notices: MessageWriter<Notice>,
    mut last_pixel: Local<Option<Vec2>>,
    eye: Res<Eye>,
) {
    if matches!(planner.tool(), Tool::Select | Tool::Add(_)) {
        return;
    }
    selection.set_if_neq(Selection::default());
    let size = pointer.window_size;
    planner.by_keys &= std::mem::replace(&mut *last_pixel, pointer.at) == pointer.at;
    let clicks = pointer.gestures.extract_if(.., |gesture| matches!(gesture, Gesture::Click(_)));
    let mut pixels: Vec<Vec2> =
        clicks.filter_map(|gesture| if let Gesture::Click(pixel) = gesture { Some(pixel) } else { None }).collect();
    let (mut finished, mut closed) = (false, None);
    while actions.take(Action::Pick) {
        // After a click, Enter finishes. Otherwise it stands for a click in the middle of the window.
        planner.by_keys |= planner.points.is_empty();
        if planner.by_keys { pixels.push(size / 2.0) } else { finished = true }
    }
    while actions.take(Action::Demolish) || (!planner.points.is_empty() && actions.take(Action::Undo)) {
        planner.points.pop();
        planner.measured = false;
    }

    for pixel in pixels {
        if std::mem::take(&mut planner.measured) {
            planner.points.clear();
        }
        let Some(point) = point_at(pixel, size, &eye, &planner, &editor.scene, &mut collision) else { continue };
        let is_at = |own: &Vec3| *own == point || eye.project(size, *own).is_some_and(|at| at.distance(pixel) < REACH);
        let closes = planner.tool() != Tool::Path && planner.points.len() > 2 && is_at(&planner.points[0]);
        match planner.tool() {
            Tool::Tree | Tool::Prop => editor.edit(|campus| place(campus, &planner, point.xz(), &eye)),
            Tool::Place => {
                let seen = seen_at(pixel, size, &eye, &editor.scene, &mut collision);
                let building = if let Some((Solid::Building(index), _)) = seen { Some(index) } else { None };
                planner.choose(Tool::Select);
                planner.place = Some(editor.edit(|campus| campus.add_place(point.xz(), building)));
                return;
            }
            Tool::Close if planner.closing != ClosureKind::Area => {
                closed = Some(editor.edit(|campus| closures::close_at(campus, planner.closing, point.xz())));
                break;
            }
            _ if closes || planner.points.last().is_some_and(is_at) => finished = true,
            _ => planner.points.push(point),
        }
    }
    let line: Vec<Vec2> = planner.points.iter().map(|point| point.xz()).collect();
    if finished && planner.tool() == Tool::Close {
        closed = Some(editor.edit(|campus| campus.close_area(&line)));
    }
    match closed {
        Some(Ok(index)) => {
            planner.choose(Tool::Select);
            planner.closure = Some(index);
            return;
        }
        Some(Err(error)) => _ = notices.write(Notice::news(format!("Not closed: {error}"))),
        None => {}
    }
    if finished && planner.tool() != Tool::Close {
        let drawn: Option<anyhow::Result<CampusObject>> = match planner.tool() {
            Tool::Building => Some(editor.edit(|campus| campus.draw_building(&line))),
            Tool::Path => Some(editor.edit(|campus| campus.draw_path(&line))),
            _ => None,
        };
        match drawn {
            Some(Ok(thing)) => {
                selection.set_things([thing]);
                return planner.choose(Tool::Select);
            }
            Some(Err(error)) => _ = notices.write(Notice::news(format!("Not yet: {error}"))),
            None => planner.measured = true,
        }
    }
    let aim = if planner.by_keys { Some(size / 2.0) } else { pointer.at };
    let aim = aim.filter(|_| !planner.measured && !pointer.is_busy());
    planner.next = aim.and_then(|pixel| point_at(pixel, size, &eye, &planner, &editor.scene, &mut collision));
}

/// Where the tool in hand would put a point.
fn point_at(
    pixel: Vec2,
    size: Vec2,
    eye: &Eye,
    planner: &Planner,
    scene: &ActiveScene,
    collision: &mut CollisionWorld,
) -> Option<Vec3> {
    let (campus, (_, seen)) = (&scene.campus, seen_at(pixel, size, eye, scene, collision)?);
    let reach = (REACH * seen.distance(eye.pose.eye) / eye.focal_length(size)).min(5.0);
    let drawn: Vec<Vec2> = planner.points.iter().map(|point| point.xz()).collect();
    let point = match planner.tool() {
        Tool::Select | Tool::Measure | Tool::Place | Tool::Add(_) => return Some(seen),
        Tool::Building => planner.snap.point(campus, &drawn, seen.xz(), reach),
        Tool::Path => snap::junction(campus, seen.xz(), reach).unwrap_or(planner.snap.on_grid(seen.xz())),
        Tool::Close if planner.closing == ClosureKind::Door => {
            closures::door_near(campus, seen.xz()).map_or(seen.xz(), |(_, door)| door)
        }
        Tool::Close if planner.closing == ClosureKind::Path => seen.xz(),
        Tool::Tree | Tool::Prop | Tool::Close => planner.snap.on_grid(seen.xz()),
    };
    campus.extent.contains(point).then(|| campus.terrain.point(point))
}

/// A prop faces the nearest path, or else whoever places it.
fn place(campus: &mut Campus, planner: &Planner, point: Vec2, eye: &Eye) {
    let (mut plan, at) = ((*campus.plan).clone(), campus.planned(point));
    if planner.tool() == Tool::Tree {
        plan.trees.push(NewTree { at, kind: planner.tree, height: None });
    } else {
        let faced = snap::junction(campus, point, 6.0).unwrap_or(eye.pose.eye.xz());
        plan.props.push(NewProp {
            at,
            kind: planner.prop,
            heading: heading_of(faced - point).to_degrees().round() + 0.0,
        });
    }
    campus.apply(plan);
}
