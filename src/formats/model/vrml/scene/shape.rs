//! Shapes, which share meshes and materials wherever they can.

use std::sync::Arc;

use anyhow::Result;
use glam::{DAffine3, DVec3};
use rustc_hash::FxHashMap;

use super::{Builder, MaterialKey};
use crate::formats::model::{
    Material,
    limits::{MAX_INSTANCED, MAX_TRIANGLES, at_most},
    vrml::{
        play::ModelUpdate,
        schema::NodeKind,
        shapes::{MeshOptions, SolidKey, solid_key},
        tree::{ABSENT, NodeId},
    },
};

#[derive(Clone, Copy)]
struct Geometry {
    mesh: usize,
    offset: DVec3,
    /// Triangles, lines or points.
    size: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum GeometryKey {
    Node(NodeId, MeshOptions),
    Solid(SolidKey),
}

/// The meshes and materials made so far, for later shapes to share.
#[derive(Default)]
pub(crate) struct ShapeCache {
    meshes: FxHashMap<GeometryKey, Option<Geometry>>,
    /// By Appearance, and the flags of the look.
    looks: FxHashMap<(Option<NodeId>, [bool; 3]), usize>,
    /// Those that nothing animates, by some of their colours.
    materials: FxHashMap<(Option<usize>, [u32; 5]), Vec<usize>>,
    triangles: usize,
    instanced: usize,
}

impl Builder<'_, '_> {
    pub(super) fn shape(&mut self, id: NodeId, parent: Option<usize>) -> Result<()> {
        let (nodes, shape) = (self.nodes, &self.nodes[id]);
        let Some(geometry_id) = shape.id("geometry") else { return Ok(()) };
        let (geometry, appearance) = (&nodes[geometry_id], shape.child("appearance", nodes));
        let surface = !matches!(geometry.kind, NodeKind::IndexedLineSet | NodeKind::PointSet);
        let picture = if surface { self.texture(appearance.child("texture", nodes)) } else { None };
        let has_colours = !geometry.child("color", nodes).tuples::<3>("color").is_empty();
        let coloured = has_colours && picture.is_none_or(|picture| picture.grey);
        let two_sided = geometry.kind == NodeKind::Text || !geometry.flag("solid", true);
        let material = self.material(shape.id("appearance"), MaterialKey { picture, coloured, two_sided, surface });
        let wanted = MeshOptions { uvs: picture.is_some() && geometry.id("texCoord").is_none(), colours: coloured };
        let made = self.geometry(geometry_id, wanted, material).and_then(|made| {
            self.shapes.instanced += made.map_or(0, |made| made.size);
            at_most(self.shapes.instanced, MAX_INSTANCED, "triangles, with every USE counted").map(|()| made)
        });
        let made = made.map_err(|error| self.sources.error(geometry.at, &error.to_string()))?;
        for fault in std::mem::take(&mut self.mesher.faults) {
            self.sources.warn(geometry.at, fault);
        }
        if let Some(Geometry { mesh, offset, .. }) = made {
            let name = shape.name.as_deref().or(geometry.name.as_deref());
            let index = self.push(parent, name, DAffine3::from_translation(offset));
            (self.model.nodes[index].mesh, self.model.nodes[index].material) = (Some(mesh), Some(material));
        }
        Ok(())
    }

    /// A node and those in it, if a route may change any of them.
    fn if_driven(&self, id: Option<NodeId>) -> Option<Vec<NodeId>> {
        let ids = || {
            id.into_iter()
                .flat_map(|id| [id].into_iter().chain(self.nodes[id].held().filter_map(|ids| ids.last().copied())))
        };
        ids().any(|id| self.world.is_driven(id)).then(|| ids().collect())
    }

    fn geometry(&mut self, id: NodeId, wanted: MeshOptions, material: usize) -> Result<Option<Geometry>> {
        let (node, driven) = (&self.nodes[id], self.if_driven(Some(id)));
        let identity =
            solid_key(node).filter(|_| driven.is_none()).map_or(GeometryKey::Node(id, wanted), GeometryKey::Solid);
        if let Some(&made) = self.shapes.meshes.get(&identity) {
            return Ok(made);
        }
        self.mesher.offset = None;
        let mut mesh = self.mesher.mesh(node, wanted)?;
        mesh.parts.iter_mut().for_each(|part| part.material = material);
        let size = mesh.parts.iter().map(|part| part.indices.len() / part.topology.corners()).sum();
        self.shapes.triangles += size;
        at_most(self.shapes.triangles, MAX_TRIANGLES, "triangles")?;
        let made = Geometry { mesh: self.model.meshes.len(), offset: self.mesher.offset.unwrap_or_default(), size };
        let made = Some(made).filter(|_| size > 0 || driven.is_some());
        if let Some(Geometry { mesh: index, offset, .. }) = made {
            self.world.watch(&driven.unwrap_or_default(), ModelUpdate::Mesh { index, wanted, offset, material });
            self.model.meshes.push(Arc::new(mesh));
        }
        self.shapes.meshes.insert(identity, made);
        Ok(made)
    }

    fn material(&mut self, appearance: Option<NodeId>, look: MaterialKey) -> usize {
        let key = (appearance, [look.coloured, look.two_sided, look.surface]);
        if let Some(&index) = self.shapes.looks.get(&key) {
            return index;
        }
        let material = look.material(appearance.map_or(&ABSENT, |id| &self.nodes[id]), self.nodes);
        let index = match self.if_driven(appearance) {
            Some(ids) => {
                self.world.watch(&ids, ModelUpdate::Material(self.model.materials.len(), look));
                self.model.materials.push(material);
                self.model.materials.len() - 1
            }
            None => self.shared(material),
        };
        self.shapes.looks.insert(key, index);
        index
    }

    /// Exporters state the same material again for every Shape.
    fn shared(&mut self, material: Material) -> usize {
        let [red, green, blue, alpha] = material.colour.to_array();
        let key = (material.texture, [red, green, blue, alpha, material.emissive.element_sum()].map(f32::to_bits));
        let (alike, materials) = (self.shapes.materials.entry(key).or_default(), &mut self.model.materials);
        let equal = alike.iter().rev().take(16).copied().find(|&index| materials[index] == material);
        equal.unwrap_or_else(|| {
            alike.push(materials.len());
            materials.push(material);
            materials.len() - 1
        })
    }
}
