//! Plans, applied to the campus.

mod buildings;
mod closures;
mod corners;
mod drawn;
mod earthworks;
mod fencing;
mod grounds;
mod measure;
mod modelled;
mod objects;
mod places;
mod sizing;

pub mod snap;
mod transform;

use std::sync::Arc;

use glam::Vec2;

pub(crate) use self::grounds::in_the_way;
pub use self::{measure::Measurement, objects::CampusObject, transform::RigidTransform};
use super::{Building, Campus};
use crate::formats::plan::Plan;

impl Campus {
    /// Puts `plan` in force. The result depends on the map and the plan alone, but only what differs from the last
    /// plan is made again and gets a new `Arc`, so this is quick enough for dragging.
    pub fn apply(&mut self, plan: Plan) {
        let mapped = self.unplanned.clone().unwrap_or_else(|| Arc::new(self.clone()));
        let last = std::mem::replace(&mut self.plan, Arc::new(plan));
        self.unplanned = Some(mapped.clone());
        buildings::follow(self, &mapped, &last);
        let is_reshaped = earthworks::follow(self, &mapped, &last);
        places::follow(self, &mapped, &last);
        grounds::follow(self, &mapped, &last, is_reshaped);
        fencing::follow(self, &mapped);
    }

    /// Puts these in place of the buildings as mapped, with which they share their order, and applies the plan again.
    pub(crate) fn set_mapped_buildings(&mut self, buildings: Arc<[Arc<Building>]>) {
        let (mut mapped, plan, fenced_at) = (self.as_mapped().clone(), Plan::clone(&self.plan), self.fenced_at);
        for (i, building) in buildings.iter().enumerate() {
            if !Arc::ptr_eq(building, &mapped.buildings[i]) {
                Arc::make_mut(&mut mapped.buildings).replace(i, building.clone());
            }
        }
        *self = Self { mapped_buildings: buildings, ..mapped };
        self.apply(plan);
        self.fence_for(fenced_at);
    }

    /// Where a point of a mapped building lies now that the plan has moved it; or with `back`, where it lay before.
    pub(crate) fn carried(&self, building: usize, point: Vec2, back: bool) -> Vec2 {
        let Some(mapped) = self.mapped_buildings.get(building) else { return point };
        let Some(edit) = self.plan.buildings.get(&mapped.id) else { return point };
        let motion = RigidTransform::of(mapped.centre, edit);
        let undone = RigidTransform { pivot: motion.point(mapped.centre), turn: -motion.turn, shift: -motion.shift };
        if back { undone.point(point) } else { motion.point(point) }
    }

    /// What the plan adds that does not show, because it is off the map.
    pub fn plan_warnings(&self) -> Vec<String> {
        let plan = &self.plan;
        let outlines = plan.buildings.iter().map(|(id, edit)| (format!("building {id}"), &edit.outline[..]));
        let paths = (1..).zip(&plan.paths).map(|(number, path)| (format!("path {number}"), &path.points[..]));
        let numbered = |what: &'static str| move |(number, at)| (format!("{what} {number}"), std::slice::from_ref(at));
        let trees = (1..).zip(plan.trees.iter().map(|tree| &tree.at)).map(numbered("tree"));
        let props = (1..).zip(plan.props.iter().map(|prop| &prop.at)).map(numbered("prop"));
        let models = plan
            .buildings
            .iter()
            .filter_map(|(id, edit)| Some((format!("landmark {id}"), edit.landmark.as_ref()?.at.as_slice())));
        let places = (1..).zip(plan.places.iter().map(|place| &place.at)).map(numbered("place"));
        let all = outlines.chain(models).chain(places).chain(paths).chain(trees).chain(props);
        let unplaced = (0..plan.closures.len()).filter(|&i| self.closures.iter().all(|placed| placed.index != i));
        let unplaced = unplaced.map(|i| {
            let what = format!("closure {}", i + 1);
            self.warning_if_astray(&what, plan.closures[i].points())
                .unwrap_or_else(|| format!("{what} closes nothing, as no such path or door is at its position"))
        });
        all.filter_map(|(what, points)| self.warning_if_astray(&what, points)).chain(unplaced).collect()
    }
}
