//! The thumb stick, for a visitor with no keys.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui, input::EguiContextPointerTouchId};

use super::{Gui, layout::FooterSystems, model::ViewModel, theme};
use crate::plugins::shared::{InputCapture, Pointer, Stick};

const RADIUS: f32 = 52.0;
const KNOB: f32 = 23.0;
/// Points from the window's edge, where a phone has gestures of its own.
const INSET: f32 = 24.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(FooterSystems::Corners));
}

fn draw(
    mut gui: ResMut<Gui>,
    mut overlay: ResMut<InputCapture>,
    pointer: Res<Pointer>,
    view: Res<ViewModel>,
    mut finger: Single<&mut EguiContextPointerTouchId>,
    mut was_held: Local<bool>,
) {
    // egui follows only the first finger, so it has to forget the thumb before another can press a button.
    let is_held = pointer.stick != Vec2::ZERO;
    finger.pointer_touch_id.take_if(|_| is_held && !*was_held);
    *was_held = is_held;
    if !view.stick || gui.crowded {
        return;
    }
    let floor = gui.floor_at(egui::Rangef::new(INSET, INSET + 2.0 * RADIUS)) - 8.0;
    let centre = egui::pos2(INSET + RADIUS, floor - RADIUS);
    let painter = gui.layer_painter(egui::LayerId::background());
    painter.circle(centre, RADIUS, theme::PAPER.gamma_multiply(0.4), (2.0, theme::PAPER));
    for way in [egui::Vec2::UP, egui::Vec2::DOWN, egui::Vec2::LEFT, egui::Vec2::RIGHT] {
        let tip = centre + way * (RADIUS - 9.0);
        painter.line(
            vec![tip - (way + way.rot90()) * 6.0, tip, tip - (way - way.rot90()) * 6.0],
            (2.0, theme::accent(painter.ctx())),
        );
    }
    let push = pointer.stick.clamp_length_max(1.0) * RADIUS;
    painter.circle(centre + egui::vec2(push.x, push.y), KNOB, theme::accent(painter.ctx()), (2.0, theme::PAPER));
    let zoom = gui.zoom_factor();
    overlay.stick = Some(Stick { centre: Vec2::new(centre.x, centre.y) * zoom, radius: RADIUS * zoom });
    gui.foot.push(egui::Rect::from_center_size(centre, egui::Vec2::splat(2.0 * RADIUS)));
}
