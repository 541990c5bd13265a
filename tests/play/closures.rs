//! Closing paths, doors and areas in the window.

use bevy::prelude::{KeyCode::*, *};
use campus_roam::{
    formats::plan::Closure,
    plugins::{
        editing::{ClosureEdit, ClosureKind, Planner},
        shared::{ActiveScene, Clock},
    },
};

use super::game::{Game, park_scene};

fn close(game: &mut Game, kind: ClosureKind, points: &[Vec3]) {
    game.tap(&[Digit0]);
    game.settle();
    game.get_mut::<Planner>().closing = kind;
    points.iter().for_each(|&point| game.click(game.pixel_of(point)));
}

fn edit(game: &mut Game, edit: ClosureEdit) {
    game.send(edit);
    game.step();
}

fn closures(game: &Game) -> &[Closure] {
    &game.scene().campus.plan.closures
}

fn dates(from: &str, until: &str) -> anyhow::Result<ClosureEdit> {
    Ok(ClosureEdit::Dates(0, Closure::dates_from(&[from, until].map(str::to_owned))?))
}

#[test]
fn a_path_a_door_and_an_area_are_closed_by_clicks_and_each_is_one_step_to_undo() {
    let mut game = Game::park();
    let door = game.building("Hall").doors[0].at;
    close(&mut game, ClosureKind::Path, &[Vec3::new(-40.0, 0.0, 0.5)]);
    close(&mut game, ClosureKind::Door, &[door + Vec3::new(2.0, 0.0, 2.0)]);
    let corners = [[30.0, -10.0], [60.0, -10.0], [60.0, -40.0], [30.0, -10.0]];
    close(&mut game, ClosureKind::Area, &corners.map(|[x, z]| Vec3::new(x, 0.0, z)));
    let ([path, shut, area], frame) = (closures(&game), game.scene().campus.frame) else {
        panic!("{:?}", game.notices)
    };
    assert!(frame.local(path.path.unwrap()).distance(Vec2::new(-40.0, 0.0)) < 0.3);
    assert!(frame.local(shut.door.unwrap()).distance(door.xz()) < 0.2);
    assert_eq!((area.area.len(), game.get::<Planner>().closure), (3, Some(2)));
    for left in [2, 1, 0] {
        game.tap(&[ControlLeft, KeyZ]);
        assert_eq!(closures(&game).len(), left);
    }
    assert_eq!(game.get::<Planner>().closure, None);
}

#[test]
fn a_click_on_nothing_to_close_says_so() {
    for (kind, cause) in [(ClosureKind::Path, "no path here"), (ClosureKind::Door, "no door here")] {
        let mut game = Game::park();
        close(&mut game, kind, &[Vec3::new(-60.0, 0.0, -40.0)]);
        assert!(closures(&game).is_empty() && game.notices.last().unwrap().text.contains(cause));
    }
}

#[test]
fn a_reason_and_dates_are_saved_and_a_closure_is_picked_by_its_sign_and_removed() {
    let folder = park_scene();
    let mut game = Game::open(folder.path());
    let corners = [[30.0, -10.0], [60.0, -10.0], [60.0, -40.0], [30.0, -40.0], [30.0, -10.0]];
    close(&mut game, ClosureKind::Area, &corners.map(|[x, z]| Vec3::new(x, 0.0, z)));
    ["Cr", "Crane"].iter().for_each(|reason| edit(&mut game, ClosureEdit::Reason(0, reason.to_string())));
    edit(&mut game, dates("", "2027-03-14 18:00").unwrap());
    game.tap(&[ControlLeft, KeyS]);
    assert_eq!(closures(&Game::open(folder.path()))[0].terms(), " until 2027-03-14 18:00: Crane");
    (0..2).for_each(|_| game.tap(&[ControlLeft, KeyZ]));
    assert_eq!(closures(&game)[0].terms(), "");

    game.tap(&[Escape]);
    game.tap(&[Delete]);
    assert_eq!(closures(&game).len(), 1);
    game.click(game.pixel_of(Vec3::new(45.0, 0.0, -25.0)));
    game.tap(&[Delete]);
    assert!(closures(&game).is_empty());
}

#[test]
fn dates_that_a_plan_could_not_hold_are_refused() {
    assert!(dates("March", "").unwrap_err().to_string().contains("not a date"));
    assert!(dates("2027-03-02", "2027-03-01").unwrap_err().to_string().contains("ends before it begins"));
    assert!(dates("2027-03-01", " 2027-03-01 ").is_ok());
}

#[test]
fn directions_go_round_a_closure_and_say_why_only_while_the_clock_is_within_its_dates() {
    let mut game = Game::park();
    let goes_west = |game: &Game| game.route_points().iter().all(|at| at.x < 10.0);
    game.directions_to("boathouse");
    assert!(goes_west(&game));
    let across = [[-230.0, 80.0], [-130.0, 80.0], [-130.0, 90.0], [-230.0, 90.0]].map(Vec2::from);
    game.get_mut::<ActiveScene>().campus.close_area(&across).unwrap();
    edit(&mut game, ClosureEdit::Reason(0, "Flooded".to_owned()));
    let today = game.get::<Clock>().date().to_string();
    edit(&mut game, dates(&today, &today).unwrap());
    game.until(|game| !goes_west(game));
    game.until(|game| game.directions().warnings.iter().any(|warning| warning.contains("Flooded")));

    let tomorrow = game.get::<Clock>().tomorrow().unwrap();
    game.get_mut::<Clock>().0 = tomorrow;
    game.until(goes_west);
    assert!(game.directions().warnings.is_empty());
}
