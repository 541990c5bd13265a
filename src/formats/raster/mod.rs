//! Georeferenced rasters: elevation and draped pictures.

mod ascii;
mod collar;
mod drape;
mod elevation;
mod geokeys;
mod georeference;
mod geotiff;
mod hgt;
mod outliers;
mod terrarium;
mod voids;
mod write;

use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};
pub use drape::{Drape, read_drape};
pub use elevation::Elevation;
pub(crate) use geokeys::GeoKeys;
pub(crate) use geotiff::is_tiff;
pub(crate) use outliers::repair_outliers;
pub use terrarium::terrarium_heights;
pub(crate) use voids::neighbours;
pub use write::write_geotiff;

use super::{
    geodesy::GeoBounds,
    limits::{CROP_RASTER, MAX_BYTES},
    text,
    unpack::{self, DAMAGED},
};

const KINDS: &str = "elevation is a GeoTIFF, an SRTM .hgt or an ESRI ASCII grid";

/// Hears a run of pixels, with their bands interleaved, and the column and row where it starts.
type PixelVisitor<'a> = &'a mut dyn FnMut([u32; 2], &[f32]);

/// `name` is the file's own, which places an `.hgt`; `prj` is the text of the `.prj` beside a grid that names no system.
pub fn read_elevation(name: &str, file: impl Read + Seek, prj: Option<&str>, window: GeoBounds) -> Result<Elevation> {
    read_surface(name, file, prj, window).map(Elevation::repaired)
}

/// As [`read_elevation`], but with its gaps and its spikes, which in a surface model are water and towers.
pub fn read_surface(name: &str, file: impl Read + Seek, prj: Option<&str>, window: GeoBounds) -> Result<Elevation> {
    let mut file = BufReader::new(file);
    let head = head(&mut file)?;
    let elevation = if head.starts_with(b"PK\x03\x04") {
        read_zip(file, prj, window)
    } else if unpack::is_stream(&head) && !hgt::is_named(name) {
        let content = unpack::stream(&whole(file)?, CROP_RASTER)?;
        read_unpacked(name.rsplit_once('.').map_or(name, |(stem, _)| stem), &mut Cursor::new(content), prj, window)
    } else {
        read_unpacked(name, &mut file, prj, window)
    };
    elevation.map(|elevation| elevation.named(name))
}

/// One type for every file, so that the decoders are compiled once.
trait RasterFile: Read + Seek {}

impl<T: Read + Seek> RasterFile for T {}

fn read_unpacked(name: &str, file: &mut dyn RasterFile, prj: Option<&str>, window: GeoBounds) -> Result<Elevation> {
    let head = head(file)?;
    if geotiff::is_tiff(&head) {
        geotiff::read_heights(file, prj, window)
    } else if ascii::is_grid(&head) {
        ascii::read(&text::decode(&whole(file)?)?, prj, window)
    } else if head.trim_ascii_start().starts_with(b"<") {
        bail!("this is a web page or XML, perhaps a server's error message; {KINDS}")
    } else if hgt::is_named(name) {
        hgt::read(name, file, window)
    } else if head.starts_with(b"\x89PNG") || head.starts_with(b"\xff\xd8\xff") {
        bail!("this picture does not say where on the Earth it lies; {KINDS}")
    } else {
        bail!("this is not elevation that can be read: {KINDS}; convert others with `gdal_translate FILE ground.tif`")
    }
}

fn read_zip(file: impl Read + Seek, prj: Option<&str>, window: GeoBounds) -> Result<Elevation> {
    let mut archive = zip::ZipArchive::new(file).context(DAMAGED)?;
    let names: Vec<String> = archive.file_names().map(|name| name.unwrap_or_default().into_owned()).collect();
    let ending_in = |endings: &[&str]| -> Vec<usize> {
        let fits = |name: String| !name.starts_with("__macosx") && endings.iter().any(|ending| name.ends_with(ending));
        (0..names.len()).filter(|&index| fits(names[index].to_lowercase())).collect()
    };
    let mut unpacked = |index| {
        let entry = archive.by_index(index).context("the archive cannot be opened; unpack it first")?;
        let packed = entry.compressed_size();
        unpack::bounded(entry, packed, CROP_RASTER)
    };
    let [raster] = ending_in(&[".hgt", ".asc", ".tif", ".tiff"])[..] else {
        bail!("the archive does not hold exactly one .hgt, .asc or .tif; unpack it and give each tile by itself");
    };
    let own_prj = ending_in(&[".prj"]).first().map(|&index| unpacked(index)).transpose()?;
    let own_prj = own_prj.as_deref().map(text::decode).transpose()?;
    read_unpacked(&names[raster], &mut Cursor::new(unpacked(raster)?), own_prj.as_deref().or(prj), window)
}

/// The first bytes, leaving the file at its start.
fn head(file: &mut dyn RasterFile) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    file.rewind()?;
    file.take(64).read_to_end(&mut head)?;
    file.rewind()?;
    ensure!(!head.is_empty(), "the file is empty; download or export it again");
    Ok(head)
}

fn whole(mut file: impl Read + Seek) -> Result<Vec<u8>> {
    let length = file.seek(SeekFrom::End(0))?;
    ensure!(length <= MAX_BYTES, "the file is past the limit of {} MiB; {CROP_RASTER}", MAX_BYTES >> 20);
    file.rewind()?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
