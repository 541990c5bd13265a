//! Chooses the roof that lies nearest to a part's measured heights.
//!
//! Each shape is meshed as it would be drawn. Its heights then need only be shifted and stretched, which is a line fit.

use geo::Polygon;
use glam::Vec2;

use crate::{
    campus::{
        Rect, Roof, Terrain,
        ground::quantile,
        heading_of,
        plane::{OrientedRect, depth},
    },
    formats::style::{
        Colour,
        RoofShape::{self, *},
    },
    geometry::{Detail, MeshData, Skin, roofs},
};

/// Metres of mean error that are only the survey's own noise.
const NOISE: f32 = 0.08;
/// The least rise of a pitched roof, in metres and as a share of its depth.
const LEAST_RISE: f32 = 0.6;
const LEAST_PITCH: f32 = 0.05;
/// The lowest and the highest parapet, in metres.
const PARAPET: [f32; 2] = [0.15, 1.2];
/// Samples that a shape is judged by.
const MOST_SAMPLES: usize = 2000;

/// A roof, with the elevation of its eaves.
pub(super) struct Fit {
    pub(super) shape: RoofShape,
    /// The heading that the main slope faces, in radians.
    pub(super) direction: Option<f32>,
    pub(super) eaves: f32,
    pub(super) rise: f32,
    /// The mean distance and the mean squared distance of the samples from it.
    error: f32,
    pub(super) squared_error: f32,
}

/// `samples` are places with their elevations, and there is at least one. `cell` is the metres between them.
pub(super) fn roof(outline: &Polygon, samples: &[(Vec2, f32)], cell: f32) -> Fit {
    let level = |share: f32| quantile(samples.iter().map(|&(_, z)| z).collect(), share);
    let (foot, middle, top) = (level(0.03), level(0.5), level(0.985));
    let samples = Vec::from_iter(samples.iter().copied().step_by(samples.len().div_ceil(MOST_SAMPLES)));
    let (error, squared_error) = errors(samples.iter().map(|&(_, z)| z - middle));
    let rise = (top - middle).clamp(PARAPET[0], PARAPET[1]);
    let mut best = Fit { shape: Flat, direction: None, eaves: middle, rise, error, squared_error };
    let Some(plot) = OrientedRect::of(outline).filter(|_| samples.len() >= 8) else { return best };

    let fitter = Fitter { outline, samples: &samples, cell, foot, top, depth: depth(outline) };
    let ways = [plot.along.perp(), plot.along, -plot.along.perp(), -plot.along].map(|way| Some(heading_of(way)));
    let (both, none) = (&ways[..2], &[None][..]);
    let compact = if plot.size.x < 1.5 * plot.size.y { none } else { &[] };
    // A rarer shape must fit better, by this factor.
    let candidates = [
        (Skillion, &[Some(heading_of(downhill(&samples)))][..], 1.0),
        (Gabled, both, 1.0),
        (Hipped, none, 1.03),
        (Dome, compact, 1.1),
        (Pyramidal, compact, 1.1),
        (Saltbox, &ways[..], 1.15),
        (Mansard, none, 1.15),
        (Gambrel, both, 1.15),
        (Round, both, 1.3),
    ];
    // A flat roof cannot reach a top that stands far above it, which counts against it.
    let mut least = (error + NOISE) * 0.9 + 0.25 * (top - middle - rise).max(0.0);
    for (shape, directions, factor) in candidates {
        for &direction in directions {
            let fit = (least > 2.0 * NOISE).then(|| fitter.fit(shape, direction)).flatten();
            if let Some(fit) = fit.filter(|fit| (fit.error + NOISE) * factor < least) {
                (least, best) = ((fit.error + NOISE) * factor, fit);
            }
        }
    }
    best
}

struct Fitter<'a> {
    outline: &'a Polygon,
    samples: &'a [(Vec2, f32)],
    cell: f32,
    /// Elevations near the lowest and the highest.
    foot: f32,
    top: f32,
    depth: f32,
}

impl Fitter<'_> {
    /// None if the roof would be too low to have that shape.
    fn fit(&self, shape: RoofShape, direction: Option<f32>) -> Option<Fit> {
        let (height, mut mesh) = ((self.top - self.foot).max(LEAST_RISE), MeshData::default());
        let roof = Roof { shape, height, direction, ..Roof::default() };
        roofs::add(&mut mesh, self.outline, 0.0, &roof, Skin::Plain.paint(Colour::default()), 0, Detail::Far);
        let mut surface = Terrain::covering(Rect::of_shape(self.outline), self.cell);
        surface.raise_to(mesh.corners());
        let share = |at: Vec2| surface.heights[surface.nearest(at)] / height;
        let pairs = Vec::from_iter(self.samples.iter().map(|&(at, z)| (share(at), z - self.top)));

        // Reweighting makes the fit one of least distances, which dormers and chimneys do not pull at.
        let (mut eaves, mut rise) = (-height, height);
        for _ in 0..3 {
            let (mut n, mut x, mut y, mut xx, mut xy) = (0.0, 0.0, 0.0, 0.0, 0.0);
            for &(share, z) in &pairs {
                let weight = (z - eaves - rise * share).abs().max(0.3).recip();
                (n, x, y) = (n + weight, x + weight * share, y + weight * z);
                (xx, xy) = (xx + weight * share * share, xy + weight * share * z);
            }
            rise = Some((n * xy - x * y) / (n * xx - x * x)).filter(|rise| rise.is_finite())?;
            // The ridge is held near the highest points, so that the building's height is the measured one.
            let ridge = ((y - rise * x) / n + rise).clamp(-0.4, 0.4);
            rise = (ridge * (n - x) - (y - xy)) / (n - 2.0 * x + xx);
            eaves = ridge - rise;
        }
        let (error, squared_error) = errors(pairs.iter().map(|&(share, z)| z - eaves - rise * share));
        // Eaves far below any measured height would be a guess.
        let is_pitched = (LEAST_RISE.max(LEAST_PITCH * self.depth)..2.0 * height + 1.0).contains(&rise);
        is_pitched.then_some(Fit { shape, direction, eaves: self.top + eaves, rise, error, squared_error })
    }
}

fn errors(distances: impl ExactSizeIterator<Item = f32>) -> (f32, f32) {
    let count = distances.len() as f32;
    distances.fold((0.0, 0.0), |(mean, squared), own| (mean + own.abs() / count, squared + own * own / count))
}

/// The way that the plane through the samples falls.
fn downhill(samples: &[(Vec2, f32)]) -> Vec2 {
    let count = samples.len() as f32;
    let (centre, mean) = samples.iter().fold((Vec2::ZERO, 0.0), |(a, b), &(at, z)| (a + at / count, b + z / count));
    let (mut spread, mut lean) = (glam::Mat2::from_diagonal(Vec2::splat(1e-3)), Vec2::ZERO);
    for (offset, z) in samples.iter().map(|&(at, z)| (at - centre, z - mean)) {
        spread += glam::Mat2::from_cols(offset * offset.x, offset * offset.y);
        lean += offset * z;
    }
    -(spread.inverse() * lean).normalize_or(Vec2::X)
}
