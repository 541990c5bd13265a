//! Directions, and being led along them.

mod leading;
mod orders;
mod progress;
mod route_marker;
mod routing;

use std::sync::Arc;

use bevy::prelude::*;

use self::{
    leading::{Lead, Stroll},
    progress::{Entry, Progress},
    routing::RouteRequest,
};
use crate::{
    campus::{
        routes::{Follower, Route, RouteOptions, Steering},
        search::Target,
    },
    plugins::{
        shared::{Job, PlaySystems},
        visitor::{Go, Visitor},
    },
};

/// Gives the visitor a [`Guide`], and draws its route on the ground.
pub struct GuidePlugin;

impl Plugin for GuidePlugin {
    fn build(&self, app: &mut App) {
        use orders::*;
        let orders = (forget_removed_ends, stroll_to_clicks, obey_keys, return_to_path, halt_for_travel).chain();
        let routes = (routing::choose_options, leading::prepare_to_walk, routing::find_route).chain();
        let walks = (progress::carry_to_start, progress::track, leading::set_out, leading::finish).chain();
        app.add_message::<Go>().register_required_components::<Visitor, Guide>().add_systems(
            Update,
            (
                (orders, routes, walks).chain().in_set(PlaySystems::Guide),
                route_marker::draw_route.in_set(PlaySystems::Look),
            ),
        );
    }
}

/// Where the visitor wants to go, the way there, and how far along it they are.
#[derive(Component, Default)]
pub struct Guide {
    pub target: Option<Target>,
    pub route: Option<Arc<Route>>,
    /// Why there is no route, in the visitor's language.
    pub(crate) refusal: Option<String>,
    /// The steepest slope, where a link has asked for step-free routes. It lasts for the visit, and changes no setting.
    pub(crate) linked_slope: Option<f32>,
    /// None for wherever the visitor is.
    from: Option<Target>,
    options: RouteOptions,
    /// What the route was sought with; none when it has to be sought again.
    request: Option<RouteRequest>,
    job: Job<Result<Route, String>>,
    entry: Entry,
    progress: Option<Progress>,
    lead: Lead,
    follower: Option<Follower>,
    /// How the last walk ended, until the visitor has been told.
    outcome: Option<Steering>,
}

impl Guide {
    /// From wherever the visitor is.
    pub fn directions_to(&mut self, target: Target) {
        self.directions(None, target);
    }

    /// With a start, the route stays as it is until the visitor has come there.
    pub(crate) fn directions(&mut self, from: Option<Target>, to: Target) {
        self.dismiss();
        (self.from, self.target) = (from, Some(to));
        self.entry = if from.is_some() { Entry::AtStart } else { Entry::Joined };
    }

    /// Directions for a visitor who is already somewhere along them, or else is to be put at their start.
    pub(crate) fn reopen(&mut self, from: Target, to: Target, is_under_way: bool) {
        self.directions(Some(from), to);
        self.entry = if is_under_way { Entry::Anywhere } else { Entry::Carried };
    }

    pub fn walk_to(&mut self, target: Target) {
        self.directions_to(target);
        self.walk();
    }

    /// Leads the visitor along the directions: on from where they have got to, or else from the start.
    pub(crate) fn walk(&mut self) {
        if self.target.is_some() {
            (self.lead, self.follower) = (Lead::Asked, None);
            self.entry = if self.entry == Entry::Joined { Entry::Joined } else { Entry::Carried };
        }
    }

    /// A walk with no directions of its own, which leaves any others in place.
    pub(crate) fn stroll_to(&mut self, point: Vec2) {
        (self.lead, self.follower) = (Lead::Stroll(Stroll::to(point)), None);
    }

    /// The start that was chosen; none for wherever the visitor is.
    pub(crate) fn from(&self) -> Option<Target> {
        self.from
    }

    /// Where the route begins, even once the visitor has walked on from there.
    pub(crate) fn start(&self) -> Option<Target> {
        self.from.or(self.request.as_ref().map(|request| Target::Point(request.feet.xz())))
    }

    /// What the settings, a link and the scene's clock ask of routes.
    pub fn options(&self) -> RouteOptions {
        self.options
    }

    /// Whether the visitor is being walked somewhere, by directions or to a click.
    pub fn is_leading(&self) -> bool {
        !matches!(self.lead, Lead::Off)
    }

    /// Where a walk to a click ends.
    pub(crate) fn stroll_end(&self) -> Option<Vec2> {
        if let Lead::Stroll(stroll) = &self.lead { Some(stroll.to) } else { None }
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some() && (self.request.is_none() || self.job.is_running())
    }

    /// Metres along the route, once the visitor is on it.
    pub fn walked(&self) -> Option<f32> {
        self.progress.as_ref().filter(|_| self.entry == Entry::Joined).map(|progress| progress.walked)
    }

    /// Stops leading, but keeps the directions.
    pub(crate) fn halt(&mut self) {
        (self.lead, self.follower, self.outcome) = (Lead::Off, None, None);
    }

    pub(crate) fn dismiss(&mut self) {
        *self = Self { linked_slope: self.linked_slope, options: self.options, ..default() };
    }

    /// The old route stays on show until the new one is found.
    fn reroute(&mut self) {
        (self.from, self.request, self.entry) = (None, None, Entry::Joined);
    }
}
