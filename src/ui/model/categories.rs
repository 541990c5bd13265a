//! The chips of the categories, and the list of the chosen one's places.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    ViewModel,
    actions::UiAction,
    blocks::{Block, ChoiceView, PanelView, RowView},
    panels::Panels,
    widgets::ButtonView,
    words::distance_text,
};
use crate::{
    campus::{
        places::{Category, categories},
        search::{Target, capitalised, whereabouts},
    },
    formats::plan::Plan,
    plugins::{
        guide::Guide,
        kiosk::KioskReset,
        shared::{Action, Actions, ActiveScene, CameraMode, EditMode, Selection, TourState, VisitorLanguage},
        visitor::Visitor,
    },
};

/// Rows at first, and for each press of More.
const PAGE: usize = 12;
/// Metres that the visitor may move before the list is put in order again.
const STALE: f32 = 20.0;

/// The categories, and which of them the visitor is looking through.
#[derive(Resource, Default)]
pub(super) struct Browsing {
    all: Vec<Category>,
    /// The plan whose names they were made from.
    plan: Option<Arc<Plan>>,
    pub(super) chosen: Option<String>,
    /// The chosen one's places, nearest first.
    pub(super) nearest: Vec<Target>,
    /// Where they are measured from; none when they are out of date.
    from: Option<Vec2>,
    pages: usize,
    /// Each with its place.
    rows: Vec<(Target, RowView)>,
}

pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    mut resets: MessageReader<KioskReset>,
    (selection, panels, model): (Res<Selection>, Res<Panels>, Res<ViewModel>),
    mut actions: ResMut<Actions>,
    mut browsing: ResMut<Browsing>,
) {
    for action in asked.read() {
        match action {
            UiAction::Category(id) => (browsing.chosen, browsing.pages) = (id.clone(), 1),
            UiAction::MorePlaces => browsing.pages += 1,
            _ => continue,
        }
        browsing.from = None;
    }
    let is_in_front = model.nearby.is_some() && selection.is_empty() && panels.open.is_none();
    if resets.read().count() > 0 || actions.pressed(Action::Tour) || is_in_front && actions.take(Action::Back) {
        browsing.chosen = None;
    }
}

/// A card, directions, a search, a tour and planning each need the room more.
pub(super) fn fill(
    (scene, language): (Res<ActiveScene>, Res<VisitorLanguage>),
    (mode, editing, tour): (Res<State<CameraMode>>, Res<State<EditMode>>, Res<State<TourState>>),
    (visitor, guide): (Single<&Visitor>, Option<Single<&Guide>>),
    mut browsing: ResMut<Browsing>,
    mut view: ResMut<ViewModel>,
) {
    let (campus, browsing) = (&scene.campus, &mut *browsing);
    if browsing.plan.replace(campus.plan.clone()).is_none_or(|last| !last.has_names_of(&campus.plan)) {
        (browsing.all, browsing.from) = (categories(campus, &scene.file.categories), None);
    }
    let (here, is_busy) = (visitor.feet(**mode, campus).xz(), *tour == TourState::Playing || editing.is_planning());
    let chosen = browsing.all.iter().find(|own| Some(&own.id) == browsing.chosen.as_ref() && !is_busy);
    if chosen.is_none() {
        (browsing.chosen, browsing.nearest) = (None, Vec::new());
    }
    let is_stale = language.is_changed() || browsing.from.is_none_or(|from| from.distance(here) > STALE);
    if let Some(category) = chosen.filter(|_| is_stale) {
        (browsing.nearest, browsing.from) = (category.members.clone(), Some(here));
        browsing.nearest.sort_by_cached_key(|own| own.at(campus).distance(here).to_bits());
        let listed = &browsing.nearest[..browsing.nearest.len().min(browsing.pages * PAGE)];
        let row = |(number, (&target, place)): (usize, (&Target, Option<String>))| {
            let name = target.name_in(campus, &language);
            let kind = target.kind_in(campus, &language).filter(|kind| capitalised(kind) != name);
            let detail = capitalised(&Vec::from_iter(kind.into_iter().chain(place)).join(" "));
            (target, RowView { detail, ..RowView::new(format!("{number}. {name}"), "", UiAction::OpenCard(target)) })
        };
        browsing.rows = (1..).zip(listed.iter().zip(whereabouts(campus, listed, &language))).map(row).collect();
    }

    let is_guided = guide.is_some_and(|guide| guide.target.is_some());
    let has_room = !(view.card.is_some() || view.search.open || is_guided || is_busy);
    let chip = |category: &Category| {
        let is_on = Some(&category.id) == browsing.chosen.as_ref();
        ButtonView::new(category.name(&language), UiAction::Category((!is_on).then(|| category.id.clone())))
            .pressed(is_on)
    };
    view.categories = (has_room && !browsing.all.is_empty())
        .then(|| ChoiceView { label: language.text("categories"), options: browsing.all.iter().map(chip).collect() });
    view.nearby = chosen.filter(|_| has_room).map(|category| {
        let measured = |(target, row): &(Target, RowView)| RowView {
            note: distance_text(target.at(campus).distance(browsing.from.unwrap_or(here)), &language),
            ..row.clone()
        };
        let mut blocks = vec![Block::List(browsing.rows.iter().map(measured).collect())];
        if browsing.rows.len() < browsing.nearest.len() {
            blocks.push(Block::Buttons(vec![ButtonView::new(language.text("category-more"), UiAction::MorePlaces)]));
        }
        let subtitle = language.format("category-count", &[("count", category.members.len().into())]);
        PanelView { subtitle, ..PanelView::new(category.name(&language), UiAction::Category(None), blocks) }
    });
}
