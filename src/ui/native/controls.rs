//! Draws the parts that the views share, and tells the model what is pressed.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Ui, vec2};

use super::{
    model::{ButtonView, Icon, UiAction},
    photos::PhotoCache,
    theme,
};
use crate::plugins::shared::{Kiosk, Notice};

/// Sends the [`UiAction`]s of whatever it draws.
#[derive(SystemParam)]
pub(crate) struct Controls<'w> {
    asked: MessageWriter<'w, UiAction>,
    pub(super) notices: MessageWriter<'w, Notice>,
    pub(super) photos: ResMut<'w, PhotoCache>,
    pub(super) kiosk: Option<Res<'w, Kiosk>>,
}

impl Controls<'_> {
    pub(crate) fn send(&mut self, action: UiAction) {
        self.asked.write(action);
    }

    pub(crate) fn button(&mut self, ui: &mut Ui, button: &ButtonView) {
        let response = match button.primary {
            true => theme::primary(ui, text_of(button)),
            false => ui
                .add_enabled(button.enabled, egui::Button::new(text_of(button)).selected(button.pressed == Some(true))),
        };
        self.hear(response, button);
    }

    /// One that shows its shape only under the pointer.
    pub(crate) fn quiet(&mut self, ui: &mut Ui, button: &ButtonView) {
        let response = match button.icon {
            Some(Icon::Swap) => theme::sign(ui, &SWAP),
            Some(Icon::Plus) => theme::sign(ui, &[vec2(6.0, 0.0), vec2(0.0, 6.0)].map(|arm| [-arm, arm])),
            Some(Icon::Minus) => theme::sign(ui, &[[vec2(-6.0, 0.0), vec2(6.0, 0.0)]]),
            Some(Icon::Close) => theme::sign(ui, &[vec2(5.0, -5.0), vec2(5.0, 5.0)].map(|arm| [-arm, arm])),
            _ => {
                ui.add_enabled(button.enabled, egui::Button::selectable(button.pressed == Some(true), text_of(button)))
            }
        };
        self.hear(response, button);
    }

    /// Buttons that go on to another line if they have to, and whatever `more` adds after them.
    pub(crate) fn row(&mut self, ui: &mut Ui, buttons: &[ButtonView], more: impl FnOnce(&mut Self, &mut Ui)) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            buttons.iter().for_each(|button| self.button(ui, button));
            more(self, ui);
        });
    }

    pub(super) fn hear(&mut self, response: egui::Response, button: &ButtonView) {
        let name = if text_of(button) != button.label || button.icon == Some(Icon::Swap) { &*button.label } else { "" };
        let tip = format!("{name}   {}", button.hint);
        if response.clicked() {
            self.send(button.action.clone());
        }
        if !tip.trim().is_empty() && !response.ctx.input(|input| input.any_touches()) {
            response.on_hover_text(tip.trim());
        }
    }
}

/// An arrow up beside an arrow down.
const SWAP: [[egui::Vec2; 2]; 6] = [
    [vec2(-3.5, 6.0), vec2(-3.5, -6.0)],
    [vec2(-6.5, -3.0), vec2(-3.5, -6.0)],
    [vec2(-0.5, -3.0), vec2(-3.5, -6.0)],
    [vec2(3.5, -6.0), vec2(3.5, 6.0)],
    [vec2(6.5, 3.0), vec2(3.5, 6.0)],
    [vec2(0.5, 3.0), vec2(3.5, 6.0)],
];

fn text_of(button: &ButtonView) -> &str {
    match button.icon {
        Some(Icon::RotateLeft) => "⟲",
        Some(Icon::RotateRight) => "⟳",
        Some(Icon::Previous) => "⏮",
        Some(Icon::Next) => "⏭",
        Some(Icon::Play) => "▶",
        Some(Icon::Pause) => "⏸",
        Some(Icon::Plus) => "+",
        Some(Icon::Minus) => "−",
        Some(Icon::Close) => "×",
        _ => &button.label,
    }
}
