//! What the plugins that play and the plugins that draw share.

use bevy::prelude::*;
use jiff::ZonedDateTime;

use crate::{campus::Pose, geometry::MeshData, io::scene::Scene};

pub fn plugin(app: &mut App) {
    app.init_resource::<Eye>().init_resource::<Highlights>().configure_sets(
        Update,
        (StageSystems::Input, StageSystems::Edit, StageSystems::Move, StageSystems::Draw).chain(),
    );
}

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StageSystems {
    /// Keys and the mouse become intentions.
    Input,
    /// The campus changes.
    Edit,
    /// The eye and the joints move.
    Move,
    /// The picture follows.
    Draw,
}

/// The open scene; absent until the first has loaded. The picture follows any change to it.
#[derive(Resource, Deref, DerefMut)]
pub struct Stage(pub Scene);

/// The date and time in the scene, inserted with the [`Stage`].
#[derive(Resource, Clone, Deref, DerefMut, PartialEq)]
pub struct Clock(pub ZonedDateTime);

/// Where the picture is taken from.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub pose: Pose,
    /// Radians from the bottom of the picture to the top.
    pub field_of_view: f32,
}

impl Default for Eye {
    fn default() -> Self {
        Self { pose: Pose::default(), field_of_view: 55_f32.to_radians() }
    }
}

/// Marks the one camera, which carries the interface and exists from `Startup` on.
#[derive(Component)]
pub struct EyeCamera;

/// Indices of buildings.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    pub hovered: Option<usize>,
    pub selected: Vec<usize>,
}

/// A small mesh in world coordinates, drawn like the rest of the campus and again whenever it changes.
#[derive(Component, Default)]
pub struct Drawn(pub MeshData);

/// Marks what is [`Drawn`] and moves only when the campus is edited, and so can cast a shadow.
#[derive(Component)]
pub struct Still;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Quality {
    Low,
    High,
}
