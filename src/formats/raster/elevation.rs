//! Heights, and looking them up.

use anyhow::{Result, ensure};
use glam::{DVec2, UVec2, Vec2};

use super::{
    PixelVisitor, collar,
    georeference::{Crop, Georeference, ProjectionGrid},
    outliers::repair_outliers,
    voids,
};
use crate::formats::{
    geodesy::{GeoBounds, LatLon},
    limits::MAX_ELEVATION_SIDE,
};

/// Pixels past its edge that a file still answers for, so that rounding leaves no gap between tiles.
const OVERHANG: f64 = 0.05;
/// Values that mean "no data" even in files that forget to say so.
const USUAL_VOIDS: [f32; 3] = [-9999.0, -32767.0, -32768.0];
/// Metres, from the deepest sea to the highest peak.
const EARTHLY: std::ops::Range<f32> = -11_000.0..9000.0;

/// The part of an elevation file that lies in the window asked for.
#[derive(Clone, Debug)]
pub struct Elevation {
    /// The file's own, for messages.
    pub(crate) name: String,
    /// Of the whole file, likewise.
    pub bounds: GeoBounds,
    /// Metres between samples.
    pub cell: f32,
    /// What the file left unsaid or had wrong, and what was taken in its place.
    pub assumptions: Vec<String>,
    /// Whether zeros beside far higher ground were taken for no data. Only the map can tell if they are the sea.
    pub(crate) has_zero_collar: bool,
    samples: Option<Samples>,
}

#[derive(Clone, Debug)]
struct Samples {
    lattice: ProjectionGrid,
    /// The corners of what was read, in the file's pixels.
    covered: [DVec2; 2],
    /// Where the first sample lies, likewise.
    first: DVec2,
    per_pixel: f64,
    size: UVec2,
    /// NaN where there is no data.
    heights: Vec<f32>,
}

/// How a file's numbers become metres.
pub(super) struct Encoding {
    pub(crate) void: Option<f32>,
    pub(crate) scale: f32,
    pub(crate) offset: f32,
    pub(crate) assumptions: Vec<String>,
}

impl Encoding {
    pub(crate) const METRES: Self = Self { void: None, scale: 1.0, offset: 0.0, assumptions: Vec::new() };

    /// Both units are in metres. Surveys laid out in feet give their heights in feet, and often do not say so.
    pub(crate) fn in_unit(vertical: Option<f64>, horizontal: Option<f64>) -> Self {
        match (vertical, horizontal.filter(|unit| (0.3..0.31).contains(unit))) {
            (None, Some(foot)) => {
                let assumption = "it gives no unit for its heights, so they are taken to be in feet like its grid; \
                                  if they are metres, say so with `gdal_edit -units m FILE`";
                Self { scale: foot as f32, assumptions: vec![assumption.into()], ..Self::METRES }
            }
            (unit, _) => Self { scale: unit.unwrap_or(1.0) as f32, ..Self::METRES },
        }
    }

    fn metres(&self, value: f32) -> f32 {
        let metres = value * self.scale + self.offset;
        let void = Some(value) == self.void || USUAL_VOIDS.contains(&value) || !EARTHLY.contains(&metres);
        if void { f32::NAN } else { metres }
    }
}

impl Elevation {
    /// `read` gives the crop's pixels, one band of them, in any order.
    pub(super) fn gather(
        placement: &Georeference,
        window: GeoBounds,
        mut encoding: Encoding,
        read: impl FnOnce(&Crop, PixelVisitor) -> Result<()>,
    ) -> Result<Self> {
        let bounds = placement.bounds;
        let centre = window.intersection(bounds).unwrap_or(bounds).centre();
        encoding.assumptions.extend(placement.crs.assumption(centre));
        let cell = placement.cell(centre).max_element() as f32;
        ensure!((1e-4..1e6).contains(&cell), "its pixels would be {cell:e} m wide; check its coordinate system");
        let assumptions = std::mem::take(&mut encoding.assumptions);
        let elevation = Self { name: String::new(), bounds, cell, assumptions, has_zero_collar: false, samples: None };
        let Some(crop) = placement.crop(window, MAX_ELEVATION_SIDE) else { return Ok(elevation) };
        let (size, stride) = (crop.size()?, crop.stride);
        let mut heights = vec![f32::NAN; size.element_product() as usize];
        read(&crop, &mut |start, values| {
            let start = UVec2::from(start) - crop.start;
            if start.y.is_multiple_of(stride) {
                let first = start.x.div_ceil(stride);
                let kept = values.iter().skip((first * stride - start.x) as usize).step_by(stride as usize);
                let row = &mut heights[(start.y / stride * size.x + first) as usize..];
                row.iter_mut().zip(kept).for_each(|(height, &value)| *height = encoding.metres(value));
            }
        })?;
        let samples = Samples {
            covered: [crop.start.as_dvec2() - OVERHANG, crop.end.as_dvec2() + OVERHANG],
            first: crop.start.as_dvec2() + 0.5,
            per_pixel: 1.0 / f64::from(stride),
            lattice: crop.lattice,
            size,
            heights,
        };
        Ok(Self { cell: cell * stride as f32, samples: Some(samples), ..elevation })
    }

    /// Without its outliers and its collar of zeros, and with its holes filled.
    pub(super) fn repaired(mut self) -> Self {
        if let Some(Samples { heights, size, .. }) = &mut self.samples {
            self.assumptions.extend(repair_outliers(heights, size.x as usize, self.cell));
            self.has_zero_collar = collar::void(heights, size.x as usize, self.cell);
            voids::fill(heights, size.x as usize, self.cell);
        }
        self.samples.take_if(|samples| samples.heights.iter().all(|height| height.is_nan()));
        self
    }

    /// The height of the pixel that holds the point, if it has one.
    pub(crate) fn nearest(&self, at: LatLon) -> Option<f32> {
        let samples = self.samples.as_ref()?;
        let place = (samples.lattice.pixel(at) - samples.first) * samples.per_pixel + 0.5;
        let is_inside = (place.cmpge(DVec2::ZERO) & place.cmplt(samples.size.as_dvec2())).all();
        let height = is_inside.then(|| samples.heights[place.y as usize * samples.size.x as usize + place.x as usize]);
        height.filter(|height| !height.is_nan())
    }

    pub(super) fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// Metres above sea level, interpolated; none outside the data. Quick enough for millions of calls.
    pub fn height(&self, at: LatLon) -> Option<f32> {
        let samples = self.samples.as_ref()?;
        let pixel = samples.lattice.pixel(at);
        if !(pixel.cmpge(samples.covered[0]) & pixel.cmple(samples.covered[1])).all() {
            return None;
        }
        // Past the outermost samples the slope carries on, so that a tile meets its neighbour without a step.
        let place = (pixel - samples.first) * samples.per_pixel;
        let near = place.as_uvec2().min(samples.size.saturating_sub(UVec2::splat(2)));
        let far = (near + 1).min(samples.size - 1);
        let corners = [[near.x, near.y], [far.x, near.y], [near.x, far.y], [far.x, far.y]]
            .map(|[x, y]| samples.heights[(y * samples.size.x + x) as usize]);
        let within = (place - near.as_dvec2()).as_vec2();
        let height: f32 = corners.iter().zip(weights(within)).map(|(height, weight)| height * weight).sum();
        if height.is_nan() { beside_void(corners, within) } else { Some(height) }
    }
}

fn weights(Vec2 { x, y }: Vec2) -> [f32; 4] {
    [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y]
}

/// The data reaches half way to a void, as it does to a tile's edge.
fn beside_void(corners: [f32; 4], within: Vec2) -> Option<f32> {
    let known = corners.into_iter().zip(weights(within.clamp(Vec2::ZERO, Vec2::ONE))).filter(|(h, _)| !h.is_nan());
    let (sum, total) = known.fold((0.0, 0.0), |(sum, total), (height, weight)| (sum + height * weight, total + weight));
    (total >= 0.45).then(|| sum / total)
}
