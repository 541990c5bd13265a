//! Other floors, roofs and facades for a building that already has its parts.

use geo::Area;

use crate::{
    campus::{Bounded, Building, BuildingPart, HeightSource, Layer, Roof, palette, plane::depth, seed},
    formats::{
        plan::BuildingEdit,
        scene::Look,
        style::{FacadeStyle, RoofMaterial, RoofShape},
    },
};

/// Square metres; a smaller part is a turret, a column or a chimney.
const SMALLEST_WING: f64 = 12.0;

pub(crate) fn apply(building: &mut Building, edit: &BuildingEdit) {
    let seed = seed::of_id(edit.copy_of.as_ref().unwrap_or(&building.id));
    if let Some(floors) = edit.floors.filter(|&floors| floors != building.floors) {
        set_floors(building, floors);
    }
    if let Some(shape) = edit.roof {
        set_roof(building, shape, seed);
    }
    if let Some(style) = edit.facade {
        set_facade(building, style, seed);
    }
    if edit.floors.is_some() || edit.roof.is_some() {
        building.height = BuildingPart::top_of(&building.parts);
    }
}

/// Storeys keep their height. The ground floor stays as it is, and with it passages, porches and low wings.
pub(super) fn set_floors(building: &mut Building, floors: u16) {
    let (old, new) = (f32::from(building.floors.max(1)), f32::from(floors));
    let highest = |wanted: &dyn Fn(&&BuildingPart) -> bool| {
        building.parts.iter().filter(wanted).map(|part| part.eaves).reduce(f32::max)
    };
    let is_storeyed = |part: &&BuildingPart| is_wing(part) && part.storey() >= 2.0;
    let storey = highest(&is_storeyed).or_else(|| highest(&|_| true)).unwrap_or_default() / old;
    let level = |height: f32| match height / storey {
        above if above >= old => height + (new - old) * storey,
        _ if old == 1.0 || new == 1.0 => height * new / old,
        ..=1.0 => height,
        between => storey * (1.0 + (between - 1.0) * (new - 1.0) / (old - 1.0)),
    };
    let carrying = carrying(&building.parts);
    for (part, carries) in building.parts.iter_mut().zip(carrying) {
        let own_storey = part.storey();
        if let Some(roof) = part.roof.as_mut().filter(|roof| carries && roof.shape != RoofShape::Flat) {
            roof.height = level(part.eaves + roof.height) - level(part.eaves);
        }
        (part.bottom, part.eaves) = (level(part.bottom), level(part.eaves));
        part.floors = ((part.eaves - part.bottom) / own_storey).round().max(1.0) as u16;
    }
    (building.floors, building.height_source) = (floors, HeightSource::Floors);
}

pub(super) fn set_roof(building: &mut Building, shape: RoofShape, seed: u32) {
    use RoofMaterial::{Grass, Membrane, Slate, Tiles};
    let main = building.main_part().map(|part| part.outline.unsigned_area()).unwrap_or_default();
    let carrying = carrying(&building.parts);
    for (part, carries) in building.parts.iter_mut().zip(carrying) {
        let area = part.outline.unsigned_area();
        let is_free = area == main || is_wing(part) && !carries && !part.canopy;
        let Some(old) = part.roof.filter(|old| old.shape != shape && is_free) else { continue };
        let material = shape.spec().material.unwrap_or(match old.material {
            Membrane | Grass => seed::pick(seed, 7, &[Tiles, Slate]),
            kept => kept,
        });
        let colour = if material == old.material { old.colour } else { palette::roof(material, seed) };
        let height = shape.spec().natural_rise(area as f32, depth(&part.outline), part.canopy);
        part.roof_faces = None;
        part.roof = Some(Roof { shape, height, material, colour, ..Roof::default() });
    }
    building.roof_guessed = false;
}

pub(super) fn set_facade(building: &mut Building, style: FacadeStyle, seed: u32) {
    let is_all_blank = building.parts.iter().all(|part| part.style == FacadeStyle::Blank);
    if building.main_part().is_some_and(|part| part.style != style) {
        for part in &mut building.parts {
            let has_room_for_windows = part.style != FacadeStyle::Blank || is_all_blank && is_wing(part);
            part.style = if has_room_for_windows { style } else { FacadeStyle::Blank };
            part.colour = palette::wall(style, &Look::default(), seed);
        }
    }
    building.facade_guessed = false;
}

fn is_wing(part: &BuildingPart) -> bool {
    part.outline.unsigned_area() >= SMALLEST_WING
}

/// For each part, whether another stands on it.
fn carrying(parts: &[BuildingPart]) -> Vec<bool> {
    let stands_on = |upper: &BuildingPart, lower: &BuildingPart| {
        upper.bottom > lower.bottom.max(lower.eaves - 1.0) && upper.overlaps(lower)
    };
    let boxes = Layer::new(parts.iter().map(Bounded::rect).collect());
    parts.iter().map(|lower| boxes.indices_in(lower.rect()).any(|upper| stands_on(&parts[upper], lower))).collect()
}
