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
pub use projectors::optics;

use super::{Gui, UiSystems, theme};
use crate::{
    formats::scene::Kind,
    plugins::{
        kiosk::KioskReset,
        shared::{Action, Actions, ActiveScene, PlaySystems, SceneOpened, showing},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Panels>().add_systems(Update, obey_keys.in_set(PlaySystems::Intercept)).add_systems(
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
pub fn for_staff(app: &mut App) {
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

/// One of the panels that open on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Menu,
    Help,
    Map,
    Views,
    Light,
    Tours,
    Projectors,
    Guesses,
    Settings,
    Scenes,
}

/// Which panel is open.
#[derive(Resource, Default)]
pub struct Panels {
    open: Option<Panel>,
    /// Whether the panel was opened by a key, and so should take the keyboard.
    wants_focus: bool,
    /// The one that the panel of projectors shows.
    projector: usize,
}

impl Panels {
    pub fn is_open(&self, panel: Panel) -> bool {
        self.open == Some(panel)
    }

    pub fn toggle(&mut self, panel: Panel) {
        self.open = (!self.is_open(panel)).then_some(panel);
    }

    pub fn hides_campus(&self) -> bool {
        matches!(self.open, Some(Panel::Map | Panel::Help))
    }

    /// Whether the top right corner is needed for one.
    pub fn takes_corner(&self) -> bool {
        self.open.is_some_and(|panel| panel != Panel::Map)
    }

    pub fn reveal_campus(&mut self) {
        if self.hides_campus() {
            self.open = None;
        }
    }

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

pub(super) fn obey_keys(
    mut actions: ResMut<Actions>,
    mut panels: ResMut<Panels>,
    scene: Option<Res<ActiveScene>>,
    mut opened: MessageReader<SceneOpened>,
    mut resets: MessageReader<KioskReset>,
) {
    for action in actions.all_pressed() {
        match action {
            Action::Help => panels.toggle(Panel::Help),
            Action::Map if scene.as_ref().is_some_and(|scene| scene.file.kind == Kind::Campus) => {
                panels.toggle(Panel::Map)
            }
            Action::Menu => {
                panels.toggle(Panel::Menu);
                panels.wants_focus = panels.open.is_some();
            }
            Action::Walk | Action::Fly | Action::Overview | Action::Tour => panels.reveal_campus(),
            Action::Plan => panels.open = None,
            _ => {}
        }
    }
    if opened.read().count() + resets.read().count() > 0 || (panels.open.is_some() && actions.take(Action::Back)) {
        panels.open = None;
    }
}
