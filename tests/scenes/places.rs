//! Which place a name means, and what is downloaded for it.

use campus_roam::campus::tours;
use serde_json::Value;

use super::{
    stand_in::{Answer, HERE, Trial, place},
    *,
};
use crate::support::open;

fn tagged(mut place: Value, category: &str, id: &str) -> Value {
    let (element, number) = id.split_once('/').unwrap();
    (place["category"], place["osm_type"]) = (json!(category), json!(element));
    place["osm_id"] = number.parse().unwrap();
    place
}

/// Halls 1 and 2 are on a small college's land, and halls 3 to 6 on that of a large university beside it.
fn neighbours(college: Value) -> Answer {
    let mut map: Value = serde_json::from_str(&map_of(&[1, 2, 3, 4, 5, 6])).unwrap();
    let large = land(701, "Large University", -0.9998, -0.9960);
    map["elements"].as_array_mut().unwrap().extend([college, large]);
    Answer::Body(map.to_string())
}

fn land(id: u32, name: &str, west: f64, east: f64) -> Value {
    let corners = [(51.999, west), (51.999, east), (52.001, east), (52.001, west), (51.999, west)];
    let geometry = corners.map(|(lat, lon)| json!({ "lat": lat, "lon": lon }));
    json!({ "type": "way", "id": id, "geometry": geometry, "tags": { "amenity": "university", "name": name } })
}

fn small_college() -> Value {
    land(700, "Small College", -1.0015, -0.9999)
}

/// The titles of the stops of the tour that is made, in order of name.
fn toured(trial: &Trial) -> Vec<String> {
    let tour = tours::of_scene(&open(&trial.dir, &[]).campus, &[]).remove(0);
    let mut titles: Vec<String> = tour.stops.into_iter().filter_map(|stop| Some(stop.title?.to_string())).collect();
    titles.sort();
    titles
}

#[test]
fn the_chosen_place_and_not_a_larger_neighbour_gives_the_name_and_the_tour() {
    let tags = json!({ "amenity": "college", "name": "Small College" });
    let point = json!({ "type": "node", "id": 700, "lat": 52.0005, "lon": -1.0008, "tags": tags });
    for (college, id) in [(small_college(), "way/700"), (point, "node/700")] {
        let trial = Trial::new();
        trial.places(json!([tagged(place("Small College, Town", "college", HERE), "amenity", id)]));
        trial.services.queue("/api", neighbours(college));
        trial.run(&["--place", "Small College", "--flat"], 0);
        assert_eq!(toured(&trial), ["Hall 1", "Hall 2"], "{id}");

        let text = text_of(&trial.dir, "scene.toml");
        assert_mentions(&text, &[&format!("\nplace = \"{id}\"\n")]);
        put(&trial.dir, "scene.toml", text.replace("name = \"Small College\"", ""));
        assert_eq!(open(&trial.dir, &[]).campus.name, "Small College");
    }
}

#[test]
fn a_refresh_keeps_the_place_or_takes_the_one_that_is_named() {
    let trial = Trial::new();
    let run = |args: &[&str]| {
        trial.services.queue("/api", neighbours(small_college()));
        trial.run(args, 0)
    };
    run(&["--bbox", "-1.006,51.996,-0.994,52.004", "--flat"]);
    assert!(toured(&trial).contains(&"Hall 4".to_owned()));
    trial.places(json!([tagged(place("Small College, Town", "college", HERE), "amenity", "way/700")]));
    run(&["--refresh", "--place", "Small College"]);
    run(&["--refresh"]);
    assert_eq!(toured(&trial), ["Hall 1", "Hall 2"]);
    assert_mentions(&trial.run(&["--refresh"], 0), &["way/700, is not in the map", "--refresh --place"]);
}

#[test]
fn a_university_on_several_sites_offers_them_largest_first() {
    let square = |south: f64, west: f64, side: f64| {
        [[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]].map(|[x, y]| [west + x * side, south + y * side])]
    };
    // The two parts by the usual map are each smaller than the farm, and together larger.
    let parts = [
        square(52.3, -1.0, 0.001),
        square(52.1, -0.6, 0.0025),
        square(51.999, -1.002, 0.002),
        square(51.999, -0.998, 0.002),
    ];
    let mut spread =
        tagged(place("Spread, County", "university", [51.999, 52.301, -1.002, -0.5975]), "amenity", "relation/7");
    spread["geojson"] = json!({ "type": "MultiPolygon", "coordinates": parts });
    let answer = json!([spread, tagged(place("Spread, High Street", "bus_stop", HERE), "highway", "node/8")]);

    let trial = Trial::new();
    trial.places(answer.clone());
    let listed = trial.run(&["--place", "Spread"], 1);
    let sites = [
        "1. Spread, County (university, site 1 of 3, 6.1 ha at 52.0000,-0.9990, 0.8 by 0.8 km)",
        "2. Spread, County (university, site 2 of 3, 4.8 ha at 52.101",
        "3. Spread, County (university, site 3 of 3, 0.8 ha at 52.3005,-0.9995",
    ];
    assert_mentions(&listed, &sites);
    assert!(!listed.contains("bus stop"), "{listed}");
    assert_mentions(&trial.services.asked()[0].url, &["polygon_geojson=1"]);

    trial.places(answer);
    trial.run(&["--place", "Spread", "--choose", "1", "--flat"], 0);
    assert_mentions(&trial.services.asked()[1].body, &["relation(7);"]);
    assert_eq!(open(&trial.dir, &[]).file.bounds.unwrap().size_metres().map(|side| (side / 10.0).round()), [80.0; 2]);
}

#[test]
fn a_lone_match_that_is_no_campus_is_taken_only_when_chosen() {
    for (category, kind) in [("highway", "bus_stop"), ("amenity", "pub"), ("building", "university")] {
        let trial = Trial::new();
        let lone = json!([tagged(place("Trinity, Town", kind, HERE), category, "way/1")]);
        trial.places(lone.clone());
        assert_mentions(&trial.run(&["--place", "Trinity"], 1), &["no campus matches", "1. Trinity, Town", "--choose"]);
        assert_eq!((trial.services.asked().len(), trial.dir.exists()), (1, false));
        trial.places(lone);
        trial.run(&["--place", "Trinity", "--choose", "1", "--flat"], 0);
    }
}

#[test]
fn a_campus_comes_before_a_building_and_that_before_anything_else() {
    let trial = Trial::new();
    let at = |south: f64| [south, south + 0.001, -1.0, -0.999];
    trial.places(json!([
        tagged(place("Kings, Road", "school", at(50.0)), "hazard", "node/1"),
        tagged(place("Kings, House", "university", at(51.0)), "building", "way/2"),
        tagged(place("Kings, Park", "university", at(52.0)), "amenity", "way/3"),
    ]));
    let order = ["1. Kings, Park (university,", "2. Kings, House (university building,", "3. Kings, Road"];
    assert_mentions(&trial.run(&["--place", "Kings"], 1), &order);
}

#[test]
#[cfg(target_os = "linux")]
fn names_are_asked_for_in_the_users_language() {
    for (locale, asked) in [("de_AT.UTF-8", "accept-language=de-AT"), ("C.UTF-8", "accept-language=en")] {
        let trial = Trial::new();
        trial.places(json!([]));
        let variables = [("LANGUAGE", ""), ("LC_ALL", ""), ("LC_MESSAGES", ""), ("LANG", locale)];
        trial.run_with(&variables, &["--place", "Wien"], 1);
        assert!(trial.services.asked()[0].url.ends_with(asked), "{locale}");
    }
}

#[test]
fn whole_islands_and_seas_are_not_asked_for() {
    let trial = Trial::new();
    trial.run(&["--bbox", BOX, "--flat"], 0);
    let query = trial.services.asked().remove(0).body;
    let excluded = |key: &str| {
        let filter = query.split_once(&format!("[\"{key}\"!~\"^(")).expect(key).1;
        filter.split_once(")$\"]").unwrap().0.split('|').collect::<Vec<_>>()
    };
    assert!(["island", "archipelago", "sea"].iter().all(|value| excluded("place").contains(value)));
    assert!(["bay", "strait"].iter().all(|value| excluded("natural").contains(value)));
    assert!(["water", "wood", "beach"].iter().all(|value| !excluded("natural").contains(value)));
    // The coastline comes with the ways, which have no filter.
    assert_mentions(&query, &[";way(51.999,-1.002,52.001,-0.998);relation[\"type\""]);
}

#[test]
fn the_claim_on_the_server_follows_the_box_and_grows_if_that_was_too_little() {
    const LARGEST: &str = "[timeout:180][maxsize:536870912]";
    for (bounds, claim) in [
        (BOX, "[timeout:30][maxsize:68157440]"),
        ("-1.015,51.99,-0.985,52.01", "[timeout:66][maxsize:182452224]"),
        ("-1.07,51.96,-0.93,52.04", LARGEST),
    ] {
        let trial = Trial::new();
        trial.services.queue("/api", Answer::Refusal(400, "0"));
        trial.run(&["--bbox", bounds], 1);
        assert_mentions(&trial.services.asked()[0].body, &[claim]);
    }
    let trial = Trial::new();
    let remark = "runtime error: Query run out of memory using about 65 MB of RAM.";
    trial.services.queue("/api", Answer::Body(json!({ "version": 0.6, "elements": [], "remark": remark }).to_string()));
    trial.run(&["--bbox", BOX, "--flat"], 0);
    assert_mentions(&trial.services.asked()[1].body, &[LARGEST]);
}

#[test]
fn the_credits_have_the_wording_of_the_grounds_own_sources_and_follow_a_refresh() {
    let trial = Trial::new();
    let credits_after = |args: &[&str], sources| {
        trial.services.forget_queued();
        (0..16).for_each(|_| trial.services.queue("/tiles", Answer::TileOf(sources)));
        trial.run(args, 0);
        open(&trial.dir, &[]).campus.report.credits[1..].to_vec()
    };
    let expected = [
        "Elevation: Mapzen Terrain Tiles",
        "Europe terrain data produced using Copernicus data and information funded by the European Union - EU-DEM layers",
        "United Kingdom terrain data © Environment Agency copyright and/or database right 2015. All rights reserved",
    ];
    assert_eq!(credits_after(&["--bbox", BOX], "uk_lidar/a.tif, uk_lidar/b.tif, eudem/c.tif"), expected);

    put(&trial.dir, "scene.toml", text_of(&trial.dir, "scene.toml").replace("credits = [", "credits = [\"Mine\", "));
    let expected = ["Mine", "Elevation: Mapzen Terrain Tiles", "Norway terrain data © Kartverket"];
    assert_eq!(credits_after(&["--refresh"], "kartverket/a.tif"), expected);
    assert_mentions(&credits_after(&["--refresh"], "new_survey/a.tif").join("; "), &["Mine; ", "attribution.md"]);
}
