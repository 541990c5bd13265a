//! Directions, and being led along them.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Notice, PlaySystems,
    atlas::Atlas,
    cameras::{Go, Visitor},
    input::{Action, Actions},
    job::Job,
    selection::Selection,
    tour::TourPlayer,
};
use crate::{
    campus::{
        routes::{Follower, NoRoute, Route, RouteNetwork, Steering},
        search::Target,
    },
    formats::scene::Mode,
    plugins::stage::Stage,
};

/// Metres from a route's end at which a visitor who walks it unled has arrived.
const NEAR_ENOUGH: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Guide>()
        .add_systems(Update, (obey_keys, find_route, finish).chain().in_set(PlaySystems::Guide));
}

#[derive(Resource, Default)]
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
    pub(super) fn steer(&mut self, feet: Vec3, stride: f32) -> Option<(Vec2, f32)> {
        let follower = self.follower.as_mut()?;
        match follower.steer(feet, stride) {
            Steering::Go(wish) => return Some((wish, follower.heading())),
            ending => (self.outcome, self.follower) = (Some(ending), None),
        }
        None
    }
}

fn obey_keys(mut actions: ResMut<Actions>, selection: Res<Selection>, mut guide: ResMut<Guide>) {
    if actions.pressed(Action::WalkThere)
        && let Some(target) = selection.target().or(guide.target)
    {
        guide.walk_to(target);
    }
    if guide.target.is_some() && actions.take(Action::Back) {
        if guide.leading { guide.halt() } else { guide.dismiss() }
    }
}

fn find_route(
    atlas: Res<Atlas>,
    stage: Res<Stage>,
    visitor: Res<Visitor>,
    player: Res<TourPlayer>,
    mut guide: ResMut<Guide>,
    mut orders: MessageWriter<Go>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(target) = guide.target else { return };
    if guide.leading && !visitor.allows(Mode::Walk) {
        orders.write(Go::To(target));
        return guide.dismiss();
    }
    if guide.leading && (player.is_on() || visitor.mode == Mode::Fly) && guide.follower.is_none() {
        // The route is sought once the visitor is down.
        orders.write(Go::Mode(Mode::Walk));
        return;
    }
    let Some(network) = atlas.edition.as_ref().filter(|_| atlas.current).map(|edition| &edition.network) else {
        return;
    };
    if !guide.sought_on.as_ref().is_some_and(|own| Arc::ptr_eq(own, network)) {
        let (network, feet, step_free) = (network.clone(), visitor.feet(&stage.campus), guide.step_free);
        (guide.sought_on, guide.follower) = (Some(network.clone()), None);
        guide.job = Job::start(move || network.route(feet, target, step_free));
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

fn finish(stage: Res<Stage>, visitor: Res<Visitor>, mut guide: ResMut<Guide>, mut notices: MessageWriter<Notice>) {
    let Some(target) = guide.target else { return };
    let end = guide.route.as_ref().and_then(|route| route.points.last());
    let there = !guide.leading && end.is_some_and(|end| end.distance(visitor.walker.feet) < NEAR_ENOUGH);
    match guide.outcome.take().or(there.then_some(Steering::Arrived)) {
        Some(Steering::Arrived) => {
            if !matches!(target, Target::Point(_)) {
                notices.write(Notice::news(format!("You have arrived at {}", target.name(&stage.campus))));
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
