//! The bar of modes and tools, and the thumb stick.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    ViewModel,
    actions::UiAction,
    audience::Audience,
    panels::{Panel, Panels},
    widgets::{ButtonView, Icon},
};
use crate::{
    formats::scene::Kind,
    plugins::{
        editing::{History, Planner},
        shared::{Action, ActiveScene, CameraMode, TourState},
        visitor::Visitor,
    },
};

/// The buttons that are always at hand, in groups and in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BarView {
    pub modes: Vec<ButtonView>,
    pub tools: Vec<ButtonView>,
    /// Shown only where there is room, since the menu has them too.
    pub(crate) shortcuts: Vec<ButtonView>,
    pub menu: Option<ButtonView>,
    /// Empty until there is an edit.
    pub(crate) edits: Vec<ButtonView>,
}

pub(super) fn fill(
    audience: Audience,
    (scene, history, planner): (Res<ActiveScene>, Res<History>, Res<Planner>),
    (mode, tour, panels): (Res<State<CameraMode>>, Res<State<TourState>>, Res<Panels>),
    visitor: Single<&Visitor>,
    mut view: ResMut<ViewModel>,
    mut unsaved: Local<bool>,
) {
    if scene.is_changed() {
        *unsaved = scene.unsaved() && !audience.is_on_site();
    }
    let key = |id, action, icon, pressed| audience.key(id, action).with_icon(icon).pressed(pressed);
    let menu = key("bar-menu", Action::Menu, Icon::Menu, panels.is_open(Panel::Menu));
    if scene.file.kind != Kind::Campus {
        let scenes =
            ButtonView::new("Scenes", UiAction::TogglePanel(Panel::Scenes)).pressed(panels.is_open(Panel::Scenes));
        let bar = BarView { tools: vec![scenes], menu: Some(menu), ..default() };
        view.bar = if audience.is_staff() { bar } else { default() };
        return;
    }
    let is_touring = *tour == TourState::Playing;
    let modes = [
        (CameraMode::Walk, "mode-walk", Action::Walk, Icon::Walk),
        (CameraMode::Fly, "mode-fly", Action::Fly, Icon::Fly),
        (CameraMode::Overview, "mode-overview", Action::Overview, Icon::Overview),
    ];
    let modes = modes.into_iter().filter(|&(own, ..)| visitor.allows(own) && !is_touring);
    let mut bar = BarView {
        modes: modes.map(|(own, id, action, icon)| key(id, action, icon, *mode == own)).collect(),
        tools: vec![
            key("bar-tour", Action::Tour, Icon::Tour, *tour != TourState::Off),
            key("bar-map", Action::Map, Icon::Map, panels.is_open(Panel::Map)),
        ],
        menu: Some(menu),
        ..default()
    };
    // With the modes gone there is room for it, and a tour's caption may well speak of it.
    let time = audience.button("bar-time", UiAction::TogglePanel(Panel::Light)).with_icon(Icon::Time);
    let group = if is_touring { &mut bar.tools } else { &mut bar.shortcuts };
    group.push(time.pressed(panels.is_open(Panel::Light)));
    let plan = || ButtonView::of_key("Plan", Action::Plan, &audience.settings).pressed(planner.is_open());
    bar.shortcuts.extend((audience.is_staff() && !is_touring).then(plan));
    bar.shortcuts.extend(audience.copy_link().map(|copy| copy.with_icon(Icon::Link)));
    bar.shortcuts.push(key("bar-help", Action::Help, Icon::Help, panels.is_open(Panel::Help)));

    if !is_touring && (history.can_undo() || history.can_redo() || *unsaved) {
        let edit = |id, action, enabled| ButtonView { enabled, ..audience.key(id, action) };
        bar.edits = vec![
            edit("key-undo", Action::Undo, history.can_undo()),
            edit("key-redo", Action::Redo, history.can_redo()),
        ];
        bar.edits.extend((!audience.is_on_site()).then(|| edit("key-save", Action::Save, *unsaved)));
    }
    view.bar = bar;
    view.stick = audience.by_touch()
        && *mode != CameraMode::Overview
        && *tour == TourState::Off
        && !panels.hides_campus()
        && view.panorama.is_none();
}
