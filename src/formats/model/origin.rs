//! Keeps the precision of a model that lies far from zero, as one in map coordinates does.

use glam::{DAffine3, DVec3, Vec3};

use super::{Model, NodeRole};

/// From here on an `f32` is coarser than a thousandth.
const FAR: f64 = 8192.0;

/// What to measure these points from: zero, but on an axis where they are farther from it than from each other.
pub(crate) fn origin_of(points: impl IntoIterator<Item = DVec3>) -> DVec3 {
    let Some([least, most]) = extent(points) else { return DVec3::ZERO };
    let centre = least.midpoint(most).round();
    let is_far = centre.abs().cmpgt(DVec3::splat(FAR.max(4.0 * (most - least).max_element())));
    if centre.is_finite() { DVec3::select(is_far, centre, DVec3::ZERO) } else { DVec3::ZERO }
}

fn extent(points: impl IntoIterator<Item = DVec3>) -> Option<[DVec3; 2]> {
    points.into_iter().map(|point| [point; 2]).reduce(|[least, most], [point, _]| [least.min(point), most.max(point)])
}

/// Moves a box by its eight corners.
fn corners([least, most]: [DVec3; 2], place: DAffine3) -> [DVec3; 8] {
    std::array::from_fn(|i| {
        place.transform_point3(DVec3::select([i & 1 > 0, i & 2 > 0, i & 4 > 0].into(), most, least))
    })
}

impl Model {
    /// Gives the nodes their exact `places`, with each mesh, each node and the whole model measured from an origin
    /// near its own content. A node whose own zero has a meaning, such as a camera or a hinge, keeps it.
    /// Returns each node's origin, and then the model's.
    pub(super) fn place_precisely(&mut self, places: &[DAffine3]) -> Vec<DVec3> {
        let count = self.nodes.len();
        let mut pinned = Vec::from_iter(
            self.nodes.iter().map(|node| node.skin.is_some() || matches!(node.role, NodeRole::Billboard(_))),
        );
        let moved = self.clips.iter().flat_map(|clip| &clip.tracks).map(|track| track.node);
        let joints = self.skins.iter().flat_map(|skin| &skin.joints).map(|&(joint, _)| joint);
        let seats = self.viewpoints.iter().map(|view| view.node).chain(self.lights.iter().map(|light| light.node));
        moved.chain(joints).chain(seats).for_each(|node| pinned[node] = true);

        let boxes =
            Vec::from_iter(self.meshes.iter().map(|mesh| extent(mesh.positions.iter().map(|at| at.as_dvec3()))));
        let mut shifts = Vec::from_iter(boxes.iter().map(|own| origin_of(own.iter().flatten().copied())));
        for (node, _) in self.nodes.iter().zip(&pinned).filter(|(_, pinned)| **pinned) {
            node.mesh.into_iter().for_each(|mesh| shifts[mesh] = DVec3::ZERO);
        }
        for (mesh, shift) in self.meshes.iter_mut().zip(&shifts).filter(|(_, shift)| **shift != DVec3::ZERO) {
            let positions = &mut std::sync::Arc::make_mut(mesh).positions;
            positions.iter_mut().for_each(|at: &mut Vec3| *at = (at.as_dvec3() - *shift).as_vec3());
        }

        // The entries after the nodes' are the model's own.
        let mut contents = Vec::from_iter(self.nodes.iter().map(|node| boxes[node.mesh?]).chain([None]));
        let mut origins = vec![DVec3::ZERO; count + 1];
        for (i, node) in self.nodes.iter().enumerate().rev() {
            let Some(content) = contents[i] else { continue };
            if !pinned[i] {
                origins[i] = node.mesh.map_or_else(|| origin_of(content), |mesh| shifts[mesh]);
            }
            let above = &mut contents[node.parent.unwrap_or(count)];
            *above = extent(corners(content, places[i]).into_iter().chain(above.iter().flatten().copied()));
        }
        origins[count] = origin_of(contents[count].into_iter().flatten());
        self.origin += origins[count];
        for (i, node) in self.nodes.iter_mut().enumerate() {
            let translation = places[i].transform_point3(origins[i]) - origins[node.parent.unwrap_or(count)];
            node.place = DAffine3 { translation, ..places[i] }.as_affine3a();
        }
        for track in self.clips.iter_mut().flat_map(|clip| &mut std::sync::Arc::make_mut(clip).tracks) {
            let node = &self.nodes[track.node];
            track.measure_from(origins[node.parent.unwrap_or(count)]);
            track.rest.translation = node.place.translation.into();
        }
        origins
    }
}
