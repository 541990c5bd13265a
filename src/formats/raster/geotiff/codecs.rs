//! The packings that the `tiff` crate lacks, or has only in C.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use lerc::{Image, SampleData};
use lzma_rust2::{Lzma2Reader, filter::delta::DeltaReader};
use ruzstd::decoding::StreamingDecoder;

/// A compression that is unpacked here.
#[derive(Clone, Copy)]
pub(crate) enum Codec {
    Zstd,
    Lzma,
    Lerc,
}

/// A strip or tile.
#[derive(Clone, Copy)]
pub(crate) struct Chunk {
    pub(crate) offset: u64,
    pub(crate) length: u64,
    /// The most bytes that it can unpack to.
    pub(crate) unpacked: u64,
    pub(crate) bands: usize,
}

impl Codec {
    pub(crate) fn of_code(compression: u16) -> Option<Self> {
        match compression {
            50000 => Some(Self::Zstd),
            34925 => Some(Self::Lzma),
            34887 => Some(Self::Lerc),
            _ => None,
        }
    }

    pub(crate) fn unpack(self, packed: &mut dyn Read, chunk: Chunk) -> Result<Vec<u8>> {
        match self {
            Self::Zstd => up_to(chunk.unpacked, StreamingDecoder::new(packed)?),
            Self::Lzma => xz(packed, chunk.unpacked),
            Self::Lerc => lerc(packed, chunk),
        }
    }
}

fn up_to(most: u64, reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// An xz stream of one block: LZMA2, which libtiff puts behind a delta filter.
fn xz(packed: &mut dyn Read, most: u64) -> Result<Vec<u8>> {
    let [0xfd, b'7', b'z', b'X', b'Z', .., words, flags] = up_to(14, &mut *packed)?[..] else { bail!("it is not xz") };
    let header = up_to(u64::from(words) * 4 + 2, &mut *packed)?;
    // Two flags announce sizes, each of which ends at a byte without its top bit.
    let mut bytes = header.split_inclusive(|byte| byte & 0x80 == 0).skip((flags >> 6).count_ones() as usize).flatten();
    let lzma = Lzma2Reader::new(packed, most.max(4096) as u32, None);
    match [bytes.next(), bytes.next(), bytes.next(), bytes.next()] {
        [Some(0x21), ..] => up_to(most, lzma),
        [Some(3), _, Some(&distance), Some(0x21)] => up_to(most, DeltaReader::new(lzma, usize::from(distance) + 1)),
        _ => bail!("its xz filter is unknown"),
    }
}

/// Bare, or packed again with Zstandard or deflate.
fn lerc(packed: &mut dyn Read, chunk: Chunk) -> Result<Vec<u8>> {
    // Noise grows a little, by its headers and mask.
    let most = 2 * chunk.unpacked + 4096;
    let mut blob = up_to(most, packed)?;
    if blob.starts_with(b"\x28\xb5\x2f\xfd") {
        blob = up_to(most, StreamingDecoder::new(&blob[..])?)?;
    } else if !blob.starts_with(b"Lerc2") {
        blob = up_to(most, flate2::bufread::ZlibDecoder::new(&blob[..]))?;
    }
    let info = lerc::decode_info(&blob)?;
    let samples = [info.width, info.height, info.depth, info.bands].map(f64::from).iter().product::<f64>();
    ensure!(samples * info.data_type.size() as f64 <= chunk.unpacked as f64, "a LERC block is larger than its tile");
    let image = lerc::decode(&blob)?;
    macro_rules! bytes {
        ($samples:expr, $void:expr, $opaque:expr) => {
            interleaved(&image, $samples, chunk.bands, $void, $opaque).map(|all| bytemuck::cast_slice(&all).to_vec())
        };
    }
    match &image.data {
        SampleData::U8(samples) => bytes!(samples, 0, Some(u8::MAX)),
        SampleData::I8(samples) => bytes!(samples, 0, None),
        SampleData::U16(samples) => bytes!(samples, 0, None),
        SampleData::I16(samples) => bytes!(samples, 0, None),
        SampleData::U32(samples) => bytes!(samples, 0, None),
        SampleData::I32(samples) => bytes!(samples, 0, None),
        SampleData::F32(samples) => bytes!(samples, f32::NAN, None),
        SampleData::F64(samples) => bytes!(samples, f64::NAN, None),
    }
    .context("a LERC block does not fit its tile")
}

/// LERC's mask stands for not-a-number, or for an alpha band that it leaves out. Bands come side by side or in turn.
fn interleaved<T: Copy>(image: &Image, samples: &[T], bands: usize, void: T, opaque: Option<T>) -> Option<Vec<T>> {
    let (pixels, depth) = (image.num_pixels(), image.depth as usize);
    let stored = depth * image.bands as usize;
    let sample = |pixel, band: usize| {
        let mask = image.valid_masks.get(band / depth).or(image.valid_masks.first());
        match mask.is_none_or(|mask| mask.is_valid(pixel)) {
            true if band < stored => samples.get((band / depth * pixels + pixel) * depth + band % depth).copied(),
            true => opaque,
            false => Some(void),
        }
    };
    let places = (0..pixels).flat_map(|pixel| (0..bands).map(move |band| (pixel, band)));
    (stored <= bands && bands <= stored + 1).then(|| places.map(|(pixel, band)| sample(pixel, band)).collect())?
}
