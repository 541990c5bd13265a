//! Normals from a crease angle.

use std::f32::consts::PI;

use glam::Vec3;

use super::points::{IndexRun, IndexedPoints};

/// Faces on either side of one, in the order of the file, that it is compared with at a point.
const REACH: usize = 64;

/// None for a vector so short that its square loses precision.
#[inline]
pub(crate) fn unit(vector: Vec3) -> Option<Vec3> {
    let square = vector.length_squared();
    square.is_normal().then(|| vector * square.sqrt().recip())
}

/// Zero for a face with no area.
#[inline]
pub(crate) fn face_normal(outline: &IndexedPoints, run: &IndexRun, anticlockwise: bool) -> Vec3 {
    let corners = &outline.corners[run.slots()];
    let first = outline.positions[corners[0] as usize];
    let (mut area, mut from) = (Vec3::ZERO, outline.positions[corners[1] as usize] - first);
    for &corner in &corners[2..] {
        let to = outline.positions[corner as usize] - first;
        (area, from) = (area + from.cross(to), to);
    }
    unit(if anticlockwise { area } else { -area }).unwrap_or_default()
}

/// At each corner, the mean normal of the faces at its point that turn from its own by less than the crease angle.
pub(crate) struct Smoothing {
    faces: Vec<Vec3>,
    /// Of all the faces at each point.
    means: Vec<Vec3>,
    /// Where each point's faces begin in `around`. Only a point on a crease has any.
    starts: Vec<u32>,
    around: Vec<u32>,
    least_cosine: f32,
}

impl Smoothing {
    pub(crate) fn new(outline: &IndexedPoints, crease: f32, anticlockwise: bool) -> Self {
        let points = outline.positions.len();
        let (mut faces, mut means) = (Vec::with_capacity(outline.runs.len()), vec![Vec3::ZERO; points]);
        let mut starts = vec![0_u32; points + 1];
        for run in &outline.runs {
            let normal = face_normal(outline, run, anticlockwise);
            faces.push(normal);
            for &point in &outline.corners[run.slots()] {
                means[point as usize] += normal;
                starts[point as usize] += 1;
            }
        }
        means.iter_mut().for_each(|mean| *mean = unit(*mean).unwrap_or(Vec3::Y));
        // Faces within half the angle of their mean are within the whole of each other.
        let (least_to_mean, mut creased) = ((crease.min(PI) / 2.0).cos(), vec![false; points + 1]);
        for (run, normal) in outline.runs.iter().zip(&faces) {
            for &point in &outline.corners[run.slots()] {
                creased[point as usize] |= normal.dot(means[point as usize]) <= least_to_mean;
            }
        }
        let mut total = 0;
        for (start, &creased) in starts.iter_mut().zip(&creased) {
            total += if creased { *start } else { 0 };
            *start = total;
        }
        let mut around = vec![0; total as usize];
        for (face, run) in outline.runs.iter().enumerate().rev().take_while(|_| total > 0) {
            for &point in &outline.corners[run.slots()] {
                if creased[point as usize] {
                    starts[point as usize] -= 1;
                    around[starts[point as usize] as usize] = face as u32;
                }
            }
        }
        Self { faces, means, starts, around, least_cosine: crease.min(PI).cos() }
    }

    #[inline]
    pub(crate) fn is_creased(&self, point: usize) -> bool {
        self.starts[point] != self.starts[point + 1]
    }

    #[inline]
    pub(crate) fn normal(&self, face: usize, point: usize) -> Vec3 {
        let mut around = &self.around[self.starts[point] as usize..self.starts[point + 1] as usize];
        let own = self.faces[face];
        if around.is_empty() || own == Vec3::ZERO {
            return self.means[point];
        }
        if around.len() > REACH {
            let rank = around.partition_point(|&other| (other as usize) < face);
            around = &around[rank.saturating_sub(REACH)..around.len().min(rank + REACH)];
        }
        let mut sum = Vec3::ZERO;
        for &other in around {
            let other = self.faces[other as usize];
            sum += if other.dot(own) >= self.least_cosine { other } else { Vec3::ZERO };
        }
        // The two sides of a thin sheet cancel.
        if sum.length_squared() > 1e-6 { sum.normalize() } else { own }
    }
}
