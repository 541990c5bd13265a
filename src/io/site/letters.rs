//! The letters that a site needs and the built-in font lacks, cut from the publisher's own fonts.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use skrifa::{FontRef, MetadataProvider, Tag};
use subsetter::GlyphRemapper;

use crate::{
    geometry::lettering::Typeface,
    io::fonts::{self, Font},
};

/// Hebrew to Khmer: scripts whose letters join or change places, by tables that cutting would lose.
const SHAPED: std::ops::RangeInclusive<char> = '\u{590}'..='\u{17ff}';
/// Bytes in a font that goes whole for the sake of such a script.
const LARGEST_WHOLE: usize = 1 << 20;

/// The fonts for `text`, and the letters of it that no installed font has.
pub fn letters(text: &str) -> Result<(Vec<Font>, String)> {
    let built_in = Typeface::default();
    let mut missing: BTreeSet<char> = text.chars().collect();
    missing.retain(|&letter| !letter.is_control() && !letter.is_whitespace() && built_in.lacks(letter));
    let mut cut_fonts = Vec::new();
    for font in fonts::covering(&missing.iter().collect::<String>()) {
        let face = FontRef::from_index(&font.bytes, font.index)?;
        let map = face.charmap();
        let glyphs: Vec<(char, u16)> =
            missing.iter().filter_map(|&letter| Some((letter, map.map(letter)?.to_u32().try_into().ok()?))).collect();
        glyphs.iter().for_each(|(letter, _)| _ = missing.remove(letter));
        if font.bytes.len() <= LARGEST_WHOLE && glyphs.iter().any(|(letter, _)| SHAPED.contains(letter)) {
            cut_fonts.push(font);
        } else {
            let bytes =
                cut(&font, &face, &glyphs).with_context(|| format!("cannot take letters from {}", font.name))?;
            cut_fonts.push(Font { name: font.name, bytes, index: 0 });
        }
    }
    Ok((cut_fonts, missing.into_iter().filter(|letter| letter.is_alphanumeric()).collect()))
}

/// The subsetter is made for PDF, and so leaves out the table of letters and the one of metrics that browsers demand.
fn cut(font: &Font, face: &FontRef, glyphs: &[(char, u16)]) -> Result<Vec<u8>> {
    let mut numbers = GlyphRemapper::new();
    let groups = glyphs.iter().flat_map(|&(letter, glyph)| [letter.into(), letter.into(), numbers.remap(glyph).into()]);
    let groups: Vec<u32> = groups.collect();
    // One table, for Windows' Unicode, in format 12.
    let heading = [1, 3 << 16 | 10, 12, 12 << 16, 16 + 4 * groups.len() as u32, 0, glyphs.len() as u32];
    let map: Vec<u8> = heading.iter().chain(&groups).flat_map(|word| word.to_be_bytes()).collect();

    let outlines = subsetter::subset(&font.bytes, font.index, &numbers)?;
    let subset = FontRef::new(&outlines)?;
    let own = subset.table_directory.table_records().iter().map(|record| (record.tag(), &subset));
    let kept = own.chain([(Tag::new(b"OS/2"), face)]);
    let kept = kept.filter_map(|(tag, from)| Some((tag, from.table_data(tag)?.as_bytes())));
    let mut tables: Vec<(Tag, &[u8])> = kept.chain([(Tag::new(b"cmap"), &map[..])]).collect();
    tables.sort_by_key(|&(tag, _)| tag);
    Ok(assembled(&outlines[..4], &tables))
}

fn assembled(signature: &[u8], tables: &[(Tag, &[u8])]) -> Vec<u8> {
    let count = tables.len() as u16;
    let range = 16 << count.ilog2();
    let search = [count, range, count.ilog2() as u16, 16 * count - range].map(u16::to_be_bytes);
    let (mut directory, mut body) = ([signature, search.as_flattened()].concat(), Vec::new());
    for (tag, table) in tables {
        let start = body.len();
        body.extend_from_slice(table);
        body.resize(body.len().next_multiple_of(4), 0);
        let sum =
            body[start..].as_chunks().0.iter().fold(0_u32, |sum, &word| sum.wrapping_add(u32::from_be_bytes(word)));
        let offset = 12 + 16 * tables.len() + start;
        directory.extend(tag.to_be_bytes());
        directory.extend([sum, offset as u32, table.len() as u32].map(u32::to_be_bytes).as_flattened());
    }
    [directory, body].concat()
}
