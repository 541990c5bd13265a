//! What points and lines are, and what their values mean.

use campus_roam::formats::map::{MapData, merge};

use crate::readers::{assert_says, assert_tags, feature, ids, read, skipped};

/// A table with the given columns and rows, whose points have ids from 1.
fn points(columns: &str, rows: &[&str]) -> MapData {
    let rows = rows.iter().zip(1..).map(|(row, id)| format!("{id},50,8.{id:03},{row}\n"));
    read(format!("id,lat,lon,{columns}\n{}", rows.collect::<String>()))
}

fn door(column: &str, value: &str, key: &str) -> (Option<String>, Vec<String>) {
    let map = points(&format!("DOOR_ID,{column}"), &[&format!("D,{value}")]);
    (map.features[0].tags.get(key).map(String::from), map.warnings)
}

#[test]
fn yes_and_no_are_understood_as_typed() {
    for (meant, typed) in [("yes", "1,Y,true,Yes,TRUE,Step-free"), ("no", "0,N,false,NO,Not accessible,Steps")] {
        for value in typed.split(',') {
            assert_eq!(door("ACCESSIBLE", value, "wheelchair"), (Some(meant.into()), vec![]), "{value}");
        }
    }
}

#[test]
fn a_value_that_is_not_understood_is_never_a_yes() {
    for value in ["2", "accessible by the lift in B block", "yes?"] {
        let (tag, warnings) = door("ACCESSIBLE", value, "wheelchair");
        assert_eq!(tag, None, "{value}");
        assert_says(&warnings[0], &format!("ACCESSIBLE has values that are not understood ({value:?} on 1)"));
    }
    assert_eq!(door("ACCESS", "Open to contractors", "access").0.as_deref(), Some("private"));
    assert_eq!(door("ACCESS", "Public", "access"), (Some("yes".into()), vec![]));
}

#[test]
fn entrances_have_their_types() {
    let map = points("ENTRANCE_TYPE,STATUS", &["MainAccessible,Current", "Fire exit,", "Tertiary,", "Main,Pending"]);
    let kinds: Vec<_> = map.features.iter().filter_map(|door| door.tags.get("entrance")).collect();
    assert_eq!((kinds, skipped(&map)), (vec!["main", "emergency", "secondary"], vec!["4"]));
}

#[test]
fn trees_have_their_species_height_and_crown_unless_they_have_gone() {
    let rows =
        ["Acer rubrum,12.5,8,6,", ",0,,,Fair; dead branch removed", "Picea,9,,,Removed in 2022", "Picea,0,,,Good"];
    let map = points("TAXA,THEIGHT,CROWNWIDTH1,CROWNWIDTH2,TREE_STATUS", &rows);
    assert_tags(&map, "tree/1", &[("natural", "tree"), ("species", "Acer rubrum"), ("height", "12.5")]);
    assert_tags(&map, "tree/1", &[("diameter_crown", "7.00")]);
    assert_eq!((ids(&map), feature(&map, "tree/4").tags.get("height")), (vec!["tree/1", "tree/2", "tree/4"], None));
    let in_feet = points("Species,Height (ft),Crown spread (ft)", &["Quercus,40,20"]);
    assert_tags(&in_feet, "tree/1", &[("height", "40 ft"), ("diameter_crown", "6.10")]);
}

#[test]
fn a_registered_tree_replaces_the_mapped_one_in_either_order() {
    let tree = |id: u32, lon: f64| format!("<node id='{id}' lat='50' lon='{lon}'><tag k='natural' v='tree'/></node>");
    let mapped = read(format!("<osm>{}{}</osm>", tree(1, 8.00102), tree(2, 8.0012)));
    let registered = points("species", &["Acer"]);
    assert_eq!(ids(&merge(vec![mapped.clone(), registered.clone()])), ["node/2", "tree/1"]);
    assert_eq!(ids(&merge(vec![registered, mapped])), ["tree/1", "node/2"]);
}

#[test]
fn lines_are_paths_by_their_fields() {
    let rows = ["a,Sidewalk,Brick pavers,3,0", "b,Stairway,,,", "c,Walkway,Crushed stone,,12"];
    let rows: String = rows.map(|row| format!("\"LINESTRING (8 50,8.001 50)\",{row}\n")).concat();
    let map = read(format!("WKT,ID,PATH_TYPE,SURFACE,WIDTH,STEPS\n{rows}"));
    assert_tags(&map, "a", &[("highway", "footway"), ("surface", "paving_stones"), ("width", "3")]);
    assert_tags(&map, "b", &[("highway", "steps")]);
    assert_tags(&map, "c", &[("highway", "steps"), ("surface", "gravel")]);
}

#[test]
fn named_points_are_places() {
    let map = points("Name,Category", &["Tree Top,Coffee shop", "The Cairn,Oddity"]);
    assert_tags(&map, "1", &[("name", "Tree Top"), ("amenity", "cafe")]);
    assert_tags(&map, "2", &[("name", "The Cairn")]);
}
