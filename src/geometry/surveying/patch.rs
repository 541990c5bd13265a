//! Small grids of measured heights, in which NaN is a gap.

use geo::Polygon;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::{
    campus::{Rect, Terrain, plane::edges},
    formats::raster::neighbours,
};

impl Terrain {
    pub(super) fn unknown(rect: Rect, cell: f32) -> Self {
        let mut grid = Self::covering(rect, cell);
        grid.heights.fill(f32::NAN);
        grid
    }

    pub(super) fn position(&self, index: usize) -> Vec2 {
        (self.first + IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)).as_vec2() * self.cell
    }

    /// The index of the nearest sample.
    pub(super) fn nearest(&self, point: Vec2) -> usize {
        let place = ((point / self.cell + 0.5).floor().as_ivec2() - self.first).clamp(IVec2::ZERO, self.size - 1);
        (place.y * self.size.x + place.x) as usize
    }

    /// The samples that share a side with one.
    pub(super) fn beside(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        neighbours(index, self.width(), self.size.y as usize)
    }

    /// The samples that lie at least `inset` metres inside a polygon; failing any, all that lie in it.
    pub(super) fn well_inside(&self, polygon: &Polygon, inset: f32) -> Vec<usize> {
        let (all, mut is_near) = (self.inside(polygon), vec![false; self.heights.len()]);
        edges(polygon).for_each(|edge| self.near(edge, inset, |i, _, _| is_near[i] = true));
        let kept = Vec::from_iter(all.iter().copied().filter(|&i| !is_near[i]));
        if kept.is_empty() { all } else { kept }
    }

    /// Raises each sample to the highest of the triangles over it.
    pub(super) fn raise_to(&mut self, triangles: impl Iterator<Item = [Vec3; 3]>) {
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| corner.xz() / self.cell - self.first.as_vec2());
            let area = (b - a).perp_dot(c - a);
            if area.abs() < 1e-5 {
                continue;
            }
            let low = a.min(b).min(c).ceil().as_ivec2().max(IVec2::ZERO);
            let high = a.max(b).max(c).floor().as_ivec2().min(self.size - 1);
            let (to_b, to_c) = (-(c - a).perp() / area, (b - a).perp() / area);
            for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
                let offset = Vec2::new(x as f32, y as f32) - a;
                let (u, v) = (offset.dot(to_b), offset.dot(to_c));
                if u.min(v).min(1.0 - u - v) > -1e-4 {
                    let sample = &mut self.heights[(y * self.size.x + x) as usize];
                    *sample = sample.max(corners[0].y * (1.0 - u - v) + corners[1].y * u + corners[2].y * v);
                }
            }
        }
    }

    /// For each sample, whether it is like a crown and unlike a roof: it lies in no plane of three samples by three, or
    /// it bulges both ways.
    pub(super) fn roughness(&self) -> Vec<bool> {
        /// Metres, as a root mean square, that a roof may stray from its plane in cells of half a metre.
        const PLANAR: f32 = 0.17;
        let (width, rows, heights) = (self.width(), self.size.y as usize, &self.heights);
        let tolerance = PLANAR * (self.cell / 0.5).sqrt();
        let mut is_rough = Vec::from_iter(heights.iter().map(|height| !height.is_nan()));
        for middle in (1..rows.saturating_sub(1)).flat_map(|y| y * width + 1..(y + 1) * width - 1) {
            let window: [usize; 9] = std::array::from_fn(|i| middle + i / 3 * width + i % 3 - width - 1);
            let z = window.map(|i| heights[i] - heights[middle]);
            let (across, down) = (z[2] + z[5] + z[8] - z[0] - z[3] - z[6], z[6] + z[7] + z[8] - z[0] - z[1] - z[2]);
            let (sum, squares) = z.iter().fold((0.0, 0.0), |(sum, squares), z| (sum + z, squares + z * z));
            let unexplained = squares - sum * sum / 9.0 - (across * across + down * down) / 6.0;
            let bulges = (z[3] + z[5]).max(z[1] + z[7]) < -0.25 * self.cell * self.cell;
            if unexplained < 9.0 * tolerance * tolerance && !bulges {
                window.into_iter().for_each(|i| is_rough[i] = false);
            }
        }
        is_rough
    }
}
