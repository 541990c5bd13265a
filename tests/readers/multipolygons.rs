use campus_roam::formats::map::{MapData, Shape};
use geo::Area;

use super::{feature, ids, outline, read, skipped};

const BUILDING: &str = "<tag k='building' v='yes'/>";
const MULTIPOLYGON: &str = "<tag k='type' v='multipolygon'/><tag k='building' v='yes'/>";
const YARD: &[u32] = &[0, 80, 88, 8, 0];
const COURT: &[u32] = &[22, 62, 66, 26, 22];

/// Node `xy` lies at x, y on a grid. Ways are numbered from 1; one with no nodes is left out of the file.
fn assemble(ways: &[(&str, &[u32], &str)], tags: &str) -> MapData {
    let node = |id: u32| format!("<node id='{id}' lon='0.00{}' lat='0.00{}'/>", id / 10, id % 10);
    let (mut text, mut members) = ((0..100).map(node).collect::<String>(), String::new());
    text += "<node id='500' lat='0' lon='0'><tag k='natural' v='tree'/></node>";
    for (id, (role, nodes, tags)) in (1..).zip(ways) {
        members += &format!("<member type='way' ref='{id}' role='{role}'/>");
        let nodes: String = nodes.iter().map(|node| format!("<nd ref='{node}'/>")).collect();
        if !nodes.is_empty() {
            text += &format!("<way id='{id}'>{nodes}{tags}</way>");
        }
    }
    read(format!("<osm>{text}<relation id='1'>{members}{tags}</relation></osm>"))
}

/// Grid squares, polygons and holes.
fn measure(map: &MapData, id: &str) -> (f64, usize, usize) {
    let area = outline(feature(map, id));
    ((area.unsigned_area() * 1e6).round(), area.0.len(), area.iter().map(|polygon| polygon.interiors().len()).sum())
}

fn rings(ways: &[(&str, &[u32])]) -> (f64, usize, usize) {
    let ways: Vec<_> = ways.iter().map(|&(role, nodes)| (role, nodes, "")).collect();
    measure(&assemble(&ways, MULTIPOLYGON), "relation/1")
}

#[test]
fn ways_join_whichever_way_they_point() {
    assert_eq!(rings(&[("outer", &[88, 80]), ("outer", &[0, 8, 88]), ("outer", &[0, 80])]), (64.0, 1, 0));
}

#[test]
fn wrong_or_missing_roles_do_not_matter() {
    assert_eq!(rings(&[("inner", YARD), ("outer", COURT)]), (48.0, 1, 1));
    assert_eq!(rings(&[("", COURT), ("", YARD)]), (48.0, 1, 1));
}

#[test]
fn an_island_stands_in_a_courtyard() {
    assert_eq!(rings(&[("outer", YARD), ("inner", COURT), ("outer", &[33, 53, 55, 35, 33])]), (52.0, 2, 1));
}

#[test]
fn courtyards_that_share_an_edge_are_one() {
    assert_eq!(
        rings(&[("outer", YARD), ("inner", &[22, 42, 44, 24, 22]), ("inner", &[42, 62, 64, 44, 42])]),
        (56.0, 1, 1)
    );
}

#[test]
fn rings_that_touch_at_a_point_stay_apart() {
    assert_eq!(rings(&[("outer", &[0, 20, 22, 42, 44]), ("outer", &[44, 24, 22, 2, 0])]), (8.0, 2, 0));
}

#[test]
fn one_way_can_draw_a_courtyard() {
    let map = assemble(&[("", &[0, 80, 88, 8, 0, 22, 62, 66, 26, 22, 0], BUILDING)], "");
    assert_eq!(measure(&map, "way/1"), (48.0, 1, 1));
}

#[test]
fn old_style_tags_move_from_the_outer_way_to_the_whole() {
    let map = assemble(&[("outer", YARD, BUILDING), ("inner", COURT, BUILDING)], "<tag k='type' v='multipolygon'/>");
    assert_eq!(ids(&map), ["node/500", "way/1"]);
    assert_eq!(measure(&map, "way/1"), (48.0, 1, 1));
}

#[test]
fn a_ring_with_a_way_missing_stays_open() {
    let map = assemble(&[("outer", &[80, 88], ""), ("outer", &[], ""), ("outer", &[0, 80], "")], MULTIPOLYGON);
    let Shape::Cut(runs) = &feature(&map, "relation/1").shape else { panic!("it was closed") };
    assert_eq!((runs.len(), runs[0].0.len(), runs[0].is_closed()), (1, 3, false));
}

#[test]
fn a_whole_ring_survives_the_loss_of_another() {
    assert_eq!(rings(&[("outer", YARD), ("inner", COURT), ("outer", &[])]), (48.0, 1, 1));
}

#[test]
fn a_courtyard_without_its_building_is_no_area() {
    let map = assemble(&[("outer", &[], ""), ("inner", COURT, "")], MULTIPOLYGON);
    assert!(matches!(feature(&map, "relation/1").shape, Shape::Cut(_)));
}

#[test]
fn an_open_building_is_reported_and_an_open_lake_keeps_its_shore() {
    let ways = [("outer", &[0, 80, 88][..], "")];
    assert_eq!(skipped(&assemble(&ways, MULTIPOLYGON)), ["relation/1"]);
    let lake = assemble(&ways, "<tag k='type' v='multipolygon'/><tag k='natural' v='water'/>");
    assert!(matches!(feature(&lake, "relation/1").shape, Shape::Cut(_)));
}

#[test]
fn a_building_relation_counts_only_where_nothing_else_is_the_building() {
    let (tags, part) = (format!("<tag k='type' v='building'/>{BUILDING}"), "<tag k='building:part' v='yes'/>");
    let map = assemble(&[("outline", YARD, BUILDING), ("part", COURT, part)], &tags);
    assert_eq!(ids(&map), ["node/500", "way/1", "way/2"]);
    let map = assemble(&[("outline", YARD, ""), ("part", COURT, part)], &tags);
    assert_eq!(measure(&map, "relation/1"), (64.0, 1, 0));
    let map = assemble(&[("part", &[0, 44, 4, 0], part), ("part", &[0, 40, 44, 0], part)], &tags);
    assert_eq!(measure(&map, "relation/1"), (16.0, 1, 0));
}
