//! Shows the `tiff` crate a file that it can read, in place of one that it cannot.
//!
//! It refuses palettes and garbles compressed RGB that has a fourth, infrared band, so a colour picture is shown as
//! plain bands of grey. Strips and tiles in a packing that it lacks are shown already unpacked.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use anyhow::{Context, Result};
use tiff::{
    TiffResult,
    decoder::{Decoder, DecodingResult},
    tags::{ByteOrder, CompressionMethod, PhotometricInterpretation, Tag},
};

use super::{
    codecs::{Chunk, Codec},
    explain,
};
use crate::formats::{raster::RasterFile, unpack::DAMAGED};

/// A reader that shows a TIFF with some of its tags and chunks replaced.
pub(crate) struct PatchedTiff<'a> {
    file: &'a mut dyn RasterFile,
    position: u64,
    /// Bytes that read as something else, by position.
    patches: Vec<(u64, u8)>,
    codec: Option<Codec>,
    /// While there is one, it is read in place of the file.
    unpacked: Option<Cursor<Vec<u8>>>,
}

impl<'a> PatchedTiff<'a> {
    /// `file` is at its start.
    pub(crate) fn new(file: &'a mut dyn RasterFile) -> Self {
        Self { file, position: 0, patches: Vec::new(), codec: None, unpacked: None }
    }
}

impl Read for PatchedTiff<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(unpacked) = &mut self.unpacked {
            return unpacked.read(buffer);
        }
        let count = self.file.read(buffer)?;
        for &(at, byte) in &self.patches {
            if let Some(index) = at.checked_sub(self.position).filter(|&index| index < count as u64) {
                buffer[index as usize] = byte;
            }
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for PatchedTiff<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(to)?;
        Ok(self.position)
    }
}

/// Goes to one of the file's images, and returns the kind that it really is.
pub(crate) fn open(decoder: &mut Decoder<PatchedTiff>, image: usize) -> TiffResult<Option<PhotometricInterpretation>> {
    use PhotometricInterpretation::{BlackIsZero, RGB, RGBPalette};
    decoder.seek_to_image(image)?;
    let kind = PhotometricInterpretation::from_u16(decoder.get_tag_unsigned(Tag::PhotometricInterpretation)?);
    decoder.inner().codec = decoder.find_tag_unsigned(Tag::Compression)?.and_then(Codec::of_code);
    if matches!(kind, Some(RGB | RGBPalette)) {
        patch(decoder, Tag::PhotometricInterpretation, BlackIsZero.to_u16())?;
    }
    if decoder.inner().codec.is_some() {
        patch(decoder, Tag::Compression, CompressionMethod::None.to_u16())?;
    }
    decoder.seek_to_image(image)?;
    Ok(kind)
}

pub(crate) fn read_chunk(decoder: &mut Decoder<PatchedTiff>, index: u32, chunk: Chunk) -> Result<DecodingResult> {
    let file = decoder.inner();
    if let Some(codec) = file.codec {
        file.seek(SeekFrom::Start(chunk.offset))?;
        file.unpacked = Some(Cursor::new(codec.unpack(&mut file.take(chunk.length), chunk).context(DAMAGED)?));
    }
    let samples = decoder.read_chunk(index).map_err(explain);
    decoder.inner().unpacked = None;
    samples
}

fn patch(decoder: &mut Decoder<PatchedTiff>, tag: Tag, value: u16) -> TiffResult<()> {
    let Some(directory) = decoder.ifd_pointer() else { return Ok(()) };
    decoder.goto_offset(2)?;
    let big = decoder.read_short()? == 43;
    let (first, entry_size, value_offset) = if big { (8, 20, 12) } else { (2, 12, 8) };
    let bytes = if decoder.byte_order() == ByteOrder::BigEndian { value.to_be_bytes() } else { value.to_le_bytes() };
    for entry in (0..u64::from(u16::MAX)).map(|index| directory.0 + first + index * entry_size) {
        decoder.goto_offset_u64(entry)?;
        if decoder.read_short()? == tag.to_u16() {
            decoder.inner().patches.extend((entry + value_offset..).zip(bytes));
            break;
        }
    }
    Ok(())
}
