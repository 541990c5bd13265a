//! The way to every other panel.

use bevy::prelude::*;

use super::{Panel, Panels};
use crate::{
    formats::scene::Kind,
    plugins::{
        shared::{Action, Actions, ActiveScene, Kiosk, UserSettings},
        web_page::CopyLink,
    },
    ui::native::{
        Gui,
        dialogs::{DialogPurpose, FileRequest},
        theme,
    },
};

pub(crate) fn draw(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    settings: Res<UserSettings>,
    kiosk: Option<Res<Kiosk>>,
    mut panels: ResMut<Panels>,
    mut browser: ResMut<FileRequest>,
    mut actions: ResMut<Actions>,
    mut copies: MessageWriter<CopyLink>,
) {
    let (attended, staffed) = (kiosk.is_none(), kiosk.is_none() && !gui.published);
    let on_campus = scene.file.kind == Kind::Campus;
    let mut next = None;
    panels.show(&gui, &scene.campus.name, |ui, _| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let entries = [
            ("Viewpoints", Panel::Views, !scene.file.views.is_empty()),
            ("Time and weather", Panel::Light, on_campus),
            ("Tours", Panel::Tours, staffed && on_campus),
            ("Projectors", Panel::Projectors, staffed && on_campus),
            ("What was guessed", Panel::Guesses, staffed && on_campus),
            ("Scenes", Panel::Scenes, staffed),
            ("Settings", Panel::Settings, attended),
            ("Controls", Panel::Help, true),
        ];
        for (text, panel, _) in entries.into_iter().filter(|entry| entry.2) {
            if theme::row(ui, false, text, "").clicked() {
                next = Some(Some(panel));
            }
        }
        if !attended {
            return;
        }
        ui.separator();
        if staffed && on_campus && theme::row(ui, false, "Place a model…", "").clicked() {
            browser.open(DialogPurpose::Offer("Place a model, or replace the picked building with it"));
            next = Some(None);
        }
        if gui.published && theme::row(ui, false, "Copy link", "").clicked() {
            copies.write(CopyLink);
            next = Some(None);
        }
        let commands = [
            ("Open…", Action::Open),
            ("Save", Action::Save),
            ("Save as a new scene…", Action::SaveAs),
            ("Screenshot", Action::Screenshot),
            ("Full screen", Action::FullScreen),
            ("Quit", Action::Quit),
        ];
        for (text, action) in
            commands.into_iter().filter(|(_, action)| on_campus || !matches!(action, Action::Save | Action::SaveAs))
        {
            let keys = if gui.touch || gui.published { String::new() } else { action.hint(&settings) };
            if (staffed || !action.is_for_staff()) && theme::row(ui, false, text, &keys).clicked() {
                actions.trigger(action);
                next = Some(None);
            }
        }
    });
    if let Some(next) = next {
        let by_key = !gui.input(|input| input.pointer.any_released());
        (panels.open, panels.wants_focus) = (next, by_key && next.is_some());
        gui.memory_mut(|memory| memory.stop_text_input());
    }
}
