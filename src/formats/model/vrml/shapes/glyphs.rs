//! Letters as triangles.

use std::sync::{Arc, LazyLock};

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve, Point};
use epaint_default_fonts::{HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
use geo::{Area, Contains, LineString, Polygon, TriangulateEarcut, Winding};
use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::formats::typeface::{Face, ShapedGlyph, Typeface};

/// Straight pieces along each curve of an outline.
const PIECES: usize = 3;

/// The proportional typeface, and the typewriter's.
static BUILT_IN: LazyLock<[Typeface; 2]> = LazyLock::new(|| {
    [[UBUNTU_LIGHT, HACK_REGULAR, NOTO_EMOJI_REGULAR], [HACK_REGULAR, UBUNTU_LIGHT, NOTO_EMOJI_REGULAR]]
        .map(|files| files.into_iter().filter_map(|file| Face::new(Arc::new(file), 0)).collect())
});

/// The style of lettering that a FontStyle asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FontFace {
    pub(crate) typewriter: bool,
    pub(crate) bold: bool,
}

/// One glyph as triangles. In ems, from the start of its baseline.
#[derive(Default)]
pub(crate) struct Glyph {
    pub(crate) points: Vec<Vec2>,
    pub(crate) indices: Vec<u32>,
    /// How much wider it is for having been thickened.
    pub(crate) weight: f32,
}

/// A world's fonts, and the glyphs that have been made from them.
pub(crate) struct Glyphs<'a> {
    /// For the letters that the built-in fonts lack.
    fallback: &'a Typeface,
    made: FxHashMap<(FontFace, usize, u16), Arc<Glyph>>,
}

impl<'a> Glyphs<'a> {
    pub(crate) fn new(fallback: &'a Typeface) -> Self {
        Self { fallback, made: FxHashMap::default() }
    }

    /// The characters of `text` that need a fallback.
    pub(crate) fn lacking(text: &str) -> String {
        BUILT_IN[0].lacking(text)
    }

    pub(crate) fn typeface(&self, style: FontFace) -> Typeface {
        BUILT_IN[usize::from(style.typewriter)].clone().then(self.fallback)
    }

    pub(crate) fn get(&mut self, style: FontFace, glyph: &ShapedGlyph) -> Arc<Glyph> {
        let key = (style, glyph.face, glyph.id);
        if !self.made.contains_key(&key) {
            // The built-in proportional font is a light one.
            let is_light = glyph.face == usize::from(style.typewriter);
            let weight = if is_light { 0.009 } else { 0.0 } + if style.bold { 0.016 } else { 0.0 };
            let typeface = self.typeface(style);
            let made = typeface.face(glyph.face).outlines().map(|font| filled(&font, GlyphId(glyph.id), weight));
            self.made.insert(key, Arc::new(made.unwrap_or_default()));
        }
        Arc::clone(&self.made[&key])
    }
}

fn filled(font: &FontRef, id: GlyphId, weight: f32) -> Glyph {
    let unit = font.units_per_em().unwrap_or(1000.0);
    let mut contours = font.outline(id).map(|outline| contours(&outline.curves, unit)).unwrap_or_default();
    // TrueType's outer contours run clockwise and its holes the other way, but PostScript's are the reverse.
    let area = |ring: &Vec<Vec2>| Polygon::new(thickened(ring, 0.0), Vec::new()).signed_area();
    if contours.iter().map(area).sum::<f32>() > 0.0 {
        contours.iter_mut().for_each(|ring| ring.reverse());
    }
    let (outers, mut holes): (Vec<_>, Vec<_>) =
        contours.iter().map(|ring| thickened(ring, weight)).partition(Winding::is_cw);
    let mut glyph = Glyph { weight, ..Glyph::default() };
    let mut shapes: Vec<Polygon<f32>> = outers.into_iter().map(|outer| Polygon::new(outer, Vec::new())).collect();
    // A hole belongs to the smallest shape round it, since one may stand inside another, as in 图.
    shapes.sort_by(|a, b| a.unsigned_area().total_cmp(&b.unsigned_area()));

    for whole in shapes {
        let inside = holes.extract_if(.., |hole| hole.0.iter().all(|point| whole.contains(point))).collect();
        let cut = Polygon::new(whole.into_inner().0, inside).earcut_triangulation();
        let first = glyph.points.len();
        glyph.points.extend(cut.vertices.iter().map(|&point| Vec2::from(point)));
        for &[a, b, c] in cut.triangle_indices.as_chunks().0 {
            let [from, to] = [b, c].map(|corner| glyph.points[first + corner] - glyph.points[first + a]);
            glyph
                .indices
                .extend(if from.perp_dot(to) > 0.0 { [a, b, c] } else { [a, c, b] }.map(|i| (first + i) as u32));
        }
    }
    glyph
}

fn contours(curves: &[OutlineCurve], unit: f32) -> Vec<Vec<Vec2>> {
    let (mut closed, mut ring): (Vec<Vec<Vec2>>, Vec<Vec2>) = Default::default();
    for curve in curves {
        let controls: &[Point] = match *curve {
            OutlineCurve::Line(a, b) => &[a, b],
            OutlineCurve::Quad(a, b, c) => &[a, b, c],
            OutlineCurve::Cubic(a, b, c, d) => &[a, b, c, d],
        };
        let controls: Vec<Vec2> = controls.iter().map(|point| Vec2::new(point.x, point.y) / unit).collect();
        let pieces = if controls.len() == 2 { 1 } else { PIECES };
        ring.extend((0..pieces).map(|piece| along(&controls, piece as f32 / pieces as f32)));
        if controls.last() == ring.first() {
            ring.dedup();
            closed.extend(Some(std::mem::take(&mut ring)).filter(|ring| ring.len() > 2));
        }
    }
    closed
}

fn along(controls: &[Vec2], t: f32) -> Vec2 {
    match controls {
        [point] => *point,
        _ => along(&controls[..controls.len() - 1], t).lerp(along(&controls[1..], t), t),
    }
}

/// Moved outwards from the ink by `weight`.
fn thickened(ring: &[Vec2], weight: f32) -> LineString<f32> {
    let moved = |i: usize| {
        let [before, here, after] = [i + ring.len() - 1, i, i + 1].map(|i| ring[i % ring.len()]);
        let [arriving, leaving] = [here - before, after - here].map(|edge| edge.normalize_or_zero().perp());
        (here + (arriving + leaving) * weight / (1.0 + arriving.dot(leaving)).max(0.5)).to_array()
    };
    let mut line: LineString<f32> = (0..ring.len()).map(moved).collect();
    line.close();
    line
}
