//! Guided tours, and where a visit starts.

mod camera_track;
mod captions;
mod flight;
mod footpath;
mod generated;
mod itinerary;
mod notable;
mod occluders;
mod start;
mod viewpoint;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub use self::{
    generated::{for_visitors, of_scene},
    itinerary::{Itinerary, TourLeg, TourPosition, TourStop},
    start::start,
    viewpoint::viewpoint,
};
use super::{
    Campus, Pose, Rect, direction_of,
    ground::open_floors_at,
    routes::{Obstacles, on_floor},
};
use crate::formats::scene::View;

/// A view with no height is on foot: on a bridge if one is there, and outside any building or water.
pub fn pose_of(campus: &Campus, view: &View) -> Pose {
    let at = campus.frame.local(view.at);
    let eye = match view.height {
        Some(height) => campus.terrain.point(at) + Vec3::Y * height,
        None => standing_place(campus, at) + Vec3::Y * Pose::EYE_HEIGHT,
    };
    Pose { eye, heading: view.heading.to_radians(), pitch: view.pitch.to_radians() }
}

/// The view that [`pose_of`] turns back into `pose`.
pub(crate) fn view_of(campus: &Campus, Pose { eye, heading, pitch }: Pose, on_foot: bool) -> View {
    View {
        at: campus.frame.lat_lon(eye.xz()),
        heading: heading.to_degrees().rem_euclid(360.0),
        pitch: pitch.to_degrees(),
        height: (!on_foot).then(|| (eye.y - campus.terrain.height(eye.xz())).max(0.0)),
        ..View::default()
    }
}

/// The nearest place for the feet; failing that, the ground at `at`.
fn standing_place(campus: &Campus, at: Vec2) -> Vec3 {
    const REACH: f32 = 150.0;
    let deck = |point: Vec2| open_floors_at(campus, point).map(|(_, deck)| deck).max_by(|a, b| a.y.total_cmp(&b.y));
    if !campus.extent.contains(at) {
        return campus.terrain.point(at);
    }
    let free = |obstacles: &Obstacles, point: Vec2| {
        deck(point).or_else(|| obstacles.standing(campus.terrain.point(point)).ok().map(|()| on_floor(campus, point)))
    };
    free(&Obstacles::new(campus, Rect::around(at, 4.0)), at).unwrap_or_else(|| {
        let obstacles = Obstacles::new(campus, Rect::around(at, REACH + 2.0));
        let mut spots = rings(at, REACH).filter_map(|point| free(&obstacles, point));
        let Some(nearest) = spots.next() else { return campus.terrain.point(at) };
        // A pace farther out, so that the wall just left does not fill half the view.
        let farther = nearest.xz() + (nearest.xz() - at).normalize_or_zero();
        let step = |feet: &Vec3| obstacles.walk([nearest, *feet], None, true).is_ok();
        free(&obstacles, farther).filter(step).unwrap_or(nearest)
    })
}

/// Points on ever wider circles.
fn rings(centre: Vec2, reach: f32) -> impl Iterator<Item = Vec2> {
    let radii = std::iter::successors(Some(0.5_f32), |radius| Some(radius * 1.12 + 0.4));
    let circle =
        move |radius| (0..24_u8).map(move |i| centre + direction_of((f32::from(i) * 15.0).to_radians()) * radius);
    radii.take_while(move |&radius| radius < reach).flat_map(circle)
}

fn feet_of(pose: &Pose) -> Vec3 {
    pose.eye - Vec3::Y * Pose::EYE_HEIGHT
}
