//! Three shadow maps round one point, each four times as wide as the last.
//!
//! Drawing them costs as much as a frame, so each is kept until the light, the casters or the point have moved enough.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    context::{CASCADES, SHADOW_DEPTH},
    culling::cull,
    draw_list::{DrawItem, DrawList},
    frame::{RenderFrame, ShadowPass},
    settings::{LoadingMode, Quality},
};

/// How many times wider each map is than the last. `sunlight` in lighting.wgsl assumes it.
const CASCADE_RATIO: f32 = 4.0;
/// The share of its half width that the centre may stray from a map's own.
const DRIFT: f32 = 0.25;
/// The shares of the width that is asked for within which the maps keep the one they have.
const KEPT_WIDTHS: Range<f32> = 0.7..1.4;
/// Frames by which a moving model's shadow may lag, which saves a software driver a tenth of its time while one turns.
const INSTANCE_LAG: u8 = 2;

/// Where shadows are wanted.
pub(crate) struct ShadowCoverage {
    pub(crate) centre: Vec3,
    /// Of the finest map at the low level, in metres. With more texels a map is both wider and finer.
    pub(crate) half_width: f32,
    /// Whether the finest map takes in the things that move, and keeps up with them. Only a small scene can afford it.
    pub(crate) tracks_motion: bool,
}

/// What the shadow maps hold, from which it is decided when to draw each again.
#[derive(Default)]
pub(crate) struct ShadowCascades {
    light: Vec3,
    half_width: f32,
    cascades: [Cascade; CASCADES],
    next: usize,
    /// Fingerprints of the plain and the instanced casters in the finest map, while that tracks motion.
    casters: [u64; 2],
    /// Frames since those were taken.
    age: u8,
}

#[derive(Clone, Copy, Default)]
struct Cascade {
    /// Across the light's view.
    centre: Vec2,
    outdated: bool,
    /// Drawn after a jump, while tiles were still missing.
    provisional: bool,
}

impl ShadowCascades {
    /// Has every map drawn again, one in each of the next frames.
    pub(crate) fn invalidate(&mut self) {
        self.cascades.iter_mut().for_each(|cascade| cascade.outdated = true);
    }

    /// Has every map drawn again at once.
    pub(crate) fn discard(&mut self) {
        self.light = Vec3::ZERO;
    }

    /// Adds the maps that are due to the `frame`, whose light they follow, and tells its shaders where all of them lie.
    pub(crate) fn update(
        &mut self,
        coverage: &ShadowCoverage,
        list: &DrawList,
        quality: Quality,
        loading: LoadingMode,
        frame: &mut RenderFrame,
    ) {
        let (light, texels) = (frame.uniforms.light, quality.shadow_texels() as f32);
        let wanted = coverage.half_width * (texels / Quality::Low.shadow_texels() as f32).sqrt();
        let resized = !KEPT_WIDTHS.contains(&(self.half_width / wanted));
        // The maps share one view and one scale, so a change to either renews them all at once.
        let renew_all = resized || light != self.light;
        self.light = light;
        if resized {
            self.half_width = wanted;
        }
        let view = Mat4::look_to_rh(Vec3::ZERO, -light, if light.y > 0.999 { Vec3::Z } else { Vec3::Y });
        let focus = view.transform_point3(coverage.centre).truncate();
        let half_widths: [f32; CASCADES] = std::array::from_fn(|i| self.half_width * CASCADE_RATIO.powi(i as i32));
        let projection = |centre: Vec2, half: f32| {
            let [min, max] = [centre - half, centre + half];
            Mat4::orthographic_rh(min.x, max.x, min.y, max.y, SHADOW_DEPTH, -SHADOW_DEPTH) * view
        };

        let moved = coverage.tracks_motion && self.casters_moved(list, loading);
        let (first, mut drawn) = (self.next, false);
        for i in (0..CASCADES).map(|i| (first + i) % CASCADES) {
            let (cascade, half) = (&mut self.cascades[i], half_widths[i]);
            let strayed = (cascade.centre - focus).abs().max_element() / half;
            cascade.outdated |= strayed > DRIFT || (cascade.provisional && !list.incomplete);
            let tracks_motion = coverage.tracks_motion && i == 0;
            // One map a frame spreads the cost.
            if renew_all || (tracks_motion && moved) || (cascade.outdated && (loading.is_blocking() || !drawn)) {
                // On whole texels, so that shadows keep their edges as the map moves.
                let texel = 2.0 * half / texels;
                let provisional = list.incomplete && (cascade.provisional || renew_all || strayed > 2.0 * DRIFT);
                *cascade = Cascade { centre: (focus / texel).round() * texel, outdated: false, provisional };
                let clip_from_world = projection(cascade.centre, half);
                let mut items = cull(&list.items, clip_from_world, |_| false);
                items.retain(|item| item.casts_shadow || (tracks_motion && item.material.shadow.is_some()));
                frame.shadow_passes.retain(|pass| pass.cascade != i);
                frame.shadow_passes.push(ShadowPass { cascade: i, clip_from_world, items });
                (drawn, self.next) = (!tracks_motion, i + 1);
            }
        }

        let centres = self.cascades.map(|cascade| cascade.centre);
        let [middle, wide] = [1, 2].map(|i| (centres[0] - centres[i]) / half_widths[i]);
        let uniforms = &mut frame.uniforms;
        uniforms.shadow_from_world = projection(centres[0], half_widths[0]);
        uniforms.shadow_offsets = Vec4::new(middle.x, middle.y, wide.x, wide.y);
        (uniforms.shadow_texel, uniforms.shadow_step) = (2.0 * half_widths[0] / texels, 1.0 / texels);
    }

    /// Whether the finest map must follow what has moved.
    fn casters_moved(&mut self, list: &DrawList, loading: LoadingMode) -> bool {
        let casters = || list.items.iter().filter(|item| item.material.shadow.is_some());
        let now = [false, true]
            .map(|instanced| DrawItem::fingerprint(casters().filter(|item| item.instance.is_some() == instanced)));
        self.age = self.age.saturating_add(1);
        let may_lag = !loading.is_blocking() && self.age <= INSTANCE_LAG;
        let due = now[0] != self.casters[0] || (now[1] != self.casters[1] && !may_lag);
        if due {
            (self.casters, self.age) = (now, 0);
        }
        due
    }
}
