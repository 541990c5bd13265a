//! The mesh of one tile.

use glam::{IVec2, Vec2, Vec3};

use crate::campus::{Rect, Terrain, plane::at_height};

/// The most cells along a tile's side.
const FINEST: f32 = 32.0;
/// The height error that a coarser mesh may have, as a share of the tile's side: well under a pixel.
const TOLERANCE: f32 = 0.0005;

#[derive(Clone, Copy, Debug)]
pub struct GroundVertex {
    pub position: Vec3,
    /// Its heights on the tile twice and four times as large, which it sinks to with distance.
    pub coarser: [f32; 2],
    pub normal: Vec3,
    /// From 0 to 1 across the tile.
    pub uv: Vec2,
}

/// The height at `point` of the terrain as drawn with cells `cell` metres wide.
fn height_with(terrain: &Terrain, cell: f32, point: Vec2) -> f32 {
    if cell <= terrain.cell {
        return terrain.height(point);
    }
    let corner = (point / cell).floor();
    let within = point / cell - corner;
    let side = if within.x > within.y { Vec2::X } else { Vec2::Y };
    let [near, middle, far] = [Vec2::ZERO, side, Vec2::ONE].map(|step| terrain.height((corner + step) * cell));
    near + (middle - near) * within.max_element() + (far - middle) * within.min_element()
}

/// A grid no finer than its error needs, with a skirt that hides any crack beside a coarser neighbour.
pub fn relief(terrain: &Terrain, tile: Rect) -> (Vec<GroundVertex>, Vec<[u32; 3]>) {
    let size = tile.size().x;
    let finest = (size / FINEST).max(terrain.cell).min(size / 4.0);
    let lattice = |cell: f32| {
        let side = (size / cell) as i32 + 1;
        (0..side * side).map(move |i| tile.min + IVec2::new(i % side, i / side).as_vec2() * cell)
    };
    let close_enough = |&cell: &f32| {
        lattice(finest)
            .all(|point| (height_with(terrain, cell, point) - terrain.height(point)).abs() < size * TOLERANCE)
    };
    let cell = [4.0, 8.0, 16.0].map(|cells| size / cells).into_iter().find(close_enough).unwrap_or(finest).max(finest);

    let mut vertices: Vec<GroundVertex> = lattice(cell)
        .map(|point| GroundVertex {
            position: at_height(point, terrain.height(point)),
            coarser: [2.0, 4.0].map(|times| height_with(terrain, size * times / FINEST, point)),
            normal: terrain.normal(point, finest.max(3.0)),
            uv: (point - tile.min) / size,
        })
        .collect();
    let cells = (size / cell) as u32;
    let index = |x: u32, z: u32| z * (cells + 1) + x;
    let mut triangles = Vec::new();
    for (x, z) in (0..cells * cells).map(|i| (i % cells, i / cells)) {
        let (near, far) = (index(x, z), index(x + 1, z + 1));
        triangles.extend([[near, far, index(x + 1, z)], [near, index(x, z + 1), far]]);
    }

    let rim = (0..=4 * cells).map(|i| {
        let (along, back) = (i % cells, cells - i % cells);
        [index(along, 0), index(cells, along), index(back, cells), index(0, back)][(i / cells % 4) as usize]
    });
    let mut previous = None;
    for top in rim {
        let (vertex, drop) = (vertices[top as usize], size * 0.02);
        let hem = vertices.len() as u32;
        let position = vertex.position - Vec3::Y * drop;
        vertices.push(GroundVertex { position, coarser: vertex.coarser.map(|y| y - drop), ..vertex });
        if let Some(before) = previous.replace(top) {
            triangles.extend([[before, top, hem], [before, hem, hem - 1]]);
        }
    }
    (vertices, triangles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_finest_tile_is_the_ground_that_one_walks_on() {
        let heights = (0..400).map(|i| (i as f32 * 1.7).sin()).collect();
        let terrain = Terrain { cell: 2.0, first: IVec2::ZERO, size: IVec2::splat(20), heights };
        let (vertices, triangles) = relief(&terrain, Rect { min: Vec2::ZERO, max: Vec2::splat(32.0) });
        for triangle in &triangles[..2 * 16 * 16] {
            let middle = triangle.iter().map(|&i| vertices[i as usize].position).sum::<Vec3>() / 3.0;
            assert!((middle.y - terrain.height(Vec2::new(middle.x, middle.z))).abs() < 1e-4);
        }
    }

    #[test]
    fn flat_ground_takes_few_triangles() {
        let (_, triangles) = relief(&Terrain::flat(), Rect { min: Vec2::ZERO, max: Vec2::splat(256.0) });
        assert_eq!(triangles.len(), 64);
    }
}
