//! The search index, the network of paths and the routed tours, made again in the background after each edit.

use std::sync::Arc;

use bevy::prelude::*;

use super::{PlaySystems, editing::Grip, guide::Guide, job::Job, page::Published, tour::TourPlayer};
use crate::{
    campus::{
        Campus,
        routes::RouteNetwork,
        search::SearchIndex,
        tours::{self, Itinerary},
    },
    formats::{plan::Plan, scene::Tour},
    plugins::stage::{Eye, Stage},
};

/// Seconds for which the eye has to rest before a web page makes an edition that nothing is waiting for. Its one
/// thread draws no frame meanwhile.
const PAUSE: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Atlas>().add_systems(Update, refresh.in_set(PlaySystems::Plan));
}

#[derive(Resource, Default)]
pub struct Atlas {
    /// Absent for the first moments of a scene, and a little behind after an edit.
    pub edition: Option<Arc<Edition>>,
    /// Whether the edition is of the scene as it is now.
    pub current: bool,
    /// Whether the visitor has begun a search.
    pub wanted: bool,
    job: Job<Edition>,
}

pub struct Edition {
    index: Arc<SearchIndex>,
    pub network: Arc<RouteNetwork>,
    /// The scene's tours in order, or the one made for a scene that has none.
    pub tours: Vec<Tour>,
    /// One for each tour.
    pub itineraries: Vec<Arc<Itinerary>>,
    plan: Arc<Plan>,
    written_tours: Vec<Tour>,
}

impl Atlas {
    /// None for a moment after buildings have come, gone or been renamed.
    pub fn index(&self, campus: &Campus) -> Option<&Arc<SearchIndex>> {
        self.edition.as_ref().filter(|edition| edition.plan.has_names_of(&campus.plan)).map(|edition| &edition.index)
    }
}

impl Edition {
    /// Keeps whatever of `last` the edit did not touch.
    fn new(campus: &Campus, written_tours: Vec<Tour>, last: Option<&Self>) -> Self {
        let same_names = last.filter(|last| last.plan.has_names_of(&campus.plan));
        let index = same_names.map_or_else(|| Arc::new(SearchIndex::new(campus)), |last| last.index.clone());
        let last = last.filter(|last| last.plan == campus.plan);
        let network = last.map_or_else(|| Arc::new(RouteNetwork::new(campus)), |last| last.network.clone());
        let tours = tours::of_scene(campus, &written_tours);
        let itinerary = |tour: &Tour| {
            let kept = last.and_then(|last| Some(&last.itineraries[last.tours.iter().position(|own| own == tour)?]));
            kept.cloned().unwrap_or_else(|| Arc::new(Itinerary::new(&network, &index, tour)))
        };
        let itineraries = tours.iter().map(itinerary).collect();
        Self { index, network, tours, itineraries, plan: campus.plan.clone(), written_tours }
    }
}

pub(super) fn refresh(
    mut atlas: ResMut<Atlas>,
    stage: Res<Stage>,
    (grip, guide, player): (Res<Grip>, Res<Guide>, Res<TourPlayer>),
    (time, eye): (Res<Time>, Res<Eye>),
    published: Option<Res<Published>>,
    mut still: Local<f32>,
) {
    *still = if eye.is_changed() || stage.is_changed() { 0.0 } else { *still + time.delta_secs() };
    let is_awaited = (atlas.wanted && atlas.edition.is_none()) || guide.target.is_some() || player.is_on();
    let is_due = published.is_none() || is_awaited || *still > PAUSE;
    let finished = atlas.job.finished().map(Arc::new);
    if finished.is_some() || stage.is_changed() {
        atlas.edition = finished.or(atlas.edition.take());
        let is_current =
            |edition: &Edition| edition.plan == stage.campus.plan && edition.written_tours == stage.file.tours;
        atlas.current = atlas.edition.as_deref().is_some_and(is_current);
    }
    if is_due && !atlas.current && !atlas.job.is_running() && !grip.is_holding() {
        let (campus, tours, last) = (stage.campus.clone(), stage.file.tours.clone(), atlas.edition.clone());
        atlas.job = Job::start(move || Edition::new(&campus, tours, last.as_deref()));
    }
}
