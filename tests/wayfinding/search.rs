use std::collections::BTreeSet;

use campus_roam::campus::{
    Campus,
    search::{SearchIndex, Target, whereabouts},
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

/// Names that resemble others which the map does not have.
fn lookalikes() -> Campus {
    let names = [
        "Swift Hall",
        "Math Library",
        "Kane Hall",
        "Mary Gates Hall",
        "Gates Center for Law",
        "Gates Annex",
        "Suzzallo Library",
        "Block 13",
        "Block A",
    ];
    let site = (0..).zip(names).fold(Site::default(), |site, (i, name): (i16, _)| {
        let west = f32::from(i) * 30.0 - 135.0;
        site.with_box(&format!("building=yes name={name}"), [west, 0.0, west + 20.0, 20.0])
    });
    site.with_box("amenity=parking name=Motor Pool", [0.0, 60.0, 40.0, 90.0])
        .with("highway=bus_stop name=Kane Hall", &[[-65.0, -20.0]])
        .with("amenity=cafe name=Footnote", &[[55.0, 10.0]])
        .build()
}

#[test]
fn a_name_that_only_resembles_another_is_refused_with_a_suggestion() {
    let campus = lookalikes();
    for (text, offered) in [
        ("Smith Hall", "Swift Hall"),
        ("Main Library", "Math Library"),
        ("Pool", "Motor Pool"),
        ("Lane Hall", "Kane Hall"),
        ("Gates", "Gates Annex"),
        ("Suzz", "Suzzallo Library"),
        ("Kane Hall Annex", "Kane Hall"),
        ("Block 14", "Block 13"),
    ] {
        let said = SearchIndex::new(&campus).resolve(&campus, text).expect_err(text).to_string();
        assert!(said.split_once("did you mean").is_some_and(|(_, names)| names.contains(offered)), "{said}");
    }
}

#[test]
fn plain_typos_parts_and_rooms_of_a_unique_name_are_sure() {
    let campus = lookalikes();
    let meanings: [(&str, &[&str]); 4] = [
        ("Kane Hall", &["kane hall", "Knae Hall", "Kane Hal", "Kane", "Kane 130", "KaneHall", "Kane Hall, Seattle"]),
        ("Suzzallo Library", &["Suzalo Libary", "suzzallo", "the Suzzallo library building"]),
        ("Mary Gates Hall", &["mgh", "MGH 389", "MGH389", "Room 389, MGH", "Mary Gates", "Mary Gate Hall"]),
        ("Block A", &["block a"]),
    ];
    for (name, texts) in meanings {
        for text in texts {
            let target = named(&campus, text);
            assert!(matches!(target, Target::Building(_)) && target.name(&campus) == name, "for {text:?}");
        }
    }
    assert_eq!(named(&campus, "suzzallo cafe").name(&campus), "Footnote");
    assert_eq!(found(&campus, "MGH 389"), ["Mary Gates Hall"]);
}

#[test]
fn the_nearest_of_a_kind_comes_first_and_each_row_says_where_it_is() {
    let campus = &support::open("demo", &[]).campus;
    let from = campus.frame.local("51.849100,-1.653650".parse().unwrap());
    let rows = SearchIndex::new(campus).find_near(campus, "toilets", from, 7);
    let metres: Vec<f32> = rows.iter().map(|row| row.at(campus).distance(from)).collect();
    assert!(metres.len() == 7 && metres[0] < 20.0 && metres.is_sorted(), "{metres:?}");
    let texts = rows.iter().map(|row| row.name(campus)).zip(whereabouts(campus, &rows, &Default::default()));
    assert_eq!(texts.collect::<BTreeSet<_>>().len(), 7);
}

#[test]
fn nearness_decides_between_equal_matches_only() {
    let campus = lookalikes();
    let first = |query, from: [f32; 2]| SearchIndex::new(&campus).find_near(&campus, query, from.into(), 1)[0];
    assert_eq!(first("hall", [-125.0, 30.0]).name(&campus), "Swift Hall");
    assert_eq!(first("hall", [-65.0, 30.0]).name(&campus), "Kane Hall");
    assert_eq!(first("kane hall", [-65.0, -20.0]), named(&campus, "Kane Hall"));
}

#[test]
fn places_of_one_name_are_told_apart_by_building_side_and_level() {
    let campus = Site::default()
        .with_box("building=yes name=Kane Hall", [-20.0, -20.0, 20.0, 20.0])
        .with("amenity=toilets level=2", &[[-15.0, 0.0]])
        .with("amenity=toilets", &[[15.0, 0.0]])
        .with("amenity=toilets", &[[0.0, -60.0]])
        .build();
    let rows = SearchIndex::new(&campus).find_near(&campus, "wc", [-15.0, 0.0].into(), 7);
    let expected = ["in Kane Hall, level 2, west side", "in Kane Hall, east side", "north of Kane Hall"];
    assert_eq!(whereabouts(&campus, &rows, &Default::default()), expected.map(|text| Some(text.to_owned())));
}

#[test]
fn lifts_and_accessible_toilets_are_found_by_any_of_their_words() {
    let campus = Site::default()
        .with("highway=elevator", &[[0.0, 0.0]])
        .with("amenity=toilets wheelchair=no name=Upstairs", &[[20.0, 0.0]])
        .with("amenity=toilets wheelchair=yes name=Downstairs", &[[40.0, 0.0]])
        .with("amenity=cafe wheelchair=yes toilets=yes name=Footnote", &[[60.0, 0.0]])
        .with_box("building=yes", [0.0, 20.0, 20.0, 40.0])
        .build();
    for (query, name) in [
        ("Elevator", "Lift"),
        ("lifts", "Lift"),
        ("accessible restroom", "Downstairs"),
        ("disabled toilet", "Downstairs"),
    ] {
        assert_eq!(found(&campus, query), [name], "for {query:?}");
        assert_eq!(named(&campus, query).name(&campus), name);
    }
}

#[test]
fn vowel_marks_are_ignored_in_names_and_in_queries() {
    for (pointed, plain) in [("مَكْتَبَة العلوم", "مكتبة"), ("סִפְרִיָּה לאומית", "ספריה"), ("إِدارة الجامعة", "ادارة")]
    {
        let site = |name: &str| Site::default().with_box(&format!("building=yes name={name}"), [0.0, 0.0, 20.0, 20.0]);
        assert_eq!(found(&site(pointed).build(), plain), [pointed]);
        assert_eq!(found(&site(plain).build(), pointed.split(' ').next().unwrap()), [plain]);
    }
}
