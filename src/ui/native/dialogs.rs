//! The questions before work is lost, and the wish for a file.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key},
};

use super::{Gui, UiSystems, model::UiAction, theme};
use crate::plugins::{
    files::{FileCommand, PendingQuestion, Question, RecoveryChoice},
    shared::Kiosk,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, ask_for_model)
        .add_systems(EguiPrimaryContextPass, ask.in_set(UiSystems::Dialogs).run_if(not(resource_exists::<Kiosk>)));
}

/// What the file dialog is for, while it is open.
#[derive(Resource, Default)]
pub(crate) struct FileRequest(pub(super) Option<DialogPurpose>);

/// What a file is being chosen for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DialogPurpose {
    Scene,
    /// A file for the open scene, which finds it among the `DroppedFiles`. It holds the dialog's title.
    Offer(&'static str),
    Track,
    NewFolder,
}

impl FileRequest {
    pub(crate) fn open(&mut self, purpose: DialogPurpose) {
        self.0 = Some(purpose);
    }
}

fn ask_for_model(mut asked: MessageReader<UiAction>, mut browser: ResMut<FileRequest>) {
    if asked.read().any(|action| *action == UiAction::PlaceModel) {
        browser.open(DialogPurpose::Offer("Place a model, or replace the picked building with it"));
    }
}

pub(super) fn ask(
    mut gui: ResMut<Gui>,
    mut pending: ResMut<PendingQuestion>,
    mut browser: ResMut<FileRequest>,
    mut orders: MessageWriter<FileCommand>,
    mut choices: MessageWriter<RecoveryChoice>,
) {
    let Some(question) = pending.0.as_mut().filter(|_| !gui.modal) else { return };
    gui.modal = true;
    let mut cancelled = gui.input(|input| input.key_pressed(Key::Escape));
    let modal = egui::Modal::new(egui::Id::new("question")).frame(theme::paper().inner_margin(20));
    modal.backdrop_color(egui::Color32::from_black_alpha(60)).show(&gui, |ui| {
        ui.set_width(theme::fitted(ui.ctx(), 456.0) - 16.0);
        let heading = |ui: &mut egui::Ui, text| ui.label(egui::RichText::new(text).heading().color(theme::accent(ui.ctx())));
        match question {
            Question::SaveFirst(destination) => {
                heading(ui, "Save your changes?");
                ui.label("Your changes to the plan, the tours or the projectors have not been saved.");
                match answer(ui, ["Save", "Discard them", "Cancel"], true) {
                    Some(0) => _ = orders.write(FileCommand::Save { folder: None, then: Some(destination.clone()) }),
                    Some(1) => _ = orders.write(FileCommand::LeaveWithoutSaving(destination.clone())),
                    other => cancelled |= other.is_some(),
                }
            }
            Question::Recover { plan, written } => {
                heading(ui, "Restore unsaved work?");
                let when = jiff::ZonedDateTime::new(*written, jiff::tz::TimeZone::system()).strftime("%H:%M on %-d %B");
                ui.label(format!("Campus Roam ended before your work on the plan “{plan}” was saved. It has a copy from {when}."));
                match answer(ui, ["Restore it", "Discard it", "Ask me next time"], true) {
                    Some(0) => _ = choices.write(RecoveryChoice::Restore),
                    Some(1) => _ = choices.write(RecoveryChoice::Discard),
                    other => cancelled |= other.is_some(),
                }
            }
            Question::Folder { folder, error, then } => {
                heading(ui, "Save as a new scene");
                ui.label("This folder will hold a copy of the map, with your changes beside it.");
                let entered = entry(ui, folder, error);
                match answer(ui, ["Save", "Browse…", "Cancel"], false).or(entered.then_some(0)) {
                    Some(0) => _ = orders.write(FileCommand::Save { folder: Some(expanded(folder.trim())), then: then.clone() }),
                    Some(1) => browser.open(DialogPurpose::NewFolder),
                    other => cancelled |= other.is_some(),
                }
            }
            Question::Gather { files, folder, then } => {
                heading(ui, "Copy these files too?");
                ui.label("The scene uses them from outside its folder. Whoever gets the new scene will get them.");
                theme::scrolling("outside", 200.0).show(ui, |ui| files.iter().for_each(|file| _ = ui.monospace(file.display().to_string())));
                match answer(ui, ["Copy them and save", "Cancel"], false) {
                    Some(0) => _ = orders.write(FileCommand::Gather { folder: folder.clone(), then: then.clone() }),
                    other => cancelled |= other.is_some(),
                }
            }
            Question::DraftName { name, error } => {
                heading(ui, "New draft");
                ui.label("It begins as the campus is now, and takes your edits from here on. The plan in force stays as it was saved.");
                let entered = entry(ui, name, error);
                match answer(ui, ["Start the draft", "Cancel"], false).or(entered.then_some(0)) {
                    Some(0) => _ = orders.write(FileCommand::StartDraft(Some(name.trim().to_owned()))),
                    other => cancelled |= other.is_some(),
                }
            }
        }
    });
    if cancelled {
        pending.0 = None;
    }
}

/// The index of the button that is pressed. With `focus`, the first takes the keyboard.
fn answer<const N: usize>(ui: &mut egui::Ui, choices: [&str; N], focus: bool) -> Option<usize> {
    ui.add_space(4.0);
    let row = ui.horizontal(|ui| {
        let first = theme::primary(ui, choices[0]);
        if focus && ui.memory(|memory| memory.focused().is_none()) {
            first.request_focus();
        }
        let others: Vec<bool> = choices[1..].iter().map(|&text| ui.button(text).clicked()).collect();
        std::iter::once(first.clicked()).chain(others).position(|clicked| clicked)
    });
    row.inner
}

/// A line to type over, and what was wrong with it; true when Enter is pressed in it.
fn entry(ui: &mut egui::Ui, text: &mut String, error: &Option<String>) -> bool {
    let field = egui::Id::new("answer");
    if ui.memory(|memory| memory.focused().is_none()) {
        ui.memory_mut(|memory| memory.request_focus(field));
        let mut state = egui::text_edit::TextEditState::default();
        let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
        state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
        state.store(ui.ctx(), field);
    }
    ui.add(theme::field(text).id(field).return_key(None));
    if let Some(error) = error {
        ui.colored_label(theme::ALARM, error.as_str());
    }
    ui.memory(|memory| memory.has_focus(field)) && ui.input(|input| input.key_pressed(Key::Enter))
}

/// With a leading `~` as a shell would read it.
fn expanded(typed: &str) -> PathBuf {
    let within_home = typed.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    within_home.unwrap_or_else(|| typed.into())
}
