//! Moves the things that have joints. It knows the scene's props, the clock and the eye, and nothing of how a click
//! comes about or how a mesh is drawn.

mod simulation;

use bevy::prelude::*;
use simulation::BodyPose;
pub use simulation::JointSimulation;

use crate::{
    campus::{Pose, fixtures},
    formats::{model::Model, scene::Fixture},
    plugins::{
        collision::CollisionWorld,
        shared::{
            ActiveScene, Clock, Eye, FrameSystems, MeshInstance, ModelInstance, Picked, SceneOpened, StaticGeometry,
        },
    },
};

/// Radians that a body must seem to move before it is drawn again: about a third of a pixel.
const NOTICEABLE: f32 = 0.0004;

/// Shows the scene's props, runs their joints, and moves their kinematic bodies.
pub struct JointsPlugin;

impl Plugin for JointsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<JointSimulation>().add_systems(
            Update,
            (set_up_fixtures.run_if(resource_exists_and_changed::<ActiveScene>), move_joints, redraw_bodies)
                .chain()
                .in_set(FrameSystems::Animate),
        );
    }
}

/// Holds the first joints of one of the scene's props at these degrees or metres, whatever drives them.
#[derive(Component)]
pub(crate) struct JointOverride {
    pub(crate) prop: usize,
    pub(crate) values: Vec<f32>,
}

/// Shows one of the [`JointSimulation`]'s bodies.
#[derive(Component)]
struct DrawnBody {
    body: usize,
    /// As it was last drawn.
    pose: Option<BodyPose>,
    /// What shows each of its models.
    models: Vec<Entity>,
}

/// Starts afresh when another scene opens or its props change. Any other edit leaves the joints as they are.
fn set_up_fixtures(
    mut commands: Commands,
    scene: Res<ActiveScene>,
    mut opened: MessageReader<SceneOpened>,
    mut joints: ResMut<JointSimulation>,
    mut collision: CollisionWorld,
    shown: Query<(Entity, &DrawnBody)>,
    mut built_for: Local<Vec<Fixture>>,
) {
    let fixtures: Vec<Fixture> = fixtures::standing(&scene.campus, &scene.file.props).cloned().collect();
    if opened.read().count() == 0 && *built_for == fixtures {
        return;
    }
    joints.remove_colliders(&mut collision);
    let entities = shown.iter().flat_map(|(entity, body)| body.models.iter().copied().chain([entity]));
    entities.for_each(|entity| commands.entity(entity).try_despawn());
    *joints = JointSimulation::new(&scene.campus, &fixtures);
    *built_for = fixtures;
    for body in 0..joints.body_count() {
        let fixed = || joints.is_fixed(body);
        let show = |(model, place): (&Model, _)| {
            let instance = ModelInstance { model: model.clone(), place, ..default() };
            commands.spawn(instance).insert_if(StaticGeometry, fixed).id()
        };
        let models = joints.models(body).map(show).collect();
        commands
            .spawn((DrawnBody { body, pose: None, models }, MeshInstance::default()))
            .insert_if(StaticGeometry, fixed);
    }
}

fn move_joints(
    scene: Res<ActiveScene>,
    clock: Res<Clock>,
    eye: Res<Eye>,
    time: Res<Time>,
    mut picks: MessageReader<Picked>,
    mut joints: ResMut<JointSimulation>,
    mut collision: CollisionWorld,
    overrides: Query<&JointOverride>,
) {
    joints.clock = clock.time();
    for held in &overrides {
        joints.rigs.get_mut(held.prop).into_iter().for_each(|rig| rig.hold(&held.values));
    }
    for pick in picks.read() {
        joints.click(&mut collision, pick.from, pick.direction);
    }
    let feet = eye.pose.eye - Vec3::Y * Pose::EYE_HEIGHT;
    joints.step(&scene.campus, &mut collision, feet, time.delta_secs());
}

fn redraw_bodies(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    joints: Res<JointSimulation>,
    mut bodies: Query<(&mut DrawnBody, &mut MeshInstance)>,
    mut models: Query<&mut ModelInstance>,
) {
    for (mut shown, mut drawn) in &mut bodies {
        let now = joints.pose(shown.body);
        let distance = now.distance(eye.pose.eye);
        let stale = shown.pose.is_none_or(|then| {
            let in_sight = distance.min(then.distance(eye.pose.eye)) < scene.file.look.visibility;
            let changed = then.lit != now.lit || now.moved_since(&then) > distance * NOTICEABLE;
            in_sight && changed
        });
        if stale {
            drawn.0 = joints.mesh(shown.body);
            shown.pose = Some(now);
            for (&entity, (_, place)) in shown.models.iter().zip(joints.models(shown.body)) {
                models.get_mut(entity).into_iter().for_each(|mut model| model.place = place);
            }
        }
    }
}
