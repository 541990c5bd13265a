//! Where a raster lies on the Earth, and which of its pixels lie in a window.

use anyhow::{Context, Result, ensure};
use glam::{DAffine2, DVec2, UVec2};

use crate::formats::{
    crs::Crs,
    geodesy::{GeoBounds, LatLon, metres_per_degree},
    limits::{CROP_RASTER, MAX_RASTER_PIXELS},
};

/// Metres between the points of a lattice. Interpolating across that is right to a few millimetres.
const LATTICE_STEP: f64 = 400.0;
/// Pixels read beyond the window, to interpolate and to fill voids from.
const MARGIN: f64 = 4.0;

/// The mapping between a raster's pixels and the Earth. Pixel coordinates run from 0 at the outer corner of the first
/// pixel, so its centre is at a half.
pub(crate) struct Georeference {
    pub(crate) crs: Crs,
    to_pixel: DAffine2,
    /// The middle of the raster, in its own system.
    middle: DVec2,
    pub(crate) size: UVec2,
    pub(crate) bounds: GeoBounds,
}

impl Georeference {
    pub(crate) fn new(crs: Crs, from_pixel: DAffine2, size: UVec2) -> Result<Self> {
        const NOWHERE: &str = "the raster's coordinates do not lie on the Earth in the system that it names; \
                               export it again with the right one";
        const STEPS: u32 = 16;
        let to_pixel = from_pixel.inverse();
        ensure!(from_pixel.is_finite() && to_pixel.is_finite(), NOWHERE);
        let points = grid(UVec2::splat(STEPS)).filter_map(|share| {
            let mut point = from_pixel.transform_point2(share * size.as_dvec2());
            if crs.unit().is_none() {
                // Longitudes may run to 360, and a tile may overhang the pole or the date line by part of a pixel.
                point.x -= if point.x > 181.0 { 360.0 } else { 0.0 };
                let edge = DVec2::new(180.0, 90.0);
                point = Some(point).filter(|point| point.abs().cmple(edge + 1.0).all())?.clamp(-edge, edge);
            }
            crs.unproject(point)
        });
        let corners = points.map(|at| GeoBounds { west: at.lon, south: at.lat, east: at.lon, north: at.lat });
        let bounds = corners.reduce(GeoBounds::union).context(NOWHERE)?;
        Ok(Self { crs, to_pixel, middle: from_pixel.transform_point2(size.as_dvec2() / 2.0), size, bounds })
    }

    /// North up, from the outer corner of the north-west pixel.
    pub(crate) fn north_up(crs: Crs, corner: DVec2, cell: DVec2, size: UVec2) -> Result<Self> {
        Self::new(crs, DAffine2::from_cols(DVec2::X * cell.x, DVec2::NEG_Y * cell.y, corner), size)
    }

    /// The same ground at another resolution.
    pub(crate) fn resize(&mut self, size: UVec2) {
        self.to_pixel = DAffine2::from_scale(size.as_dvec2() / self.size.as_dvec2()) * self.to_pixel;
        self.size = size;
    }

    fn pixel(&self, at: LatLon, neighbour: LatLon) -> Option<DVec2> {
        let mut point = self.crs.project_beside(at, neighbour)?;
        if self.crs.unit().is_none() {
            point.x += 360.0 * ((self.middle.x - point.x) / 360.0).round();
        }
        Some(self.to_pixel.transform_point2(point))
    }

    /// Metres across a pixel, along its rows and its columns, near `at`.
    pub(crate) fn cell(&self, at: LatLon) -> DVec2 {
        const NUDGE: f64 = 1e-5;
        let measured = || {
            let [east, north] = metres_per_degree(at.lat);
            let here = self.pixel(at, at)?;
            let eastward = (self.pixel(LatLon { lon: at.lon - NUDGE, ..at }, at)? - here) / (NUDGE * east);
            let northward = (self.pixel(LatLon { lat: at.lat - NUDGE, ..at }, at)? - here) / (NUDGE * north);
            let to_metres = glam::DMat2::from_cols(eastward, northward).inverse();
            Some(DVec2::new(to_metres.x_axis.length(), to_metres.y_axis.length())).filter(|cell| cell.is_finite())
        };
        measured().unwrap_or_else(|| DVec2::from(self.bounds.size_metres()) / self.size.as_dvec2())
    }

    /// None where the raster and the window do not meet.
    pub(crate) fn crop(&self, window: GeoBounds, longest_side: u32) -> Option<Crop> {
        // The bounds come from a few points, and a curved edge bulges between them.
        let slack = DVec2::new(self.bounds.east - self.bounds.west, self.bounds.north - self.bounds.south) * 0.07;
        let region = grown(window, DVec2::splat(1e-6)).intersection(grown(self.bounds, slack))?;
        let lattice = ProjectionGrid::new(self, region);
        let known = || lattice.pixels.iter().copied().filter(|pixel| pixel.is_finite());
        let (least, most) = (known().reduce(DVec2::min)?, known().reduce(DVec2::max)?);
        let size = self.size.as_dvec2();
        if least.cmpge(size).any() || most.cmple(DVec2::ZERO).any() {
            return None;
        }
        let start = (least - MARGIN).floor().max(DVec2::ZERO).as_uvec2();
        let end = (most + MARGIN).ceil().min(size).as_uvec2();
        Some(Crop { lattice, start, end, stride: (end - start).max_element().div_ceil(longest_side).max(1) })
    }
}

/// The pixels to read.
pub(crate) struct Crop {
    pub(crate) lattice: ProjectionGrid,
    pub(crate) start: UVec2,
    pub(crate) end: UVec2,
    /// Pixels of the file to one of ours, along each side.
    pub(crate) stride: u32,
}

impl Crop {
    /// Of what is kept. Fails where too much would have to be read.
    pub(crate) fn size(&self) -> Result<UVec2> {
        let size = self.end - self.start;
        ensure!(
            size.as_u64vec2().element_product() <= MAX_RASTER_PIXELS,
            "{} by {} of the raster's pixels lie under the map, and the limit is {MAX_RASTER_PIXELS} in all; {CROP_RASTER}",
            size.x,
            size.y
        );
        Ok(size.map(|side| side.div_ceil(self.stride)))
    }
}

/// A few points of a region projected exactly, since projecting every one is slow.
#[derive(Clone, Debug)]
pub(crate) struct ProjectionGrid {
    south_west: DVec2,
    steps_per_degree: DVec2,
    steps: UVec2,
    pixels: Vec<DVec2>,
}

impl ProjectionGrid {
    fn new(placement: &Georeference, region: GeoBounds) -> Self {
        let south_west = DVec2::new(region.west, region.south);
        let degrees = DVec2::new(region.east, region.north) - south_west;
        let steps = (DVec2::from(region.size_metres()) / LATTICE_STEP).as_uvec2().map(|steps| steps.clamp(4, 128));
        let pixels = grid(steps).map(|share| {
            let at = south_west + share * degrees;
            placement.pixel(LatLon { lat: at.y, lon: at.x }, region.centre()).unwrap_or(DVec2::NAN)
        });
        Self { south_west, steps_per_degree: steps.as_dvec2() / degrees, steps, pixels: pixels.collect() }
    }

    /// A little past the region, the outermost cells carry on.
    pub(crate) fn pixel(&self, at: LatLon) -> DVec2 {
        let place = (DVec2::new(at.lon, at.lat) - self.south_west) * self.steps_per_degree;
        let corner = place.as_uvec2().min(self.steps - 1);
        let within = place - corner.as_dvec2();
        let along = |row: u32| {
            let index = (row * (self.steps.x + 1) + corner.x) as usize;
            self.pixels[index].lerp(self.pixels[index + 1], within.x)
        };
        along(corner.y).lerp(along(corner.y + 1), within.y)
    }
}

/// Shares from 0 to 1 each way, row by row.
fn grid(steps: UVec2) -> impl Iterator<Item = DVec2> {
    (0..=steps.y).flat_map(move |y| (0..=steps.x).map(move |x| UVec2::new(x, y).as_dvec2() / steps.as_dvec2()))
}

fn grown(bounds: GeoBounds, by: DVec2) -> GeoBounds {
    let GeoBounds { west, south, east, north } = bounds;
    GeoBounds {
        west: west - by.x,
        south: (south - by.y).max(-90.0),
        east: east + by.x,
        north: (north + by.y).min(90.0),
    }
}
