//! The card of what is picked, and the directions to it.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui, UiSystems, capitalised, distance_text, panels::Panels, place_actions::PlaceActions, search::Search, theme,
};
use crate::{
    campus::{Building, HeightSource, edit::CampusObject, search::Target},
    plugins::{
        consequences::Consequences,
        editing::Planner,
        shared::{Action, Actions, ActiveScene, CameraMode, EditMode, Kiosk, UserSettings},
        web_page::CopyLink,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (draw_card, draw_directions).chain().in_set(UiSystems::Card).run_if(has_room),
    );
}

/// Search results take the left column, and so does a panel in a window that has only that one.
pub fn has_room(gui: Res<Gui>, search: Res<Search>, panels: Res<Panels>) -> bool {
    !(search.is_open() || gui.is_narrow() && panels.takes_corner())
}

pub fn draw_card(
    mut gui: ResMut<Gui>,
    mut place_actions: PlaceActions,
    mut actions: ResMut<Actions>,
    scene: Res<ActiveScene>,
    settings: Res<UserSettings>,
    planner: Res<Planner>,
    consequences: Res<Consequences>,
    kiosk: Option<Res<Kiosk>>,
    (camera, editing): (Res<State<CameraMode>>, Res<State<EditMode>>),
) {
    if planner.is_open() && !place_actions.selection.things().is_empty() {
        return;
    }
    let Some(target) = place_actions.selection.target().filter(|&target| place_actions.guide.target != Some(target))
    else {
        return;
    };
    let campus = &scene.campus;
    let names = match target {
        Target::Building(index) => &campus.buildings[index].names,
        Target::Place(index) => &campus.places[index].names,
        Target::Point(_) => return,
    };
    gui.column = gui.column_sheet("card", |ui| {
        if theme::title(ui, names.name.as_deref().unwrap_or("Unnamed building")) {
            place_actions.selection.clear();
        }
        let kind = target.kind(campus).map(capitalised);
        let about: Vec<&str> =
            kind.iter().chain(&names.codes).chain(names.others.first()).map(String::as_str).collect();
        if !about.is_empty() {
            theme::note(ui, about.join(" · "));
        }
        match (target, target.building(campus).map(|index| &campus.buildings[index])) {
            (Target::Building(_), Some(building)) => _ = ui.label(size_of(building)),
            (_, Some(building)) => _ = building.names.name.as_ref().map(|name| ui.label(format!("In {name}"))),
            (_, None) => {}
        }
        if let Some(description) = &names.description {
            theme::scrolling("description", if gui.is_narrow() { 60.0 } else { 140.0 })
                .show(ui, |ui| ui.label(description));
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            if theme::primary(ui, "Walk there").on_hover_text(Action::WalkThere.hint(&settings)).clicked() {
                place_actions.walk_to(target);
            }
            if ui.button("Go there").clicked() {
                place_actions.go_to(target);
            }
            if ui.button("Directions").clicked() {
                place_actions.guide.directions_to(target);
            }
        });
        let is_movable = matches!(target, Target::Building(_)) && kiosk.is_none();
        if !is_movable {
            return offer_link(ui, &gui, &mut place_actions.copies);
        }
        ui.separator();
        let edit = campus.plan.buildings.get(&target.id(campus));
        let moved = edit.map(|edit| (edit.east.hypot(edit.north), edit.turn)).filter(|&own| own != (0.0, 0.0));
        let is_moving = place_actions.selection.is_moving();
        let is_draggable = place_actions.selection.is_draggable(**camera, **editing, gui.touch);
        ui.horizontal(|ui| {
            let first = if is_moving { theme::primary(ui, "Done") } else { ui.button("Move") };
            if first.on_hover_text(Action::Move.hint(&settings)).clicked() {
                actions.trigger(Action::Move);
            }
            for (sign, action) in [("⟲", Action::RotateLeft), ("⟳", Action::RotateRight), ("Edit", Action::Plan)] {
                let is_offered = if action.is_for_staff() { !gui.published } else { is_moving };
                if is_offered && ui.button(sign).on_hover_text(action.hint(&settings)).clicked() {
                    actions.trigger(action);
                    // Whoever asks to edit it means to, however it was picked.
                    place_actions.selection.set_things(target.building(campus).map(CampusObject::Building));
                }
            }
            if !is_moving {
                offer_link(ui, &gui, &mut place_actions.copies);
            }
        });
        if is_draggable {
            let keys = [Action::NudgeAway, Action::NudgeLeft, Action::NudgeCloser, Action::NudgeRight]
                .map(|own| own.hint(&settings));
            let by_keys = if is_moving && !gui.touch { format!(", or use {}", keys.join(" ")) } else { String::new() };
            theme::note(ui, format!("Drag it to move it{by_keys}"));
        }
        if let Some((far, turn)) = moved {
            theme::note(ui, format!("Moved {far:.0} m, {turn:.0}°"));
        }
        if gui.published && scene.unsaved() && moved.is_some() {
            theme::note(ui, "Only you see this, until you leave the page.");
        }
        theme::warnings(ui, &consequences.warnings);
    });
}

fn offer_link(ui: &mut egui::Ui, gui: &Gui, copies: &mut MessageWriter<CopyLink>) {
    if gui.published && ui.button("Copy link").clicked() {
        copies.write(CopyLink);
    }
}

fn size_of(building: &Building) -> String {
    let floors = if building.floors == 1 { "1 floor".to_owned() } else { format!("{} floors", building.floors) };
    match building.height_source {
        HeightSource::Height | HeightSource::Corrected => format!("{:.0} m high · {floors}", building.height),
        HeightSource::Model => format!("{:.0} m high", building.height),
        HeightSource::Floors => format!("About {:.0} m high · {floors}", building.height),
        HeightSource::Default => format!("About {:.0} m high · {floors} (guessed)", building.height),
    }
}

fn draw_directions(mut gui: ResMut<Gui>, scene: Res<ActiveScene>, mut place_actions: PlaceActions) {
    let Some(target) = place_actions.guide.target.filter(|_| !place_actions.guide.strolling) else { return };
    gui.column = gui.column_sheet("directions", |ui| {
        let guide = &mut place_actions.guide;
        if theme::title(ui, &format!("To {}", target.name(&scene.campus))) {
            guide.dismiss();
        }
        match &guide.route {
            Some(route) => _ = ui.label(route.summary()),
            None => {
                theme::note(ui, if guide.is_seeking() { "Finding the way…" } else { "There is no route from here" })
            }
        }
        ui.horizontal(|ui| {
            if guide.is_leading() {
                if ui.button("Stop").clicked() {
                    guide.halt();
                }
            } else if guide.route.is_some() && theme::primary(ui, "Walk me there").clicked() {
                guide.walk_to(target);
            }
            let mut step_free = guide.step_free;
            if ui.checkbox(&mut step_free, "Step-free").changed() {
                guide.set_step_free(step_free);
            }
            if gui.is_narrow() {
                offer_link(ui, &gui, &mut place_actions.copies);
            }
        });
        let Some(route) = &guide.route else { return };
        ui.separator();
        // While being led, only the present step and the next are worth the space.
        let mut walked = guide.remaining().map(|left| route.metres - left);
        let ahead = route.directions.iter().skip_while(|step| {
            walked.as_mut().is_some_and(|walked| {
                *walked -= step.metres;
                *walked > 0.0 && step.metres > 0.0
            })
        });
        let count = if guide.is_leading() { 2 } else { usize::MAX };
        let height = if gui.is_narrow() { 90.0 } else { (gui.content_rect().height() - gui.column - 220.0).min(260.0) };
        theme::scrolling("steps", height).show(ui, |ui| {
            for step in ahead.take(count) {
                let length =
                    if step.metres < 1.0 { String::new() } else { format!(" ({})", distance_text(step.metres)) };
                ui.label(format!("{}{length}", step.text));
            }
        });
    });
}
