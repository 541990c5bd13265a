//! Paints the overlay's shapes and labels with egui.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, vec2};

use super::{
    model::overlay::{Form, Ink, LabelView, PinView, Shape},
    theme,
};

/// A painter, and the place in the window from which a view's positions are measured.
#[derive(Clone, Copy)]
pub(super) struct Easel<'a> {
    pub(super) painter: &'a egui::Painter,
    pub(super) origin: egui::Pos2,
}

impl Easel<'_> {
    pub(super) fn place(self, at: Vec2) -> egui::Pos2 {
        self.origin + vec2(at.x, at.y)
    }

    pub(super) fn position(self, at: egui::Pos2) -> Vec2 {
        Vec2::new(at.x - self.origin.x, at.y - self.origin.y)
    }

    pub(super) fn shape(self, shape: &Shape) {
        let fill = shape.fill.map_or(Color32::TRANSPARENT, |ink| self.colour(ink));
        let stroke = shape.stroke.map_or(egui::Stroke::NONE, |(width, ink)| (width, self.colour(ink)).into());
        let placed = |points: &[Vec2]| points.iter().map(|&at| self.place(at)).collect();
        match &shape.form {
            Form::Line(points) => self.painter.line(placed(points), stroke),
            Form::Polygon(points) => self.painter.add(egui::Shape::convex_polygon(placed(points), fill, stroke)),
            &Form::Circle(at, radius) => self.painter.circle(self.place(at), radius, fill, stroke),
        };
    }

    /// Over the picture, on a stalk.
    pub(super) fn label(self, label: &LabelView) {
        let (plate, paper) = self.plate(label, 13.0, vec2(14.0, 6.0), theme::PAPER);
        self.painter.vline(plate.center().x, plate.bottom()..=plate.bottom() + 6.0, (1.5, paper));
    }

    /// On the map.
    pub(super) fn name(self, label: &LabelView) {
        self.plate(label, 12.0, vec2(6.0, 2.0), theme::PAPER.gamma_multiply(0.6));
    }

    pub(super) fn pin(self, pin: &PinView) {
        let (at, font) = (self.place(pin.at), egui::FontId::proportional(13.0));
        if pin.is_named {
            let name = self.painter.layout_no_wrap(pin.name.clone(), font.clone(), theme::INK);
            let plate = egui::Rect::from_min_size(at - vec2(14.0, 14.0), vec2(name.size().x + 41.0, 28.0));
            self.painter.rect_filled(plate, 14, theme::PAPER);
            self.painter.galley(at + vec2(17.0, -name.size().y / 2.0), name, theme::INK);
        }
        self.painter.circle(at, 12.0, self.colour(if pin.lit { Ink::Route } else { Ink::Accent }), (2.0, theme::PAPER));
        self.painter.text(at, egui::Align2::CENTER_CENTER, pin.number, font, Color32::WHITE);
    }

    fn plate(self, label: &LabelView, size: f32, padding: egui::Vec2, paper: Color32) -> (egui::Rect, Color32) {
        let [paper, ink] = if label.lit { [self.colour(Ink::Accent), theme::PAPER] } else { [paper, theme::INK] }
            .map(|colour| colour.gamma_multiply(label.opacity));
        let font = egui::FontId::proportional(size);
        let mut job = egui::text::LayoutJob::simple(label.text.clone(), font, Color32::PLACEHOLDER, f32::INFINITY);
        job.halign = egui::Align::Center;
        let text = self.painter.layout_job(job);
        let plate = egui::Rect::from_center_size(self.place(label.at), text.size() + padding);
        self.painter.rect_filled(plate, 4, paper);
        self.painter.galley(plate.center_top() + vec2(0.0, padding.y / 2.0), text, ink);
        (plate, paper)
    }

    fn colour(self, ink: Ink) -> Color32 {
        match ink {
            Ink::Paper => theme::PAPER,
            Ink::Text => theme::INK,
            Ink::Faint => theme::FAINT_INK,
            Ink::Accent => theme::accent(self.painter.ctx()),
            Ink::Sight => self.colour(Ink::Accent).gamma_multiply(0.25),
            Ink::Route => theme::ROUTE,
            Ink::Alarm => theme::ALARM,
            Ink::Ghost => theme::GHOST,
        }
    }
}
