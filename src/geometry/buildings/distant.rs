//! A building of a few pixels, as a box whose faces share their corners, or at the least as a pyramid.

use geo::Area;
use glam::Vec2;

use super::schemes::Scheme;
use crate::{
    campus::{
        Building, Campus, Rect,
        plane::{at_height, edges},
        seed,
    },
    formats::style::roof::{Ends, Section},
    geometry::{Detail, MeshData, Skin, Vertex},
};

/// Square metres by which the box round an outline may be larger than it.
const SLACK: f32 = 150.0;
/// Pixels across which a box cannot be told from a pyramid.
const SPECK: f32 = 3.0;
/// How much wider than the box a pyramid is, so as to cover as many pixels.
const PYRAMID_SPREAD: f32 = 1.3;
/// Metres by which a pyramid and a box reach below the ground floor, so as not to float over coarse terrain.
const PYRAMID_SINK: f32 = 1.0;
const BOX_SINK: f32 = 3.0;

/// Only the first corner of each triangle has the face's normal and paint, so this needs a shader that reads no other.
/// `pixel` is the least that one covers, in metres.
pub(crate) fn add(mesh: &mut MeshData, campus: &Campus, building: &Building, pixel: f32) {
    if add_box(mesh, building, pixel).is_none() {
        super::add(mesh, campus, building, Detail::Far);
    }
}

fn add_box(mesh: &mut MeshData, building: &Building, pixel: f32) -> Option<()> {
    let [part] = building.built_parts() else { return None };
    let longest = edges(&part.outline).map(|[a, b]| b - a).max_by_key(|edge| edge.length_squared().to_bits())?;
    let (along, roof) = (longest.try_normalize()?, part.roof?);
    let rect = Rect::of_points(edges(&part.outline).map(|[a, _]| Vec2::new(a.dot(along), a.dot(along.perp()))));
    let (area, whole) = (part.outline.unsigned_area() as f32, rect.size().element_product());
    if whole - area > SLACK.max((SPECK * pixel).powi(2)) || part.bottom > 0.0 || !whole.is_normal() {
        return None;
    }
    let (centre, half) = (along.rotate(rect.centre()), rect.size() / 2.0 * (area / whole).sqrt());
    let (along, half) = if half.x >= half.y { (along, half) } else { (along.perp(), Vec2::new(half.y, half.x)) };
    let spec = roof.shape.spec();
    let (eaves, rise) = (building.base + part.eaves, if spec.section == Section::Level { 0.0 } else { roof.height });
    let (wall, cover) =
        (Scheme::of(part, seed::of_id(&building.id)).typical(), Skin::Roof(roof.material).paint(roof.colour));

    let first = mesh.vertices.len() as u32;
    let corners =
        [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|at| centre + along.rotate(half * Vec2::from(at)));
    let outward = [along, along.perp(), -along, -along.perp()];
    let inset = if (spec.section, spec.ends) == (Section::Straight, Ends::Gables) { 0.0 } else { half.y };
    let ridge = [1.0, -1.0].map(|end| centre + along * end * (half.x - inset));
    let mut vertex = |at, y, normal: glam::Vec3, paint| {
        mesh.vertices.push(Vertex {
            position: at_height(at, y),
            normal: normal.normalize(),
            uv: Vec2::ZERO,
            paint,
            openness: 1.0,
        });
    };
    if 2.0 * half.x < SPECK * pixel && part.eaves < SPECK * pixel {
        // Its ends stand for the walls and its sides for the roof.
        for (i, corner) in corners.into_iter().enumerate() {
            let (normal, paint) = if i % 2 == 0 {
                (at_height(outward[i], 0.0), wall)
            } else {
                (at_height(outward[i] * rise, half.y), cover)
            };
            vertex(centre.lerp(corner, PYRAMID_SPREAD), building.base - PYRAMID_SINK, normal, paint);
        }
        vertex(centre, eaves + rise + part.eaves / 2.0, glam::Vec3::Y, cover);
        mesh.triangles.extend((0..4).map(|i| [i, 4, (i + 1) % 4].map(|i| first + i)));
        return Some(());
    }
    (0..4).for_each(|i| vertex(corners[i], building.base - BOX_SINK, at_height(outward[i], 0.0), wall));
    for i in 0..4 {
        let is_gable = rise > 0.0 && inset == 0.0 && i % 2 == 0;
        let (normal, paint) =
            if is_gable { (at_height(outward[i], 0.0), wall) } else { (at_height(outward[i] * rise, half.y), cover) };
        vertex(corners[i], eaves, normal, paint);
    }
    let walls = (0..4).flat_map(|i| [[i, 4 + (i + 1) % 4, (i + 1) % 4], [i, 4 + i, 4 + (i + 1) % 4]]);
    let top: &[[u32; 3]] = if rise > 0.0 {
        ridge.into_iter().for_each(|end| vertex(end, eaves + rise, glam::Vec3::Y, cover));
        &[[4, 8, 5], [5, 8, 9], [5, 9, 6], [6, 9, 7], [7, 9, 8], [7, 8, 4]]
    } else {
        &[[4, 6, 5], [4, 7, 6]]
    };
    mesh.triangles.extend(top.iter().copied().chain(walls).map(|triangle| triangle.map(|i| first + i)));
    Some(())
}
