//! What joins the edge of a pitched roof to the walls: fascia, soffit and gable.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    PALE_TRIM, RoofBuilder,
    facet::{self, Facet},
    mesher::RoofMesher,
    rim::Rim,
};
use crate::{formats::style::RoofMaterial, geometry::Skin};

/// The share of the sky's light that reaches under the eaves.
const SOFFIT_OPENNESS: f32 = 0.7;
/// Metres within which two points are one.
const SAME: f64 = 1e-5;

pub(crate) fn close(mesher: &mut RoofMesher, builder: &RoofBuilder, rim: &Rim, facets: &[Facet], fascia: f64) {
    let is_boarded = matches!(builder.roof.material, RoofMaterial::Tiles | RoofMaterial::Slate);
    let trim = Skin::Plain.paint(if is_boarded { PALE_TRIM } else { builder.roof.colour.scaled(0.85) });
    let (mut edge, mut tops, mut gable) = (Vec::new(), Vec::new(), Vec::new());
    rim.for_each_side(&builder.footprint, |side, walls| {
        find_edge(facets, side, &mut edge);
        if edge.len() < 2 {
            return;
        }
        edge.iter_mut().for_each(|point| point.z -= fascia);
        if fascia > 0.0 {
            for &[a, b] in edge.array_windows() {
                mesher.face(&[a, b, b + DVec3::Z * fascia, a + DVec3::Z * fascia], trim);
            }
        }

        let along = (side[1] - side[0]).normalize();
        // A wall stops level with the edge outside it, or lower where the roof falls away inwards.
        let top = |point: DVec2, height: f64| {
            let roof = (rim.offset > 0.0 && height > SAME).then(|| facet::height_at(facets, point)).flatten();
            point.extend(roof.map_or(height, |roof| height.min(roof - fascia)).max(0.0))
        };
        tops.clear();
        tops.push(top(walls[0], edge[0].z));
        for (index, &[a, b]) in walls.array_windows().enumerate() {
            let start = tops.len() - 1;
            let [from, to] = [a, b].map(|end| end.dot(along));
            for point in &edge[1..edge.len() - 1] {
                let at = point.xy().dot(along);
                if from + SAME < at && at < to - SAME {
                    tops.push(top(a.lerp(b, (at - from) / (to - from)), point.z));
                }
            }
            let is_last = index + 2 == walls.len();
            tops.push(top(b, if is_last { edge[edge.len() - 1].z } else { height_along(&edge, along, to) }));
            add_gable(mesher, builder, &tops[start..], &mut gable);
        }

        if rim.offset > 0.0 {
            mesher.strip([&edge, &tops], along, trim).iter_mut().for_each(|vertex| vertex.openness = SOFFIT_OPENNESS);
        } else if walls.len() > 2 {
            mesher
                .strip([&edge, &tops], along, builder.cover)
                .iter_mut()
                .for_each(|vertex| vertex.normal = glam::Vec3::Y);
        }
    });
}

/// Collects the facets' points that lie over a side of the rim, in order along it.
fn find_edge(facets: &[Facet], [a, b]: [DVec2; 2], edge: &mut Vec<DVec3>) {
    let (along, length) = (b - a).normalize_and_length();
    let distance = |point: &DVec3| (point.xy() - a).dot(along);
    let is_over = |point: &&DVec3| {
        along.perp_dot(point.xy() - a).abs() < 1e-8 && (-SAME..length + SAME).contains(&distance(point))
    };
    edge.clear();
    edge.extend(facets.iter().flatten().filter(is_over));
    edge.sort_unstable_by(|p, q| distance(p).total_cmp(&distance(q)));
    edge.dedup_by(|p, q| distance(p) - distance(q) < SAME);
}

/// The height of the edge where it has come `distance` along.
fn height_along(edge: &[DVec3], along: DVec2, distance: f64) -> f64 {
    let next = edge.partition_point(|point| point.xy().dot(along) < distance).clamp(1, edge.len() - 1);
    let [a, b] = [edge[next - 1], edge[next]];
    a.lerp(b, ((distance - a.xy().dot(along)) / (b - a).xy().dot(along)).clamp(0.0, 1.0)).z
}

/// Carries one straight wall up from the eaves to `tops`.
fn add_gable(mesher: &mut RoofMesher, builder: &RoofBuilder, tops: &[DVec3], corners: &mut Vec<DVec3>) {
    // Where the roof comes down to the eaves, as between teeth, one gable ends and the next begins.
    let mut start = 0;
    for end in (1..tops.len()).filter(|&end| tops[end].z <= SAME || end + 1 == tops.len()) {
        corners.clear();
        corners.extend([tops[start].with_z(0.0), tops[end].with_z(0.0)]);
        corners.extend(tops[start..=end].iter().rev().filter(|point| point.z > SAME));
        if corners.len() > 2 {
            mesher.face(corners, builder.wall);
        }
        start = end;
    }
}
