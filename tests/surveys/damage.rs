//! Files that are cut, changed, of another kind or of another place.

use std::io::Cursor;

use campus_roam::formats::{
    crs::Crs,
    survey::{Unnamed, cityjson, las::PointCloud},
};
use proptest::{prelude::*, sample::Index};
use serde_json::json;

use super::{
    assert_says, refusal,
    town::{self, SYSTEM, Town},
    try_open,
};
use crate::support::seeded;

fn small_clouds() -> [Vec<u8>; 3] {
    let points = Vec::from_iter(town::points().into_iter().step_by(150));
    [(0, false), (3, true), (7, true)].map(|(format, is_packed)| town::cloud(&points, format, is_packed, None))
}

fn stream(bytes: &[u8]) -> anyhow::Result<()> {
    let unnamed = Unnamed { given: Some(Crs::from_text(SYSTEM)?), near: None };
    PointCloud::open(Cursor::new(bytes), &unnamed)?.stream(|_| Ok(()), |_| {})
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    for cloud in small_clouds() {
        stream(&cloud).unwrap();
        // The last few bytes of a packed table are padding.
        for length in (0..cloud.len() - 8).step_by(13) {
            assert_says(&format!("{:#}", stream(&cloud[..length]).unwrap_err()), "cut off");
        }
    }
    let model = town::city_model().to_string();
    for length in (1..model.len()).step_by(7) {
        let error = cityjson::read(&model.as_bytes()[..length], &Unnamed::default()).unwrap_err();
        assert_says(&format!("{error:#}"), "cut off");
    }
}

#[test]
fn a_changed_cloud_opens_or_is_refused_by_name() {
    let (town, clouds) = (Town::new(), small_clouds());
    let map = town.map(json!({}));
    let changes = prop::collection::vec((any::<Index>(), any::<bool>(), any::<u8>()), 1..4);
    proptest!(seeded(60), |(kind in 0..3_usize, changes in changes)| {
        let mut bytes = clouds[kind].clone();
        for (at, is_in_header, byte) in changes {
            let length = if is_in_header { 480 } else { bytes.len() };
            bytes[at.index(length)] = byte;
        }
        if let Err(error) = try_open(&map, &[town.put_placed("changed.laz", bytes)], None) {
            let message = format!("{error:#}");
            prop_assert!(message.contains("changed.laz") || message.contains("does not overlap"), "{message}");
        }
    });
}

#[test]
fn a_changed_city_model_opens_with_sound_buildings_or_is_refused() {
    let (town, model) = (Town::new(), town::city_model().to_string());
    let digits = Vec::from_iter(model.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at));
    let words = prop::sample::select(&["0", "7", "-1", "99999", "1e30", "[]", "null", ""][..]);
    proptest!(seeded(60), |(at in any::<Index>(), word in words)| {
        let (mut text, at) = (model.clone(), *at.get(&digits));
        text.replace_range(at..=at, word);
        if let Ok(scene) = try_open(town.put("changed.city.json", text), &[], None) {
            prop_assert!(scene.campus.buildings.iter().all(|own| own.base.is_finite() && own.height > 0.0));
        }
    });
}

#[test]
fn each_refusal_names_its_cause() {
    let (town, [plain, ..]) = (Town::new(), small_clouds());
    let map = town.map(json!({}));
    let far = Vec::from_iter(town::points().into_iter().step_by(150).map(|own| las::Point { x: own.x + 9e4, ..own }));
    let far = town::cloud(&far, 6, false, None);
    let changed = |bytes: &[u8], at: usize, new: &[u8]| [&bytes[..at], new, &bytes[at + new.len()..]].concat();
    let coarse = format!("ncols 9\nnrows 9\nxllcorner 499900\nyllcorner 5759900\ncellsize 30\n{}", "30 ".repeat(81));
    for (file, words) in [
        (town.put("empty.laz", ""), "the file is empty"),
        (town.put("tiles.zip", "PK\x03\x04"), "unpack it"),
        (town.put("town.gml", "<CityModel/>"), "citygml-tools"),
        (town.put("scan.e57", "ASTM-E57"), "pdal translate"),
        (town.put("unplaced.las", &far), "--survey-crs"),
        (town.put_placed("far.las", &far), "does not overlap the map"),
        (town.put_placed("huge.las", changed(&far, 247, &(1_u64 << 50).to_le_bytes())), "the limit is 20000000000"),
        (town.put_placed("format.las", changed(&plain, 104, &[20])), "its point format, 20, is not known"),
        (town.put_placed("coarse.asc", coarse), "give it as the ground, with --dem"),
        (town.put("none.city.json", r#"{"type":"CityJSON","CityObjects":{},"vertices":[]}"#), "--survey-crs"),
    ] {
        assert_says(&refusal(&map, &[file]), words);
    }
    assert_says(&refusal(town.put("alone.las", plain), &[]), "so it needs a map");
}
