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
use super::MeshData;
use crate::{
    campus::{Campus, Pose, Rect},
    formats::{
        glb::{Content, Mesh, Model, Node, Vertex},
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
    pub start: Pose,
    /// The unit vector towards the sun.
    pub sun: Vec3,
}

/// Nodes of one kind, with meshes that are numbered from 0 within the group.
#[derive(Default)]
struct Group {
    nodes: Vec<Node>,
    meshes: Vec<Mesh<Finish>>,
}

impl Group {
    /// Gives a node a mesh of its own, unless there is nothing to draw.
    fn add(&mut self, node: impl FnOnce(Content) -> Node, mesh: Mesh<Finish>) {
        if !mesh.primitives.is_empty() {
            self.nodes.push(node(Content::Mesh(self.meshes.len())));
            self.meshes.push(mesh);
        }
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
    let (mut nodes, mut meshes) = (view(campus, dressing), Vec::new());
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

/// The camera and the lights. glTF has no ambient light, so two soft ones stand for the sky.
fn view(campus: &Campus, &Dressing { start, sun, .. }: &Dressing) -> Vec<Node> {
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
        ("Sun", 0.0, pitch.min(-0.5), SUNLIGHT, 2.6),
        ("Sky 1", 2.1, -0.4, SKYLIGHT, 1.7),
        ("Sky 2", -2.1, -0.4, SKYLIGHT, 1.7),
    ];
    let lights = lights.map(|(name, turn, pitch, colour, intensity)| Node {
        place: Affine3A::from_quat(Pose { eye: Vec3::ZERO, heading: heading + turn, pitch }.rotation()),
        ..Node::new(name, Content::Light { colour, intensity })
    });
    std::iter::once(camera).chain(lights).collect()
}

/// A painted mesh, measured from `origin`.
fn packed(painted: &MeshData, origin: Vec3) -> Mesh<Finish> {
    let mut mesh = Mesh { vertices: Vec::new(), primitives: Vec::new() };
    append(&mut mesh, painted, origin, |vertex| Finish::skin(vertex.paint));
    mesh
}

fn append(mesh: &mut Mesh<Finish>, painted: &MeshData, origin: Vec3, finish: impl Fn(&super::Vertex) -> Finish) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(painted.vertices.iter().map(|vertex| Vertex {
        position: (vertex.position - origin).into(),
        normal: vertex.normal.normalize_or(Vec3::Y).into(),
        uv: (vertex.uv * vertex.paint.skin.uv_scale()).into(),
    }));
    for triangle in &painted.triangles {
        triangles_of(mesh, finish(&painted.vertices[triangle[0] as usize])).push(triangle.map(|i| first + i));
    }
}

/// The list that holds a finish's triangles; the caller must add at least one.
fn triangles_of(mesh: &mut Mesh<Finish>, finish: Finish) -> &mut Vec<[u32; 3]> {
    let index = mesh.primitives.iter().rposition(|(other, _)| *other == finish).unwrap_or_else(|| {
        mesh.primitives.push((finish, Vec::new()));
        mesh.primitives.len() - 1
    });
    &mut mesh.primitives[index].1
}
