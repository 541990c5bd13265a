//! The search index, the network of paths and the routed tours, made again in the background after each edit.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use crate::{
    campus::{
        Campus,
        routes::RouteNetwork,
        search::SearchIndex,
        slices,
        tours::{self, Itinerary},
    },
    formats::{
        language::{Language, Languages},
        plan::Plan,
        scene::Tour,
    },
    plugins::shared::{
        ActiveScene, DragState, Eye, FrameSystems, Job, PlaySystems, SceneScoped, SlicedJob, TourState, VisitorLanguage,
    },
};

/// How much of each frame a web page gives to this work while the visitor moves about, and otherwise.
const WHILE_MOVING: Duration = Duration::from_millis(4);
const WHILE_WAITING: Duration = Duration::from_millis(30);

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
    /// Whether something waits for current data, so that a web page hurries.
    pub(crate) awaited: bool,
    job: SlicedJob<NavigationData>,
    /// With the plan whose names it has. It is made first, so that a search need not wait for the paths.
    index: Option<(Arc<SearchIndex>, Arc<Plan>)>,
    indexing: Job<(Arc<SearchIndex>, Arc<Plan>)>,
    /// That of the newest index.
    indexed_in: Language,
}

/// The paths and the tours of a campus under one plan.
pub(crate) struct NavigationData {
    pub(crate) network: Arc<RouteNetwork>,
    /// The scene's tours in order, or the one made for a scene that has none.
    pub(crate) tours: Vec<Tour>,
    /// One for each tour.
    pub(crate) itineraries: Vec<Arc<Itinerary>>,
    plan: Arc<Plan>,
    written_tours: Vec<Tour>,
    language: Language,
}

impl Navigation {
    /// None while it is out of date.
    pub(crate) fn current_data(&self) -> Option<&NavigationData> {
        self.data.as_deref().filter(|_| self.current)
    }

    /// None for a moment after buildings have come, gone or been renamed.
    pub fn index(&self, campus: &Campus) -> Option<&Arc<SearchIndex>> {
        self.index.as_ref().filter(|(_, plan)| plan.has_names_of(&campus.plan)).map(|(index, _)| index)
    }
}

impl NavigationData {
    /// Keeps whatever of `last` the edit did not touch.
    async fn new(
        campus: Campus,
        index: Arc<SearchIndex>,
        written_tours: Vec<Tour>,
        languages: Languages,
        language: Language,
        last: Option<Arc<Self>>,
    ) -> Self {
        let last = last.as_deref().filter(|last| last.plan == campus.plan);
        let network = match last {
            Some(last) => last.network.clone(),
            None => Arc::new(RouteNetwork::in_slices(&campus).await),
        };
        slices::pause().await;
        let (tours, mut itineraries) = (tours::for_visitors(&campus, &written_tours, &languages), Vec::new());
        let last = last.filter(|last| last.language == language);
        for tour in &tours {
            let kept = last.and_then(|last| Some(&last.itineraries[last.tours.iter().position(|own| own == tour)?]));
            itineraries.push(match kept {
                Some(kept) => kept.clone(),
                None => Arc::new(Itinerary::in_slices(&network, &index, tour, &language).await),
            });
        }
        Self { network, tours, itineraries, plan: campus.plan.clone(), written_tours, language }
    }
}

fn refresh(
    mut navigation: Single<&mut Navigation>,
    scene: Res<ActiveScene>,
    drag: Res<State<DragState>>,
    tour: Res<State<TourState>>,
    eye: Res<Eye>,
    language: Res<VisitorLanguage>,
) {
    let can_wait = navigation.awaited || *tour != TourState::Off || !eye.is_changed();
    let finished = navigation.job.finished(if can_wait { WHILE_WAITING } else { WHILE_MOVING }).map(Arc::new);
    if finished.is_some() || scene.is_changed() || language.is_changed() {
        navigation.data = finished.or(navigation.data.take());
        let is_current = |data: &NavigationData| {
            data.plan == scene.campus.plan && data.written_tours == scene.file.tours && data.language == language.0
        };
        navigation.current = navigation.data.as_deref().is_some_and(is_current);
    }
    navigation.index = navigation.indexing.finished().or(navigation.index.take());
    navigation.awaited &= !navigation.current;
    if navigation.job.is_running() || navigation.indexing.is_running() || *drag != DragState::Idle {
        return;
    }
    match navigation.index(&scene.campus).filter(|_| navigation.indexed_in == language.0).cloned() {
        None => {
            let (campus, language) = (scene.campus.clone(), language.0.clone());
            navigation.indexed_in = language.clone();
            navigation.indexing =
                Job::start(move || (Arc::new(SearchIndex::in_language(&campus, &language)), campus.plan.clone()));
        }
        Some(index) if !navigation.current => {
            let (campus, tours, last) = (scene.campus.clone(), scene.file.tours.clone(), navigation.data.clone());
            let (languages, language) = (scene.languages.clone(), language.0.clone());
            navigation.job = SlicedJob::start(NavigationData::new(campus, index, tours, languages, language, last));
        }
        Some(_) => {}
    }
}
