//! The paths, doors and areas that a plan closes.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3Swizzles};

use crate::{
    campus::{Campus, Rect, ground::strips, plane::nearest_on_segment},
    formats::plan::{self, Closure},
};

/// Metres from the edge of a path within which a point means that path.
const REACH: f32 = 3.0;

/// Each of these adds a closure with no reason or dates to the plan, and returns its index in `plan.closures`.
impl Campus {
    /// Closes the path at a point, as far as the next junction each way.
    pub fn close_path(&mut self, at: Vec2) -> Result<usize> {
        let (_, on_it) = path_near(self, at).context("there is no path here to close")?;
        Ok(self.close(Closure { path: Some(self.planned(on_it)), ..Closure::default() }))
    }

    /// Closes the door of a building that is nearest to a point.
    pub fn close_door(&mut self, building: usize, near: Vec2) -> Result<usize> {
        let doors = &self.buildings[building].doors;
        let nearest = (0..doors.len()).min_by_key(|&i| doors[i].at.xz().distance(near).to_bits());
        let nearest = nearest.context("this building has no door to close")?;
        let unmoved = self.mapped_buildings.get(building).filter(|mapped| mapped.doors.len() == doors.len());
        let door = unmoved.map_or(doors[nearest], |mapped| mapped.doors[nearest]);
        Ok(self.close(Closure { door: Some(self.planned(door.at.xz())), ..Closure::default() }))
    }

    pub fn close_area(&mut self, corners: &[Vec2]) -> Result<usize> {
        let area: Vec<_> = corners.iter().map(|&corner| self.planned(self.extent.clamp(corner))).collect();
        plan::check_area(&area)?;
        Ok(self.close(Closure { area, ..Closure::default() }))
    }

    fn close(&mut self, closure: Closure) -> usize {
        let mut plan = (*self.plan).clone();
        plan.closures.push(closure);
        self.apply(plan);
        self.plan.closures.len() - 1
    }
}

/// The way whose centre line is nearest, and the nearest point of that line.
pub(super) fn path_near(campus: &Campus, at: Vec2) -> Option<(usize, Vec2)> {
    let spots = campus.ways.indices_in(Rect::around(at, REACH)).flat_map(|i| {
        let way = &campus.ways[i];
        let spots = strips::segments(&way.points).map(|ends| nearest_on_segment(at, strips::plan(ends)));
        spots.filter(|spot| spot.distance(at) < way.width / 2.0 + REACH).map(move |spot| (i, spot))
    });
    spots.min_by_key(|&(i, spot)| (spot.distance(at).to_bits(), i))
}
