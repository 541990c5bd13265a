//! Every control, with its keys; choosing one changes its key.

use bevy::prelude::*;

use super::{
    ViewModel,
    actions::UiAction,
    audience::Audience,
    blocks::{Block, PanelView, RowView},
    panels::{Panel, Panels},
};
use crate::plugins::shared::{Actions, BINDINGS, Binding, UserSettings, bindings, key_label};

/// Each has a message for what it does, and one that ends in `-how` for the gesture.
const MOUSE: [&str; 5] = ["mouse-look", "mouse-pick", "mouse-move", "mouse-rotate", "mouse-zoom"];
const TOUCH: [&str; 7] =
    ["touch-walk", "touch-run", "touch-look", "touch-pick", "touch-zoom", "touch-turn", "touch-tilt"];

pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    panels: Res<Panels>,
    mut actions: ResMut<Actions>,
    mut settings: ResMut<UserSettings>,
) {
    for action in asked.read() {
        match *action {
            UiAction::Rebind(action) => actions.rebinding = bindings().find(|binding| binding.action == action),
            UiAction::RestoreKeys => settings.keys.clear(),
            _ => {}
        }
    }
    if panels.is_changed() && !panels.is_open(Panel::Help) {
        actions.rebinding = None;
    }
}

pub(super) fn fill(audience: Audience, panels: Res<Panels>, actions: Res<Actions>, mut view: ResMut<ViewModel>) {
    view.awaits_key = actions.rebinding.is_some();
    if !panels.is_open(Panel::Help) {
        return;
    }
    let can_rebind = !audience.is_at_kiosk() && !audience.by_touch();
    let (device, gestures) = if audience.by_touch() { ("help-touch", &TOUCH[..]) } else { ("help-mouse", &MOUSE[..]) };
    let gesture =
        |id: &&str| RowView { label: audience.text(id), note: audience.text(&format!("{id}-how")), ..default() };
    let mut blocks = vec![Block::Heading(audience.text(device)), Block::List(gestures.iter().map(gesture).collect())];
    let row = |binding: &Binding| {
        let chosen = actions.rebinding.is_some_and(|own| own.action == binding.action);
        let mut keys: Vec<String> = binding.keys(&audience.settings).into_iter().map(key_label).collect();
        keys.dedup();
        RowView {
            label: binding.description(&audience.language),
            note: if chosen { audience.text("help-press") } else { audience.language.list(keys) },
            chosen,
            action: can_rebind.then_some(UiAction::Rebind(binding.action)),
            ..default()
        }
    };
    for (heading, group) in BINDINGS {
        let rows: Vec<RowView> =
            group.iter().filter(|binding| !(audience.is_on_site() && binding.action.is_for_staff())).map(row).collect();
        if !rows.is_empty() {
            blocks.extend([Block::Heading(audience.text(heading)), Block::List(rows)]);
        }
    }
    let panel = view.panel.insert(PanelView::new(audience.text("menu-controls"), UiAction::ClosePanel, blocks));
    if can_rebind {
        panel.subtitle = audience.text("help-rebind");
        let restore = Block::Buttons(vec![audience.button("help-restore", UiAction::RestoreKeys)]);
        panel.footer.extend((!audience.settings.keys.is_empty()).then_some(restore));
    }
}
