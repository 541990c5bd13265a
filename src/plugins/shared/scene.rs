//! The open scene, and the messages that tell of another one or of an edit.

use std::sync::Arc;

use bevy::{ecs::component::Mutable, prelude::*};
use jiff::ZonedDateTime;

use super::FrameSystems;
use crate::{campus::Campus, formats::scene::Kind, io::scene::Scene};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SceneOpened>().add_message::<CampusEdited>().add_systems(
        Update,
        (
            fence_closures
                .run_if(resource_exists::<ActiveScene>)
                .after(FrameSystems::Edit)
                .before(FrameSystems::Announce),
            announce_edits.in_set(FrameSystems::Announce),
        ),
    );
}

/// The open scene; absent until the first has loaded.
#[derive(Resource, Deref, DerefMut)]
pub struct ActiveScene(Scene);

impl ActiveScene {
    /// The one way to open a scene. All that is [`SceneScoped`] goes, and [`SceneOpened`] is sent.
    pub fn open(world: &mut World, mut scene: Scene, time: ZonedDateTime) {
        scene.campus.fence_for(Some(time.datetime()));
        let scoped: Vec<Entity> = world.query_filtered::<Entity, With<SceneScoped>>().iter(world).collect();
        // A child may have gone with its parent already.
        scoped.into_iter().for_each(|entity| _ = world.try_despawn(entity));
        world.insert_resource(AnnouncedCampus(scene.campus.clone()));
        world.insert_resource(Self(scene));
        world.insert_resource(Clock(time));
        world.write_message(SceneOpened);
    }
}

/// The date and time in the scene, inserted with the [`ActiveScene`].
#[derive(Resource, Clone, Deref, DerefMut, PartialEq)]
pub struct Clock(pub ZonedDateTime);

/// Marks what goes when another scene opens.
#[derive(Component, Default)]
pub struct SceneScoped;

/// Another scene has opened.
#[derive(Message)]
pub struct SceneOpened;

/// The open campus has another plan, or other fencing. It is sent at most once a frame, and so in every frame of a drag.
#[derive(Message)]
pub(crate) struct CampusEdited {
    /// As it was at the last such message, or when it opened. What the edit did not touch is shared with it.
    pub(crate) before: Campus,
}

/// The campus as the plugins have last been told of it.
#[derive(Resource)]
pub(crate) struct AnnouncedCampus(pub Campus);

/// Fencing goes up and comes down as the clock passes the dates of its closure.
fn fence_closures(mut scene: ResMut<ActiveScene>, clock: Res<Clock>) {
    if !scene.campus.is_fenced_for(Some(clock.datetime())) {
        scene.campus.fence_for(Some(clock.datetime()));
    }
}

/// Edits are noticed in one place, so that no way of making one can forget to tell.
fn announce_edits(
    scene: Res<ActiveScene>,
    mut announced: ResMut<AnnouncedCampus>,
    mut edits: MessageWriter<CampusEdited>,
) {
    if !Arc::ptr_eq(&announced.0.plan, &scene.campus.plan)
        || !Arc::ptr_eq(&announced.0.barriers, &scene.campus.barriers)
    {
        edits.write(CampusEdited { before: std::mem::replace(&mut announced.0, scene.campus.clone()) });
    }
}

/// A run condition: the open scene is of this kind.
pub(crate) fn showing(kind: Kind) -> impl Fn(Option<Res<ActiveScene>>) -> bool + Clone {
    move |scene| scene.is_some_and(|scene| scene.file.kind == kind)
}

/// A run condition: a scene of this kind opened in this frame.
pub(crate) fn opening(kind: Kind) -> impl Fn(Option<Res<ActiveScene>>, MessageReader<SceneOpened>) -> bool {
    move |scene, mut opened| opened.read().count() > 0 && showing(kind)(scene)
}

/// Gives a resource its default value now, and again whenever a scene opens.
pub(crate) fn scene_scoped<R: Resource<Mutability = Mutable> + Default>(app: &mut App) {
    let reset = |mut resource: ResMut<R>| *resource = R::default();
    app.init_resource::<R>().add_systems(Update, reset.in_set(FrameSystems::Reset));
}
