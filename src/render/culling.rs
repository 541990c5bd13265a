//! Frustum culling, cluster by cluster.

use bevy::{
    camera::primitives::Aabb,
    math::primitives::{HalfSpace, ViewFrustum},
    prelude::*,
};

use super::{draw_list::DrawItem, gpu::CLUSTER_TRIANGLES, material::SortLayer};

/// Half the width in metres up to which a mesh's clusters may be sorted one by one. Wider meshes are far away.
const WIDEST_SORTED: f32 = 30.0;

/// The runs of the `items` that lie in a view and are not `hidden`.
pub(crate) fn cull(items: &[DrawItem], clip_from_world: Mat4, hidden: impl Fn(&Aabb) -> bool) -> Vec<DrawItem> {
    let in_frustum = frustum_test(clip_from_world);
    let is_visible = |bounds: &Aabb| in_frustum(bounds) && !hidden(bounds);
    let mut runs: Vec<DrawItem> = Vec::new();
    for item in items {
        if item.material.layer == SortLayer::SKY {
            runs.push(item.clone());
        } else if is_visible(&item.world_bounds(&item.mesh.bounds)) {
            let (first, length) = (runs.len(), 3 * CLUSTER_TRIANGLES as u32);
            let apart = item.material.sort_clusters && item.mesh.bounds.half_extents.x < WIDEST_SORTED;
            let clusters = item.indices.start / length..item.indices.end.div_ceil(length);
            let clusters = clusters.map(|i| (i, item.world_bounds(&item.mesh.clusters[i as usize])));
            for (i, bounds) in clusters.filter(|(_, bounds)| is_visible(bounds)) {
                let indices = (i * length).max(item.indices.start)..((i + 1) * length).min(item.indices.end);
                match runs[first..].last_mut().filter(|_| !apart) {
                    Some(last) if last.indices.end == indices.start => last.indices.end = indices.end,
                    _ => runs.push(DrawItem { indices, centre: bounds.center.into(), ..item.clone() }),
                }
            }
        }
    }
    runs
}

/// A test of whether a box may lie in a view.
pub(crate) fn frustum_test(clip_from_world: Mat4) -> impl Fn(&Aabb) -> bool {
    let planes = ViewFrustum::from_clip_from_world(&clip_from_world).half_spaces;
    move |bounds| {
        let reaches = |plane: &HalfSpace| {
            plane.normal().dot(bounds.center) + plane.normal().abs().dot(bounds.half_extents) + plane.d() > 0.0
        };
        planes[..=ViewFrustum::NEAR_PLANE_IDX].iter().all(reaches)
    }
}
