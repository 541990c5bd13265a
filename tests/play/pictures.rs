use campus_roam::{campus::Rect, geometry::map_picture, io::fonts};
use glam::Vec2;

use super::game::small_scene;
use crate::support;

#[test]
fn map_has_north_up_and_shows_buildings_paths_and_its_edge() {
    let campus = support::open(small_scene("").path(), &[]).campus;
    let picture = map_picture::draw(&campus, Rect::around(Vec2::ZERO, 250.0), [500, 500]);
    let [library, path, land, beyond] = [(250, 213), (200, 250), (250, 287), (5, 5)].map(|(x, y)| picture[(x, y)].0);
    assert!(library[0] > library[1] + 30 && land[1] >= land[0] && path[2] > land[2], "{library:?} {path:?} {land:?}");
    assert_eq!(beyond[..3], map_picture::BEYOND.0);
}

#[test]
fn fonts_are_found_only_for_characters_that_some_font_has() {
    assert!(fonts::covering(" \n\u{10fffd}").is_empty());
    // Which scripts are installed differs between machines, but one face is always enough for one letter.
    assert!(fonts::covering("图").len() <= 1);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA, and a CJK font"]
fn chinese_campus_finds_a_font() {
    let campus = support::open(support::data("maps/tsinghua.osm"), &[]).campus;
    let names: String = campus.buildings.iter().filter_map(|building| building.names.name.as_deref()).collect();
    assert!(fonts::covering(&names)[0].bytes.len() > 1_000_000);
}
