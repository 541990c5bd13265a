//! Roofs that are one section drawn straight along the building and cut to its outline.

use glam::{DVec2, Vec3Swizzles};

use super::{
    Job,
    facet::{self, Facet, Profile},
    footprint::span,
    rim::Rim,
    winged,
};
use crate::{formats::style::RoofShape::*, geometry::Detail};

/// The share of a saltbox's width that its long slope covers.
pub const SALTBOX_RIDGE: f64 = 0.68;
/// The share of the gable's height at which a half hip starts.
pub const HALF_HIP_FOOT: f64 = 0.6;

pub fn facets(job: &Job, rim: &Rim) -> Vec<Facet> {
    let fall = job.footprint.fall(job.roof);
    let [back, front] = span(&rim.rings[0], fall);
    let width = front - back;
    // Far away, eaves that are nearly level are made so, which saves the sliver of wall under them.
    let slack = if job.detail == Detail::Far { (0.2 / width).min(0.02) } else { 0.0 };
    let lift = |point: &DVec2| {
        let position = (front - point.dot(fall)) / width;
        point.extend(if (position - position.round()).abs() < slack { position.round() } else { position })
    };
    let points: Facet = rim.rings.iter().flatten().map(lift).collect();
    let sheet = if rim.rings.len() == 1 {
        vec![points]
    } else {
        facet::triangles(&rim.rings).iter().map(|triangle| triangle.map(|i| points[i]).to_vec()).collect()
    };
    let mut facets = facet::bend(sheet, &profile(job, width));

    let (ends, foot): (&[f64], f64) = match job.roof.shape {
        HalfHipped => (&[1.0, -1.0], HALF_HIP_FOOT),
        SideHipped => (&[1.0], 0.0),
        Hipped => (&[1.0, -1.0], 0.0),
        _ => (&[], 0.0),
    };
    for outward in ends.iter().map(|&end| fall.perp() * end) {
        let [far, near] = span(&rim.rings[0], outward);
        let run = (width / 2.0).min(0.35 * (near - far));
        facets = facet::trim(facets, |point| foot + (near - point.dot(outward)) / run);
    }
    facets
}

/// Whether a facet slopes away from the way that the roof faces.
pub fn faces_back(job: &Job, facet: &Facet) -> bool {
    facet::area_vector(facet).xy().dot(job.footprint.fall(job.roof)) < 0.0
}

/// The section from the front eaves to the back ones, `width` metres away.
fn profile(job: &Job, width: f64) -> Profile {
    match job.roof.shape {
        Skillion => vec![[0.0, 0.0], [1.0, 1.0]],
        Saltbox => vec![[0.0, 0.0], [SALTBOX_RIDGE, 1.0], [1.0, 0.0]],
        Sawtooth => {
            // The walls set the count, so that it is the same with eaves and without.
            let [back, front] = span(&job.footprint.rings[0], job.footprint.fall(job.roof));
            let teeth = ((front - back) / (3.0 * job.height).max(4.0)).round().clamp(2.0, 24.0);
            let tooth = |i: u32| [[f64::from(i), 0.0], [f64::from(i) + 0.92, 1.0]];
            let mut section: Profile = (0..teeth as u32).flat_map(tooth).collect();
            let end = section[section.len() - 1][0];
            section.iter_mut().for_each(|point| point[0] /= end);
            section
        }
        _ => {
            let half = winged::half_profile(job, width / 2.0);
            let down = half.iter().rev().skip(1).map(|&[at, height]| [1.0 - at / 2.0, height]);
            half.iter().map(|&[at, height]| [at / 2.0, height]).chain(down).collect()
        }
    }
}
