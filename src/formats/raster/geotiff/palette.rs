//! Palette pictures. The `tiff` crate refuses them, so it is shown the indices as shades of grey.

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

/// Goes to one of the file's images and returns its palette, if it has one. `colours` is all reds, greens, then blues.
pub fn open(decoder: &mut Decoder<AsGrey>, image: usize, colours: &[u16]) -> TiffResult<Vec<[u8; 3]>> {
    decoder.seek_to_image(image)?;
    let kind = decoder.find_tag_unsigned(Tag::PhotometricInterpretation)?;
    let Some(directory) =
        decoder.ifd_pointer().filter(|_| kind == Some(PhotometricInterpretation::RGBPalette.to_u16()))
    else {
        return Ok(Vec::new());
    };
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
    let count = colours.len() / 3;
    Ok((0..count).map(|index| [0, 1, 2].map(|band| (colours[band * count + index] >> 8) as u8)).collect())
}
