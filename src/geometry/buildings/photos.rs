//! Walls that wear photos.

use glam::Vec2;
use image::RgbaImage;

use super::{context::WallContext, facade::wall_lines, frame::pictured};
use crate::{
    campus::{
        Building, BuildingPart, Campus,
        plane::{distance_to_segment, edges, outward},
    },
    formats::style::Colour,
    geometry::{Detail, MeshData, Paint, Skin},
};

/// Metres before the wall that a photo hangs, and that the wall may lie from where the photo was put.
const LIFT: f32 = 0.06;
const FARTHEST: f32 = 6.0;
const UNTINTED: Paint = Skin::Door.paint(Colour::hex(0xffffff));

/// A photo for one of a building's walls, or for them all.
pub(crate) struct FacadePhoto {
    /// A point on the one wall that it is stretched over. With none, it is repeated along every wall.
    pub(crate) wall: Option<Vec2>,
    pub(crate) picture: RgbaImage,
}

/// A wall from corner to corner, and from the ground to the eaves.
#[derive(PartialEq)]
pub(crate) struct WallExtent {
    points: Vec<Vec2>,
    heights: [f32; 2],
}

impl WallExtent {
    /// Its width and height in metres.
    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.points.array_windows().map(|[a, b]| a.distance(*b)).sum(), self.heights[1] - self.heights[0])
    }
}

fn walled(building: &Building) -> impl Iterator<Item = &BuildingPart> {
    building.built_parts().iter().filter(|part| !part.canopy)
}

/// The wall nearest to a point; of several that lie one above another, the tallest.
pub(crate) fn wall_near(campus: &Campus, building: &Building, point: Vec2) -> Option<WallExtent> {
    let distance =
        |line: &[Vec2]| line.array_windows().map(|&edge| distance_to_segment(point, edge)).fold(f32::MAX, f32::min);
    let walls =
        walled(building).flat_map(|part| wall_lines(&part.outline).map(move |line| (distance(&line), part, line)));
    let near = walls.filter(|(distance, ..)| *distance < FARTHEST);
    let (_, part, points) = near
        .min_by_key(|(distance, part, _)| ((distance * 10.0) as u32, (-100.0 * (part.eaves - part.bottom)) as i32))?;
    let ground = points.iter().map(|&at| campus.terrain.height(at)).sum::<f32>() / points.len() as f32;
    let top = building.base + part.eaves;
    let bottom = if part.bottom > 0.0 { building.base + part.bottom } else { ground.min(top - 1.0) };
    Some(WallExtent { points, heights: [bottom, top] })
}

/// The building, with blank walls under the photos, and the faces that each of those covers.
pub(crate) fn with_photos(
    campus: &Campus,
    building: &Building,
    detail: Detail,
    photos: &[FacadePhoto],
) -> (MeshData, Vec<MeshData>) {
    let mut context = WallContext::new(campus, building, detail);
    let mut faces = vec![MeshData::default(); photos.len()];
    // Those of one wall come first, and a later one for a wall takes the place of an earlier.
    let mut order: Vec<usize> = (0..photos.len()).rev().collect();
    order.sort_by_key(|&i| photos[i].wall.is_none());
    for i in order {
        let mut covered = Vec::new();
        let mut cover = |edge: [Vec2; 2], heights, u| {
            if !context.is_photographed(edge[0].midpoint(edge[1])) {
                pictured(&mut faces[i], edge.map(|end| end + outward(edge) * LIFT), heights, UNTINTED, u, [1.0, 0.0]);
                covered.push(edge);
            }
        };
        if let Some(wall) = photos[i].wall.and_then(|point| wall_near(campus, building, point)) {
            let (mut left, length) = (1.0, wall.size().x);
            for &edge in wall.points.array_windows::<2>() {
                let right = left;
                left -= edge[0].distance(edge[1]) / length;
                cover(edge, wall.heights, [left, right]);
            }
        }
        let aspect = photos[i].picture.width() as f32 / photos[i].picture.height() as f32;
        for part in walled(building).filter(|_| photos[i].wall.is_none()) {
            for edge in edges(&part.outline) {
                let fits = edge[0].distance(edge[1]) / ((part.eaves - part.bottom) * aspect);
                let u = if fits.round() > 1.0 {
                    [0.0, fits.round()]
                } else {
                    [-0.5, 0.5].map(|side| 0.5 + side * fits.min(1.0))
                };
                cover(edge, [part.bottom, part.eaves].map(|height| building.base + height), u);
            }
        }
        context.photographed.extend(covered);
    }
    let mut mesh = MeshData::default();
    super::add_in(&mut mesh, campus, &context);
    (mesh, faces)
}
