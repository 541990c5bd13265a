//! What the plugins that play and the plugins that draw share.

use std::sync::{Arc, Weak};

use bevy::{math::Affine3A, prelude::*};
use image::RgbaImage;
use jiff::ZonedDateTime;

use crate::{
    campus::{Pose, Terrain},
    formats::{model::Model, scene::Kind},
    geometry::MeshData,
    io::scene::Scene,
};

pub fn plugin(app: &mut App) {
    use StageSystems::*;
    app.init_resource::<Eye>()
        .init_resource::<Highlights>()
        .init_resource::<Fresh>()
        .add_message::<Failure>()
        .configure_sets(Update, (Input, Clear, SetUp, Edit, Move, Draw).chain())
        .configure_sets(Update, (Clear, SetUp, Move).run_if(resource_exists::<Stage>))
        .add_systems(Update, clear_stage.in_set(Clear));
}

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StageSystems {
    /// Keys and the mouse become intentions.
    Input,
    /// What belonged to the last scene goes.
    Clear,
    /// A scene that has just opened spawns what it needs.
    SetUp,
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

/// Whether the scene opened in this frame.
#[derive(Resource, Default, PartialEq)]
pub struct Fresh(pub bool);

/// Why something that the scene names cannot be shown. The window says so, and a picture with no window fails.
#[derive(Message)]
pub struct Failure(pub String);

/// Marks what goes when another scene opens.
#[derive(Component, Default)]
pub struct Staged;

/// A run condition: the open scene is of this kind.
pub fn showing(kind: Kind) -> impl Fn(Option<Res<Stage>>) -> bool + Clone {
    move |stage| stage.is_some_and(|stage| stage.file.kind == kind)
}

/// A run condition: a scene of this kind opened in this frame.
pub fn opening(kind: Kind) -> impl Fn(Option<Res<Stage>>, Res<Fresh>) -> bool {
    move |stage, fresh| fresh.0 && showing(kind)(stage)
}

/// No edit changes the terrain, so another terrain is another scene.
fn clear_stage(
    mut commands: Commands,
    stage: Res<Stage>,
    staged: Query<Entity, With<Staged>>,
    mut fresh: ResMut<Fresh>,
    mut last: Local<Weak<Terrain>>,
) {
    let terrain = Arc::downgrade(&stage.campus.terrain);
    fresh.0 = !last.ptr_eq(&terrain);
    if fresh.0 {
        *last = terrain;
        staged.iter().for_each(|entity| commands.entity(entity).despawn());
    }
}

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

/// A point of view that replaces the [`Eye`], for a scene that must roll it or give it another projection.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Staged)]
pub struct OwnView {
    /// It looks along -z.
    pub place: Affine3A,
    /// With depth reversed: 1 is nearest.
    pub projection: Mat4,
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

impl Highlights {
    /// 2 for a building that is selected, 1 for one under the pointer, and else 0.
    pub fn of(&self, building: usize) -> u32 {
        if self.selected.contains(&building) { 2 } else { u32::from(self.hovered == Some(building)) }
    }
}

/// A small mesh in world coordinates, drawn like the rest of the campus and again whenever it changes.
#[derive(Component, Default)]
pub struct Drawn(pub MeshData);

/// Marks what is [`Drawn`] or [`Shown`] and moves only when the campus is edited, and so can cast a shadow.
#[derive(Component)]
pub struct Still;

/// A model to draw. Outdoors the sun lights it; elsewhere its own lights do, or those of a studio.
#[derive(Component, Clone, Default)]
#[require(Staged)]
pub struct Shown {
    pub model: Model,
    pub place: Affine3A,
    pub style: Style,
    /// This node is tinted, with all below it.
    pub picked: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Lights each face by its own plane, whatever normals the mesh has.
    pub flat: bool,
    pub wires: Wires,
    /// Whether the backs of faces are left out; each material decides unless this is given.
    pub culling: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wires {
    #[default]
    None,
    Alone,
    Superimposed,
}

/// An equirectangular picture in place of the sky, with -z in the middle.
#[derive(Component)]
#[require(Staged)]
pub struct Backdrop {
    pub picture: RgbaImage,
    /// From its own axes to the world's.
    pub turn: Quat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
pub enum Quality {
    Low,
    High,
}
