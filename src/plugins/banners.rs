//! The scene's banners, on the lamp posts near the eye.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    campus::{PropKind, Rect},
    geometry::{MeshData, brand},
    plugins::shared::{ActiveScene, CampusEdited, SceneOpened},
    render::{
        DrawItem, DrawList, RenderContext, RenderSystems, View,
        solid::{PICTURED, SOLID},
    },
};

/// Metres within which banners are drawn, and their arms, for each unit of [`View::lod_factor`].
const RANGE: f32 = 220.0;
const ARM_RANGE: f32 = 50.0;
/// Metres of the grid that the eye is rounded to, so that the meshes are made only now and then.
const STEP: f32 = 16.0;

/// Hangs the brand's banner on each lamp post.
pub struct BannersPlugin;

impl Plugin for BannersPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, queue_banners.in_set(RenderSystems::Queue));
    }
}

#[derive(Default)]
struct Hung {
    picture: Option<wgpu::BindGroup>,
    /// The eye and the level of detail that the items were made for.
    made_for: Option<(Vec3, f32)>,
    items: Vec<DrawItem>,
}

fn queue_banners(
    scene: Res<ActiveScene>,
    view: Res<View>,
    context: Res<RenderContext>,
    (mut opened, mut edits): (MessageReader<SceneOpened>, MessageReader<CampusEdited>),
    mut list: ResMut<DrawList>,
    mut hung: Local<Hung>,
) {
    let campus = &scene.campus;
    if opened.read().count() > 0 {
        *hung = Hung::default();
    }
    let is_edited = edits.read().fold(false, |found, CampusEdited { before }| {
        found || !Arc::ptr_eq(&before.props, &campus.props) || !Arc::ptr_eq(&before.terrain, &campus.terrain)
    });
    let Some(banner) = &scene.artwork.banner else { return };
    let eye = (view.eye.with_y(view.altitude) / STEP).round() * STEP;
    if hung.made_for.replace((eye, view.lod_factor)) != hung.made_for || is_edited {
        let (mut cloth, mut arms) = (MeshData::default(), MeshData::default());
        let range = RANGE * view.lod_factor;
        for lamp in campus.props.within(Rect::around(eye.xz(), range)).filter(|prop| prop.kind == PropKind::Lamp) {
            let distance = lamp.at.distance(eye.xz()).hypot(eye.y);
            if distance < range {
                brand::add_banners(&mut cloth, lamp, &campus.terrain);
            }
            if distance < ARM_RANGE * view.lod_factor {
                brand::add_arms(&mut arms, lamp, &campus.terrain);
            }
        }
        let textures = Some(hung.picture.get_or_insert_with(|| context.bind_image(banner.clone())).clone());
        let cloth = context.upload(&cloth, &PICTURED).map(|item| DrawItem { textures, ..item });
        hung.items = cloth.into_iter().chain(context.upload(&arms, &SOLID)).collect();
    }
    list.items.extend(hung.items.iter().cloned());
}
