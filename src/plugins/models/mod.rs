//! Imported models: each [`ModelInstance`], and the campus's landmarks.

mod cache;
mod landmarks;
mod lights;
mod material;
mod posed;
mod textures;

use bevy::{ecs::system::SystemParam, math::Affine3A, prelude::*};

use self::{cache::ModelCache, lights::LightScopes, posed::PosedModel};
use crate::{
    formats::model::{Model, NodeRole},
    plugins::shared::{ModelInstance, StaticGeometry},
    render::{DrawItem, DrawList, LocalLights, RenderContext, RenderSystems, View},
};

/// The tint of a picked node, on the scale where a selected building's is 2.
const PICKED_TINT: f32 = 4.0;

/// Draws imported models, and lights them where there is no sun.
pub struct ModelsPlugin;

impl Plugin for ModelsPlugin {
    fn build(&self, app: &mut App) {
        let queue = (queue_instances, landmarks::queue_landmarks, cache::release_unused).chain();
        app.init_resource::<ModelCache>()
            .init_resource::<LightScopes>()
            .register_required_components::<ModelInstance, ModelItems>()
            .add_systems(
                Update,
                (lights::light_models.in_set(RenderSystems::Light), queue.in_set(RenderSystems::Queue)),
            );
    }
}

/// What draws a [`ModelInstance`], kept until that changes.
#[derive(Component, Default)]
struct ModelItems {
    items: Vec<DrawItem>,
    /// Where the eye was, if the items depend on that.
    seen_from: Option<Affine3A>,
}

fn queue_instances(
    mut models: Query<(Ref<ModelInstance>, Has<StaticGeometry>, &mut ModelItems)>,
    context: Res<RenderContext>,
    view: Res<View>,
    scopes: Res<LightScopes>,
    mut cache: ResMut<ModelCache>,
    mut list: ResMut<DrawList>,
) {
    for (instance, is_static, mut kept) in &mut models {
        if instance.is_changed() || kept.seen_from.is_some_and(|eye| eye != view.place) {
            let ModelInstance { model, place, style, picked } = &*instance;
            let picked = model.inherited(|node| Some(node) == *picked);
            let posed = PosedModel {
                style: *style,
                eye: Some(place.inverse() * view.place),
                is_static,
                light_scopes: &scopes.0,
                tint: &|node: usize| if picked[node] { PICKED_TINT } else { 0.0 },
                ..PosedModel::new(model, *place, view.outdoors)
            };
            let turns =
                model.nodes.iter().any(|node| matches!(node.role, NodeRole::Billboard(_) | NodeRole::Levels { .. }));
            let seen_from = (turns || model.lights.len() >= LocalLights::MAX).then_some(view.place);
            *kept = ModelItems { items: posed.draw_items(&context, &mut cache), seen_from };
        }
        let limit = instance.model.environment.navigation.and_then(|navigation| navigation.visibility);
        list.items
            .extend(kept.items.iter().filter(|item| limit.is_none_or(|far| item.distance(view.eye) < far)).cloned());
    }
}

/// Uploads models for a scene that draws them in a pass of its own.
#[derive(SystemParam)]
pub(crate) struct ModelUploader<'w> {
    context: Res<'w, RenderContext>,
    cache: Option<ResMut<'w, ModelCache>>,
}

impl ModelUploader<'_> {
    /// Without the [`ModelsPlugin`] there are none.
    pub(crate) fn draw_items(&mut self, model: &Model, place: Affine3A) -> Vec<DrawItem> {
        let upload = |cache| PosedModel::new(model, place, false).draw_items(&self.context, cache);
        self.cache.as_deref_mut().map(upload).unwrap_or_default()
    }
}
