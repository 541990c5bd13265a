//! Makes again the parts of the model whose nodes an event has changed.

use std::{collections::BTreeSet, mem, sync::Arc};

use glam::{DAffine3, DVec3};

use super::Runtime;
use crate::formats::model::{
    Model, NodeRole,
    limits::is_sane,
    vrml::{
        scene::{MaterialKey, field_of_view, light, place, role},
        shapes::{MeshOptions, Mesher},
        tree::Node,
    },
};

/// A part of the model to make again when a node changes. Indices are into the model's lists.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ModelUpdate {
    Node(usize),
    Light(usize),
    Lens(usize),
    Material(usize, MaterialKey),
    Mesh { index: usize, wanted: MeshOptions, offset: DVec3, material: usize },
    Setting,
}

impl Runtime {
    /// Tells whether anything changed.
    pub(super) fn apply(&mut self, model: &mut Model) -> bool {
        let stale: BTreeSet<usize> =
            self.stale.drain().filter_map(|id| self.world.watchers.get(&id)).flatten().copied().collect();
        let mut rebound = mem::take(&mut self.stacks.changed);
        let mut mesher = Mesher::new(&self.nodes, 0, &self.world.fonts);
        for &(id, effect) in stale.iter().map(|&effect| &self.world.effects[effect]) {
            let node = &self.nodes[id];
            match effect {
                ModelUpdate::Node(index) => self.pose(node, model, index),
                ModelUpdate::Light(index) => {
                    let old = &mut model.lights[index];
                    *old = light(node, old.node, old.scope);
                }
                ModelUpdate::Lens(index) => model.viewpoints[index].field_of_view = field_of_view(node),
                ModelUpdate::Material(index, look) => model.materials[index] = look.material(node, &self.nodes),
                ModelUpdate::Mesh { index, wanted, offset, material } => {
                    mesher.offset = Some(offset);
                    // One that grows past the limit stays as it was.
                    if let Ok(mut mesh) = mesher.mesh(node, wanted) {
                        mesh.parts.iter_mut().for_each(|part| part.material = material);
                        model.meshes[index] = Arc::new(mesh);
                    }
                }
                ModelUpdate::Setting => rebound = true,
            }
        }
        if rebound {
            let before = mem::replace(&mut model.environment, self.environment());
            rebound = before != model.environment;
        }
        rebound || !stale.is_empty()
    }

    fn pose(&self, node: &Node, model: &mut Model, index: usize) {
        let target = &mut model.nodes[index];
        let (exact, origin) = (place(node), self.world.origin(Some(index)));
        let translation = exact.transform_point3(origin) - self.world.origin(target.parent);
        let place = DAffine3 { translation, ..exact }.as_affine3a();
        if is_sane(place.translation.into()) {
            target.place = place;
        }
        target.passable = !node.flag("collide", true);
        match role(node) {
            // Its fields cannot change.
            Some(NodeRole::Levels { .. }) | None => {}
            Some(role) => target.role = role,
        }
    }
}
