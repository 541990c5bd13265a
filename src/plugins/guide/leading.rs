//! Walking the visitor along a route, and arriving.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Guide, progress::Entry};
use crate::{
    campus::{
        routes::{Follower, NoRoute, Route, RouteNetwork, RouteOptions, Steering},
        search::Target,
    },
    plugins::{
        navigation::Navigation,
        shared::{ActiveScene, CameraMode, Eye, Job, Notice, TourState, VisitorLanguage},
        visitor::{Go, Visitor},
    },
};

/// Metres from a route's end at which a visitor who walks it unled has arrived.
const NEAR_ENOUGH: f32 = 2.5;
/// Metres from the route within which a walk takes it up; from farther off, something may be in the way.
const ON_THE_LINE: f32 = 0.75;
/// The last metres of a walk, over which the view turns to the entrance.
const APPROACH: f32 = 2.5;
/// Radians upward on arrival, so that the sign over a door is in the picture.
const ARRIVAL_PITCH: f32 = 0.14;

/// What the visitor is being walked along.
#[derive(Default)]
pub(super) enum Lead {
    #[default]
    Off,
    /// The directions, as soon as they can be.
    Asked,
    Route,
    Stroll(Stroll),
}

/// A walk to a click.
pub(super) struct Stroll {
    pub(crate) to: Vec2,
    pub(crate) route: Option<Arc<Route>>,
    sought_on: Option<Arc<RouteNetwork>>,
    job: Job<Result<Route, NoRoute>>,
}

impl Stroll {
    pub(crate) fn to(to: Vec2) -> Self {
        Self { to, route: None, sought_on: None, job: Job::default() }
    }
}

impl Guide {
    /// The way to step and the heading to face, while leading.
    pub(crate) fn steer(&mut self, feet: Vec3, stride: f32) -> Option<(Vec2, f32)> {
        let follower = self.follower.as_mut()?;
        match follower.steer(feet, stride) {
            Steering::Go(wish) => {
                let is_arriving = matches!(self.lead, Lead::Route) && follower.remaining() < APPROACH;
                let to_entrance = self.route.as_ref().filter(|_| is_arriving).and_then(|route| route.arrival_heading);
                return Some((wish, to_entrance.unwrap_or_else(|| follower.heading())));
            }
            ending => (self.outcome, self.follower) = (Some(ending), None),
        }
        None
    }
}

/// Brings the visitor down from the air or out of a tour. Where the scene allows no walking, they are put there.
pub(super) fn prepare_to_walk(
    mode: Res<State<CameraMode>>,
    tour: Res<State<TourState>>,
    visitor: Single<(&Visitor, &mut Guide)>,
    mut orders: MessageWriter<Go>,
) {
    let (visitor, mut guide) = visitor.into_inner();
    if !guide.is_leading() {
        return;
    }
    if !visitor.allows(CameraMode::Walk) {
        orders.write_batch(guide.stroll_end().map(Target::Point).or(guide.target).map(Go::To));
        if guide.stroll_end().is_some() { guide.halt() } else { guide.dismiss() }
    } else if guide.follower.is_none() && (*tour != TourState::Off || *mode == CameraMode::Fly) {
        orders.write(Go::Mode(CameraMode::Walk));
    }
}

pub(super) fn set_out(
    mut navigation: Single<&mut Navigation>,
    mode: Res<State<CameraMode>>,
    tour: Res<State<TourState>>,
    visitor: Single<(&Visitor, &mut Guide)>,
    mut orders: MessageWriter<Go>,
    language: Res<VisitorLanguage>,
    mut notices: MessageWriter<Notice>,
) {
    let (visitor, guide) = visitor.into_inner();
    let (feet, guide) = (visitor.walker.feet, guide.into_inner());
    if !guide.is_leading() || guide.outcome.is_some() || *tour != TourState::Off || *mode == CameraMode::Fly {
        return;
    }
    let Some(network) = navigation.current_data().map(|data| data.network.clone()) else {
        navigation.awaited = true;
        return;
    };
    if let Lead::Stroll(stroll) = &mut guide.lead {
        if !stroll.sought_on.as_ref().is_some_and(|own| Arc::ptr_eq(own, &network)) {
            // A click moves the visitor as the keys do, so it is not held to step-free paths.
            let (to, options) = (Target::Point(stroll.to), RouteOptions { time: guide.options.time, ..default() });
            (stroll.sought_on, guide.follower) = (Some(network.clone()), None);
            let network = network.clone();
            stroll.job = Job::start(move || network.route(feet, to, options));
        }
        match stroll.job.finished() {
            Some(Ok(route)) => {
                (guide.follower, stroll.route) = (Some(Follower::new(&route.points)), Some(route.into()))
            }
            Some(Err(reason)) => {
                let reason = reason.text(network.campus(), &language);
                notices.write(Notice::news(language.format("route-refused", &[("reason", reason.into())])));
                guide.halt();
            }
            None => {}
        }
    } else if guide.follower.is_none() && !guide.is_seeking() {
        let is_from_here = guide.start().is_some_and(|start| start == Target::Point(feet.xz()));
        match &guide.progress {
            Some(progress) if progress.gap < ON_THE_LINE || is_from_here => {
                guide.follower = Some(Follower::new(&progress.ahead()));
                // A route that is found again, after an edit, leaves the view where the planner has it.
                if matches!(std::mem::replace(&mut guide.lead, Lead::Route), Lead::Asked) {
                    orders.write(Go::Walker);
                }
            }
            _ => guide.reroute(),
        }
    }
}

pub(super) fn finish(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    mode: Res<State<CameraMode>>,
    visitor: Single<(&mut Visitor, &mut Guide)>,
    language: Res<VisitorLanguage>,
    mut notices: MessageWriter<Notice>,
) {
    let (mut visitor, mut guide) = visitor.into_inner();
    let was_led = matches!(guide.lead, Lead::Route);
    if let Some(outcome) = guide.outcome {
        guide.halt();
        if outcome != Steering::Arrived {
            notices.write(Notice::news(language.text("route-blocked")));
            return;
        }
    }
    let (Some(target), Some(route)) = (guide.target, &guide.route) else { return };
    let is_walking = guide.entry == Entry::Joined && *mode != CameraMode::Fly && !guide.is_seeking();
    let is_there = route.points.last().is_some_and(|end| end.distance(visitor.walker.feet) < NEAR_ENOUGH);
    if guide.is_leading() || !is_walking || !is_there {
        return;
    }
    if let Some(heading) = route.arrival_heading.filter(|_| was_led && *mode == CameraMode::Walk) {
        (visitor.pose.heading, visitor.pose.pitch) = (heading, ARRIVAL_PITCH);
        visitor.glide_from(eye.pose);
    }
    if !matches!(target, Target::Point(_)) {
        let name = [("name", target.name_in(&scene.campus, &language).into())];
        let text = match route.is_partial {
            true => language.format("route-arrived-near", &name),
            false => language.format("route-arrived", &name),
        };
        notices.write(Notice::news(text));
    }
    guide.dismiss();
}
