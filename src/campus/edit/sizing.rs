//! The height, use and contents that a plan gives a building.

use geo::Area;

use crate::{
    campus::{Accommodation, Building, BuildingPart, Figure, HeightSource, Source, remodel},
    formats::plan::BuildingEdit,
};

/// `building` is not stepped, and already has the edit's floors and roof.
pub(super) fn set_height(building: &mut Building, edit: &BuildingEdit) {
    let Some(height) = edit.height else { return };
    // A roof that would leave too little for the walls is lowered with them.
    let walls = (height / 2.0).max(f32::from(edit.floors.unwrap_or(1)) * BuildingEdit::LOWEST_STOREY);
    for roof in building.parts.iter_mut().filter_map(|part| part.roof.as_mut()) {
        roof.height = roof.height.min((height - walls).max(0.05));
    }
    remodel::fit_height(building, height, edit.floors.is_some());
    (building.height, building.height_source) = (BuildingPart::top_of(&building.parts), HeightSource::Height);
}

/// That of `building`, which is `body` with the edit made.
pub(super) fn accommodation(building: &Building, body: &Building, edit: &BuildingEdit) -> Accommodation {
    let (old, is_drawn) = (body.accommodation, !edit.outline.is_empty() && building.fitted_model.is_none());
    let usage = edit.usage.or(old.usage);
    // A register speaks of the building as it stands. For a copy, or for other floors, it is only the best guess.
    let carried = |figure: Figure| match edit.is_new() || edit.landmark.is_some() || building.floors != body.floors {
        true => {
            let more = f64::from(building.floors) / f64::from(body.floors.max(1));
            Figure::new((figure.total() * more).round(), Source::Guessed)
        }
        false => figure,
    };
    let count = |planned: Option<u32>, old_count: Option<Figure>| {
        let kept = old_count.filter(|_| usage == old.usage).map(carried);
        planned.map(|count| Figure::new(count, Source::Planned)).or(kept)
    };
    let drawn = || Figure::new(building.outline.0.unsigned_area() * f64::from(building.floors), Source::Measured);
    let planned_area = edit.floor_area.map(|area| Figure::new(area, Source::Planned));
    Accommodation {
        usage,
        floor_area: planned_area.or(is_drawn.then(drawn)).or(old.floor_area.map(carried)),
        beds: count(edit.beds, old.beds),
        parking_spaces: count(edit.parking_spaces, old.parking_spaces),
        height_source: match building.fitted_model {
            Some(_) => None,
            None if edit.height.is_some() || is_drawn => Some(Source::Planned),
            None => old.height_source,
        },
    }
}
