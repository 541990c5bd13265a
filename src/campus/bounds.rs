//! Boxes in space, each as its least and its greatest corner.

use glam::{BVec3, Vec3};

use crate::formats::model::Model;

/// Round what is drawn, from the model's own origin.
pub(crate) fn of(model: &Model) -> Option<[Vec3; 2]> {
    model.stats().bounds.map(|bounds| bounds.map(|corner| (corner - model.origin).as_vec3()))
}

pub fn corners([least, most]: [Vec3; 2]) -> [Vec3; 8] {
    std::array::from_fn(|bits| Vec3::select(BVec3::from_array([1, 2, 4].map(|bit| bits & bit > 0)), most, least))
}

/// The middle of the underside.
pub(crate) fn foot([least, most]: [Vec3; 2]) -> Vec3 {
    least.midpoint(most).with_y(least.y)
}
