//! Where panels go, so that none covers another in a window of any size.
//!
//! What lies along the bottom stacks upward. Panels hang from the top, and scroll rather than reach that stack.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Rangef, Ui};

use super::{
    Gui,
    theme::{self, COLUMN_WIDTH, GAP},
};

/// Of a panel at the top right.
const CORNER_WIDTH: f32 = 300.0;
/// Points across and down. A narrow window has one column, and a short one little room under its panels.
const NARROW: f32 = 660.0;
const SHORT: f32 = 640.0;
const TIGHT: f32 = 860.0;
const WIDEST_COLUMN: f32 = 440.0;

/// The order in which things are stacked at the bottom.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FooterSystems {
    Bar,
    Tools,
    Corners,
    Advice,
}

fn floor(stack: &[egui::Rect], span: Rangef, bottom: f32) -> f32 {
    let below = stack.iter().filter(|rect| rect.x_range().intersects(span.expand(GAP / 4.0)));
    below.map(egui::Rect::top).fold(bottom, f32::min) - GAP / 2.0
}

impl Gui {
    pub(super) fn is_narrow(&self) -> bool {
        self.content_rect().width() < NARROW
    }

    pub(super) fn is_short(&self) -> bool {
        self.content_rect().height() < SHORT
    }

    /// Of what is in the left column.
    pub(super) fn column_width(&self) -> f32 {
        if self.is_narrow() { theme::fitted(self, WIDEST_COLUMN) } else { COLUMN_WIDTH }
    }

    /// The level on which the next thing at the bottom would stand.
    pub(super) fn floor_at(&self, span: Rangef) -> f32 {
        floor(&self.foot, span, self.content_rect().bottom())
    }

    /// Points from `top` down to the stack.
    pub(super) fn room_at(&self, span: Rangef, top: f32) -> f32 {
        floor(&self.last_foot, span, self.content_rect().bottom()) - top
    }

    /// A place on top of the stack. What is shown there should be added to `foot`.
    pub(super) fn standing(&self, name: &str, side: Align) -> egui::Area {
        let screen = self.content_rect();
        let span = self.memory(|memory| memory.area_rect(egui::Id::new(name))).unwrap_or(screen).x_range();
        let offset = [GAP * (1.0 - 2.0 * side.to_factor()), self.floor_at(span) - screen.bottom()];
        theme::place(name, Align2([side, Align::Max]), offset)
    }

    /// Whether the left column and a sheet at the top right together leave too little of the campus to work on.
    pub(super) fn is_tight(&self) -> bool {
        self.content_rect().width() < TIGHT
    }

    /// The height that is left for what is on the next sheet of the left column.
    pub(super) fn column_room(&self) -> f32 {
        self.room_at(Rangef::new(GAP, GAP + self.column_width() + theme::MARGINS), self.column) - theme::MARGINS
    }

    /// The next sheet of the left column, if there is room for one; returns the level of the one after it.
    pub(super) fn column_sheet(&self, name: &str, contents: impl FnOnce(&mut Ui)) -> f32 {
        let (place, width) = (theme::place(name, Align2::LEFT_TOP, [GAP, self.column]), self.column_width());
        let room = self.column_room() + theme::MARGINS;
        if room < theme::LEAST_LIST + theme::MARGINS {
            return self.column;
        }
        theme::sheet_within(self, place, [width, room], contents).bottom() + GAP / 2.0
    }

    /// A sheet at the top right, or in a narrow window's one column. `contents` is told the height that it may take.
    pub(super) fn corner_sheet(&self, name: &str, contents: impl FnOnce(&mut Ui, f32)) {
        let (anchor, left, top, width) = if self.is_narrow() {
            (Align2::LEFT_TOP, GAP, self.column, self.column_width())
        } else {
            (Align2::RIGHT_TOP, -GAP, GAP, CORNER_WIDTH)
        };
        let span =
            anchor.x().align_size_within_range(width + theme::MARGINS, self.content_rect().x_range().shrink(GAP));
        let (place, room) = (theme::place(name, anchor, [left, top]), self.room_at(span, top));
        self.move_to_top(place.layer());
        theme::sheet_within(self, place, [width, room], |ui| contents(ui, room - theme::MARGINS));
    }
}
