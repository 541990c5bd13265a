//! The places that a plan adds. They follow the mapped ones, in the plan's order.

use std::sync::Arc;

use geo::Intersects;
use glam::{Vec2, Vec3};

use crate::{
    campus::{Campus, Names, Place, Rect, plane::coord},
    formats::{
        names,
        place::{self, NewPlace},
        plan::Plan,
    },
};

/// Catches up with `campus.plan`, from `last`, once the buildings have.
pub(crate) fn follow(campus: &mut Campus, mapped: &Campus, last: &Plan) {
    let plan = campus.plan.clone();
    if plan.places == last.places && (plan.places.is_empty() || plan.buildings == last.buildings) {
        return;
    }
    Arc::make_mut(&mut campus.places).truncate(mapped.places.len());
    for entry in &plan.places {
        let plain = place::id_of_added(entry.name.first());
        let id = names::unique(
            &plain,
            |number| format!("{plain}-{number}"),
            |id| campus.places.iter().any(|own| own.id == id),
        );
        let place = placed(campus, id, entry);
        Arc::make_mut(&mut campus.places).push(place);
    }
}

/// One that is off the map, or whose building has gone, keeps its index but has no names.
fn placed(campus: &Campus, id: String, entry: &NewPlace) -> Place {
    let at = campus.frame.local(entry.at);
    let (at, building) = match entry.building.as_ref().map(|id| campus.index_of(id)) {
        Some(Some(i)) => (campus.carried(i, at, false), Some(i)),
        Some(None) | None => (at, campus.building_at(at)),
    };
    let is_there = campus.holds(&[entry.at]) && building.is_none_or(|i| campus.buildings[i].stands());
    let names = is_there.then(|| Names::of_added(entry));
    Place::added(id, names.unwrap_or_default(), at, building)
}

impl Campus {
    /// The building whose outline holds a point.
    pub(crate) fn building_at(&self, point: Vec2) -> Option<usize> {
        let near = self.buildings.indices_in(Rect::around(point, 0.1));
        near.filter(|&i| self.buildings[i].outline.0.intersects(&coord(point))).min()
    }

    /// Adds a place to the plan, in a building or else outdoors, and returns its index among the plan's.
    pub fn add_place(&mut self, point: Vec2, building: Option<usize>) -> usize {
        let mut plan = (*self.plan).clone();
        let is_taken = |name: &str| plan.places.iter().any(|own| own.name == name);
        let name = names::unique("New place", |number| format!("New place {number}"), is_taken);
        plan.places.push(NewPlace {
            name: name.into(),
            at: self.planned(building.map_or(point, |i| self.carried(i, point, true))),
            building: building.map(|i| self.buildings[i].id.clone()),
            ..NewPlace::default()
        });
        self.apply(plan);
        self.plan.places.len() - 1
    }

    /// The places of the plan, in its order.
    pub fn planned_places(&self) -> &[Place] {
        &self.places[self.as_mapped().places.len()..]
    }
}

impl Place {
    /// Where a planner sees it: on the ground, or on its building's roof.
    pub(crate) fn mark(&self, campus: &Campus) -> Vec3 {
        let roof = self.building.map(|i| campus.buildings[i].base + campus.buildings[i].height);
        Vec3::new(self.at.x, roof.unwrap_or_else(|| campus.terrain.height(self.at)), self.at.y)
    }
}
