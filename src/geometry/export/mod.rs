//! The campus as one model for other tools, with ordinary textures in place of the game's own shaders.

mod finishes;
mod ground;
mod sheet;
mod things;
mod trees;

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Affine3A, Vec3};
use image::RgbaImage;
use serde_json::json;

use self::finishes::Finish;
use super::{MeshData, Paint};
use crate::{
    campus::{Campus, Pose, Rect},
    formats::{
        glb::{Content, Draft, Mesh, Model, Node, Vertex},
        scene::Fixture,
    },
};

/// What a scene adds to its campus.
pub struct Dressing<'a> {
    pub fixtures: &'a [Fixture],
    /// Photos of facades, by building id.
    pub photos: BTreeMap<&'a str, RgbaImage>,
    /// A picture laid on the ground, and what it covers.
    pub drape: Option<(Rect, &'a RgbaImage)>,
}

/// Nodes of one kind, with meshes that are numbered from 0 within the group.
#[derive(Default)]
struct Group {
    nodes: Vec<Node>,
    meshes: Vec<Mesh<Finish>>,
}

impl Group {
    /// Gives a node a mesh of its own, unless there is nothing to draw.
    fn add(&mut self, node: impl FnOnce(Content) -> Node, mesh: Option<Mesh<Finish>>) {
        let content = self.keep(mesh);
        self.nodes.extend(content.map(Content::Mesh).map(node));
    }

    /// The index of a mesh that nodes can share.
    fn keep(&mut self, mesh: Option<Mesh<Finish>>) -> Option<usize> {
        self.meshes.push(mesh?);
        Some(self.meshes.len() - 1)
    }

    /// Adds a node that shows the mesh known by `key`, which is made the first time.
    fn add_shared<K: PartialEq>(
        &mut self,
        known: &mut Vec<(K, Option<usize>)>,
        key: K,
        make: impl FnOnce(&K) -> Draft<Finish>,
        node: impl FnOnce(Content) -> Node,
    ) {
        let mesh = known.iter().find(|(other, _)| *other == key).map(|(_, mesh)| *mesh).unwrap_or_else(|| {
            let mesh = self.keep(make(&key).finish());
            known.push((key, mesh));
            mesh
        });
        self.nodes.extend(mesh.map(Content::Mesh).map(node));
    }
}

pub fn model(campus: &Campus, dressing: &Dressing) -> Result<Model> {
    let (ground, (buildings, structures)) = rayon::join(
        || ground::group(campus, dressing.drape),
        || rayon::join(|| things::buildings(campus, &dressing.photos), || things::structures(campus)),
    );
    let groups = [
        ("Buildings", buildings),
        ("Ground", ground),
        ("Structures", structures),
        ("Trees", trees::group(campus)),
        ("Props", things::props(campus, dressing.fixtures)),
    ];
    let (mut nodes, mut meshes) = (Vec::new(), Vec::new());
    for (name, mut group) in groups.into_iter().filter(|(_, group)| !group.nodes.is_empty()) {
        for node in &mut group.nodes {
            if let Content::Mesh(index) = &mut node.content {
                *index += meshes.len();
            }
        }
        meshes.append(&mut group.meshes);
        nodes.push(Node::new(name, Content::Group(group.nodes)));
    }
    let origin = campus.frame.origin;
    Ok(Model {
        name: campus.name.clone(),
        copyright: campus.report.credit_line(),
        extras: json!({ "origin": { "lat": origin.lat, "lon": origin.lon, "elevation": 0.0 } }),
        nodes,
        ..finishes::apply(meshes, dressing)?
    })
}

/// The camera, and lights for a sun in the direction `sun`. glTF has no ambient light, so two soft ones are the sky.
pub fn view(campus: &Campus, start: Pose, sun: Vec3) -> Vec<Node> {
    const SUNLIGHT: Vec3 = Vec3::new(1.0, 0.95, 0.86);
    const SKYLIGHT: Vec3 = Vec3::new(0.86, 0.92, 1.0);
    let range = [0.3, 2.0 * campus.extent.size().length() + start.eye.length()];
    let camera = Node {
        place: Affine3A::from_rotation_translation(start.rotation(), start.eye),
        ..Node::new("Start view", Content::Camera { field_of_view: 55_f32.to_radians(), range })
    };
    // A scene set at night is still exported by day.
    let Pose { heading, pitch, .. } = Pose::looking_at(sun, Vec3::ZERO);
    let lights = [
        ("Sun", 0.0, pitch.min(-0.5), SUNLIGHT, 3.0),
        ("Sky 1", 2.1, -0.4, SKYLIGHT, 1.25),
        ("Sky 2", -2.1, -0.4, SKYLIGHT, 1.25),
    ];
    let lights = lights.map(|(name, turn, pitch, colour, intensity)| Node {
        place: Affine3A::from_quat(Pose { eye: Vec3::ZERO, heading: heading + turn, pitch }.rotation()),
        ..Node::new(name, Content::Light { colour, intensity })
    });
    std::iter::once(camera).chain(lights).collect()
}

/// A painted mesh, measured from `origin`.
fn draft(painted: &MeshData, origin: Vec3) -> Draft<Finish> {
    let mut draft = Draft::default();
    append(&mut draft, painted, origin, Finish::skin);
    draft
}

fn append(draft: &mut Draft<Finish>, painted: &MeshData, origin: Vec3, finish: impl Fn(Paint) -> Finish) {
    let first = draft.vertices.len() as u32;
    draft.vertices.extend(painted.vertices.iter().map(|&super::Vertex { position, normal, uv, paint, .. }| Vertex {
        position: position - origin,
        normal: normal.normalize_or(Vec3::Y),
        uv: uv * paint.skin.uv_scale(),
    }));
    for triangle in &painted.triangles {
        draft.add_triangle(finish(painted.vertices[triangle[0] as usize].paint), triangle.map(|i| first + i));
    }
}
