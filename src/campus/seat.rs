//! How high a building stands on its ground.

use geo::Polygon;

use crate::campus::{Building, BuildingPart, Terrain, plane::edges};

/// Metres of wall that stay above the highest ground: enough for a door.
const CLEAR_WALL: f32 = 2.5;

/// A model has no walls to reach down, so it stands on the lowest of its ground.
pub fn of(building: &Building, terrain: &Terrain) -> f32 {
    if building.fitted_model.is_none() {
        return base(&building.parts, terrain);
    }
    let standing = building.parts.iter().filter(|part| part.bottom <= 0.0);
    standing.flat_map(|part| ground_round(&part.outline, terrain)).map(|(height, _)| height).fold(f32::MAX, f32::min)
}

/// The elevation of the ground floor.
///
/// Walls reach down to the ground wherever it is lower, so the floor lies low on the slope, where that leaves least
/// blank plinth. It rises from there as far as it must for no roof to be buried.
pub fn base(parts: &[BuildingPart], terrain: &Terrain) -> f32 {
    let (mut lowest, mut highest, mut least) = (f32::MAX, f32::MIN, f32::MIN);
    let (mut sum, mut length) = (0.0, 0.0);
    for part in parts {
        let clear = if part.canopy { CLEAR_WALL } else { CLEAR_WALL.min(part.eaves * 0.9) };
        for (height, stretch) in ground_round(&part.outline, terrain) {
            (lowest, highest) = (lowest.min(height), highest.max(height));
            (sum, length) = (sum + f64::from(height * stretch), length + f64::from(stretch));
            if part.roof.is_some() {
                least = least.max(height + clear - part.eaves);
            }
        }
    }
    let mean = if length > 0.0 { (sum / length) as f32 } else { lowest };
    (mean - (mean - lowest) * 0.35).max(least).min(highest)
}

/// The ground's height at points round the outline, each with the length of wall that it stands for.
fn ground_round(outline: &Polygon, terrain: &Terrain) -> impl Iterator<Item = (f32, f32)> {
    edges(outline).flat_map(move |[a, b]| {
        let steps = (a.distance(b) / 3.0).ceil().clamp(1.0, 100.0);
        (0..steps as u32).map(move |i| (terrain.height(a.lerp(b, i as f32 / steps)), a.distance(b) / steps))
    })
}
