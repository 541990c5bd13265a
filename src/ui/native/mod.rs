//! The face of the view model in a window, and the tools for staff, drawn with egui.

mod bar;
mod bidi;
mod blocks;
mod card;
mod caret;
mod chooser;
mod chords;
mod controls;
pub mod dialogs;
mod directions;
mod fonts;
mod labels;
mod layout;
mod map;
mod masthead;

mod notices;
mod painting;
mod panels;
mod panorama;
mod photos;

mod planning;
mod player;
mod prompts;
mod search;
mod stick;
pub mod theme;
mod welcome;
pub mod window;

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui};

pub(crate) use self::panels::optics;
use super::model;
use crate::{
    campus::search::capitalised,
    formats::scene::Kind,
    plugins::{
        editing::{ClosureEdit, Drag, PlaceEdit, PlanEdit, Planner, TourEdit},
        files::{FileCommand, LastCampus, RecoveryChoice},
        shared::{Actions, ActiveScene, EyeCamera, InputCapture, KeysTaken, Pointer, UserSettings, showing},
        sun_study::SunStudyView,
    },
};

/// The panels for planning, saving and opening, which a published site leaves out.
pub struct StaffUiPlugin;

impl Plugin for StaffUiPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<LastCampus>()
            .add_message::<FileCommand>()
            .add_message::<RecoveryChoice>()
            .add_message::<PlanEdit>()
            .add_message::<ClosureEdit>()
            .add_message::<PlaceEdit>()
            .add_message::<TourEdit>();
        app.add_plugins((planning::plugin, panels::for_staff, dialogs::plugin, chooser::plugin));
    }
}

/// All of the interface that a visitor has: the view model, and its face.
pub struct VisitorUiPlugin;

impl Plugin for VisitorUiPlugin {
    fn build(&self, app: &mut App) {
        // The planning tools are shown as idle if their plugins have been left out.
        app.init_resource::<Drag>().init_resource::<SunStudyView>();
        app.add_plugins((model::ViewModelPlugin, model::overlay::OverlayPlugin, visiting));
    }
}

fn visiting(app: &mut App) {
    use UiSystems::*;
    use layout::FooterSystems;
    app.add_plugins(EguiPlugin::default())
        .insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        .init_resource::<Gui>()
        .init_resource::<dialogs::FileRequest>()
        .configure_sets(
            EguiPrimaryContextPass,
            (Begin, Labels, Search, Card, Bars, Extra, Panels, Dialogs, End).chain(),
        )
        .configure_sets(
            EguiPrimaryContextPass,
            (FooterSystems::Bar, FooterSystems::Tools, FooterSystems::Corners, FooterSystems::Advice)
                .chain()
                .in_set(Bars),
        )
        .add_systems(PostStartup, attach_to_camera)
        .add_systems(EguiPrimaryContextPass, (begin.in_set(Begin), report_overlay.in_set(End)));
    for set in [Labels, Search, Card, Bars] {
        app.configure_sets(EguiPrimaryContextPass, set.run_if(showing(Kind::Campus)));
    }
    for set in [Extra, Panels] {
        app.configure_sets(EguiPrimaryContextPass, set.run_if(resource_exists::<ActiveScene>));
    }
    app.add_plugins((
        chords::plugin,
        fonts::plugin,
        labels::plugin,
        search::plugin,
        (card::plugin, directions::plugin, prompts::plugin),
        bar::plugin,
        player::plugin,
        map::plugin,
        panels::plugin,
        stick::plugin,
        panorama::plugin,
        notices::plugin,
        welcome::plugin,
        window::plugin,
    ));
}

/// The order in which the interface is drawn.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UiSystems {
    Begin,
    Labels,
    /// The top of the left column.
    Search,
    /// The rest of that column.
    Card,
    /// What lies along the bottom.
    Bars,
    /// The panels of the extra scenes.
    Extra,
    Panels,
    /// These show with no scene too.
    Dialogs,
    End,
}

/// This frame's interface.
#[derive(Resource, Default, Deref)]
pub(crate) struct Gui {
    #[deref]
    context: egui::Context,
    /// Points from the top of the window to the next free place in the left column.
    column: f32,
    /// The same for the middle of the window, where messages go.
    top: f32,
    /// Whether a dialog is waiting for an answer.
    modal: bool,
    /// What stands along the bottom, so far in this frame and in all of the last.
    foot: Vec<egui::Rect>,
    last_foot: Vec<egui::Rect>,
    /// Whether the window is small and a panel needs it, so that what can be spared stays away.
    crowded: bool,
    touch: bool,
}

fn attach_to_camera(camera: Single<Entity, With<EyeCamera>>, mut commands: Commands) {
    commands.entity(*camera).insert(PrimaryEguiContext);
}

fn begin(
    mut context: Single<&mut EguiContext>,
    (settings, actions, pointer): (Res<UserSettings>, Res<Actions>, Res<Pointer>),
    (panels, view, planner): (Res<panels::Panels>, Res<model::ViewModel>, Res<Planner>),

    scene: Option<Res<ActiveScene>>,
    mut overlay: ResMut<InputCapture>,
    mut gui: ResMut<Gui>,
) {
    let context = context.get_mut().clone();
    // Nothing changes size under a press, such as that on the slider for the size of text.
    let is_pressed = context.input(|input| input.pointer.any_down());
    let touch = if is_pressed { gui.touch } else { pointer.by_touch };
    let accent = masthead::accent(scene.as_deref());
    if context != gui.context || touch != gui.touch || accent != theme::accent(&context) {
        theme::apply(&context, touch, accent);
    }
    if !is_pressed {
        context.set_zoom_factor(settings.ui_scale);
    }
    context
        .input_mut(|input| actions.with_command.iter().for_each(|letter| restore_command(&mut input.events, letter)));
    let last_foot = std::mem::take(&mut gui.foot);
    *gui = Gui { context, column: theme::GAP, top: theme::GAP, last_foot, touch, ..default() };
    gui.crowded =
        (gui.is_narrow() || gui.is_short()) && (panels.takes_corner() || view.search.open || planner.is_open());
    overlay.stick = None;
}

/// egui is told only which modifiers are down at the end of a frame, so a quick Ctrl+S would type an s.
fn restore_command(events: &mut Vec<egui::Event>, letter: &str) {
    if let Some(typed) = events.iter().position(|event| matches!(event, egui::Event::Text(text) if text == letter)) {
        events.remove(typed);
    }
    let pressed = events.iter_mut().find_map(|event| match event {
        egui::Event::Key { key, modifiers, pressed: true, .. } if Some(*key) == egui::Key::from_name(letter) => {
            Some(modifiers)
        }
        _ => None,
    });
    pressed.into_iter().for_each(|modifiers| *modifiers |= egui::Modifiers::COMMAND);
}

fn report_overlay(gui: Res<Gui>, actions: Res<Actions>, mut overlay: ResMut<InputCapture>) {
    let areas: Vec<egui::Rect> = gui.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let solid = layers.filter(|&layer| layer.order != egui::Order::Tooltip && layer != egui::LayerId::background());
        solid.filter_map(|layer| memory.area_rect(layer.id)).collect()
    });
    let areas = if gui.modal || gui.any_popup_open() { vec![gui.content_rect()] } else { areas };
    let pixels = |point: egui::Pos2| Vec2::new(point.x, point.y) * gui.zoom_factor();
    overlay.areas = areas.into_iter().map(|area| Rect::from_corners(pixels(area.min), pixels(area.max))).collect();
    overlay.keys = if gui.modal || actions.rebinding.is_some() {
        KeysTaken::All
    } else if gui.text_edit_focused() {
        KeysTaken::Typing
    } else if gui.egui_wants_keyboard_input() {
        KeysTaken::Navigation
    } else {
        KeysTaken::None
    };
}
