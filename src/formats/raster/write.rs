//! Writes heights as a GeoTIFF.

use std::io::Cursor;

use anyhow::{Result, ensure};
use tiff::{
    encoder::{Compression, DeflateLevel, TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

use crate::formats::geodesy::GeoBounds;

/// The directory's header, then: in degrees, pixels are areas, WGS 84.
const KEYS: [[u16; 4]; 4] = [[1, 1, 0, 3], [1024, 0, 1, 2], [1025, 0, 1, 1], [2048, 0, 1, 4326]];

/// `bounds` are the outer edges of the pixels. `heights` are metres, row by row from the north, and NaN for no data.
pub fn write_geotiff(bounds: GeoBounds, [width, height]: [u32; 2], heights: &[f32]) -> Result<Vec<u8>> {
    ensure!(heights.len() as u64 == u64::from(width) * u64::from(height), "the heights do not fill the grid");
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file)?.with_compression(Compression::Deflate(DeflateLevel::Balanced));
    let mut image = encoder.new_image::<Gray32Float>(width, height)?;
    let cell = [(bounds.east - bounds.west) / f64::from(width), (bounds.north - bounds.south) / f64::from(height), 0.0];
    let tags = image.encoder();
    tags.write_tag(Tag::ModelPixelScaleTag, &cell[..])?;
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, bounds.west, bounds.north, 0.0][..])?;
    tags.write_tag(Tag::GeoKeyDirectoryTag, KEYS.as_flattened())?;
    tags.write_tag(Tag::GdalNodata, "nan")?;
    image.write_data(heights)?;
    Ok(file.into_inner())
}
