//! A model made ready to stand on the campus: at rest, in few meshes, and at several levels of detail.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use geo::Polygon;
use glam::{Affine3A, Vec3};
use meshoptimizer_rs::{Attributes, Positions, SimplifyOptions, SimplifySettings, Workspace};
use rayon::prelude::*;

use super::{Prism, bounds};
use crate::formats::model::{Mesh, Model, Node, Submesh};

/// How far each coarser level may stray, as a share of the model's size.
const ERRORS: [f32; 4] = [0.0005, 0.002, 0.008, 0.03];

/// A scene's models, by the names of their files.
pub type ModelLibrary = BTreeMap<String, Arc<LodModel>>;

/// A model, and the transform that fits it to a building or a fixture.
#[derive(Clone, Debug, PartialEq)]
pub struct FittedModel {
    pub lod_model: Arc<LodModel>,
    /// From the model to metres from the middle of the building's ground floor, or to the frame of a fixture's link.
    pub(crate) fit: Affine3A,
}

/// The ground that a model covers, and the prisms that stand in for it, measured from the middle of its foot.
#[derive(Clone)]
pub(crate) struct Footprint {
    pub(crate) outline: Polygon,
    pub(crate) prisms: Vec<Prism>,
}

/// A model at rest, merged into few meshes, with coarser levels of detail that are made on demand.
pub struct LodModel {
    /// As its file has it.
    pub(crate) source: Arc<Model>,
    merged: OnceLock<(Model, Option<[Vec3; 2]>)>,
    coarser: OnceLock<Vec<Model>>,
    /// The last that was asked for, since a drag asks for the same in every frame.
    footprint: Mutex<Option<(Affine3A, Footprint)>>,
}

impl PartialEq for LodModel {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }
}

impl fmt::Debug for LodModel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "LodModel of {:?}", self.source.files.first())
    }
}

impl LodModel {
    pub fn new(source: Arc<Model>) -> Self {
        Self { source, merged: OnceLock::new(), coarser: OnceLock::new(), footprint: Mutex::default() }
    }

    fn merged(&self) -> &(Model, Option<[Vec3; 2]>) {
        self.merged.get_or_init(|| {
            let model = merged(&self.source);
            let bounds = bounds::of(&model);
            (model, bounds)
        })
    }

    /// Every face, with a node and a mesh for each material.
    pub fn finest(&self) -> &Model {
        &self.merged().0
    }

    pub fn bounds(&self) -> Option<[Vec3; 2]> {
        self.merged().1
    }

    pub(crate) fn size(&self) -> f32 {
        self.bounds().map_or(0.0, |[least, most]| least.distance(most))
    }

    pub(crate) fn corners(&self, place: Affine3A) -> impl Iterator<Item = [Vec3; 3]> {
        self.finest().meshes.iter().flat_map(move |mesh| mesh.corners(place))
    }

    /// The footprint under `fit`. `measure` is called only if the last one was for another fit.
    pub(super) fn footprint(&self, fit: Affine3A, measure: impl FnOnce() -> Footprint) -> Footprint {
        let mut last = self.footprint.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(known, _)| *known != fit);
        last.get_or_insert_with(|| (fit, measure())).1.clone()
    }

    /// The coarsest level that strays no more than `error`, in the model's units. The finest is 0.
    pub fn level_within(&self, error: f32) -> usize {
        ERRORS.iter().take_while(|share| **share * self.size() <= error).count()
    }

    /// The coarser ones are all made when the first is asked for.
    pub fn level(&self, level: usize) -> &Model {
        let Some(coarser) = level.checked_sub(1) else { return self.finest() };
        if self.coarser.get().is_none() {
            // Outside the cell, since a thread that waits for the pool takes up other work, which may need this too.
            let mut model = self.finest().clone();
            let levels = ERRORS.map(|share| {
                model.meshes = model.meshes.par_iter().map(|mesh| simplified(mesh, share * self.size())).collect();
                model.clone()
            });
            _ = self.coarser.set(levels.into());
        }
        &self.coarser.wait()[coarser]
    }
}

/// Lines and points are left out.
fn merged(source: &Model) -> Model {
    let (places, mut meshes) = (source.places(None), BTreeMap::<_, Mesh>::new());
    for node in source.drawn(&places, None) {
        let Some((mesh, place)) = source.posed(node, &places) else { continue };
        for part in mesh.parts.iter().filter(|part| !part.triangles().is_empty()) {
            let material = source.nodes[node].material.unwrap_or(part.material);
            let kind = (material, [mesh.normals.len(), mesh.uvs.len(), mesh.colours.len()].map(|count| count > 0));
            append(meshes.entry(kind).or_default(), &mesh, part.triangles(), place, material);
        }
    }
    Model {
        nodes: (0..meshes.len()).map(|mesh| Node { mesh: Some(mesh), ..Node::default() }).collect(),
        meshes: meshes.into_values().map(Arc::new).collect(),
        materials: source.materials.clone(),
        textures: source.textures.clone(),
        ..Model::default()
    }
}

/// Adds some of the triangles of `from` to the one part of `to`, with only the vertices that they use.
fn append(to: &mut Mesh, from: &Mesh, triangles: &[[u32; 3]], place: Affine3A, material: usize) {
    to.parts.resize(1, Submesh { material, ..Submesh::default() });
    let (mirrors, turn) = (place.matrix3.determinant() < 0.0, place.matrix3.inverse().transpose());
    let mut kept = rustc_hash::FxHashMap::default();
    for i in triangles.iter().flat_map(|&[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] }) {
        let i = i as usize;
        to.parts[0].indices.push(*kept.entry(i).or_insert_with(|| {
            to.positions.push(place.transform_point3(from.positions[i]));
            to.normals.extend(from.normals.get(i).map(|&normal| (turn * normal).normalize_or(Vec3::Y)));
            to.uvs.extend(from.uvs.get(i));
            to.colours.extend(from.colours.get(i));
            to.positions.len() as u32 - 1
        }));
    }
}

/// The same mesh, if little can be saved.
fn simplified(mesh: &Arc<Mesh>, error: f32) -> Arc<Mesh> {
    const WEIGHTS: [f32; 8] = [0.3, 0.3, 0.3, 3.0, 3.0, 0.5, 0.5, 0.5];
    let (Submesh { material, indices, .. }, count) = (&mesh.parts[0], mesh.positions.len());
    let looks = (0..count).flat_map(|i| {
        let [x, y, z] = mesh.normals.get(i).map_or([0.0; 3], Vec3::to_array);
        let [u, v] = mesh.uvs.get(i).map_or([0.0; 2], |uv| uv.to_array());
        let [r, g, b, _] = mesh.colours.get(i).map_or([0.0; 4], |colour| colour.map(|own| f32::from(own) / 255.0));
        [x, y, z, u, v, r, g, b]
    });
    let (looks, positions): (Vec<f32>, Vec<[f32; 3]>) =
        (looks.collect(), mesh.positions.iter().map(Vec3::to_array).collect());
    let options = SimplifyOptions::ERROR_ABSOLUTE | SimplifyOptions::PERMISSIVE | SimplifyOptions::PRUNE;
    let settings = SimplifySettings { target_index_count: 0, target_error: error, options };
    let fewer = Attributes::from_interleaved(&looks, count, WEIGHTS.len(), WEIGHTS.len(), 0).and_then(|looks| {
        let (positions, workspace) = (Positions::from_packed(&positions), &mut Workspace::default());
        meshoptimizer_rs::simplify_with_attributes(indices, positions, looks, &WEIGHTS, None, settings, workspace)
    });
    let Some(fewer) = fewer.ok().filter(|fewer| fewer.indices.len() * 5 < indices.len() * 4) else {
        return mesh.clone();
    };
    let mut simpler = Mesh::default();
    append(&mut simpler, mesh, fewer.indices.as_chunks().0, Affine3A::IDENTITY, *material);
    Arc::new(simpler)
}
