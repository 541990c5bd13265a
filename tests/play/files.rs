use std::fs;

use bevy::{
    prelude::{KeyCode::*, *},
    window::WindowCloseRequested,
};
use campus_roam::plugins::play::{
    editing::History,
    files::{Asking, FileOrder, Leaving, Question},
};

use super::game::{Game, small_scene};

fn edited(mut game: Game) -> Game {
    game.tap(&[Enter]);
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
    assert!(game.get::<Asking>().0.is_none() && !game.scene().unsaved());
    assert_eq!(Game::open(folder.path()).building("Library"), game.building("Library"));
    close(&mut game);
    assert_eq!(game.app.should_exit(), Some(AppExit::Success));
}

#[test]
fn closing_a_bare_map_with_edits_asks_and_quits_only_once_they_are_safe() {
    let folder = small_scene("");
    let mut game = edited(Game::open(&folder.path().join("map.osm")));
    close(&mut game);
    assert_eq!(game.get::<Asking>().0, Some(Question::SaveFirst(Leaving::Quit)));

    let save = |game: &mut Game, folder| {
        game.send(FileOrder::Save { folder, then: Some(Leaving::Quit) });
        game.step();
        game.get::<Asking>().0.clone()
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
    game.send(FileOrder::LeaveWithoutSaving(Leaving::Open(broken)));
    game.until(|game| !game.notices.is_empty());
    assert!(game.notices[0].failure && game.notices[0].text.contains("broken.osm"));
    assert!(game.scene().unsaved() && game.get::<History>().can_undo());
}

#[test]
fn another_scene_starts_afresh() {
    let other = small_scene(r#"name = "Elsewhere""#);
    let mut game = edited(Game::small(""));
    game.send(FileOrder::LeaveWithoutSaving(Leaving::Open(other.path().into())));
    game.until(|game| game.scene().campus.name == "Elsewhere");
    assert!(!game.scene().unsaved() && !game.get::<History>().can_undo());
}

#[test]
fn missing_path_exits_with_its_name_even_with_no_display() {
    let output = crate::support::command().arg("no-such-campus.osm").env_remove("DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no-such-campus.osm"));
}

#[test]
fn frames_pass_while_the_first_scene_loads() {
    use campus_roam::plugins::{play, stage};
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, stage::plugin, play::plugin));
    app.update();
    app.world_mut().write_message(FileOrder::Leave(Leaving::Quit));
    app.update();
    assert_eq!(app.should_exit(), Some(AppExit::Success));
}
