//! The panels that open on request, one at a time.

mod help;
pub mod light;
mod lists;
mod menu;
mod projectors;
mod scenes;
mod settings;
mod tours;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
pub(crate) use projectors::optics;

pub(super) use super::model::panels::{Panel, Panels, obey_keys};
use super::{Gui, UiSystems, theme};
use crate::{
    formats::scene::Kind,
    plugins::shared::{PlaySystems, showing},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            lists::draw_views.run_if(open(Panel::Views)),
            light::draw.run_if(open(Panel::Light)),
            settings::draw.run_if(open(Panel::Settings)),
            help::draw.run_if(open(Panel::Help)),
            // Last, so that the key which chooses a panel does not also act in it.
            menu::draw.run_if(open(Panel::Menu)),
        )
            .chain()
            .in_set(UiSystems::Panels),
    );
}

/// Those that a published site leaves out.
pub(crate) fn for_staff(app: &mut App) {
    let panels = (
        projectors::draw.run_if(open(Panel::Projectors)),
        lists::draw_guesses.run_if(open(Panel::Guesses)),
        scenes::draw.run_if(open(Panel::Scenes)),
        tours::draw.run_if(open(Panel::Tours)),
    );
    app.add_systems(EguiPrimaryContextPass, panels.before(menu::draw).in_set(UiSystems::Panels)).add_systems(
        Update,
        projectors::take_slides.after(obey_keys).in_set(PlaySystems::Intercept).run_if(showing(Kind::Campus)),
    );
}

fn open(panel: Panel) -> impl Fn(Res<Panels>) -> bool {
    move |panels| panels.is_open(panel)
}

impl Panels {
    /// Draws the open panel at the top right. `contents` is also told the height that a list in it may take.
    fn show(&mut self, gui: &Gui, title: &str, contents: impl FnOnce(&mut egui::Ui, f32)) {
        gui.corner_sheet(title, |ui, room| {
            if theme::title(ui, title) {
                self.open = None;
            }
            // The first widget to be drawn after this takes the focus.
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) && !gui.touch {
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next));
            }
            contents(ui, room - ui.min_rect().height() - 8.0);
        });
    }
}
