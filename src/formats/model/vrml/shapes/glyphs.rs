//! Letters as triangles.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve, Point};
use geo::{Contains, LineString, Polygon, TriangulateEarcut, Winding};
use glam::Vec2;
use rustc_hash::FxHashMap;

/// Straight pieces along each curve of an outline.
const PIECES: usize = 3;

static FONTS: LazyLock<Vec<FontRef<'static>>> = LazyLock::new(|| {
    use epaint_default_fonts::{HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
    [UBUNTU_LIGHT, HACK_REGULAR, NOTO_EMOJI_REGULAR].into_iter().flat_map(FontRef::try_from_slice).collect()
});

/// The style of lettering that a FontStyle asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FontFace {
    pub typewriter: bool,
    pub bold: bool,
}

/// One character as triangles. In ems, from the start of its baseline.
pub struct Glyph {
    pub points: Vec<Vec2>,
    pub indices: Vec<u32>,
    pub advance: f32,
    /// No font has the character, so it is a box.
    pub lacking: bool,
}

pub fn glyph(character: char, face: FontFace) -> Arc<Glyph> {
    static MADE: LazyLock<Mutex<FxHashMap<(usize, GlyphId, bool), Arc<Glyph>>>> = LazyLock::new(Mutex::default);
    let character = if character.is_control() { ' ' } else { character };
    let fonts = if face.typewriter { [1, 0, 2] } else { [0, 1, 2] };
    let mut found = fonts.into_iter().map(|font| (font, FONTS[font].glyph_id(character)));
    let (font, id) = found.find(|(_, id)| id.0 != 0).unwrap_or((1, GlyphId(0)));
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    Arc::clone(made.entry((font, id, face.bold)).or_insert_with(|| {
        // The built-in proportional font is a light one.
        let weight = if font == 0 { 0.009 } else { 0.0 } + if face.bold { 0.016 } else { 0.0 };
        Arc::new(filled(&FONTS[font], id, weight))
    }))
}

fn filled(font: &FontRef, id: GlyphId, weight: f32) -> Glyph {
    let unit = font.units_per_em().unwrap_or(1000.0);
    let contours = font.outline(id).map(|outline| contours(&outline.curves, unit)).unwrap_or_default();
    // TrueType's outer contours run clockwise, and its holes the other way.
    let (outers, holes): (Vec<_>, Vec<_>) =
        contours.iter().map(|ring| thickened(ring, weight)).partition(Winding::is_cw);
    let advance = font.h_advance_unscaled(id) / unit + weight;
    let mut glyph = Glyph { points: Vec::new(), indices: Vec::new(), advance, lacking: id.0 == 0 };
    for outer in outers {
        let whole = Polygon::new(outer.clone(), Vec::new());
        let inside = holes.iter().filter(|hole| hole.0.iter().all(|point| whole.contains(point)));
        let cut = Polygon::new(outer, inside.cloned().collect()).earcut_triangulation();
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
