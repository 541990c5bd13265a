//! Captions, photos and credits, each on a card of paper.

use glam::Vec2;
use image::{DynamicImage, RgbaImage, imageops::FilterType};

use super::paint::{self, FAINT_INK, INK};
use crate::{
    formats::{
        style::Colour,
        typeface::{Typeface, is_right_to_left},
    },
    geometry::lettering::Lettering,
};

/// Lines of a stop's text that show at once; more follow on further cards.
const LINES_AT_ONCE: usize = 4;
const LEADING: f32 = 1.36;

/// Draws the cards that lie over a video. Sizes are in `unit`s, which are pixels at 720p.
pub(crate) struct CardRenderer {
    pub(crate) typeface: Typeface,
    /// Of titles.
    pub(crate) accent: Colour,
    pub(crate) unit: f32,
    /// Pixels across the widest card.
    pub(crate) width: f32,
}

#[derive(Clone)]
struct Line {
    text: String,
    size: f32,
    ink: Colour,
    /// The direction of its paragraph.
    right_to_left: bool,
}

impl CardRenderer {
    /// At least one card.
    pub(crate) fn caption(&self, heading: &str, title: &str, text: &str) -> Vec<RgbaImage> {
        let head = [self.at_most(1, heading, 15.0, FAINT_INK), self.at_most(2, title, 31.0, self.accent)].concat();
        let body = self.wrap(text, 21.0, INK);
        let even_share = body.len().div_ceil(body.len().div_ceil(LINES_AT_ONCE).max(1));
        let pages = if body.is_empty() { vec![&body[..]] } else { body.chunks(even_share).collect() };
        pages.into_iter().map(|page| self.card(&[&head, page].concat(), 18.0)).collect()
    }

    pub(crate) fn notice(&self, text: &str) -> RgbaImage {
        self.card(&self.at_most(1, text, 20.0, self.accent), 13.0)
    }

    /// Never shortened, since a licence asks for it.
    pub(crate) fn credit(&self, text: &str) -> Option<RgbaImage> {
        let lines = self.wrap(text, 13.0_f32.max(9.0 / self.unit), INK);
        (!lines.is_empty()).then(|| self.card(&lines, 6.0))
    }

    /// The picture, made to fit in `room` pixels, with a border.
    pub(crate) fn mounted(&self, picture: RgbaImage, room: Vec2) -> RgbaImage {
        let border = (5.0 * self.unit).round();
        let room = room.max(Vec2::ONE).as_uvec2();
        let picture = DynamicImage::from(picture).resize(room.x, room.y, FilterType::Triangle).into_rgba8();
        let mut card = paint::paper(paint::size_of(&picture) + 2.0 * border, border);
        paint::lay(&mut card, &picture, Vec2::splat(border), 1.0);
        card
    }

    /// Up to three lines in the middle of a `ground` that is made for their size; none if there is no text.
    pub(super) fn centred(
        &self,
        text: &str,
        size: f32,
        ink: Colour,
        ground: impl Fn(Vec2) -> RgbaImage,
    ) -> Option<RgbaImage> {
        let lines = Some(self.at_most(3, text, size, ink)).filter(|lines| !lines.is_empty())?;
        let letterings: Vec<Lettering> = lines.iter().map(|line| self.set(line)).collect();
        let width = letterings.iter().map(Lettering::width).fold(0.0, f32::max);
        // Arabic reaches farther above and below its line than the leading allows.
        let size = lines[0].size;
        let mut card = ground(Vec2::new(width + size * 0.2, size * (LEADING * lines.len() as f32 + 0.2)));
        let middle = paint::size_of(&card) / 2.0;
        for (i, lettering) in letterings.iter().enumerate() {
            let top = middle.y + size * LEADING * (i as f32 - lines.len() as f32 / 2.0);
            lettering.write(&mut card, [middle.x - lettering.width() / 2.0, (top + size).round()], ink.0);
        }
        Some(card)
    }

    fn set(&self, line: &Line) -> Lettering<'_> {
        Lettering::in_paragraph(&self.typeface, &line.text, line.size, line.right_to_left)
    }

    fn card(&self, lines: &[Line], margin: f32) -> RgbaImage {
        let margin = Vec2::new(1.0, 0.62) * margin * self.unit;
        let letterings: Vec<Lettering> = lines.iter().map(|line| self.set(line)).collect();
        let width = letterings.iter().map(Lettering::width).fold(0.0, f32::max);
        let height = lines.iter().map(|line| line.size * LEADING).sum();
        let mut card = paint::paper(Vec2::new(width, height) + 2.0 * margin, margin.x * 0.6);
        let mut top = margin.y;
        for (line, lettering) in lines.iter().zip(letterings) {
            let left = margin.x + if line.right_to_left { width - lettering.width() } else { 0.0 };
            lettering.write(&mut card, [left, (top + line.size).round()], line.ink.0);
            top += line.size * LEADING;
        }
        card
    }

    fn at_most(&self, count: usize, text: &str, size: f32, ink: Colour) -> Vec<Line> {
        let mut lines = self.wrap(text, size, ink);
        if lines.len() > count {
            lines.truncate(count);
            lines[count - 1].text.push('…');
        }
        lines
    }

    fn wrap(&self, text: &str, size: f32, ink: Colour) -> Vec<Line> {
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let (size, right_to_left) = (size * self.unit, is_right_to_left(&text));
        let lines = self.typeface.wrap(&text, self.width / size).into_iter();
        lines.map(|text| Line { text: text.to_owned(), size, ink, right_to_left }).collect()
    }
}
