//! A LAS file's header, and the records that say how it is packed and where it lies.

use std::{
    collections::BTreeMap,
    io::{Read, Seek, SeekFrom},
};

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};
use las::{Transform, Vector, point::Format};
use laz::LazVlr;

use crate::formats::{crs::Crs, limits::MAX_CLOUD_POINTS, raster::GeoKeys, unpack::DAMAGED};

const WKT: u16 = 2112;
const GEO_KEYS: u16 = 34735;
const GEO_DOUBLES: u16 = 34736;
const GEO_TEXT: u16 = 34737;
/// Records after these many are not looked at.
const MOST_RECORDS: u32 = 1000;
/// Bytes that a point may have besides those of its format.
const MOST_EXTRA: u16 = 1024;

pub(super) struct Header {
    pub(super) count: u64,
    pub(super) extent: [DVec2; 2],
    pub(super) format: Format,
    pub(super) transforms: Vector<Transform>,
    /// Bytes in a point, in the whole file, and before the first point.
    pub(super) record: usize,
    pub(super) length: u64,
    pub(super) start: u64,
    pub(super) packing: Option<LazVlr>,
    projection: BTreeMap<u16, Vec<u8>>,
}

impl Header {
    pub(super) fn read(file: &mut (impl Read + Seek)) -> Result<Self> {
        let length = file.seek(SeekFrom::End(0))?;
        file.rewind()?;
        let raw = las::raw::Header::read_from(&mut *file).ok().context(DAMAGED)?;
        let large = raw.large_file.map(|large| large.number_of_point_records).filter(|&count| count > 0);
        let count = large.unwrap_or(raw.number_of_point_records.into());
        ensure!(count > 0, "the cloud has no points; export it again");
        ensure!(
            count <= MAX_CLOUD_POINTS,
            "the cloud has {count} points, and the limit is {MAX_CLOUD_POINTS}; crop it, as with `las2las -keep_xy`"
        );
        let code = raw.point_data_record_format & 0x3f;
        let mut format = Format::new(code).ok().with_context(|| format!("its point format, {code}, is not known"))?;
        let extra = raw.point_data_record_length.checked_sub(format.len()).filter(|&extra| extra <= MOST_EXTRA);
        (format.extra_bytes, format.is_compressed) = (extra.context(DAMAGED)?, code != raw.point_data_record_format);
        let record = raw.point_data_record_length.into();
        let scale = DVec3::new(raw.x_scale_factor, raw.y_scale_factor, raw.z_scale_factor);
        let offset = DVec3::new(raw.x_offset, raw.y_offset, raw.z_offset);
        let extent = [DVec2::new(raw.min_x, raw.min_y), DVec2::new(raw.max_x, raw.max_y)];
        let is_finite =
            scale.recip().is_finite() && (scale + offset).is_finite() && (extent[0] + extent[1]).is_finite();
        ensure!(is_finite, DAMAGED);
        let [x, y, z] = [0, 1, 2].map(|axis| Transform { scale: scale[axis], offset: offset[axis] });
        let transforms = Vector { x, y, z };

        let mut records = BTreeMap::new();
        read_records(file, raw.header_size.into(), raw.number_of_variable_length_records, false, &mut records)?;
        if let Some(extended) = raw.evlr {
            read_records(file, extended.start_of_first_evlr, extended.number_of_evlrs, true, &mut records)?;
        }
        let packing = match records.remove(&LazVlr::RECORD_ID) {
            _ if !format.is_compressed => None,
            Some(bytes) if bytes.starts_with(&[1, 0]) => {
                anyhow::bail!("it is packed by a LASzip from before 2011; pack it again with `laszip`")
            }
            bytes => Some(bytes.and_then(|bytes| LazVlr::from_buffer(bytes).ok()).context(DAMAGED)?),
        };
        ensure!(packing.as_ref().is_none_or(|packing| packing.items_size() == record as u64), DAMAGED);
        let start = raw.offset_to_point_data.into();
        Ok(Self { count, extent, format, transforms, record, length, start, packing, projection: records })
    }

    /// None if the file names none.
    pub(super) fn system(&self) -> Option<Result<Crs>> {
        let bytes = |id| self.projection.get(&id).map_or(&[][..], Vec::as_slice);
        let text = |id| String::from_utf8_lossy(bytes(id)).replace('\0', "");
        let by_text = Some(text(WKT)).filter(|wkt| wkt.contains('[')).map(|wkt| Crs::from_text(&wkt));
        let keys = GeoKeys {
            directory: bytes(GEO_KEYS).as_chunks().0.iter().copied().map(u16::from_le_bytes).collect(),
            doubles: bytes(GEO_DOUBLES).as_chunks().0.iter().copied().map(f64::from_le_bytes).collect(),
            text: text(GEO_TEXT),
        };
        match by_text {
            Some(Ok(crs)) => Some(Ok(crs)),
            unusable if keys.directory.is_empty() => unusable,
            _ => Some(keys.system()),
        }
    }
}

/// Keeps the records of the coordinate system and of LASzip. The others, which may be very large, are passed over.
fn read_records(
    file: &mut (impl Read + Seek),
    mut at: u64,
    count: u32,
    is_extended: bool,
    kept: &mut BTreeMap<u16, Vec<u8>>,
) -> Result<()> {
    let (head, size) = if is_extended { (60, 8) } else { (54, 2) };
    for _ in 0..count.min(MOST_RECORDS) {
        let (mut bytes, mut length) = (vec![0; head], [0; 8]);
        file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(&mut bytes)).ok().context(DAMAGED)?;
        length[..size].copy_from_slice(&bytes[20..20 + size]);
        let (id, length) = (u16::from_le_bytes([bytes[18], bytes[19]]), u64::from_le_bytes(length));
        if ["LASF_Projection", LazVlr::USER_ID].iter().any(|user| bytes[2..].starts_with(user.as_bytes())) {
            let mut content = Vec::new();
            file.by_ref().take(length.min(1 << 16)).read_to_end(&mut content)?;
            kept.insert(id, content);
        }
        at = at.saturating_add(head as u64).saturating_add(length);
    }
    Ok(())
}
