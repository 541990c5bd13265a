//! The small meshes that other plugins ask to have drawn.

use bevy::prelude::*;

use crate::{
    plugins::shared::{MeshInstance, StaticGeometry},
    render::{DrawItem, DrawList, RenderContext, RenderSystems, solid::SOLID},
};

/// Draws each [`MeshInstance`].
pub struct MeshesPlugin;

impl Plugin for MeshesPlugin {
    fn build(&self, app: &mut App) {
        app.register_required_components::<MeshInstance, UploadedMesh>()
            .add_systems(Update, queue_meshes.in_set(RenderSystems::Queue));
    }
}

#[derive(Component, Default)]
struct UploadedMesh(Option<DrawItem>);

fn queue_meshes(
    context: Res<RenderContext>,
    mut meshes: Query<(Ref<MeshInstance>, Has<StaticGeometry>, &mut UploadedMesh)>,
    mut list: ResMut<DrawList>,
) {
    for (mesh, casts_shadow, mut uploaded) in &mut meshes {
        if mesh.is_changed() {
            uploaded.0 = context.upload(&mesh.0, &SOLID).map(|item| DrawItem { casts_shadow, ..item });
        }
        list.items.extend(uploaded.0.clone());
    }
}
