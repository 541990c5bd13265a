//! Cut-off and mutated files never panic, and whatever is saved reads back.

use campus_roam::formats::{
    geodesy::LatLon,
    gpx, plan,
    scene::{self, Stop, Tour, View},
    settings, table,
};
use proptest::{prelude::*, sample::Index};

use crate::support::seeded;

const SCENE: &str = r##"version = 1
name = "École 大学"
time_zone = "Europe/Paris"
bounds = [2.1, 48.1, 2.2, 48.2]
start = { at = [48.15, 2.15], heading = 10 }
layers = [{ file = "map.osm", fields = { name = "TITLE" } }]
[look]
time = 2027-06-21T15:00:00
palette = { brick = ["#a04030", "tan"] }
[sky]
colours = [{ angle = 90, colour = "navy" }]
[[tours]] # first
name = "Day"
[[tours.stops]]
place = "A"
via = [[48.15, 2.15]]
[[tours.stops]]
place = "B"
[tours.stops.view]
at = [48.15, 2.15]
[visitor]
modes = ["walk"]
[[tours]]
name = "Night"
stops = [{ place = "C", pause = 2 }, { place = "A" }]
"##;

const PLAN: &str = "version = 1\n# é\n[buildings]\n\"way/1\" = { east = 1.5 }\n\"way/3\".north = 2\n[buildings.\"way/2\"]\nturn = -30\n";
const SETTINGS: &str = "version = 1\nui_scale = 1.5\n[keys]\njump = [\"Space\"]\n";
const TABLE: &str = "Title é\nid;name;height (ft);floors;roof;colour;exported name\nway/1;\"A\nB\";8'2;3;dome;#abc;'=x\nway/2;C;12,5;;;red;C\n";
const GPX: &str = "<gpx><wpt lat='1' lon='2'><name>é &amp;</name></wpt><rte><rtept lat='1' lon='2.001'/></rte>\
                   <trk><trkseg><trkpt lat='1' lon='2'/><trkpt lat='1.001' lon='2'/></trkseg></trk></gpx>";

/// `sample` with a few bytes replaced, repeated or removed, and perhaps cut off.
fn mangled(sample: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), prop::sample::select(b"\"'[]{}=.,;#<>&\n\r\t\\-e09".to_vec())];
    let changes = prop::collection::vec((any::<Index>(), byte, 0..4), 0..4);
    (changes, prop::option::weighted(0.3, any::<Index>())).prop_map(move |(changes, cut)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, byte, how) in changes {
            let i = place.index(bytes.len());
            match how {
                0 => bytes[i] = byte,
                1 => bytes.insert(i, byte),
                2 => drop(bytes.remove(i)),
                _ => bytes.extend_from_within(i..),
            }
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        bytes
    })
}

fn tours() -> impl Strategy<Value = Vec<Tour>> {
    let at = LatLon { lat: 48.15, lon: 2.15 };
    let stop =
        ("[ABC]", prop::option::of(0.0..9.0_f32), any::<bool>(), 0..4_usize, prop::option::of("[a'\"\\\\\r\n#é]{0,4}"));
    let stop = stop.prop_map(move |(place, pause, viewed, via, text)| Stop {
        place: Some(place),
        pause,
        view: viewed.then(|| View { at, ..View::default() }),
        via: vec![at; via],
        text: text.map(Into::into),
        ..Stop::default()
    });
    let tour = ("Day|Night|New", prop::collection::vec(stop, 0..4)).prop_map(|(name, stops)| Tour {
        name: name.into(),
        stops,
        ..Tour::default()
    });
    prop::collection::vec(tour, 0..4)
}

#[test]
fn the_samples_are_sound() {
    scene::read("f", SCENE.as_bytes()).unwrap();
    plan::read("f", PLAN.as_bytes()).unwrap();
    settings::read("f", SETTINGS.as_bytes()).unwrap();
    table::read("f", TABLE.as_bytes()).unwrap();
    gpx::read(GPX.as_bytes()).unwrap();
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_mangled_scene_file_is_refused_by_name_or_takes_any_tours(bytes in mangled(SCENE), tours in tours()) {
        match scene::read("scene.toml", &bytes) {
            Ok((file, _)) => {
                let new = scene::SceneFile { tours, ..file };
                let saved = scene::rewrite("scene.toml", &bytes, &new).unwrap();
                prop_assert_eq!(scene::read("scene.toml", &saved).unwrap().0, new);
            }
            Err(error) => prop_assert!(error.to_string().starts_with("scene.toml"), "{}", error),
        }
    }

    #[test]
    fn a_mangled_plan_is_refused_by_name_or_takes_any_edits(
        bytes in mangled(PLAN),
        moves in prop::collection::btree_map("way/[1-4]|[a.\"\\\\ é]{0,3}", -500.0..500.0_f64, 0..4),
    ) {
        let edits = moves.into_iter().map(|(id, east)| (id, plan::BuildingEdit { east, ..Default::default() }));
        let new = plan::Plan { buildings: edits.collect(), ..Default::default() };
        match plan::read("plan.toml", &bytes) {
            Ok(_) => {
                let saved = plan::rewrite("plan.toml", &bytes, &new, |_| Some("A\n[b]".into())).unwrap();
                prop_assert_eq!(plan::read("plan.toml", &saved).unwrap(), new);
            }
            Err(error) => prop_assert!(error.to_string().starts_with("plan.toml"), "{}", error),
        }
    }

    #[test]
    fn mangled_settings_are_refused_or_in_range(bytes in mangled(SETTINGS)) {
        if let Ok(read) = settings::read("settings.toml", &bytes) {
            prop_assert!(settings::Settings::UI_SCALE.contains(&read.ui_scale));
        }
    }

    #[test]
    fn a_mangled_table_is_refused_by_name_or_gives_usable_rows(bytes in mangled(TABLE)) {
        match table::read("t.csv", &bytes) {
            Ok(table) => prop_assert!(table.corrections.iter().all(|row| row.height.is_none_or(|height| height > 0.0))),
            Err(error) => prop_assert!(error.to_string().starts_with("t.csv"), "{}", error),
        }
    }

    #[test]
    fn a_mangled_track_is_refused_or_gives_a_tour_that_can_be_saved(bytes in mangled(GPX)) {
        if let Ok(tour) = gpx::read(&bytes) {
            let file = scene::SceneFile { tours: vec![tour], ..scene::read("f", SCENE.as_bytes()).unwrap().0 };
            prop_assert!(scene::rewrite("f", SCENE.as_bytes(), &file).is_ok());
        }
    }
}
