//! Choosing files and folders.

use std::path::PathBuf;

use bevy::{prelude::*, window::FileDragAndDrop};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key},
};
use egui_file_dialog::{DialogState, FileDialog};

use super::{
    Gui, UiSystems,
    dialogs::{self, DialogPurpose, FileRequest},
};
use crate::{
    formats::{names, scene::Kind},
    plugins::{
        editing::TourEdit,
        files::{Destination, FileCommand, PendingQuestion, Question},
        shared::{Action, Actions, ActiveScene, DroppedFiles, Kiosk},
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        browse.before(dialogs::ask).in_set(UiSystems::Dialogs).run_if(not(resource_exists::<Kiosk>)),
    );
}

fn dialog_for(purpose: DialogPurpose) -> FileDialog {
    let dialog = FileDialog::new().anchor(egui::Align2::CENTER_CENTER, [0.0; 2]).default_size([720.0, 420.0]);
    let dialog = dialog.show_search(false).show_new_folder_button(purpose == DialogPurpose::NewFolder);
    let mut dialog = match purpose {
        DialogPurpose::Scene => dialog.title("Open a map, a model, or a scene's scene.toml"),
        DialogPurpose::Offer(title) => dialog.title(title),
        DialogPurpose::Track => {
            dialog.title("Import a track").add_file_filter_extensions("GPX", vec!["gpx"]).default_file_filter("GPX")
        }
        DialogPurpose::NewFolder => dialog.title("Where to make the scene's folder"),
    };
    if purpose == DialogPurpose::NewFolder {
        dialog.pick_directory()
    } else {
        dialog.pick_file()
    }
    dialog
}

/// The dialog paints that field black in any theme, under our dark letters.
fn whiten_path_field(context: &egui::Context, dialog: &FileDialog) {
    let black = egui::Frame::dark_canvas(&egui::Style::default()).fill;
    context.graphics_mut(|layers| {
        let shapes = layers.entry(egui::LayerId::new(egui::Order::Middle, dialog.get_window_id()));
        for index in 0..shapes.next_idx().0 {
            shapes.mutate_shape(egui::layers::ShapeIdx(index), |painted| match &mut painted.shape {
                egui::Shape::Rect(rect) if rect.fill == black => rect.fill = egui::Color32::WHITE,
                _ => {}
            });
        }
    });
}

fn browse(
    mut gui: ResMut<Gui>,
    actions: Res<Actions>,
    scene: Option<Res<ActiveScene>>,
    mut browser: ResMut<FileRequest>,
    mut pending: ResMut<PendingQuestion>,
    mut dropped: ResMut<DroppedFiles>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut orders: MessageWriter<FileCommand>,
    mut edits: MessageWriter<TourEdit>,
    mut shown: Local<Option<FileDialog>>,
) {
    let has_tours = scene.is_some_and(|scene| scene.file.kind == Kind::Campus);
    let mut open = |path: PathBuf, offer: bool| {
        if has_tours && names::ending(&path) == "gpx" {
            edits.write(TourEdit::Import(path));
        } else if offer {
            dropped.0.push(path);
        } else {
            orders.write(FileCommand::Leave(Destination::open(path)));
        }
    };
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            open(path_buf.clone(), true);
        }
    }
    if actions.pressed(Action::Open) {
        browser.open(DialogPurpose::Scene);
    }
    let Some(purpose) = browser.0 else { return };
    let dialog = shown.get_or_insert_with(|| dialog_for(purpose));
    gui.modal = true;
    dialog.update(&gui);
    whiten_path_field(&gui, dialog);
    match (dialog.take_picked(), purpose, &mut pending.0) {
        (Some(parent), DialogPurpose::NewFolder, Some(Question::Folder { folder, .. })) => {
            *folder = parent.join(PathBuf::from(&folder).file_name().unwrap_or_default()).display().to_string();
        }
        (Some(path), DialogPurpose::Scene | DialogPurpose::Track, _) => open(path, false),
        (Some(path), DialogPurpose::Offer(_), _) => open(path, true),
        _ => {}
    }
    if !matches!(dialog.state(), DialogState::Open) || gui.input(|input| input.key_pressed(Key::Escape)) {
        (browser.0, *shown) = (None, None);
    }
}
