//! Draws the panel that the view model has open.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key};

use super::{Panel, Panels};
use crate::{
    plugins::shared::{ActiveScene, VisitorLanguage},
    ui::{
        model::{Block, PanelView, ViewModel},
        native::{Gui, controls::Controls, masthead::Masthead, theme},
    },
};

/// Which of the help's sections stand in each column of a wide window.
const COLUMNS: [&[usize]; 3] = [&[0, 1], &[2, 3, 6], &[4, 5]];

pub(crate) fn draw(
    gui: Res<Gui>,
    view: Res<ViewModel>,
    mut panels: ResMut<Panels>,
    mut controls: Controls,
    (scene, language): (Res<ActiveScene>, Res<VisitorLanguage>),
    mut masthead: Local<Masthead>,
) {
    let Some(panel) = &view.panel else { return };
    if view.awaits_key {
        gui.memory_mut(|memory| memory.stop_text_input());
    }
    if panels.is_open(Panel::Help) && !gui.is_narrow() {
        return draw_in_columns(&gui, panel, &mut controls);
    }
    gui.corner_sheet(&panel.title, |ui, room| {
        panels.pass_focus(&gui, ui);
        let top = ui.cursor().top();
        if panels.is_open(Panel::Menu) && !gui.is_short() {
            masthead.draw(ui, &scene, &language);
        }
        let room = room - (ui.cursor().top() - top);
        controls.panel(ui, panel, room);
    });
    // A panel that is chosen by a key takes the keyboard in its turn.
    let is_chosen = gui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space));
    panels.wants_focus |= is_chosen && panels.is_open(Panel::Menu) && gui.memory(|memory| memory.focused().is_some());
}

fn draw_in_columns(gui: &Gui, panel: &PanelView, controls: &mut Controls) {
    let sections: Vec<&[Block]> = panel.blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))).collect();
    let place = theme::place("help", egui::Align2::CENTER_CENTER, [0.0, -24.0]).order(egui::Order::Foreground);
    theme::sheet(gui, place, 840.0, |ui| {
        if theme::title(ui, &panel.title) {
            controls.send(panel.close.clone());
        }
        theme::scrolling("keys", gui.content_rect().height() - 190.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            ui.spacing_mut().interact_size.y = 20.0;
            ui.columns(COLUMNS.len(), |columns| {
                for (ui, own) in columns.iter_mut().zip(COLUMNS) {
                    own.iter().filter_map(|&i| sections.get(i)).for_each(|section| controls.blocks(ui, section));
                }
            });
        });
        ui.horizontal_wrapped(|ui| {
            theme::note(ui, &panel.subtitle);
            controls.blocks(ui, &panel.footer);
        });
    });
}
