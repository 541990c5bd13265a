//! The open plan: which it is, what it changes, and what follows from that.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::{choice, closures, effects, in_words, places, report::ReportPanel, sun::SunPanel};
use crate::{
    campus::{edit::CampusObject, search::Target},
    plugins::{
        consequences::Consequences,
        editing::{ClosureEdit, PlaceEdit, PlanEdit, Planner, Tool},
        files::{Destination, FileCommand},
        shared::{ActiveScene, Selection},
        visitor::Go,
    },
    ui::native::{Gui, panels::Panels, theme},
};

/// A page of the planning panel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tab {
    #[default]
    Changes,
    Closures,
    Consequences,
    Sun,
}

pub(crate) fn draw(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    (panels, selection): (Res<Panels>, Res<Selection>),
    consequences: Res<Consequences>,
    mut planner: ResMut<Planner>,
    mut report: ReportPanel,
    mut sun: SunPanel,
    mut files: MessageWriter<FileCommand>,
    (mut edits, mut closure_edits): (MessageWriter<PlanEdit>, MessageWriter<ClosureEdit>),
    (mut orders, mut place_edits): (MessageWriter<Go>, MessageWriter<PlaceEdit>),
    mut tab: Local<Tab>,
    mut names: Local<Vec<String>>,
) {
    // What is picked comes first.
    if panels.takes_corner()
        || (gui.is_tight()
            && (!selection.is_empty() || planner.closure.or(planner.place).is_some() || planner.tool() == Tool::Close))
    {
        return;
    }
    // The folder is listed again only when its list may be about to show.
    if scene.is_changed() && !names.contains(&scene.plan_name)
        || names.is_empty()
        || gui.input(|input| input.pointer.any_pressed())
    {
        *names = scene.plan_names();
    }
    let shown_tab = *tab;
    gui.corner_sheet("plan", |ui, room| {
        if theme::title(ui, "Plan") {
            planner.close();
        }
        choose_plan(ui, &scene, &names, &mut files);
        ui.checkbox(&mut planner.ghosts, "Compare with the map: show ghosts");
        ui.separator();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for own in [Tab::Changes, Tab::Closures, Tab::Consequences, Tab::Sun] {
                ui.selectable_value(&mut *tab, own, in_words(own));
            }
        });
        let height = room - ui.min_rect().height() - 8.0;
        theme::scrolling("plan", height).show(ui, |ui| match shown_tab {
            Tab::Changes => {
                changes(ui, &scene, &consequences, &mut edits, &mut orders);
                places::list(ui, &scene.campus, &planner, &mut place_edits, &mut orders);
            }
            Tab::Closures => closures::list(ui, &scene.campus, &mut planner, &mut closure_edits, &mut orders),
            Tab::Consequences => {
                edits.write_batch(report.draw(ui, &scene, &names, sun.date()));
                ui.separator();
                effects::draw(ui, &consequences, &mut orders);
            }
            Tab::Sun => sun.draw(ui, &scene),
        });
    });
    sun.want(*tab == Tab::Sun, &scene);
}

fn choose_plan(ui: &mut Ui, scene: &ActiveScene, names: &[String], files: &mut MessageWriter<FileCommand>) {
    ui.horizontal(|ui| {
        let mut chosen = scene.plan_name.as_str();
        let text =
            |name: &str| format!("{name} ({})", if name == scene.plan_in_force() { "in force" } else { "draft" });
        let changed = ui.allocate_ui(egui::vec2(190.0, 26.0), |ui| {
            choice(ui, "plans", 190.0, &mut chosen, names.iter().map(String::as_str), text)
        });
        if changed.inner {
            files.write(FileCommand::Leave(Destination::Plan(chosen.to_owned())));
        }
        let has_folder = scene.folder().is_some();
        let about = if has_folder {
            "A copy of this plan to try things in"
        } else {
            "Drafts need a scene folder, so this saves one first"
        };
        if ui.button("New draft…").on_hover_text(about).clicked() {
            files.write(if has_folder { FileCommand::StartDraft(None) } else { FileCommand::SaveAs });
        }
    });
    if scene.is_draft() {
        ui.horizontal(|ui| {
            if ui.button("Put in force").clicked() {
                files.write(FileCommand::PutInForce);
            }
            theme::note(ui, "Visitors do not see a draft");
        });
    }
}

fn changes(
    ui: &mut Ui,
    scene: &ActiveScene,
    consequences: &Consequences,
    edits: &mut MessageWriter<PlanEdit>,
    orders: &mut MessageWriter<Go>,
) {
    let campus = &scene.campus;
    if *campus.plan == default() {
        return theme::note(ui, "This plan is the campus as mapped. Pick a building and drag it, or choose a tool.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    for change in consequences.assessment.iter().flat_map(|own| &own.impact.changes) {
        let index = change.building.and_then(|_| campus.index_of(&change.id));
        let is_demolished = index.is_some_and(|i| !CampusObject::Building(i).exists(campus));
        if theme::row(ui, false, &change.name, if is_demolished { "Restore" } else { "" }).clicked() {
            if is_demolished {
                let mut plan = (*campus.plan).clone();
                plan.change(&change.id, |edit| edit.demolished = false);
                edits.write(PlanEdit { plan, field: None });
            }
            let spot = change.spots.first().map(|&at| Target::Point(at));
            orders.write_batch(index.map(Target::Building).or(spot).map(Go::Show));
        }
        theme::detail(ui, &change.what);
    }
    if consequences.assessment.as_ref().is_none_or(|own| own.impact.changes.is_empty()) && !consequences.current {
        theme::note(ui, "Working it out…");
    }
}
