//! What is solid. Rapier holds the one set of colliders, which are streamed in round the visitor and wherever a query
//! looks: first by their bounding boxes, and only then are their triangles built and tested.
//!
//! It knows the campus and the eye, and nothing of cameras, picking, joints or drawing.

mod bodies;
mod colliders;
mod contacts;
mod flight;
mod rays;
mod shapes;
mod standing;
mod streaming;
mod walker;
mod world;

use bevy::prelude::*;
use bevy_rapier3d::prelude::{NoUserData, PhysicsSet, RapierPhysicsPlugin, TimestepMode};
pub use bodies::BodyShape;
pub use rays::Hit;
pub(crate) use rays::{distance_to_ground, first_node_hit, on_ground};
pub use walker::Walker;
pub use world::{CollisionWorld, HeadlessWorld};

use self::{colliders::ColliderRegistry, streaming::StreamingState};
use crate::{
    campus::Campus,
    plugins::shared::{ActiveScene, CampusEdited, FrameSystems, SceneOpened},
};

/// Seconds of a slow frame that Rapier simulates, at most.
const LONGEST_STEP: f32 = 1.0 / 20.0;

/// Runs Rapier's world, and keeps its colliders in step with the campus.
pub struct CollisionPlugin;

impl Plugin for CollisionPlugin {
    fn build(&self, app: &mut App) {
        use FrameSystems::*;
        // Rapier steps between the joints and the picture, when no query runs.
        app.add_plugins((TransformPlugin, RapierPhysicsPlugin::<NoUserData>::default().in_schedule(Update)))
            .insert_resource(TimestepMode::Variable { max_dt: LONGEST_STEP, time_scale: 1.0, substeps: 1 })
            .insert_resource(StreamingState::new(&Campus::blank(String::new())))
            .init_resource::<ColliderRegistry>()
            .configure_sets(Update, PhysicsSet::Writeback.before(Draw))
            .add_systems(
                Update,
                (
                    start_afresh.run_if(on_message::<SceneOpened>).after(Load).before(SetUp),
                    follow_edit.run_if(on_message::<CampusEdited>).after(Announce).before(React),
                    (streaming::stream_colliders, colliders::hand_over)
                        .chain()
                        .after(Animate)
                        .before(PhysicsSet::SyncBackend),
                ),
            );
    }
}

/// Something in the way, and the component that says so on a collider's entity. Indices are those of the [`Campus`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solid {
    /// For the walker, a slope too steep to climb.
    Ground,
    Water,
    /// The edge of the map.
    Edge,
    Building(usize),
    /// A bridge's deck, railing or pier, or any part of an underpass.
    Way(usize),
    Barrier(usize),
    Tree(usize),
    Prop(usize),
    /// A viaduct's pier.
    Railway(usize),
    /// A kinematic body, by the key that [`CollisionWorld::set_body`] was given.
    Body(u64),
}

fn start_afresh(scene: Res<ActiveScene>, mut collision: CollisionWorld) {
    collision.remove_bodies();
    collision.follow(&scene.campus);
}

fn follow_edit(scene: Res<ActiveScene>, mut collision: CollisionWorld) {
    collision.follow(&scene.campus);
}
