//! Where a campus lies decides how its untagged buildings look.

use std::collections::{BTreeSet, HashSet};

use campus_roam::{
    campus::BuildingPart,
    formats::{
        geodesy::GeoBounds,
        raster::Drape,
        style::{BuildingForm, Colour, FacadeStyle, FacadeStyle::*, RoofShape},
    },
};
use image::{Rgba, RgbaImage};

use super::sketch::{Sketch, building};

/// Thirty buildings that are alike but for their ids.
fn estate(tags: &str) -> Sketch {
    (0..30).fold(Sketch::new(), |sketch, i| {
        let [x, y] = [f64::from(i % 5) * 75.0 - 180.0, f64::from(i / 5) * 62.0 - 180.0];
        sketch.rect([x, y, x + 40.0, y + 14.0], tags)
    })
}

fn parts(sketch: Sketch) -> Vec<BuildingPart> {
    sketch.build().buildings.iter().map(|building| building.parts[0].clone()).collect()
}

fn share(parts: &[BuildingPart], styles: &[FacadeStyle]) -> f32 {
    parts.iter().filter(|part| styles.contains(&part.style)).count() as f32 / parts.len() as f32
}

#[test]
fn each_region_builds_in_its_own_way() {
    let places: [(f64, f64, &[FacadeStyle]); 5] = [
        (60.19, 24.83, &[ModernBrick, Boarded]),
        (35.90, 14.48, &[Ashlar, Screened]),
        (-12.06, -77.08, &[Gallery, Screened, Modernist]),
        (40.00, 116.32, &[Tiled]),
        (1.30, 103.78, &[Gallery, Screened, Shuttered]),
    ];
    let english = parts(estate("building=university"));
    for (lat, lon, styles) in places {
        let local = parts(estate("building=university").moved_to(lat, lon));
        assert!(share(&local, styles) > 0.4, "at {lat}, {lon}: {}", share(&local, styles));
        assert!(share(&local, &[Stone]) == 0.0 && (styles[0] == ModernBrick || share(&english, styles) == 0.0));
    }
}

#[test]
fn houses_have_flat_roofs_only_where_it_hardly_rains() {
    let is_flat = |part: &BuildingPart| part.roof.unwrap().shape == RoofShape::Flat;
    assert!(parts(estate("building=house").moved_to(-12.06, -77.08)).iter().all(is_flat));
    assert!(!parts(estate("building=house").moved_to(60.19, 24.83)).iter().any(is_flat));
}

#[test]
fn most_undated_buildings_are_modern_and_few_are_twins() {
    let all = parts(estate("building=university").moved_to(51.19, 6.80));
    assert!(share(&all, &[Brick, Stone, Classical, Rendered]) < 0.4);
    assert!(BTreeSet::from_iter(all.iter().map(|part| part.style)).len() >= 3);
    assert!(HashSet::<_>::from_iter(all.iter().map(|part| (part.style, part.colour))).len() >= 25);
}

#[test]
fn a_date_tells_modern_brick_from_old_and_a_palette_for_brick_colours_both() {
    for (year, style) in [(1910, Brick), (1975, ModernBrick)] {
        let tags = format!("building=university, building:material=brick, start_date={year}");
        let mut sketch = Sketch::new().rect([0.0, 0.0, 30.0, 12.0], &tags);
        sketch.scene.look.palette.insert(Brick, vec![Colour::hex(0x123456)]);
        let part = &parts(sketch)[0];
        assert_eq!((part.style, part.colour), (style, Colour::hex(0x123456)));
    }
}

#[test]
fn a_roof_takes_its_colour_from_the_drape_unless_the_map_gives_one() {
    let mut sketch = Sketch::new()
        .rect([-60.0, 0.0, -30.0, 12.0], "building=yes")
        .rect([30.0, 0.0, 60.0, 12.0], "building=yes")
        .rect([30.0, 40.0, 60.0, 52.0], "building=yes, roof:colour=#556066");
    let bounds: GeoBounds = sketch.map.bounds.unwrap();
    let image = RgbaImage::from_fn(64, 64, |x, _| Rgba(if x < 32 { [150, 90, 70, 255] } else { [90, 130, 120, 255] }));
    sketch.drape = Some(Drape { bounds, image });
    let colours = Vec::from_iter(parts(sketch).iter().map(|part| part.roof.unwrap().colour));
    assert_eq!(colours, [0x965a46, 0x5a8278, 0x556066].map(Colour::hex));
}

#[test]
fn halls_chapels_towers_and_glasshouses_are_told_from_blocks() {
    let form = |tags| building(tags).parts[0].form;
    assert_eq!(form("building=university"), BuildingForm::Block);
    assert_eq!(form("building=university, amenity=place_of_worship"), BuildingForm::Chapel);
    assert_eq!(form("building=yes, man_made=water_tower"), BuildingForm::WaterTower);
    assert_eq!(form("building=yes, man_made=tower, tower:type=bell_tower"), BuildingForm::BellTower);
    assert_eq!(building("building=greenhouse").parts[0].style, Glasshouse);
    let hall = building("building=university, name=Great Concert Hall, height=30");
    assert_eq!((hall.parts[0].form, hall.floors), (BuildingForm::Hall, 3));
}

#[test]
fn levels_that_are_numbered_from_one_do_not_lift_a_building() {
    let tags = "building=university, building:levels=3, building:min_level=1";
    assert!(building(tags).parts[0].bottom > 2.0);
    assert_eq!(building(&format!("{tags}, building:max_level=3")).parts[0].bottom, 0.0);
}
