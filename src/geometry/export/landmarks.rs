//! Imported models, grafted on at their finest.

use super::{named, to_millimetres};
use crate::{
    campus::{
        Campus,
        fixtures::{self, Rig},
        plane::at_height,
    },
    formats::{
        model::{Model, Node},
        scene::Fixture,
    },
};

/// Adds the group `Landmarks`, unless it would be empty. It also holds the models in the scene's props, at rest.
pub(crate) fn graft(model: &mut Model, campus: &Campus, props: &[Fixture]) {
    let group = model.nodes.len();
    model.nodes.push(named("Landmarks"));
    for (building, fitted_model) in campus.standing().filter_map(|(_, own)| Some((own, own.fitted_model.as_ref()?))) {
        model.nodes.push(Node {
            id: Some(building.id.clone()),
            parent: Some(group),
            place: glam::Affine3A::from_translation(to_millimetres(at_height(building.centre, building.base))),
            ..named(building.names.name.as_ref().unwrap_or(&building.id))
        });
        model.graft(fitted_model.lod_model.finest(), Some(model.nodes.len() - 1), fitted_model.fit);
    }
    for rig in fixtures::standing(campus, props).map(|prop| Rig::new(campus, prop)) {
        for (link, place) in rig.links.iter().zip(rig.places) {
            link.fitted_models
                .iter()
                .for_each(|own| _ = model.graft(own.lod_model.finest(), Some(group), place * own.fit));
        }
    }
    if model.nodes.len() == group + 1 {
        model.nodes.pop();
    }
}
