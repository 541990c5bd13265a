//! The ground as a site stores it: coarse heights first, and then how far each finer one is from those to its sides.
//!
//! Most ground is smooth, so most of those are 0 and take next to no room once compressed.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::campus::Terrain;

/// Metres. No height is changed by more than half of this.
const STEP: f32 = 1.0 / 64.0;
/// Cells between the coarsest heights.
const COARSEST: usize = 64;

#[derive(Serialize, Deserialize)]
pub(super) struct PackedTerrain {
    cell: f32,
    first: IVec2,
    size: IVec2,
    /// In steps, in the order of [`rebuild`].
    surprises: Vec<i32>,
}

/// The heights, from coarse to fine. `surprise` is given each one's index and the height that is expected there.
fn rebuild(size: IVec2, mut surprise: impl FnMut(usize, f32) -> i32) -> Vec<f32> {
    let [width, depth] = size.to_array().map(|side| side as usize);
    let mut heights = vec![0.0; width * depth];
    // Each pass fills a lattice, given its first column and row and its strides.
    let mut fill = |[left, top]: [usize; 2], [across, down]: [usize; 2]| {
        let gap = left + top * width;
        for y in (top..depth).step_by(down) {
            for x in (left..width).step_by(across) {
                let i = y * width + x;
                let after = if x + left < width && y + top < depth { i + gap } else { i - gap };
                let expected = f32::midpoint(heights[i - gap], heights[after]);
                heights[i] = expected + surprise(i, expected) as f32 * STEP;
            }
        }
    };
    fill([0, 0], [COARSEST; 2]);
    for stride in (1..=COARSEST.ilog2()).rev().map(|power| 1 << power) {
        fill([stride / 2, 0], [stride; 2]);
        fill([0, stride / 2], [stride / 2, stride]);
    }
    heights
}

impl From<&Terrain> for PackedTerrain {
    fn from(&Terrain { cell, first, size, ref heights }: &Terrain) -> Self {
        let mut surprises = Vec::with_capacity(heights.len());
        rebuild(size, |i, expected| {
            let steps = ((heights[i] - expected) / STEP).round() as i32;
            surprises.push(steps);
            steps
        });
        Self { cell, first, size, surprises }
    }
}

impl From<PackedTerrain> for Terrain {
    fn from(PackedTerrain { cell, first, size, surprises }: PackedTerrain) -> Self {
        let mut surprises = surprises.into_iter();
        Self { cell, first, size, heights: rebuild(size, |_, _| surprises.next().unwrap_or(0)) }
    }
}
