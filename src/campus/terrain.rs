//! The height of the ground.

use glam::{IVec2, Vec2, Vec3};

use super::{Rect, plane::at_height};

/// Metres of land shaped around the map's bounds; elevation is read this far out.
pub const TERRAIN_MARGIN: f32 = 600.0;

/// A grid of elevations above sea level. Past its edge the nearest sample holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// Metres between samples: a power of two, at least 2, so that drawn tiles share the grid's points.
    pub cell: f32,
    /// The first sample lies at `first * cell`.
    pub first: IVec2,
    /// Samples along x and z.
    pub size: IVec2,
    /// Rows run along x.
    pub heights: Vec<f32>,
}

impl Terrain {
    pub fn flat() -> Self {
        Self { cell: 2.0, first: IVec2::ZERO, size: IVec2::ONE, heights: vec![0.0] }
    }

    /// The sample at `point * cell`.
    pub(crate) fn sample(&self, point: IVec2) -> f32 {
        let index = point.saturating_sub(self.first).clamp(IVec2::ZERO, self.size - 1);
        self.heights[(index.y * self.size.x + index.x) as usize]
    }

    /// Each cell is two triangles that meet along the diagonal from its north-west corner to its south-east.
    pub fn height(&self, point: Vec2) -> f32 {
        let grid = point / self.cell;
        let corner = grid.floor();
        let (within, corner) = (grid - corner, corner.as_ivec2());
        let side = if within.x > within.y { IVec2::X } else { IVec2::Y };
        let [near, middle, far] = [IVec2::ZERO, side, IVec2::ONE].map(|step| self.sample(corner.saturating_add(step)));
        near + (middle - near) * within.max_element() + (far - middle) * within.min_element()
    }

    pub fn point(&self, point: Vec2) -> Vec3 {
        at_height(point, self.height(point))
    }

    /// The normal, averaged over `reach` metres each way.
    pub(crate) fn normal(&self, point: Vec2, reach: f32) -> Vec3 {
        let fall = |axis: Vec2| self.height(point - axis * reach) - self.height(point + axis * reach);
        Vec3::new(fall(Vec2::X), 2.0 * reach, fall(Vec2::Y)).normalize()
    }
}

/// The ground that is reshaped for one new building or path.
#[derive(Clone, Debug, PartialEq)]
pub struct Earthwork {
    /// That of the building or the path.
    pub id: String,
    pub(crate) rect: Rect,
    /// Cubic metres dug out, and heaped up.
    pub cut: f32,
    pub fill: f32,
}
