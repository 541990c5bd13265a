//! Following a link, and making one to where the visitor is.

use std::{cell::LazyCell, ops::Deref, sync::Arc};

use anyhow::{Context, Error, Result, ensure};
use bevy::{ecs::system::SystemParam, prelude::*};

use super::UnclearLink;
use crate::{
    campus::{
        Campus,
        routes::RouteOptions,
        search::{SUGGESTIONS, SearchIndex, Target},
        tours,
    },
    formats::link::DeepLink,
    plugins::{
        collision::CollisionWorld,
        guide::Guide,
        navigation::Navigation,
        shared::{ActiveScene, CameraMode, Clock, Selection, VisitorLanguage, request_state},
        tour_camera::TourPlayer,
        visitor::{Go, Visitor},
    },
};

/// Why a link was not followed.
pub(super) enum LinkRefusal {
    Unclear(UnclearLink),
    Broken(Error),
}

/// All of a visit that a link carries.
#[derive(SystemParam)]
pub(super) struct LinkState<'w, 's> {
    scene: ResMut<'w, ActiveScene>,

    navigation: Single<'w, 's, &'static Navigation>,
    mode: Res<'w, State<CameraMode>>,
    next_mode: ResMut<'w, NextState<CameraMode>>,
    clock: ResMut<'w, Clock>,
    language: Res<'w, VisitorLanguage>,
    visitor: Single<'w, 's, &'static mut Visitor>,
    collision: CollisionWorld<'w, 's>,
    selection: ResMut<'w, Selection>,
    guide: Single<'w, 's, &'static mut Guide>,
    player: Single<'w, 's, &'static mut TourPlayer>,
}

impl LinkState<'_, '_> {
    /// Goes there at once, so that the first picture is already the right one. A link with a mistake changes nothing.
    ///
    /// An entry of the history says all, so on a return whatever it leaves out is as usual again.
    pub(super) fn open(&mut self, text: &str, is_return: bool) -> Result<(), LinkRefusal> {
        let link: DeepLink = text.parse().map_err(LinkRefusal::Broken)?;
        let (campus, known) = (self.scene.campus.clone(), self.navigation.index(&self.scene.campus).cloned());
        let index = LazyCell::new(|| known.unwrap_or_else(|| Arc::new(SearchIndex::new(&campus))));
        self.follow(&link, &index, is_return)
            .map_err(|error| doubt(&link, &campus, &index).map_or(LinkRefusal::Broken(error), LinkRefusal::Unclear))
    }

    fn follow(
        &mut self,
        link: &DeepLink,
        index: &impl Deref<Target = Arc<SearchIndex>>,
        is_return: bool,
    ) -> Result<()> {
        let (campus, file) = (&self.scene.campus, &self.scene.file);
        let resolve = |name: &Option<String>| name.as_ref().map(|name| index.resolve(campus, name)).transpose();
        let (place, from) = (resolve(&link.place)?, resolve(&link.from)?);
        let named = link.view.as_ref().map(|name| {
            let found = position(file.views.keys().map(String::as_str), name).and_then(|i| file.views.values().nth(i));
            found.with_context(|| self.language.format("link-no-view", &[("name", name.as_str().into())]))
        });
        let view = named.transpose()?.or(link.at.as_ref());
        let reach = campus.airspace();
        ensure!(view.is_none_or(|view| reach.contains(campus.frame.local(view.at))), self.language.text("link-far"));
        let start = from.map(|from| from.at(campus)).or(view.map(|view| campus.frame.local(view.at)));
        let start = start.or(place.map(|place| place.at(campus))).unwrap_or(self.visitor.pose.eye.xz());
        let to = link.to.as_ref().map(|name| index.resolve_near(campus, name, start)).transpose()?;
        let tour = link.tour.as_ref().map(|name| {
            let first = (name.is_empty() || file.tours.is_empty()).then_some(0);
            let found = first.or_else(|| position(file.tours.iter().map(|tour| tour.name.first()), name));
            found.with_context(|| self.language.format("link-no-tour", &[("name", name.as_str().into())]))
        });
        let tour = tour.transpose()?;

        if link.time.is_some() || is_return {
            self.clock.0 = self.scene.time(link.time.as_deref())?;
        }

        let posed = view.map(|view| Go::Pose { pose: tours::pose_of(campus, view), on_foot: view.height.is_none() });
        let order = posed.or(from.map(Go::To)).or(place.map(if link.overview { Go::Show } else { Go::To }));
        if order.is_some() || to.is_some() {
            self.player.stop();
            self.guide.dismiss();
            self.selection.clear();
        }
        let mut mode = **self.mode;
        if let Some(order) = order {
            self.visitor.go(order, &mut mode, campus, &mut self.collision);
        }
        if link.overview && self.visitor.allows(CameraMode::Overview) {
            match mode {
                CameraMode::Fly => mode = CameraMode::Overview,
                _ => self.visitor.go(Go::Mode(CameraMode::Overview), &mut mode, campus, &mut self.collision),
            }
        }
        request_state(&mut self.next_mode, mode);
        if let Some(picked) = to.or(place).filter(|target| !matches!(target, Target::Point(_))) {
            self.selection.set(picked);
        }
        if let Some(to) = to {
            let slope = link.max_slope.unwrap_or(RouteOptions::STEP_FREE.max_slope);
            self.guide.linked_slope = link.step_free.then_some(slope);
            match from {
                // The view from above does not say where the walker is.
                Some(from) => self.guide.reopen(from, to, posed.is_some() && mode != CameraMode::Overview),
                None => self.guide.directions_to(to),
            }
        }
        if let Some(tour) = tour {
            self.player.chosen = tour;
            self.player.start(usize::from(link.stop.unwrap_or(1).saturating_sub(1)));
        }
        if let Some(weather) = link.weather.or(is_return.then_some(self.scene.usual_weather())) {
            self.scene.file.sky.weather = weather;
        }
        Ok(())
    }

    /// The place that is picked or headed for, and the tour that is on.
    pub(super) fn subject(&self) -> (Option<Target>, Option<usize>) {
        (self.guide.target.or(self.selection.target()), self.player.is_on().then_some(self.player.chosen))
    }

    /// None in the moment between asking for a tour and its start.
    pub(crate) fn link(&self) -> Option<DeepLink> {
        let (campus, visitor) = (&self.scene.campus, &self.visitor);
        let is_usual = self.scene.time(None).is_ok_and(|usual| usual == self.clock.0);
        let time = (!is_usual).then(|| self.clock.strftime("%Y-%m-%dT%H:%M").to_string());
        let weather = Some(self.scene.file.sky.weather).filter(|&own| own != self.scene.usual_weather());
        if self.player.is_on() {
            let stop = self.player.playing.as_ref()?.visit().1.stop as u16 + 1;
            let name = &self.navigation.data.as_ref()?.tours.get(self.player.chosen)?.name;
            return Some(DeepLink { tour: Some(name.to_string()), stop: Some(stop), time, weather, ..default() });
        }
        let at = tours::view_of(campus, visitor.pose, *self.mode == CameraMode::Walk);
        let (overview, to, options) = (*self.mode == CameraMode::Overview, self.guide.target, self.guide.options());
        let from = self.guide.start();
        let [place, from, to] =
            [self.selection.target().filter(|_| to.is_none()), from, to].map(|own| own.map(|own| own.id(campus)));
        let step_free = to.is_some() && options.step_free;
        let max_slope = Some(options.max_slope).filter(|&own| step_free && own != RouteOptions::STEP_FREE.max_slope);
        Some(DeepLink { at: Some(at), overview, place, from, to, step_free, max_slope, time, weather, ..default() })
    }
}

/// Of the very name, or else of one that differs only in case.
fn position<'a>(mut names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    let exact = names.clone().position(|name| name == wanted);
    exact.or_else(|| names.position(|name| name.trim().to_lowercase() == wanted.to_lowercase()))
}

/// What a link may have meant by the first of its names that is not on the map.
fn doubt(link: &DeepLink, campus: &Campus, index: &SearchIndex) -> Option<UnclearLink> {
    let is_unclear = |name: &&String| index.resolve(campus, name).is_err();
    let name = [&link.place, &link.from, &link.to].into_iter().flatten().find(is_unclear)?;
    let choice = |target: Target| {
        let mut link = link.clone();
        let names = [&mut link.place, &mut link.from, &mut link.to].into_iter().flatten();
        names.filter(|own| *own == name).for_each(|own| *own = target.id(campus));
        (target, link.to_string())
    };
    let choices: Vec<_> = index.resembling(name).into_iter().take(SUGGESTIONS).map(choice).collect();
    (!choices.is_empty()).then(|| UnclearLink { name: name.clone(), choices })
}
