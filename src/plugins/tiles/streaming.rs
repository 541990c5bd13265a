//! Builds the tiles that are chosen, and drops those that no longer are.

use std::sync::Arc;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    tasks::{AsyncComputeTaskPool, futures::check_ready},
};
use rayon::prelude::*;

use super::{
    edits::RegionsEdited,
    quadtree::{LodSelector, Quadtree, Slot, TileKey, TileLayout},
    request::TileRequest,
};
use crate::{
    campus::Rect,
    plugins::shared::{ActiveScene, SceneOpened},
    render::{DrawItem, DrawList, LoadingMode, Optimisations, RenderContext, View},
};

/// The most tiles of one kind that are built at once, so that those nearest the eye never wait long. A browser
/// builds them between frames, on its one thread.
const IN_FLIGHT: usize = if cfg!(target_family = "wasm") { 1 } else { 6 };
/// Tiles that are sent to the device together when a frame waits. Until then, each is held twice.
const BATCH: usize = 16;
/// Frames for which an unused tile is kept, in case the eye turns back.
const KEPT_FRAMES: u32 = 30;

/// A system's own quadtree, whose tiles each hold a `T`.
#[derive(SystemParam)]
pub struct Tiles<'w, 's, T: Send + Sync + 'static = Vec<DrawItem>> {
    scene: Res<'w, ActiveScene>,
    view: Res<'w, View>,
    context: Res<'w, RenderContext>,
    loading: Res<'w, LoadingMode>,
    optimisations: Res<'w, Optimisations>,
    list: ResMut<'w, DrawList>,
    opened: MessageReader<'w, 's, SceneOpened>,
    edits: MessageReader<'w, 's, RegionsEdited>,
    seasons: MessageReader<'w, 's, RegionsEdited>,
    tree: Local<'s, Quadtree<T>>,
}

impl<T: Send + Sync + 'static> Tiles<'_, '_, T> {
    /// Has the tiles within `margin` of some edited `regions` built again. The old ones show until then.
    pub(crate) fn invalidate(&mut self, layout: &TileLayout, regions: fn(&RegionsEdited) -> &[Rect], margin: f32) {
        for regions in self.edits.read().map(regions) {
            for (&key, slot) in &mut self.tree.slots {
                slot.current &= !regions.iter().any(|region| layout.rect(key).overlaps(region.grown(margin)));
            }
        }
    }

    /// Has every tile built again if the season has changed.
    pub(crate) fn follow_seasons(&mut self) {
        if self.seasons.read().filter(|edited| edited.is_new_season).count() > 0 {
            self.tree.slots.values_mut().for_each(|slot| slot.current = false);
        }
    }

    /// Chooses the tiles to show, and has those that are missing built.
    pub(crate) fn update(&mut self, layout: &TileLayout, build: impl Fn(&TileRequest) -> T + Send + Sync + 'static) {
        let (tree, view, build) = (&mut *self.tree, &*self.view, Arc::new(build));
        let is_new_scene = self.opened.read().count() > 0;
        if is_new_scene {
            tree.slots.clear();
        }
        tree.frame += 1;
        let same_detail = std::mem::replace(&mut tree.lod_factor, view.lod_factor) == view.lod_factor;
        for slot in tree.slots.values_mut() {
            slot.current &= same_detail;
            if let Some(tile) = slot.task.as_mut().and_then(check_ready) {
                (slot.tile, slot.task) = (Some(tile), None);
            }
        }
        let (terrain, blocking) = (&*self.scene.campus.terrain, self.loading.is_blocking());
        let selector = LodSelector { layout, view, terrain, blocking, coarse: false };
        let request = |key: TileKey| TileRequest {
            campus: self.scene.campus.clone(),
            context: self.context.clone(),
            tile: layout.rect(key),
            nearest: if key.level == 0 { 0.0 } else { selector.split_distance(key) },
            lod_factor: view.lod_factor,
            optimisations: *self.optimisations,
        };

        let coarse = cfg!(target_family = "wasm") && is_new_scene && !layout.casts_shadows;
        let mut wanted = tree.choose(&LodSelector { coarse, ..selector });
        if (blocking || is_new_scene) && !wanted.is_empty() {
            tree.slots.retain(|&key, _| !selector.is_left_behind(key));
            for keys in wanted.chunks(BATCH) {
                let requests: Vec<TileRequest> = keys.iter().map(|&key| request(key)).collect();
                let built: Vec<T> = requests.par_iter().map(&*build).collect();
                for (&key, tile) in keys.iter().zip(built) {
                    tree.slots.insert(key, Slot { tile: Some(tile), current: true, task: None, last_used: tree.frame });
                }
                self.context.gpu.flush();
            }
            wanted = tree.choose(&selector);
        }

        let busy = tree.slots.values().filter(|slot| slot.task.is_some()).count();
        self.list.incomplete |= busy + wanted.len() > 0;
        wanted.sort_by_key(|&key| selector.distance(key).to_bits());
        for key in wanted.into_iter().take(IN_FLIGHT.saturating_sub(busy)) {
            let (request, build) = (request(key), build.clone());
            let slot = tree.slots.entry(key).or_default();
            (slot.task, slot.current) = (Some(AsyncComputeTaskPool::get().spawn(async move { build(&request) })), true);
        }
        let frames_kept = |key| if selector.is_left_behind(key) { 1 } else { KEPT_FRAMES };
        tree.slots.retain(|&key, slot| tree.frame - slot.last_used < frames_kept(key));
    }

    /// Calls `queue` with each tile that is shown, and the items of the [`DrawList`] to add to.
    pub(crate) fn queue_with(&mut self, mut queue: impl FnMut(&T, &mut Vec<DrawItem>)) {
        for tile in self.tree.shown.iter().filter_map(|key| self.tree.slots[key].tile.as_ref()) {
            queue(tile, &mut self.list.items);
        }
    }
}

impl Tiles<'_, '_> {
    /// Adds the tiles that are shown to the [`DrawList`], whole.
    pub(crate) fn queue(&mut self) {
        self.queue_with(|tile, items| items.extend_from_slice(tile));
    }
}
