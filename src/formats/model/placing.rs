//! Where a model's nodes are, and what they add up to.

use std::sync::Arc;

use glam::{Affine3A, DVec3, Mat3, Mat4, Quat, Vec3};

use super::{Light, Mesh, Model, NodeRole};

/// A model's counts and bounds. In the file's own coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ModelStats {
    pub triangles: usize,
    pub(crate) vertices: usize,
    /// The least and greatest corners; none if nothing is drawn.
    pub bounds: Option<[DVec3; 2]>,
}

impl Model {
    /// Each node's place in the model, whether or not it is shown. With an `eye`, billboards face it.
    pub fn places(&self, eye: Option<Affine3A>) -> Vec<Affine3A> {
        let mut places: Vec<Affine3A> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let place = node.parent.map_or(node.place, |parent| places[parent] * node.place);
            places.push(match (&node.role, eye) {
                (NodeRole::Billboard(axis), Some(eye)) => {
                    place * Affine3A::from_quat(facing(*axis, place.inverse() * eye))
                }
                _ => place,
            });
        }
        places
    }

    /// Which nodes the switches and levels choose. With no `eye`, each level is the finest.
    pub(crate) fn chosen(&self, places: &[Affine3A], eye: Option<Vec3>) -> Vec<bool> {
        let mut children = vec![0; self.nodes.len()];
        self.nodes.iter().filter_map(|node| node.parent).for_each(|parent| children[parent] += 1);
        let (mut chosen, mut passed) = (Vec::with_capacity(self.nodes.len()), vec![0; self.nodes.len()]);
        for node in &self.nodes {
            chosen.push(node.parent.is_none_or(|parent| {
                let rank = passed[parent];
                passed[parent] += 1;
                chosen[parent]
                    && match &self.nodes[parent].role {
                        NodeRole::Switch(choice) => *choice == Some(rank),
                        NodeRole::Levels { centre, ranges } => {
                            let distance =
                                eye.map(|eye| places[parent].inverse().transform_point3(eye).distance(*centre));
                            let level =
                                distance.map_or(0, |far| ranges.iter().take_while(|&&range| range <= far).count());
                            rank == level.min(children[parent] - 1)
                        }
                        _ => true,
                    }
            }));
        }
        chosen
    }

    /// A node, its parent, and so on.
    pub(crate) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// For each node, whether `test` holds for it or for one above it.
    pub fn inherited(&self, test: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut found: Vec<bool> = Vec::with_capacity(self.nodes.len());
        for (i, node) in self.nodes.iter().enumerate() {
            found.push(node.parent.is_some_and(|parent| found[parent]) || test(i));
        }
        found
    }

    /// Which nodes are chosen and not hidden.
    fn shown(&self, places: &[Affine3A], eye: Option<Vec3>) -> Vec<bool> {
        let hidden = self.inherited(|i| self.nodes[i].hidden);
        self.chosen(places, eye).into_iter().zip(hidden).map(|(chosen, hidden)| chosen && !hidden).collect()
    }

    /// The nodes with a mesh that are drawn, given their `places`.
    pub fn drawn(&self, places: &[Affine3A], eye: Option<Vec3>) -> Vec<usize> {
        let shown = self.shown(places, eye);
        (0..self.nodes.len()).filter(|&i| shown[i] && self.nodes[i].mesh.is_some()).collect()
    }

    /// The lights whose nodes are shown, with each level at its finest.
    pub(crate) fn shining(&self, places: &[Affine3A]) -> impl Iterator<Item = &Light> {
        let shown = self.shown(places, None);
        self.lights.iter().filter(move |light| shown[light.node])
    }

    /// A node's mesh with its morphs and skin applied, and where that stands in the model.
    pub fn posed(&self, index: usize, places: &[Affine3A]) -> Option<(Arc<Mesh>, Affine3A)> {
        let node = &self.nodes[index];
        let (mut mesh, mut place) = (Arc::clone(&self.meshes[node.mesh?]), places[index]);
        for (i, &weight) in
            node.weights.iter().enumerate().take(mesh.morphs.len()).filter(|(_, weight)| **weight != 0.0)
        {
            let Mesh { positions, normals, morphs, .. } = Arc::make_mut(&mut mesh);
            for (values, changes) in [(positions, &morphs[i].positions), (normals, &morphs[i].normals)] {
                values.iter_mut().zip(changes).for_each(|(value, change)| *value += *change * weight);
            }
        }
        if let Some(skin) = node.skin.filter(|_| !mesh.influences.is_empty()) {
            let joints: Vec<Mat4> = self.skins[skin].joints.iter().map(|&(joint, bind)| places[joint] * bind).collect();
            let Mesh { positions, normals, influences, .. } = Arc::make_mut(&mut mesh);
            for (i, (indices, weights)) in influences.iter().enumerate() {
                let pulls = indices
                    .iter()
                    .zip(weights)
                    .filter_map(|(&joint, &weight)| Some(*joints.get(joint as usize)? * weight));
                let blend: Mat4 = pulls.sum();
                positions[i] = (blend * positions[i].extend(1.0)).truncate();
                if let Some(normal) = normals.get_mut(i) {
                    *normal = (Mat3::from_mat4(blend) * *normal).normalize_or(Vec3::Y);
                }
            }
            place = Affine3A::IDENTITY;
        }
        Some((mesh, place))
    }

    /// As [`Self::stats`] counts them, without going through them.
    pub fn triangle_count(&self) -> usize {
        let meshes = self.drawn(&self.places(None), None).into_iter().filter_map(|node| self.nodes[node].mesh);
        meshes.map(|mesh| self.meshes[mesh].triangle_count()).sum()
    }

    /// What is drawn, with each level at its finest and every instance counted.
    pub fn stats(&self) -> ModelStats {
        let (places, mut stats) = (self.places(None), ModelStats::default());
        let [mut least, mut most] = [Vec3::INFINITY, Vec3::NEG_INFINITY];
        for (mesh, place) in self.drawn(&places, None).into_iter().filter_map(|node| self.posed(node, &places)) {
            stats.triangles += mesh.triangle_count();
            stats.vertices += mesh.positions.len();
            for &i in mesh.parts.iter().flat_map(|part| &part.indices) {
                let point = place.transform_point3(mesh.positions[i as usize]);
                (least, most) = (least.min(point), most.max(point));
            }
        }
        stats.bounds = (least.x <= most.x).then(|| [least, most].map(|corner| corner.as_dvec3() + self.origin));
        stats
    }
}

/// The turn of a billboard, given the eye in its own coordinates.
fn facing(axis: Vec3, eye: Affine3A) -> Quat {
    let to_eye = Vec3::from(eye.translation);
    let turn = match axis.try_normalize() {
        Some(axis) => {
            let [from, to] = [Vec3::Z, to_eye].map(|line| line.reject_from_normalized(axis));
            Quat::from_axis_angle(axis, from.cross(to).dot(axis).atan2(from.dot(to)))
        }
        None => {
            let z = to_eye.normalize_or(Vec3::Z);
            let x = Vec3::from(eye.y_axis).cross(z).normalize_or(z.any_orthonormal_vector());
            Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z))
        }
    };
    if turn.is_finite() { turn } else { Quat::IDENTITY }
}
