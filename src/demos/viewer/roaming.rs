//! Walking and flying in a model, with the campus's own visitor and colliders.
//!
//! Those work in metres with y up, on level ground, so the model is scaled, turned and stood on that ground for them.

use std::collections::BTreeSet;

use bevy::{math::Affine3A, prelude::*};

use super::{ViewerSystems, Viewpoints};
use crate::{
    campus::{Pose, bounds},
    demos::orbit::{Orbit, OrbitControls},
    formats::{
        model::{Model, NavigationMode},
        scene::Kind,
    },
    plugins::{
        collision::{CollisionWorld, Walker},
        free_camera::walk_or_fly,
        shared::{
            Action, Actions, ActiveScene, CameraMode, Eye, FrameSystems, ModelInstance, UserSettings, apply_states,
            request_state, showing,
        },
        visitor::Visitor,
    },
};

/// The key of the body that holds all that has not moved. Each node that has is a body of its own, below this.
const UNMOVED: u64 = u64::MAX;
/// Metres across which the walker's steps are still exact enough.
const LARGEST: f32 = 20_000.0;

pub(crate) fn plugin(app: &mut App) {
    let roams =
        |roaming: Option<Single<&WorldNavigation>>| roaming.is_some_and(|own| own.gait != NavigationMode::Examine);
    let moving = (keep_solid, apply_states, walk_or_fly(), look).chain().run_if(roams);
    app.add_systems(
        Update,
        (set_out, moving).chain().in_set(FrameSystems::Edit).after(ViewerSystems).run_if(showing(Kind::Viewer)),
    );
}

/// Walking or flying through a model, with what collides in it.
#[derive(Component)]
pub(crate) struct WorldNavigation {
    pub(crate) gait: NavigationMode,
    /// Whether the eye has been put somewhere else, where the visitor must follow.
    pub(crate) displaced: bool,
    /// The gait that the visitor has taken up.
    taken: NavigationMode,
    /// From the model to the visitor's world.
    world: Affine3A,
    /// For each node, where its collider is, if it has one.
    solid: Vec<Option<Affine3A>>,
    moved: BTreeSet<usize>,
}

impl WorldNavigation {
    /// A world's own way of moving needs a viewpoint to begin from.
    pub(crate) fn new(model: &Model, at_viewpoint: bool) -> Self {
        let gait = model.environment.navigation.filter(|_| at_viewpoint).map(|own| own.gait).unwrap_or_default();
        Self {
            gait,
            displaced: false,
            taken: NavigationMode::Examine,
            world: default(),
            solid: default(),
            moved: default(),
        }
    }
}

fn set_out(
    actions: Res<Actions>,
    settings: Res<UserSettings>,
    viewer: Single<(&ModelInstance, &Viewpoints, &mut WorldNavigation, &mut Orbit)>,
    mut scene: ResMut<ActiveScene>,
    mut visitor: Single<&mut Visitor>,
    mut mode: ResMut<NextState<CameraMode>>,
    mut collision: CollisionWorld,
) {
    let (ModelInstance { model, .. }, views, mut roaming, mut orbit) = viewer.into_inner();
    let keys = [
        (Action::Walk, NavigationMode::Walk),
        (Action::Fly, NavigationMode::Fly),
        (Action::Overview, NavigationMode::Examine),
    ];
    roaming.gait = keys.into_iter().find(|key| actions.pressed(key.0)).map_or(roaming.gait, |key| key.1);
    let (gait, before) = (roaming.gait, roaming.taken);
    if !std::mem::take(&mut roaming.displaced) && gait == before {
        return;
    }
    roaming.taken = gait;
    if gait == NavigationMode::Examine {
        orbit.scheme = if orbit.scheme == OrbitControls::External { default() } else { orbit.scheme };
        return;
    }
    let navigation = model.environment.navigation;
    let eye_height = navigation.map(|own| own.avatar[1]).filter(|height| *height > 0.0);
    let world = stood(views, orbit.up, eye_height.map_or(1.0, |height| Pose::EYE_HEIGHT / height));
    let scale = world.matrix3.x_axis.length();
    if world != roaming.world || before == NavigationMode::Examine {
        collision.remove_bodies();
        (roaming.world, roaming.solid, roaming.moved) = (world, default(), default());
    }
    if let Some(speed) = navigation.map(|own| own.speed * scale).filter(|speed| *speed > 0.0) {
        scene.bypass_change_detection().file.visitor.walking_speed = speed.min(100.0);
    }
    let eye = world.transform_point3(orbit.place().translation.into());
    visitor.pose = Pose::looking_at(eye, eye + world.transform_vector3(orbit.rotation * Vec3::NEG_Z).normalize());
    request_state(&mut mode, if gait == NavigationMode::Walk { CameraMode::Walk } else { CameraMode::Fly });
    visitor.walker = Walker { grounded: false, ..Walker::new(eye - Vec3::Y * settings.eye_height) };
    if gait == NavigationMode::Walk && before == NavigationMode::Examine && views.bound.is_none() {
        // From a view of the whole, a walk begins at the model's edge, or on what was zoomed in on.
        let half = Vec3::from(world.matrix3.abs() * Vec3A::from(views.bounds[1] - views.centre())) + 3.0;
        (visitor.walker.feet, visitor.pose.pitch) = (visitor.walker.feet.clamp(-half, half.with_y(2.0 * half.y)), 0.0);
    }
    orbit.scheme = OrbitControls::External;
}

/// Stands the model on the ground, round the origin.
fn stood(views: &Viewpoints, up: Vec3, scale: f32) -> Affine3A {
    let (scale, turn) = (scale.min(LARGEST / views.size()), Quat::from_rotation_arc(up, Vec3::Y));
    let lowest = bounds::corners(views.bounds).into_iter().map(|corner| (turn * corner).y).fold(f32::MAX, f32::min);
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, -(turn * views.centre()).with_y(lowest) * scale)
}

/// What the visitor has hidden can be passed through; what the file hides, such as a stand-in for collision, cannot.
fn keep_solid(
    viewer: Single<(Ref<ModelInstance>, &mut WorldNavigation)>,
    scene: Res<ActiveScene>,
    mut collision: CollisionWorld,
) {
    let (shown, mut roaming) = viewer.into_inner();
    let Some(opened) = scene.exhibit().filter(|_| shown.is_changed() || roaming.solid.is_empty()) else { return };
    let (model, world) = (&shown.model, roaming.world);
    let places = model.places(None);
    let chosen = model.chosen(&places, None);
    let passable = model.inherited(|i| model.nodes[i].passable || (model.nodes[i].hidden && !opened.nodes[i].hidden));
    let solid = |i: usize| (chosen[i] && !passable[i] && model.nodes[i].mesh.is_some()).then_some(places[i]);
    let now: Vec<Option<Affine3A>> = (0..places.len()).map(solid).collect();
    let triangles = |i: usize| {
        // The model as it opened has fewer triangles than a subdivided one, and no pose to work out.
        let (mesh, place) = now[i].and_then(|_| opened.posed(i, &places))?;
        Some(mesh.corners(world * place).collect::<Vec<_>>())
    };
    let before = std::mem::replace(&mut roaming.solid, now.clone());
    let mut regather = before.is_empty();
    for i in (0..before.len()).filter(|&i| before[i] != now[i]) {
        // A node may stretch as it moves, so it gets a new shape rather than a new place.
        regather |= roaming.moved.insert(i);
        collision.set_body(UNMOVED - 1 - i as u64, &triangles(i).into_iter().flatten().collect(), Affine3A::IDENTITY);
    }
    if regather {
        let unmoved = (0..now.len()).filter(|i| !roaming.moved.contains(i)).filter_map(triangles).flatten();
        collision.set_body(UNMOVED, &unmoved.collect(), Affine3A::IDENTITY);
    }
}

fn look(visitor: Single<&Visitor>, viewer: Single<(&WorldNavigation, &mut Orbit)>, mut eye: ResMut<Eye>) {
    let (roaming, mut orbit) = viewer.into_inner();
    let (scale, rotation, _) = roaming.world.to_scale_rotation_translation();
    orbit.distance = (10.0 / scale.x).min(orbit.size);
    orbit.stand(
        roaming.world.inverse().transform_point3(visitor.pose.eye),
        rotation.inverse() * visitor.pose.rotation(),
    );
    // A drag holds on to the view by this.
    eye.field_of_view = orbit.field_of_view;
}
