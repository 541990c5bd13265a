//! The campus's landmarks, each at the level of detail that its distance calls for.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{instance::Sitting, store::Store};
use crate::{
    campus::Building,
    plugins::{
        picture::{Listed, Materials, Piece, Sight, sight::Changes},
        shared::{ActiveScene, Highlights},
    },
};

/// Pixels by which a coarser level may differ.
const TOLERANCE: f32 = 1.0;

/// By the index of the building.
#[derive(Default)]
pub struct Landmarks(BTreeMap<usize, Landmark>);

struct Landmark {
    building: Arc<Building>,
    /// Its level and highlight, with the pieces that show those.
    drawn: Option<((usize, u32), Vec<Piece>)>,
}

pub fn list_landmarks(
    scene: Res<ActiveScene>,
    sight: Res<Sight>,
    changes: Res<Changes>,
    highlights: Res<Highlights>,
    materials: Res<Materials>,
    mut store: ResMut<Store>,
    mut listed: ResMut<Listed>,
    mut landmarks: Local<Landmarks>,
) {
    if changes.new_scene || changes.buildings {
        let mut old = std::mem::take(&mut landmarks.0);
        for (i, building) in scene.campus.buildings.iter().enumerate().filter(|(_, own)| own.fitted_model.is_some()) {
            let kept = old.remove(&i).filter(|kept| Arc::ptr_eq(&kept.building, building));
            landmarks.0.insert(i, kept.unwrap_or(Landmark { building: building.clone(), drawn: None }));
        }
    }
    for (&i, Landmark { building, drawn }) in &mut landmarks.0 {
        let Some((lod_model, place)) = building.placed_model().filter(|_| sight.outdoors) else { continue };
        let scale = place.matrix3.x_axis.length();
        let middle = Vec3::new(building.centre.x, building.base + building.height / 2.0, building.centre.y);
        let distance = (middle.distance(sight.eye) - lod_model.size() * scale / 2.0).max(0.0);
        if distance > sight.visibility {
            continue;
        }
        let level = lod_model.level_within(TOLERANCE * distance / sight.focal_length / scale);
        let wanted = (level, highlights.of(i));
        drawn.take_if(|(shown, _)| *shown != wanted);
        let (_, pieces) = drawn.get_or_insert_with(|| {
            let (model, tint) = (lod_model.level(level), &|_| wanted.1 as f32);
            let sitting =
                Sitting { model, place, style: default(), eye: None, outdoors: true, still: true, scopes: &[], tint };
            (wanted, sitting.pieces(&materials, &mut store))
        });
        listed.pieces.extend_from_slice(pieces);
    }
}
