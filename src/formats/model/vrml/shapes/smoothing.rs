//! Normals from a crease angle.

use std::f32::consts::PI;

use glam::{Vec3, Vec3A};

use super::points::{Outline, Run};

/// Faces on either side of one, in the order of the file, that it is compared with at a point.
const REACH: usize = 64;

/// Zero for a face with no area.
pub fn face_normal(outline: &Outline, run: &Run, anticlockwise: bool) -> Vec3 {
    let at = |corner: &u32| Vec3A::from(outline.positions[*corner as usize]);
    let corners = &outline.corners[run.slots.clone()];
    let first = at(&corners[0]);
    let area: Vec3A = corners[1..].windows(2).map(|edge| (at(&edge[0]) - first).cross(at(&edge[1]) - first)).sum();
    (if anticlockwise { area } else { -area }).normalize_or_zero().into()
}

/// For each slot, the mean normal of the faces at its point that turn from its own by less than `crease`.
pub fn smoothed(outline: &Outline, crease: f32, anticlockwise: bool) -> Vec<Vec3> {
    let mut ends = vec![0_u32; outline.positions.len()];
    let slots = outline.runs.iter().flat_map(|run| run.slots.clone());
    slots.for_each(|slot| ends[outline.corners[slot] as usize] += 1);
    let mut total = 0;
    for end in &mut ends {
        total += std::mem::replace(end, total);
    }
    // Sorted by point: each corner's slot, and its face's normal.
    let mut around = vec![(0_u32, Vec3::ZERO); total as usize];
    for run in &outline.runs {
        let normal = face_normal(outline, run, anticlockwise);
        for slot in run.slots.clone() {
            let end = &mut ends[outline.corners[slot] as usize];
            around[*end as usize] = (slot as u32, normal);
            *end += 1;
        }
    }
    let (least, least_to_mean) = (crease.min(PI).cos(), (crease.min(PI) / 2.0).cos());
    let (mut normals, mut start) = (vec![Vec3::Y; outline.corners.len()], 0);
    for end in ends {
        let faces = &around[std::mem::replace(&mut start, end as usize)..end as usize];
        let mean = faces.iter().map(|face| face.1).sum::<Vec3>().normalize_or(Vec3::Y);
        // Faces within half the angle of their mean are within the whole of each other.
        let smooth = faces.iter().all(|face| face.1.dot(mean) > least_to_mean);
        for (i, &(slot, own)) in faces.iter().enumerate() {
            normals[slot as usize] = if smooth || own == Vec3::ZERO {
                mean
            } else {
                let near = &faces[i.saturating_sub(REACH)..faces.len().min(i + REACH)];
                let sum: Vec3 = near.iter().map(|face| face.1).filter(|other| other.dot(own) >= least).sum();
                // The two sides of a thin sheet cancel.
                if sum.length_squared() > 1e-6 { sum.normalize() } else { own }
            };
        }
    }
    normals
}
