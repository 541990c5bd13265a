//! Gives the [`OcclusionCuller`] the campus's hills and walls.

use bevy::prelude::*;

use crate::{
    campus::{
        Bounded, Campus, Rect,
        plane::{rings, vec2},
    },
    plugins::shared::{ActiveScene, CameraOverride, CampusEdited, Eye, SceneOpened},
    render::OcclusionCuller,
};

/// Metres within which buildings are worth counting, and the altitude above which nothing is.
const WALL_RANGE: f32 = 260.0;
const MAX_ALTITUDE: f32 = 60.0;
/// Metres below the eaves up to which a wall is sure to hide what is behind it.
const EAVES_MARGIN: f32 = 0.3;

pub(super) fn find_occluders(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    camera: Option<Single<&CameraOverride>>,
    mut opened: MessageReader<SceneOpened>,
    mut edited: MessageReader<CampusEdited>,
    mut culler: ResMut<OcclusionCuller>,
    mut found_from: Local<Option<Vec3>>,
) {
    let from = (camera.is_none() && scene.file.kind.is_outdoors()).then_some(eye.pose.eye);
    let campus_changed = opened.read().count() + edited.read().count() > 0;
    if std::mem::replace(&mut *found_from, from) != from || campus_changed {
        *culler = from.map_or_else(default, |eye| culler_at(&scene.campus, eye));
    }
}

fn culler_at(campus: &Campus, eye: Vec3) -> OcclusionCuller {
    if !(0.0..MAX_ALTITUDE).contains(&(eye.y - campus.terrain.height(eye.xz()))) {
        return default();
    }
    // One sees down into an underpass, and along it under the ground and any building.
    let sunken = |rect: Rect| campus.floor_triangles.within(rect).filter(|floor| floor.tier.is_sunken());
    let ground = |at: Vec2| {
        let floors = sunken(Rect::around(at, 1.0 + 0.03 * at.distance(eye.xz()))).flat_map(|floor| floor.corners);
        floors.map(|corner| corner.y).fold(campus.terrain.height(at), f32::min)
    };
    let near = campus.buildings.within(Rect::around(eye.xz(), WALL_RANGE));
    let walls = near.filter(|building| sunken(building.rect()).next().is_none()).flat_map(|building| {
        let grounded = building.built_parts().iter().filter(|part| part.bottom <= 0.0 && !part.canopy);
        grounded.flat_map(|part| {
            let top = building.base + part.eaves - EAVES_MARGIN;
            rings(&part.outline).map(move |ring| (ring.0.iter().copied().map(vec2).collect(), top))
        })
    });
    OcclusionCuller::new(eye, ground, walls)
}
