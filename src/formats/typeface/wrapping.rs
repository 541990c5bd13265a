//! Breaking a paragraph into lines.

use std::collections::BTreeMap;

use super::Typeface;

/// Chinese and Japanese marks that hang past the end of a line rather than begin the next.
const NEVER_FIRST: &str = "，。、！？：；）」』";
/// Thai and Lao vowels that are written before their consonant, and after it.
const NEVER_LAST: &str = "เแโใไເແໂໃໄ";
const TRAILING: &str = "ะาๅๆະາໆ";
/// Ems beyond which letters with no space are a phrase of Chinese or Thai, and may be parted.
const LONGEST_WORD: f32 = 12.0;

impl Typeface {
    /// Lines of at most `width` ems. They break at spaces; in a long word, or a script with no spaces, between the
    /// last clusters that fit.
    pub fn wrap<'a>(&self, text: &'a str, width: f32) -> Vec<&'a str> {
        let mut advances = BTreeMap::<usize, f32>::new();
        for glyph in self.shape(text).glyphs {
            *advances.entry(glyph.cluster).or_default() += glyph.advance;
        }
        // Places are a byte and the ems before it.
        let (mut lines, mut start, mut used) = (Vec::new(), (0, 0.0), 0.0);
        let (mut after_space, mut between) = (start, start);
        for (i, advance) in advances {
            let (before, after) = text.split_at(i);
            if after.starts_with(' ') {
                after_space = (i + 1, used + advance);
            } else {
                if !before.ends_with(|it| NEVER_LAST.contains(it)) && !after.starts_with(|it| TRAILING.contains(it)) {
                    between = (i, used);
                }
                let hang = if after.starts_with(|it| NEVER_FIRST.contains(it)) { 1.5 } else { 0.0 };
                if used + advance - start.1 > width + hang && between.0 > start.0 {
                    let is_near = after_space.0 > start.0 && used - after_space.1 < LONGEST_WORD;
                    let end = if is_near { after_space } else { between };
                    lines.push(text[start.0..end.0].trim_end());
                    start = end;
                }
            }
            used += advance;
        }
        lines.extend(Some(text[start.0..].trim_end()).filter(|last| !last.is_empty()));
        lines
    }
}
