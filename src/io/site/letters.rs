//! The letters that a site's signs need and the built-in font lacks, cut from the publisher's own fonts.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use skrifa::{FontRef, MetadataProvider, Tag};
use subsetter::GlyphRemapper;

use crate::{
    formats::typeface::{Font, Typeface, needs_shaping},
    io::fonts,
};

/// The fonts for `text`, and the letters of it that no installed font has.
pub fn letters(text: &str) -> Result<(Vec<Font>, String)> {
    let lacking = Typeface::default().lacking(text);
    let mut missing: BTreeSet<char> = lacking.chars().collect();
    let mut carried = Vec::new();
    for font in fonts::covering(&lacking) {
        let face = FontRef::from_index(&font.bytes, font.index)?;
        let map = face.charmap();
        let glyphs: Vec<(char, u16)> =
            missing.iter().filter_map(|&letter| Some((letter, map.map(letter)?.to_u32().try_into().ok()?))).collect();
        glyphs.iter().for_each(|(letter, _)| _ = missing.remove(letter));
        // Cutting would lose the tables by which letters join or change places, and the glyphs that those lead to.
        let bytes = if glyphs.iter().any(|&(letter, _)| needs_shaping(letter)) {
            whole(&face)
        } else {
            cut(&font, &face, &glyphs).with_context(|| format!("cannot take letters from {}", font.name))?
        };
        carried.push(Font { name: font.name, bytes, index: 0 });
    }
    Ok((carried, missing.into_iter().filter(|letter| letter.is_alphanumeric()).collect()))
}

/// The face as a file of its own, since a browser cannot pick one from a collection.
fn whole(face: &FontRef) -> Vec<u8> {
    let tags = face.table_directory.table_records().iter().map(|record| record.tag());
    let tables: Vec<(Tag, &[u8])> = tags.filter_map(|tag| Some((tag, face.table_data(tag)?.as_bytes()))).collect();
    assembled(&face.table_directory.sfnt_version().to_be_bytes(), &tables)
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
