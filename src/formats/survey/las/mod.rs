//! Point clouds in LAS, LAZ and COPC, streamed a chunk at a time.

mod chunks;
mod header;

use std::{
    io::{Read, Seek, SeekFrom},
    sync::atomic::{AtomicU64, Ordering},
};

use anyhow::{Context, Result};
use glam::{DVec2, DVec3};
use las::PointData;
use rayon::prelude::*;

use self::{chunks::Chunk, header::Header};
use super::Unnamed;
use crate::formats::{crs::Crs, guard::guarded, unpack::DAMAGED};

/// What a point lies on, as far as its class and its return tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointClass {
    Ground,
    Building,
    /// Classed as vegetation, or something that the pulse went through.
    Foliage,
    /// Anything else that stopped the pulse.
    Solid,
}

/// A point in the file's own system, with its height in metres.
pub type Point = (DVec3, PointClass);

/// A cloud whose header has been read, and whose points have not.
pub struct PointCloud<R> {
    file: R,
    header: Header,
    chunks: Vec<Chunk>,
    pub crs: Crs,
    /// A warning, if that was assumed.
    pub assumption: Option<String>,
}

impl<R: Read + Seek + Send> PointCloud<R> {
    pub fn open(mut file: R, unnamed: &Unnamed) -> Result<Self> {
        let header = guarded(|| Header::read(&mut file))?;
        let chunks = guarded(|| chunks::list(&mut file, &header))?;
        let (crs, assumption) = unnamed.system(header.system(), header.extent)?;
        Ok(Self { file, header, chunks, crs, assumption })
    }

    pub fn count(&self) -> u64 {
        self.header.count
    }

    /// The least and the greatest x and y, as the header has them.
    pub fn extent(&self) -> [DVec2; 2] {
        self.header.extent
    }

    /// Gives every point that is not noise to `visit`, from several threads and in no order. `progress` hears how many
    /// have been read.
    pub fn stream(self, visit: impl Fn(&[Point]) -> Result<()> + Sync, progress: impl Fn(u64) + Sync) -> Result<()> {
        let Self { mut file, header, chunks, crs, .. } = self;
        let (unit, done) = (super::height_unit(&crs), AtomicU64::new(0));
        let read = chunks.into_iter().map(move |chunk| {
            let mut bytes = vec![0; chunk.bytes as usize];
            file.seek(SeekFrom::Start(chunk.start)).and_then(|_| file.read_exact(&mut bytes)).context(DAMAGED)?;
            anyhow::Ok((chunk, bytes))
        });
        read.par_bridge().try_for_each(|read| {
            let ((chunk, bytes), mut points) = (read?, Vec::new());
            guarded(|| {
                chunk.unpack(bytes, &header, |batch| {
                    points.clear();
                    let places = batch.x().zip(batch.y()).zip(batch.z()).map(|((x, y), z)| DVec3::new(x, y, z * unit));
                    points.extend(places.zip(classes(batch)).filter_map(|(at, class)| Some((at, class?))));
                    visit(&points)
                })
            })?;
            progress(done.fetch_add(chunk.points, Ordering::Relaxed) + chunk.points);
            Ok(())
        })
    }
}

/// None for noise, water and wires, and for a point that is withheld.
fn classes(batch: &PointData) -> impl Iterator<Item = Option<PointClass>> {
    // `las` has no column for this flag.
    let flag = if batch.format().is_extended { 4 } else { 128 };
    let withheld = batch.raw_bytes().chunks_exact(batch.record_len()).map(move |record| record[15] & flag != 0);
    let returns = batch.return_number().zip(batch.number_of_returns());
    batch.classification().zip(withheld).zip(returns).map(|((code, is_withheld), (number, returns))| match code {
        _ if is_withheld => None,
        7 | 9 | 13..=16 | 18 => None,
        2 | 8 | 11 => Some(PointClass::Ground),
        6 => Some(PointClass::Building),
        3..=5 => Some(PointClass::Foliage),
        _ if (1..returns).contains(&number) => Some(PointClass::Foliage),
        _ => Some(PointClass::Solid),
    })
}
