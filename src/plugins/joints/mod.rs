//! Moves the things that have joints.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    campus::{Building, Pose, fixtures},
    formats::{model::Model, scene::Fixture},
    plugins::{
        collision::{Mechanisms, Posture, Solids},
        shared::{
            ActiveScene, Clock, Eye, FrameSystems, MeshInstance, ModelInstance, Picked, SceneOpened, StaticGeometry,
        },
    },
};

/// Radians that a body must seem to move before it is drawn again: about a third of a pixel.
const NOTICEABLE: f32 = 0.0004;

/// Moves the things that have joints.
pub struct JointsPlugin;

impl Plugin for JointsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Mechanisms>().add_systems(
            Update,
            (set_up_fixtures.run_if(resource_exists_and_changed::<ActiveScene>), move_joints, redraw_bodies)
                .chain()
                .in_set(FrameSystems::Animate),
        );
    }
}

/// Holds the first joints of one of the scene's props at these degrees or metres.
#[derive(Component)]
pub struct Held {
    pub prop: usize,
    pub values: Vec<f32>,
}

/// Shows one of the [`Mechanisms`]' bodies.
#[derive(Component)]
struct Body {
    body: usize,
    /// As it was last drawn.
    posture: Option<Posture>,
    /// What shows each of its models.
    models: Vec<Entity>,
}

/// Starts afresh when another scene opens. An edit to the open one leaves the joints as they are.
fn set_up_fixtures(
    mut commands: Commands,
    scene: Res<ActiveScene>,
    mut opened: MessageReader<SceneOpened>,
    mut mechanisms: ResMut<Mechanisms>,
    solids: Option<ResMut<Solids>>,
    shown: Query<(Entity, &Body)>,
    mut built_for: Local<(Arc<[Arc<Building>]>, Vec<Fixture>)>,
) {
    let map = &scene.campus.mapped_buildings;
    let fixtures: Vec<Fixture> = fixtures::standing(&scene.campus, &scene.file.props).cloned().collect();
    if opened.read().count() == 0 && Arc::ptr_eq(&built_for.0, map) && built_for.1 == fixtures {
        return;
    }
    *built_for = (map.clone(), fixtures.clone());
    if let Some(mut solids) = solids {
        mechanisms.withdraw(&mut solids);
    }
    let entities = shown.iter().flat_map(|(entity, body)| body.models.iter().copied().chain([entity]));
    entities.for_each(|entity| commands.entity(entity).try_despawn());
    *mechanisms = Mechanisms::new(&scene.campus, &fixtures);
    for body in 0..mechanisms.body_count() {
        let fixed = || mechanisms.is_fixed(body);
        let show = |(model, place): (&Model, _)| {
            commands
                .spawn(ModelInstance { model: model.clone(), place, ..default() })
                .insert_if(StaticGeometry, fixed)
                .id()
        };
        let models = mechanisms.models(body).map(show).collect();
        commands
            .spawn((Body { body, posture: None, models }, MeshInstance::default()))
            .insert_if(StaticGeometry, fixed);
    }
}

fn move_joints(
    scene: Res<ActiveScene>,
    clock: Res<Clock>,
    eye: Res<Eye>,
    time: Res<Time>,
    mut clicks: MessageReader<Picked>,
    mut mechanisms: ResMut<Mechanisms>,
    solids: Option<ResMut<Solids>>,
    held: Query<&Held>,
) {
    mechanisms.clock = clock.time();
    for held in &held {
        mechanisms.rigs.get_mut(held.prop).into_iter().for_each(|rig| rig.hold(&held.values));
    }
    let feet = eye.pose.eye - Vec3::Y * Pose::EYE_HEIGHT;
    let Some(mut solids) = solids else { return mechanisms.advance(&scene.campus, feet, time.delta_secs()) };
    for click in clicks.read() {
        mechanisms.click(&mut solids, click.from, click.direction);
    }
    mechanisms.step(&scene.campus, &mut solids, feet, time.delta_secs());
}

fn redraw_bodies(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    mechanisms: Res<Mechanisms>,
    mut bodies: Query<(&mut Body, &mut MeshInstance)>,
    mut models: Query<&mut ModelInstance>,
) {
    for (mut shown, mut drawn) in &mut bodies {
        let now = mechanisms.posture(shown.body);
        let distance = now.distance(eye.pose.eye);
        let stale = shown.posture.is_none_or(|then| {
            let in_sight = distance.min(then.distance(eye.pose.eye)) < scene.file.look.visibility;
            let changed = then.lit != now.lit || now.moved_since(&then) > distance * NOTICEABLE;
            in_sight && changed
        });
        if stale {
            drawn.0 = mechanisms.mesh(shown.body);
            shown.posture = Some(now);
            for (&entity, (_, place)) in shown.models.iter().zip(mechanisms.models(shown.body)) {
                models.get_mut(entity).into_iter().for_each(|mut model| model.place = place);
            }
        }
    }
}
