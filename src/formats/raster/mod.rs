//! Georeferenced rasters: elevation and draped pictures.

use std::io::{Read, Seek};

use super::geodesy::{GeoBounds, LatLon};

/// The part of an elevation file that lies in the window asked for.
#[derive(Clone, Debug)]
pub struct Elevation {
    /// Of the whole file, for messages.
    pub bounds: GeoBounds,
    /// Metres between samples.
    pub cell: f32,
}

impl Elevation {
    /// Metres above sea level, interpolated; none outside the data. Quick enough for millions of calls.
    pub fn height(&self, _at: LatLon) -> Option<f32> {
        todo!()
    }
}

/// A picture of the ground, north up, with pixels evenly spaced in degrees; clear where there is no data.
#[derive(Clone, Debug)]
pub struct Drape {
    pub bounds: GeoBounds,
    pub image: image::RgbaImage,
}

/// `name` is the file's own, which places an `.hgt`; `prj` is the text of the `.prj` beside an ASCII grid.
pub fn read_elevation(
    _name: &str,
    _file: impl Read + Seek,
    _prj: Option<&str>,
    _window: GeoBounds,
) -> anyhow::Result<Elevation> {
    todo!()
}

pub fn read_drape(_file: impl Read + Seek, _window: GeoBounds) -> anyhow::Result<Drape> {
    todo!()
}
