//! Roofs that are one section drawn straight along the building and cut to its outline.

use glam::{DVec2, Vec3Swizzles};

use super::{
    RoofBuilder,
    facet::{self, Facet, Profile},
    footprint::span,
    rim::Rim,
    winged,
};
use crate::{
    formats::style::roof::{Ends, Section},
    geometry::Detail,
};

/// The share of a saltbox's width that its long slope covers.
pub(crate) const SALTBOX_RIDGE: f64 = 0.68;
/// The share of the gable's height at which a half hip starts.
pub(crate) const HALF_HIP_FOOT: f64 = 0.6;
/// Far away, a corner this many metres from an eave, and within this share of the width, is put on it.
const FAR_LEVELLING: f64 = 0.2;
const FAR_LEVELLING_SHARE: f64 = 0.02;

pub(crate) fn facets(builder: &RoofBuilder, rim: &Rim) -> Vec<Facet> {
    let fall = builder.footprint.fall(builder.roof);
    let [back, front] = span(&rim.rings[0], fall);
    let width = front - back;
    // Far away, eaves that are nearly level are made so, which saves the sliver of wall under them.
    let slack = if builder.detail == Detail::Far { (FAR_LEVELLING / width).min(FAR_LEVELLING_SHARE) } else { 0.0 };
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
    let mut facets = facet::bend(sheet, &profile(builder, width));

    let (ends, foot): (&[f64], f64) = match builder.spec.ends {
        Ends::HalfHips => (&[1.0, -1.0], HALF_HIP_FOOT),
        Ends::OneHip => (&[1.0], 0.0),
        Ends::Hips => (&[1.0, -1.0], 0.0),
        Ends::Sheer | Ends::Gables | Ends::Wrapped => (&[], 0.0),
    };
    for outward in ends.iter().map(|&end| fall.perp() * end) {
        let [far, near] = span(&rim.rings[0], outward);
        let run = (width / 2.0).min(0.35 * (near - far));
        facets = facet::trim(facets, |point| foot + (near - point.dot(outward)) / run);
    }
    facets
}

/// Whether a facet slopes away from the way that the roof faces.
pub(crate) fn faces_back(builder: &RoofBuilder, facet: &Facet) -> bool {
    facet::area_vector(facet).xy().dot(builder.footprint.fall(builder.roof)) < 0.0
}

/// The section from the front eaves to the back ones, `width` metres away.
fn profile(builder: &RoofBuilder, width: f64) -> Profile {
    match builder.spec.section {
        Section::OneSlope => vec![[0.0, 0.0], [1.0, 1.0]],
        Section::OffCentre => vec![[0.0, 0.0], [SALTBOX_RIDGE, 1.0], [1.0, 0.0]],
        Section::Teeth => {
            // The walls set the count, so that it is the same with eaves and without.
            let [back, front] = span(&builder.footprint.rings[0], builder.footprint.fall(builder.roof));
            let teeth = ((front - back) / (3.0 * builder.height).max(4.0)).round().clamp(2.0, 24.0);
            let tooth = |i: u32| [[f64::from(i), 0.0], [f64::from(i) + 0.92, 1.0]];
            let mut section: Profile = (0..teeth as u32).flat_map(tooth).collect();
            let end = section[section.len() - 1][0];
            section.iter_mut().for_each(|point| point[0] /= end);
            section
        }
        Section::Level | Section::Straight | Section::Kinked | Section::SteepFoot | Section::Arc => {
            let half = winged::half_profile(builder, width / 2.0);
            let down = half.iter().rev().skip(1).map(|&[at, height]| [1.0 - at / 2.0, height]);
            half.iter().map(|&[at, height]| [at / 2.0, height]).chain(down).collect()
        }
    }
}
