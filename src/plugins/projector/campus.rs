//! The projectors that a campus's scene file lists.

use bevy::{camera::primitives::Aabb, prelude::*};

use super::{ProjectionMode, ProjectorLight, ProjectorPipelines, RANGE, body};
use crate::{
    campus::{Campus, Pose},
    formats::scene::Projector,
    plugins::shared::{ActiveScene, Eye, MeshInstance, SceneError, SceneScoped},
    render::{DrawList, LoadingMode, RenderFrame, RenderSystems, View, cull},
};

/// How much of its light shows by day.
const BY_DAY: f32 = 0.1;
/// Metres from a projector within which the eye is inside its body.
const BODY_RADIUS: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    let prepare = (spawn_projectors.run_if(resource_exists_and_changed::<ActiveScene>), follow_scene).chain();
    app.add_systems(Update, (prepare.in_set(RenderSystems::Prepare), queue_beams.in_set(RenderSystems::QueuePasses)));
}

/// One of the scene file's projectors.
#[derive(Component)]
#[require(SceneScoped, MeshInstance)]
pub(crate) struct CampusProjector {
    pub(crate) index: usize,
    /// As its body was last built; none while the eye is inside it.
    pose: Option<Pose>,
}

pub(crate) fn pose_on(campus: &Campus, projector: &Projector) -> Pose {
    super::pose(projector, campus.terrain.point(campus.frame.local(projector.at)))
}

fn spawn_projectors(
    mut commands: Commands,
    scene: Res<ActiveScene>,
    pipelines: Res<ProjectorPipelines>,
    placed: Query<(Entity, &CampusProjector)>,
) {
    let wanted = scene.file.projectors.len();
    for (entity, _) in placed.iter().filter(|(_, placed)| placed.index >= wanted) {
        commands.entity(entity).despawn();
    }
    for index in placed.count()..wanted {
        commands.spawn((CampusProjector { index, pose: None }, ProjectorLight::new(&pipelines)));
    }
}

fn follow_scene(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    loading: Res<LoadingMode>,
    mut placed: Query<(&mut CampusProjector, &mut ProjectorLight, &mut MeshInstance)>,
    mut failures: MessageWriter<SceneError>,
) {
    for (mut placed, mut light, mut mesh) in &mut placed {
        let projector = &scene.file.projectors[placed.index];
        failures.write_batch(light.load(projector, &scene, loading.is_blocking()).err());
        let pose = Some(pose_on(&scene.campus, projector)).filter(|pose| pose.eye.distance(eye.pose.eye) > BODY_RADIUS);
        if std::mem::replace(&mut placed.pose, pose) != pose {
            mesh.0 = pose.map(|pose| body::stand(pose.eye, projector.height)).unwrap_or_default();
            mesh.0.append(&pose.map(body::lens).unwrap_or_default());
        }
    }
}

fn queue_beams(
    scene: Res<ActiveScene>,
    view: Res<View>,
    frame: Res<RenderFrame>,
    placed: Query<(&CampusProjector, &ProjectorLight)>,
    mut list: ResMut<DrawList>,
) {
    for (placed, light) in &placed {
        let projector = &scene.file.projectors[placed.index];
        let pose = pose_on(&scene.campus, projector);
        let beam = light.beam(projector, pose);
        let forward = Vec3A::from(pose.forward());
        let too_far = |bounds: &Aabb| {
            forward.dot(bounds.center - Vec3A::from(pose.eye)) - forward.abs().dot(bounds.half_extents) > RANGE
        };
        let in_beam = cull(&list.items, beam.clip_from_world, too_far);
        let mut receivers = cull(&in_beam, view.clip_from_world, |_| false);
        receivers.retain(|item| !item.material.is_transparent());
        let mode = ProjectionMode::Outdoors(BY_DAY.lerp(1.0, frame.night()));
        list.custom_draws.push(light.custom_draw(beam, mode, in_beam, receivers));
    }
}
