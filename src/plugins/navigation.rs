//! The search index, the network of paths and the routed tours, made again in the background after each edit.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    campus::{
        Campus,
        routes::RouteNetwork,
        search::SearchIndex,
        tours::{self, Itinerary},
    },
    formats::{plan::Plan, scene::Tour},
    plugins::shared::{ActiveScene, DragState, Eye, FrameSystems, Job, PlaySystems, Published, SceneScoped, TourState},
};

/// Seconds for which the eye has to rest before a web page works out data that nothing is waiting for. Its one
/// thread draws no frame meanwhile.
const PAUSE: f32 = 2.0;

/// Keeps the [`Navigation`] of each scene up to date.
pub struct NavigationPlugin;

impl Plugin for NavigationPlugin {
    fn build(&self, app: &mut App) {
        let spawn = |mut commands: Commands| _ = commands.spawn(Navigation::default());
        app.add_systems(Update, (spawn.in_set(FrameSystems::Reset), refresh.in_set(PlaySystems::Follow)));
    }
}

/// What search, routes and tours need to know of the campus.
#[derive(Component, Default)]
#[require(SceneScoped)]
pub struct Navigation {
    /// Absent for the first moments of a scene, and a little behind after an edit.
    pub(crate) data: Option<Arc<NavigationData>>,
    /// Whether the data is of the scene as it is now.
    pub current: bool,
    /// Whether something waits for current data, so that even a web page makes it at once.
    pub(crate) awaited: bool,
    job: Job<NavigationData>,
}

/// The index, the paths and the tours of a campus under one plan.
pub(crate) struct NavigationData {
    index: Arc<SearchIndex>,
    pub(crate) network: Arc<RouteNetwork>,
    /// The scene's tours in order, or the one made for a scene that has none.
    pub(crate) tours: Vec<Tour>,
    /// One for each tour.
    pub(crate) itineraries: Vec<Arc<Itinerary>>,
    plan: Arc<Plan>,
    written_tours: Vec<Tour>,
}

impl Navigation {
    /// None while it is out of date.
    pub(crate) fn current_data(&self) -> Option<&NavigationData> {
        self.data.as_deref().filter(|_| self.current)
    }

    /// None for a moment after buildings have come, gone or been renamed.
    pub fn index(&self, campus: &Campus) -> Option<&Arc<SearchIndex>> {
        self.data.as_ref().filter(|data| data.plan.has_names_of(&campus.plan)).map(|data| &data.index)
    }
}

impl NavigationData {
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

fn refresh(
    mut navigation: Single<&mut Navigation>,
    scene: Res<ActiveScene>,
    drag: Res<State<DragState>>,
    tour: Res<State<TourState>>,
    (time, eye): (Res<Time>, Res<Eye>),
    published: Option<Res<Published>>,
    mut still: Local<f32>,
) {
    *still = if eye.is_changed() || scene.is_changed() { 0.0 } else { *still + time.delta_secs() };
    let is_awaited = navigation.awaited || *tour != TourState::Off;
    let is_due = published.is_none() || is_awaited || *still > PAUSE;
    let finished = navigation.job.finished().map(Arc::new);
    if finished.is_some() || scene.is_changed() {
        navigation.data = finished.or(navigation.data.take());
        let is_current =
            |data: &NavigationData| data.plan == scene.campus.plan && data.written_tours == scene.file.tours;
        navigation.current = navigation.data.as_deref().is_some_and(is_current);
    }
    navigation.awaited &= !navigation.current;
    if is_due && !navigation.current && !navigation.job.is_running() && *drag == DragState::Idle {
        let (campus, tours, last) = (scene.campus.clone(), scene.file.tours.clone(), navigation.data.clone());
        navigation.job = Job::start(move || NavigationData::new(&campus, tours, last.as_deref()));
    }
}
