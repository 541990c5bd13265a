//! Every control, with its keys; choosing one changes its key.

use bevy::prelude::*;
use bevy_egui::egui;

use super::Panels;
use crate::{
    plugins::shared::{Actions, BINDINGS, Binding, Kiosk, UserSettings, VisitorLanguage, key_label},
    ui::native::{Gui, theme},
};

const MOUSE: [(&str, &str); 5] = [
    ("Look, or orbit", "Right drag"),
    ("Pick, or walk there", "Click"),
    ("Move a clicked building", "Drag; on foot, after Move"),
    ("Rotate it", "Shift+drag"),
    ("Zoom, or flying speed", "Wheel"),
];
const TOUCH: [(&str, &str); 7] = [
    ("Walk or fly", "Push the stick"),
    ("Run", "Push past its rim"),
    ("Look, or pan", "Drag"),
    ("Pick, or walk there", "Tap"),
    ("Zoom the overview", "Pinch"),
    ("Turn it", "Twist two fingers"),
    ("Tilt it", "Slide two fingers"),
];
/// Which groups of keys stand in each column.
const COLUMNS: &[&[usize]] = &[&[0], &[1, 2, 5], &[3, 4]];
const ONE_COLUMN: &[&[usize]] = &[&[0, 1, 2, 3, 4, 5]];

pub(crate) fn draw(
    gui: Res<Gui>,
    kiosk: Option<Res<Kiosk>>,
    language: Res<VisitorLanguage>,
    mut settings: ResMut<UserSettings>,
    mut panels: ResMut<Panels>,
    mut actions: ResMut<Actions>,
) {
    let can_rebind = kiosk.is_none() && !gui.touch;
    let place = theme::place("help", egui::Align2::CENTER_CENTER, [0.0, -24.0]).order(egui::Order::Foreground);
    theme::sheet(&gui, place, 840.0, |ui| {
        if theme::title(ui, "Controls") {
            panels.open = None;
        }
        // In one column it has to clear the search field.
        let margin = if gui.is_narrow() { 250.0 } else { 190.0 };
        theme::scrolling("keys", gui.content_rect().height() - margin).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(16.0, 0.0);
            ui.spacing_mut().button_padding.y = 2.0;
            ui.spacing_mut().interact_size.y = 20.0;
            let groups = if gui.is_narrow() { ONE_COLUMN } else { COLUMNS };
            let (device, gestures) = if gui.touch { ("Touch", &TOUCH[..]) } else { ("Mouse", &MOUSE[..]) };
            let is_offered = |binding: &&Binding| !(gui.published && binding.action.is_for_staff());
            ui.columns(groups.len(), |columns| {
                heading(&mut columns[0], device);
                gestures.iter().for_each(|(what, how)| _ = theme::row(&mut columns[0], false, what, how));
                for (ui, groups) in columns.iter_mut().zip(groups) {
                    for (name, group) in groups.iter().map(|&i| BINDINGS[i]) {
                        if group.iter().any(|binding| is_offered(&binding)) {
                            heading(ui, &language.text(name));
                        }
                        for binding in group.iter().filter(is_offered) {
                            let waiting = actions.rebinding.is_some_and(|own| own.action == binding.action);
                            let mut keys: Vec<String> = binding.keys(&settings).into_iter().map(key_label).collect();
                            keys.dedup();
                            let keys = if waiting { "Press a key".to_owned() } else { keys.join(" or ") };
                            let row = theme::row(ui, waiting, &binding.description(&language), &keys);
                            if row.clicked() && can_rebind {
                                actions.rebinding = Some(binding);
                                row.surrender_focus();
                            }
                        }
                    }
                }
            });
        });
        if can_rebind {
            ui.horizontal_wrapped(|ui| {
                theme::note(ui, "Choose a control to change its key. Tab moves between buttons.");
                if !settings.keys.is_empty() && ui.button("Restore the usual keys").clicked() {
                    settings.keys.clear();
                }
            });
        }
    });
    if panels.open.is_none() {
        actions.rebinding = None;
    }
}

fn heading(ui: &mut egui::Ui, text: &str) {
    ui.add_space(8.0);
    ui.colored_label(theme::ACCENT, text);
    ui.separator();
}
