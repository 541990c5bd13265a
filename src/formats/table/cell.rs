//! The text of one cell, which must never run as a formula.

/// A spreadsheet set up for another separator starts a new cell after each of these.
const SEPARATORS: [char; 2] = [';', '\t'];

/// Looks past apostrophes, so that text which really begins with one survives [`unguard`].
fn is_risky(text: &str) -> bool {
    text.trim_start_matches(|c: char| c == '\'' || c == '"' || c.is_whitespace())
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Puts an apostrophe before whatever a spreadsheet might run.
pub(crate) fn guard(text: &str) -> String {
    text.split_inclusive(SEPARATORS).flat_map(|piece| [if is_risky(piece) { "'" } else { "" }, piece]).collect()
}

pub(crate) fn unguard(text: &str) -> String {
    let pieces = text.split_inclusive(SEPARATORS);
    pieces.map(|piece| piece.strip_prefix('\'').filter(|rest| is_risky(rest)).unwrap_or(piece)).collect()
}

/// Without the invisible characters that pasting and database exports leave behind.
pub(crate) fn clean(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "").replace('\u{a0}', " ")
}
