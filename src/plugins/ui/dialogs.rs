//! Choosing files and folders, and the question before work is lost.

use std::path::PathBuf;

use bevy::{prelude::*, window::FileDragAndDrop};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key},
};
use egui_file_dialog::{DialogState, FileDialog};

use super::{Gui, UiSystems, theme};
use crate::plugins::play::{
    editing::TourEdit,
    files::{Asking, FileOrder, Leaving, Question},
    input::{Action, Actions},
    kiosk::Kiosk,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Browser>().add_systems(
        EguiPrimaryContextPass,
        (browse, ask).chain().in_set(UiSystems::Dialogs).run_if(not(resource_exists::<Kiosk>)),
    );
}

/// The file dialog, while it is open.
#[derive(Resource, Default)]
pub struct Browser(Option<(FileDialog, Purpose)>);

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Scene,
    Track,
    NewFolder,
}

impl Browser {
    pub fn open(&mut self, purpose: Purpose) {
        let dialog = FileDialog::new().anchor(egui::Align2::CENTER_CENTER, [0.0; 2]).default_size([720.0, 420.0]);
        let mut dialog = match purpose {
            Purpose::Scene => dialog.title("Open a map, or a scene's scene.toml"),
            Purpose::Track => {
                dialog.title("Import a track").add_file_filter_extensions("GPX", vec!["gpx"]).default_file_filter("GPX")
            }
            Purpose::NewFolder => dialog.title("Where to make the scene's folder"),
        };
        if purpose == Purpose::NewFolder {
            dialog.pick_directory()
        } else {
            dialog.pick_file()
        }
        self.0 = Some((dialog, purpose));
    }
}

fn browse(
    mut gui: ResMut<Gui>,
    actions: Res<Actions>,
    mut browser: ResMut<Browser>,
    mut asking: ResMut<Asking>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut orders: MessageWriter<FileOrder>,
    mut edits: MessageWriter<TourEdit>,
) {
    let mut open = |path: PathBuf| {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gpx")) {
            edits.write(TourEdit::Import(path));
        } else {
            orders.write(FileOrder::Leave(Leaving::Open(path)));
        }
    };
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            open(path_buf.clone());
        }
    }
    if actions.pressed(Action::Open) {
        browser.open(Purpose::Scene);
    }
    let Some((dialog, purpose)) = &mut browser.0 else { return };
    gui.modal = true;
    dialog.update(&gui);
    match (dialog.take_picked(), *purpose, &mut asking.0) {
        (Some(parent), Purpose::NewFolder, Some(Question::Folder { folder, .. })) => {
            *folder = parent.join(PathBuf::from(&folder).file_name().unwrap_or_default()).display().to_string();
        }
        (Some(path), Purpose::Scene | Purpose::Track, _) => open(path),
        _ => {}
    }
    if !matches!(dialog.state(), DialogState::Open) {
        browser.0 = None;
    }
}

fn ask(
    mut gui: ResMut<Gui>,
    mut asking: ResMut<Asking>,
    mut browser: ResMut<Browser>,
    mut orders: MessageWriter<FileOrder>,
) {
    let Some(question) = asking.0.as_mut().filter(|_| !gui.modal) else { return };
    gui.modal = true;
    let mut cancelled = gui.input(|input| input.key_pressed(Key::Escape));
    let modal = egui::Modal::new(egui::Id::new("question")).frame(theme::paper().inner_margin(20));
    modal.backdrop_color(egui::Color32::from_black_alpha(60)).show(&gui, |ui| {
        ui.set_width(440.0);
        let heading = |ui: &mut egui::Ui, text| ui.label(egui::RichText::new(text).heading().color(theme::ACCENT));
        let unfocused = ui.memory(|memory| memory.focused().is_none());
        match question {
            Question::SaveFirst(leaving) => {
                heading(ui, "Save your changes?");
                ui.label("The moved buildings and edited tours have not been saved.");
                ui.horizontal(|ui| {
                    let save = theme::primary(ui, "Save");
                    if unfocused {
                        save.request_focus();
                    }
                    if save.clicked() {
                        orders.write(FileOrder::Save { folder: None, then: Some(leaving.clone()) });
                    }
                    if ui.button("Discard them").clicked() {
                        orders.write(FileOrder::LeaveWithoutSaving(leaving.clone()));
                    }
                    cancelled |= ui.button("Cancel").clicked();
                });
            }
            Question::Folder { folder, error, then } => {
                heading(ui, "Save as a new scene");
                ui.label("This folder will hold a copy of the map, with your changes beside it.");
                let field = egui::Id::new("folder");
                if unfocused {
                    ui.memory_mut(|memory| memory.request_focus(field));
                }
                let typed = ui.add(egui::TextEdit::singleline(folder).id(field).desired_width(f32::INFINITY));
                if let Some(error) = error {
                    ui.colored_label(theme::ALARM, error.as_str());
                }
                let entered = typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                ui.horizontal(|ui| {
                    if (theme::primary(ui, "Save").clicked() || entered) && !folder.trim().is_empty() {
                        orders.write(FileOrder::Save { folder: Some(expanded(folder.trim())), then: then.clone() });
                    }
                    if ui.button("Browse…").clicked() {
                        browser.open(Purpose::NewFolder);
                    }
                    cancelled |= ui.button("Cancel").clicked();
                });
            }
        }
    });
    if cancelled {
        asking.0 = None;
    }
}

/// With a leading `~` as a shell would read it.
fn expanded(typed: &str) -> PathBuf {
    let within_home = typed.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    within_home.unwrap_or_else(|| typed.into())
}
