//! Guided tours, and where a visit starts.

use super::{Campus, Pose};
use crate::formats::scene::View;

/// In the open, facing something worth seeing.
pub fn start(campus: &Campus) -> Pose {
    pose_of(campus, &View { at: campus.frame.origin, ..View::default() })
}

pub fn pose_of(campus: &Campus, view: &View) -> Pose {
    let feet = campus.terrain.point(campus.frame.local(view.at));
    let eye = feet + glam::Vec3::Y * view.height.unwrap_or(Pose::EYE_HEIGHT);
    Pose { eye, heading: view.heading.to_radians(), pitch: view.pitch.to_radians() }
}
