use std::fs;

use bevy::{
    prelude::{KeyCode::*, *},
    window::WindowCloseRequested,
};
use campus_roam::{
    campus::search::Target,
    io::scene::OpenRequest,
    plugins::{
        editing::History,
        files::{Destination, FileCommand, PendingQuestion, Question},
        guide::Guide,
        loading::{LoadedScene, SceneLoad},
        shared::{DroppedFiles, MeshInstance, Notice, UserSettings},
    },
};

use super::game::{Game, small_scene};
use crate::surveys::town::{self, Town};

fn edited(mut game: Game) -> Game {
    game.tap(&[Enter]);
    game.tap(&[KeyV]);
    game.tap(&[KeyL]);
    game
}

fn close(game: &mut Game) {
    game.send(WindowCloseRequested { window: Entity::PLACEHOLDER });
    game.step();
}

#[test]
fn saving_in_a_scene_folder_asks_nothing_and_the_move_is_there_on_reopening() {
    let folder = small_scene("");
    let mut game = edited(Game::open(folder.path()));
    game.tap(&[ControlLeft, KeyS]);
    assert!(game.get::<PendingQuestion>().0.is_none() && !game.scene().unsaved());
    assert_eq!(Game::open(folder.path()).building("Library"), game.building("Library"));
    close(&mut game);
    assert_eq!(game.app.should_exit(), Some(AppExit::Success));
}

#[test]
fn the_key_that_quits_asks_about_edits_and_can_be_taken_away() {
    let folder = small_scene("");
    let chord = [if cfg!(target_os = "macos") { SuperLeft } else { ControlLeft }, KeyQ];
    let mut game = edited(Game::open(&folder.path().join("map.osm")));
    game.tap(&chord);
    assert_eq!(game.get::<PendingQuestion>().0, Some(Question::SaveFirst(Destination::Quit)));
    assert_eq!(game.app.should_exit(), None);

    let mut game = Game::open(folder.path());
    game.app.world_mut().resource_mut::<UserSettings>().keys.insert("quit".to_owned(), Vec::new());
    game.tap(&chord);
    assert_eq!(game.app.should_exit(), None);
    game.app.world_mut().resource_mut::<UserSettings>().keys.clear();
    game.tap(&chord);
    assert_eq!(game.app.should_exit(), Some(AppExit::Success));
}

#[test]
fn closing_a_bare_map_with_edits_asks_and_quits_only_once_they_are_safe() {
    let folder = small_scene("");
    let mut game = edited(Game::open(&folder.path().join("map.osm")));
    close(&mut game);
    assert_eq!(game.get::<PendingQuestion>().0, Some(Question::SaveFirst(Destination::Quit)));

    let save = |game: &mut Game, folder| {
        game.send(FileCommand::Save { folder, then: Some(Destination::Quit) });
        game.step();
        game.get::<PendingQuestion>().0.clone()
    };
    assert!(matches!(save(&mut game, None), Some(Question::Folder { error: None, .. })));
    let under_a_file = folder.path().join("map.osm/scene");
    assert!(matches!(save(&mut game, Some(under_a_file)), Some(Question::Folder { error: Some(_), .. })));
    assert_eq!(game.app.should_exit(), None);

    let new = folder.path().join("new");
    assert_eq!(save(&mut game, Some(new.clone())), None);
    assert_eq!(game.app.should_exit(), Some(AppExit::Success));
    assert_eq!(Game::open(&new).scene().campus.plan, game.scene().campus.plan);
}

#[test]
fn failed_open_says_why_and_leaves_the_scene_and_its_edits() {
    let folder = small_scene("");
    let broken = folder.path().join("broken.osm");
    fs::write(&broken, "<osm><node").unwrap();
    let mut game = edited(Game::open(folder.path()));
    game.send(FileCommand::LeaveWithoutSaving(Destination::open(broken)));
    game.until(|game| !game.notices.is_empty());
    assert!(game.notices[0].failure && game.notices[0].text.contains("broken.osm"));
    assert!(game.scene().unsaved() && game.get::<History>().can_undo());
}

#[test]
fn another_scene_starts_afresh() {
    let other = small_scene(r#"name = "Elsewhere""#);
    let mut game = edited(Game::small(""));
    game.send(FileCommand::LeaveWithoutSaving(Destination::open(other.path())));
    game.until(|game| game.scene().campus.name == "Elsewhere");
    assert!(!game.scene().unsaved() && !game.get::<History>().can_undo());
}

#[test]
fn route_is_not_left_on_the_ground_of_an_extra_scene() {
    let mut game = Game::small("");
    game.app.world_mut().register_component::<MeshInstance>();
    let drawn = |game: &Game| game.app.world().try_query::<&MeshInstance>().unwrap().iter(game.app.world()).count();
    game.get_mut::<Guide>().directions_to(Target::Building(1));
    game.until(|game| drawn(game) == 1);
    game.send(FileCommand::Leave(Destination::open("viewer")));
    game.until(|game| game.scene().file.layers.is_empty());
    game.step();
    assert_eq!(drawn(&game), 0);
}

#[test]
fn scene_that_is_being_replaced_takes_no_edits() {
    let (mut game, (go_on, held)) = (Game::small(""), std::sync::mpsc::channel::<()>());
    let arrive = move |scene| {
        _ = held.recv();
        LoadedScene::usual(scene)
    };
    SceneLoad::start(OpenRequest { path: "arm".into(), ..default() }, arrive).begin(game.app.world_mut());
    assert!(!edited(game).scene().unsaved());
    drop(go_on);
}

#[test]
fn dropped_elevation_goes_under_the_map_that_came_with_it_or_the_open_one() {
    let folder = small_scene("");
    let [map, low, high] = ["map.osm", "low.asc", "high.ASC"].map(|name| folder.path().join(name));
    for (path, height) in [(&low, 20), (&high, 70)] {
        let heights = format!("{height} ").repeat(100);
        fs::write(path, format!("ncols 10\nnrows 10\nxllcorner -0.05\nyllcorner -0.05\ncellsize 0.01\n{heights}"))
            .unwrap();
        fs::write(path.with_extension("prj"), "EPSG:4326").unwrap();
    }
    let mut game = Game::small("");
    for (files, height) in [(vec![map.clone(), low], 20.0), (vec![map], 0.0), (vec![high], 70.0)] {
        game.app.insert_resource(DroppedFiles(files));
        game.until(|game| (game.feet().y - height).abs() < 0.5 || game.notices.iter().any(|notice| notice.failure));
        assert!(game.notices.iter().all(|notice| !notice.failure), "{:?}", game.notices);
    }
}

#[test]
fn dropped_surveys_measure_the_map_that_came_with_them_or_the_open_one() {
    let (town, mut game) = (Town::new(), Game::small(""));
    let (map, model) = (town.map(serde_json::json!({})), town.put("town.city.json", town::city_model().to_string()));
    let surface = town.put_placed("town-dsm.asc", town::raster(town::surface));
    let ground = town.put_placed("town-dtm.asc", town::raster(town::bare_ground));
    // A city model of another place opens by itself.
    let drops = [(vec![model], 1), (vec![ground, map.clone(), surface], 5), (vec![map], 0), (vec![town.cloud()], 5)];
    for (files, count) in drops {
        game.app.insert_resource(DroppedFiles(files));
        let measured = |game: &Game| game.scene().campus.report.survey.as_ref().map_or(0, |survey| survey.measured);
        game.until(|game| measured(game) == count || game.notices.iter().any(|notice| notice.failure));
        assert!(game.notices.iter().all(|notice| !notice.failure), "{:?}", game.notices);
    }
}

#[test]
fn mistyped_or_misplaced_command_is_explained() {
    for (words, help) in [
        ("fnd demo library", "did you mean `find`?"),
        ("rendr -o a.png demo", "did you mean `render`?"),
        ("demo info", "a command comes before its PATH"),
        ("demo --size 5", "expected WxH"),
    ] {
        let output = crate::support::command().args(words.split(' ')).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(help), "{words}: {said}");
    }
}

#[test]
fn missing_path_exits_with_its_name_even_with_no_display() {
    let output = crate::support::command().arg("no-such-campus.osm").env_remove("DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no-such-campus.osm"));
}

#[test]
fn frames_pass_while_the_first_scene_loads() {
    use campus_roam::plugins::{FilePlugins, VisitPlugins};
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, VisitPlugins, FilePlugins));
    app.update();
    app.world_mut().write_message(FileCommand::Leave(Destination::Quit));
    app.update();
    assert_eq!(app.should_exit(), Some(AppExit::Success));
}

#[test]
fn a_save_that_succeeds_settles_one_that_failed() {
    let folder = small_scene("");
    let mut game = edited(Game::open(folder.path()));
    fs::write(folder.path().join("plans"), "in the way").unwrap();
    game.tap(&[ControlLeft, KeyS]);
    let failure = game.notices.last().unwrap().clone();
    fs::remove_file(folder.path().join("plans")).unwrap();
    game.tap(&[ControlLeft, KeyS]);
    assert!(failure.text.starts_with("Not saved") && game.notices.last().unwrap().settles(&failure));
    assert!(!Notice::news("Other news").settles(&failure));
}

#[test]
fn a_save_that_cannot_keep_the_map_says_so_and_does_not_quit() {
    let (folder, rescue) = (small_scene(""), tempfile::TempDir::new().unwrap());
    let mut game = edited(Game::open(folder.path()));
    drop(folder);
    game.send(FileCommand::Save { folder: Some(rescue.path().to_owned()), then: Some(Destination::Quit) });
    game.until(|game| game.notices.iter().any(|notice| notice.failure && notice.text.contains("map.osm")));
    assert!(!game.scene().unsaved() && game.app.should_exit().is_none());
}

#[test]
fn saving_as_asks_before_it_copies_files_from_outside() {
    let (folder, elsewhere) = (small_scene(""), small_scene(""));
    let (map, copy) = (elsewhere.path().join("map.osm").canonicalize().unwrap(), elsewhere.path().join("copy"));
    fs::write(folder.path().join("scene.toml"), format!("version = 1\nlayers = [{{ file = '{}' }}]", map.display()))
        .unwrap();
    let mut game = Game::open(folder.path());
    game.send(FileCommand::Save { folder: Some(copy.clone()), then: None });
    game.step();
    assert_eq!(
        game.get::<PendingQuestion>().0,
        Some(Question::Gather { files: vec![map], folder: copy.clone(), then: None })
    );
    assert!(!copy.exists());
    game.send(FileCommand::Gather { folder: copy.clone(), then: None });
    game.step();
    assert!(copy.join("map.osm").is_file() && game.scene().outside_files().is_empty());
}
