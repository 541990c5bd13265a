//! Which parts of the window the interface covers, so that no others need be blended.

use bevy::prelude::*;
use bevy_egui::{EguiOutput, EguiRenderOutput, egui::epaint::Primitive};

/// Pixels along the side of the squares in which cover is counted.
const CELL: u32 = 16;

pub fn plugin(app: &mut App) {
    app.init_resource::<Covered>().add_systems(Last, find_cover);
}

/// Rectangles of pixels that do not overlap.
#[derive(Resource, Clone, Default)]
pub struct Covered(pub Vec<URect>);

fn find_cover(interface: Single<(&EguiRenderOutput, &EguiOutput, &Camera)>, mut covered: ResMut<Covered>) {
    let (drawn, output, camera) = *interface;
    let size = (camera.physical_target_size().unwrap_or_default() + (CELL - 1)) / CELL + 1;
    let mut cells = vec![false; size.element_product() as usize];
    let scale = output.pixels_per_point / CELL as f32;
    for job in &drawn.paint_jobs {
        let Primitive::Mesh(mesh) = &job.primitive else { continue };
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|i| job.clip_rect.clamp(mesh.vertices[i as usize].pos) * scale);
            let [a, b, c] = corners.map(|corner| Vec2::new(corner.x, corner.y).as_uvec2().min(size - 1));
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            for row in (min.y..=max.y).map(|y| y * size.x) {
                cells[(row + min.x) as usize..=(row + max.x) as usize].fill(true);
            }
        }
    }
    covered.0.clear();
    for (row, y) in cells.chunks(size.x as usize).zip(0..) {
        let mut x = 0;
        for run in row.chunk_by(bool::eq) {
            let part = URect::new(x * CELL, y * CELL, (x + run.len() as u32) * CELL, (y + 1) * CELL);
            x += run.len() as u32;
            let is_above = |above: &&mut URect| above.max == part.max.with_y(part.min.y) && above.min.x == part.min.x;
            match covered.0.iter_mut().find(is_above) {
                _ if !run[0] => {}
                Some(above) => above.max = part.max,
                None => covered.0.push(part),
            }
        }
    }
}
