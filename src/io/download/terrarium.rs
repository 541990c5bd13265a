//! Getting the ground, from Terrarium tiles.

use std::{f64::consts::PI, time::Duration};

use anyhow::{Context, Result, ensure};
use glam::{DVec2, IVec2};

use super::{
    attribution,
    client::{Client, Service},
};
use crate::{
    campus::TERRAIN_MARGIN,
    formats::{
        geodesy::{GeoBounds, LatLon},
        raster,
    },
};

/// The header in which a tile lists the files that it was made from.
const SOURCES: &str = "x-amz-meta-x-imagery-sources";

const SERVICE: Service = Service {
    name: "the elevation service",
    option: "--terrarium-url",
    public_servers: &[],
    patience: Duration::from_secs(30),
    largest: 16 << 20,
};

/// Metres between the heights that are kept. Much of the world's tiles come from 30 m radar that includes roofs and
/// trees, and a finer grid would pass for lidar and go unsmoothed.
const CELL: f64 = 20.0;
/// Degrees; the tiles end here.
const MAX_LATITUDE: f64 = 85.0;

/// Heights, and the credits that their sources require.
pub(crate) struct DownloadedGround {
    pub(crate) geotiff: Vec<u8>,
    pub(crate) credits: Vec<String>,
    /// What was wrong in the tiles and has been put right.
    pub(crate) repairs: Option<String>,
}

/// The ground of `bounds` and the land around it. `url` has `{z}`, `{x}` and `{y}` in it, or is a folder.
pub(crate) fn elevation(client: &Client, url: &str, bounds: GeoBounds) -> Result<DownloadedGround> {
    super::check_size(bounds)?;
    let area = bounds.grown(f64::from(TERRAIN_MARGIN) + 2.0 * CELL);
    ensure!(area.south.abs().max(area.north.abs()) < MAX_LATITUDE, "there are no elevation tiles so near a pole");
    let template = if url.contains("{z}") {
        url.to_owned()
    } else {
        format!("{}/{{z}}/{{x}}/{{y}}.png", url.trim_end_matches('/'))
    };
    let mut mosaic = Mosaic::fetch(client, &template, area)?;
    // Interpolation would smear an outlier into something that passes for a hill.
    let repairs = mosaic.repair(area);
    let [width, height] = area.size_metres().map(|side| (side / CELL).ceil() as u32);
    let centre_of = |column: u32, row: u32| LatLon {
        lat: area.north - (area.north - area.south) * (f64::from(row) + 0.5) / f64::from(height),
        lon: area.west + (area.east - area.west) * (f64::from(column) + 0.5) / f64::from(width),
    };
    let heights: Vec<f32> = (0..width * height).map(|i| mosaic.height(centre_of(i % width, i / width))).collect();
    let geotiff = raster::write_geotiff(area, [width, height], &heights)?;
    Ok(DownloadedGround { geotiff, credits: attribution::credits(&mosaic.sources), repairs })
}

/// A block of tiles.
struct Mosaic {
    zoom: u32,
    first: IVec2,
    count: IVec2,
    /// Pixels along a tile.
    side: i32,
    /// Of the whole block, in rows from the north-west.
    heights: Vec<f32>,
    /// What each tile says that it was made from.
    sources: Vec<String>,
}

impl Mosaic {
    fn fetch(client: &Client, template: &str, area: GeoBounds) -> Result<Self> {
        // The coarsest zoom whose pixels, at 256 to a tile, are no larger than a cell.
        let zoom = (parallel(area) / 256.0 / CELL).log2().ceil() as u32;
        let tile_of = |lat, lon| in_tiles(LatLon { lat, lon }, zoom).as_ivec2().min(IVec2::splat((1 << zoom) - 1));
        let first = tile_of(area.north, area.west);
        let count = tile_of(area.south, area.east) - first + 1;
        let mut mosaic = Self { zoom, first, count, side: 0, heights: Vec::new(), sources: Vec::new() };
        for i in 0..count.element_product() {
            client.say(&format!("Downloading the ground, tile {} of {}", i + 1, count.element_product()));
            let IVec2 { x, y } = first + IVec2::new(i % count.x, i / count.x);
            let url = template
                .replace("{z}", &zoom.to_string())
                .replace("{x}", &x.to_string())
                .replace("{y}", &y.to_string());
            let answer = client.get(&SERVICE, &url, &[])?;
            let sources = answer.headers().get(SOURCES).and_then(|list| list.to_str().ok());
            mosaic.sources.push(sources.unwrap_or_default().to_owned());
            let tile = raster::terrarium_heights(answer.body());
            let (side, heights) = tile.with_context(|| format!("{url} is not an elevation tile"))?;
            ensure!(i == 0 || side as i32 == mosaic.side, "{url} is not the same size as the other tiles");
            mosaic.side = side as i32;
            mosaic.heights.resize(count.element_product() as usize * heights.len(), 0.0);
            for (row, heights) in (0..).zip(heights.chunks(side as usize)) {
                let start = mosaic.index(IVec2::new(i % count.x, i / count.x) * mosaic.side + IVec2::Y * row);
                mosaic.heights[start..][..heights.len()].copy_from_slice(heights);
            }
        }
        Ok(mosaic)
    }

    fn repair(&mut self, area: GeoBounds) -> Option<String> {
        let pixel = parallel(area) / f64::from(1 << self.zoom) / f64::from(self.side);
        raster::repair_outliers(&mut self.heights, (self.count.x * self.side) as usize, pixel as f32)
    }

    fn index(&self, pixel: IVec2) -> usize {
        (pixel.y * self.count.x * self.side + pixel.x) as usize
    }

    fn height(&self, at: LatLon) -> f32 {
        let pixel = (in_tiles(at, self.zoom) - self.first.as_dvec2()) * f64::from(self.side) - 0.5;
        let (corner, within) = (pixel.floor().as_ivec2(), (pixel - pixel.floor()).as_vec2());
        let sample = |x, y| {
            let pixel = (corner + IVec2::new(x, y)).clamp(IVec2::ZERO, self.count * self.side - 1);
            self.heights[self.index(pixel)]
        };
        let row = |y| sample(0, y) + (sample(1, y) - sample(0, y)) * within.x;
        row(0) + (row(1) - row(0)) * within.y
    }
}

/// Metres round the Earth at the latitude of `area`.
fn parallel(area: GeoBounds) -> f64 {
    40_075_017.0 * area.centre().lat.to_radians().cos()
}

/// Web Mercator, in tiles from the north-west corner of the world.
fn in_tiles(at: LatLon, zoom: u32) -> DVec2 {
    DVec2::new(0.5 + at.lon / 360.0, 0.5 - at.lat.to_radians().tan().asinh() / (2.0 * PI)) * f64::from(1 << zoom)
}
