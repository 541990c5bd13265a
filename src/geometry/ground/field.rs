//! Distances to the edges of shapes, over a tile's texels. Filtering these keeps an edge crisp at any size.

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use geo::Polygon;
use glam::Vec2;

use super::TILE_TEXELS;
use crate::campus::{
    Rect,
    plane::{edges, nearest_on_segment},
};

/// The texels of a tile. The outermost lie on its edges, so that neighbours agree there.
#[derive(Clone, Copy)]
pub(crate) struct TexelGrid {
    pub(crate) tile: Rect,
    pub(crate) side: usize,
}

impl TexelGrid {
    /// Metres between texels.
    pub(crate) fn step(&self) -> f32 {
        self.tile.size().x / (self.side - 1) as f32
    }

    fn texel(&self, point: Vec2) -> Vec2 {
        (point - self.tile.min) / self.step()
    }

    /// The texels from `low` to `high` that exist.
    fn range(&self, low: f32, high: f32) -> Range<usize> {
        let end = ((high + 1.0).max(0.0) as usize).min(self.side);
        (low.ceil().max(0.0) as usize).min(end)..end
    }

    /// The columns and the rows within `margin` texels of `place`.
    pub(crate) fn within(&self, place: Rect, margin: f32) -> [Range<usize>; 2] {
        let (min, max) = (self.texel(place.min) - margin, self.texel(place.max) + margin);
        [self.range(min.x, max.x), self.range(min.y, max.y)]
    }

    /// Visits the index and position of each texel within about `reach` of a segment. All are in texels.
    fn near(&self, [a, b]: [Vec2; 2], reach: f32, mut visit: impl FnMut(usize, Vec2)) {
        if a.x.max(b.x) < -reach || a.x.min(b.x) > self.side as f32 + reach {
            return;
        }
        for y in self.range(a.y.min(b.y) - reach, a.y.max(b.y) + reach) {
            let x_at = |y: f32| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
            let level = (b.y - a.y).abs() < 1e-3;
            let (from, to) = if level { (a.x, b.x) } else { (x_at(y as f32 - reach), x_at(y as f32 + reach)) };
            for x in self.range(from.min(to) - reach, from.max(to) + reach) {
                visit(y * self.side + x, Vec2::new(x as f32, y as f32));
            }
        }
    }
}

/// How many texels inside the union of some shapes each texel lies, up to `reach` either way.
pub(crate) struct DistanceField {
    grid: TexelGrid,
    reach: f32,
    /// Empty until there is a shape.
    depths: Vec<f32>,
}

impl DistanceField {
    pub(crate) fn new(grid: TexelGrid, reach: f32) -> Self {
        Self { grid, reach, depths: Vec::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.depths.is_empty()
    }

    /// For each texel: from 0, at `reach` outside, through 0.5 on the edge, to 1.
    pub(crate) fn into_levels(mut self) -> Cow<'static, [f32]> {
        static OUTSIDE: LazyLock<Vec<f32>> = LazyLock::new(|| vec![0.0; TILE_TEXELS * TILE_TEXELS]);
        if self.is_empty() {
            return Cow::Borrowed(&OUTSIDE[..self.grid.side * self.grid.side]);
        }
        let scale = 0.5 / self.reach;
        self.depths.iter_mut().for_each(|depth| *depth = (0.5 + *depth * scale).min(1.0));
        Cow::Owned(self.depths)
    }

    fn depths(&mut self) -> &mut [f32] {
        self.depths.resize(self.grid.side * self.grid.side, -self.reach);
        &mut self.depths
    }

    /// A line with round ends, never so thin that it falls between texels.
    pub(crate) fn stroke(&mut self, ends: [Vec2; 2], width: f32) {
        let (grid, reach) = (self.grid, self.reach);
        let (ends, radius) = (ends.map(|end| grid.texel(end)), (width / 2.0 / grid.step()).max(0.6));
        let depths = self.depths();
        grid.near(ends, radius + reach, |i, at| {
            depths[i] = depths[i].max(radius - at.distance(nearest_on_segment(at, ends)));
        });
    }

    /// A line with square ends.
    pub(crate) fn bar(&mut self, ends: [Vec2; 2], width: f32) {
        let (grid, reach) = (self.grid, self.reach);
        let [a, b] = ends.map(|end| grid.texel(end));
        let half = Vec2::new(a.distance(b), width / grid.step()).max(Vec2::splat(1.3)) / 2.0;
        let (middle, along) = ((a + b) / 2.0, (b - a).normalize_or(Vec2::X));
        let depths = self.depths();
        grid.near([a, b], (half.y + reach) * 1.42, |i, at| {
            let offset = Vec2::new((at - middle).dot(along), (at - middle).perp_dot(along));
            depths[i] = depths[i].max((half - offset.abs()).min_element());
        });
    }

    /// A polygon, grown by a little so that two which share an edge show no seam.
    pub(crate) fn fill(&mut self, polygon: &Polygon) {
        const OVERLAP: f32 = 0.55;
        let (grid, reach) = (self.grid, self.reach);
        let [columns, rows] = grid.within(Rect::of_shape(polygon), reach + OVERLAP);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        // Each texel's distance from the outline, and whether an edge crosses its row just before it.
        let mut local = vec![(reach + OVERLAP, false); columns.len() * rows.len()];
        let slot = |x: usize, y: usize| (y - rows.start) * columns.len() + x - columns.start;
        for edge in edges(polygon) {
            let [a, b] = edge.map(|end| grid.texel(end));
            grid.near([a, b], reach + OVERLAP, |_, at| {
                let (x, y) = (at.x as usize, at.y as usize);
                if columns.contains(&x) && rows.contains(&y) {
                    let distance = &mut local[slot(x, y)].0;
                    *distance = distance.min(at.distance(nearest_on_segment(at, [a, b])));
                }
            });
            for y in grid.range(a.y.min(b.y), a.y.max(b.y)).filter(|&y| (a.y > y as f32) != (b.y > y as f32)) {
                let x = (a.x + (b.x - a.x) * (y as f32 - a.y) / (b.y - a.y)).ceil().max(columns.start as f32) as usize;
                if x < columns.end {
                    local[slot(x, y)].1 ^= true;
                }
            }
        }
        let depths = self.depths();
        for (y, row) in rows.clone().zip(local.chunks(columns.len())) {
            let mut inside = false;
            for (depth, &(distance, crossed)) in depths[y * grid.side..][columns.clone()].iter_mut().zip(row) {
                inside ^= crossed;
                *depth = depth.max(OVERLAP + if inside { distance } else { -distance });
            }
        }
    }
}

/// Adds a soft round patch to `values`, of `strength` at its middle.
pub(crate) fn dab(values: &mut [f32], grid: TexelGrid, centre: Vec2, radius: f32, strength: f32) {
    let (centre, radius) = (grid.texel(centre), radius / grid.step());
    grid.near([centre; 2], radius, |i, at| {
        let nearness = (1.0 - at.distance_squared(centre) / (radius * radius)).max(0.0);
        values[i] += (1.0 - values[i]) * strength * nearness * nearness;
    });
}
