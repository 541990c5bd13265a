//! Registers in a scene: `campus new`, the keys of a layer, and what is built.

use std::{fs, path::PathBuf};

use campus_roam::{
    campus::{Building, Species, Tree},
    io::scene::{self, OpenRequest, Scene},
};
use tempfile::TempDir;

use super::{SHAPEFILE, file, new_scene, path};
use crate::{
    readers::assert_says,
    support::{campus, open},
};

/// The main door of the Old Quad, which has steps, and its side door, a metre and a half outside the wall.
const DOORS: &str = "BLDG_UID,ENTRANCE_TYPE,ACCESSIBLE,LAT,LONG\nOQ,Main,0,52,-0.9996\nOQ,Side,2,52.000513,-0.9996\n";

fn put(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    fs::write(folder.path().join(name), content).unwrap();
    folder.path().join(name)
}

/// A scene of `halls.geojson` and `more.csv`, with more keys under the latter.
fn halls_with(table: &str, keys: &str) -> anyhow::Result<Scene> {
    let folder = TempDir::new().unwrap();
    put(&folder, "halls.geojson", file("halls.geojson"));
    put(&folder, "more.csv", table);
    let text = format!("version = 1\n[[layers]]\nfile = 'halls.geojson'\n[[layers]]\nfile = 'more.csv'\n{keys}");
    scene::load(&OpenRequest { path: put(&folder, "scene.toml", text), ..OpenRequest::default() }, &|_, _| {})
}

fn building<'a>(scene: &'a Scene, id: &str) -> &'a Building {
    scene.campus.buildings.iter().find(|building| building.id == id).expect(id)
}

fn step_free_doors(scene: &Scene) -> Vec<(bool, bool)> {
    building(scene, "OQ").doors.iter().map(|door| (door.mapped, door.access.is_step_free())).collect()
}

#[test]
fn a_loose_shapefile_is_copied_whole_whichever_of_its_files_are_named() {
    for maps in [vec![path("halls.shp")], SHAPEFILE.map(path).to_vec()] {
        let (_folder, scene, said) = new_scene(&maps, &[]);
        assert_says(&said, "with 3 buildings");
        assert_eq!(building(&open(scene, &[]), "CM").names.name.as_deref(), Some("Café Müller & Co"));
    }
}

#[test]
fn a_refresh_replaces_every_file_of_a_shapefile() {
    let (folder, scene, _) = new_scene(&[path("halls.shp")], &[]);
    SHAPEFILE.iter().for_each(|name| drop(put(&folder, name, file(name))));
    put(&folder, "halls.cpg", "1251");
    assert!(campus(&[&"new", &scene, &"--refresh", &"--map", &folder.path().join("halls.shp")]).status.success());
    assert_eq!(building(&open(scene, &[]), "CM").names.name.as_deref(), Some("Cafй Mьller & Co"));
}

#[test]
fn a_new_scene_names_the_layers_that_were_chosen_and_another_can_be() {
    let (_folder, scene, _) = new_scene(&[path("estate.gpkg")], &[]);
    let text = fs::read_to_string(scene.join("scene.toml")).unwrap();
    for line in ["layer = \"buildings\"", "layer = \"records\"\njoin = \"BLDG_ID\"", "COUNT_FLOORS (read as floors): "]
    {
        assert_says(&text, line);
    }
    let opened = open(&scene, &[]);
    assert_eq!((building(&opened, "TW").floors, &opened.campus.report.warnings), (9, &vec![]));

    let choose = |layer: &str| {
        let text = format!("version = 1\n[[layers]]\nfile = 'estate.gpkg'\nlayer = '{layer}'");
        fs::write(scene.join("scene.toml"), text).unwrap();
        scene::load(&OpenRequest { path: scene.clone(), ..OpenRequest::default() }, &|_, _| {})
    };
    assert_eq!(choose("proposed_buildings").unwrap().campus.buildings.len(), 4);
    assert_says(&format!("{:#}", choose("bildings").err().unwrap()), "did you mean `buildings`?");
}

#[test]
fn a_geopackage_with_edits_still_in_its_log_is_refused() {
    let folder = TempDir::new().unwrap();
    put(&folder, "estate.gpkg-wal", "edits");
    let output = campus(&[&"info", &put(&folder, "estate.gpkg", file("estate.gpkg"))]);
    assert_says(&String::from_utf8_lossy(&output.stderr), "close it there");
}

#[test]
fn a_table_is_joined_by_a_key_that_is_evident_or_named() {
    let scene = halls_with("Building code,Storeys,name\ntw,9,Record 7\n", "").unwrap();
    let twins = building(&scene, "TW");
    assert_eq!((twins.floors, twins.names.name.as_deref()), (9, Some("The Twins")));
    let keys = "join = 'Adeilad'\nto = 'BLDG_ID'\nfields = { floors = 'Lloriau' }";
    let scene = halls_with("Adeilad,Lloriau\nTW,7\nTW,8\nXX,1\n", keys).unwrap();
    assert_eq!(building(&scene, "TW").floors, 8);
    assert_says(&scene.campus.report.warnings[0], "of these rows: XX");
    let error = halls_with("Adeilad,Lloriau\nTW,7\n", "join = 'Adeilad'").err().unwrap();
    assert_says(&format!("{error:#}"), "name the field that does with `to`");
}

#[test]
fn a_registered_door_with_steps_is_never_a_step_free_way_in() {
    let scene = halls_with(DOORS, "").unwrap();
    assert_eq!(step_free_doors(&scene), [(true, false), (true, true)]);
    assert_says(&scene.campus.report.warnings[0], "\"2\" on 1");
    let scene = halls_with(DOORS, "values = { ACCESSIBLE = { 2 = 'no' } }").unwrap();
    assert_eq!((step_free_doors(&scene), &scene.campus.report.warnings), (vec![(true, false); 2], &vec![]));
    let recessed = halls_with("ENTRANCE_TYPE,ACCESSIBLE,LAT,LONG\nMain,1,52.00007,-0.9996\n", "").unwrap();
    assert_eq!(step_free_doors(&recessed), [(true, true)]);
    let behind = halls_with("ENTRANCE_TYPE,ACCESSIBLE,LAT,LONG\nMain,1,52.00007,-0.9996\nMain,0,52,-0.9996\n", "");
    assert_eq!(step_free_doors(&behind.unwrap()), [(true, false)]);
    let only_an_exit = halls_with("ENTRANCE_TYPE,ACCESSIBLE,LAT,LONG\nExit,0,52,-0.9996\n", "").unwrap();
    assert_eq!(step_free_doors(&only_an_exit), [(false, false), (true, false)]);
}

#[test]
fn a_register_s_door_beats_the_map_s_and_takes_no_building_s_id() {
    let folder = TempDir::new().unwrap();
    let mapped = "<osm><node id='1' lat='52' lon='-0.99961'><tag k='entrance' v='main'/></node></osm>";
    let maps = [put(&folder, "doors.csv", DOORS), path("halls.geojson"), put(&folder, "door.osm", mapped)];
    let (_folder, scene, _) = new_scene(&maps, &[]);
    assert_eq!(step_free_doors(&open(scene, &[])), [(true, false), (true, true)]);
}

#[test]
fn a_registered_tree_stands_as_measured_with_no_invented_one_near_it() {
    let row = "Betula pendula,14,6,51.9998,-0.999";
    let scene = halls_with(&format!("species,height,crown,lat,lon\n{row}\n"), "").unwrap();
    let (invented, own): (Vec<&Tree>, Vec<_>) = scene.campus.trees.iter().partition(|tree| tree.invented);
    assert_eq!((own.len(), own[0].species, own[0].height, own[0].radius), (1, Species::Birch, 14.0, 3.0));
    let bare = open(path("halls.geojson"), &[]);
    let is_near = |tree: &Tree| tree.at.distance(own[0].at) < 55.0;
    assert!(bare.campus.trees.iter().any(is_near) && !invented.into_iter().any(is_near));
}

#[test]
fn a_file_with_no_system_is_placed_by_the_option_or_by_the_other_layers() {
    let folder = TempDir::new().unwrap();
    let [shapes, ..] = ["halls.shp", "halls.dbf", "halls.cpg"].map(|name| put(&folder, name, file(name)));
    let (_folder, scene, _) = new_scene(std::slice::from_ref(&shapes), &["--crs", "EPSG:32630"]);
    let origin = open(scene, &[]).campus.frame.origin;
    assert!((origin.lat - 52.0).abs() < 0.001 && (origin.lon + 0.9986).abs() < 0.001);

    let (_folder, scene, said) = new_scene(&[shapes, path("halls.kml")], &[]);
    assert_says(&said, "taken to be in EPSG:32630");
    assert_eq!(open(scene, &[]).campus.buildings.len(), 3);
}

#[test]
fn a_layer_that_needs_mapping_gets_a_scene_that_shows_its_fields() {
    let folder = TempDir::new().unwrap();
    let table = put(&folder, "coed.csv", "Rhywogaeth,Dwyrain,Gogledd\n\"Acer\n[evil]\",-0.999,51.9998\n");
    for maps in [vec![table.clone()], vec![path("halls.geojson"), table]] {
        let (_folder, scene, said) = new_scene(&maps, &[]);
        assert_says(&said, "no columns of coordinates");
        let text = fs::read_to_string(scene.join("scene.toml")).unwrap();
        assert_says(&text, "#   Rhywogaeth: \"Acer [evil]\"\n");
        if maps.len() == 2 {
            let keys = "file = \"coed.csv\"\nfields = { x = 'Dwyrain', y = 'Gogledd', species = 'Rhywogaeth' }";
            fs::write(scene.join("scene.toml"), text.replace("file = \"coed.csv\"", keys)).unwrap();
            let trees = open(scene, &[]).campus.trees;
            assert!(trees.iter().any(|tree| !tree.invented && tree.species == Species::Maple));
        }
    }
}
