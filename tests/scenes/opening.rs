//! Opening scenes, and making them from files.

use campus_roam::{
    campus::sun,
    formats::{geodesy::LatLon, raster, scene::time},
};
use jiff::tz::TimeZone;

use super::*;
use crate::support::{campus, data, open};

fn level_ground(bounds: &str, height: f32) -> Vec<u8> {
    raster::write_geotiff(bounds.parse().unwrap(), [40, 40], &[height; 1600]).unwrap()
}

#[test]
fn a_folder_its_scene_file_and_its_bare_map_give_the_same_buildings() {
    let folder = folder_with(SCENE);
    let [whole, file, bare] = ["", "scene.toml", "map.json"].map(|name| open(folder.path().join(name), &[]));
    assert_eq!(whole.campus.mapped_buildings.len(), 3);
    assert_eq!(whole.campus.mapped_buildings, file.campus.mapped_buildings);
    assert_eq!(whole.campus.mapped_buildings, bare.campus.mapped_buildings);
    assert_eq!((file.folder(), bare.folder()), (Some(folder.path()), None));
}

#[test]
fn every_built_in_scene_opens_without_a_warning() {
    assert!(scene::built_in_names().contains(&"demo"));
    for name in scene::built_in_names() {
        assert_eq!(open(name, &[]).campus.report.warnings, Vec::<String>::new());
    }
}

#[test]
fn elevation_for_another_place_is_refused_with_both_extents() {
    let folder = folder_with(SCENE);
    let far = put(&folder, "far.tif", level_ground("7,43,7.5,43.5", 10.0));
    let near = put(&folder, "near.tif", level_ground("-1.05,51.95,-0.95,52.05", 80.0));
    let said = refusal(&OpenRequest { dem: vec![far.clone()], ..request(folder.path().join("map.json")) });
    assert_mentions(&said, &["far.tif covers 7.00000,43.00000,7.50000,43.50000", "the map covers -1.00"]);
    assert!((open(folder.path(), &[far, near]).campus.buildings[0].base - 80.0).abs() < 1.0);
}

#[test]
fn times_are_in_the_zone_of_the_place_unless_another_is_given() {
    let local = |scene: &Scene, text| scene.time(text).unwrap().strftime("%F %R %:z").to_string();
    let found = open(folder_with(SCENE).path(), &[]);
    assert_eq!(found.time_zone.iana_name(), Some("Europe/London"));
    assert_eq!(local(&found, None), "2027-06-21 16:04 +01:00");
    assert_eq!(local(&found, Some("2027-01-05T09:30")), "2027-01-05 09:30 +00:00");
    assert_eq!(local(&found, Some("2027-06-21T15:00-07:00")), "2027-06-21 23:00 +01:00");
    assert_eq!(local(&found, Some("7:45")), "2027-06-21 07:45 +01:00");
    assert_eq!(local(&found, Some("2027-03-01")), "2027-03-01 16:04 +00:00");
    for nonsense in ["noon", "2027-02-30T10:00", "25:00", "15:00+02:00", "1500", ""] {
        assert!(found.time(Some(nonsense)).is_err(), "{nonsense}");
    }

    let given = folder_with(&format!("time_zone = \"Asia/Tokyo\"\nlook.time = 2027-10-01T08:00:00\n{SCENE}"));
    assert_eq!(local(&open(given.path(), &[]), None), "2027-10-01 08:00 +09:00");
}

#[test]
fn the_default_time_has_a_high_western_sun_everywhere() {
    for (lat, lon) in [(47.6, -122.3), (-33.9, 151.2), (1.3, 103.8), (-45.9, 170.5), (69.7, 18.9), (-13.8, -171.8)] {
        let at = LatLon { lat, lon };
        let sun = sun::direction(at, time::summer_afternoon(at, TimeZone::UTC).unwrap().timestamp());
        assert!(sun.y > 0.5 && sun.x < -0.5, "{at}: {sun}");
    }
}

#[test]
fn entries_for_missing_buildings_are_reported_and_survive_a_save() {
    let folder = folder_with(&format!("corrections = \"table.csv\"\n{SCENE}"));
    put(&folder, "table.csv", "id,height\nway/77,30\n");
    put(&folder, "plans/default.toml", "version = 1\n[buildings.\"way/88\"]\neast = 4\n");
    let mut scene = open(folder.path(), &[]);
    assert_mentions(&scene.campus.report.warnings.join("\n"), &["table.csv", "way/77", "default.toml", "way/88"]);
    move_east(&mut scene, "way/1", 2.0);
    scene.save().unwrap();
    assert_mentions(&text_of(&folder, "plans/default.toml"), &["[buildings.\"way/88\"]\neast = 4\n"]);
}

#[test]
fn a_picture_is_read_from_the_folder_whichever_way_the_slash_leans() {
    let folder = folder_with(&format!("sky.panorama = 'sky\\all.png'\n{SCENE}"));
    image::RgbImage::from_pixel(4, 2, [1, 2, 3].into()).save(put(&folder, "sky/all.png", "")).unwrap();
    let scene = open(folder.path(), &[]);
    assert_eq!(scene.picture(scene.file.sky.panorama.as_ref().unwrap()).unwrap()[(3, 1)].0, [1, 2, 3, 255]);
    assert_mentions(&scene.picture("map.json").unwrap_err().to_string(), &["map.json", "PNG"]);
}

#[test]
fn a_new_scene_outlives_its_sources_even_where_they_share_a_name() {
    let (sources, place) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let maps = [put(&sources, "a/map.json", map_of(&[1])), put(&sources, "b/map.json", map_of(&[2, 3]))];
    let dem = put(&sources, "it's high.tif", level_ground("-1.05,51.95,-0.95,52.05", 80.0));
    let dir = place.path().join("deep/er");
    let made =
        campus(&[&"new", &dir, &"--map", &maps[0], &"--map", &maps[1], &"--dem", &dem, &"--name", &"A \"B\"\nC"]);
    assert_mentions(&String::from_utf8_lossy(&made.stdout), &["3 buildings"]);
    drop(sources);
    let scene = open(&dir, &[]);
    assert_eq!((&*scene.campus.name, scene.campus.buildings.len()), ("A \"B\"\nC", 3));
    assert!((scene.campus.buildings[0].base - 80.0).abs() < 1.0);
}

#[test]
fn every_example_in_a_new_scene_file_works_once_uncommented() {
    let folder = folder_with(SCENE);
    let dir = folder.path().join("new");
    open(folder.path().join("map.json"), &[]).save_as(&dir).unwrap();
    let is_example = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    let written = text_of(&dir, "scene.toml");
    let lines: Vec<&str> =
        written.lines().map(|line| line.strip_prefix("# ").filter(is_example).unwrap_or(line)).collect();
    put(&dir, "scene.toml", lines.join("\n"));
    put(&dir, "buildings.csv", "id,name\n");
    let file = open(&dir, &[]).file;
    assert!(file.start.is_some() && file.bounds.is_some() && file.views.len() == 1 && file.tours[0].stops.len() == 1);
}

#[test]
fn new_makes_nothing_from_a_bad_map_and_leaves_a_used_folder_alone() {
    let folder = folder_with(SCENE);
    let cut = put(&folder, "cut.json", &map_of(&[1])[..200]);
    let before = contents(&folder);
    for (dir, map, said) in [("new", cut, "cut.json"), ("", folder.path().join("map.json"), "not empty")] {
        let output = campus(&[&"new", &folder.path().join(dir), &"--map", &map]);
        assert_eq!(output.status.code(), Some(1));
        assert_mentions(&String::from_utf8_lossy(&output.stderr), &[said]);
    }
    assert_eq!(contents(&folder), before);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn a_real_scene_takes_its_grids_projection_along() {
    let folder = TempDir::new().unwrap();
    let mut bare = open(data("maps/uw-seattle-campus.osm.pbf"), &[data("elevation/uw-derived-4326.asc")]);
    bare.save_as(folder.path()).unwrap();
    let saved = open(folder.path(), &[]);
    assert!(folder.path().join("uw-derived-4326.prj").exists());
    assert_eq!(saved.time_zone.iana_name(), Some("America/Los_Angeles"));
    assert!(saved.campus.mapped_buildings == bare.campus.mapped_buildings);
}
