//! Decodes only the strips or tiles that a crop touches.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use tiff::{
    decoder::{ChunkType, Decoder, DecodingResult},
    tags::Tag,
};

use super::{PatchedTiff, codecs::Chunk, explain, patched};
use crate::formats::{
    guard::guarded,
    limits::MAX_RASTER_CHUNK,
    raster::{PixelVisitor, georeference::Crop},
    unpack::DAMAGED,
};

/// Chunks that a sparse file leaves out are not visited.
pub(crate) fn read(decoder: &mut Decoder<PatchedTiff>, crop: &Crop, visit: PixelVisitor) -> Result<()> {
    let colour = decoder.colortype().map_err(explain)?;
    let (bands, bits) = (usize::from(colour.num_samples()), usize::from(colour.bit_depth()));
    let planar = decoder.find_tag_unsigned::<u16>(Tag::PlanarConfiguration).map_err(explain)? == Some(2);
    let (planes, interleaved) = if planar { (bands, 1) } else { (1, bands) };
    let size = UVec2::from(decoder.dimensions().map_err(explain)?);
    let chunk = UVec2::from(decoder.chunk_dimensions());
    let stored = if decoder.get_chunk_type() == ChunkType::Tile { chunk } else { chunk.min(size) };
    let bytes = stored.as_dvec2().element_product() * (bands * bits) as f64 / 8.0;
    if bytes > MAX_RASTER_CHUNK as f64 {
        return Err(explain(tiff::TiffError::LimitsExceeded));
    }
    let tags = match decoder.get_chunk_type() {
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
    };
    let [offsets, lengths] = tags.map(|tag| decoder.get_tag_u64_vec(tag).map_err(explain));
    let (offsets, lengths) = (offsets?, lengths?);
    let across = size.x.div_ceil(chunk.x) as usize;
    let per_plane = across * size.y.div_ceil(chunk.y) as usize;

    let (first, last) = (crop.start / chunk, (crop.end - 1) / chunk);
    let mut run = Vec::new();
    for place in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| UVec2::new(x, y))) {
        let index = place.y as usize * across + place.x as usize;
        if lengths.get(index) == Some(&0) {
            continue;
        }
        let decode = |plane| {
            let index = index + plane * per_plane;
            let (&offset, &length) = offsets.get(index).zip(lengths.get(index)).context(DAMAGED)?;
            let chunk = Chunk { offset, length, unpacked: bytes as u64 + u64::from(stored.y), bands: interleaved };
            guarded(|| patched::read_chunk(decoder, index as u32, chunk))
        };
        let decoded: Vec<DecodingResult> = (0..planes).map(decode).collect::<Result<_>>()?;
        let corner = place * chunk;
        let (start, end) = (corner.max(crop.start), corner.saturating_add(chunk).min(crop.end));
        // Each row starts on a whole byte.
        let row_length = (chunk.x.min(size.x - corner.x) as usize * interleaved * bits).next_multiple_of(8) / bits;
        run.resize((end.x - start.x) as usize * bands, 0.0);
        for y in start.y..end.y {
            let offset = (y - corner.y) as usize * row_length + (start.x - corner.x) as usize * interleaved;
            for (plane, samples) in decoded.iter().enumerate() {
                let range = offset..offset + run.len() / planes;
                ensure!(copy(samples, bits, range, run[plane..].iter_mut().step_by(planes)).is_some(), DAMAGED);
            }
            visit([start.x, y], &run);
        }
    }
    Ok(())
}

/// None where the chunk is too short.
fn copy<'a>(
    samples: &DecodingResult,
    bits: usize,
    range: Range<usize>,
    out: impl Iterator<Item = &'a mut f32>,
) -> Option<()> {
    macro_rules! cast {
        ($samples:expr) => {
            out.zip($samples.get(range)?).for_each(|(out, sample)| *out = *sample as f32)
        };
    }
    match samples {
        DecodingResult::U8(packed) if bits < 8 => {
            for (out, bit) in out.zip(range.map(|index| index * bits)) {
                *out = f32::from(packed.get(bit / 8)? << (bit % 8) >> (8 - bits));
            }
        }
        DecodingResult::U8(samples) => cast!(samples),
        DecodingResult::U16(samples) => cast!(samples),
        DecodingResult::U32(samples) => cast!(samples),
        DecodingResult::U64(samples) => cast!(samples),
        DecodingResult::I8(samples) => cast!(samples),
        DecodingResult::I16(samples) => cast!(samples),
        DecodingResult::I32(samples) => cast!(samples),
        DecodingResult::I64(samples) => cast!(samples),
        DecodingResult::F64(samples) => cast!(samples),
        DecodingResult::F32(samples) => out.zip(samples.get(range)?).for_each(|(out, sample)| *out = *sample),
        DecodingResult::F16(samples) => out.zip(samples.get(range)?).for_each(|(out, sample)| *out = sample.to_f32()),
    }
    Some(())
}
