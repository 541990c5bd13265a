//! The campus as one model for other tools, with ordinary textures in place of the game's own shaders.

mod builder;
mod ground;
mod landmarks;
mod materials;
mod objects;
mod trees;
mod triangulation;
mod view;

use std::collections::BTreeMap;

use glam::Vec3;
use image::RgbaImage;
use serde_json::json;

pub(crate) use self::ground::tiles;
pub(crate) use self::view::add_view;
use self::{
    builder::{ExportMesh, MeshBuilder, Vertex},
    materials::{BaseTextures, MaterialKey},
};
use super::{MeshData, Paint, buildings::FacadePhoto};
use crate::{
    campus::{Campus, Rect, Season},
    formats::{
        landscape::SeasonName,
        model::{AssetInfo, Model, Node},
        scene::Fixture,
    },
};

/// What a scene adds to its campus.
#[derive(Default)]
pub struct SceneExtras<'a> {
    /// Summer unless given.
    pub(crate) season: Option<Season>,
    pub(crate) fixtures: &'a [Fixture],
    /// Photos of facades, by building id.
    pub(crate) photos: BTreeMap<&'a str, Vec<FacadePhoto>>,
    /// A picture laid on the ground, and what it covers.
    pub(crate) drape: Option<(Rect, &'a RgbaImage)>,
}

/// Nodes of one kind, with meshes that are numbered from 0 within the group.
#[derive(Default)]
struct NodeGroup {
    nodes: Vec<Node>,
    meshes: Vec<ExportMesh>,
}

impl NodeGroup {
    /// Gives a node a mesh of its own, unless there is nothing to draw.
    fn add(&mut self, node: Node, mesh: Option<ExportMesh>) {
        let mesh = self.keep(mesh);
        self.show(node, mesh);
    }

    /// The index of a mesh that nodes can share.
    fn keep(&mut self, mesh: Option<ExportMesh>) -> Option<usize> {
        self.meshes.push(mesh?);
        Some(self.meshes.len() - 1)
    }

    fn show(&mut self, mut node: Node, mesh: Option<usize>) {
        node.place.translation = to_millimetres(node.place.translation.into()).into();
        self.nodes.extend(mesh.is_some().then_some(Node { mesh, ..node }));
    }

    /// Adds a node that shows the mesh known by `key`, which is made the first time.
    fn add_shared<K: PartialEq>(
        &mut self,
        known: &mut Vec<(K, Option<usize>)>,
        key: K,
        make: impl FnOnce(&K) -> MeshBuilder,
        node: Node,
    ) {
        let mesh = known.iter().find(|(other, _)| *other == key).map(|(_, mesh)| *mesh).unwrap_or_else(|| {
            let mesh = self.keep(make(&key).finish());
            known.push((key, mesh));
            mesh
        });
        self.show(node, mesh);
    }
}

fn named(name: impl Into<String>) -> Node {
    Node { name: Some(name.into()), ..Node::default() }
}

/// Thousands of trees are placed, and this takes half the digits.
fn to_millimetres(vector: Vec3) -> Vec3 {
    (vector * 1e3).round() / 1e3
}

/// Its roots are `Buildings`, `Ground`, `Structures`, `Trees`, `Props` and `Landmarks`, where they are not empty.
pub fn model(campus: &Campus, scene_extras: &SceneExtras) -> Model {
    let season = &scene_extras.season.unwrap_or_else(|| campus.landscape.named_season(SeasonName::Summer));
    let ((base, ground), (buildings, structures)) = rayon::join(
        || rayon::join(BaseTextures::paint, || ground::group(campus, scene_extras.drape)),
        || rayon::join(|| objects::buildings(campus, &scene_extras.photos), || objects::structures(campus)),
    );
    let groups = [
        ("Buildings", buildings),
        ("Ground", ground),
        ("Structures", structures),
        ("Trees", trees::group(campus, season)),
        ("Props", objects::props(campus, scene_extras.fixtures)),
    ];
    let (mut nodes, mut meshes) = (Vec::new(), Vec::new());
    for (name, mut group) in groups.into_iter().filter(|(_, group)| !group.nodes.is_empty()) {
        let parent = Some(nodes.len());
        nodes.push(named(name));
        let adopted = |node: Node| Node { parent, mesh: node.mesh.map(|index| meshes.len() + index), ..node };
        nodes.extend(group.nodes.into_iter().map(adopted));
        meshes.append(&mut group.meshes);
    }
    let origin = campus.frame.origin;
    let about = AssetInfo {
        name: Some(campus.name.clone()),
        copyright: Some(campus.report.credit_line()),
        extras: json!({ "origin": { "lat": origin.lat, "lon": origin.lon, "elevation": 0.0 } }),
    };
    let mut model = Model { about, nodes, ..materials::apply(meshes, season, scene_extras, &base) };
    landmarks::graft(&mut model, campus, scene_extras.fixtures);
    model
}

/// A painted mesh, measured from `origin`.
fn builder(painted: &MeshData, origin: Vec3) -> MeshBuilder {
    let mut builder = MeshBuilder::default();
    append(&mut builder, painted, origin, MaterialKey::skin);
    builder
}

fn append(builder: &mut MeshBuilder, painted: &MeshData, origin: Vec3, material_key: impl Fn(Paint) -> MaterialKey) {
    let first = builder.vertices.len() as u32;
    builder.vertices.extend(painted.vertices.iter().map(|&super::Vertex { position, normal, uv, paint, .. }| Vertex {
        position: position - origin,
        normal: normal.normalize_or(Vec3::Y),
        uv: uv * paint.skin.uv_scale(),
    }));
    for triangle in &painted.triangles {
        builder.add_triangle(material_key(painted.vertices[triangle[0] as usize].paint), triangle.map(|i| first + i));
    }
}
