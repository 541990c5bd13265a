//! Where a square is, from its four corners.

use glam::{DMat2, DMat3, DQuat, DVec2, DVec3, Vec3Swizzles};

use super::{Lens, homography};

/// The corners of a marker whose side is 1.
const CORNERS: [DVec3; 4] =
    [DVec3::new(-0.5, 0.5, 0.0), DVec3::new(0.5, 0.5, 0.0), DVec3::new(0.5, -0.5, 0.0), DVec3::new(-0.5, -0.5, 0.0)];

/// A marker's rotation and position. From the marker to the camera, with the marker's side as the unit of length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MarkerPose {
    pub rotation: DQuat,
    pub translation: DVec3,
}

impl MarkerPose {
    pub fn corners(&self, lens: &Lens) -> [DVec2; 4] {
        CORNERS.map(|corner| lens.project(self.rotation * corner + self.translation))
    }

    /// Out of the paper.
    pub fn normal(&self) -> DVec3 {
        self.rotation * DVec3::Z
    }

    /// The axis times the angle, which is at most a half turn.
    pub(crate) fn rotation_vector(&self) -> DVec3 {
        short_way(self.rotation)
    }

    /// The sum of the squared distances in pixels from its corners to those that were `seen`.
    pub(crate) fn error(&self, seen: &[DVec2; 4], lens: &Lens) -> f64 {
        self.corners(lens).iter().zip(seen).map(|(own, seen)| own.distance_squared(*seen)).sum()
    }

    /// A square looks much the same tilted either way about the line of sight, so there are two answers.
    ///
    /// This is Collins and Bartoli's infinitesimal plane-based pose estimation (IPPE), each answer then refined.
    pub fn both(seen: &[DVec2; 4], lens: &Lens) -> [Self; 2] {
        let rays = seen.map(|pixel| lens.ray(pixel));
        let square = homography::from_unit_square(rays);
        let middle = square * DVec3::new(0.5, 0.5, 1.0);
        let sight = middle.xy() / middle.z;
        // How the picture of a point moves as the point leaves the marker's middle, seen along the line of sight.
        let facing = DMat3::from_quat(DQuat::from_rotation_arc(DVec3::Z, sight.extend(1.0).normalize()));
        let moved = |by: DVec3| by.xy() - sight * by.z;
        let across = DMat2::from_cols(moved(facing.x_axis), moved(facing.y_axis)).inverse();
        let [x, y] = [square.x_axis, -square.y_axis].map(|axis| across * moved(axis) / middle.z);
        // The direction that is not foreshortened gives the distance; the rest of each axis lies along the sight.
        let (xx, yy, xy) = (x.dot(x), y.dot(y), x.dot(y));
        let scale = ((xx + yy + (xx - yy).hypot(2.0 * xy)) / 2.0).sqrt();
        let depth = |squared: f64| (scale * scale - squared).max(0.0).sqrt();
        [1.0, -1.0].map(|way| {
            let (x, y) = (x.extend(way * depth(xx)) / scale, y.extend(way * depth(yy).copysign(-xy)) / scale);
            let rotation = DQuat::from_mat3(&(facing * DMat3::from_cols(x, y, x.cross(y)))).normalize();
            Self { rotation, translation: sight.extend(1.0) / scale }.refined(seen, lens, 0.0)
        })
    }

    /// The nearest pose that best fits `seen`, where turning away from this one costs `stiffness` pixels a radian.
    pub(crate) fn refined(self, seen: &[DVec2; 4], lens: &Lens, stiffness: f64) -> Self {
        const NUDGE: f64 = 1e-6;
        let misses = |pose: &Self| {
            let mut misses = [0.0; 11];
            for (i, corner) in pose.corners(lens).into_iter().enumerate() {
                (corner - seen[i]).write_to_slice(&mut misses[2 * i..]);
            }
            (short_way(pose.rotation * self.rotation.inverse()) * stiffness).write_to_slice(&mut misses[8..]);
            misses
        };
        let dot = |a: &[f64; 11], b: &[f64; 11]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        // Levenberg and Marquardt's method.
        let (mut pose, mut missed, mut damping) = (self, misses(&self), 1e-4);
        for _ in 0..30 {
            let slopes: [[f64; 11]; 6] = std::array::from_fn(|i| {
                let nudged = misses(&pose.moved(std::array::from_fn(|j| if i == j { NUDGE } else { 0.0 })));
                std::array::from_fn(|k| (nudged[k] - missed[k]) / NUDGE)
            });
            let mut normal = slopes.map(|row| slopes.map(|column| dot(&row, &column)));
            (0..6).for_each(|i| normal[i][i] *= 1.0 + damping);
            let next = pose.moved(solve(normal, slopes.map(|row| -dot(&row, &missed))));
            let next_missed = misses(&next);
            let gain = dot(&missed, &missed) - dot(&next_missed, &next_missed);
            if gain > 0.0 {
                (pose, missed, damping) = (next, next_missed, damping / 10.0);
            } else {
                damping *= 30.0;
            }
            if gain.abs() < 1e-8 {
                break;
            }
        }
        pose
    }

    fn moved(&self, by: [f64; 6]) -> Self {
        let rotation = (DQuat::from_scaled_axis(DVec3::from_slice(&by)) * self.rotation).normalize();
        Self { rotation, translation: self.translation + DVec3::from_slice(&by[3..]) }
    }
}

fn short_way(rotation: DQuat) -> DVec3 {
    (if rotation.w < 0.0 { -rotation } else { rotation }).to_scaled_axis()
}

/// Gauss and Jordan's elimination; a positive definite matrix needs no pivoting.
fn solve(mut matrix: [[f64; 6]; 6], mut right: [f64; 6]) -> [f64; 6] {
    for i in 0..6 {
        let pivot = matrix[i];
        for row in (0..6).filter(|&row| row != i) {
            let share = matrix[row][i] / pivot[i];
            matrix[row].iter_mut().zip(pivot).for_each(|(entry, pivot)| *entry -= share * pivot);
            right[row] -= share * right[i];
        }
    }
    std::array::from_fn(|i| right[i] / matrix[i][i])
}
