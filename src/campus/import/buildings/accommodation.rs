//! What a register says that each building is for, and holds.

use super::Footprint;
use crate::{
    campus::{Accommodation, Figure, ImportReport, Source, import::values::TagReader},
    formats::{
        length::{self, FOOT},
        map::Tags,
        plan::BuildingUse::{self, *},
    },
};

/// Square metres; a little over the largest building.
const LARGEST: f64 = 2e6;
/// Stated areas that are usually this many times the outline times the floors cannot be square metres.
const FEET_FROM: f64 = 4.0;
/// Floors that are assumed of a building with no height, only to tell feet from metres.
const SOME_FLOORS: f32 = 2.5;

/// One for each of the `footprints`.
pub(crate) fn of_all(footprints: &[Footprint], report: &mut ImportReport) -> Vec<Accommodation> {
    let own = |footprint: &Footprint| read(TagReader { feature: footprint.feature, replaced: &mut report.replaced });
    let mut all: Vec<Accommodation> = footprints.iter().map(own).collect();
    // For each building whose floor area has no unit: its index, and how many times too large the area is.
    let excess = |(i, footprint): (usize, &Footprint)| {
        let bare = footprint.feature.tags.get("floor_area").and_then(length::number).filter(|&area| area > 0.0)?;
        Some((i, bare / f64::from(footprint.area * footprint.known_floors().unwrap_or(SOME_FLOORS).max(1.0))))
    };
    let unitless: Vec<(usize, f64)> = footprints.iter().enumerate().filter_map(excess).collect();
    if unitless.len() >= 3 && 2 * unitless.iter().filter(|(_, ratio)| *ratio > FEET_FROM).count() > unitless.len() {
        for (i, _) in unitless {
            let area = &mut all[i].floor_area;
            *area = area.map(|feet| Figure::new(feet.total() * FOOT * FOOT, Source::Registered));
        }
        report.warnings.push(
            "the floor areas are far too large to be square metres, so they are taken for square feet; \
             to say so, name their field as `floor_area_ft` in the layer's `fields`"
                .to_owned(),
        );
    }
    all
}

fn read(mut values: TagReader) -> Accommodation {
    let usage = usage(&values.feature.tags);
    // Registers write 0 for "not known".
    let registered =
        |amount: Option<f64>| amount.filter(|&own| own > 0.0).map(|own| Figure::new(own, Source::Registered));
    let area = |text: &str| length::square_metres(text).filter(|&area| area < LARGEST);
    let floor_area = values.read(&["floor_area", "building:floor_area"], "a likely area", area);
    let beds = ["beds", "capacity:beds", "capacity:persons", "capacity"];
    let spaces = ["parking_spaces", "capacity"];
    Accommodation {
        usage,
        floor_area: registered(floor_area),
        // What a capacity counts depends on the building.
        beds: registered(values.count(if usage == Some(Residence) { &beds } else { &beds[..2] })),
        parking_spaces: registered(values.count(if usage == Some(Parking) { &spaces } else { &spaces[..1] })),
        ..Accommodation::default()
    }
}

fn usage(tags: &Tags) -> Option<BuildingUse> {
    ["amenity", "leisure", "building"].into_iter().find_map(|key| match tags.get(key)? {
        "university" | "college" | "school" if key == "building" => Some(Teaching),
        "research_institute" | "laboratory" => Some(Research),
        "office" => Some(Office),
        "library" => Some(Library),
        "dormitory" | "student_accommodation" => Some(Residence),
        "sports_centre" | "sports_hall" | "fitness_centre" => Some(Sport),
        "restaurant" | "food_court" | "canteen" => Some(Dining),
        // Parking under or on a building does not make the whole of it a car park.
        "parking" if !matches!(tags.get("parking"), Some("underground" | "rooftop")) => Some(Parking),
        _ => None,
    })
}
