//! The model viewer.

mod backdrop;
mod panel;
mod pointing;
mod reshaping;
mod roaming;
mod tree;
mod views;

use bevy::prelude::*;
pub use reshaping::{Shading, Subdivision};
pub(crate) use roaming::WorldNavigation;
pub use views::Viewpoints;

use super::orbit::Orbit;
use crate::{
    formats::{model::Animator, scene::Kind},
    plugins::shared::{ActiveScene, FrameSystems, ModelInstance, opening},
    render::Viewport,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            set_up.in_set(FrameSystems::SetUp).run_if(opening(Kind::Viewer)),
            (reshaping::reshape, views::follow).in_set(ViewerSystems).in_set(FrameSystems::Edit),
            // Sensors hear of the eye once it has moved, so that what a world hangs before it keeps up.
            (play, views::follow, backdrop::follow).chain().in_set(FrameSystems::Move),
        ),
    );
}

pub fn controls(app: &mut App) {
    app.add_plugins((pointing::plugin, roaming::plugin, panel::plugin));
}

/// The meshes change, and the eye goes to a viewpoint that was asked for.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ViewerSystems;

/// The state of the model's animation.
#[derive(Component)]
pub(crate) struct Playback {
    pub(crate) player: Animator,
    pub(crate) paused: bool,
    pub(crate) speed: f32,
}

fn set_up(mut commands: Commands, scene: Res<ActiveScene>, viewport: Res<Viewport>) {
    let Some((model, viewer)) = scene.exhibit().zip(scene.file.viewer.as_ref()) else { return };
    let (views, orbit) = Viewpoints::new(model, viewer, viewport.0.as_vec2());
    commands.spawn((
        ModelInstance { model: (**model).clone(), ..default() },
        Playback { player: Animator::new(model), paused: false, speed: 1.0 },
        Subdivision::new(model),
        WorldNavigation::new(model, views.bound.is_some()),
        tree::NodeTree::default(),
        backdrop::ShownBackground::default(),
        views,
        orbit,
    ));
}

fn play(time: Res<Time>, viewer: Single<(&mut ModelInstance, &mut Playback, &mut Viewpoints, &Orbit)>) {
    let (mut shown, mut playback, mut views, orbit) = viewer.into_inner();
    let seconds = if playback.paused { 0.0 } else { time.delta_secs() * playback.speed };
    if playback.player.advance(&mut shown.bypass_change_detection().model, seconds, orbit.place()) {
        shown.set_changed();
    }
    if let Some(viewpoint) = playback.player.take_viewpoint() {
        views.go_to(viewpoint);
    }
}
