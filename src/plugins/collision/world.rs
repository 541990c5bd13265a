//! The way in to the colliders, for a system and for a command or test that has no `App`.

use std::sync::LazyLock;

use bevy::{
    ecs::system::{SystemParam, SystemState},
    prelude::*,
};
use bevy_rapier3d::prelude::{DefaultRapierContext, RapierContextSimulation};

use super::{
    colliders::{self, ColliderRegistry},
    streaming::{Streamer, StreamingState},
};
use crate::{campus::Campus, plugins::shared::AnnouncedCampus};

/// Ray casts, walking and flight among Rapier's colliders. Each query streams in what it needs, so it is right at once
/// at any place. The terrain is asked for its own height, which is exact where no ground collider has been made.
///
/// Without [`super::CollisionPlugin`] the terrain is all that is solid.
#[derive(SystemParam)]
pub struct CollisionWorld<'w, 's> {
    pub(super) streamer: Option<Streamer<'w, 's>>,
    announced: Option<Res<'w, AnnouncedCampus>>,
}

impl CollisionWorld<'_, '_> {
    /// Catches up with a campus that was edited in this frame, keeping the colliders of all that is unchanged.
    pub fn follow(&mut self, campus: &Campus) {
        if let Some(streamer) = &mut self.streamer {
            streamer.follow(campus);
        }
    }

    pub(super) fn campus(&self) -> &Campus {
        static BLANK: LazyLock<Campus> = LazyLock::new(|| Campus::blank(String::new()));
        match (&self.streamer, &self.announced) {
            (Some(streamer), _) => &streamer.state.campus,
            (None, Some(announced)) => &announced.0,
            (None, None) => &BLANK,
        }
    }
}

/// A campus's colliders in a Rapier world of their own, for walking at a fixed step. Nothing in it is dynamic, so it
/// is never simulated, and a collider stays once it has been streamed in.
pub struct HeadlessWorld {
    world: World,
    access: SystemState<CollisionWorld<'static, 'static>>,
}

impl HeadlessWorld {
    pub fn new(campus: &Campus) -> Self {
        let mut world = World::new();
        world.spawn((RapierContextSimulation::default(), DefaultRapierContext));
        world.insert_resource(StreamingState::new(campus));
        world.init_resource::<ColliderRegistry>();
        Self { access: SystemState::new(&mut world), world }
    }

    pub fn collision(&mut self) -> CollisionWorld<'_, '_> {
        colliders::update_entities(&mut self.world);
        self.access.get_mut(&mut self.world).expect("all that a CollisionWorld takes is optional")
    }
}
