//! Raster operations on a grid of heights.

use geo::Polygon;
use glam::{IVec2, Vec2};
use rayon::prelude::*;

use crate::campus::{Rect, Terrain, plane::edges};

impl Terrain {
    /// A grid of zeros that covers `rect`.
    pub(crate) fn covering(rect: Rect, cell: f32) -> Self {
        let first = (rect.min / cell).floor().as_ivec2();
        let size = (rect.max / cell).ceil().as_ivec2() - first + 1;
        Self { cell, first, size, heights: vec![0.0; size.element_product() as usize] }
    }

    pub(crate) fn width(&self) -> usize {
        self.size.x as usize
    }

    /// Replaces each sample, given its position and height.
    pub(crate) fn update(&mut self, height: impl Fn(Vec2, f32) -> f32 + Sync) {
        let (width, first, cell) = (self.width(), self.first, self.cell);
        self.heights.par_chunks_mut(width).enumerate().for_each(|(z, row)| {
            for (x, sample) in row.iter_mut().enumerate() {
                *sample = height((first + IVec2::new(x as i32, z as i32)).as_vec2() * cell, *sample);
            }
        });
    }

    /// Adds another grid, interpolated bilinearly.
    pub(super) fn add(&mut self, other: &Self) {
        let (width, first, cell) = (self.width(), self.first, self.cell);
        let between = |axis: usize, i: usize| {
            let at = (first[axis] + i as i32) as f32 * cell / other.cell - other.first[axis] as f32;
            let last = other.size[axis] as usize - 1;
            let low = (at as usize).min(last);
            (low, (low + 1).min(last), (at - low as f32).clamp(0.0, 1.0))
        };
        let columns: Vec<_> = (0..width).map(|x| between(0, x)).collect();
        self.heights.par_chunks_mut(width).enumerate().for_each(|(z, row)| {
            let (north, south, t) = between(1, z);
            let blend: Vec<f32> = other.row(north).iter().zip(other.row(south)).map(|(a, b)| a + (b - a) * t).collect();
            for (sample, &(west, east, t)) in row.iter_mut().zip(&columns) {
                *sample += blend[west] + (blend[east] - blend[west]) * t;
            }
        });
    }

    fn row(&self, z: usize) -> &[f32] {
        &self.heights[z * self.width()..][..self.width()]
    }

    /// Gaussian smoothing, with `sigma` in metres.
    pub(crate) fn blur(&mut self, sigma: f32) {
        let radius = (2.5 * sigma / self.cell) as usize;
        if radius == 0 {
            return;
        }
        let bell = |tap: usize| (-0.5 * ((tap as f32 - radius as f32) * self.cell / sigma).powi(2)).exp();
        let total: f32 = (0..=2 * radius).map(bell).sum();
        let accumulate = |sums: &mut [f32], samples: &[f32], tap| {
            let weight = bell(tap) / total;
            sums.iter_mut().zip(samples).for_each(|(sum, sample)| *sum += sample * weight);
        };
        let (width, last_row) = (self.width(), self.size.y as usize - 1);
        let mut blurred = vec![0.0; self.heights.len()];
        blurred.par_chunks_mut(width).enumerate().for_each(|(z, row)| {
            let mut padded = vec![0.0; width + 2 * radius];
            for tap in 0..=2 * radius {
                accumulate(&mut padded[radius..], self.row((z + tap).saturating_sub(radius).min(last_row)), tap);
            }
            let (west, east) = (padded[radius], padded[radius + width - 1]);
            padded[..radius].fill(west);
            padded[radius + width..].fill(east);
            (0..=2 * radius).for_each(|tap| accumulate(row, &padded[tap..], tap));
        });
        self.heights = blurred;
    }

    /// Fills samples that are not numbers from those around, scaled by `decay` each time the distance doubles.
    pub(crate) fn fill_holes(&mut self, decay: f32) {
        if !self.heights.iter().any(|height| height.is_nan()) {
            return;
        }
        if self.size.max_element() <= 3 {
            let mean = known_mean(self.heights.iter().copied());
            return self
                .update(|_, height| [height, mean * decay, 0.0].into_iter().find(|h| !h.is_nan()).unwrap_or(0.0));
        }
        let corners = [self.first, self.first + self.size - 1].map(|corner| corner.as_vec2() * self.cell);
        let mut coarse = Self::covering(Rect::of_points(corners), self.cell * 2.0);
        coarse.update(|at, _| {
            let middle = (at / self.cell).as_ivec2();
            known_mean((0..9).map(|i| self.sample(middle + IVec2::new(i % 3 - 1, i / 3 - 1))))
        });
        coarse.fill_holes(decay);
        self.update(|at, height| if height.is_nan() { coarse.height(at) * decay } else { height });
    }

    /// Visits the index of each sample within `reach` of a segment, with its distance and its place along the
    /// segment's line, which is 0 and 1 at the ends.
    pub(crate) fn near(&self, segment: [Vec2; 2], reach: f32, mut visit: impl FnMut(usize, f32, f32)) {
        let rect = Rect::of_points(segment).grown(reach);
        let line = segment[1] - segment[0];
        let per_metre = line / line.length_squared().max(1e-9);
        let low = (rect.min / self.cell).ceil().as_ivec2().max(self.first);
        let high = (rect.max / self.cell).floor().as_ivec2().min(self.first + self.size - 1);
        for z in low.y..=high.y {
            for x in low.x..=high.x {
                let at = IVec2::new(x, z).as_vec2() * self.cell;
                let t = (at - segment[0]).dot(per_metre);
                let distance = at.distance(segment[0] + line * t.clamp(0.0, 1.0));
                if distance <= reach {
                    visit(((z - self.first.y) * self.size.x + x - self.first.x) as usize, distance, t);
                }
            }
        }
    }

    /// The indices of the samples in a polygon.
    pub(crate) fn inside(&self, polygon: &Polygon) -> Vec<usize> {
        let mut crossings = Vec::new();
        for edge in edges(polygon) {
            let [a, b] = edge.map(|end| end / self.cell - self.first.as_vec2());
            for z in (a.y.min(b.y).ceil() as i32).max(0)..(a.y.max(b.y).ceil() as i32).min(self.size.y) {
                let x = a.x + (b.x - a.x) * (z as f32 - a.y) / (b.y - a.y);
                crossings.push((z * self.size.x + (x.ceil() as i32).clamp(0, self.size.x)) as usize);
            }
        }
        crossings.sort_unstable();
        crossings.as_chunks().0.iter().flat_map(|&[from, to]| from..to).collect()
    }
}

/// The mean of those that are numbers; not a number if none is.
fn known_mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) =
        values.filter(|value| !value.is_nan()).fold((0.0, 0.0), |(sum, n), value| (sum + value, n + 1.0));
    sum / count
}

/// The value that a `share` of the values lie below; 0 if there are none.
pub(crate) fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    let rank = (values.len() as f32 * share) as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f32::total_cmp).1 }
}
