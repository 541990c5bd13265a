//! Three shadow maps round what the eye sees, each four times as wide as the last.
//!
//! Drawing them costs as much as a frame, so each is kept until the light, the buildings or the eye have moved enough.

use bevy::prelude::*;

use super::{
    PictureSystems,
    frame::{Frame, Listed, Piece, ShadowPass},
    materials::{Material, Materials},
    sight::{Changes, Sight},
};
use crate::{campus::plane::smoothstep, plugins::shared::ActiveScene};

pub const CASCADES: usize = 3;
/// Half the width of the nearest map at eye level, in metres.
const NEAREST: f32 = 44.0;
/// The same round the middle of a scene with no map.
const EXHIBIT: f32 = 11.0;
/// The share of its half width that the eye may stray from a map's centre.
const DRIFT: f32 = 0.25;
/// Metres towards and away from the light that a map reaches.
const DEPTH: f32 = 40_000.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, refresh_shadows.in_set(PictureSystems::Finish));
}

#[derive(Default)]
struct Maps {
    light: Vec3,
    half_width: f32,
    cascades: [Cascade; CASCADES],
    next: usize,
    /// Fingerprints of the solids and the models that the finest map holds, in a scene with no map.
    holds: [u64; 2],
    /// Frames since those were taken.
    age: u8,
}

impl Maps {
    /// Whether the finest map must follow what has moved. A model's shadow may lag by two frames, which saves a
    /// software driver a tenth of its time while one turns.
    fn catch_up(&mut self, listed: &Listed, waits: bool) -> bool {
        let now = [Material::Solid, Material::Model].map(|material| {
            Piece::fingerprint(&Vec::from_iter(
                listed.pieces.iter().filter(|piece| piece.material == material).cloned(),
            ))
        });
        self.age = self.age.saturating_add(1);
        let due = now[0] != self.holds[0] || (now[1] != self.holds[1] && (waits || self.age > 2));
        if due {
            (self.holds, self.age) = (now, 0);
        }
        due
    }
}

#[derive(Clone, Copy, Default)]
struct Cascade {
    /// Across the light's view.
    centre: Vec2,
    outdated: bool,
    /// Drawn after a jump, while tiles were still missing.
    provisional: bool,
}

/// The ground in the middle of a view from above, which stays put as the eye orbits. For a level view, that underfoot.
fn looked_at(sight: &Sight) -> Vec3 {
    let forward = sight.place.transform_vector3(Vec3::NEG_Z);
    let steepness = (-forward.y).max(0.01);
    let ahead = forward.with_y(0.0) / steepness * smoothstep(0.15, 0.45, steepness);
    sight.eye + (ahead - Vec3::Y) * sight.altitude
}

fn refresh_shadows(
    scene: Res<ActiveScene>,
    listed: Res<Listed>,
    sight: Res<Sight>,
    changes: Res<Changes>,
    materials: Res<Materials>,
    mut frame: ResMut<Frame>,
    mut maps: Local<Maps>,
) {
    if !sight.outdoors {
        return;
    }
    let (light, texels) = (frame.environment.light, materials.quality.shadow_texels() as f32);
    // A scene with no map holds so little that its finest map takes in the things that move, and keeps up with them.
    let bare = scene.file.layers.is_empty();
    let (middle, reach) =
        if bare { (Vec3::ZERO, EXHIBIT) } else { (looked_at(&sight), NEAREST + 0.8 * sight.altitude) };
    let wanted = reach * (texels / 1536.0).sqrt();
    let resized = !(0.7..1.4).contains(&(maps.half_width / wanted));
    // The maps share one view and one scale, so a change to either renews them all at once.
    let renew_all = changes.new_scene || resized || light != maps.light;
    maps.light = light;
    if resized {
        maps.half_width = wanted;
    }
    let view = Mat4::look_to_rh(Vec3::ZERO, -light, if light.y > 0.999 { Vec3::Z } else { Vec3::Y });
    let focus = view.transform_point3(middle).truncate();
    let half_widths: [f32; CASCADES] = std::array::from_fn(|i| maps.half_width * 4_f32.powi(i as i32));
    let projection = |centre: Vec2, half: f32| {
        Mat4::orthographic_rh(centre.x - half, centre.x + half, centre.y - half, centre.y + half, DEPTH, -DEPTH) * view
    };

    let moved = bare && maps.catch_up(&listed, sight.waits);
    let (first, mut drawn) = (maps.next, false);
    for i in (0..CASCADES).map(|i| (first + i) % CASCADES) {
        let (cascade, half) = (&mut maps.cascades[i], half_widths[i]);
        let strayed = (cascade.centre - focus).abs().max_element() / half;
        cascade.outdated |=
            !changes.edited.is_empty() || strayed > DRIFT || (cascade.provisional && !listed.unfinished);
        // One map a frame spreads the cost.
        let live = bare && i == 0;
        if renew_all || (live && moved) || (cascade.outdated && (sight.waits || !drawn)) {
            // On whole texels, so that shadows keep their edges as the map moves.
            let texel = 2.0 * half / texels;
            let provisional = listed.unfinished && (cascade.provisional || renew_all || strayed > 2.0 * DRIFT);
            *cascade = Cascade { centre: (focus / texel).round() * texel, outdated: false, provisional };
            let clip_from_world = projection(cascade.centre, half);
            let mut pieces = listed.seen(clip_from_world, |_| false);
            pieces.retain(|piece| piece.casts || (live && matches!(piece.material, Material::Solid | Material::Model)));
            frame.shadow_passes.retain(|pass| pass.cascade != i);
            frame.shadow_passes.push(ShadowPass { cascade: i, clip_from_world, pieces });
            (drawn, maps.next) = (!live, i + 1);
        }
    }

    let centres = maps.cascades.map(|cascade| cascade.centre);
    let [middle, wide] = [1, 2].map(|i| (centres[0] - centres[i]) / half_widths[i]);
    let environment = &mut frame.environment;
    environment.shadow_from_world = projection(centres[0], half_widths[0]);
    environment.shadow_offsets = Vec4::new(middle.x, middle.y, wide.x, wide.y);
    (environment.shadow_texel, environment.shadow_step) = (2.0 * half_widths[0] / texels, 1.0 / texels);
}
