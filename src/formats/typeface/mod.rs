//! Text to glyphs in their places: font fallback, the order of mixed directions, and shaping. Whatever draws a name
//! starts here.

pub(crate) mod estimate;
mod face;
mod scripts;
mod wrapping;

use std::{
    ops::Range,
    sync::{Arc, LazyLock},
};

use glam::Vec2;
use harfrust::{Direction, Feature, ShapeOptions, Tag, UnicodeBuffer};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::UnicodeNormalization;

pub use self::face::{Face, Font};
pub(crate) use self::scripts::{has_right_to_left, is_invisible, is_right_to_left, needs_shaping, script_of};

/// Faces in the order in which they are asked for a letter.
#[derive(Clone, Debug)]
pub struct Typeface(Vec<Arc<Face>>);

/// One line of text, shaped. Lengths are in ems.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShapedLine {
    /// From left to right.
    pub glyphs: Vec<ShapedGlyph>,
    pub width: f32,
}

/// A glyph in its place on a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapedGlyph {
    /// An index among the typeface's faces.
    pub(crate) face: usize,
    /// 0 where no face has the letter.
    pub id: u16,
    /// From the left end of the baseline, with y up.
    pub(crate) at: Vec2,
    pub(crate) advance: f32,
    /// The byte of the text at which its letters begin. Glyphs that share it must stay together.
    pub cluster: usize,
    pub(crate) right_to_left: bool,
}

impl ShapedLine {
    /// Where each character of the line's `text` begins and ends. The letters of a ligature share its width.
    pub fn spans(&self, text: &str) -> Vec<[f32; 2]> {
        let (mut clusters, mut pen) = (Vec::new(), 0.0);
        for glyphs in self.glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
            let (left, right) = (pen, pen + glyphs.iter().map(|glyph| glyph.advance).sum::<f32>());
            clusters.push((glyphs[0].cluster, if glyphs[0].right_to_left { [right, left] } else { [left, right] }));
            pen = right;
        }
        clusters.sort_by_key(|&(start, _)| start);
        let ends = clusters.iter().skip(1).map(|&(start, _)| start).chain([text.len()]);
        let share = |(&(start, [from, to]), end): (&(usize, [f32; 2]), usize)| {
            let count = text[start..end].chars().count();
            (0..count).map(move |i| [i, i + 1].map(|i| from + (to - from) * i as f32 / count as f32))
        };
        clusters.iter().zip(ends).flat_map(share).collect()
    }
}

impl Default for Typeface {
    /// The built-in font alone. The browser's viewer has none, since a site's fonts are files of their own.
    fn default() -> Self {
        if cfg!(target_family = "wasm") {
            return Self(Vec::new());
        }
        static BUILT_IN: LazyLock<Typeface> = LazyLock::new(|| Typeface(Vec::new()).with(vec![Font::built_in()]));
        BUILT_IN.clone()
    }
}

impl FromIterator<Face> for Typeface {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        Self(faces.into_iter().map(Arc::new).collect())
    }
}

impl Typeface {
    /// With these fonts for the letters that it lacks. One that cannot be read adds nothing.
    pub fn with(self, fonts: Vec<Font>) -> Self {
        self.then(&fonts.into_iter().filter_map(|font| Face::new(Arc::new(font.bytes), font.index)).collect())
    }

    /// With the faces of `other` after its own.
    pub(crate) fn then(mut self, other: &Self) -> Self {
        self.0.extend_from_slice(&other.0);
        self
    }

    pub(crate) fn face(&self, index: usize) -> &Face {
        &self.0[index]
    }

    /// The characters of `text` that should show and that no face has.
    pub(crate) fn lacking(&self, text: &str) -> String {
        text.nfc().filter(|&letter| !is_invisible(letter) && !self.0.iter().any(|face| face.has(letter))).collect()
    }

    /// A line by itself, whose first letter sets its direction.
    pub fn shape(&self, text: &str) -> ShapedLine {
        self.shape_in(text, is_right_to_left(text))
    }

    /// A line of a paragraph that runs in the given direction.
    pub(crate) fn shape_in(&self, text: &str, right_to_left: bool) -> ShapedLine {
        self.shape_with(text, right_to_left, &[])
    }

    /// With no optional ligatures or kerning, for letters that will be stacked or reversed.
    pub(crate) fn shape_apart(&self, text: &str) -> ShapedLine {
        let off = [b"liga", b"clig", b"kern"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
        self.shape_with(text, is_right_to_left(text), &off)
    }

    fn shape_with(&self, text: &str, right_to_left: bool, features: &[Feature]) -> ShapedLine {
        let mut line = ShapedLine::default();
        if text.is_empty() || self.0.is_empty() {
            return line;
        }
        let bidi = ParagraphBidiInfo::new(text, Some(if right_to_left { Level::rtl() } else { Level::ltr() }));
        let (levels, runs) = bidi.visual_runs(0..text.len());
        for run in runs {
            let (mut pieces, backwards) = (self.pieces(text, run.clone()), levels[run.start].is_rtl());
            if backwards {
                pieces.reverse();
            }
            for (face, range) in pieces {
                let mut buffer = UnicodeBuffer::new();
                for (offset, letter) in text[range.clone()].char_indices() {
                    let is_blank = letter.is_control() || (letter.is_whitespace() && !self.0[face].has(letter));
                    buffer.add(if is_blank { ' ' } else { letter }, (range.start + offset) as u32);
                }
                // A letter joins its neighbour even when that comes from another font.
                buffer.set_pre_context(&text[..range.start]);
                buffer.set_post_context(&text[range.end..]);
                buffer.set_direction(if backwards { Direction::RightToLeft } else { Direction::LeftToRight });
                buffer.guess_segment_properties();
                self.append(&mut line, face, buffer, features);
            }
        }
        line
    }

    fn append(&self, line: &mut ShapedLine, face: usize, buffer: UnicodeBuffer, features: &[Feature]) {
        let Some(shaper) = self.0[face].shaper() else { return };
        let right_to_left = buffer.direction() == Direction::RightToLeft;
        let shaped = shaper.shape(buffer, ShapeOptions::new().features(features));
        let ems = |units: i32| units as f32 / shaper.units_per_em().max(1) as f32;
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let (at, advance) =
                (Vec2::new(line.width + ems(position.x_offset), ems(position.y_offset)), ems(position.x_advance));
            line.glyphs.push(ShapedGlyph {
                face,
                id: info.glyph_id as u16,
                at,
                advance,
                cluster: info.cluster as usize,
                right_to_left,
            });
            line.width += advance;
        }
    }

    /// A run of one direction, cut wherever the script or the face changes.
    fn pieces(&self, text: &str, run: Range<usize>) -> Vec<(usize, Range<usize>)> {
        let (mut pieces, mut script): (Vec<(usize, Range<usize>)>, _) = (Vec::new(), None);
        for (own, word) in scripts::words(text, run) {
            let face_for = |part: &Range<usize>| {
                // The shaper joins a letter and its accent wherever the face has them as one.
                let shown = || text[part.clone()].nfc().filter(|&letter| !is_invisible(letter));
                self.0.iter().position(|face| shown().all(|letter| face.has(letter)))
            };
            // A word looks best in one face, and only there can its letters form ligatures.
            let parts = if face_for(&word).is_some() { vec![word] } else { scripts::letters(text, word) };
            for part in parts {
                let base = text[part.clone()].chars().next().unwrap_or(' ');
                let face = face_for(&part).or_else(|| self.0.iter().position(|face| face.has(base))).unwrap_or(0);
                match pieces.last_mut() {
                    Some((last, range)) if *last == face && (own.is_none() || own == script) => range.end = part.end,
                    _ => {
                        pieces.push((face, part));
                        script = own;
                    }
                }
            }
        }
        pieces
    }
}
