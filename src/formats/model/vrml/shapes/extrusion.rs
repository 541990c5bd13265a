//! Extrusion.

use anyhow::Result;
use glam::{DMat3, DQuat, DVec2, DVec3};

use super::{MeshOptions, Mesher, faces::Faces};
use crate::formats::model::{
    Mesh,
    vrml::tree::{Node, rotation},
};

const SQUARE: [[f64; 2]; 5] = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
const UPRIGHT: [[f64; 3]; 2] = [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

pub(crate) fn extrusion(mesher: &mut Mesher, node: &Node, wanted: MeshOptions) -> Result<Mesh> {
    let section = node.get("crossSection").map_or(&SQUARE[..], |_| node.tuples("crossSection"));
    let spine = node.get("spine").map_or(&UPRIGHT[..], |_| node.tuples("spine"));
    if section.len() < 2 || spine.len() < 2 {
        return Ok(Mesh::default());
    }
    mesher.spend(section.len().saturating_mul(spine.len()).saturating_mul(5))?;
    let section: Vec<DVec2> = section.iter().map(|&point| point.into()).collect();
    let spine: Vec<DVec3> = spine.iter().map(|&point| point.into()).collect();
    let points = swept(node, &section, &spine);

    // Where the surface closes, both sides use the same points, so that it is shaded smoothly there.
    let (width, last) = (section.len(), spine.len() - 1);
    let columns = if section[0] == section[width - 1] { width - 1 } else { width };
    let rings = if points[..width] == points[last * width..] { last } else { last + 1 };
    let point = |ring: usize, column: usize| (ring % rings * width + column % columns) as i32;
    let (mut index, mut uv_index) = (Vec::new(), Vec::new());
    for (ring, column) in (0..last).flat_map(|ring| (1..width).map(move |column| (ring, column))) {
        let corners = [(ring, column - 1), (ring, column), (ring + 1, column), (ring + 1, column - 1)];
        index.extend(corners.map(|(ring, column)| point(ring, column)).into_iter().chain([-1]));
        uv_index.extend(corners.map(|(ring, column)| (ring * width + column) as i32).into_iter().chain([-1]));
    }
    for (cap, ring) in [("beginCap", 0), ("endCap", last)] {
        if node.flag(cap, true) {
            let order = (0..columns).map(|column| if ring == 0 { columns - 1 - column } else { column });
            index.extend(order.clone().map(|column| point(ring, column)).chain([-1]));
            uv_index.extend(order.map(|column| (points.len() + column) as i32).chain([-1]));
        }
    }
    let uvs = if wanted.uvs { texture_coordinates(&section, &spine) } else { Vec::new() };
    Faces { points: &points, index: &index, uvs: &uvs, uv_index: &uv_index }.mesh(mesher, node, wanted)
}

/// The cross-section at each point of the spine.
fn swept(node: &Node, section: &[DVec2], spine: &[DVec3]) -> Vec<[f64; 3]> {
    let (scales, turns) = (node.tuples::<2>("scale"), node.tuples("orientation"));
    let mut stations = spine.to_vec();
    stations.dedup();
    let (frames, mut station) = (frames(&stations), 0);
    let mut points = Vec::with_capacity(section.len() * spine.len());
    for (ring, &centre) in spine.iter().enumerate() {
        station += usize::from(centre != stations[station]);
        let scale = scales.get(ring).or(scales.last()).map_or(DVec2::ONE, |&scale| scale.into());
        let turn = turns.get(ring).or(turns.last()).map_or(DQuat::IDENTITY, |&turn| rotation(turn));
        let frame = frames[station] * DMat3::from_quat(turn);
        let scaled = section.iter().map(|&point| point * scale);
        points.extend(scaled.map(|point| (centre + frame.x_axis * point.x + frame.z_axis * point.y).to_array()));
    }
    points
}

/// The standard's spine-aligned planes, for points of which no two in a row are the same.
fn frames(spine: &[DVec3]) -> Vec<DMat3> {
    let last = spine.len() - 1;
    let closed = last > 1 && spine[0] == spine[last];
    let arms = |i: usize| {
        let (before, after) =
            if closed && i.is_multiple_of(last) { (last - 1, 1) } else { (i.max(1) - 1, last.min(i + 1)) };
        (spine[before] - spine[i], spine[after] - spine[i])
    };
    let bend = |i: usize| {
        let (back, ahead) = arms(i);
        // Rounded points on a straight line would otherwise twist it at random.
        let across = ahead.normalize_or_zero().cross(back.normalize_or_zero());
        (across.length() > 1e-5).then(|| across.normalize())
    };
    let Some(mut z) = (0..=last).find_map(bend) else {
        let along = arms(0).1.normalize_or(DVec3::Y);
        let turn = if along == DVec3::NEG_Y {
            DQuat::from_xyzw(0.0, 0.0, 1.0, 0.0)
        } else {
            DQuat::from_rotation_arc(DVec3::Y, along)
        };
        return vec![DMat3::from_quat(turn); spine.len()];
    };
    let mut y = DVec3::Y;
    let frame = |i: usize| {
        let (back, ahead) = arms(i);
        y = (ahead - back).normalize_or(y);
        z = bend(i).map_or(z, |bend| if bend.dot(z) < 0.0 { -bend } else { bend });
        DMat3::from_cols(y.cross(z), y, z)
    };
    (0..=last).map(frame).collect()
}

/// For each point of the sides, and then for each of a cap.
fn texture_coordinates(section: &[DVec2], spine: &[DVec3]) -> Vec<[f64; 2]> {
    let around = shares(section.windows(2).map(|edge| edge[0].distance(edge[1])));
    let along = shares(spine.windows(2).map(|edge| edge[0].distance(edge[1])));
    let least = section.iter().copied().fold(DVec2::INFINITY, DVec2::min);
    let side = section.iter().map(|&point| (point - least).max_element()).fold(f64::MIN_POSITIVE, f64::max);
    let sides = along.iter().flat_map(|&t| around.iter().map(move |&s| [s, t]));
    sides.chain(section.iter().map(|&point| ((point - least) / side).to_array())).collect()
}

/// From 0 to 1, at the ends of these lengths.
fn shares(lengths: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let whole = lengths.clone().sum::<f64>().max(f64::MIN_POSITIVE);
    let passed = |sum: &mut f64, length: f64| {
        *sum += length;
        Some(*sum / whole)
    };
    [0.0].into_iter().chain(lengths).scan(0.0, passed).collect()
}
