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
    Allowance::new(packed).read(decoder, cure)
}

/// The bytes that may still come out of one packed file.
pub(crate) struct Allowance {
    most: u64,
    left: u64,
}

impl Allowance {
    pub(crate) fn new(packed: u64) -> Self {
        Self { most: most_unpacked(packed), left: most_unpacked(packed) }
    }

    pub(crate) fn read(&mut self, decoder: impl Read, cure: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        decoder.take(self.left + 1).read_to_end(&mut bytes).context(DAMAGED)?;
        let size = bytes.len() as u64;
        ensure!(size <= self.left, "unpacked, the file is past the limit of {} MiB; {cure}", self.most >> 20);
        self.left -= size;
        Ok(bytes)
    }
}
