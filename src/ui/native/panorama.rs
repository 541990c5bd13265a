//! Draws a panorama photo over the whole window, and the offer of one.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui, UiSystems,
    controls::Controls,
    model::{PanoramaView, UiAction, ViewModel},
    photos::{self, PhotoCache},
    theme,
};
use crate::{
    campus::{Pose, heading_of, turn_between},
    plugins::shared::Eye,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PhotoCache>()
        .add_systems(EguiPrimaryContextPass, (photos::collect, draw).chain().in_set(UiSystems::Panels));
}

fn draw(gui: Res<Gui>, view: Res<ViewModel>, mut controls: Controls) {
    if let Some(button) = view.panorama.as_ref().map(|shown| &shown.close).or(view.panorama_offer.as_ref()) {
        let place = gui.standing(&button.label, egui::Align::Center).order(egui::Order::Foreground);
        place.show(&gui, |ui| controls.button(ui, button));
    }
    let Some(shown) = &view.panorama else { return };
    let texture = match controls.photos.panorama(&shown.file) {
        Ok(Some(texture)) => texture,
        Ok(None) => return,
        Err(()) => return controls.send(UiAction::PanoramaRead(None)),
    };
    controls.send(UiAction::PanoramaRead(Some(texture.aspect_ratio())));
    let place = theme::place("panorama", egui::Align2::LEFT_TOP, [0.0; 2]);
    gui.move_to_top(place.layer());
    place.show(&gui, |ui| {
        let (rect, response) = ui.allocate_exact_size(gui.content_rect().size(), egui::Sense::DRAG);
        let by = response.drag_delta() / rect.height();
        let zoom = ui.input(|input| (input.smooth_scroll_delta.y / 400.0).exp() * input.zoom_delta());
        controls.send(UiAction::LookRound { by: Vec2::new(-by.x, by.y), zoom });
        ui.painter().add(wrap(rect, shown, texture.id()));
    });
}

/// How far down the photo a ray meets it.
fn depth(ray: Vec3, cylinder: Option<f32>) -> f32 {
    let above = cylinder.map_or(ray.y.asin() / PI, |height| ray.y / ray.xz().length().max(1e-3) / height);
    (0.5 - above).clamp(0.001, 0.999)
}

/// A grid over the window whose corners look into the photo.
fn wrap(rect: egui::Rect, shown: &PanoramaView, texture: egui::TextureId) -> egui::Mesh {
    const CELLS: UVec2 = UVec2::new(40, 24);
    let pose = Pose { heading: shown.heading, pitch: shown.pitch, ..default() };
    let eye = Eye { pose, field_of_view: shown.field_of_view };
    let (mut mesh, size) = (egui::Mesh::with_texture(texture), Vec2::new(rect.width(), rect.height()));
    for (y, x) in (0..=CELLS.y).flat_map(|y| (0..=CELLS.x).map(move |x| (y, x))) {
        let at = UVec2::new(x, y).as_vec2() / CELLS.as_vec2() * size;
        let ray = eye.ray(size, at);
        // Measured from the line of sight, so that the photo's seam never falls inside a cell.
        let heading = eye.pose.heading + turn_between(eye.pose.heading, heading_of(ray.xz()));
        let (pos, uv) =
            (rect.min + egui::vec2(at.x, at.y), egui::pos2(0.5 + heading / TAU, depth(ray, shown.cylinder)));
        mesh.vertices.push(egui::epaint::Vertex { pos, uv, color: egui::Color32::WHITE });
        if x > 0 && y > 0 {
            let (last, row) = (mesh.vertices.len() as u32 - 1, CELLS.x + 1);
            mesh.indices.extend([last, last - 1, last - row, last - 1, last - row - 1, last - row]);
        }
    }
    mesh
}
