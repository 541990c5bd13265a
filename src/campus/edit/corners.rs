//! The corners of what a plan has drawn, and the plans that follow from moving one.

use anyhow::{Result, bail};
use glam::{Vec2, Vec3Swizzles};

use super::CampusObject;
use crate::{
    campus::{
        Campus,
        plane::{along_segment, distance_to_segment},
    },
    formats::{
        geodesy::LatLon,
        plan::{self, Plan},
    },
};

impl Campus {
    /// Those of a drawn building, as it now stands, or the points of a new path. Nothing else has any.
    pub fn corners(&self, object: CampusObject) -> Vec<Vec2> {
        match object {
            CampusObject::Building(i) => {
                let building = &self.buildings[i];
                let is_drawn = self.plan.buildings.get(&building.id).is_some_and(|edit| !edit.outline.is_empty());
                let walls = building.outline.edges().filter(|_| is_drawn && building.fitted_model.is_none());
                walls.map(|[corner, _]| corner).collect()
            }
            CampusObject::Path(_) => object.points(self),
            CampusObject::Tree(_) | CampusObject::Prop(_) => Vec::new(),
        }
    }

    /// The plan with one of [`Self::corners`] at `to`, unless that makes no building or path.
    pub fn with_corner(&self, object: CampusObject, corner: usize, to: Vec2) -> Result<Plan> {
        let (mut plan, old, to) = (Plan::clone(&self.plan), self.corners(object), self.extent.clamp(to));
        match object {
            CampusObject::Path(i) if corner < old.len() => {
                plan.paths[i].points[corner] = self.planned(to);
                plan::check_path(&plan.paths[i].points)?;
            }
            CampusObject::Building(i) if corner < old.len() => {
                let mut new = old.clone();
                new[corner] = to;
                let outline: Vec<LatLon> = new.iter().map(|&at| self.planned(at)).collect();
                plan::check_outline(&outline)?;
                let door =
                    self.buildings[i].doors.first().map(|door| self.planned(on_same_wall(door.at.xz(), &old, &new)));
                // A turn is about the centre, which shifts with the corner, so the outline takes in any move.
                plan.change(&self.buildings[i].id, |edit| {
                    (edit.outline, edit.door, edit.east, edit.north, edit.turn) = (outline, door, 0.0, 0.0, 0.0);
                });
            }
            _ => bail!("there is no such corner"),
        }
        Ok(plan)
    }
}

/// The spot that is as far along a wall of `new` as `point` is along that wall of `old`.
fn on_same_wall(point: Vec2, old: &[Vec2], new: &[Vec2]) -> Vec2 {
    let wall = |ring: &[Vec2], i: usize| [ring[i], ring[(i + 1) % ring.len()]];
    let gap = |i: usize| distance_to_segment(point, wall(old, i));
    let i = (0..old.len()).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
    let [start, end] = wall(new, i);
    start.lerp(end, along_segment(point, wall(old, i)))
}
