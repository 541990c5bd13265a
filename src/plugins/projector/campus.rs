//! The projectors that a campus's scene file lists.

use bevy::{camera::primitives::Aabb, prelude::*};

use super::{Lantern, RANGE, Setting, Shaders, body};
use crate::{
    campus::{Campus, Pose},
    formats::scene::Projector,
    plugins::{
        picture::{Frame, Listed, Patience, PictureSystems, Sight},
        shared::{ActiveScene, Eye, FrameSystems, MeshInstance, SceneError, SceneScoped},
    },
};

/// How much of its light shows by day.
const BY_DAY: f32 = 0.1;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (set_up.run_if(resource_exists_and_changed::<ActiveScene>), follow).chain().before(PictureSystems::Begin),
            shine.after(PictureSystems::List).before(PictureSystems::Finish),
        )
            .in_set(FrameSystems::Draw)
            .run_if(resource_exists::<ActiveScene>),
    );
}

/// One of the scene file's projectors.
#[derive(Component)]
#[require(SceneScoped, MeshInstance)]
pub struct Placed {
    pub index: usize,
    /// As its body was last built; none while the eye is inside it.
    pose: Option<Pose>,
}

pub fn pose_on(campus: &Campus, projector: &Projector) -> Pose {
    super::pose(projector, campus.terrain.point(campus.frame.local(projector.at)))
}

fn set_up(mut commands: Commands, scene: Res<ActiveScene>, shaders: Res<Shaders>, placed: Query<(Entity, &Placed)>) {
    let wanted = scene.file.projectors.len();
    for (entity, _) in placed.iter().filter(|(_, placed)| placed.index >= wanted) {
        commands.entity(entity).despawn();
    }
    for index in placed.count()..wanted {
        commands.spawn((Placed { index, pose: None }, Lantern::new(&shaders)));
    }
}

fn follow(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    patience: Res<Patience>,
    mut placed: Query<(&mut Placed, &mut Lantern, &mut MeshInstance)>,
    mut failures: MessageWriter<SceneError>,
) {
    for (mut placed, mut lantern, mut drawn) in &mut placed {
        let projector = &scene.file.projectors[placed.index];
        failures.write_batch(lantern.load(projector, &scene, *patience == Patience::Complete).err());
        let pose = Some(pose_on(&scene.campus, projector)).filter(|pose| pose.eye.distance(eye.pose.eye) > 0.6);
        if std::mem::replace(&mut placed.pose, pose) != pose {
            drawn.0 = pose.map(|pose| body::stand(pose.eye, projector.height)).unwrap_or_default();
            drawn.0.append(&pose.map(body::lens).unwrap_or_default());
        }
    }
}

fn shine(
    scene: Res<ActiveScene>,
    sight: Res<Sight>,
    frame: Res<Frame>,
    placed: Query<(&Placed, &Lantern)>,
    mut listed: ResMut<Listed>,
) {
    for (placed, lantern) in &placed {
        let projector = &scene.file.projectors[placed.index];
        let pose = pose_on(&scene.campus, projector);
        let beam = lantern.beam(projector, pose);
        let forward = Vec3A::from(pose.forward());
        let too_far = |bounds: &Aabb| {
            forward.dot(bounds.center - Vec3A::from(pose.eye)) - forward.abs().dot(bounds.half_extents) > RANGE
        };
        let in_beam = Listed { pieces: listed.seen(beam.clip_from_world, too_far), ..default() };
        let mut receivers = in_beam.seen(sight.clip_from_world, |_| false);
        receivers.retain(|piece| !piece.is_see_through());
        let setting = Setting::Outdoors(BY_DAY.lerp(1.0, frame.night()));
        listed.paintings.push(lantern.shine(beam, setting, in_beam.pieces, receivers));
    }
}
