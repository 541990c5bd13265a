//! Plans, applied to the campus.

pub mod doors;
pub mod seat;

use std::sync::Arc;

use geo::{AffineOps, AffineTransform};
use glam::{Vec2, Vec3Swizzles};

use super::{
    Building, Campus, Terrain,
    plane::{coord, vec2},
};
use crate::formats::plan::{BuildingEdit, Plan};

impl Campus {
    /// Puts `plan` in force. Only buildings whose edit differs get a new `Arc`, so this is quick enough for dragging.
    pub fn apply(&mut self, plan: Plan) {
        let edit_in = |plan: &Plan, id: &str| plan.buildings.get(id).copied().unwrap_or_default();
        let ids = plan.buildings.keys().chain(self.plan.buildings.keys()).map(String::as_str);
        let changed: rustc_hash::FxHashSet<&str> =
            ids.filter(|id| edit_in(&plan, id) != edit_in(&self.plan, id)).collect();
        let mapped_buildings = self.mapped_buildings.iter().enumerate();
        for (i, mapped) in mapped_buildings.filter(|(_, building)| changed.contains(building.id.as_str())) {
            let edit = edit_in(&plan, &mapped.id);
            let motion = Motion::new(mapped, edit);
            let is_as_mapped = edit == BuildingEdit::default();
            let edited = if is_as_mapped { mapped.clone() } else { Arc::new(moved(mapped, &motion, &self.terrain)) };
            Arc::make_mut(&mut self.buildings).replace(i, edited);
            if self.places.iter().any(|place| place.building == Some(i)) {
                for place in Arc::make_mut(&mut self.places).iter_mut().filter(|place| place.building == Some(i)) {
                    place.at = if is_as_mapped { place.mapped_at } else { motion.point(place.mapped_at) };
                }
            }
        }
        self.plan = Arc::new(plan);
    }
}

/// A turn about a building's centre, then a shift.
struct Motion {
    transform: AffineTransform,
    /// Radians clockwise.
    turn: f32,
}

impl Motion {
    fn new(building: &Building, edit: BuildingEdit) -> Self {
        // With z pointing south, the usual anticlockwise rotation looks clockwise from above.
        let (turn, centre) = (edit.turn % 360.0, coord(building.centre));
        let transform =
            AffineTransform::rotate(turn, centre).compose(&AffineTransform::translate(edit.east, -edit.north));
        Self { transform, turn: turn.to_radians() as f32 }
    }

    fn point(&self, point: Vec2) -> Vec2 {
        vec2(self.transform.apply(coord(point)))
    }
}

fn moved(mapped: &Building, motion: &Motion, terrain: &Terrain) -> Building {
    let mut building = mapped.clone();
    building.outline.0.affine_transform_mut(&motion.transform);
    building.centre = motion.point(mapped.centre);
    for part in &mut building.parts {
        part.outline.affine_transform_mut(&motion.transform);
        if let Some(direction) = part.roof.as_mut().and_then(|roof| roof.direction.as_mut()) {
            *direction += motion.turn;
        }
    }
    for door in &mut building.doors {
        door.at = terrain.point(motion.point(door.at.xz()));
        door.facing = Vec2::from_angle(motion.turn).rotate(door.facing);
    }
    building.base = seat::base(&building.parts, terrain);
    building
}
