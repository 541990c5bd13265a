//! Changing a building that already has its parts, as a correction or a plan asks.

mod additions;
pub(crate) mod restyle;

pub(crate) use self::additions::usual_size;
use super::{Building, BuildingPart, HeightSource, LocalFrame, Terrain, palette, seat, seed};
use crate::formats::{style::RoofShape, table::Correction};

/// Metres of wall that are left under any roof.
const LOWEST_WALLS: f32 = 2.0;

/// The building with a correction's look, size and additions in place of any that it had. What the import has already
/// taken from the correction stays as it is.
pub(crate) fn corrected(
    building: &Building,
    correction: &Correction,
    frame: &LocalFrame,
    terrain: &Terrain,
) -> Building {
    let mut building = building.clone();
    if building.fitted_model.is_some() {
        return building;
    }
    let (seed, measured) = (seed::of_id(&building.id), building.own_height());
    let was_stepped = seat::unstep(&mut building);
    building.parts.truncate(building.parts.len() - std::mem::take(&mut building.added_parts));
    if let Some(style) = correction.facade {
        restyle::set_facade(&mut building, style, seed);
    }
    if let Some(shape) = correction.roof {
        restyle::set_roof(&mut building, shape, seed);
    }
    let main = building.main_part().and_then(|part| part.roof);
    for part in &mut building.parts {
        part.colour = correction.colour.unwrap_or(part.colour);
        // Turrets and flat wings keep roofs of their own.
        let Some(roof) = part.roof.as_mut().filter(|roof| main.is_some_and(|main| main.shape == roof.shape)) else {
            continue;
        };
        if let Some(material) = correction.roof_material.filter(|&material| material != roof.material) {
            (roof.material, roof.colour) = (material, palette::roof(material, seed));
        }
        roof.colour = correction.roof_colour.unwrap_or(roof.colour);
        if let Some((height, main)) = correction.roof_height.zip(main) {
            let height = if main.height > 0.0 { roof.height * height / main.height } else { height };
            roof.height = if roof.shape == RoofShape::Flat { height.min(1.5) } else { height };
        }
    }
    let is_measured = matches!(building.height_source, HeightSource::Height | HeightSource::Survey);
    if let Some(height) = correction.height.or(is_measured.then_some(measured)) {
        fit_height(&mut building, height, correction.floors.is_some());
    }
    if correction.height.is_some() {
        (building.height_source, building.accommodation.height_source) = (HeightSource::Corrected, None);
    }
    let added: Vec<BuildingPart> = (correction.additions.iter())
        .flat_map(|addition| additions::parts(&building, addition, frame.local(addition.at), terrain))
        .collect();
    if was_stepped {
        seat::settle(&mut building, terrain);
    }
    building.height = BuildingPart::top_of(building.level_parts()).max(BuildingPart::top_of(&added));
    building.added_parts = added.len();
    if !building.unstepped.is_empty() {
        building.unstepped.extend_from_slice(&added);
    }
    building.parts.extend(added);
    building
}

/// Stretches the walls, and leaves the roofs as they are.
pub(crate) fn fit_height(building: &mut Building, height: f32, keeps_floors: bool) {
    let Some(highest) = building.parts.iter().max_by(|a, b| a.top().total_cmp(&b.top())) else { return };
    let stretch = (height - highest.top() + highest.eaves).max(LOWEST_WALLS.min(highest.eaves)) / highest.eaves;
    if (highest.top() - height).abs() < 0.05 || !stretch.is_normal() {
        return;
    }
    let storeys =
        |floors: u16| if keeps_floors { floors } else { (f32::from(floors) * stretch).round().max(1.0) as u16 };
    for part in &mut building.parts {
        (part.bottom, part.eaves, part.floors) = (part.bottom * stretch, part.eaves * stretch, storeys(part.floors));
    }
    building.floors = storeys(building.floors);
}
