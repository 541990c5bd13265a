//! Roofs that follow each wing of a building, over its straight skeleton.

use glam::{DVec3, Vec3Swizzles};

use super::{
    RoofBuilder,
    facet::{self, Facet, Profile},
    footprint::{extent, pairs},
    radial, ridged,
    rim::Rim,
    skeleton,
};
use crate::formats::style::roof::{Ends, Section};

/// Metres across the narrowest end that gets a gable.
const NARROWEST_GABLE: f64 = 2.0;

/// None where one straight ridge suits the outline better.
pub(crate) fn facets(builder: &RoofBuilder, rim: &Rim) -> Option<Vec<Facet>> {
    let RoofBuilder { footprint, roof, spec, .. } = builder;
    let fall = footprint.fall(roof);
    let is_block = |fill: f64| footprint.rings.len() == 1 && footprint.fill > fill;
    let is_convex = rim.rings.len() == 1 && facet::is_convex(&rim.rings[0]);
    let has_gables = spec.has_gables();
    let is_aimed = roof.across || roof.direction.is_some();
    let runs_across = || extent(&rim.rings[0], fall) > 1.05 * extent(&rim.rings[0], fall.perp());
    let has_one_ridge = match spec.ends {
        Ends::Sheer => true,
        Ends::Wrapped => false,
        Ends::Hips => is_aimed && is_block(0.9) && runs_across(),
        Ends::Gables | Ends::HalfHips | Ends::OneHip => is_convex || is_block(if is_aimed { 0.75 } else { 0.9 }),
    };
    if has_one_ridge {
        return None;
    }

    let mut faces = skeleton::faces(&rim.rings)?;
    faces.iter_mut().for_each(drop_idle_points);
    if spec.section == Section::OffCentre {
        let lean = fall * (1.0 - 2.0 * ridged::SALTBOX_RIDGE);
        faces.iter_mut().flatten().for_each(|point| *point += (lean * point.z).extend(0.0));
    }
    if has_gables && raise_gables(builder, rim, &mut faces) == 0 && is_block(0.75) {
        return None;
    }
    faces.retain(|face| face.len() > 2);
    let depth = faces.iter().flatten().fold(1e-9, |depth, point| point.z.max(depth));
    faces.iter_mut().flatten().for_each(|point| point.z /= depth);
    Some(facet::bend(faces, &half_profile(builder, depth)))
}

/// The section from the eaves to a ridge `depth` metres in.
pub(crate) fn half_profile(builder: &RoofBuilder, depth: f64) -> Profile {
    match builder.spec.section {
        Section::Kinked => vec![[0.0, 0.0], [0.33, 0.64], [1.0, 1.0]],
        Section::SteepFoot => vec![[0.0, 0.0], [(0.28 * builder.height / depth).clamp(0.02, 0.35), 0.75], [1.0, 1.0]],
        Section::Arc => radial::arc(builder).iter().map(|&[out, up]| [1.0 - out, up]).collect(),
        Section::Level | Section::Straight | Section::OneSlope | Section::OffCentre | Section::Teeth => {
            vec![[0.0, 0.0], [1.0, 1.0]]
        }
    }
}

/// Removes the points above the eaves that add nothing to a face: doubles, and those on a line or a needle.
fn drop_idle_points(face: &mut Facet) {
    let is_idle = |face: &Facet, i: usize| {
        let [a, b, c] = [i - 1, i, (i + 1) % face.len()].map(|i| face[i].xy());
        // Welding can push one side of a needle through the other.
        let width = if (b - a).dot(c - b) < 0.0 { 3e-3 } else { 3e-4 };
        (b - a).perp_dot(c - b).abs() < width * a.distance(c).max(a.distance(b))
    };
    while let Some(i) = (2..face.len()).find(|&i| is_idle(face, i)) {
        face.remove(i);
    }
}

/// Turns the hip at the end of each wing into a gable, and returns how many there are.
fn raise_gables(builder: &RoofBuilder, rim: &Rim, faces: &mut [Facet]) -> usize {
    let along = |face: usize| (faces[face][1] - faces[face][0]).xy();
    let (mut ends, mut first) = (Vec::new(), 0);
    for ring in &rim.rings {
        for (i, [a, b]) in pairs(ring).enumerate() {
            let [before, end, after] = [ring.len() - 1, 0, 1].map(|step| first + (i + step) % ring.len());
            let [left, right] = [before, after].map(|face| along(face).normalize());
            let is_square = left.perp_dot((b - a).normalize()) > 0.7 && (b - a).normalize().perp_dot(right) > 0.7;
            if faces[end].len() == 3 && is_square && left.dot(right) < -0.85 && a.distance(b) > NARROWEST_GABLE {
                ends.push([before, end, after]);
            }
        }
        first += ring.len();
    }
    ends.sort_by(|a, b| along(a[1]).length().total_cmp(&along(b[1]).length()));
    if builder.spec.ends == Ends::OneHip && ends.len() > 1 {
        ends.pop();
    }
    ends.retain(|&end| raise_gable(faces, end, builder.spec.ends).is_some());
    faces.iter_mut().for_each(drop_idle_points);
    ends.len()
}

/// Carries the two slopes beside a triangular hip on to its wall.
fn raise_gable(faces: &mut [Facet], [before, end, after]: [usize; 3], ends: Ends) -> Option<()> {
    let &[a, b, apex] = faces[end].as_slice() else { return None };
    let meets = |point: &&DVec3| point.distance(apex) < 5e-3;
    faces[before].get(2).filter(meets)?;
    faces[after].last().filter(meets)?;
    let height_on = |face: &Facet, point: DVec3| {
        let depth = |point: DVec3| (face[1] - face[0]).xy().perp_dot((point - face[0]).xy());
        Some(apex.z * depth(point) / depth(apex)).filter(|&height| face[0].z == 0.0 && height > 0.0)
    };
    let (rise, fall) = (height_on(&faces[before], b)?, height_on(&faces[after], a)?);
    let share = fall / (rise + fall);
    let peak = a.lerp(b, share).with_z(rise * share);
    if ends == Ends::HalfHips {
        let [left, right, ridge] = [a, b, apex].map(|point| point.lerp(peak, ridged::HALF_HIP_FOOT));
        faces[before].splice(2..2, [left, ridge]);
        faces[after].extend([ridge, right]);
        faces[end] = vec![left, right, ridge];
    } else {
        faces[before].insert(2, peak);
        faces[after].push(peak);
        faces[end].clear();
    }
    Some(())
}
