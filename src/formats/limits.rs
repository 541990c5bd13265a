//! The largest input that is accepted.

use anyhow::{Result, ensure};

const MIB: u64 = 1 << 20;

/// Metres along either side of a map.
pub(crate) const MAX_EXTENT: f64 = 50_000.0;
/// Bytes of a file that is read whole, before or after unpacking.
pub const MAX_BYTES: u64 = 1024 * MIB;
/// Nodes, ways and relations, or GeoJSON features, in one file.
pub const MAX_ELEMENTS: usize = 10_000_000;
/// Layers in one file.
pub(crate) const MAX_LAYERS: usize = 1000;
/// Points along all the ways and outlines of one file.
pub(crate) const MAX_POINTS: usize = 50_000_000;
/// Points round one building or part, its courtyards included.
pub const MAX_OUTLINE_POINTS: usize = 20_000;
/// Parts of one building.
pub const MAX_PARTS: usize = 5000;
/// Outlines, of buildings and their parts or of land, whose boxes lie over that of one no larger than they are.
pub const MAX_OVERLAPS: usize = 500;
/// Roads and paths through one point.
pub const MAX_WAYS_AT_A_POINT: usize = 1000;
/// Pixels of a raster that lie under the map.
pub(crate) const MAX_RASTER_PIXELS: u64 = 1_000_000_000;
/// Bytes of one GeoTIFF strip or tile, unpacked.
pub(crate) const MAX_RASTER_CHUNK: u64 = 512 * MIB;
/// Heights kept along either side of an elevation file; a finer one is thinned.
pub(crate) const MAX_ELEVATION_SIDE: u32 = 6000;
/// Pixels along either side of a draped picture; a finer one is scaled down.
pub const MAX_DRAPE_SIDE: u32 = 4096;
/// Points in one cloud, and bytes in one of its packed chunks.
pub(crate) const MAX_CLOUD_POINTS: u64 = 20_000_000_000;
pub(crate) const MAX_CLOUD_CHUNK: u64 = 256 * MIB;
/// Cells of 16 bytes that a survey is reduced to; a wider survey gets larger ones.
pub(crate) const MAX_SURVEY_CELLS: usize = 32_000_000;
/// Bytes of a city model, and corners round all the faces of one of its buildings.
pub(crate) const MAX_CITY_BYTES: u64 = 512 * MIB;
pub(crate) const MAX_BUILDING_CORNERS: usize = 100_000;

pub(crate) const CROP_CITY: &str =
    "crop it to the campus, as with `cjio big.city.json subset --bbox X Y X Y save campus.city.json`";
pub(crate) const CROP_MAP: &str = "crop it to the campus, as with `osmium extract -b W,S,E,N big.osm.pbf -o campus.osm.pbf` \
                            or, for a register, `ogr2ogr -spat W S E N -spat_srs EPSG:4326 campus.gpkg big.gpkg`";
pub(crate) const CROP_RASTER: &str = "crop or coarsen it, as with `gdalwarp -te W S E N -te_srs EPSG:4326 -ts 4000 0 \
                               -co TILED=YES -co COMPRESS=DEFLATE big.tif campus.tif`";

/// For a map file, before it is read.
pub fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_BYTES, "the file holds {} MiB and the limit is {}; {CROP_MAP}", bytes / MIB, MAX_BYTES / MIB);
    Ok(())
}

pub fn check_elements(count: usize) -> Result<()> {
    ensure!(count <= MAX_ELEMENTS, "the map is past the limit of {MAX_ELEMENTS} elements; {CROP_MAP}");
    Ok(())
}

pub(crate) fn check_layers(count: usize) -> Result<()> {
    ensure!(count <= MAX_LAYERS, "the file is past the limit of {MAX_LAYERS} layers; export only those of the campus");
    Ok(())
}

pub(crate) fn check_points(count: usize) -> Result<()> {
    ensure!(count <= MAX_POINTS, "the map's ways are past the limit of {MAX_POINTS} points; {CROP_MAP}");
    Ok(())
}

pub(crate) fn check_outline(id: &str, points: usize) -> Result<()> {
    ensure!(
        points <= MAX_OUTLINE_POINTS,
        "the outline of the building {id} has {points} points that matter, and the limit is {MAX_OUTLINE_POINTS}; simplify it, as with `ogr2ogr -simplify`"
    );
    Ok(())
}

pub(crate) fn check_parts(id: &str, parts: usize) -> Result<()> {
    ensure!(
        parts <= MAX_PARTS,
        "the building {id} has {parts} parts, and the limit is {MAX_PARTS}; split it, or give it as a model"
    );
    Ok(())
}

pub(crate) fn check_overlaps(id: &str, count: usize) -> Result<()> {
    ensure!(
        count <= MAX_OVERLAPS,
        "the outlines that lie over {id} are past the limit of {MAX_OVERLAPS}; remove the copies"
    );
    Ok(())
}

pub(crate) fn check_junction(id: &str, count: usize) -> Result<()> {
    ensure!(
        count <= MAX_WAYS_AT_A_POINT,
        "the ways that meet {id} at one point are past the limit of {MAX_WAYS_AT_A_POINT}; remove the copies"
    );
    Ok(())
}

/// Real data shrinks about twentyfold at most, so a small file is stopped long before it can fill the memory.
pub(crate) fn most_unpacked(packed: u64) -> u64 {
    packed.saturating_mul(200).clamp(64 * MIB, MAX_BYTES)
}
