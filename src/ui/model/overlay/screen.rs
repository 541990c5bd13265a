//! The window in points, and the parts of it that panels cover.

use bevy::{ecs::system::SystemParam, prelude::*, window::PrimaryWindow};

use crate::plugins::shared::{InputCapture, Pointer};

/// Logical pixels in a point, as the face has them.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct TextScale(pub f32);

impl Default for TextScale {
    fn default() -> Self {
        Self(1.0)
    }
}

#[derive(SystemParam)]
pub(super) struct Screen<'w, 's> {
    scale: Res<'w, TextScale>,
    pub(super) pointer: Res<'w, Pointer>,
    capture: Res<'w, InputCapture>,
    window: Option<Single<'w, 's, &'static Window, With<PrimaryWindow>>>,
}

impl Screen<'_, '_> {
    pub(super) fn size(&self) -> Vec2 {
        self.points(self.pointer.window_size)
    }

    pub(super) fn rect(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size())
    }

    pub(super) fn points(&self, pixels: Vec2) -> Vec2 {
        pixels / self.scale.0
    }

    /// Pixels of a map's picture in a point. No eye gains by more than two.
    pub(super) fn density(&self) -> f32 {
        (self.window.as_ref().map_or(1.0, |window| window.scale_factor()) * self.scale.0).min(2.0)
    }

    /// The panels, but not what fills the whole window.
    pub(super) fn covered(&self) -> Vec<Rect> {
        let areas = self.capture.areas.iter().map(|own| Rect { min: self.points(own.min), max: self.points(own.max) });
        areas.filter(|area| area.size().cmplt(self.size() - 2.0).any()).collect()
    }

    /// A large part of the window that no panel covers.
    pub(super) fn free(&self) -> Rect {
        let area = |rect: &Rect| rect.size().max(Vec2::ZERO).element_product();
        let mut panels = self.covered();
        panels.sort_by(|a, b| area(b).total_cmp(&area(a)));
        panels.into_iter().fold(self.rect(), |free @ Rect { min, max }, panel| {
            let sides = [
                Rect { min: min.with_x(panel.max.x), max },
                Rect { min: min.with_y(panel.max.y), max },
                Rect { min, max: max.with_x(panel.min.x) },
                Rect { min, max: max.with_y(panel.min.y) },
            ];
            let best = sides.into_iter().max_by(|a, b| area(a).total_cmp(&area(b)));
            best.filter(|best| overlap(free, panel) && best.size().min_element() > 80.0).unwrap_or(free)
        })
    }
}

pub(super) fn overlap(a: Rect, b: Rect) -> bool {
    !a.intersect(b).is_empty()
}
