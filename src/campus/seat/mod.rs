//! How high a building stands on its ground.

mod sections;

use geo::Polygon;
use glam::Vec2;

use crate::campus::{Building, BuildingPart, Terrain, plane::edges};

/// Metres of wall that stay above the highest ground: enough for a door.
const CLEAR_WALL: f32 = 2.5;
/// Metres between a roof and the highest ground under it.
const CLEAR_ROOF: f32 = 0.5;

/// Stands a building, which is not stepped, on the ground where it now is.
pub(crate) fn settle(building: &mut Building, terrain: &Terrain) {
    if building.fitted_model.is_none() {
        building.base = base(&building.parts, terrain);
        return step(building, terrain);
    }
    // A model has no walls to reach down, so it stands on the lowest of its ground.
    let standing = building.parts.iter().filter(|part| part.bottom <= 0.0);
    let walls = standing.flat_map(|part| stations(&part.outline));
    building.base = walls.map(|(at, _)| terrain.height(at)).fold(f32::MAX, f32::min);
}

/// Steps a plain building down a slope that falls farther than its walls are high, so that its low end is no tower.
///
/// One with mapped parts or a passage is left level, since those are measured from one base.
pub(crate) fn step(building: &mut Building, terrain: &Terrain) {
    let Some(first) = building.parts.first() else { return };
    let is_plain = |part: &BuildingPart| part.bottom == 0.0 && part.roof.is_some() && part.eaves == first.eaves;
    if first.canopy || first.roof_faces.is_some() || !building.parts.iter().all(is_plain) {
        return;
    }
    let Some(mut sections) = sections::of(&building.parts, terrain) else { return };
    let floors: Vec<f32> = sections.iter().map(|section| base(std::slice::from_ref(section), terrain)).collect();
    building.base = floors.iter().copied().fold(f32::MIN, f32::max);
    for (section, floor) in sections.iter_mut().zip(floors) {
        section.bottom = floor - building.base;
        section.eaves += section.bottom;
    }
    building.unstepped = std::mem::replace(&mut building.parts, sections);
}

/// Undoes [`step`], and tells whether there was anything to undo.
pub(crate) fn unstep(building: &mut Building) -> bool {
    let is_stepped = !building.unstepped.is_empty();
    if is_stepped {
        building.parts = std::mem::take(&mut building.unstepped);
    }
    is_stepped
}

/// The elevation of the ground floor.
///
/// Walls reach down to the ground wherever it is lower, so the floor lies low on the slope, where that leaves least
/// blank plinth. It rises from there as far as it must for no roof to be buried, at its edge or in its middle.
pub(crate) fn base(parts: &[BuildingPart], terrain: &Terrain) -> f32 {
    let (mut lowest, mut highest, mut least) = (f32::MAX, f32::MIN, f32::MIN);
    let (mut sum, mut length) = (0.0, 0.0);
    for part in parts {
        let mut edge = f32::MIN;
        for (at, stretch) in stations(&part.outline) {
            let height = terrain.height(at);
            (lowest, edge) = (lowest.min(height), edge.max(height));
            (sum, length) = (sum + f64::from(height * stretch), length + f64::from(stretch));
        }
        let summit = terrain.inside(&part.outline).into_iter().map(|i| terrain.heights[i]).fold(edge, f32::max);
        highest = highest.max(summit);
        if part.roof.is_some() {
            let clear = if part.canopy { CLEAR_WALL } else { CLEAR_WALL.min(part.eaves * 0.9) };
            least = least.max((edge + clear).max(summit + CLEAR_ROOF.min(clear)) - part.eaves);
        }
    }
    let mean = if length > 0.0 { (sum / length) as f32 } else { lowest };
    (mean - (mean - lowest) * 0.35).max(least).min(highest)
}

/// Points round an outline, each with the length of wall that it stands for.
fn stations(outline: &Polygon) -> impl Iterator<Item = (Vec2, f32)> {
    edges(outline).flat_map(move |[a, b]| {
        let steps = (a.distance(b) / 3.0).ceil().clamp(1.0, 100.0);
        (0..steps as u32).map(move |i| (a.lerp(b, i as f32 / steps), a.distance(b) / steps))
    })
}
