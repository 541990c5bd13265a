//! The panels that open on request, one at a time.

mod guesses;
mod projectors;
mod scenes;

mod tours;
mod visiting;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
pub(crate) use projectors::optics;
pub(super) use projectors::take_slides;

pub(super) use super::model::panels::{Panel, Panels, obey_keys};
use super::{Gui, UiSystems, theme};
use crate::{
    formats::scene::Kind,
    plugins::shared::{PlaySystems, showing},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, visiting::draw.in_set(UiSystems::Panels));
}

/// Those that a published site leaves out.
pub(crate) fn for_staff(app: &mut App) {
    let panels = (
        projectors::draw.run_if(open(Panel::Projectors)),
        guesses::draw.run_if(open(Panel::Guesses)),
        scenes::draw.run_if(open(Panel::Scenes)),
        tours::draw.run_if(open(Panel::Tours)),
    );
    app.add_systems(EguiPrimaryContextPass, panels.before(visiting::draw).in_set(UiSystems::Panels)).add_systems(
        Update,
        projectors::take_slides.after(obey_keys).in_set(PlaySystems::Intercept).run_if(showing(Kind::Campus)),
    );
}

fn open(panel: Panel) -> impl Fn(Res<Panels>) -> bool {
    move |panels| panels.is_open(panel)
}

impl Panels {
    /// The first widget to be drawn after this takes the focus, if the panel was opened by a key.
    fn pass_focus(&mut self, gui: &Gui, ui: &egui::Ui) {
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) && !gui.touch {
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next));
        }
    }

    /// Draws the open panel at the top right. `contents` is also told the height that a list in it may take.
    fn show(&mut self, gui: &Gui, title: &str, contents: impl FnOnce(&mut egui::Ui, f32)) {
        gui.corner_sheet(title, |ui, room| {
            if theme::title(ui, title) {
                self.open = None;
            }
            self.pass_focus(gui, ui);
            contents(ui, room - ui.min_rect().height() - 8.0);
        });
    }
}
