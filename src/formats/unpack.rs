//! Compressed files.

use std::io::Read;

use anyhow::{Context, Result, ensure};

use super::limits::most_unpacked;

pub(crate) const DAMAGED: &str = "the file is cut off or damaged; download or export it again";

/// Whether a file that begins so is gzip or bzip2.
pub(crate) fn is_stream(head: &[u8]) -> bool {
    head.starts_with(b"\x1f\x8b") || head.starts_with(b"BZh")
}

/// The content of a gzip or bzip2 file. `cure` says what to do with one that is too large.
pub(crate) fn stream(bytes: &[u8], cure: &str) -> Result<Vec<u8>> {
    if bytes.starts_with(b"BZh") {
        bounded(bzip2::bufread::MultiBzDecoder::new(bytes), bytes.len() as u64, cure)
    } else {
        bounded(flate2::bufread::MultiGzDecoder::new(bytes), bytes.len() as u64, cure)
    }
}

/// Everything that `decoder` makes of `packed` bytes, up to the limit.
pub(crate) fn bounded(decoder: impl Read, packed: u64, cure: &str) -> Result<Vec<u8>> {
    let most = most_unpacked(packed);
    let mut bytes = Vec::new();
    decoder.take(most + 1).read_to_end(&mut bytes).context(DAMAGED)?;
    ensure!(bytes.len() as u64 <= most, "unpacked, the file is past the limit of {} MiB; {cure}", most >> 20);
    Ok(bytes)
}
