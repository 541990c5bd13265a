use campus_roam::campus::{
    Campus,
    search::{SearchIndex, Target},
};
use proptest::prelude::*;

use super::{found, named};
use crate::{support, walking::site::Site};

fn university() -> Campus {
    let buildings = [
        "name=Hollander Library amenity=library",
        "name=Student Union Building short_name=HUB",
        "name=Allbright Center for Computer Science ref=CSE",
        "name=Bibliothèque Émile Zola name:de=Zola-Bücherei",
        "name=老图书馆 name:en=Old Stacks",
        "name=第六教学楼",
        "name=Hubbard Hall old_name=North Dormitory alt_name=The Barn",
        "name=Block 12",
        "name=Block 13",
    ];
    let site = (0..).zip(buildings).fold(Site::default(), |site, (i, tags): (i16, _)| {
        let west = f32::from(i) * 30.0 - 135.0;
        site.with_box(&format!("building=yes {tags}"), [west, 0.0, west + 20.0, 20.0])
    });
    site.with("amenity=cafe name=Footnote", &[[-125.0, 10.0]])
        .with("amenity=cafe name=Null Pointer", &[[-65.0, 10.0]])
        .with("amenity=toilets", &[[0.0, 60.0]])
        .build()
}

#[track_caller]
fn assert_first(cases: &[(&str, &str)]) {
    let campus = university();
    for (query, name) in cases {
        assert_eq!(found(&campus, query).first().map(String::as_str), Some(*name), "for {query:?}");
    }
}

#[test]
fn case_accents_spacing_and_width_are_ignored() {
    let zola = "Bibliothèque Émile Zola";
    assert_first(&["EMILE", "  émile   zola\n", "e\u{301}mile", "ｚｏｌａ", "zola, emile"].map(|query| (query, zola)));
}

#[test]
fn slips_and_unfinished_words_are_forgiven() {
    assert_first(
        &["libary", "holander", "hollnader", "holl", "hollander li"].map(|query| (query, "Hollander Library")),
    );
}

#[test]
fn codes_initials_and_other_names_are_found() {
    assert_first(&[
        ("the hub", "Student Union Building"),
        ("sub", "Student Union Building"),
        ("CSE", "Allbright Center for Computer Science"),
        ("bucherei", "Bibliothèque Émile Zola"),
        ("north dormitory", "Hubbard Hall"),
        ("barn", "Hubbard Hall"),
        ("way/6", "Hubbard Hall"),
    ]);
}

#[test]
fn chinese_is_found_by_substring_abbreviation_pinyin_and_translation() {
    assert_first(&[
        ("图书馆", "老图书馆"),
        ("六教", "第六教学楼"),
        ("tushuguan", "老图书馆"),
        ("old stacks", "老图书馆"),
    ]);
}

#[test]
fn kinds_find_places_and_a_building_narrows_them() {
    assert_eq!(found(&university(), "coffee").len(), 2);
    assert_first(&[("restroom", "Toilets"), ("hollander cafe", "Footnote"), ("cafe in CSE", "Null Pointer")]);
}

#[test]
fn a_room_or_a_town_may_follow_a_name() {
    assert_first(&[("CSE 403", "Allbright Center for Computer Science"), ("Hubbard Hall, Oxbridge", "Hubbard Hall")]);
}

#[test]
fn a_number_is_never_taken_for_another() {
    assert_eq!(found(&university(), "block 13"), ["Block 13"]);
    assert!(found(&university(), "block 14").is_empty());
}

#[test]
fn nonsense_finds_nothing() {
    let campus = university();
    for query in ["", "  ", "?!", "qwxz", &"library ".repeat(1000)] {
        assert!(found(&campus, query).is_empty(), "for {query:?}");
    }
}

#[test]
fn a_kind_stands_for_every_place_of_it_and_a_name_for_one() {
    let campus = university();
    let meant = |text| SearchIndex::new(&campus).resolve_all(&campus, text).unwrap();
    assert_eq!(meant("the nearest cafe").len(), 2);
    assert!(SearchIndex::new(&campus).resolve_all(&campus, "").is_err());
    assert_eq!(meant("footnote"), [named(&campus, "Footnote")]);
}

#[test]
fn coordinates_are_a_point_if_they_are_on_the_map() {
    let campus = university();
    for text in ["50.0,8.0", " 50.0, 8.0 "] {
        assert!(matches!(named(&campus, text), Target::Point(at) if at.length() < 0.1));
    }
    let swapped = SearchIndex::new(&campus).resolve(&campus, "8.0,50.0").unwrap_err();
    assert!(swapped.to_string().contains("latitude comes first"), "{swapped}");
}

#[test]
fn any_text_finds_each_place_at_most_once() {
    let index = SearchIndex::new(&university());
    proptest!(support::seeded(300), |(query in "\\PC{0,12}|[a-z图书馆 ]{0,9}")| {
        let found = index.find(&query, 20);
        prop_assert!((0..found.len()).all(|i| !found[..i].contains(&found[i])));
    });
}
