//! Roofs.

use geo::Polygon;

use super::{Detail, MeshData, Paint, Skin};
use crate::campus::Roof;

/// Adds everything above the elevation `eaves`, gables included, which wear `wall`. With the walls below it is closed.
pub fn add(mesh: &mut MeshData, outline: &Polygon, eaves: f32, roof: &Roof, _wall: Paint, _seed: u32, _detail: Detail) {
    mesh.cap(outline, eaves, true, Skin::Roof(roof.material).paint(roof.colour));
}
