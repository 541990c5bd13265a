//! A quadtree of square tiles, each built when the eye first needs it and dropped when it no longer does.

use std::{ops::Range, sync::Arc};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    frame::{Listed, Piece},
    materials::Materials,
    sight::{Changes, Economies, Sight},
};
use crate::{
    campus::{Campus, Rect, Terrain},
    plugins::shared::{ActiveScene, Quality},
};

/// The most tiles of one kind that are built at once, so that those nearest the eye never wait long. A browser
/// builds them between frames, on its one thread.
const IN_FLIGHT: usize = if cfg!(target_family = "wasm") { 1 } else { 6 };
/// Tiles that are sent to the device together when a frame waits. Until then, each is held twice.
const BATCH: usize = 16;
/// Frames for which an unused tile is kept, in case the eye turns back.
const KEPT_FRAMES: u32 = 30;
/// Metres above which the eye moves so fast that most tiles out of view would never be seen.
const AIRBORNE: f32 = 30.0;

#[derive(Default)]
pub struct Tile {
    pub pieces: Vec<Piece>,
    /// For a tile of buildings: each one's index, and its share of the first piece's indices.
    pub spans: Vec<(usize, Range<u32>)>,
}

/// What a tile is built from.
#[derive(Clone)]
pub struct Job {
    pub campus: Campus,
    pub materials: Materials,
    pub tile: Rect,
    /// The least distance from which it is seen.
    pub nearest: f32,
    pub sharpness: f32,
    pub economies: Economies,
}

impl Job {
    /// Whether it is always seen from so far away that cheaper shaders and meshes give the same picture.
    pub fn is_beyond(&self, metres: f32) -> bool {
        self.materials.quality == Quality::Low && self.coarseness().1 > metres * self.sharpness
    }

    /// The side and the distance that decide how finely things on the ground are built.
    pub fn coarseness(&self) -> (f32, f32) {
        if self.economies.levels_of_detail { (self.tile.size().x, self.nearest) } else { (0.0, 0.0) }
    }
}

pub struct Layout {
    /// Metres along the smallest tile's side.
    pub leaf: f32,
    /// Larger tiles are not drawn.
    pub largest: f32,
    /// Where there is anything to draw.
    pub within: Rect,
    /// Whether it casts shadows, and so matters even out of view.
    pub casts: bool,
}

/// A tile's side is `leaf` times two to the power of the first number.
type Key = (u8, IVec2);
pub type Build = Arc<dyn Fn(&Job) -> Tile + Send + Sync>;

#[derive(Default)]
struct Slot {
    tile: Option<Tile>,
    current: bool,
    task: Option<Task<Tile>>,
    last_used: u32,
}

#[derive(Default)]
pub struct Quadtree {
    slots: FxHashMap<Key, Slot>,
    frame: u32,
    sharpness: f32,
    shown: Vec<Key>,
    /// For a browser's first frame: the ground is coarser, most of all out of view, and stands in for what follows.
    hasty: bool,
}

/// What a plugin needs to keep one quadtree.
#[derive(SystemParam)]
pub struct Tiles<'w, 's> {
    pub scene: Res<'w, ActiveScene>,
    pub sight: Res<'w, Sight>,
    pub changes: Res<'w, Changes>,
    pub materials: Res<'w, Materials>,
    pub listed: ResMut<'w, Listed>,
    economies: Res<'w, Economies>,
    tree: Local<'s, Quadtree>,
}

fn rect(layout: &Layout, (level, at): Key) -> Rect {
    let side = layout.leaf * (1 << level) as f32;
    Rect { min: at.as_vec2() * side, max: (at + 1).as_vec2() * side }
}

/// Whether a tile is too fine or too coarse for where the eye now is, by so much that a step back would not need it.
fn is_left_behind(layout: &Layout, key: Key, sight: &Sight) -> bool {
    let remoteness = |key| sight.distance(rect(layout, key)) / (rect(layout, key).size().x * sight.sharpness);
    remoteness((key.0 + 1, key.1 >> 1)) > 1.05 || (key.0 > 0 && remoteness(key) < 0.95)
}

impl Tiles<'_, '_> {
    /// Has the tiles within `margin` of the `changed` places built again. The old ones show until then.
    pub fn outdate(&mut self, layout: &Layout, changed: fn(&Changes) -> &[Rect], margin: f32) {
        let places = changed(&self.changes);
        let is_near = |key: Key| places.iter().any(|place| rect(layout, key).overlaps(place.grown(margin)));
        for (_, slot) in self.tree.slots.iter_mut().filter(|(key, _)| is_near(**key)) {
            slot.current = false;
        }
    }

    /// Chooses the tiles to show, and has those that are missing built.
    pub fn update(&mut self, layout: &Layout, build: Build) {
        let (tree, sight, terrain) = (&mut *self.tree, &*self.sight, &*self.scene.campus.terrain);
        if self.changes.new_scene {
            tree.slots.clear();
        }
        tree.frame += 1;
        let resharpened = std::mem::replace(&mut tree.sharpness, sight.sharpness) != sight.sharpness;
        for slot in tree.slots.values_mut() {
            slot.current &= !resharpened;
            if let Some(tile) = slot.task.as_mut().and_then(check_ready) {
                (slot.tile, slot.task) = (Some(tile), None);
            }
        }
        let job = |key| {
            let (tile, sharpness) = (rect(layout, key), sight.sharpness);
            let nearest = if key.0 == 0 { 0.0 } else { tile.size().x * sharpness };
            Job {
                campus: self.scene.campus.clone(),
                materials: self.materials.clone(),
                tile,
                nearest,
                sharpness,
                economies: *self.economies,
            }
        };
        tree.hasty = cfg!(target_family = "wasm") && self.changes.new_scene && !layout.casts;
        let mut wanted = tree.choose(layout, sight, terrain);
        tree.hasty = false;
        if (sight.waits || self.changes.new_scene) && !wanted.is_empty() {
            tree.slots.retain(|&key, _| !is_left_behind(layout, key, sight));
            for keys in wanted.chunks(BATCH) {
                let built: Vec<Tile> =
                    keys.iter().map(|&key| job(key)).collect::<Vec<_>>().par_iter().map(&*build).collect();
                for (&key, tile) in keys.iter().zip(built) {
                    tree.slots.insert(key, Slot { tile: Some(tile), current: true, task: None, last_used: tree.frame });
                }
                self.materials.gpu.flush();
            }
            wanted = tree.choose(layout, sight, terrain);
        }
        let busy = tree.slots.values().filter(|slot| slot.task.is_some()).count();
        self.listed.unfinished |= busy + wanted.len() > 0;
        wanted.sort_by_key(|&key| sight.distance(rect(layout, key)).to_bits());
        for key in wanted.into_iter().take(IN_FLIGHT.saturating_sub(busy)) {
            let (job, build) = (job(key), build.clone());
            let slot = tree.slots.entry(key).or_default();
            (slot.task, slot.current) = (Some(AsyncComputeTaskPool::get().spawn(async move { build(&job) })), true);
        }
        let frames_kept = |key| if is_left_behind(layout, key, sight) { 1 } else { KEPT_FRAMES };
        tree.slots.retain(|&key, slot| tree.frame - slot.last_used < frames_kept(key));
    }

    /// Calls `list` with each tile that is shown, and the list of pieces to add to.
    pub fn each_shown(&mut self, mut list: impl FnMut(&Tile, &mut Vec<Piece>)) {
        for tile in self.tree.shown.iter().filter_map(|key| self.tree.slots[key].tile.as_ref()) {
            list(tile, &mut self.listed.pieces);
        }
    }

    /// [`Self::update`], then lists the shown tiles whole.
    pub fn draw(&mut self, layout: &Layout, build: Build) {
        self.update(layout, build);
        self.each_shown(|tile, pieces| pieces.extend_from_slice(&tile.pieces));
    }
}

impl Quadtree {
    /// Fills `shown`, and returns the tiles that should be built.
    fn choose(&mut self, layout: &Layout, sight: &Sight, terrain: &Terrain) -> Vec<Key> {
        self.shown.clear();
        if !sight.outdoors {
            return Vec::new();
        }
        let top = (layout.largest / layout.leaf).log2() as u8;
        let reach = Rect::around(sight.eye.xz(), sight.visibility.min(layout.largest * 8.0));
        let [first, last] = [reach.min, reach.max].map(|corner| (corner / layout.largest).floor().as_ivec2());
        let mut wanted = Vec::new();
        for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
            if sight.distance(rect(layout, (top, at))) < 2.0 * layout.largest * sight.sharpness {
                self.cover((top, at), layout, sight, terrain, Some(&mut wanted), 0);
            }
        }
        wanted
    }

    /// Shows the tile or its children, and says whether that left no hole. With no `wanted`, this is a search for
    /// stand-ins, `depth` levels under the tile that is missing.
    fn cover(
        &mut self,
        key: Key,
        layout: &Layout,
        sight: &Sight,
        terrain: &Terrain,
        mut wanted: Option<&mut Vec<Key>>,
        depth: u8,
    ) -> bool {
        let tile = rect(layout, key);
        let distance = sight.distance(tile);
        // A frame that waits need not be ready for the eye to turn.
        let is_needless = || sight.waits && !layout.casts && !sight.may_see(terrain, tile);
        if distance > sight.visibility || !tile.overlaps(layout.within) || is_needless() {
            return true;
        }
        let is_near = distance < tile.size().x * sight.sharpness;
        let ready = self.slots.get(&key).is_some_and(|slot| slot.tile.is_some());
        let is_passing = ready && !layout.casts && sight.altitude > AIRBORNE;
        let can_wait = || {
            let (is_apart, is_unseen) = (distance > tile.size().x / 2.0, || !sight.may_see(terrain, tile));
            if self.hasty { is_apart || is_unseen() } else { is_passing && is_apart && is_unseen() }
        };
        let divided = key.0 > 0 && wanted.is_some() && is_near && !can_wait();
        if let Some(wanted) = wanted.as_mut().filter(|_| !divided) {
            let slot = self.slots.entry(key).or_default();
            slot.last_used = self.frame;
            if !slot.current && slot.task.is_none() {
                wanted.push(key);
            }
        }
        if divided || (!ready && key.0 > 0 && depth < 3) {
            let (mark, mut whole) = (self.shown.len(), true);
            for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
                let (wanted, depth) = if divided { (wanted.as_deref_mut(), 0) } else { (None, depth + 1) };
                whole &= self.cover((key.0 - 1, key.1 * 2 + corner), layout, sight, terrain, wanted, depth);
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
