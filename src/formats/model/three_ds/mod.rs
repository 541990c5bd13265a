//! Autodesk's 3DS. Its z axis points up, and becomes y as it is read.

mod chunks;
mod keyframer;
mod material;
mod object;

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3};
use rustc_hash::FxHashMap;

use self::{chunks::Chunk, keyframer::KeyframerNode, material::ParsedMaterial, object::Object};
use super::{
    Clip, FileResolver, Material, Model, Node, Track, Viewpoint,
    limits::{MAX_NODES, MAX_TRIANGLES, at_most},
    mesh_builder::has_backs,
    texture_requests::TextureRequests,
};

#[derive(Default)]
struct Contents {
    surfaces: Vec<ParsedMaterial>,
    objects: Vec<Object>,
    /// Each with its place and field of view.
    cameras: Vec<(String, DAffine3, f32)>,
    keyframer_nodes: Vec<KeyframerNode>,
}

pub(crate) fn read(name: &str, bytes: &[u8], files: &FileResolver) -> Result<Model> {
    let Contents { surfaces, objects, cameras, keyframer_nodes } = contents(name, bytes)?;
    let (mut stage, mut requests, mut strengths) = (ModelBuilder::default(), TextureRequests::default(), Vec::new());
    for ParsedMaterial { mut material, request, strength } in surfaces {
        material.texture = (request.colour.is_some() || request.mask.is_some()).then(|| requests.add(request));
        stage.materials.insert(material.name.as_deref().map(str::to_lowercase), strengths.len());
        stage.model.materials.push(material);
        strengths.push(strength);
    }
    stage.add_objects(&objects, keyframer_nodes);
    for (name, place, field_of_view) in cameras {
        let node = stage.add_node(&name, None, place, None);
        stage.model.viewpoints.push(Viewpoint { name, node, field_of_view });
    }
    let ModelBuilder { mut model, places, .. } = stage;
    model.place_precisely(&places);
    requests.resolve(
        &mut model,
        files,
        |_| bail!("3DS embeds no pictures"),
        |index, material, opacity| {
            material.show_texture(strengths[index], opacity);
        },
    );
    // Faces that point the wrong way are common, and few exporters set the flag for two sides.
    let two_sided = !model.meshes.iter().all(|mesh| has_backs(mesh));
    model.materials.iter_mut().for_each(|material| material.two_sided = two_sided);
    Ok(model)
}

fn contents(name: &str, bytes: &[u8]) -> Result<Contents> {
    ensure!(bytes.starts_with(b"MM") || bytes.starts_with(b"\x3d\xc2"), "this is not a 3DS file; export it again");
    let mut main = Chunk::file(bytes).child()?.context("the file is cut off")?;
    let mut contents = Contents::default();
    while let Some(section) = main.child()? {
        match section.id {
            0x3d3d => contents.read_editor(section, name)?,
            0xb000 => contents.keyframer_nodes = keyframer::read(section)?,
            _ => {}
        }
    }
    ensure!(!contents.objects.is_empty(), "the file has no mesh in it");
    Ok(contents)
}

impl Contents {
    fn read_editor(&mut self, mut editor: Chunk, from: &str) -> Result<()> {
        let mut triangles = self.objects.iter().map(|object| object.faces.len()).sum();
        while let Some(mut chunk) = editor.child()? {
            if chunk.id == 0xafff {
                self.surfaces.push(material::read(chunk, from)?);
            } else if chunk.id == 0x4000 {
                let (name, mut mesh, mut lens) = (chunk.name()?, None, None);
                while let Some(inner) = chunk.child()? {
                    match inner.id {
                        0x4100 => mesh = Some(Object::read(name.clone(), inner)?),
                        0x4700 => lens = camera(inner).ok(),
                        _ => {}
                    }
                }
                triangles += mesh.as_ref().map_or(0, |mesh| mesh.faces.len());
                self.objects.extend(mesh.filter(|mesh| !mesh.faces.is_empty()));
                self.cameras.extend(lens.map(|(place, field_of_view)| (name, place, field_of_view)));
            }
            at_most(triangles, MAX_TRIANGLES, "triangles")?;
            at_most(self.objects.len() + self.cameras.len() + self.surfaces.len(), MAX_NODES, "objects and materials")?;
        }
        Ok(())
    }
}

fn camera(mut chunk: Chunk) -> Result<(DAffine3, f32)> {
    let (eye, target, roll, lens) = (chunk.vector()?, chunk.vector()?, chunk.f32()?, chunk.f32()?);
    let back = (eye - target).as_dvec3().normalize_or(DVec3::Z);
    let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
    let place = DAffine3::from_mat3_translation(DMat3::from_cols(right, back.cross(right), back), eye.as_dvec3());
    // The lens is in millimetres, before film that is 27 high.
    let field_of_view = 2.0 * (13.5 / if lens > 1.0 { lens.min(1e4) } else { 50.0 }).atan();
    Ok((place * DAffine3::from_quat(DQuat::from_rotation_z(f64::from(roll).to_radians())), field_of_view))
}

#[derive(Default)]
struct ModelBuilder {
    model: Model,
    places: Vec<DAffine3>,
    /// By their names in lower case.
    materials: FxHashMap<Option<String>, usize>,
}

impl ModelBuilder {
    fn add_node(&mut self, name: &str, parent: Option<usize>, place: DAffine3, mesh: Option<usize>) -> usize {
        self.model.nodes.push(Node {
            name: (!name.is_empty()).then(|| name.to_owned()),
            parent,
            mesh,
            ..Node::default()
        });
        self.places.push(place);
        self.places.len() - 1
    }

    fn add_mesh(&mut self, object: &Object, place: DAffine3) -> usize {
        let mesh = object.mesh(place, |name| {
            *self.materials.entry(name.map(str::to_lowercase)).or_insert_with(|| {
                self.model.materials.push(Material { name: name.map(str::to_owned), ..Material::default() });
                self.model.materials.len() - 1
            })
        });
        self.model.meshes.push(Arc::new(mesh));
        self.model.meshes.len() - 1
    }

    /// Each keyframer node becomes the node with its own index. An object that none shows stays where it was saved.
    fn add_objects(&mut self, objects: &[Object], keyframer_nodes: Vec<KeyframerNode>) {
        // Names are cut to ten letters, so several objects can have one; their keyframer nodes take them in turn.
        let mut named: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        objects.iter().enumerate().rev().for_each(|(index, object)| named.entry(&object.name).or_default().push(index));
        let mut shown: Vec<Option<(usize, Vec3)>> = vec![None; objects.len()];
        let (mut worlds, mut tracks, mut shifted) = (Vec::<DAffine3>::new(), Vec::new(), Vec::new());
        for keyed in keyframer_nodes {
            let indices = keyed.object.as_deref().and_then(|name| named.get_mut(name));
            let index =
                indices.and_then(|indices| if indices.len() > 1 { indices.pop() } else { indices.first().copied() });
            let above = keyed.parent.map_or(DAffine3::IDENTITY, |parent| worlds[parent]);
            let saved = || index.map_or(DAffine3::IDENTITY, |index| above.inverse() * objects[index].axes(None));
            let place = keyed.place().unwrap_or_else(saved);
            let (node, world) = (self.add_node(&keyed.name, keyed.parent, place, None), above * place);
            worlds.push(world);
            if let Some(index) = index {
                let (mesh, pivot) = *shown[index].get_or_insert_with(|| {
                    let zero = world * DAffine3::from_translation(-keyed.pivot.as_dvec3());
                    let axes = objects[index].axes(Some(zero));
                    // 3ds Max saves a mirrored object with mirrored axes, and leaves the mirroring out of its keys.
                    let is_mirrored = axes.matrix3.determinant() < 0.0 && world.matrix3.determinant() > 0.0;
                    let mirror = DVec3::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
                    let own =
                        DAffine3::from_scale_rotation_translation(mirror, DQuat::IDENTITY, -keyed.pivot.as_dvec3());
                    (self.add_mesh(&objects[index], own * axes.inverse()), keyed.pivot)
                });
                if pivot == keyed.pivot {
                    self.model.nodes[node].mesh = Some(mesh);
                } else {
                    shifted.push((node, mesh, pivot - keyed.pivot));
                }
            }
            if let Some(rest) = keyed.rest.filter(|_| !keyed.channels.is_empty()) {
                tracks.push(Track { node, rest, channels: keyed.channels });
            }
        }
        for (parent, mesh, shift) in shifted {
            self.add_node("", Some(parent), DAffine3::from_translation(shift.as_dvec3()), Some(mesh));
        }
        for (object, _) in objects.iter().zip(shown).filter(|(_, shown)| shown.is_none()) {
            let mesh = self.add_mesh(object, DAffine3::IDENTITY);
            self.add_node(&object.name, None, DAffine3::IDENTITY, Some(mesh));
        }
        self.model.clips.extend((!tracks.is_empty()).then(|| Arc::new(Clip { name: "Keyframes".to_owned(), tracks })));
    }
}
