//! Draws the directions.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use super::{
    Gui, UiSystems, card,
    controls::Controls,
    model::{DirectionsView, EndView, StepState, StepView, UiAction, ViewModel},
    theme,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.after(card::draw_card).in_set(UiSystems::Card).run_if(card::has_room));
}

/// How the visitor has left the panel.
#[derive(Default)]
struct Folding {
    /// In a small window it folds to the next steps once the visitor is under way, unless they say otherwise.
    folded: Option<bool>,
    was_leading: bool,
    /// The step that the list was last scrolled to.
    shown: Option<usize>,
}

fn draw(mut gui: ResMut<Gui>, view: Res<ViewModel>, mut controls: Controls, mut folding: Local<Folding>) {
    let Some(directions) = &view.directions else { return *folding = default() };
    if std::mem::replace(&mut folding.was_leading, directions.leading) != directions.leading {
        folding.folded = None;
    }
    let is_small = gui.is_narrow() || gui.is_short();
    let is_folded = is_small && folding.folded.unwrap_or(directions.leading);
    let present = directions.steps.iter().position(|step| step.state == StepState::Present);
    let room = gui.column_room();
    gui.column = gui.column_sheet("directions", |ui| {
        let top = ui.cursor().top();
        ends(ui, directions, is_folded, &mut controls);
        ui.horizontal(|ui| {
            directions
                .remaining
                .iter()
                .for_each(|left| _ = ui.label(RichText::new(left).heading().color(theme::accent(ui.ctx()))));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let tip = egui::vec2(0.0, if is_folded { 2.5 } else { -2.5 });
                let chevron = [-5.0, 5.0].map(|side| [egui::vec2(side, -tip.y), tip]);
                if is_small && theme::sign(ui, &chevron).clicked() {
                    (folding.folded, folding.shown) = (Some(!is_folded), None);
                }
                directions.walk.iter().for_each(|walk| controls.button(ui, walk));
            });
        });
        if directions.remaining.is_none() {
            ui.label(&directions.note);
        } else if !is_folded {
            theme::note(ui, &directions.note);
        }
        if !is_folded {
            controls.row(ui, &[], |controls, ui| {
                controls.blocks(ui, &view.step_free.controls);
            });
        }
        for warning in &directions.warnings {
            ui.label(RichText::new(warning).size(13.0).color(theme::ALARM));
        }
        if directions.steps.is_empty() {
            return;
        }
        ui.separator();
        ui.spacing_mut().item_spacing.y = 1.0;
        if is_folded {
            return directions.steps.iter().skip(present.unwrap_or(0)).take(2).for_each(|step| _ = step_row(ui, step));
        }
        let most = if gui.is_narrow() { gui.content_rect().height() / 5.0 } else { 320.0 };
        theme::scrolling("steps", most.min(room - (ui.cursor().top() - top) - 2.0)).show(ui, |ui| {
            for (i, step) in directions.steps.iter().enumerate() {
                let row = step_row(ui, step);
                if present == Some(i) && !ui.is_sizing_pass() && folding.shown.replace(i) != Some(i) {
                    row.scroll_to_me(Some(egui::Align::Center));
                }
            }
        });
    });
}

/// From over To, with the buttons that close the panel and swap them. Folded, only the destination is left.
fn ends(ui: &mut Ui, directions: &DirectionsView, is_folded: bool, controls: &mut Controls) {
    for (i, end) in directions.ends.iter().skip(usize::from(is_folded)).enumerate() {
        ui.horizontal(|ui| {
            end_button(ui, end, controls);
            if i > 0 {
                controls.quiet(ui, &directions.swap);
            } else if theme::cross(ui) {
                controls.send(UiAction::CloseDirections);
            }
        });
    }
}

fn end_button(ui: &mut Ui, end: &EndView, controls: &mut Controls) {
    let height = ui.spacing().interact_size.y.max(26.0);
    let size = egui::vec2(ui.available_width() - ui.spacing().interact_size.y - 12.0, height);
    let label = egui::AtomExt::atom_size(RichText::new(&end.label).small().weak(), egui::vec2(30.0, 15.0));
    let name = egui::AtomExt::atom_shrink(&*end.name, true);
    let button = egui::Button::new((label, name, egui::Atom::grow())).truncate().min_size(size);
    let button = button.fill(egui::Color32::WHITE).stroke((1.0, theme::RULE));
    if ui.allocate_ui(size, |ui| ui.add(button)).inner.clicked() {
        controls.send(end.action.clone());
    }
}

fn step_row(ui: &mut Ui, step: &StepView) -> egui::Response {
    let ink = match step.state {
        StepState::Done => theme::FAINT_INK,
        StepState::Present => theme::PAPER,
        StepState::Ahead => theme::INK,
    };
    let text = RichText::new(&step.text).color(ink);
    theme::tall_row(ui, step.state == StepState::Present, egui::Sense::hover(), &step.distance, |ui| _ = ui.label(text))
}
