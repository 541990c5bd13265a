use bevy::{
    input::ButtonState,
    prelude::{KeyCode::*, *},
};
use campus_roam::{
    campus::{
        Campus,
        edit::{CampusObject, Measurement},
        plane::at_height,
        search::Target,
    },
    plugins::{
        consequences::Consequences,
        editing::{CornerHandle, Handles, History, Planner, Tool},
        files::{Destination, FileCommand, PendingQuestion, Question, Recovery, RecoveryChoice},
        guide::Guide,
        navigation::Navigation,
        shared::{CameraMode, Eye, MeshInstance, Selection},
        sun_study::{SunStudyView, SunView},
    },
};
use geo::Area;

use super::game::{Game, SIZE, small_scene};

fn planning(mut game: Game) -> Game {
    game.tap(&[Digit4]);
    game.settle();
    assert_eq!(game.mode(), CameraMode::Overview);
    game
}

impl Game {
    fn campus(&self) -> &Campus {
        &self.scene().campus
    }

    fn click_ground(&mut self, x: f32, z: f32) {
        self.click(self.pixel_of(Vec3::new(x, 0.0, z)));
    }

    fn roof(&self, name: &str) -> Vec2 {
        self.pixel_of(at_height(self.building(name).centre, self.building(name).height - 1.0))
    }

    fn picked(&self) -> &[CampusObject] {
        self.get::<Selection>().things()
    }

    fn handles(&self) -> Handles {
        Handles::of(self.get(), self.picked(), self.campus(), self.get::<Eye>(), SIZE).unwrap()
    }
}

#[test]
fn shift_picks_several_which_move_as_one_step() {
    let mut game = planning(Game::small(""));
    game.click(game.roof("Library"));
    game.key(ShiftLeft, ButtonState::Pressed);
    game.click(game.roof("Hall"));
    assert_eq!(game.picked().len(), 2);
    game.click(game.roof("Library"));
    game.drag(MouseButton::Left, game.roof("Library") - 90.0, Vec2::splat(150.0));
    game.key(ShiftLeft, ButtonState::Released);
    assert_eq!(game.picked().len(), 2);

    game.drag(MouseButton::Left, game.handles().centre, Vec2::new(-60.0, -40.0));
    let moves: Vec<_> = game.campus().plan.buildings.values().map(|edit| (edit.east, edit.north)).collect();
    assert!(moves.len() == 2 && moves[0] == moves[1] && moves[0].0 < -10.0 && moves[0].1 > 10.0, "{moves:?}");
    game.tap(&[ControlLeft, KeyZ]);
    assert!(!game.scene().unsaved());
}

#[test]
fn the_ring_turns_in_steps_and_leaves_the_centre() {
    let mut game = planning(Game::small(""));
    game.click(game.roof("Library"));
    let (centre, [top, east]) =
        (game.handles().centre, [Vec2::NEG_Y, Vec2::new(1.0, 0.08)].map(|way| way * Handles::RING));
    game.drag(MouseButton::Left, centre + top, east - top);
    let edit = &game.campus().plan.buildings["way/2"];
    assert_eq!((edit.turn, edit.east, edit.north), (90.0, 0.0, 0.0));
}

#[test]
fn conflicts_show_during_a_drag_and_the_rest_follows() {
    let mut game = planning(Game::small(""));
    game.click(game.roof("Library"));
    let onto_path = game.pixel_of(Vec3::Y * 10.0) - game.handles().centre;
    game.pull(MouseButton::Left, game.handles().centre, onto_path);
    assert!(game.get::<Consequences>().warnings[0].starts_with("Cuts 1 path"));
    game.button(MouseButton::Left, ButtonState::Released);
    game.until(|game| game.get::<Consequences>().current);
    assert_eq!(game.get::<Consequences>().assessment.as_ref().unwrap().impact.conflicts.len(), 1);

    game.app.world_mut().resource_mut::<SunStudyView>().view = Some(SunView::Change);
    game.until(|game| game.get::<SunStudyView>().shown.is_some());
    let carpets = |game: &mut Game| game.app.world_mut().query::<&MeshInstance>().iter(game.app.world()).count();
    assert!(game.get::<SunStudyView>().shown.as_ref().unwrap().studies[0].losing > 100.0 && carpets(&mut game) == 1);
    game.tap(&[Digit4]);
    assert_eq!(carpets(&mut game), 0);
}

#[test]
fn a_drawn_building_is_picked_and_found_and_undoing_it_leaves_nothing_pointing_at_it() {
    let mut game = planning(Game::small(""));
    game.tap(&[Digit5]);
    for [x, z] in [[-80.0, -10.0], [-50.0, -10.0], [0.0, 50.0]] {
        game.click_ground(x, z);
    }
    game.tap(&[Backspace]);
    for [x, z] in [[-50.5, -30.0], [-79.0, -30.5], [-80.0, -10.0]] {
        game.click_ground(x, z);
    }
    assert!((game.building("New building").outline.0.unsigned_area() - 600.0).abs() < 5.0);
    assert_eq!((game.picked(), game.get::<Planner>().tool()), (&[CampusObject::Building(2)][..], Tool::Select));
    game.settle();
    assert_eq!(game.get::<Navigation>().index(game.campus()).unwrap().find("new building", 1), [Target::Building(2)]);

    game.tap(&[KeyG]);
    game.until(|game| game.get::<Guide>().route.is_some());
    game.tap(&[ControlLeft, KeyZ]);
    assert!(game.picked().is_empty() && game.get::<Guide>().target.is_none());
    assert!(game.campus().buildings.len() == 2 && game.get::<Navigation>().index(game.campus()).is_none());
}

#[test]
fn a_drawn_corner_is_dragged_as_one_step_to_undo() {
    let mut game = planning(Game::small(""));
    game.tap(&[Digit5]);
    for [x, z] in [[-90.0, -10.0], [-50.0, -10.0], [-50.0, -40.0], [-90.0, -40.0], [-90.0, -10.0]] {
        game.click_ground(x, z);
    }
    game.step();
    let corners = |game: &Game| game.campus().corners(CampusObject::Building(2));
    let handles = |game: &Game| CornerHandle::all(game.get(), game.picked(), game.campus(), game.get::<Eye>(), SIZE);
    let (before, from, by) = (corners(&game), handles(&game)[0].pixel, Vec2::new(-40.0, 25.0));
    game.drag(MouseButton::Left, from, by);
    assert!(handles(&game)[0].pixel.distance(from + by) < 1.0);
    assert!((1..4).all(|i| corners(&game)[i].distance(before[i]) < 0.02));
    game.tap(&[ControlLeft, KeyZ]);
    assert_eq!(corners(&game), before);
}

#[test]
fn paths_trees_and_props_are_placed_picked_copied_and_removed() {
    let mut game = planning(Game::small(""));
    game.tap(&[Digit6]);
    game.click_ground(-40.0, 1.5);
    game.click_ground(-40.0, 40.0);
    game.tap(&[Enter]);
    assert!(game.campus().ways.last().unwrap().points[0].z.abs() < 0.02);
    for (tool, x) in [(Digit7, 30.0), (Digit8, 60.0)] {
        game.tap(&[tool]);
        game.click_ground(x, 4.0);
    }
    game.tap(&[Escape]);
    assert_eq!(game.campus().plan.props[0].heading, 0.0);
    for (x, z, thing) in
        [(-40.0, 20.0, CampusObject::Path(0)), (60.0, 4.0, CampusObject::Prop(0)), (30.0, 4.0, CampusObject::Tree(0))]
    {
        game.click_ground(x, z);
        assert_eq!(game.picked(), [thing]);
    }
    game.tap(&[ControlLeft, KeyD]);
    assert_eq!((game.picked(), game.campus().trees.len()), (&[CampusObject::Tree(1)][..], 2));
    game.tap(&[Delete]);
    assert_eq!(game.campus().trees.len(), 1);
    (0..5).for_each(|_| game.tap(&[ControlLeft, KeyZ]));
    assert!(!game.scene().unsaved() && !game.get::<History>().can_undo());
}

#[test]
fn keys_alone_draw_a_path() {
    let mut game = planning(Game::small(""));
    game.tap(&[Digit6]);
    game.tap(&[Enter]);
    game.hold(&[KeyS], 0.3);
    game.step();
    (0..2).for_each(|_| game.tap(&[Enter]));
    assert_eq!(game.campus().plan.paths[0].points.len(), 2);
}

#[test]
fn a_wall_is_measured_on_foot() {
    let mut game = Game::small("");
    game.tap(&[Digit9]);
    game.click_ground(0.0, -10.0);
    game.click(game.pixel_of(Vec3::new(0.0, 6.0, -29.86)));
    let measured = Measurement::of(&game.get::<Planner>().points, &game.campus().terrain).unwrap();
    assert!((measured.distance - 19.86).abs() < 0.1 && (measured.height - 6.0).abs() < 0.1, "{measured:?}");
}

#[test]
fn another_plan_opens_only_after_asking_about_unsaved_edits() {
    let mut game = Game::small("");
    game.send(FileCommand::StartDraft(Some("idea".to_owned())));
    game.tap(&[Enter]);
    game.tap(&[KeyV]);
    game.tap(&[Delete]);
    let other = Destination::Plan("default".to_owned());
    game.send(FileCommand::Leave(other.clone()));
    game.step();
    assert_eq!(game.get::<PendingQuestion>().0, Some(Question::SaveFirst(other.clone())));
    game.send(FileCommand::Save { folder: None, then: Some(other) });
    game.step();
    assert!(game.building("Library").stands() && !game.get::<History>().can_undo());
    game.send(FileCommand::Leave(Destination::Plan("idea".to_owned())));
    game.step();
    assert_eq!(game.campus().standing().count(), 1);
}

#[test]
fn work_is_offered_back_after_a_crash_until_it_is_saved_or_discarded() {
    let (folder, kept) = (small_scene(""), tempfile::TempDir::new().unwrap());
    let run = || Game::open_with(folder.path(), |app| _ = app.insert_resource(Recovery::in_folder(kept.path().into())));
    let copies = || std::fs::read_dir(kept.path()).unwrap().count();
    // A process that another test is starting shares this one's locks for a moment.
    let dropped = || {
        (0..50)
            .map(|_| run())
            .find(|game| matches!(game.get::<PendingQuestion>().0, Some(Question::Recover { .. })))
            .unwrap()
    };
    let crash_after_an_edit = || {
        let mut game = run();
        game.tap(&[Enter]);
        game.tap(&[KeyV]);
        game.tap(&[KeyL]);
    };

    crash_after_an_edit();
    drop(dropped());
    let mut game = dropped();
    game.send(RecoveryChoice::Restore);
    game.step();
    assert!(game.campus().plan.buildings["way/2"].east == 1.0 && game.get::<History>().can_undo() && copies() == 1);
    game.tap(&[ControlLeft, KeyS]);
    assert_eq!(copies(), 0);

    crash_after_an_edit();
    let mut game = dropped();
    game.send(RecoveryChoice::Discard);
    game.step();
    assert!(game.campus().plan.buildings["way/2"].east == 1.0 && copies() == 0);
}
