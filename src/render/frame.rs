//! One frame, culled and sorted.

use std::{hash::Hasher, sync::Arc};

use bevy::{camera::primitives::Aabb, prelude::*};
use rustc_hash::{FxHashMap, FxHasher};

use super::{
    context::RenderContext,
    culling::cull,
    draw_list::{DrawItem, DrawList},
    material::{RegisteredMaterials, SortLayer},
    occlusion::OcclusionCuller,
    passes::CustomDraw,
    uniforms::FrameUniforms,
    view::View,
};

/// Metres within which a flag or a fountain that stood still would be noticed.
const ANIMATION_RANGE: f32 = 50.0;
/// Seconds after which the shaders' clock starts again, before it loses precision.
const CLOCK_PERIOD: f32 = 3600.0;
/// Bytes that hold one vertex of any layout.
const LARGEST_VERTEX: usize = 256;

/// A shadow map that has to be drawn again.
pub(super) struct ShadowPass {
    pub(crate) cascade: usize,
    pub(crate) clip_from_world: Mat4,
    pub(crate) items: Vec<DrawItem>,
}

/// All that the [`super::Renderer`] needs to draw one picture.
#[derive(Resource, Default)]
pub(crate) struct RenderFrame {
    pub(crate) uniforms: FrameUniforms,
    /// In the order of drawing.
    pub(super) items: Vec<DrawItem>,
    pub(super) custom_draws: Vec<Arc<dyn CustomDraw>>,
    /// These wait here until a frame is really drawn, which it is not while the window is hidden.
    pub(super) shadow_passes: Vec<ShadowPass>,
    /// Elsewhere colours are as a model or a camera gives them, and post passes leave them alone.
    pub(super) outdoors: bool,
    /// Whether a flag or a fountain is near, and in view.
    pub(crate) has_animation_nearby: bool,
}

impl RenderFrame {
    /// Moves the clouds, the water and the flags on.
    pub(crate) fn advance(&mut self, seconds: f32) {
        self.uniforms.seconds = (self.uniforms.seconds + seconds) % CLOCK_PERIOD;
    }

    /// The same for two frames in a row that differ only in their clouds, water and flags. None if it is sure to move.
    pub(crate) fn fingerprint(&self) -> Option<u64> {
        let mut hasher = FxHasher::default();
        hasher.write(bytemuck::bytes_of(&FrameUniforms { seconds: 0.0, ..self.uniforms }));
        hasher.write_u64(DrawItem::fingerprint(&self.items));
        for custom in &self.custom_draws {
            hasher.write_u64(custom.fingerprint()?);
        }
        self.shadow_passes.is_empty().then(|| hasher.finish())
    }

    pub(crate) fn triangles(&self) -> usize {
        self.items.iter().map(|item| item.indices.len() / 3).sum()
    }

    /// From 0 by day to 1 at night.
    pub(crate) fn night(&self) -> f32 {
        self.uniforms.night
    }
}

pub(super) fn clear(mut list: ResMut<DrawList>, mut frame: ResMut<RenderFrame>) {
    // Or the last scene would be kept while the next one's tiles are built.
    frame.items.clear();
    list.items.clear();
    list.custom_draws.clear();
    (list.incomplete, list.warm_up) = (false, false);
}

pub(super) fn cull_and_sort(
    context: Res<RenderContext>,
    materials: Res<RegisteredMaterials>,
    list: Res<DrawList>,
    view: Res<View>,
    occlusion: Res<OcclusionCuller>,
    mut frame: ResMut<RenderFrame>,
) {
    frame.items = cull(&list.items, view.clip_from_world, |bounds| occlusion.hides(bounds));
    let is_noticed = |&point: &Vec3| {
        let clip = view.clip_from_world * point.extend(1.0);
        let hidden = || occlusion.hides(&Aabb::from_min_max(point, point));
        point.distance(view.eye) < ANIMATION_RANGE && clip.xy().abs().max_element() < clip.w * 1.1 && !hidden()
    };
    frame.has_animation_nearby = frame.items.iter().any(|item| item.mesh.animated_points.iter().any(is_noticed));
    if list.warm_up {
        frame.items.extend(warm_up_items(&context, &materials, &list));
    }
    frame.custom_draws.clone_from(&list.custom_draws);
    frame.outdoors = view.outdoors;
    // Near things come first, so that what they hide is never shaded.
    frame.items.sort_by_cached_key(|DrawItem { material, centre, indices, .. }| {
        let distance = centre.distance(view.eye).to_bits();
        let depth_order = if material.is_transparent() { !distance } else { distance };
        (material.layer, depth_order, centre.to_array().map(f32::to_bits), indices.start)
    });
}

/// An empty triangle in each material, since some drivers compile a shader only when it first draws. The sky is always
/// in view, and a material that takes an instance borrows one from the list.
fn warm_up_items(context: &RenderContext, materials: &RegisteredMaterials, list: &DrawList) -> Vec<DrawItem> {
    let Some(empty) = context.gpu.mesh(&[0; LARGEST_VERTEX], &[0; 3], |_| [Vec3::ZERO; 2]).map(Arc::new) else {
        return Vec::new();
    };
    let plain = materials.0.iter().filter(|own| own.layer != SortLayer::SKY && own.vertex_layouts.len() == 1);
    let instanced: FxHashMap<_, _> =
        list.items.iter().filter(|item| item.instance.is_some()).map(|item| (&item.material, item)).collect();
    let instanced = instanced.into_values().map(|item| DrawItem { mesh: empty.clone(), indices: 0..3, ..item.clone() });
    plain.map(|material| DrawItem::new(material, empty.clone())).chain(instanced).collect()
}
