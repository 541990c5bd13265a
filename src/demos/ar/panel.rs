//! The panel, and files that are dropped on the window.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::{Overlays, TrackedFrame, TrackingSettings, reported, view::PanelInset};
use crate::{
    formats::{
        dictionary::Dictionary,
        model, names,
        scene::{self, Kind, Overlay},
    },
    io::{
        self,
        camera::{self, FrameSource},
        scene::OpenRequest,
    },
    plugins::shared::{DroppedFiles, FrameSystems, Job, Notice, SceneError},
    ui::native::{
        Gui, UiSystems,
        dialogs::{DialogPurpose, FileRequest},
        theme,
    },
    vision::{PrintableMarker, USUAL_FIELD_OF_VIEW},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, take_files.in_set(FrameSystems::SetUp))
        .add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Extra));
}

/// What only the panel needs to know.
#[derive(Component)]
#[require(PanelInset)]
pub(crate) struct ArPanel {
    /// Metres.
    pub(crate) marker_size: f64,
}

/// What a file is to this scene.
enum FileRole {
    Source,
    Calibration,
    Model,
    Campus,
}

/// None for a scene of another kind, which is left to be opened.
fn role(path: &Path) -> Option<FileRole> {
    let ending = names::ending(path);
    let scene_file =
        if path.is_dir() { Some(path.join("scene.toml")) } else { (ending == "toml").then(|| path.into()) };
    if let Some(file) = scene_file {
        let (file, _) = scene::read("", &io::files::read(&file).ok()?).ok()?;
        return (file.kind == Kind::Campus).then_some(FileRole::Campus);
    }
    Some(match &*ending {
        _ if model::is_model(&path.to_string_lossy()) => FileRole::Model,
        "yml" | "yaml" => FileRole::Calibration,
        "json" | "xml" if camera::read_calibration(path).is_ok() => FileRole::Calibration,
        "osm" | "pbf" | "geojson" | "json" | "xml" | "gz" | "bz2" | "zip" | "gpkg" | "shp" | "kml" | "kmz" | "csv" => {
            FileRole::Campus
        }
        _ => FileRole::Source,
    })
}

fn take_files(
    mut dropped: ResMut<DroppedFiles>,
    mut failures: MessageWriter<SceneError>,
    session: Single<(&mut TrackingSettings, &mut Overlays)>,
) {
    let (mut settings, mut overlays) = session.into_inner();
    for path in dropped.take(|path| role(path).is_some()) {
        let name = file_name(&path);
        match role(&path) {
            Some(FileRole::Source) => settings.source = Some(FrameSource::File(path)),
            Some(FileRole::Calibration) => {
                if let Some(calibration) = reported(camera::read_calibration(&path), &mut failures) {
                    settings.calibration = Some((name, calibration));
                }
            }
            Some(FileRole::Model) => {
                overlays.loading_job = Job::start(move || Ok((Overlay::Model, name, io::model::open(&path)?)));
                overlays.shown = Overlay::Model;
            }
            Some(FileRole::Campus) => {
                (overlays.campus, overlays.miniature) = (Some(OpenRequest { path, ..default() }), None);
                (overlays.shown, overlays.loading_job) = (Overlay::Campus, default());
            }
            None => {}
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn draw(
    gui: Res<Gui>,
    mut browser: ResMut<FileRequest>,
    mut notices: MessageWriter<Notice>,
    session: Single<(&mut TrackingSettings, &mut Overlays, &mut ArPanel, &mut PanelInset, Option<&TrackedFrame>)>,
) {
    let (mut settings, mut overlays, mut panel, mut inset, tracked) = session.into_inner();
    let (mut edited, mut is_open) = (settings.clone(), false);
    let covered = theme::side_panel(&gui, "Marker AR", |ui| {
        is_open = true;
        theme::section(ui, "Camera", |ui| camera(ui, &mut edited, &mut browser));
        theme::section(ui, "On each marker", |ui| {
            if overlay(ui, overlays.bypass_change_detection(), &mut browser) {
                overlays.set_changed();
            }
        });
        theme::section(ui, "Markers", |ui| {
            marker(ui, &mut edited, &mut panel.marker_size);
            if ui.button("Save this marker to print").clicked() {
                notices.write(match save(&edited, panel.marker_size) {
                    Ok(path) => Notice::news(format!("Saved {}. Print it at 100%.", path.display())),
                    Err(error) => Notice::failure("No marker was saved", &error),
                });
            }
            tracked.into_iter().for_each(|tracked| found(ui, tracked, panel.marker_size));
        });
    });
    // A camera need not start again for another marker to print.
    if edited.source.is_some() {
        settings.bypass_change_detection().marker_id = edited.marker_id;
    }
    settings.set_if_neq(edited);
    inset.0 = if is_open { (covered.right() + theme::GAP / 2.0) / gui.content_rect().width() } else { 0.0 };
}

fn camera(ui: &mut Ui, settings: &mut TrackingSettings, browser: &mut FileRequest) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.selectable_value(&mut settings.source, None, "Generated");
        let is_webcam = matches!(settings.source, Some(FrameSource::Webcam(..)));
        if ui.selectable_label(is_webcam, "Webcam").clicked() && !is_webcam {
            settings.source = Some(FrameSource::named("webcam".as_ref()));
        }
        if ui.selectable_label(matches!(settings.source, Some(FrameSource::File(_))), "File…").clicked() {
            browser.open(DialogPurpose::Offer("Open a photo or a video"));
        }
    });
    if let Some(FrameSource::File(path)) = &settings.source {
        theme::note(ui, file_name(path));
    }
    ui.horizontal(|ui| {
        if ui.button("Calibration…").clicked() {
            browser.open(DialogPurpose::Offer("Open a calibration, as OpenCV or ROS YAML"));
        }
        if settings.calibration.is_some() && ui.button("Remove").clicked() {
            settings.calibration = None;
        }
    });
    let assumed = || format!("Not calibrated: a field of view of {USUAL_FIELD_OF_VIEW}° is assumed.");
    theme::note(ui, settings.calibration.as_ref().map_or_else(assumed, |(name, _)| format!("Calibrated by {name}")));
}

/// True if it has changed.
fn overlay(ui: &mut Ui, overlays: &mut Overlays, browser: &mut FileRequest) -> bool {
    let before = overlays.shown;
    let choices = [(Overlay::Axes, "Axes"), (Overlay::Model, "A model"), (Overlay::Campus, "The campus")];
    theme::options(ui, &mut overlays.shown, choices);
    let (shown, mut changed) = (overlays.shown, overlays.shown != before);
    if overlays.loading_job.is_running() {
        theme::note(ui, "Getting it ready…");
    } else if shown != Overlay::Axes {
        let mut choose = changed && shown == Overlay::Model && overlays.model.is_none();
        ui.horizontal(|ui| {
            choose |= ui.button("Open…").clicked();
            ui.add(egui::Label::new(overlays.chosen().map_or("", |overlay| &overlay.name)).truncate());
        });
        if choose {
            let title = if shown == Overlay::Model { "Open a model" } else { "Open a map, or a campus's scene.toml" };
            browser.open(DialogPurpose::Offer(title));
        }
        if let Some(overlay) = overlays.chosen() {
            let slider = egui::Slider::new(&mut overlay.width, 0.1..=20.0).logarithmic(true).max_decimals(1);
            changed |= ui.add(slider.suffix("×").text("Width")).changed();
        }
    }
    changed
}

fn marker(ui: &mut Ui, settings: &mut TrackingSettings, size: &mut f64) {
    let mut name = settings.dictionary.to_string();
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        theme::options(ui, &mut name, Dictionary::NAMES.map(|name| (name.to_owned(), name)));
    });
    if name != settings.dictionary.to_string() {
        settings.dictionary = name.parse().unwrap_or_default();
    }
    ui.horizontal(|ui| {
        ui.label("Id");
        ui.add(egui::DragValue::new(&mut settings.marker_id).range(0..=settings.dictionary.codes.len() - 1));
        ui.label("Side");
        let mut millimetres = *size * 1e3;
        ui.add(egui::DragValue::new(&mut millimetres).range(5.0..=3000.0).max_decimals(1).suffix(" mm"));
        *size = millimetres / 1e3;
    });
}

fn found(ui: &mut Ui, TrackedFrame { markers, poses, .. }: &TrackedFrame, size: f64) {
    const LISTED: usize = 6;
    ui.label(match markers.len() {
        0 => "No marker of this dictionary is in sight.".to_owned(),
        count => format!("{count} in sight"),
    });
    for (marker, pose) in markers.iter().zip(poses).take(LISTED) {
        theme::note(ui, format!("Id {}, {:.2} m away", marker.id, pose.translation.length() * size));
    }
}

/// In the current folder, as a screenshot is.
fn save(settings: &TrackingSettings, size: f64) -> Result<PathBuf> {
    let TrackingSettings { dictionary, marker_id, .. } = settings;
    let path = io::files::free_path(&std::env::current_dir()?, &format!("marker-{dictionary}-{marker_id}"), "pdf");
    io::files::write(&path, &PrintableMarker::new(dictionary, *marker_id, size)?.pdf())?;
    Ok(path)
}
