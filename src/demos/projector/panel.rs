//! The room's switches, and the files that are brought to it.

use std::sync::Arc;

use anyhow::Result;
use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Slider};

use super::{RoomState, furniture};
use crate::{
    formats::{
        model::{self, Model},
        scene::RoomModel,
    },
    io,
    io::camera,
    plugins::shared::{ActiveScene, DroppedFiles, Job, Notice, PlaySystems},
    ui::native::{
        Gui, UiSystems,
        dialogs::{DialogPurpose, FileRequest},
        optics, theme,
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<RoomState, LoadingModel>()
        .add_systems(Update, take_files.in_set(PlaySystems::Intercept))
        .add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Extra));
}

/// A model that is being read, with its name.
#[derive(Component, Default)]
struct LoadingModel(Job<Result<(String, Model)>>);

fn take_files(
    mut scene: ResMut<ActiveScene>,
    own: Single<(&mut RoomState, &mut LoadingModel)>,
    mut dropped: ResMut<DroppedFiles>,
    mut notices: MessageWriter<Notice>,
) {
    let (mut state, mut loading_model) = own.into_inner();
    let RoomState { room, models } = &mut *state;
    match dropped.take(camera::is_photo_or_video).pop().map(|path| scene.name_for(&path)) {
        Some(Ok(name)) => (room.projector.file, room.projector.spotlight) = (Some(name), false),
        Some(Err(error)) => _ = notices.write(Notice::failure("Not projected", &error)),
        None => {}
    }
    if let Some(path) = dropped.take(|path| model::is_model(&path.to_string_lossy())).pop() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        loading_model.0 = Job::start(move || Ok((name, io::model::open(&path)?)));
    }
    match loading_model.0.finished() {
        Some(Ok((name, model))) => {
            notices.write_batch(model.warnings.iter().map(Notice::news));
            // Between the projector and the corner.
            let at = (furniture::lens(room).eye.with_y(0.0) * 0.6).into();
            room.models.push(RoomModel { model: name, at, size: Some(1.5), turn: 0.0 });
            models.push(Arc::new(model));
        }
        Some(Err(error)) => _ = notices.write(Notice::failure("The model was not added", &error)),
        None => {}
    }
}

fn draw(gui: Res<Gui>, mut state: Single<&mut RoomState>, mut browser: ResMut<FileRequest>) {
    let RoomState { room, models } = &mut **state;
    let metres = |value, most: f32| Slider::new(value, 0.2..=most).suffix(" m").fixed_decimals(1);
    theme::side_panel(&gui, "Projector", |ui| {
        ui.horizontal(|ui| {
            ui.checkbox(&mut room.rotating, "Rotate");
            ui.checkbox(&mut room.full_circle, "Full circle");
        });
        optics(ui, &mut room.projector, &mut browser);
        ui.separator();
        theme::note(ui, "Corrections. Turn one off to see what it removes.");
        ui.checkbox(&mut room.corrections.behind, "No light behind the projector");
        ui.checkbox(&mut room.corrections.facing, "No light on faces turned away");
        ui.checkbox(&mut room.corrections.occlusion, "No light through objects");
        ui.separator();
        ui.checkbox(&mut room.light_alone, "Projected light alone");
        ui.checkbox(&mut room.planar_shadows, "Planar shadows from the lamp");
        let [x, _, z] = &mut room.lamp;
        theme::gauge(ui, "Lamp east", metres(x, room.size[0]));
        theme::gauge(ui, "Lamp south", metres(z, room.size[2]));
        ui.separator();
        if ui.button("Add a model…").clicked() {
            browser.open(DialogPurpose::Offer("Choose a model for the room"));
        }
        let Some(last) = room.models.last_mut() else { return };
        let removed = theme::row(ui, false, &last.model, "Take out").clicked();
        for (name, axis) in [("East", 0), ("South", 2)] {
            theme::gauge(
                ui,
                name,
                Slider::new(&mut last.at[axis], 0.0..=room.size[axis]).suffix(" m").fixed_decimals(1),
            );
        }
        theme::gauge(ui, "Turn", Slider::new(&mut last.turn, -180.0..=180.0).suffix("°").fixed_decimals(0));
        if removed {
            room.models.pop();
            models.pop();
        }
    });
}
