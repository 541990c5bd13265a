//! The campus's landmarks, each at the level of detail that its distance calls for.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{cache::ModelCache, posed::PosedModel};
use crate::{
    campus::Building,
    plugins::shared::{ActiveScene, CampusEdited, Highlights, SceneOpened},
    render::{DrawItem, DrawList, RenderContext, View},
};

/// Pixels by which a coarser level may differ.
const MAX_PIXEL_ERROR: f32 = 1.0;

/// By the index of the building.
#[derive(Default)]
pub(super) struct Landmarks(BTreeMap<usize, Landmark>);

struct Landmark {
    building: Arc<Building>,
    /// Its level and highlight, with the items that show those.
    drawn: Option<((usize, u32), Vec<DrawItem>)>,
}

pub(super) fn queue_landmarks(
    scene: Res<ActiveScene>,
    view: Res<View>,
    mut opened: MessageReader<SceneOpened>,
    mut edited: MessageReader<CampusEdited>,
    highlights: Res<Highlights>,
    context: Res<RenderContext>,
    mut cache: ResMut<ModelCache>,
    mut list: ResMut<DrawList>,
    mut landmarks: Local<Landmarks>,
) {
    if opened.read().count() + edited.read().count() > 0 {
        let mut old = std::mem::take(&mut landmarks.0);
        for (i, building) in scene.campus.buildings.iter().enumerate().filter(|(_, own)| own.fitted_model.is_some()) {
            let kept = old.remove(&i).filter(|kept| Arc::ptr_eq(&kept.building, building));
            landmarks.0.insert(i, kept.unwrap_or(Landmark { building: building.clone(), drawn: None }));
        }
    }
    for (&i, Landmark { building, drawn }) in &mut landmarks.0 {
        let Some((lod_model, place)) = building.placed_model().filter(|_| view.outdoors) else { continue };
        let scale = place.matrix3.x_axis.length();
        let middle = Vec3::new(building.centre.x, building.base + building.height / 2.0, building.centre.y);
        let distance = (middle.distance(view.eye) - lod_model.size() * scale / 2.0).max(0.0);
        if distance > view.visibility {
            continue;
        }
        let level = lod_model.level_within(MAX_PIXEL_ERROR * distance / view.focal_length / scale);
        let wanted = (level, highlights.of(i));
        drawn.take_if(|(shown, _)| *shown != wanted);
        let (_, items) = drawn.get_or_insert_with(|| {
            let posed =
                PosedModel { tint: &|_| wanted.1 as f32, ..PosedModel::new(lod_model.level(level), place, true) };
            (wanted, posed.draw_items(&context, &mut cache))
        });
        list.items.extend_from_slice(items);
    }
}
