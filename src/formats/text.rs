//! Bytes to text.

use std::borrow::Cow;

/// UTF-8, or whatever a byte order mark says.
pub fn decode(bytes: &[u8]) -> anyhow::Result<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    anyhow::ensure!(!malformed, "this is not UTF-8 or UTF-16 text; save it again as UTF-8");
    Ok(text)
}

/// What a JSON error says, less its line and column.
pub(super) fn without_place(error: &serde_json::Error) -> String {
    let said = error.to_string();
    said.rsplit_once(" at line ").map_or(&*said, |(said, _)| said).to_owned()
}
