//! Placing projectors on the campus.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Slider};

use super::{Panel, Panels};
use crate::{
    campus::{Campus, Pose},
    formats::scene::{Aspect, BRIGHTNESS, MAX_PROJECTORS, Projector, THROW_RATIOS},
    io::camera,
    plugins::{
        collision::CollisionWorld,
        editing::{EditSnapshot, Editor},
        projector::{self, CampusProjector, ProjectorLight, RANGE},
        shared::{Clock, DroppedFiles, Eye, Notice},
    },
    render::RenderFrame,
    ui::native::{
        Gui,
        dialogs::{DialogPurpose, FileRequest},
        theme,
    },
};

pub(crate) fn draw(
    gui: Res<Gui>,
    eye: Res<Eye>,
    frame: Res<RenderFrame>,
    lights: Query<(&CampusProjector, &ProjectorLight)>,
    mut panels: ResMut<Panels>,
    mut editor: Editor,
    mut clock: ResMut<Clock>,
    mut collision: CollisionWorld,
    mut browser: ResMut<FileRequest>,
) {
    let (campus, mut projectors) = (&editor.scene.campus, editor.scene.file.projectors.clone());
    let mut chosen = panels.projector.min(projectors.len().saturating_sub(1));
    panels.show(&gui, "Projectors", |ui, height| {
        theme::scrolling("projectors", height).show(ui, |ui| {
            ui.horizontal(|ui| {
                if ui.add_enabled(projectors.len() < MAX_PROJECTORS, Button::new("Put one here")).clicked() {
                    chosen = projectors.len();
                    projectors.push(moved(Projector::new(default()), campus, eye.pose));
                }
                if frame.night() < 0.9
                    && ui.button("Make it night").clicked()
                    && let Ok(night) = clock.with().hour(23).minute(55).build()
                {
                    clock.0 = night;
                }
            });
            if projectors.len() > 1 {
                ui.horizontal_wrapped(|ui| {
                    (0..projectors.len()).for_each(|i| _ = ui.selectable_value(&mut chosen, i, (i + 1).to_string()));
                });
            }
            let Some(own) = projectors.get_mut(chosen) else {
                return theme::note(ui, "Face a building, and a projector casts your photo or video on it.");
            };
            ui.separator();
            optics(ui, own, &mut browser);
            let pose = projector::pose_on(campus, own);
            let light = lights.iter().find(|(placed, _)| placed.index == chosen);
            if let Some(((_, light), hit)) = light.zip(collision.cast_ray(pose.eye, pose.forward(), RANGE)) {
                let [width, height] = (light.spread(own) * hit.distance).to_array();
                theme::note(ui, format!("At {:.1} m, the picture is {width:.1} by {height:.1} m.", hit.distance));
            }
            let row = ui.horizontal(|ui| ["Move it here", "Remove"].map(|text| ui.button(text).clicked()));
            match row.inner {
                [true, _] => *own = moved(own.clone(), campus, eye.pose),
                [_, true] => _ = projectors.remove(chosen),
                _ => {}
            }
        });
    });
    panels.projector = chosen;
    // A drag of a slider is one step to undo.
    change(&mut editor, projectors, gui.dragged_id().map(|slider| format!("{slider:?}")));
    if gui.drag_stopped_id().is_some() {
        editor.history.end_run();
    }
}

fn change(editor: &mut Editor, projectors: Vec<Projector>, run: Option<String>) {
    if projectors != editor.scene.file.projectors {
        let before = EditSnapshot::of(&editor.scene);
        editor.scene.file.projectors = projectors;
        match run {
            Some(subject) => editor.history.record_run(before, &editor.scene, subject),
            None => editor.history.record(before, &editor.scene),
        }
    }
}

/// To the eye, and aimed as that is.
fn moved(projector: Projector, campus: &Campus, pose: Pose) -> Projector {
    let rounded = |number: f32| (number * 100.0).round() / 100.0;
    Projector {
        at: campus.frame.lat_lon(pose.eye.xz()).rounded(),
        height: rounded((pose.eye.y - campus.terrain.height(pose.eye.xz())).clamp(0.0, 50_000.0)),
        heading: rounded(pose.heading.to_degrees().rem_euclid(360.0)),
        pitch: rounded(pose.pitch.to_degrees()),
        ..projector
    }
}

/// A photo or a video goes to the chosen projector; with none, to a new one at the eye.
pub(crate) fn take_slides(
    eye: Res<Eye>,
    mut dropped: ResMut<DroppedFiles>,
    mut panels: ResMut<Panels>,
    mut editor: Editor,
    mut notices: MessageWriter<Notice>,
) {
    let Some(path) = dropped.take(camera::is_photo_or_video).pop() else { return };
    let name = match editor.scene.name_for(&path) {
        Ok(name) => name,
        Err(error) => {
            notices.write(Notice::failure("Not projected", &error));
            return;
        }
    };
    let mut projectors = editor.scene.file.projectors.clone();
    if projectors.is_empty() {
        projectors.push(moved(Projector::new(default()), &editor.scene.campus, eye.pose));
    }
    let chosen = panels.projector.min(projectors.len() - 1);
    (projectors[chosen].file, projectors[chosen].spotlight) = (Some(name), false);
    change(&mut editor, projectors, None);
    panels.open = Some(Panel::Projectors);
}

/// A projector's picture, aim and lens.
pub(crate) fn optics<At>(ui: &mut egui::Ui, projector: &mut Projector<At>, browser: &mut FileRequest) {
    ui.horizontal(|ui| {
        ui.selectable_value(&mut projector.spotlight, false, "Picture");
        ui.selectable_value(&mut projector.spotlight, true, "Spotlight");
        if ui.button("Choose…").on_hover_text("A photo or a video, which you can also drop on the window").clicked() {
            browser.open(DialogPurpose::Offer("Choose a photo or a video"));
        }
    });
    if let Some(name) = &projector.file
        && theme::row(ui, false, name.rsplit(['/', '\\']).next().unwrap_or(name), "Take out").clicked()
    {
        projector.file = None;
    }
    let mut heading = projector.heading.rem_euclid(360.0);
    if theme::gauge(ui, "Heading", Slider::new(&mut heading, 0.0..=360.0).suffix("°").fixed_decimals(0)) {
        projector.heading = heading;
    }
    theme::gauge(ui, "Pitch", Slider::new(&mut projector.pitch, -90.0..=90.0).suffix("°").fixed_decimals(0));
    theme::gauge(
        ui,
        "Throw ratio",
        Slider::new(&mut projector.throw_ratio, THROW_RATIOS).logarithmic(true).fixed_decimals(2),
    );
    theme::gauge(ui, "Brightness", Slider::new(&mut projector.brightness, BRIGHTNESS).fixed_decimals(1));
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        ui.label("Aspect");
        ui.selectable_value(&mut projector.aspect, None, "Own").on_hover_text("That of the picture");
        for aspect in [Aspect(4.0, 3.0), Aspect(16.0, 10.0), Aspect(16.0, 9.0), Aspect(21.0, 9.0)] {
            ui.selectable_value(&mut projector.aspect, Some(aspect), aspect.to_string());
        }
    });
}
