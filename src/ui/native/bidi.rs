//! Right-to-left text in the interface.
//!
//! egui shapes each word but sets the words from left to right. So once a frame is laid out, any text that has a
//! right-to-left letter is drawn again in the room that egui gave it, as signs and captions are.

use std::{hash::BuildHasher, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Color32, FontFamily, Galley, Shape, epaint::TextShape};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    Gui,
    caret::{self, LetterBox},
};
use crate::{
    formats::typeface::{Face, Typeface, has_right_to_left, is_right_to_left},
    geometry::lettering::Lettering,
};

/// Pixels across the widest picture of a line; every graphics driver allows this many.
const WIDEST: usize = 2048;

/// The pictures of the text that the last frame showed.
#[derive(Default)]
pub(crate) struct LinePictures {
    /// egui's own fonts, and how many there were.
    typeface: Option<(usize, Typeface)>,
    /// By the hash of a text's layout.
    lines: FxHashMap<u64, Vec<Line>>,
}

/// A row of a text, placed in its galley.
struct Line {
    place: egui::Rect,
    picture: egui::TextureHandle,
    letters: Vec<LetterBox>,
}

pub(crate) fn reorder(gui: Res<Gui>, mut pictures: Local<LinePictures>) {
    let layers: Vec<egui::LayerId> = gui.memory(|memory| memory.areas().visible_layer_ids().into_iter().collect());
    let mut texts = Vec::new();
    gui.graphics(|graphics| {
        for (layer, list) in layers.into_iter().filter_map(|layer| Some((layer, graphics.get(layer)?))) {
            texts.extend(list.all_entries().enumerate().filter_map(|(i, drawn)| match &drawn.shape {
                Shape::Text(text) if has_right_to_left(text.galley.text()) => Some((layer, i, text.clone())),
                _ => None,
            }));
        }
    });
    let mut last = std::mem::take(&mut pictures.lines);
    if texts.is_empty() {
        return;
    }
    let count = gui.fonts(|fonts| fonts.definitions().font_data.len());
    if pictures.typeface.take_if(|(known, _)| *known != count).is_some() {
        last.clear();
    }
    let LinePictures { typeface, lines } = &mut *pictures;
    let (_, typeface) = typeface.get_or_insert_with(|| (count, typeface_of(&gui)));
    for (layer, i, text) in texts {
        let key = FxBuildHasher.hash_one((&text.galley.job, text.galley.pixels_per_point.to_bits()));
        let lines =
            lines.entry(key).or_insert_with(|| last.remove(&key).unwrap_or_else(|| draw(&gui, typeface, &text.galley)));
        let letters = || lines.iter().flat_map(|line| &line.letters).copied().collect();
        let selection = caret::follow(&gui, layer, i, &text, letters);
        let shape = in_place_of(text, lines, selection);
        gui.graphics_mut(|graphics| {
            graphics.entry(layer).mutate_shape(egui::layers::ShapeIdx(i), |drawn| drawn.shape = shape)
        });
    }
}

fn typeface_of(context: &egui::Context) -> Typeface {
    context.fonts(|fonts| {
        let all = fonts.definitions();
        let files = all.families.get(&FontFamily::Proportional).into_iter().flatten();
        files
            .filter_map(|name| all.font_data.get(name))
            .filter_map(|file| Face::new(file.clone(), file.index))
            .collect()
    })
}

/// The text's lines, each with its first character's number and the direction of its paragraph, in no more rows than
/// egui made room for.
fn rows(typeface: &Typeface, galley: &Galley, size: f32) -> Vec<(String, usize, bool)> {
    let whole = galley.text();
    let wrapped = |width: f32| -> Vec<(String, usize, bool)> {
        let paragraph = |text| {
            let (mut lines, right_to_left) = (typeface.wrap(text, width / size), is_right_to_left(text));
            // A space that has just been typed takes up room too.
            if lines.len() <= 1 {
                lines = vec![text];
            }
            let before = |line: &str| whole[..line.as_ptr().addr() - whole.as_ptr().addr()].chars().count();
            lines.into_iter().map(move |line| (line.to_owned(), before(line), right_to_left))
        };
        whole.split('\n').flat_map(paragraph).collect()
    };
    if galley.elided {
        let mut lines = wrapped(galley.rect.width() - size / 2.0);
        lines.truncate(galley.rows.len());
        lines.last_mut().into_iter().for_each(|(line, ..)| line.push('…'));
        return lines;
    }
    // The two measure a little differently, and no word may be lost for that.
    let mut tries = [1.02, 1.1, 1.3, 2.0].into_iter().map(|slack| wrapped(galley.rect.width() * slack));
    tries.find(|lines| lines.len() <= galley.rows.len()).unwrap_or_else(|| wrapped(f32::INFINITY))
}

/// White pictures, to be tinted.
fn draw(context: &egui::Context, typeface: &Typeface, galley: &Galley) -> Vec<Line> {
    let (scale, room) = (galley.pixels_per_point, galley.rect);
    let size = galley.job.sections.first().map_or(14.0, |section| section.format.font_id.size);
    // Marks reach well above and below a row.
    let em = (size * scale).ceil();
    let (origin, weight) = (Vec2::new(em, 2.0 * em), context.fonts(|fonts| fonts.options().color_transfer_function));
    let line = |((text, first, right_to_left), row): ((String, usize, bool), &egui::epaint::text::PlacedRow)| {
        let lettering = Lettering::in_paragraph(typeface, &text, size * scale, right_to_left);
        let [width, height] = [((lettering.width() + 2.0 * em) as usize).min(WIDEST), (3.0 * em) as usize];
        let mut covered = vec![0.0_f32; width * height];
        lettering.cover(origin, |x, y, cover| {
            if (x as usize) < width && (y as usize) < height {
                covered[y as usize * width + x as usize] += cover;
            }
        });
        let pixels = covered.into_iter().map(|cover| weight.color_from_coverage(cover.min(1.0))).collect();
        let share = match galley.job.halign {
            Align::Min if right_to_left => 1.0,
            align => align.to_factor(),
        };
        let left = room.left() + share * (room.width() - lettering.width() / scale);
        let baseline = row.pos.y + row.glyphs.first().map_or(size, |glyph| glyph.font_ascent);
        let corner = egui::pos2(left - origin.x / scale, baseline - origin.y / scale);
        let place = egui::Rect::from_min_size(corner, egui::vec2(width as f32, height as f32) / scale);
        let picture = context.load_texture("line", egui::ColorImage::new([width, height], pixels), default());
        let mut spans = lettering.spans(&text);
        // The break or the end that follows the line.
        spans.push([spans.last().map_or(0.0, |span| span[1]); 2]);
        let letter = |(number, span): (usize, [f32; 2])| LetterBox {
            number,
            across: span.map(|x| left + x / scale),
            down: row.rect().y_range(),
        };
        Line { place, picture, letters: (first..).zip(spans).map(letter).collect() }
    };
    rows(typeface, galley, size).into_iter().zip(&galley.rows).map(line).collect()
}

/// The text with our lines for its glyphs. Its colour and any underline stay. A field brings a `selection` of its own.
fn in_place_of(mut text: TextShape, lines: &[Line], selection: Option<Shape>) -> Shape {
    // egui gives selected letters another colour, but a line's picture has only one.
    let unselected = text.galley.job.sections.first().filter(|_| selection.is_some()).map(|own| own.format.color);
    let (mut own, scale) = (unselected, text.galley.pixels_per_point);
    for row in &mut Arc::make_mut(&mut text.galley).rows {
        let visuals = &mut Arc::make_mut(&mut row.row).visuals;
        for vertex in &mut visuals.mesh.vertices[visuals.glyph_vertex_range.clone()] {
            own.get_or_insert(vertex.color);
            vertex.pos = egui::Pos2::ZERO;
        }
    }
    let own = own.filter(|&colour| colour != Color32::PLACEHOLDER).unwrap_or(text.fallback_color);
    let tint = text.override_text_color.unwrap_or(own).gamma_multiply(text.opacity_factor);
    let (whole, offset) = (egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)), text.pos.to_vec2());
    let picture = |Line { place, picture, .. }: &Line| {
        let corner = ((place.min + offset) * scale).round() / scale;
        Shape::image(picture.id(), egui::Rect::from_min_size(corner, place.size()), whole, tint)
    };
    Shape::Vec(std::iter::once(selection.unwrap_or(Shape::Text(text))).chain(lines.iter().map(picture)).collect())
}
