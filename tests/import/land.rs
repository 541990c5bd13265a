use campus_roam::campus::{Rect, Surface};

use super::sketch::{Sketch, surface_at};

#[test]
fn tags_choose_the_surface() {
    for (tags, surface) in [
        ("natural=wood", Some(Surface::Wood)),
        ("landuse=flowerbed", Some(Surface::Bed)),
        ("natural=beach", Some(Surface::Sand)),
        ("leisure=pitch, sport=soccer", Some(Surface::Pitch)),
        ("leisure=pitch, sport=tennis", Some(Surface::Court)),
        ("leisure=swimming_pool", Some(Surface::Water)),
        ("amenity=parking", Some(Surface::Asphalt)),
        ("amenity=parking, parking=underground", None),
        ("highway=pedestrian, area=yes, surface=bricks", Some(Surface::Brick)),
        ("highway=pedestrian", None),
    ] {
        let campus = Sketch::new().rect([0.0, 0.0, 500.0, 30.0], tags).build();
        assert_eq!(surface_at(&campus, [20.0, 15.0]), surface, "{tags}");
        assert_eq!(surface_at(&campus, [210.0, 15.0]), None, "{tags} is clipped");
    }
}

#[test]
fn a_pond_and_a_lawn_show_in_a_square() {
    let campus = Sketch::new()
        .rect([0.0, 0.0, 60.0, 60.0], "place=square")
        .rect([10.0, 10.0, 20.0, 20.0], "natural=water")
        .rect([30.0, 30.0, 50.0, 50.0], "landuse=grass")
        .build();
    let surfaces = [5.0, 15.0, 40.0].map(|at| surface_at(&campus, [at, at]));
    assert_eq!(surfaces, [Surface::Paving, Surface::Water, Surface::Lawn].map(Some));
}

#[test]
fn a_stream_is_flowing_water_except_in_its_culvert() {
    let campus = Sketch::new()
        .line(&[[0.0, 0.0], [50.0, 0.0]], "waterway=stream, width=4")
        .line(&[[50.0, 0.0], [90.0, 0.0]], "waterway=stream, tunnel=culvert")
        .build();
    assert!(campus.areas.iter().all(|area| area.flowing));
    let surfaces = [[20.0, 1.8], [20.0, 2.2], [70.0, 0.0]].map(|at| surface_at(&campus, at));
    assert_eq!(surfaces, [Some(Surface::Water), None, None]);
}

#[test]
fn the_sea_is_right_of_the_coast_and_closed_along_the_bounds() {
    let campus = Sketch::new()
        .line(&[[-180.0, 0.0], [0.0, 50.0]], "natural=coastline")
        .line(&[[0.0, 50.0], [300.0, 0.0]], "natural=coastline")
        .line(&[[0.0, 150.0], [20.0, 150.0], [20.0, 130.0], [0.0, 130.0], [0.0, 150.0]], "natural=coastline")
        .build();
    let is_sea = |at| surface_at(&campus, at) == Some(Surface::Water);
    assert!(is_sea([-195.0, 195.0]) && is_sea([195.0, 195.0]) && is_sea([-195.0, 5.0]));
    assert!(!is_sea([0.0, 40.0]) && !is_sea([10.0, 140.0]));
}

#[test]
fn a_cut_lake_lies_on_the_side_without_buildings_whichever_way_it_is_drawn() {
    for shore in [[[-190.0, 20.0], [0.0, -30.0], [190.0, 20.0]], [[190.0, 20.0], [0.0, -30.0], [-190.0, 20.0]]] {
        let campus = Sketch::new().cut(&shore, "natural=water").rect([0.0, -90.0, 20.0, -80.0], "building=yes").build();
        assert_eq!(surface_at(&campus, [190.0, 190.0]), Some(Surface::Water));
        assert_eq!(surface_at(&campus, [0.0, -50.0]), None);
    }
}

#[test]
fn an_area_cut_in_the_middle_of_the_map_is_reported_and_not_closed() {
    let campus = Sketch::new().cut(&[[0.0, 0.0], [30.0, 0.0], [30.0, 30.0]], "amenity=parking").build();
    assert!(campus.areas.is_empty());
    assert_eq!(campus.report.skipped[0].id, "way/1");
}

#[test]
fn courts_bays_lanes_and_crossings_are_painted_where_they_belong() {
    let campus = Sketch::new()
        .rect([0.0, 20.0, 36.0, 56.0], "leisure=pitch, sport=tennis")
        .rect([60.0, 20.0, 110.0, 36.0], "amenity=parking")
        .line(&[[-150.0, 0.0], [150.0, 0.0]], "highway=secondary")
        .point([-100.0, 0.0], "highway=crossing, crossing=zebra")
        .point([-50.0, 0.0], "highway=crossing, crossing=unmarked")
        .line(&[[-50.0, 100.0], [50.0, 100.0]], "highway=footway")
        .build();
    let painted = |x, z, radius| campus.markings.within(Rect::around([x, z].into(), radius));
    let stripes = |x| painted(x, 0.0, 5.0).filter(|marking| marking.width > 0.4).count();
    assert!(stripes(-100.0) >= 5 && stripes(-50.0) == 0);
    assert!(painted(0.0, 0.0, 8.0).count() > 0 && painted(0.0, 100.0, 30.0).count() == 0);
    assert!(painted(18.0, 38.0, 18.0).count() >= 20 && painted(85.0, 30.0, 25.0).count() >= 36);
    let mut ends = campus.markings.iter().flat_map(|marking| marking.ends);
    assert!(ends.all(|end| end.y.abs() < 5.0 || surface_at(&campus, end.into()).is_some()));
}

#[test]
fn places_have_every_name_plain_kinds_and_their_building() {
    let campus = Sketch::new()
        .rect([-150.0, -150.0, 150.0, 150.0], "amenity=university, name=Fen College")
        .rect(
            [0.0, 0.0, 40.0, 20.0],
            "building=yes, amenity=library, name=Reed Library (RDL), name:cy=Llyfrgell, old_name=A;B, ref=7",
        )
        .rect([155.0, 0.0, 195.0, 20.0], "building=yes, name=Depot")
        .point([10.0, 10.0], "amenity=toilets")
        .point([-50.0, 10.0], "amenity=bench")
        .line(&[[0.0, 50.0], [90.0, 50.0]], "highway=residential, name=Fen Road")
        .build();
    assert_eq!(campus.name, "Fen College");
    let names = &campus.buildings[0].names;
    assert_eq!(names.others, ["Llyfrgell", "A", "B"]);
    assert_eq!(names.codes, ["7", "RDL"]);
    assert_eq!(names.kinds, ["library"]);
    assert!(campus.buildings[0].prominence > campus.buildings[1].prominence);
    let places: Vec<_> = campus.places.iter().map(|place| (place.names.kinds[0].as_str(), place.building)).collect();
    assert_eq!(places, [("university", None), ("toilets", Some(0))]);
}
