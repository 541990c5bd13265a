use campus_roam::{
    campus::HeightSource,
    formats::{
        style::{Colour, FacadeStyle, RoofMaterial, RoofShape},
        table::Correction,
    },
};
use proptest::prelude::*;

use super::sketch::{Sketch, assert_near, building, solid_at};
use crate::support::seeded;

#[test]
fn height_comes_from_height_then_floors_then_type() {
    let measured = building("building=office, height=40 ft, building:levels=9");
    assert_eq!(measured.height_source, HeightSource::Height);
    assert_near(measured.height, 12.19, 0.01);
    let counted = building("building=office, building:levels=3;5, roof:shape=flat");
    assert_eq!((counted.height_source, counted.floors), (HeightSource::Floors, 5));
    assert_near(counted.height, 18.0, 1.0);
    let (shed, hall) = (building("building=shed"), building("building=dormitory"));
    assert_eq!(shed.height_source, HeightSource::Default);
    assert!(shed.height < 5.0 && hall.height > 9.0);
}

#[test]
fn nonsense_is_reported_and_replaced() {
    let tags = "building=yes, height=tall, building:levels=-2, roof:shape=wavy, building:colour=motley";
    let campus = Sketch::new().rect([0.0, 0.0, 30.0, 12.0], tags).build();
    assert_eq!(campus.report.replaced.len(), 4);
    assert_eq!(*campus.buildings[0], building("building=yes"));
}

#[test]
fn roof_tags_reach_the_roof() {
    let tags = "building=yes, height=14, roof:shape=gabled, roof:angle=45, roof:direction=SW, roof:orientation=across, \
                roof:material=slate, roof:colour=#556066";
    let part = &building(tags).parts[0];
    let roof = part.roof.unwrap();
    assert_eq!(
        (roof.shape, roof.material, roof.colour),
        (RoofShape::Gabled, RoofMaterial::Slate, Colour::hex(0x556066))
    );
    assert!(roof.across);
    assert_near(roof.direction.unwrap().to_degrees(), 225.0, 0.01);
    assert_near(roof.height, 6.0, 0.05);
    assert_near(part.eaves, 8.0, 0.05);
}

#[test]
fn untagged_houses_are_pitched_and_modern_blocks_have_parapets() {
    assert_ne!(building("building=house").parts[0].roof.unwrap().shape, RoofShape::Flat);
    assert_ne!(building("building=university, start_date=1890s").parts[0].roof.unwrap().shape, RoofShape::Flat);
    let modern = building("building=university, start_date=1972-05").parts[0].roof.unwrap();
    assert!(modern.shape == RoofShape::Flat && modern.height > 0.3);
}

#[test]
fn pure_colours_are_toned_and_a_palette_replaces_the_guessed_ones() {
    let Colour([red, green, blue]) = building("building=yes, building:colour=red").parts[0].colour;
    assert!((130..200).contains(&red) && (50..100).contains(&green) && (45..100).contains(&blue));
    let mut sketch = Sketch::new().rect([0.0, 0.0, 30.0, 12.0], "building=yes, building:material=brick");
    sketch.scene.look.palette.insert(FacadeStyle::Brick, vec![Colour::hex(0x123456)]);
    assert_eq!(sketch.build().buildings[0].parts[0].colour, Colour::hex(0x123456));
}

#[test]
fn parts_leave_the_rest_of_the_outline_standing_and_space_beneath() {
    let campus = Sketch::new()
        .rect([0.0, 0.0, 60.0, 20.0], "building=yes, height=10, building:material=glass")
        .rect([0.0, 0.0, 20.0, 20.0], "building:part=yes, height=30")
        .rect([20.0, 0.0, 30.0, 20.0], "building:part=yes, building:levels=3, building:min_level=1")
        .build();
    let [building] = &campus.buildings[..] else { panic!("parts are not buildings") };
    assert_near(building.height, 30.0, 0.01);
    assert_eq!(solid_at(building, [10.0, 10.0], 25.0).unwrap().style, FacadeStyle::CurtainWall);
    assert!(solid_at(building, [25.0, 10.0], 2.0).is_none() && solid_at(building, [25.0, 10.0], 5.0).is_some());
    assert!(solid_at(building, [45.0, 10.0], 8.0).is_some() && solid_at(building, [45.0, 10.0], 11.0).is_none());
}

#[test]
fn a_lone_dome_stands_on_its_building() {
    let campus = Sketch::new()
        .rect([0.0, 0.0, 40.0, 40.0], "building=yes, height=30")
        .rect([15.0, 15.0, 25.0, 25.0], "building:part=yes, min_height=22, height=30, roof:shape=dome")
        .build();
    assert!(solid_at(&campus.buildings[0], [20.0, 20.0], 21.0).is_some());
    assert!(solid_at(&campus.buildings[0], [5.0, 5.0], 25.0).is_none());
}

#[test]
fn touching_parts_with_no_outline_are_one_building() {
    let campus = Sketch::new()
        .rect([0.0, 0.0, 10.0, 10.0], "building:part=yes, height=20")
        .rect([10.0, 0.0, 40.0, 10.0], "building:part=yes, height=8")
        .build();
    let [building] = &campus.buildings[..] else { panic!("expected one building") };
    assert_eq!((building.id.as_str(), building.parts.len()), ("way/2", 2));
}

#[test]
fn canopies_have_no_walls_and_what_does_not_stand_is_reported() {
    let campus = Sketch::new()
        .rect([0.0, 0.0, 10.0, 10.0], "building=roof")
        .rect([20.0, 0.0, 30.0, 10.0], "building=yes, location=underground")
        .cut(&[[190.0, 0.0], [180.0, 0.0], [180.0, 10.0], [190.0, 10.0]], "building=yes")
        .rect([40.0, 0.0, 50.0, 10.0], "building=no")
        .build();
    let [canopy] = &campus.buildings[..] else { panic!("expected one building") };
    assert!(canopy.parts[0].canopy && canopy.parts[0].eaves > 2.4);
    assert_eq!(campus.report.skipped.iter().map(|skipped| &skipped.id).collect::<Vec<_>>(), ["way/2", "way/3"]);
}

#[test]
fn corrections_override_the_map() {
    let mut sketch = Sketch::new()
        .rect([0.0, 0.0, 30.0, 12.0], "building=yes, name=Old Hall, height=9, roof:shape=dome")
        .rect([50.0, 0.0, 90.0, 12.0], "building=yes")
        .rect([50.0, 0.0, 70.0, 12.0], "building:part=yes, height=20");
    let (name, roof, facade) = (Some("New Hall".to_owned()), Some(RoofShape::Flat), Some(FacadeStyle::Stone));
    sketch.corrections = vec![
        Correction { id: "way/1".into(), name, floors: Some(6), roof, facade, ..Correction::default() },
        Correction { id: "way/2".into(), height: Some(30.0), ..Correction::default() },
    ];
    let campus = sketch.build();
    let (hall, tower) = (&campus.buildings[0], &campus.buildings[1]);
    assert_eq!((hall.names.name.as_deref(), hall.floors, hall.parts[0].floors), (Some("New Hall"), 6, 6));
    assert_eq!((hall.parts[0].style, hall.parts[0].roof.unwrap().shape), (FacadeStyle::Stone, RoofShape::Flat));
    assert_eq!((hall.height_source, hall.names.others.as_slice()), (HeightSource::Corrected, &["Old Hall".into()][..]));
    assert_near(tower.height, 30.0, 0.01);
}

#[test]
fn a_passage_is_cut_under_a_whole_roof_but_an_untagged_path_is_not() {
    for floors in [1, 4] {
        let campus = Sketch::new()
            .on_a_slope()
            .rect([0.0, 0.0, 12.0, 40.0], &format!("building=yes, building:levels={floors}, roof:shape=gabled"))
            .line(&[[-2.0, 10.0], [14.0, 10.0]], "highway=footway, tunnel=building_passage")
            .line(&[[-2.0, 30.0], [14.0, 30.0]], "highway=footway")
            .build();
        let building = &campus.buildings[0];
        let over_ground =
            |at: [f32; 2], height| solid_at(building, at, campus.terrain.height(at.into()) + height - building.base);
        assert!([0.5, 6.0, 11.5].iter().all(|&x| over_ground([x, 10.0], 2.3).is_none()));
        assert!([2.0, 30.0].iter().all(|&z| solid_at(building, [6.0, z], 1.0).is_some()));
        let roofed: Vec<_> = building.parts.iter().filter(|part| part.roof.is_some()).collect();
        assert_eq!(roofed.len(), 1);
        assert_near(geo::Area::unsigned_area(&roofed[0].outline) as f32, 480.0, 0.1);
    }
}

#[test]
fn buildings_on_a_slope_neither_float_nor_sink() {
    for tags in ["building=garage", "building=university, building:levels=5"] {
        let campus = Sketch::new().on_a_slope().rect([0.0, -5.0, 30.0, 5.0], tags).build();
        let building = &campus.buildings[0];
        let [low, high] = [0.0, 30.0].map(|x| campus.terrain.height([x, 0.0].into()));
        assert!(high - low > 4.0, "the slope is steep");
        assert!((low..=high + 0.1).contains(&building.base));
        assert!(building.base + building.parts[0].eaves > high + 2.0);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_outline_and_tags_give_sound_parts(
        corners in prop::collection::vec([-20.0..20.0, -20.0..20.0], 3..9),
        tags in prop::collection::vec(
            (
                prop::sample::select(&["height", "min_height", "building:levels", "building:min_level", "roof:height",
                    "roof:levels", "roof:angle", "roof:shape", "building:part", "start_date"][..]),
                prop::sample::select(&["0", "0.1", "1", "3", "12,5", "88", "1e9", "NaN", "-4", "dome", "roof", "Cé"][..]),
            ),
            1..6,
        ),
        is_part: bool,
    ) {
        let ring: Vec<[f64; 2]> = corners.iter().chain(&corners[..1]).copied().collect();
        let tags = tags.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(", ");
        let sketch = Sketch::new().line(&[[-30.0, 0.0], [30.0, 1.0]], "highway=footway, covered=yes");
        let campus = match is_part {
            true => sketch.rect([-20.0, -20.0, 20.0, 20.0], "building=yes").line(&ring, &format!("{tags}, building:part=yes")),
            false => sketch.line(&ring, &format!("{tags}, building=yes")),
        }
        .build();
        let building = &campus.buildings[0];
        prop_assert!(building.height > 0.0 && building.height < 1200.0 && building.floors > 0 && !building.parts.is_empty());
        for part in &building.parts {
            prop_assert!(0.0 <= part.bottom && part.bottom < part.eaves && part.floors > 0, "{part:?}");
            prop_assert!(geo::Area::signed_area(&part.outline) > 0.0, "{part:?}");
        }
    }
}

#[test]
fn a_skyway_leaves_room_beneath_and_a_city_wall_has_no_windows() {
    for tags in ["building=bridge", "building=yes, building:min_level=3, building:levels=1"] {
        let part = &building(tags).parts[0];
        assert!(part.bottom > 2.5 && part.floors == 1, "{tags}: {part:?}");
    }
    assert_eq!(
        building("building=yes, barrier=city_wall, building:material=plaster").parts[0].style,
        FacadeStyle::Blank
    );
}
