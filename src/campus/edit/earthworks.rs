//! The terrain as a plan has it: level under each new building, and even along each new path.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use crate::{
    campus::{Building, Campus, Terrain, ground::Excavator, seat},
    formats::plan::Plan,
};

/// Catches up with `campus.plan`, from `last`, and tells whether the terrain has changed. The buildings are in place,
/// and the new ones are stood again on the new ground.
pub(crate) fn follow(campus: &mut Campus, mapped: &Campus, last: &Plan) -> bool {
    let plan = campus.plan.clone();
    let is_flat = mapped.terrain.heights.len() == 1;
    if is_flat || plan.buildings == last.buildings && plan.paths == last.paths {
        return false;
    }
    // A model has no walls that a level floor would suit, and may be meant for the slope.
    let added = mapped.buildings.len()..campus.buildings.len();
    let new: Vec<usize> = added.filter(|&i| campus.buildings[i].fitted_model.is_none()).collect();
    let mut excavator = Excavator::new(mapped, &campus.buildings, &new);
    new.iter().for_each(|&i| excavator.level(i));
    for (number, path) in (1..).zip(&plan.paths).filter(|(_, path)| mapped.holds(&path.points)) {
        let line: Vec<Vec2> = path.points.iter().map(|&at| mapped.frame.local(at)).collect();
        excavator.grade(format!("path/{number}"), &line, path.width);
    }
    let (terrain, earthworks) = excavator.finish();
    let is_reshaped = !Arc::ptr_eq(&terrain, &campus.terrain) && *terrain != *campus.terrain;
    campus.earthworks = Arc::new(earthworks);
    if is_reshaped {
        campus.terrain = terrain;
    }
    for i in new {
        let building = stood_on(&campus.terrain, &campus.buildings[i]);
        if building != *campus.buildings[i] {
            Arc::make_mut(&mut campus.buildings).replace(i, Arc::new(building));
        }
    }
    is_reshaped
}

fn stood_on(terrain: &Terrain, building: &Building) -> Building {
    let mut building = building.clone();
    seat::unstep(&mut building);
    seat::settle(&mut building, terrain);
    building.doors.iter_mut().for_each(|door| door.at = terrain.point(door.at.xz()));
    building
}
