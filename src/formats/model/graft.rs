//! One model inside another.

use std::sync::Arc;

use glam::Affine3A;

use super::{Material, Model, Node, NodeRole, Skin};

impl Model {
    /// Adds a node at `place` with all of `other`'s nodes below it, and returns its index.
    ///
    /// `place` applies to `other`'s own coordinates, whatever its `origin`. Its viewpoints, lights and motion are left
    /// behind. A model that is grafted twice has its meshes and textures here once.
    pub fn graft(&mut self, other: &Self, parent: Option<usize>, place: Affine3A) -> usize {
        let textures = share(&mut self.textures, other.textures.iter().cloned(), Arc::ptr_eq);
        let materials = other.materials.iter().map(|material| Material {
            texture: material.texture.map(|texture| textures[texture]),
            emissive_texture: material.emissive_texture.map(|texture| textures[texture]),
            roughness_texture: material.roughness_texture.map(|texture| textures[texture]),
            normal_texture: material.normal_texture.map(|texture| textures[texture]),
            ..material.clone()
        });
        let materials = share(&mut self.materials, materials, Material::eq);
        let meshes = other.meshes.iter().cloned().map(|mut mesh| {
            if mesh.parts.iter().any(|part| materials.get(part.material).is_some_and(|&new| new != part.material)) {
                let parts = Arc::make_mut(&mut mesh).parts.iter_mut();
                parts.for_each(|part| part.material = materials.get(part.material).copied().unwrap_or_default());
            }
            mesh
        });
        let meshes = share(&mut self.meshes, meshes, Arc::eq);

        let (holder, skins) = (self.nodes.len(), self.skins.len());
        self.nodes.push(Node { parent, place, ..Node::default() });
        self.nodes.extend(other.nodes.iter().map(|node| Node {
            // Ids are the host's to give.
            id: None,
            parent: Some(node.parent.map_or(holder, |parent| holder + 1 + parent)),
            mesh: node.mesh.map(|mesh| meshes[mesh]),
            material: node.material.map(|material| materials[material]),
            skin: node.skin.map(|skin| skins + skin),
            role: if matches!(node.role, NodeRole::Anchor(_)) { NodeRole::Group } else { node.role.clone() },
            ..node.clone()
        }));
        self.skins.extend(other.skins.iter().map(|skin| {
            Arc::new(Skin { joints: skin.joints.iter().map(|&(joint, bind)| (holder + 1 + joint, bind)).collect() })
        }));
        if let Some(credit) = &other.about.copyright {
            let own = self.about.copyright.get_or_insert_default();
            if !own.contains(credit) {
                *own = if own.is_empty() { credit.clone() } else { format!("{own}; {credit}") };
            }
        }
        holder
    }
}

/// Adds the items that the list did not have before, and gives the index of each.
fn share<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>, is_same: impl Fn(&T, &T) -> bool) -> Vec<usize> {
    let before = list.len();
    let index = |item| {
        list[..before].iter().position(|known| is_same(known, &item)).unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        })
    };
    items.map(index).collect()
}
