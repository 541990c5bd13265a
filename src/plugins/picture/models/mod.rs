//! Imported models: those that a scene has [`ModelInstance`], and the campus's landmarks.

mod finish;
mod instance;
mod landmarks;
mod store;
mod studio;

use bevy::{math::Affine3A, prelude::*};
pub use finish::Finish;
pub use instance::Instance;
use instance::Sitting;
pub use store::Store;
pub use studio::Studio;

use super::{
    PictureSystems,
    frame::{Frame, Listed, Piece},
    materials::Materials,
    sight::Sight,
};
use crate::{
    formats::model::{Model, NodeRole},
    plugins::shared::{ModelInstance, StaticGeometry},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Store>().register_required_components::<ModelInstance, Pieces>().add_systems(
        Update,
        (list_shown, landmarks::list_landmarks, store::release_unused)
            .chain()
            .in_set(PictureSystems::List)
            .after(super::sky::list_sky),
    );
}

/// What draws a [`ModelInstance`], kept until that changes.
#[derive(Component, Default)]
struct Pieces {
    pieces: Vec<Piece>,
    /// Where the eye was, if the pieces depend on that.
    seen_from: Option<Affine3A>,
}

fn list_shown(
    mut models: Query<(Ref<ModelInstance>, Has<StaticGeometry>, &mut Pieces)>,
    materials: Res<Materials>,
    sight: Res<Sight>,
    mut store: ResMut<Store>,
    mut listed: ResMut<Listed>,
    mut frame: ResMut<Frame>,
) {
    // With several models, none has a better claim to light the others.
    let alone = models.single().ok().map(|(shown, ..)| shown.into_inner());
    let (studio, scopes) = if sight.outdoors { default() } else { Studio::new(alone, sight.place) };
    frame.environment.studio = studio;
    for (shown, still, mut kept) in &mut models {
        if shown.is_changed() || kept.seen_from.is_some_and(|eye| eye != sight.place) {
            let ModelInstance { model, place, style, picked } = &*shown;
            let picked = model.inherited(|node| Some(node) == *picked);
            let tint = &|node: usize| if picked[node] { 4.0 } else { 0.0 };
            let eye = Some(place.inverse() * sight.place);
            let sitting = Sitting {
                model,
                place: *place,
                style: *style,
                eye,
                outdoors: sight.outdoors,
                still,
                scopes: &scopes,
                tint,
            };
            let turns =
                model.nodes.iter().any(|node| matches!(node.role, NodeRole::Billboard(_) | NodeRole::Levels { .. }));
            let seen_from = (turns || model.lights.len() >= studio::LAMPS).then_some(sight.place);
            *kept = Pieces { pieces: sitting.pieces(&materials, &mut store), seen_from };
        }
        let limit = shown.model.environment.navigation.and_then(|navigation| navigation.visibility);
        listed.pieces.extend(
            kept.pieces.iter().filter(|piece| limit.is_none_or(|far| piece.distance(sight.eye) < far)).cloned(),
        );
    }
}

impl Store {
    /// For a scene that draws a model with a material of its own.
    pub fn pieces(&mut self, materials: &Materials, model: &Model, place: Affine3A) -> Vec<Piece> {
        let (style, tint) = (default(), &|_| 0.0);
        Sitting { model, place, style, eye: None, outdoors: false, still: true, scopes: &[], tint }
            .pieces(materials, self)
    }
}
