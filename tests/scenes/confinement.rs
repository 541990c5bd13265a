//! A scene from someone else touches only its own folder.

use std::{os::unix::fs::symlink, process::Output};

use campus_roam::{
    campus::LodModel,
    formats::{plan, scene::Projector},
    io::model,
};

use super::*;
use crate::support::{command, open};

const TRIANGLE: &str = "mtllib a.mtl\nusemtl wall\nv 0 0 0\nv 4 0 0\nv 0 4 4\nvt 0 0\nf 1/1 2/1 3/1\n";
const BOX_WORLD: &str = "#VRML V2.0 utf8\nShape { geometry Box {} }";
const GRID: &str = "ncols 2\nnrows 2\nxllcorner -1.1\nyllcorner 51.9\ncellsize 0.1\n5 5 5 5";

/// A folder that holds `private`, with one file of each kind, and `scene`, whose `link` leads to `private`.
fn neighbours(scene: &str) -> TempDir {
    let place = TempDir::new().unwrap();
    put(&place, "scene/scene.toml", scene.replace("PLACE", place.path().to_str().unwrap()));
    put(&place, "scene/map.json", map_of(&[1, 2, 3]));
    put(&place, "private/map.json", map_of(&[4]));
    put(&place, "private/table.csv", "id,name\nway/1,Secret\n");
    put(&place, "private/box.wrl", BOX_WORLD);
    put(&place, "private/b.mtl", "newmtl wall\nKd 1 0 0\n");
    put(&place, "private/default.toml", plan::EMPTY);
    put(&place, "private/grid.prj", "EPSG:4326");
    image::RgbImage::new(2, 2).save(place.path().join("private/photo.png")).unwrap();
    symlink("../private", place.path().join("scene/link")).unwrap();
    place
}

fn run(place: &TempDir, words: &str) -> Output {
    command().current_dir(place).args(words.split(' ')).output().unwrap()
}

#[track_caller]
fn assert_refused(place: &TempDir, words: &str, parts: &[&str]) {
    let before = contents(place);
    let output = run(place, words);
    assert_mentions(&String::from_utf8_lossy(&output.stderr), parts);
    assert!(output.status.code() == Some(1) && contents(place) == before, "{words}");
}

#[track_caller]
fn assert_runs(place: &TempDir, words: &str) {
    let output = run(place, words);
    assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
}

/// The scene opens whole, is not exported, and is once it has been gathered.
#[track_caller]
fn assert_held_back(place: &TempDir, file: &str) {
    let mut scene = open(place.path().join("scene"), &[]);
    assert_eq!(scene.outside_files(), [place.path().canonicalize().unwrap().join("private").join(file)]);
    assert_refused(place, "export scene -o out.glb", &[&format!("private/{file}"), "--gather"]);
    assert!(scene.save_as(&place.path().join("copy")).is_err() && !place.path().join("copy").exists());
    assert_runs(place, "new copy --gather scene");
    let copy = open(place.path().join("copy"), &[]);
    assert_eq!(copy.outside_files(), [] as [PathBuf; 0]);
    let shown = |scene: &Scene| {
        let models = scene.file.models().into_iter().map(|name| scene.model(&name).unwrap().clone());
        (scene.campus.buildings.len(), Vec::from_iter(models.map(|own| (own.triangle_count(), own.textures.len()))))
    };
    assert_eq!(shown(&copy), shown(&scene));
    assert_runs(place, "export copy -o out.glb");
}

#[test]
fn a_file_is_held_back_however_its_name_leads_outside() {
    for way in ["../private", "PLACE/private", "link", "..\\private", "link/../private"] {
        assert_held_back(
            &neighbours(&format!("facade_photos = {{ 'way/1' = '{way}/photo.png' }}\n{SCENE}")),
            "photo.png",
        );
    }
    for (key, file) in [
        ("corrections = 'link/table.csv'", "table.csv"),
        ("landmarks = [{ model = '../private/box.wrl', at = [52, -1] }]", "box.wrl"),
        ("sky.panorama = 'link/photo.png'", "photo.png"),
    ] {
        assert_held_back(&neighbours(&format!("{key}\n{SCENE}")), file);
    }
    assert_held_back(&neighbours(&SCENE.replace("map.json", "link/map.json")), "map.json");

    let place = neighbours("version = 1\nkind = 'ar'\nar.campus = '../private/map.json'");
    assert_refused(&place, "render scene -o a.png", &["private/map.json"]);
    assert_runs(&place, "new copy --gather scene");
    assert_eq!(open(place.path().join("copy"), &[]).miniature(), Some(place.path().join("copy/map.json")));
}

#[test]
fn a_plan_or_a_projection_that_is_a_link_is_held_back() {
    let place = neighbours(SCENE);
    symlink("../private", place.path().join("scene/plans")).unwrap();
    assert_held_back(&place, "default.toml");

    let place = neighbours(&format!("elevation = ['grid.asc']\n{SCENE}"));
    put(&place, "scene/grid.asc", GRID);
    symlink("../private/grid.prj", place.path().join("scene/grid.prj")).unwrap();
    assert_held_back(&place, "grid.prj");
}

#[test]
fn what_a_model_refers_to_is_held_back() {
    let textured = |url| {
        BOX_WORLD.replace(
            "geometry",
            &format!("appearance Appearance {{ texture ImageTexture {{ url \"{url}\" }} }} geometry"),
        )
    };
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "../private/photo.png" }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "a.bin", "byteLength": 36 }],
    });
    for (model, text, file) in [
        ("a.obj", TRIANGLE.to_owned(), "photo.png"),
        ("a.obj", TRIANGLE.replace("a.mtl", "../private/b.mtl"), "b.mtl"),
        ("a.gltf", gltf.to_string(), "photo.png"),
        ("a.wrl", textured("link/photo.png"), "photo.png"),
        ("a.wrl", "#VRML V2.0 utf8\nInline { url \"../private/box.wrl\" }".to_owned(), "box.wrl"),
    ] {
        let place = neighbours(&format!("landmarks = [{{ model = '{model}', at = [52, -1] }}]\n{SCENE}"));
        put(&place, &format!("scene/{model}"), text);
        put(&place, "scene/a.mtl", "newmtl wall\nmap_Kd ../private/photo.png\n");
        put(&place, "scene/a.bin", [0f32, 0., 0., 4., 0., 0., 0., 4., 4.].map(f32::to_le_bytes).concat());
        assert_held_back(&place, file);
    }
}

#[test]
fn every_command_that_writes_lists_all_the_outside_files() {
    let place = neighbours(&format!("corrections = 'link/table.csv'\nsky.panorama = '../private/photo.png'\n{SCENE}"));
    let viewer = crate::web::stand_in_viewer();
    symlink(viewer.path(), place.path().join("viewer")).unwrap();
    for words in [
        "publish scene -o site --viewer viewer",
        "export scene -o a.csv",
        "export scene/scene.toml -o a.geojson",
        "tour scene -o a.html",
        "tour scene -o a.mp4",
        "report scene -o a.html",
        "render scene -o a.png",
        "check scene --trace a.geojson",
    ] {
        assert_refused(&place, words, &["private/table.csv", "private/photo.png", "--gather"]);
    }
    assert_runs(&place, "find scene Secret");
}

#[test]
fn nothing_is_written_through_a_link_that_leads_outside() {
    for layer in ["link/map.json", "own.json", "../private/map.json"] {
        let place = neighbours(&SCENE.replace("map.json", layer));
        symlink("../private/map.json", place.path().join("scene/own.json")).unwrap();
        assert_refused(&place, "new scene --refresh --map scene/map.json", &["outside the scene's folder"]);
    }
    let place = neighbours(SCENE);
    symlink("../private/table.csv", place.path().join("scene/out.glb")).unwrap();
    for words in ["export scene -o scene/out.glb", "export scene -o scene/link/new.glb"] {
        assert_refused(&place, words, &["through a link"]);
    }
    symlink("../private", place.path().join("scene/plans")).unwrap();
    let (before, mut scene) = (contents(&place), open(place.path().join("scene"), &[]));
    move_east(&mut scene, "way/1", 2.0);
    for outcome in [scene.save(), scene.start_draft("other")] {
        assert_mentions(&outcome.unwrap_err().to_string(), &["outside the scene's folder"]);
    }
    assert!(contents(&place) == before && scene.unsaved());
}

#[test]
fn links_that_stay_inside_and_files_that_the_user_names_are_used() {
    let place = neighbours(&SCENE.replace("map.json", "../scene/same.json"));
    symlink("map.json", place.path().join("scene/same.json")).unwrap();
    symlink("scene", place.path().join("shortcut")).unwrap();
    put(&place, "private/grid.asc", GRID);
    assert_runs(&place, "export shortcut --dem scene/link/grid.asc -o scene/../a.glb");
    assert_runs(&place, "export scene/link/map.json -o b.glb");
    assert_runs(&place, "new shortcut --refresh --map private/map.json");
    assert_eq!(text_of(&place, "scene/map.json"), map_of(&[4]));
}

#[test]
fn a_model_by_itself_uses_its_neighbours_but_nothing_far_away() {
    let place = neighbours(SCENE);
    put(&place, "project/models/a.obj", TRIANGLE);
    put(&place, "project/textures/wall.png", fs::read(place.path().join("private/photo.png")).unwrap());
    symlink("../../private/photo.png", place.path().join("project/models/linked.png")).unwrap();
    for far in ["../../private/photo.png", "linked.png"] {
        put(&place, "project/models/a.mtl", format!("newmtl wall\nmap_Kd {far}\n"));
        assert_refused(&place, "export project/models/a.obj -o a.glb", &["private/photo.png", "copy them"]);
        let path = place.path().join("project/models/a.obj");
        let dropped = LodModel::new(model::open(&path).unwrap().into());
        assert!(open(place.path().join("scene"), &[]).lend_model(&path, dropped).is_err());
    }
    put(&place, "project/models/a.mtl", "newmtl wall\nmap_Kd ../textures/wall.png\n");
    assert_runs(&place, "export project/models/a.obj -o a.glb");
    assert_eq!(open(place.path().join("a.glb"), &[]).exhibit().unwrap().textures.len(), 1);
}

#[test]
fn saving_brings_in_a_slide_that_the_user_chose() {
    let place = neighbours(SCENE);
    let mut scene = open(place.path().join("scene"), &[]);
    let file = Some(scene.name_for(&place.path().join("private/photo.png")).unwrap());
    scene.file.projectors.push(Projector { file, ..Projector::new(scene.campus.frame.origin) });
    scene.ensure_confined().unwrap();
    scene.save().unwrap();
    fs::remove_dir_all(place.path().join("private")).unwrap();
    let reopened = open(place.path().join("scene"), &[]);
    assert_eq!(reopened.picture(reopened.file.projectors[0].file.as_ref().unwrap()).unwrap().width(), 2);
}

#[test]
fn a_playlist_does_not_pass_for_a_video() {
    let place = neighbours(SCENE);
    put(&place, "scene/film.mp4", "ffconcat version 1.0\nfile link/photo.png\n");
    assert_refused(&place, "markers scene/film.mp4", &["not a photo or a video"]);
}

#[test]
fn a_pipe_or_a_device_is_refused_wherever_a_file_is_named() {
    let place = neighbours(SCENE);
    for name in ["scene/pipe", "scene/plans/pipe.toml", "pipe.toml", "pipe.obj"] {
        fs::create_dir_all(place.path().join("scene/plans")).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(place.path().join(name)).status().unwrap().success());
    }
    let assert_no_wait =
        |words| assert_mentions(&String::from_utf8_lossy(&run(&place, words).stderr), &["not an ordinary file"]);
    for words in [
        "info scene/pipe",
        "info pipe.toml",
        "info pipe.obj",
        "info scene --dem scene/pipe",
        "info scene --plan pipe",
        "markers scene/pipe",
    ] {
        assert_no_wait(words);
    }
    let keys =
        ["corrections = 'pipe'", "drape = 'pipe'", "elevation = ['/dev/null']"].map(|key| format!("{key}\n{SCENE}"));
    for scene in keys.into_iter().chain([SCENE.replace("map.json", "pipe")]) {
        put(&place, "scene/scene.toml", scene);
        assert_no_wait("info scene");
    }
}
