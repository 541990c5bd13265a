//! What a frozen plan does to the campus.

use glam::Vec3Swizzles;

use super::{assert_model, building, east_north, footprint, frozen, open, style, tenths, word, written};

#[test]
fn buildings_are_moved_restyled_demolished_copied_drawn_and_modelled() {
    let campus = open(frozen("campus"), None).campus;
    assert_eq!(footprint(&campus, "way/2"), ("New Hall", [-27.5, 50.0], [10.0, 20.0]));
    assert_eq!(style(&campus, "way/2"), "6 gabled stone");
    assert_eq!(footprint(campus.as_mapped(), "way/4").0, "Boiler House");
    assert!(campus.standing().all(|(_, building)| building.id != "way/4"));

    assert_eq!(footprint(&campus, "way/5"), ("Gym", [80.0, 30.0], [20.0, 10.0]));
    assert_eq!(footprint(&campus, "new/1"), ("Gym 2", [80.0, 60.0], [20.0, 10.0]));
    assert_eq!(footprint(&campus, "new/2"), ("Annexe", [40.0, -52.5], [20.0, 15.0]));
    assert_eq!(style(&campus, "new/2"), "3 flat brick");
    assert_eq!(east_north(building(&campus, "new/2").doors[0].at.xz()), [40.0, -60.0]);

    assert_model(&campus, "way/6", "Chapel", [-80.0, -30.0], [3.0, 12.2, 6.1]);
    assert_model(&campus, "new/3", "Sculpture", [-110.0, -70.0], [4.0, 2.0, 8.5]);
}

#[test]
fn paths_are_laid() {
    let campus = open(frozen("campus"), None).campus;
    let end = |points: &[glam::Vec3]| east_north(points[points.len() - 1].xz());
    let paths = campus.ways.iter().filter(|way| way.id.starts_with("path/"));
    let paths: Vec<_> =
        paths.map(|way| (way.name.as_deref(), word(&way.surface), way.width, end(&way.points))).collect();
    let expected = [
        (Some("Annexe Walk"), "brick".to_owned(), 4.0, [40.0, -70.0]),
        (None, "gravel".to_owned(), 2.5, [-100.0, -60.0]),
        (None, "asphalt".to_owned(), 2.5, [60.0, 60.0]),
        (None, "paving".to_owned(), 2.5, [-60.0, 60.0]),
        (None, "paving".to_owned(), 2.5, [-110.0, 60.0]),
    ];
    assert_eq!(paths, expected);
}

#[test]
fn trees_are_planted_and_furniture_is_placed() {
    let campus = open(frozen("campus"), None).campus;
    let trees =
        [(-20.0, "broadleaf", 20.0), (-40.0, "conifer", 15.0), (-60.0, "blossom", 6.5), (-80.0, "broadleaf", 12.0)];
    for (east, kind, height) in trees {
        let tree = campus.trees.iter().find(|tree| east_north(tree.at) == [east, -80.0]).expect(kind);
        assert_eq!((&*word(&tree.species.kind()), tree.height), (kind, height));
    }
    let kinds = ["lamp", "bench", "bin", "bike-rack", "bollard", "bus-stop", "flagpole", "fountain", "statue"];
    for (step, kind) in (0..).step_by(10).map(|step: u8| f32::from(step)).zip(kinds) {
        let prop = campus.props.iter().find(|prop| east_north(prop.at) == [step - 80.0, 90.0]).expect(kind);
        assert_eq!((&*word(&prop.kind), prop.heading.to_degrees().round()), (kind, step));
    }
}

#[test]
fn a_plan_that_is_not_in_force_opens_by_name() {
    let campus = open(frozen("campus"), Some("default")).campus;
    assert_eq!(footprint(&campus, "way/5"), ("Gym", [75.0, 30.0], [20.0, 10.0]));
    assert_eq!(footprint(&campus, "way/2"), ("Old Hall", [-40.0, 30.0], [20.0, 10.0]));
}

#[test]
fn every_word_for_a_roof_or_a_facade_gives_its_style() {
    let campus = open(frozen("spellings"), Some("words")).campus;
    let entries = written("spellings/plans/words.toml")["buildings"].as_object().unwrap().clone();
    assert_eq!(entries.len(), 79);
    for (id, entry) in entries {
        let part = building(&campus, &id).main_part().unwrap();
        let style = if entry["roof"].is_string() { word(&part.roof.unwrap().shape) } else { word(&part.style) };
        assert_eq!(style, id.split('/').next().unwrap(), "{entry}");
    }
}

#[test]
fn a_building_has_the_height_and_the_contents_that_the_plan_states() {
    let campus = open(frozen("committee"), None).campus;
    let (hall, garage) = (building(&campus, "way/1"), building(&campus, "way/2"));
    let stated = [hall.accommodation.floor_area, hall.accommodation.beds, garage.accommodation.parking_spaces];
    assert_eq!((hall.floors, tenths(hall.height)), (8, 25.5));
    assert_eq!(stated.map(|figure| figure.unwrap().total()), [3400.5, 110.0, 60.0]);
}
