//! Bytes to text.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use percent_encoding::{CONTROLS, percent_encode};
use quick_xml::{Reader, events::Event};

/// UTF-8, or whatever a byte order mark says.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, malformed) = UTF_8.decode(bytes);
    ensure!(!malformed, "this is not UTF-8 or UTF-16 text; save it again as UTF-8");
    Ok(text)
}

/// The same, except that XML with no byte order mark is read in the encoding that it declares.
pub(crate) fn decode_declared(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let encoding = match bytes {
        [b'<', 0, b'?', 0, ..] => UTF_16LE,
        [0, b'<', 0, b'?', ..] => UTF_16BE,
        _ => {
            let Some(label) = declared_encoding(bytes) else { return decode(bytes) };
            let known = Encoding::for_label_no_replacement(label.as_bytes());
            // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
            known
                .with_context(|| format!("it declares the unknown encoding {label:?}; save it again as UTF-8"))?
                .output_encoding()
        }
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    text.with_context(|| {
        format!("it declares the encoding {}, but is cut off or in another; save it again as UTF-8", encoding.name())
    })
}

fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let start = Some(bytes.trim_ascii_start()).filter(|start| start.starts_with(b"<?xml"))?;
    let head = str::from_utf8(&start[..memchr::memmem::find(start, b"?>")? + 2]).ok()?;
    let Event::Decl(declaration) = Reader::from_str(head).read_event().ok()? else { return None };
    Some(declaration.encoding()?.ok()?.into_owned())
}

/// For a format whose own words are ASCII: UTF-8 with no byte order mark, or else the bytes as they are, since stray
/// ones in a comment do no harm. Names in it go through [`escaped`].
pub(super) fn unmarked(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == UTF_8 => bytes[mark..].into(),
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

/// UTF-8, with any other byte as `%E9`. No encoding is guessed, and names that differ still differ.
pub(super) fn escaped(bytes: &[u8]) -> Cow<'_, str> {
    let escape =
        |chunk: std::str::Utf8Chunk| chunk.valid().to_owned() + &percent_encode(chunk.invalid(), CONTROLS).to_string();
    str::from_utf8(bytes).map_or_else(|_| bytes.utf8_chunks().map(escape).collect(), Cow::from)
}

/// What a JSON error says, less its line and column.
pub(super) fn without_place(error: &serde_json::Error) -> String {
    let said = error.to_string();
    said.rsplit_once(" at line ").map_or(&*said, |(said, _)| said).to_owned()
}
