//! Directions, and being led along them.

mod orders;
mod route_marker;

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    campus::{
        routes::{Follower, NoRoute, Route, RouteNetwork, RouteOptions, Steering},
        search::Target,
    },
    plugins::{
        navigation::{Navigation, NavigationData},
        shared::{ActiveScene, CameraMode, Job, Notice, PlaySystems, TourState},
        visitor::{Go, Visitor},
    },
};

/// Metres from a route's end at which a visitor who walks it unled has arrived.
const NEAR_ENOUGH: f32 = 2.5;

/// Gives the visitor a [`Guide`], and draws its route on the ground.
pub struct GuidePlugin;

impl Plugin for GuidePlugin {
    fn build(&self, app: &mut App) {
        use orders::*;
        let orders = (forget_removed_target, stroll_to_clicks, obey_keys, return_to_path, halt_for_travel).chain();
        app.add_message::<Go>().register_required_components::<Visitor, Guide>().add_systems(
            Update,
            (
                (orders, find_route, finish).chain().in_set(PlaySystems::Guide),
                route_marker::draw_route.in_set(PlaySystems::Look),
            ),
        );
    }
}

/// Where the visitor wants to go, and the way there.
#[derive(Component, Default)]
pub struct Guide {
    pub target: Option<Target>,
    pub route: Option<Arc<Route>>,
    pub step_free: bool,
    /// A short walk to a click, with no written directions.
    pub strolling: bool,
    leading: bool,
    follower: Option<Follower>,
    /// How the last walk ended, until the visitor has been told.
    outcome: Option<Steering>,
    /// The network that the route was sought on; none when it has to be sought again.
    sought_on: Option<Arc<RouteNetwork>>,
    job: Job<Result<Route, NoRoute>>,
}

impl Guide {
    pub fn directions_to(&mut self, target: Target) {
        *self = Self { target: Some(target), step_free: self.step_free, ..default() };
    }

    pub fn walk_to(&mut self, target: Target) {
        self.directions_to(target);
        self.leading = true;
    }

    pub fn stroll_to(&mut self, point: Vec2) {
        self.walk_to(Target::Point(point));
        self.strolling = true;
    }

    pub fn set_step_free(&mut self, step_free: bool) {
        (self.step_free, self.sought_on, self.follower) = (step_free, None, None);
    }

    pub fn is_leading(&self) -> bool {
        self.leading
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some() && (self.sought_on.is_none() || self.job.is_running())
    }

    /// Metres still to go, while leading.
    pub fn remaining(&self) -> Option<f32> {
        self.follower.as_ref().map(Follower::remaining)
    }

    /// Stops leading, but keeps written directions.
    pub fn halt(&mut self) {
        (self.leading, self.follower) = (false, None);
        if self.strolling {
            self.dismiss();
        }
    }

    pub fn dismiss(&mut self) {
        *self = Self { step_free: self.step_free, ..default() };
    }

    /// The way to step and the heading to face, while leading.
    pub fn steer(&mut self, feet: Vec3, stride: f32) -> Option<(Vec2, f32)> {
        let follower = self.follower.as_mut()?;
        match follower.steer(feet, stride) {
            Steering::Go(wish) => return Some((wish, follower.heading())),
            ending => (self.outcome, self.follower) = (Some(ending), None),
        }
        None
    }
}

fn find_route(
    mut navigation: Single<&mut Navigation>,
    scene: Res<ActiveScene>,
    visitor: Single<&Visitor>,
    mode: Res<State<CameraMode>>,
    tour: Res<State<TourState>>,
    mut guide: Single<&mut Guide>,
    mut orders: MessageWriter<Go>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(target) = guide.target else { return };
    if guide.leading && !visitor.allows(CameraMode::Walk) {
        orders.write(Go::To(target));
        return guide.dismiss();
    }
    if guide.leading && (*tour != TourState::Off || *mode == CameraMode::Fly) && guide.follower.is_none() {
        // The route is sought once the visitor is down.
        orders.write(Go::Mode(CameraMode::Walk));
        return;
    }
    let Some(NavigationData { network, .. }) = navigation.current_data() else {
        navigation.awaited = true;
        return;
    };
    if !guide.sought_on.as_ref().is_some_and(|own| Arc::ptr_eq(own, network)) {
        let (network, feet, step_free) = (network.clone(), visitor.feet(**mode, &scene.campus), guide.step_free);
        (guide.sought_on, guide.follower) = (Some(network.clone()), None);
        guide.job = Job::start(move || network.route(feet, target, RouteOptions::new(step_free)));
    }
    match guide.job.finished() {
        Some(Ok(route)) => {
            guide.follower = guide.leading.then(|| Follower::new(&route.points));
            // A route that is found again, after an edit, leaves the view where the planner has it.
            let is_first = guide.route.replace(Arc::new(route)).is_none();
            if is_first && guide.leading && !guide.strolling {
                orders.write(Go::Walker);
            }
        }
        Some(Err(reason)) => {
            notices.write(Notice::news(format!("No route: {reason}")));
            guide.route = None;
            guide.halt();
        }
        None => {}
    }
}

fn finish(
    scene: Res<ActiveScene>,
    visitor: Single<&Visitor>,
    mut guide: Single<&mut Guide>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(target) = guide.target else { return };
    let end = guide.route.as_ref().and_then(|route| route.points.last());
    let there = !guide.leading && end.is_some_and(|end| end.distance(visitor.walker.feet) < NEAR_ENOUGH);
    match guide.outcome.take().or(there.then_some(Steering::Arrived)) {
        Some(Steering::Arrived) => {
            if !matches!(target, Target::Point(_)) {
                notices.write(Notice::news(format!("You have arrived at {}", target.name(&scene.campus))));
            }
            guide.dismiss();
        }
        Some(_) => {
            notices.write(Notice::news("The way is blocked here"));
            guide.halt();
        }
        None => {}
    }
}
