//! Every control, with its keys; choosing one changes its key.

use bevy::prelude::*;
use bevy_egui::egui;

use super::Panels;
use crate::plugins::{
    play::{
        Comfort,
        input::{Actions, BINDINGS, key_label},
        kiosk::Kiosk,
    },
    ui::{Gui, theme},
};

const MOUSE: [(&str, &str); 5] = [
    ("Look, or orbit", "Right drag"),
    ("Pick, or walk there", "Click"),
    ("Move what is picked", "Drag"),
    ("Rotate it", "Shift+drag"),
    ("Zoom, or flying speed", "Wheel"),
];
/// Which groups of keys stand in each column.
const COLUMNS: [&[usize]; 3] = [&[0], &[1, 2, 5], &[3, 4]];

pub fn draw(
    gui: Res<Gui>,
    kiosk: Option<Res<Kiosk>>,
    mut comfort: ResMut<Comfort>,
    mut panels: ResMut<Panels>,
    mut actions: ResMut<Actions>,
) {
    let place = theme::place("help", egui::Align2::CENTER_CENTER, [0.0, -24.0]).order(egui::Order::Foreground);
    theme::sheet(&gui, place, 840.0, |ui| {
        if theme::title(ui, "Controls") {
            panels.open = None;
        }
        theme::scrolling("keys", gui.content_rect().height() - 190.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(16.0, 0.0);
            ui.spacing_mut().button_padding.y = 2.0;
            ui.spacing_mut().interact_size.y = 20.0;
            ui.columns(COLUMNS.len(), |columns| {
                heading(&mut columns[0], "Mouse");
                MOUSE.iter().for_each(|(what, how)| _ = theme::row(&mut columns[0], false, what, how));
                for (ui, groups) in columns.iter_mut().zip(COLUMNS) {
                    for (name, group) in groups.iter().map(|&i| BINDINGS[i]) {
                        heading(ui, name);
                        for binding in group {
                            let waiting = actions.rebinding.is_some_and(|own| own.action == binding.action);
                            let mut keys: Vec<String> = binding.keys(&comfort).into_iter().map(key_label).collect();
                            keys.dedup();
                            let keys = if waiting { "Press a key".to_owned() } else { keys.join(" or ") };
                            let row = theme::row(ui, waiting, binding.description, &keys);
                            if row.clicked() && kiosk.is_none() {
                                actions.rebinding = Some(binding);
                                row.surrender_focus();
                            }
                        }
                    }
                }
            });
        });
        if kiosk.is_none() {
            ui.horizontal(|ui| {
                theme::note(ui, "Choose a control to change its key. Tab moves between buttons.");
                if !comfort.keys.is_empty() && ui.button("Restore the usual keys").clicked() {
                    comfort.keys.clear();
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
