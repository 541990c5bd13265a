//! A building that is set down round the walker puts them out, as its courtyard may have no way out. Ground
//! that is heaped up over them lifts them.

use bevy::prelude::*;
use geo::{Contains, Polygon};

use super::Visitor;
use crate::{
    campus::{
        Campus, Rect,
        plane::{coord, edges, nearest_on_segment, outward},
    },
    plugins::{
        collision::{CollisionWorld, Walker},
        shared::{ActiveScene, CampusEdited, DragState},
    },
};

pub(super) fn leave_courtyard(
    scene: Res<ActiveScene>,
    mut visitor: Single<&mut Visitor>,
    mut collision: CollisionWorld,
    mut edits: MessageReader<CampusEdited>,
    drag: Res<State<DragState>>,
    mut unseen: Local<Option<Campus>>,
) {
    let (campus, feet) = (&scene.campus, visitor.walker.feet.xz());
    for edit in edits.read() {
        unseen.get_or_insert_with(|| edit.before.clone());
    }
    // A building that is still being dragged has not been set down.
    let Some(before) = unseen.take_if(|_| *drag == DragState::Idle) else { return };
    let ground = campus.terrain.point(feet);
    if ground.y > before.terrain.height(feet) && ground.y > visitor.walker.feet.y {
        visitor.walker = Walker::new(collision.standing_place(ground));
    }
    let has_come = |&i: &usize| before.buildings.get(i).is_none_or(|old| old.outline != campus.buildings[i].outline);
    let near = campus.buildings.indices_in(Rect::around(feet, 0.0)).filter(has_come);
    let mut outsides =
        near.flat_map(|i| &campus.buildings[i].outline.0).map(|own| Polygon::new(own.exterior().clone(), Vec::new()));
    let Some(outside) = outsides.find(|own| own.contains(&coord(feet))) else { return };
    let ways_out = edges(&outside).map(|wall| nearest_on_segment(feet, wall) + outward(wall));
    if let Some(way_out) = ways_out.min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet))) {
        visitor.walker = Walker::new(collision.standing_place(campus.terrain.point(way_out)));
    }
}
