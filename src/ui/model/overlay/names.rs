//! The names that are shown over the campus and on its map.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    campus::{Building, search::Target},
    formats::{plan::Plan, typeface::estimate::shortened},
    plugins::shared::{ActiveScene, SceneOpened, VisitorLanguage},
};

/// Most prominent first.
#[derive(Resource, Default, Deref)]
pub(super) struct RankedNames(Vec<(Target, String)>);

pub(super) fn list(
    mut opened: MessageReader<SceneOpened>,
    (scene, language): (Res<ActiveScene>, Res<VisitorLanguage>),
    mut ranked: ResMut<RankedNames>,
    mut listed: Local<Arc<Plan>>,
) {
    let campus = &scene.campus;
    if opened.read().count() == 0 && !language.is_changed() && listed.has_names_of(&campus.plan) {
        return;
    }
    *listed = campus.plan.clone();
    // What the plan adds comes first.
    let rank = |i: usize, own: &Building| if i < campus.mapped_buildings.len() { own.prominence } else { f32::MAX };
    let buildings = campus.standing().map(|(i, own)| (Target::Building(i), &own.names, rank(i, own)));
    let outdoors = campus
        .places
        .iter()
        .enumerate()
        .filter(|(_, place)| place.building.is_none() && place.names.name.as_ref() != Some(&campus.name));
    let places = outdoors.map(|(i, place)| (Target::Place(i), &place.names, place.prominence));
    let mut named: Vec<_> = buildings
        .chain(places)
        .filter_map(|(target, names, rank)| Some((target, names.name_in(&language)?, rank)))
        .collect();
    named.sort_by(|a, b| b.2.total_cmp(&a.2));
    ranked.0 = named.into_iter().map(|(target, name, _)| (target, shortened(name))).collect();
}
