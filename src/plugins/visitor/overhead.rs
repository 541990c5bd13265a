//! The pose of the overview, and the ground that it looks at.

use bevy::prelude::*;

use crate::{
    campus::{Campus, Pose},
    plugins::collision::on_ground,
};

const USUAL_PITCH: f32 = -0.65;

pub(super) fn overview_pose(focus: Vec3, heading: f32, distance: f32) -> Pose {
    let pose = Pose { eye: focus, heading, pitch: USUAL_PITCH };
    Pose { eye: focus - pose.forward() * distance, ..pose }
}

pub(crate) fn overview_focus(campus: &Campus, pose: Pose) -> Vec3 {
    on_ground(&campus.terrain, pose.eye, pose.forward())
}
