//! Buildings, structures and props as nodes.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use rayon::prelude::*;

use super::{NodeGroup, append, builder, ground::tiles, materials::MaterialKey, named, to_millimetres};
use crate::{
    campus::{Building, Campus, fixtures::Rig, plane::at_height},
    formats::{model::Node, scene::Fixture},
    geometry::{self, Detail, MeshData, buildings::FacadePhoto},
};

/// How many of the most prominent buildings get doors, plinths and cornices; they take several times the triangles.
const DETAILED: usize = 1000;

/// Each is measured from the middle of its ground floor, so that another tool turns it about that.
pub(crate) fn buildings(campus: &Campus, photos: &BTreeMap<&str, Vec<FacadePhoto>>) -> NodeGroup {
    let standing: Vec<&Building> = campus.standing().map(|(_, building)| building).collect();
    let mut prominences: Vec<f32> = standing.iter().map(|building| building.prominence).collect();
    prominences.sort_unstable_by(|a, b| b.total_cmp(a));
    let least = prominences.get(DETAILED).copied().unwrap_or(f32::MIN);
    let origin = |building: &Building| to_millimetres(at_height(building.centre, building.base));
    let mesh = |building: &&Building| {
        let own = photos.get(&*building.id).map_or(&[][..], Vec::as_slice);
        let first: usize = photos.range(..&*building.id).map(|(_, earlier)| earlier.len()).sum();
        let detail = if building.prominence > least { Detail::Middle } else { Detail::Far };
        let (painted, faces) = geometry::buildings::with_photos(campus, building, detail, own);
        let mut mesh = builder(&painted, origin(building));
        for (index, faces) in (first..).zip(&faces) {
            append(&mut mesh, faces, origin(building), |_| MaterialKey::Photo(index));
        }
        mesh.finish()
    };
    let mut group = NodeGroup::default();
    for (building, mesh) in standing.iter().zip(standing.par_iter().map(mesh).collect::<Vec<_>>()) {
        let node = Node {
            id: Some(building.id.clone()),
            place: Affine3A::from_translation(origin(building)),
            ..named(building.names.name.as_ref().unwrap_or(&building.id))
        };
        group.add(node, mesh);
    }
    group
}

/// Steps, bridges, walls, hedges and fences, by the tiles of the ground.
pub(crate) fn structures(campus: &Campus) -> NodeGroup {
    let meshes = tiles(campus).into_par_iter().map(|(name, tile)| {
        let mut painted = MeshData::default();
        geometry::structures::add(&mut painted, campus, tile, Detail::Middle);
        // The few round faces would otherwise make every vertex of the tile carry a normal.
        painted.vertices.iter_mut().for_each(|vertex| vertex.normal = Vec3::Y);
        (name, builder(&painted, Vec3::ZERO).finish())
    });
    let mut group = NodeGroup::default();
    for (name, mesh) in meshes.collect::<Vec<_>>() {
        group.add(named(format!("Structures {name}")), mesh);
    }
    group
}

/// Street furniture, with one mesh for all pieces that are alike, then the scene's own props at rest.
pub(crate) fn props(campus: &Campus, fixtures: &[Fixture]) -> NodeGroup {
    let (mut group, mut models) = (NodeGroup::default(), Vec::new());
    for prop in campus.props.iter() {
        let (model, place) = geometry::props::model(prop, &campus.terrain, Detail::Middle);
        let node = Node { place, ..named(format!("{:?}", prop.kind)) };
        group.add_shared(&mut models, model, |model| builder(model, Vec3::ZERO), node);
    }
    let mut varieties = Vec::new();
    for vehicle in campus.vehicles.iter() {
        let (model, place) = geometry::props::vehicles::model(vehicle, &campus.terrain, Detail::Near);
        let node = Node { place, ..named(format!("{:?}", vehicle.kind)) };
        group.add_shared(&mut varieties, (vehicle.kind, vehicle.variety), |_| builder(model, Vec3::ZERO), node);
    }
    for fixture in crate::campus::fixtures::standing(campus, fixtures) {
        let (rig, mut painted) = (Rig::new(campus, fixture), MeshData::default());
        let place = rig.places[0];
        for (link, own) in rig.links.iter().zip(&rig.places) {
            painted.append_placed(&geometry::fixtures::link(link, true), place.inverse() * *own);
        }
        let name = fixture.name.as_deref().unwrap_or("Prop");
        group.add(Node { place, ..named(name) }, builder(&painted, Vec3::ZERO).finish());
    }
    group
}
