//! Roofs whose faces a city model gives.

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::{PALE_TRIM, mesher::RoofMesher};
use crate::{
    campus::{Roof, palette},
    formats::{style::RoofMaterial, survey::RoofFaces},
    geometry::{MeshData, Paint, Skin},
};

/// The faces are stretched to the roof's height, which a correction may have changed.
pub(super) fn add(mesh: &mut MeshData, faces: &RoofFaces, eaves: f32, roof: &Roof, wall: Paint, seed: u32) {
    let rise = faces.corners().map(|corner| corner.y).fold(0.0, f32::max);
    let stretch = Vec3::ONE.with_y(if rise > 0.01 { roof.height / rise } else { 1.0 });
    // Plan space swaps y and z, which mirrors every triangle.
    let planned = |&[a, b, c]: &[Vec3; 3]| [a, c, b].map(|corner| (corner * stretch).xzy().as_dvec3());
    let cover = Skin::Roof(roof.material).paint(roof.colour);
    let deck = match roof.material {
        RoofMaterial::Tiles | RoofMaterial::Slate => {
            Skin::Roof(RoofMaterial::Membrane).paint(palette::roof(RoofMaterial::Membrane, seed))
        }
        _ => cover,
    };
    let mesher = &mut RoofMesher { mesh, origin: DVec2::ZERO, eaves };
    for [a, b, c] in faces.roofs.iter().map(planned) {
        let is_level = (b - a).cross(c - a).normalize_or_zero().z >= RoofFaces::LEVEL.into();
        mesher.slope(&[a, b, c], if is_level { deck } else { cover });
        // A model's eaves have no thickness, and are seen from below.
        mesher.face(&[a, c, b], Skin::Plain.paint(PALE_TRIM));
    }
    // Its walls may face either way.
    for [a, b, c] in faces.walls.iter().map(planned) {
        mesher.face(&[a, b, c], wall);
        mesher.face(&[a, c, b], wall);
    }
}
