//! The visitor: where they are, how they are put somewhere else, and the eye that follows them.

mod eviction;
mod glide;
mod overhead;
mod steering;
mod travel;

use bevy::prelude::*;
use glide::Glide;
pub(crate) use overhead::overview_focus;
pub(crate) use steering::*;
pub use travel::Go;

use crate::{
    campus::{Campus, Pose},
    plugins::{
        collision::{CollisionWorld, Walker},
        shared::{
            ActiveScene, CameraMode, FrameSystems, PlaySystems, SceneOpened, SceneScoped, UserSettings, request_state,
        },
    },
};

/// Spawns the [`Visitor`] of each scene and obeys [`Go`]. The cameras move that visitor, and the eye follows.
pub struct VisitorPlugin;

impl Plugin for VisitorPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Go>().add_systems(
            Update,
            (
                spawn_visitor.run_if(on_message::<SceneOpened>).in_set(FrameSystems::SetUp),
                travel::go_by_keys.in_set(PlaySystems::Follow),
                (travel::obey_orders, eviction::leave_courtyard).chain().in_set(PlaySystems::Travel),
                glide::follow_visitor.in_set(PlaySystems::Look),
            ),
        );
    }
}

/// The one person who is visiting. Other plugins keep their state on the same entity, so it goes with the scene.
#[derive(Component)]
#[require(SceneScoped)]
pub struct Visitor {
    /// What the visitor sees once any glide is over.
    pub(crate) pose: Pose,
    /// In the overview it stays on the ground, and can be sent walking.
    pub walker: Walker,
    eye_height: f32,
    glide: Option<Glide>,
    modes: Vec<CameraMode>,
}

/// Where a visit begins. With none, it begins at the campus's own start.
#[derive(Component)]
#[require(SceneScoped)]
pub(crate) struct VisitStart(pub Go);

impl Visitor {
    pub(crate) fn allows(&self, mode: CameraMode) -> bool {
        self.modes.contains(&mode)
    }

    /// Where routes begin.
    pub(crate) fn feet(&self, mode: CameraMode, campus: &Campus) -> Vec3 {
        if mode == CameraMode::Fly { campus.terrain.point(self.pose.eye.xz()) } else { self.walker.feet }
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    /// Has the eye travel smoothly from `pose` to wherever the visitor now is.
    pub(crate) fn glide_from(&mut self, pose: Pose) {
        self.glide = Some(Glide::new(pose));
    }
}

fn spawn_visitor(
    scene: Res<ActiveScene>,
    settings: Res<UserSettings>,
    start: Option<Single<&VisitStart>>,
    mut collision: CollisionWorld,
    mut next_mode: ResMut<NextState<CameraMode>>,
    mut commands: Commands,
) {
    let mut visitor = Visitor {
        pose: Pose::default(),
        walker: Walker::new(Vec3::ZERO),
        eye_height: settings.eye_height,
        glide: None,
        modes: scene.file.visitor.modes.iter().map(|&mode| mode.into()).collect(),
    };
    let mut mode = CameraMode::Walk;
    collision.follow(&scene.campus);
    visitor.go(start.map_or(Go::Start, |start| start.0), &mut mode, &scene.campus, &mut collision);
    request_state(&mut next_mode, mode);
    commands.spawn(visitor);
}
