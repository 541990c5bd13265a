//! System fonts, for the scripts that the built-in font lacks.

use std::collections::BTreeSet;

use fontdb::{Database, FaceInfo, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

pub use crate::formats::typeface::Font;
use crate::formats::typeface::{Typeface, is_invisible, script_of};

/// The built-in font, with whichever system fonts `text` needs.
pub fn typeface_for(text: &str) -> Typeface {
    let built_in = Typeface::default();
    let fonts = covering(&built_in.lacking(text));
    built_in.with(fonts)
}

/// A few installed fonts that between them show as much of `text` as any can.
pub fn covering(text: &str) -> Vec<Font> {
    let mut missing: BTreeSet<char> = text.chars().filter(|&c| !is_invisible(c)).collect();
    // A browser lends a page none of its fonts.
    if missing.is_empty() || cfg!(target_family = "wasm") {
        return Vec::new();
    }
    let mut database = Database::new();
    database.load_system_fonts();
    let region = han_region(text);
    let mut faces: Vec<&FaceInfo> = database.faces().filter(|face| face.style == Style::Normal).collect();
    faces.sort_by_cached_key(|face| unsuitability(face, region));

    let mut fonts = Vec::new();
    // One script at a time, since the font that has the most of several is seldom made for any. What scripts share
    // comes last, and has usually come with one of them.
    while let Some(first) = missing.iter().copied().find(|&c| script_of(c).is_some()).or(missing.first().copied()) {
        let wanted: BTreeSet<char> = missing.iter().copied().filter(|&c| script_of(c) == script_of(first)).collect();
        let mut best: Option<(&FaceInfo, usize)> = None;
        for face in &faces {
            let shown = shown_by(&database, face, &wanted).len();
            if shown > best.map_or(0, |(_, most)| most) {
                best = Some((face, shown));
            }
            if shown == wanted.len() {
                break;
            }
        }
        let Some((face, _)) = best else {
            missing.retain(|c| !wanted.contains(c));
            continue;
        };
        shown_by(&database, face, &missing).iter().for_each(|c| _ = missing.remove(c));
        let name = face.post_script_name.clone();
        fonts.extend(database.with_face_data(face.id, |bytes, index| Font { name, bytes: bytes.to_vec(), index }));
    }
    fonts
}

/// The characters that `face` has outlines for, in order.
fn shown_by(database: &Database, face: &FaceInfo, characters: &BTreeSet<char>) -> Vec<char> {
    let shown = database.with_face_data(face.id, |bytes, index| {
        let font = FontRef::from_index(bytes, index).ok()?;
        let (map, outlines) = (font.charmap(), font.outline_glyphs());
        Some(characters.iter().copied().filter(|&c| map.map(c).and_then(|id| outlines.get(id)).is_some()).collect())
    });
    shown.flatten().unwrap_or_default()
}

/// Plain sans-serif faces sort first, and last the huge ones that have every script and shape few.
fn unsuitability(face: &FaceInfo, region: &str) -> impl Ord + use<> {
    let family = face.families.first().map_or("", |(name, _)| name.as_str());
    let sans = ["Sans", "Gothic", "Hei", "PingFang", "Segoe", "Arial"].iter().any(|word| family.contains(word));
    let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
    (
        family.contains("LastResort"),
        ["Unifont", "Arial Unicode"].iter().any(|name| family.contains(name)),
        weight,
        face.monospaced,
        !sans,
        !family.ends_with(region),
        // Each of these is made for one script, and so is both better at it and smaller than one that has many.
        !family.starts_with("Noto Sans"),
        face.post_script_name.clone(),
    )
}

/// Han characters are drawn differently in each country; the other scripts in the text tell which is meant.
fn han_region(text: &str) -> &'static str {
    let has = |script: std::ops::RangeInclusive<char>| text.chars().any(|c| script.contains(&c));
    if has('\u{3041}'..='\u{30fa}') {
        "JP"
    } else if has('\u{ac00}'..='\u{d7a3}') {
        "KR"
    } else {
        "SC"
    }
}
