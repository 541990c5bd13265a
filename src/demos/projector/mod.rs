//! A projector turning in a room.

mod furniture;
mod panel;
mod planes;

use std::sync::Arc;

use bevy::prelude::*;

use self::planes::Plane;
use super::orbit::Orbit;
use crate::{
    campus::{Pose, heading_of, turn_between},
    formats::{
        model::Model,
        scene::{Kind, LookAt, Room},
    },
    plugins::{
        models::ModelUploader,
        projector::{self, ProjectionMode, ProjectorLight, ProjectorPipelines},
        shared::{ActiveScene, FrameSystems, SceneError, SceneScoped, opening},
    },
    render::{DrawItem, DrawList, LoadingMode, RenderSystems, View, cull, solid::SOLID},
};

/// Degrees either side of the corner past which little of the room is in the beam.
const SWEEP: f32 = 85.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            set_up.in_set(FrameSystems::SetUp).run_if(opening(Kind::Projector)),
            (turn, build_meshes, queue_room).chain().in_set(RenderSystems::Queue),
        ),
    );
}

pub(crate) fn controls(app: &mut App) {
    app.add_plugins(panel::plugin);
}

/// The room as the panel has it now.
#[derive(Component)]
#[require(SceneScoped, RoomMeshes)]
pub struct RoomState {
    pub room: Room,
    /// One for each of the room's.
    models: Vec<Arc<Model>>,
}

/// What is on the graphics device.
#[derive(Component, Default)]
struct RoomMeshes {
    /// The room that the rest was built for.
    room: Option<Room>,
    furniture: Vec<DrawItem>,
    /// The floor, the walls and what is fixed to them, which cast no shadows.
    planes: Vec<DrawItem>,
    /// With the pose that it was built for.
    lens: Option<(Pose, DrawItem)>,
}

fn set_up(mut commands: Commands, scene: Res<ActiveScene>, pipelines: If<Res<ProjectorPipelines>>) {
    let room = scene.file.room.clone().unwrap_or_default();
    let models = room.models.iter().filter_map(|placed| scene.model(&placed.model).cloned()).collect();
    let size = Vec3::from(room.size);
    let to = size * Vec3::new(0.4, 0.25, 0.4);
    let outlook = room.view.unwrap_or(LookAt { from: to + Vec3::new(0.62, 0.33, 0.75) * size.length(), to });
    commands.spawn(Orbit::from(outlook));
    commands.spawn((RoomState { room, models }, ProjectorLight::new(&pipelines)));
}

fn turn(time: Res<Time>, mut state: Single<&mut RoomState>) {
    let room = &mut state.room;
    if room.rotating {
        let corner = heading_of(-Vec2::from(room.projector.at));
        let away = turn_between(corner, room.projector.heading.to_radians()).to_degrees();
        if !room.full_circle && away * room.speed.signum() > SWEEP {
            room.speed = -room.speed;
        }
        room.projector.heading = (room.projector.heading + room.speed * time.delta_secs()).rem_euclid(360.0);
    }
}

fn build_meshes(
    scene: Res<ActiveScene>,
    pipelines: If<Res<ProjectorPipelines>>,
    mut uploader: ModelUploader,
    own: Single<(&RoomState, &mut RoomMeshes)>,
) {
    let (RoomState { room, models }, mut meshes) = own.into_inner();
    let RoomMeshes { room: last, furniture, planes, lens } = &mut *meshes;
    let pose = furniture::lens(room);
    if lens.as_ref().is_none_or(|(built_for, _)| *built_for != pose) {
        *lens = pipelines.context.upload(&projector::lens(pose), &SOLID).map(|item| (pose, item));
    }
    let refurnished = last.as_ref().is_none_or(|last| last.models != room.models);
    if refurnished {
        *furniture = furniture::draw_items(&pipelines.context, &mut uploader, &scene.campus, room, models);
    }
    if refurnished
        || last.as_ref().is_some_and(|last| (last.lamp, last.planar_shadows) != (room.lamp, room.planar_shadows))
    {
        let casters = if room.planar_shadows { &furniture[..] } else { &[] };
        *planes = Plane::all(room.size.into())
            .iter()
            .filter_map(|plane| plane.draw_item(&pipelines, room.lamp.into(), casters))
            .collect();
        planes.extend(pipelines.context.upload(&furniture::fittings(room), &SOLID));
        *last = Some(room.clone());
    }
}

fn queue_room(
    scene: Res<ActiveScene>,
    view: Res<View>,
    loading: Res<LoadingMode>,
    own: Single<(&RoomState, &RoomMeshes, &mut ProjectorLight)>,
    mut list: ResMut<DrawList>,
    mut failures: MessageWriter<SceneError>,
) {
    let (RoomState { room, .. }, meshes, mut light) = own.into_inner();
    failures.write_batch(light.load(&room.projector, &scene, loading.is_blocking()).err());
    let beam = light.beam(&room.projector, furniture::lens(room));

    let mut receivers = cull(&meshes.furniture, view.clip_from_world, |_| false);
    receivers.extend(meshes.lens.iter().map(|(_, item)| item.clone()));
    receivers.extend(meshes.planes.iter().cloned());
    receivers.sort_by_key(|item| item.material.is_transparent());
    let mode = ProjectionMode::Indoors {
        corrections: room.corrections,
        lamp: room.lamp.into(),
        light_alone: room.light_alone,
    };
    list.custom_draws.push(light.custom_draw(
        beam,
        mode,
        cull(&meshes.furniture, beam.clip_from_world, |_| false),
        receivers,
    ));
}
