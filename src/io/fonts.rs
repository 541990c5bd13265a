//! System fonts, for the scripts that the built-in font lacks.

use std::{collections::BTreeSet, sync::OnceLock};

use fontdb::{Database, FaceInfo, Style, Weight};
use serde::{Deserialize, Serialize};
use skrifa::{FontRef, MetadataProvider};

/// One face in a font file.
#[derive(Clone, Serialize, Deserialize)]
pub struct Font {
    /// The face's PostScript name.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Which face of a collection, such as a `.ttc` file.
    pub index: u32,
}

static CARRIED: OnceLock<Vec<Font>> = OnceLock::new();

/// A browser lends a page none of its fonts, so these stand in for them.
pub fn install(fonts: Vec<Font>) {
    _ = CARRIED.set(fonts);
}

/// A few installed fonts that between them show as much of `text` as any can, the most useful first.
pub fn covering(text: &str) -> Vec<Font> {
    let mut missing: BTreeSet<char> = text.chars().filter(|c| !c.is_control() && !c.is_whitespace()).collect();
    if missing.is_empty() {
        return Vec::new();
    }
    if cfg!(target_family = "wasm") {
        return CARRIED.get().cloned().unwrap_or_default();
    }
    let mut database = Database::new();
    database.load_system_fonts();
    let region = han_region(text);
    let mut faces: Vec<&FaceInfo> = database.faces().filter(|face| face.style == Style::Normal).collect();
    faces.sort_by_cached_key(|face| unsuitability(face, region));

    let mut fonts = Vec::new();
    while !missing.is_empty() {
        let mut best: Option<(&FaceInfo, Vec<char>)> = None;
        for face in &faces {
            let shown = shown_by(&database, face, &missing);
            let all = shown.len() == missing.len();
            if shown.len() > best.as_ref().map_or(0, |(_, most)| most.len()) {
                best = Some((face, shown));
            }
            if all {
                break;
            }
        }
        let Some((face, shown)) = best else { break };
        missing.retain(|c| shown.binary_search(c).is_err());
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

/// Plain sans-serif faces sort first.
fn unsuitability(face: &FaceInfo, region: &str) -> impl Ord + use<> {
    let family = face.families.first().map_or("", |(name, _)| name.as_str());
    let sans = ["Sans", "Gothic", "Hei", "PingFang", "Segoe", "Arial"].iter().any(|word| family.contains(word));
    let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
    (
        family.contains("LastResort"),
        weight,
        face.monospaced,
        !sans,
        !family.ends_with(region),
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
