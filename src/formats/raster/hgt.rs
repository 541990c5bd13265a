//! SRTM tiles: a degree square of big-endian metres, placed only by the file's name.

use std::io::SeekFrom;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, UVec2};

use super::{
    RasterFile,
    elevation::{Elevation, Encoding},
    georeference::Georeference,
};
use crate::formats::{crs::Crs, geodesy::GeoBounds, unpack::DAMAGED};

pub(crate) fn is_named(name: &str) -> bool {
    name.to_lowercase().ends_with(".hgt")
}

pub(crate) fn read(name: &str, file: &mut dyn RasterFile, window: GeoBounds) -> Result<Elevation> {
    let corner = south_west(name)
        .context("an .hgt file is placed by its name, such as N47W123.hgt; give it back the name that it came with")?;
    let length = file.seek(SeekFrom::End(0))?;
    let side = (length / 2).isqrt();
    // Samples divide a minute of arc evenly, which a file that was cut to a square by chance would not.
    ensure!(
        2 * side * side == length && side > 1 && side % 60 == 1,
        "{DAMAGED} (an .hgt holds 1201 or 3601 heights a side, and this one has {length} bytes)"
    );
    let cell = 1.0 / (side - 1) as f64;
    let north_west = corner + DVec2::new(-cell / 2.0, 1.0 + cell / 2.0);
    let placement = Georeference::north_up(Crs::wgs84(), north_west, DVec2::splat(cell), UVec2::splat(side as u32))?;
    Elevation::gather(&placement, window, Encoding::METRES, |crop, visit| {
        let mut bytes = vec![[0; 2]; (crop.end.x - crop.start.x) as usize];
        for y in crop.start.y..crop.end.y {
            file.seek(SeekFrom::Start(2 * (u64::from(y) * side + u64::from(crop.start.x))))?;
            file.read_exact(bytes.as_flattened_mut())?;
            let row: Vec<f32> = bytes.iter().map(|&pair| i16::from_be_bytes(pair).into()).collect();
            visit([crop.start.x, y], &row);
        }
        Ok(())
    })
}

/// Longitude and latitude, from `N47W123` anywhere in the name.
fn south_west(name: &str) -> Option<DVec2> {
    name.to_ascii_uppercase().as_bytes().windows(7).rev().find_map(|code| {
        let degrees = |part: &[u8], [positive, negative]: [u8; 2]| {
            let number = f64::from(str::from_utf8(&part[1..]).ok()?.parse::<u8>().ok()?);
            (part[0] == positive).then_some(number).or((part[0] == negative).then_some(-number))
        };
        Some(DVec2::new(degrees(&code[3..], *b"EW")?, degrees(&code[..3], *b"NS")?))
    })
}
