//! The eye follows the visitor, and travels smoothly when they are put somewhere else.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::Visitor;
use crate::{
    campus::{Pose, plane::smoothstep, turn_between},
    plugins::shared::{ActiveScene, Eye, Pointer, UserSettings},
};

/// Metres above the ground that clear most roofs.
const CLEARANCE: f32 = 45.0;

pub(super) struct Glide {
    from: Pose,
    elapsed: f32,
}

impl Glide {
    pub(crate) fn new(from: Pose) -> Self {
        Self { from, elapsed: 0.0 }
    }

    /// None once it has arrived.
    fn pose(&self, to: Pose, scene: &ActiveScene) -> Option<Pose> {
        let (from, terrain) = (self.from, &scene.campus.terrain);
        let seconds = (0.3 + from.eye.distance(to.eye).sqrt() / 30.0).min(1.5);
        let t = smoothstep(0.0, seconds, self.elapsed);
        let mut eye = from.eye.lerp(to.eye, t);
        let altitude = |point: Vec3| point.y - terrain.height(point.xz());
        // Between two low places, go over the buildings and not through them.
        let wanted = CLEARANCE.min((from.eye.xz().distance(to.eye.xz()) - 8.0) / 2.0);
        eye.y += (wanted - altitude(from.eye.midpoint(to.eye))).max(0.0) * (t * PI).sin().max(0.0).sqrt();
        eye.y += (1.0 - altitude(eye)).max(0.0);
        let heading = from.heading + turn_between(from.heading, to.heading) * t;
        (t < 1.0).then_some(Pose { eye, heading, pitch: from.pitch + (to.pitch - from.pitch) * t })
    }
}

pub(super) fn follow_visitor(
    time: Res<Time>,
    settings: Res<UserSettings>,
    scene: Res<ActiveScene>,
    pointer: Res<Pointer>,
    mut visitor: Single<&mut Visitor>,
    mut eye: ResMut<Eye>,
) {
    let visitor = &mut **visitor;
    visitor.eye_height = settings.eye_height;
    let gliding = visitor.glide.as_mut().filter(|_| !settings.reduced_motion).and_then(|glide| {
        glide.elapsed += time.delta_secs();
        glide.pose(visitor.pose, &scene)
    });
    if gliding.is_none() {
        visitor.glide = None;
    }
    // An upright phone would otherwise show only a slit.
    let widening = (pointer.window_size.y / pointer.window_size.x).min(2.5).powf(0.6);
    let usual = settings.field_of_view.to_radians();
    let field_of_view = if widening > 1.0 { 2.0 * ((usual / 2.0).tan() * widening).atan() } else { usual };
    eye.set_if_neq(Eye { pose: gliding.unwrap_or(visitor.pose), field_of_view });
}
