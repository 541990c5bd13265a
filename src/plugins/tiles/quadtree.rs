//! Chooses the tiles that cover the view.

use bevy::{camera::primitives::Aabb, prelude::*, tasks::Task};
use rustc_hash::FxHashMap;

use crate::{
    campus::{Rect, Terrain, plane::at_height},
    render::{View, frustum_test},
};

/// Metres above which the eye moves so fast that most tiles out of view would never be seen.
const AIRBORNE: f32 = 30.0;
/// How many of the largest tiles are looked at on each side of the eye.
const ROOT_RANGE: f32 = 8.0;
/// How many levels under a missing tile are searched for stand-ins.
const STAND_IN_DEPTH: u8 = 3;
/// The share by which the eye must pass the distance at which a tile divides before the tile is let go.
const HYSTERESIS: f32 = 0.05;
/// Heights sampled along a tile's side to bound its ground, and metres allowed for cliffs between them.
const HEIGHT_SAMPLES: i32 = 5;
const CLIFF_MARGIN: f32 = 10.0;

/// The sizes of one plugin's tiles, and where it has any.
#[derive(Clone, Copy)]
pub(crate) struct TileLayout {
    /// Metres along the smallest tile's side.
    pub(crate) smallest: f32,
    /// Larger tiles are not drawn.
    pub(crate) largest: f32,
    /// Where there is anything to draw.
    pub(crate) within: Rect,
    /// Whether it casts shadows, and so matters even out of view.
    pub(crate) casts_shadows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TileKey {
    /// The tile's side is the smallest times two to this power.
    pub(crate) level: u8,
    at: IVec2,
}

pub(super) struct Slot<T> {
    pub(crate) tile: Option<T>,
    /// Whether the tile, or the task that will replace it, is up to date.
    pub(crate) current: bool,
    pub(crate) task: Option<Task<T>>,
    pub(crate) last_used: u32,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self { tile: None, current: false, task: None, last_used: 0 }
    }
}

/// The tiles that one system has built or asked for.
pub(crate) struct Quadtree<T> {
    pub(super) slots: FxHashMap<TileKey, Slot<T>>,
    pub(super) shown: Vec<TileKey>,
    pub(super) frame: u32,
    /// That for which the tiles were built.
    pub(super) lod_factor: f32,
}

impl<T> Default for Quadtree<T> {
    fn default() -> Self {
        Self { slots: default(), shown: Vec::new(), frame: 0, lod_factor: 0.0 }
    }
}

/// What tiles are chosen by.
#[derive(Clone, Copy)]
pub(super) struct LodSelector<'a> {
    pub(crate) layout: &'a TileLayout,
    pub(crate) view: &'a View,
    pub(crate) terrain: &'a Terrain,
    /// A frame that waits for its tiles need not be ready for the eye to turn.
    pub(crate) blocking: bool,
    /// For a browser's first frame: the ground is coarser, most of all out of view, and stands in for what follows.
    pub(crate) coarse: bool,
}

impl TileLayout {
    pub(super) fn rect(&self, TileKey { level, at }: TileKey) -> Rect {
        let side = self.smallest * (1 << level) as f32;
        Rect { min: at.as_vec2() * side, max: (at + 1).as_vec2() * side }
    }
}

impl LodSelector<'_> {
    pub(crate) fn distance(&self, key: TileKey) -> f32 {
        self.view.lod_distance(self.layout.rect(key).clamp(self.view.eye.xz()))
    }

    /// The distance within which a tile gives way to its children.
    pub(crate) fn split_distance(&self, key: TileKey) -> f32 {
        self.layout.rect(key).size().x * self.view.lod_factor
    }

    /// Whether a tile is too fine or too coarse for where the eye now is, by so much that a step back would not need it.
    pub(crate) fn is_left_behind(&self, key: TileKey) -> bool {
        let remoteness = |key| self.distance(key) / self.split_distance(key);
        let parent = TileKey { level: key.level + 1, at: key.at >> 1 };
        remoteness(parent) > 1.0 + HYSTERESIS || (key.level > 0 && remoteness(key) < 1.0 - HYSTERESIS)
    }

    /// Whether any of a tile's ground may be in view.
    fn may_see(&self, tile: Rect) -> bool {
        let share = |i| IVec2::new(i % HEIGHT_SAMPLES, i / HEIGHT_SAMPLES).as_vec2() / (HEIGHT_SAMPLES - 1) as f32;
        let heights = (0..HEIGHT_SAMPLES.pow(2)).map(|i| self.terrain.height(tile.min + tile.size() * share(i)));
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), own| (low.min(own), high.max(own)));
        let margin = CLIFF_MARGIN + tile.size().x / 2.0;
        let bounds = Aabb::from_min_max(at_height(tile.min, low - margin), at_height(tile.max, high + margin));
        frustum_test(self.view.clip_from_world)(&bounds)
    }
}

impl<T> Quadtree<T> {
    /// Fills `shown`, and returns the tiles that should be built.
    pub(super) fn choose(&mut self, selector: &LodSelector) -> Vec<TileKey> {
        let LodSelector { layout, view, .. } = selector;
        self.shown.clear();
        if !view.outdoors {
            return Vec::new();
        }
        let level = (layout.largest / layout.smallest).log2() as u8;
        let range = Rect::around(view.eye.xz(), view.visibility.min(layout.largest * ROOT_RANGE));
        let [first, last] = [range.min, range.max].map(|corner| (corner / layout.largest).floor().as_ivec2());
        let mut wanted = Vec::new();
        for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
            // Past this, its parent would be drawn if there were one.
            if selector.distance(TileKey { level, at }) < 2.0 * layout.largest * view.lod_factor {
                self.cover(TileKey { level, at }, selector, Some(&mut wanted), 0);
            }
        }
        wanted
    }

    /// Shows the tile or its children, and says whether that left no hole. With no `wanted`, this is a search for
    /// stand-ins, `depth` levels under the tile that is missing.
    fn cover(
        &mut self,
        key: TileKey,
        selector: &LodSelector,
        mut wanted: Option<&mut Vec<TileKey>>,
        depth: u8,
    ) -> bool {
        let LodSelector { layout, view, .. } = selector;
        let (tile, distance) = (layout.rect(key), selector.distance(key));
        let is_needless = || selector.blocking && !layout.casts_shadows && !selector.may_see(tile);
        if distance > view.visibility || !tile.overlaps(layout.within) || is_needless() {
            return true;
        }
        let is_near = distance < selector.split_distance(key);
        let ready = self.slots.get(&key).is_some_and(|slot| slot.tile.is_some());
        let is_passing = ready && !layout.casts_shadows && view.altitude > AIRBORNE;
        let can_wait = || {
            let (is_apart, is_unseen) = (distance > tile.size().x / 2.0, || !selector.may_see(tile));
            if selector.coarse { is_apart || is_unseen() } else { is_passing && is_apart && is_unseen() }
        };
        let divided = key.level > 0 && wanted.is_some() && is_near && !can_wait();
        if let Some(wanted) = wanted.as_mut().filter(|_| !divided) {
            let slot = self.slots.entry(key).or_default();
            slot.last_used = self.frame;
            if !slot.current && slot.task.is_none() {
                wanted.push(key);
            }
        }
        if divided || (!ready && key.level > 0 && depth < STAND_IN_DEPTH) {
            let (mark, mut whole) = (self.shown.len(), true);
            for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
                let (wanted, depth) = if divided { (wanted.as_deref_mut(), 0) } else { (None, depth + 1) };
                whole &= self.cover(TileKey { level: key.level - 1, at: key.at * 2 + corner }, selector, wanted, depth);
            }
            if whole || !ready {
                return whole;
            }
            self.shown.truncate(mark);
        }
        if let Some(slot) = self.slots.get_mut(&key).filter(|_| ready) {
            slot.last_used = self.frame;
            self.shown.push(key);
        }
        ready
    }
}
