//! The surface of the sea, where elevation gives its floor or nothing at all.

use glam::Vec2;

use super::grid::quantile;
use crate::campus::{Area, Layer, Rect, Terrain};

/// Metres below the sea that the lowest polders lie. Anything deeper near a coast is sea bed that the map leaves out.
const LOWEST_LAND: f32 = 8.0;

/// Metres by which a mapped coastline may miss the edge of a survey.
const FORESHORE: f32 = 20.0;

/// Where the sea is on a map that has a coast.
pub(crate) struct Sea {
    /// 1 in the sea and 0 on land.
    mask: Terrain,
    /// The part of the map that the mask holds for.
    known: Rect,
}

impl Sea {
    pub(crate) fn of(areas: &Layer<Area>, extent: Rect, cell: f32) -> Option<Self> {
        let mut waters = areas.iter().filter(|area| area.is_sea()).peekable();
        waters.peek()?;
        let mut mask = Terrain::covering(extent, cell);
        for water in waters {
            mask.inside(&water.outline).into_iter().for_each(|i| mask.heights[i] = 1.0);
        }
        Some(Self { mask, known: extent.grown(-2.0 * cell) })
    }

    /// Past the edge of the map, the coast is taken to run straight on.
    fn holds(&self, at: Vec2) -> bool {
        self.mask.height(self.known.clamp(at)) > 0.5
    }

    fn is_within(&self, metres: f32, at: Vec2) -> bool {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().any(|step| self.holds(at + step * metres))
    }

    /// Whether a point that the elevation leaves out can be taken to lie at the sea's level.
    pub(crate) fn reaches(&self, at: Vec2) -> bool {
        self.is_within(FORESHORE, at)
    }

    /// The elevation of the surface, from heights spread over the map. It is 0 unless they show a level one above that.
    /// None where much of the land is far below 0 too, as by the Caspian, so that the sea is levelled like a lake.
    pub(crate) fn level(&self, heights: impl Iterator<Item = (Vec2, Option<f32>)>) -> Option<f32> {
        let [mut dry, mut wet] = [Vec::new(), Vec::new()];
        heights
            .for_each(|(at, height)| if self.holds(at) { wet.push(height.unwrap_or(0.0)) } else { dry.extend(height) });
        let [low, high] = [0.1, 0.6].map(|share| quantile(wet.clone(), share));
        (quantile(dry, 0.2) > -LOWEST_LAND).then_some(if high - low < 0.5 { low.max(0.0) } else { 0.0 })
    }

    /// Raises depths to the surface, and with them the land whose samples, `spacing` metres apart, are mixed with them.
    pub(crate) fn without_depths(&self, at: Vec2, height: Option<f32>, level: f32, spacing: f32) -> Option<f32> {
        let Some(height) = height else { return self.reaches(at).then_some(level) };
        let is_depth = height < level - LOWEST_LAND || height < level && self.is_within(1.5 * spacing, at);
        Some(if is_depth { level } else { height })
    }
}
