//! What a register says that each building is for, and holds.

use super::Footprint;
use crate::{
    campus::{Accommodation, Building, Figure, ImportReport, Source, import::values::TagReader},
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

/// `buildings` are those of `footprints`, in order.
pub(crate) fn fill(buildings: &mut [Building], footprints: &[Footprint], report: &mut ImportReport) {
    // For each building whose floor area has no unit: its index, and how many times too large the area is.
    let mut unitless = Vec::new();
    for (i, (building, footprint)) in buildings.iter_mut().zip(footprints).enumerate() {
        building.accommodation = read(TagReader { feature: footprint.feature, replaced: &mut report.replaced });
        let bare = footprint.feature.tags.get("floor_area").and_then(length::number);
        let built = f64::from(footprint.area * f32::from(building.floors.max(1)));
        unitless.extend(bare.filter(|&area| area > 0.0).map(|area| (i, area / built)));
    }
    if unitless.len() >= 3 && 2 * unitless.iter().filter(|(_, ratio)| *ratio > FEET_FROM).count() > unitless.len() {
        for (i, _) in unitless {
            let area = &mut buildings[i].accommodation.floor_area;
            *area = area.map(|feet| Figure::new(feet.total() * FOOT * FOOT, Source::Registered));
        }
        report.warnings.push(
            "the floor areas are far too large to be square metres, so they are taken for square feet; \
             to say so, name their field as `floor_area_ft` in the layer's `fields`"
                .to_owned(),
        );
    }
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
