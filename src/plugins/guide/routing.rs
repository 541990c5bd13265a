//! Finding the route, and finding it again when the campus, the clock or the visitor's needs change.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Guide, leading::Lead, progress::Progress};
use crate::{
    campus::{
        routes::{RouteNetwork, RouteOptions},
        search::Target,
    },
    formats::language::Language,
    plugins::{
        navigation::{Navigation, NavigationData},
        shared::{ActiveScene, CameraMode, Clock, Job, Notice, TourState, UserSettings, VisitorLanguage},
        visitor::Visitor,
    },
};

/// Metres within which a start is the spot where the visitor stands, and so on the same bridge or under it.
const SAME_SPOT: f32 = 0.5;

/// What a route depends on, besides its ends.
pub(super) struct RouteRequest {
    network: Arc<RouteNetwork>,
    options: RouteOptions,
    language: Language,
    pub(crate) feet: Vec3,
}

/// Where both a link and the visitor's own settings limit the slope, the gentler limit holds.
pub(super) fn choose_options(settings: Res<UserSettings>, clock: Res<Clock>, mut guide: Single<&mut Guide>) {
    let limit = guide.linked_slope.into_iter().chain(settings.step_free.then_some(settings.max_slope)).reduce(f32::min);
    let usual = RouteOptions::new(limit.is_some());
    guide.options = RouteOptions { max_slope: limit.unwrap_or(usual.max_slope), time: Some(clock.datetime()), ..usual };
}

pub(super) fn find_route(
    mut navigation: Single<&mut Navigation>,
    scene: Res<ActiveScene>,
    visitor: Single<&Visitor>,
    mode: Res<State<CameraMode>>,
    tour: Res<State<TourState>>,
    language: Res<VisitorLanguage>,
    mut guide: Single<&mut Guide>,
    mut notices: MessageWriter<Notice>,
) {
    let guide = &mut **guide;
    let Some(target) = guide.target else { return };
    let is_led = matches!(guide.lead, Lead::Asked | Lead::Route);
    if is_led && (*tour != TourState::Off || *mode == CameraMode::Fly) {
        // The route is sought once the visitor is down.
        return;
    }
    let Some(NavigationData { network, .. }) = navigation.current_data() else {
        navigation.awaited = true;
        return;
    };
    let options = guide.options;
    let is_same =
        |own: &RouteRequest| Arc::ptr_eq(&own.network, network) && own.options == options && own.language == language.0;
    if !guide.request.as_ref().is_some_and(is_same) {
        let language = language.0.clone();
        let (network, feet) = (network.clone(), visitor.feet(**mode, &scene.campus));
        let from = guide.from.filter(|from| !matches!(from, Target::Point(at) if at.distance(feet.xz()) < SAME_SPOT));
        guide.request = Some(RouteRequest { network: network.clone(), options, language: language.clone(), feet });
        guide.follower.take_if(|_| is_led);
        guide.job = Job::start(move || {
            let found = match from {
                Some(from) => network.between(from, target, options),
                None => network.route(feet, target, options),
            };
            let route = found.map_err(|reason| reason.text(network.campus(), &language))?;
            Ok(route.ending_in_view().in_language(network.campus(), &language))
        });
    }
    let Some(found) = guide.job.finished() else { return };
    guide.progress = found.as_ref().ok().map(Progress::new);
    (guide.route, guide.refusal) = match found {
        Ok(route) => (Some(Arc::new(route)), None),
        Err(reason) => (None, Some(reason)),
    };
    if let Some(reason) = guide.refusal.as_ref().filter(|_| is_led) {
        notices.write(Notice::news(language.format("route-refused", &[("reason", reason.into())])));
        guide.halt();
    }
}
