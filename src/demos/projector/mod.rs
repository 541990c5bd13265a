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
        picture::{self, Listed, Patience, PictureSystems, Piece, Sight, Store},
        projector::{self, Lantern, Setting, Shaders},
        shared::{ActiveScene, FrameSystems, SceneError, SceneScoped, opening},
    },
};

/// Degrees either side of the corner past which little of the room is in the beam.
const SWEEP: f32 = 85.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            set_up.in_set(FrameSystems::SetUp).run_if(opening(Kind::Projector)),
            (turn, build, paint).chain().in_set(PictureSystems::List),
        ),
    );
}

pub fn controls(app: &mut App) {
    app.add_plugins(panel::plugin);
}

/// The room as the panel has it now.
#[derive(Component)]
#[require(SceneScoped, Built)]
pub struct Showing {
    pub room: Room,
    /// One for each of the room's.
    models: Vec<Arc<Model>>,
}

/// What is on the graphics device.
#[derive(Component, Default)]
struct Built {
    /// The room that the rest was built for.
    room: Option<Room>,
    furniture: Vec<Piece>,
    /// The floor, the walls and what is fixed to them, which cast no shadows.
    planes: Vec<Piece>,
    /// With the pose that it was built for.
    lens: Option<(Pose, Piece)>,
}

fn set_up(mut commands: Commands, scene: Res<ActiveScene>, shaders: Res<Shaders>) {
    let room = scene.file.room.clone().unwrap_or_default();
    let models = room.models.iter().filter_map(|placed| scene.model(&placed.model).cloned()).collect();
    let size = Vec3::from(room.size);
    let to = size * Vec3::new(0.4, 0.25, 0.4);
    let outlook = room.view.unwrap_or(LookAt { from: to + Vec3::new(0.62, 0.33, 0.75) * size.length(), to });
    commands.spawn(Orbit::from(outlook));
    commands.spawn((Showing { room, models }, Lantern::new(&shaders)));
}

fn turn(time: Res<Time>, mut showing: Single<&mut Showing>) {
    let room = &mut showing.room;
    if room.rotating {
        let corner = heading_of(-Vec2::from(room.projector.at));
        let away = turn_between(corner, room.projector.heading.to_radians()).to_degrees();
        if !room.full_circle && away * room.speed.signum() > SWEEP {
            room.speed = -room.speed;
        }
        room.projector.heading = (room.projector.heading + room.speed * time.delta_secs()).rem_euclid(360.0);
    }
}

fn build(
    scene: Res<ActiveScene>,
    shaders: Res<Shaders>,
    mut store: ResMut<Store>,
    own: Single<(&Showing, &mut Built)>,
) {
    let (Showing { room, models }, mut built) = own.into_inner();
    let Built { room: last, furniture, planes, lens } = &mut *built;
    let pose = furniture::lens(room);
    if lens.as_ref().is_none_or(|(built_for, _)| *built_for != pose) {
        *lens = picture::solid(&shaders.materials, &projector::lens(pose)).map(|piece| (pose, piece));
    }
    let refurnished = last.as_ref().is_none_or(|last| last.models != room.models);
    if refurnished {
        *furniture = furniture::pieces(&shaders.materials, &mut store, &scene.campus, room, models);
    }
    if refurnished
        || last.as_ref().is_some_and(|last| (last.lamp, last.planar_shadows) != (room.lamp, room.planar_shadows))
    {
        let casters = if room.planar_shadows { &furniture[..] } else { &[] };
        *planes = Plane::all(room.size.into())
            .iter()
            .filter_map(|plane| plane.piece(&shaders, room.lamp.into(), casters))
            .collect();
        planes.extend(picture::solid(&shaders.materials, &furniture::fittings(room)));
        *last = Some(room.clone());
    }
}

fn paint(
    scene: Res<ActiveScene>,
    sight: Res<Sight>,
    patience: Res<Patience>,
    own: Single<(&Showing, &Built, &mut Lantern)>,
    mut listed: ResMut<Listed>,
    mut failures: MessageWriter<SceneError>,
) {
    let (Showing { room, .. }, built, mut lantern) = own.into_inner();
    failures.write_batch(lantern.load(&room.projector, &scene, *patience == Patience::Complete).err());
    let beam = lantern.beam(&room.projector, furniture::lens(room));

    let furniture = Listed { pieces: built.furniture.clone(), ..default() };
    let mut receivers = furniture.seen(sight.clip_from_world, |_| false);
    receivers.extend(built.lens.iter().map(|(_, piece)| piece.clone()));
    receivers.extend(built.planes.iter().cloned());
    receivers.sort_by_key(Piece::is_see_through);
    let setting =
        Setting::Indoors { corrections: room.corrections, lamp: room.lamp.into(), light_alone: room.light_alone };
    listed.paintings.push(lantern.shine(beam, setting, furniture.seen(beam.clip_from_world, |_| false), receivers));
}
