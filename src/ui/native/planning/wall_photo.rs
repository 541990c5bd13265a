//! Fitting a dropped photo to a wall, by dragging four corners.

use std::{path::Path, sync::Arc};

use anyhow::Result;
use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use image::RgbaImage;

use crate::{
    formats::{names, photo},
    io::files,
    plugins::{
        collision::{CollisionWorld, Solid},
        editing::{CorrectionEdit, Planner},
        picking::seen_at,
        shared::{ActiveScene, DroppedFiles, Eye, Job, Notice, PlaySystems, Pointer, SceneScoped},
    },
    ui::native::{Gui, UiSystems, panels::take_slides, photos::texture_of, theme},
    vision,
};

/// Pixels along the longer side of the photo as it is straightened, and as it is shown.
const KEPT_SIDE: u32 = 3000;
const SHOWN_SIDE: u32 = 1024;
/// Points across the sheet, and round a corner's handle.
const WIDTH: f32 = 640.0;
const HANDLE: f32 = 9.0;
const MARK: egui::Color32 = egui::Color32::from_rgb(255, 176, 32);

pub(super) fn plugin(app: &mut App) {
    let planning = |planner: Res<Planner>| planner.is_open();
    app.add_systems(Update, take_photo.before(take_slides).in_set(PlaySystems::Intercept).run_if(planning))
        .add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Panels));
}

/// A photo that is being fitted to the wall at `point`.
#[derive(Component)]
#[require(SceneScoped)]
struct PhotoFitting {
    building: usize,
    point: Vec2,
    reading: Job<Result<[RgbaImage; 2]>>,
    photo: Option<(Arc<RgbaImage>, egui::TextureHandle)>,
    /// Shares of the photo's sides, clockwise from the top left.
    corners: [Vec2; 4],
}

/// While planning, a photo that is dropped on a mapped building is for its wall, and not for a projector.
fn take_photo(
    mut commands: Commands,
    (scene, eye, pointer): (Res<ActiveScene>, Res<Eye>, Res<Pointer>),
    mut collision: CollisionWorld,
    mut dropped: ResMut<DroppedFiles>,
    earlier: Query<Entity, With<PhotoFitting>>,
) {
    let is_photo = |path: &Path| matches!(&*names::ending(path), "jpg" | "jpeg" | "png" | "bmp");
    if !dropped.0.iter().any(|path| is_photo(path)) {
        return;
    }
    let size = pointer.window_size;
    let seen = seen_at(pointer.at.unwrap_or(size / 2.0), size, &eye, &scene, &mut collision);
    let Some((Solid::Building(building), point)) = seen else { return };
    let is_mapped = building < scene.campus.mapped_buildings.len();
    let Some(path) = dropped.take(|path| is_mapped && is_photo(path)).pop() else { return };
    let reading = Job::start(move || {
        let kept = photo::shrunk(photo::upright(&files::read(&path)?)?.0, [KEPT_SIDE; 2]);
        Ok([photo::shrunk(kept.clone(), [SHOWN_SIDE; 2]), kept])
    });
    earlier.iter().for_each(|entity| commands.entity(entity).despawn());
    let corners = [[0.15, 0.2], [0.85, 0.2], [0.85, 0.8], [0.15, 0.8]].map(Vec2::from);
    commands.spawn(PhotoFitting { building, point: point.xz(), reading, photo: None, corners });
}

fn draw(
    mut commands: Commands,
    gui: Res<Gui>,
    fitting: Single<(Entity, &mut PhotoFitting)>,
    mut edits: MessageWriter<CorrectionEdit>,
    mut notices: MessageWriter<Notice>,
) {
    let (entity, mut fitting) = fitting.into_inner();
    match fitting.photo.is_none().then(|| fitting.reading.finished()).flatten() {
        Some(Ok([shown, kept])) => fitting.photo = Some((Arc::new(kept), texture_of(&gui, &shown, default()))),
        Some(Err(error)) => {
            notices.write(Notice::failure("Could not read the photo", &error));
            return commands.entity(entity).despawn();
        }
        None => {}
    }
    let PhotoFitting { building, point, photo: Some((photo, texture)), corners, .. } = &mut *fitting else { return };
    let place = theme::place("wall photo", egui::Align2::CENTER_CENTER, [0.0; 2]).order(egui::Order::Foreground);
    theme::sheet(&gui, place, WIDTH, |ui| {
        let mut is_done = theme::title(ui, "Fit the photo to the wall");
        theme::note(ui, "Drag the four marks onto the wall's corners, from the ground to the eaves.");
        let room = egui::vec2(ui.available_width(), gui.content_rect().height() - 190.0);
        let shown = ui.vertical_centered(|ui| ui.add(egui::Image::new(&*texture).fit_to_exact_size(room))).inner.rect;
        drag_corners(ui, shown, corners);
        let is_sound = vision::is_upright_quad(*corners);
        if ui.add_enabled_ui(is_sound, |ui| theme::primary(ui, "Put it on the wall")).inner.clicked() {
            edits.write(CorrectionEdit::Photograph {
                building: *building,
                point: *point,
                photo: photo.clone(),
                corners: *corners,
            });
            is_done = true;
        }
        if is_done {
            commands.entity(entity).despawn();
        }
    });
}

fn drag_corners(ui: &mut egui::Ui, photo: egui::Rect, corners: &mut [Vec2; 4]) {
    let place = |corner: Vec2| photo.lerp_inside(egui::vec2(corner.x, corner.y));
    for (i, corner) in corners.iter_mut().enumerate() {
        let reach = egui::Rect::from_center_size(place(*corner), egui::Vec2::splat(4.0 * HANDLE));
        let handle = ui.interact(reach, ui.id().with(i), egui::Sense::drag()).on_hover_cursor(egui::CursorIcon::Grab);
        if let Some(at) = handle.interact_pointer_pos() {
            let share = (at - photo.min) / photo.size();
            *corner = Vec2::new(share.x, share.y).clamp(Vec2::ZERO, Vec2::ONE);
        }
    }
    let stroke = egui::Stroke::new(2.0_f32, MARK);
    ui.painter().add(egui::Shape::closed_line(corners.map(place).to_vec(), stroke));
    corners
        .iter()
        .for_each(|&corner| _ = ui.painter().circle(place(corner), HANDLE, MARK.gamma_multiply(0.35), stroke));
}
