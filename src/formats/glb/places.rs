//! A node's place as glTF wants it: a scale, a rotation and a translation.

use glam::{Affine3A, DMat3, DQuat, DVec3, Vec3};

use crate::formats::model::NodePose;

/// One stance, or where the place shears, an outer and an inner one that together make it.
pub(crate) fn node_poses(place: Affine3A) -> (Option<NodePose>, NodePose) {
    let (matrix, translation) = (place.as_daffine3().matrix3, place.translation.into());
    let inner = unshearing(matrix);
    let (rotation, scale) = split(matrix * inner);
    let outer = NodePose { scale, rotation: rotation.as_quat(), translation, weights: Vec::new() };
    if inner == DMat3::IDENTITY {
        return (None, outer);
    }
    (
        Some(outer),
        NodePose { rotation: DQuat::from_mat3(&inner.transpose()).normalize().as_quat(), ..NodePose::default() },
    )
}

/// The rotation that, applied first, leaves the matrix's columns square to each other; by Jacobi's method.
fn unshearing(matrix: DMat3) -> DMat3 {
    let mut turn = DMat3::IDENTITY;
    for (i, j) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(24) {
        let [a, b] = [i, j].map(|column| matrix * turn.col(column));
        if a.dot(b).abs() > 2e-6 * a.length() * b.length() {
            let (sin, cos) = (0.5 * (2.0 * a.dot(b)).atan2(a.length_squared() - b.length_squared())).sin_cos();
            let [a, b] = [i, j].map(|column| turn.col(column));
            (*turn.col_mut(i), *turn.col_mut(j)) = (a * cos + b * sin, b * cos - a * sin);
        }
    }
    turn
}

/// The rotation and scale of a matrix with square columns, of which any may be zero.
fn split(matrix: DMat3) -> (DQuat, Vec3) {
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| matrix.col(b).length().total_cmp(&matrix.col(a).length()));
    let [first, second, third] = order;
    let mut axes = [DVec3::ZERO; 3];
    axes[first] = matrix.col(first).normalize_or(DVec3::AXES[first]);
    let across = |line: DVec3| line.reject_from_normalized(axes[first]).try_normalize();
    let is_lost = matrix.col(second).length() <= 1e-9 * matrix.col(first).length();
    let found = if is_lost { None } else { across(matrix.col(second)) };
    axes[second] = found.unwrap_or_else(|| axes[first].any_orthonormal_vector());
    axes[third] = axes[(third + 1) % 3].cross(axes[(third + 2) % 3]);
    let scale = DVec3::from([0, 1, 2].map(|i| matrix.col(i).dot(axes[i])));
    (DQuat::from_mat3(&DMat3::from_cols(axes[0], axes[1], axes[2])).normalize(), scale.map(shortened).as_vec3())
}

/// Drops what is only rounding from a number that had few digits, since thousands of trees are placed.
fn shortened(number: f64) -> f64 {
    let short = (number * 1e4).round() / 1e4;
    if (short - number).abs() <= 1e-6 * number.abs() { short } else { number }
}
