//! How far along the route the visitor is, however they move, and what happens when they stray from it.

use bevy::prelude::*;

use super::Guide;
use crate::{
    campus::{
        heading_of,
        routes::{Polyline, Route},
    },
    plugins::{
        collision::CollisionWorld,
        shared::{ActiveScene, CameraMode, Eye},
        visitor::Visitor,
    },
};

/// Metres from the route at which the visitor has left it. The far pavement of a street is still on it.
const ASTRAY: f32 = 12.0;
/// Metres from a point of the route that count as there.
const NEAR: f32 = 5.0;
/// Metres along the route, each way, in which the visitor is looked for first, since it may pass one spot twice.
const WINDOW: f32 = 15.0;

/// How the visitor comes to be on the route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Entry {
    #[default]
    Joined,
    /// By coming to its start.
    AtStart,
    /// By being put at its start.
    Carried,
    /// By being on it already, as a link may have them; failing that, at its start.
    Anywhere,
}

/// The spot of a route that is nearest to the visitor.
pub(super) struct Progress {
    line: Polyline,
    /// Metres along the route, and from it.
    pub(crate) walked: f32,
    pub(crate) gap: f32,
}

impl Progress {
    pub(crate) fn new(route: &Route) -> Self {
        Self { line: Polyline::new(route.points.clone()), walked: 0.0, gap: 0.0 }
    }

    fn locate(&mut self, feet: Vec3) {
        let nearest = |from: f32, to: f32| {
            let walked = self.line.locate(feet.xz(), from.max(0.0), to.min(self.line.length()));
            (walked, self.line.at(walked).distance(feet))
        };
        let close_by = Some(nearest(self.walked - WINDOW, self.walked + WINDOW)).filter(|&(_, gap)| gap < NEAR);
        (self.walked, self.gap) = close_by.unwrap_or_else(|| nearest(0.0, f32::INFINITY));
    }

    pub(crate) fn remaining(&self) -> f32 {
        self.line.length() - self.walked
    }

    /// The part of the route that is still to walk.
    pub(crate) fn ahead(&self) -> Vec<Vec3> {
        let points = self.line.points();
        let next = (self.line.point_before(self.walked) + 1).min(points.len() - 1);
        [&[self.line.at(self.walked)], &points[next..]].concat()
    }
}

pub(super) fn carry_to_start(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    mode: Res<State<CameraMode>>,
    visitor: Single<(&mut Visitor, &mut Guide)>,
    mut collision: CollisionWorld,
) {
    let (mut visitor, mut guide) = visitor.into_inner();
    // Landing would move the walker again.
    let is_landing = guide.is_leading() && *mode == CameraMode::Fly;
    let is_due = guide.entry == Entry::Carried && !guide.is_seeking() && !is_landing;
    let Some(Progress { line, .. }) = guide.progress.as_ref().filter(|_| is_due) else { return };
    visitor.stand_near(line.at(0.0), **mode, &scene.campus, &mut collision);
    if *mode == CameraMode::Walk {
        (visitor.pose.heading, visitor.pose.pitch) = (heading_of(line.direction(0.0, ASTRAY)), 0.0);
        visitor.glide_from(eye.pose);
    }
    guide.entry = Entry::Joined;
}

/// A visitor in the air is nowhere on the route, so it waits for them to land.
pub(super) fn track(mode: Res<State<CameraMode>>, visitor: Single<(&Visitor, &mut Guide)>) {
    let (visitor, guide) = visitor.into_inner();
    let (feet, guide) = (visitor.walker.feet, guide.into_inner());
    let Some(request) = guide.request.as_ref().filter(|_| !guide.job.is_running()) else { return };
    if *mode == CameraMode::Fly {
        return;
    }
    let moved = request.feet.distance(feet);
    let Some(progress) = &mut guide.progress else {
        // There was no route, but there may be one from here.
        guide.request.take_if(|_| guide.from.is_none() && moved > ASTRAY);
        return;
    };
    match guide.entry {
        Entry::AtStart if progress.line.at(0.0).distance(feet) < NEAR => guide.entry = Entry::Joined,
        Entry::AtStart | Entry::Carried => progress.walked = 0.0,
        Entry::Anywhere => {
            progress.locate(feet);
            let is_on_it = progress.gap < ASTRAY && progress.remaining() > NEAR;
            guide.entry = if is_on_it { Entry::Joined } else { Entry::AtStart };
        }
        Entry::Joined => {
            progress.locate(feet);
            // A route that was sought from this very spot would only be found again.
            if progress.gap > ASTRAY && (guide.from.is_some() || moved > NEAR) {
                guide.reroute();
            }
        }
    }
}
