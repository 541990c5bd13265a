//! The runs of points that can be unpacked apart from each other.
//!
//! `laz` has a parallel reader, but it allocates whatever a damaged file claims, and panics on threads of its own.

use std::io::{Cursor, Read, Seek, SeekFrom};

use anyhow::{Context, Result, ensure};
use las::{PointData, PointDataBuilder};
use laz::{
    DecompressionSelection, LazItemType, LazVlr,
    laszip::ChunkTable,
    record::{LayeredPointRecordDecompressor, RecordDecompressor, SequentialPointRecordDecompressor},
};

use super::header::Header;
use crate::formats::{limits::MAX_CLOUD_CHUNK, unpack::DAMAGED};

/// Points in a chunk of a file that is not packed, and in each batch that is unpacked.
const BATCH: u64 = 16_384;
/// More chunks than the largest cloud needs.
const MOST_CHUNKS: u32 = 2_000_000;
/// No real cloud packs this many points into a byte.
const DENSEST: u64 = 64;

pub(super) struct Chunk {
    pub(super) start: u64,
    pub(super) bytes: u64,
    pub(super) points: u64,
}

/// Fails unless the file holds every one, so that a cut file is refused before any is read.
pub(super) fn list(file: &mut (impl Read + Seek), header: &Header) -> Result<Vec<Chunk>> {
    let record = header.record as u64;
    let Some(packing) = &header.packing else {
        ensure!(header.start + header.count * record <= header.length, DAMAGED);
        let chunk = |first: u64| {
            let points = BATCH.min(header.count - first);
            Chunk { start: header.start + first * record, bytes: points * record, points }
        };
        return Ok((0..header.count).step_by(BATCH as usize).map(chunk).collect());
    };
    let (mut chunks, mut start, mut left) = (Vec::new(), header.start + 8, header.count);
    for entry in table(file, header, packing).context(DAMAGED)?.as_ref() {
        let claimed = if packing.uses_variable_size_chunks() { entry.point_count } else { packing.chunk_size().into() };
        let (bytes, points) = (entry.byte_count, claimed.min(left));
        ensure!(start.saturating_add(bytes) <= header.length && points / DENSEST <= bytes, DAMAGED);
        ensure!(
            bytes <= MAX_CLOUD_CHUNK,
            "a chunk of the cloud is past the limit of {} MiB; pack it again with `laszip`",
            MAX_CLOUD_CHUNK >> 20
        );
        chunks.extend((points > 0).then_some(Chunk { start, bytes, points }));
        (start, left) = (start + bytes, left - points);
    }
    ensure!(left == 0, DAMAGED);
    Ok(chunks)
}

fn table(file: &mut (impl Read + Seek), header: &Header, packing: &LazVlr) -> Option<ChunkTable> {
    let mut number = |at: u64| {
        let mut bytes = [0; 8];
        file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
        Some(u64::from_le_bytes(bytes))
    };
    // A writer that cannot seek puts the table's place at the end of the file.
    let at = match number(header.start)? {
        u64::MAX => number(header.length - 8)?,
        at => at,
    };
    // The table begins with its version and its length.
    if number(at)? >> 32 > u64::from(MOST_CHUNKS) {
        return None;
    }
    file.seek(SeekFrom::Start(at)).ok()?;
    ChunkTable::read(&mut &mut *file, packing.uses_variable_size_chunks()).ok()
}

impl Chunk {
    /// Gives `visit` the chunk's points, a batch at a time.
    pub(super) fn unpack(
        &self,
        bytes: Vec<u8>,
        header: &Header,
        mut visit: impl FnMut(&PointData) -> Result<()>,
    ) -> Result<()> {
        let batch = PointDataBuilder::new().with_format(header.format).with_transforms(header.transforms);
        let Some(packing) = &header.packing else { return visit(&batch.build_from_bytes(bytes)?) };
        let bytes = &bytes[..];
        let mut decoder: Box<dyn RecordDecompressor<Cursor<&[u8]>>> = if header.format.is_extended {
            ensure!(holds_its_layers(bytes, header.record, packing), DAMAGED);
            Box::new(LayeredPointRecordDecompressor::new(Cursor::new(bytes)))
        } else {
            Box::new(SequentialPointRecordDecompressor::new(Cursor::new(bytes)))
        };
        decoder.set_fields_from(packing.items()).context(DAMAGED)?;
        decoder.set_selection(
            DecompressionSelection::base().decompress_z().decompress_classification().decompress_flags(),
        );
        let mut batch = batch.build();
        for first in (0..self.points).step_by(BATCH as usize) {
            let records = batch.resize_for(BATCH.min(self.points - first) as usize);
            decoder.decompress_many(records).ok().context(DAMAGED)?;
            visit(&batch)?;
        }
        Ok(())
    }
}

/// A layered chunk begins with one plain point, a count, and the size of each layer.
fn holds_its_layers(bytes: &[u8], record: usize, packing: &LazVlr) -> bool {
    let layers = packing.items().iter().map(|item| match item.item_type() {
        LazItemType::Point14 => 9,
        LazItemType::RGBNIR14 => 2,
        LazItemType::Byte14(count) => count.into(),
        _ => 1,
    });
    bytes.get(record + 4..record + 4 + 4 * layers.sum::<usize>()).is_some_and(|sizes| {
        let sizes = sizes.as_chunks().0.iter().map(|&size| u64::from(u32::from_le_bytes(size)));
        sizes.sum::<u64>() <= bytes.len() as u64
    })
}
