//! A projector's light, for a campus and for the projector's own room.
//!
//! What stands in the beam is drawn from the lens into a depth map, and then from the eye with the picture on it.

mod body;
mod campus;
mod light;
mod patterns;
mod pipelines;
mod slide;

use bevy::prelude::*;
pub(crate) use body::{lens, stand};
pub(crate) use campus::CampusProjector;
pub(crate) use campus::pose_on;
pub(crate) use light::ProjectorLight;
pub(crate) use light::{ProjectionMode, RANGE};
pub(crate) use pipelines::MASK_FORMAT;
pub(crate) use pipelines::ProjectorPipelines;

use crate::{campus::Pose, formats::scene::Projector};

/// Draws the light and the bodies of a campus's projectors.
pub struct ProjectorPlugin;

impl Plugin for ProjectorPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(campus::plugin).add_systems(Startup, pipelines::set_up);
    }
}

/// The lens of a projector that stands at `foot`.
pub(crate) fn pose<At>(projector: &Projector<At>, foot: Vec3) -> Pose {
    let (heading, pitch) = (projector.heading.to_radians(), projector.pitch.to_radians());
    Pose { eye: foot + Vec3::Y * projector.height, heading, pitch }
}
