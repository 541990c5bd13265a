//! A survey's result, in the campus's own metres.

use glam::Vec2;

use crate::{
    campus::{Bounded, Building, Layer, LocalFrame, Rect, Terrain, plane::edges},
    formats::survey::{Survey, SurveyedTree},
};

/// Metres below and above the ground at its walls that a measured base may lie. A model's walls may take in a cellar.
const OFF_GROUND: [f32; 2] = [6.0, 3.0];

/// The map's bounds, and so the campus's origin, may have changed since the survey was measured.
pub(crate) struct LocalSurvey<'a> {
    pub(crate) data: &'a Survey,
    /// The survey's frame, then the campus's.
    frames: [LocalFrame; 2],
    pub(crate) trees: Layer<SurveyedTree>,
}

impl Bounded for SurveyedTree {
    fn rect(&self) -> Rect {
        Rect::around(self.at, self.radius)
    }
}

impl<'a> LocalSurvey<'a> {
    pub(crate) fn new(data: &'a Survey, frame: LocalFrame) -> Self {
        let survey = Self { data, frames: [LocalFrame::new(data.origin), frame], trees: Layer::default() };
        let trees = data.trees.iter().map(|&tree| SurveyedTree { at: survey.local(tree.at), ..tree }).collect();
        Self { trees: Layer::new(trees), ..survey }
    }

    pub(crate) fn local(&self, point: Vec2) -> Vec2 {
        self.frames[1].local(self.frames[0].lat_lon(point))
    }

    /// Whether a tree at this point would have been seen.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        self.data.covers(self.frames[0].local(self.frames[1].lat_lon(point)))
    }

    /// The index of the tree whose crown a mapped trunk is nearest to the middle of.
    pub(crate) fn tree_over(&self, trunk: Vec2) -> Option<usize> {
        let off_centre = |i: usize| self.trees[i].at.distance(trunk) / self.trees[i].radius.max(2.5);
        let near = self.trees.indices_in(Rect::around(trunk, 1.5)).filter(|&i| off_centre(i) < 0.8);
        near.min_by_key(|&i| (off_centre(i).to_bits(), i))
    }
}

/// Whether a measured base suits the scene's ground. It does not where the two have different datums.
pub(crate) fn stands_on(building: &Building, base: f32, terrain: &Terrain) -> bool {
    let walls = building.parts.iter().flat_map(|part| edges(&part.outline)).map(|[at, _]| terrain.height(at));
    let [low, high] = walls.fold([f32::MAX, f32::MIN], |[low, high], y| [low.min(y), high.max(y)]);
    (low - OFF_GROUND[0]..high + OFF_GROUND[1]).contains(&base) && base + building.height > low + 1.0
}
