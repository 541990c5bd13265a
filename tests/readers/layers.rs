use campus_roam::formats::map::{OSM_CREDIT, merge};
use serde_json::json;

use super::{
    feature, ids, read,
    samples::{self, collection, square},
    skipped,
};

#[test]
fn overlapping_extracts_give_each_element_once_and_whole() {
    let whole = read(samples::xml());
    let cut = read(samples::xml().replace("<node id='4'", "<node id='44'"));
    for layers in [vec![whole.clone(), cut.clone()], vec![cut, whole.clone()]] {
        let map = merge(layers);
        assert_eq!(map.features, whole.features);
        assert_eq!(map.credit.as_deref(), Some(OSM_CREDIT));
    }
}

#[test]
fn a_register_replaces_the_buildings_under_it_and_keeps_their_names() {
    let register = [square(0, 6, json!({"id": "A", "height": 20})), square(30, 2, json!({"id": "B"}))];
    let map = merge(vec![read(samples::xml()), read(collection(&register))]);
    assert_eq!((ids(&map), skipped(&map)), (vec!["node/9", "way/13", "A", "B"], vec!["relation/20"]));
    assert!(feature(&map, "A").tags.is("name", "Łoś & 图书馆"));
    assert_eq!(map.bounds.unwrap().east, 8.0032);
}

#[test]
fn registers_that_both_count_from_one_lose_nothing() {
    let layers = [0, 2].map(|east| read(collection(&[square(east, 2, json!({"id": 1}))])));
    assert_eq!(ids(&merge(layers.into())), ["1", "1@2"]);
}
