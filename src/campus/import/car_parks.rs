//! Car parks in the open, and how many spaces they have.

use geo::Area;

use super::{
    shapes::{enclosed, rect_of},
    values::TagReader,
};
use crate::{
    campus::{CarPark, Figure, ImportReport, Rect, Source},
    formats::map::Feature,
};

pub(crate) fn read(features: &[Feature], extent: Rect, report: &mut ImportReport) -> Vec<CarPark> {
    let is_open_air = |Feature { tags, .. }: &&Feature| {
        tags.is("amenity", "parking")
            && !tags.has("building")
            && !matches!(tags.get("parking"), Some("underground" | "multi-storey" | "rooftop"))
    };
    let on_map = features.iter().filter(is_open_air).filter(|feature| rect_of(&feature.shape).overlaps(extent));
    let car_park = |feature: &Feature| {
        let outline = enclosed(&feature.shape)?;
        let stated = TagReader { feature, replaced: &mut report.replaced }.count(&["parking_spaces", "capacity"]);
        let guess = Figure::new((outline.unsigned_area() / CarPark::AREA_PER_SPACE).round(), Source::Guessed);
        let spaces = stated.map_or(guess, |spaces| Figure::new(spaces, Source::Registered));
        Some(CarPark { id: feature.id.clone(), name: feature.tags.get("name").map(str::to_owned), outline, spaces })
    };
    on_map.filter_map(car_park).collect()
}
