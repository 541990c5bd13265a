//! Shows the `tiff` crate a colour picture as plain bands of grey.
//!
//! It refuses palettes, and garbles compressed RGB that has a fourth, infrared band.

use std::io::{self, Read, Seek, SeekFrom};

use tiff::{
    TiffResult,
    decoder::Decoder,
    tags::{ByteOrder, PhotometricInterpretation, Tag},
};

use crate::formats::raster::File;

/// A file in which one byte, the kind of picture, can be made to read as grey.
pub struct AsGrey<'a> {
    file: &'a mut dyn File,
    position: u64,
    kind_at: Option<u64>,
}

impl<'a> AsGrey<'a> {
    /// `file` is at its start.
    pub fn new(file: &'a mut dyn File) -> Self {
        Self { file, position: 0, kind_at: None }
    }
}

impl Read for AsGrey<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        if let Some(index) = self.kind_at.and_then(|at| at.checked_sub(self.position)).filter(|&i| i < count as u64) {
            buffer[index as usize] = PhotometricInterpretation::BlackIsZero.to_u16() as u8;
        }
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for AsGrey<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(to)?;
        Ok(self.position)
    }
}

/// Goes to one of the file's images, and returns the kind that it really is.
pub fn open(decoder: &mut Decoder<AsGrey>, image: usize) -> TiffResult<Option<PhotometricInterpretation>> {
    use PhotometricInterpretation::{RGB, RGBPalette};
    decoder.seek_to_image(image)?;
    let kind = PhotometricInterpretation::from_u16(decoder.get_tag_unsigned(Tag::PhotometricInterpretation)?);
    let (Some(RGB | RGBPalette), Some(directory)) = (kind, decoder.ifd_pointer()) else { return Ok(kind) };
    decoder.goto_offset(2)?;
    let big = decoder.read_short()? == 43;
    let (first, entry_size, value_offset) = if big { (8, 20, 12) } else { (2, 12, 8) };
    for entry in (0..u64::from(u16::MAX)).map(|index| directory.0 + first + index * entry_size) {
        decoder.goto_offset_u64(entry)?;
        if decoder.read_short()? == Tag::PhotometricInterpretation.to_u16() {
            let low_byte = u64::from(decoder.byte_order() == ByteOrder::BigEndian);
            decoder.inner().kind_at = Some(entry + value_offset + low_byte);
            break;
        }
    }
    decoder.seek_to_image(image)?;
    Ok(kind)
}
