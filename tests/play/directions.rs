//! The directions' panel, as the view model has it.

use bevy::prelude::{KeyCode::*, *};
use campus_roam::{
    campus::{Pose, search::Target},
    plugins::{
        guide::Guide,
        shared::{Clock, Eye, UserSettings},
        visitor::Go,
    },
    ui::model::{DirectionsView, PlaceOrder, RouteEnd, StepState, UiAction},
};

use super::game::{Game, SIZE};

impl Game {
    pub fn directions(&self) -> &DirectionsView {
        self.view().directions.as_ref().unwrap()
    }

    pub fn directions_to(&mut self, query: &str) {
        self.type_in(query);
        self.act(UiAction::Result(PlaceOrder::Directions));
    }

    pub fn route_points(&self) -> Vec<Vec3> {
        self.get::<Guide>().route.as_ref().unwrap().points.clone()
    }

    fn ends(&self) -> [&str; 2] {
        self.directions().ends.each_ref().map(|end| &*end.name)
    }

    fn present_step(&self) -> Option<usize> {
        self.directions().steps.iter().position(|step| step.state == StepState::Present)
    }

    fn stand_at(&mut self, x: f32, z: f32) {
        self.go(Go::Pose { pose: Pose { eye: Vec3::new(x, Pose::EYE_HEIGHT, z), ..self.pose() }, on_foot: true });
        self.until(|game| !game.get::<Guide>().is_seeking());
    }
}

fn to_the_boathouse() -> Game {
    let mut game = Game::park().at_fps(5.0);
    game.directions_to("boathouse");
    game
}

/// The minutes and the metres that the panel says are left.
fn left(game: &Game) -> [u32; 2] {
    let words: Vec<&str> = game.directions().remaining.as_ref().unwrap().split(' ').collect();
    [words[0], words[3]].map(|number| number.parse().unwrap())
}

#[test]
fn distance_and_time_count_down_and_each_step_is_marked_in_turn() {
    let mut game = to_the_boathouse();
    let (count, mut lefts, mut marked) = (game.directions().steps.len(), vec![left(&game)], Vec::new());
    game.act(UiAction::StartWalk);
    game.until(|game| {
        if game.view().directions.is_some() {
            lefts.push(left(game));
            marked.extend(game.present_step());
        }
        game.view().directions.is_none()
    });
    assert!(lefts.is_sorted_by(|a, b| a[0] >= b[0] && a[1] >= b[1]));
    assert!(lefts[0][0] >= 4 && lefts[0][1] > 300 && lefts.last().unwrap()[1] < 3, "{:?}", lefts[0]);
    marked.dedup();
    assert!(count > 3 && marked.starts_with(&Vec::from_iter(0..count - 1)), "{marked:?} of {count}");
}

#[test]
fn walking_by_keys_counts_down_too_and_keeps_the_route() {
    let mut game = to_the_boathouse();
    let (route, before) = (game.route_points(), left(&game));
    game.hold(&[KeyA], 20.0);
    assert!(left(&game)[1] <= before[1] - 20 && game.route_points() == route);
}

#[test]
fn straying_finds_another_route_from_where_the_visitor_is() {
    let mut game = to_the_boathouse();
    let route = game.route_points();
    game.stand_at(-30.0, -6.0);
    assert_eq!(game.route_points(), route);
    game.stand_at(166.0, 120.0);
    assert!(game.route_points()[0].distance(game.feet()) < 1.0 && game.route_points().iter().all(|at| at.z > 100.0));
    assert_eq!((game.ends(), game.present_step()), (["Your location", "Boathouse"], Some(0)));
}

#[test]
fn a_click_on_the_ground_moves_the_visitor_and_keeps_the_directions() {
    let mut game = to_the_boathouse();
    let (route, spot) = (game.route_points(), Vec3::new(-3.0, 0.0, -8.0));
    game.click(game.pixel_of(spot));
    assert!(game.get::<Guide>().is_leading() && !game.directions().leading);
    game.until(|game| !game.get::<Guide>().is_leading());
    assert!(game.feet().distance(spot) < 0.5);
    assert_eq!((game.ends()[1], game.route_points()), ("Boathouse", route));
}

#[test]
fn either_end_is_chosen_by_name_and_they_can_be_swapped() {
    let mut game = to_the_boathouse();
    game.act(UiAction::SwapEnds);
    assert_eq!(game.ends(), ["Boathouse", "Your location"]);
    assert!(game.route_points().last().unwrap().distance(game.feet()) < 1.0 && game.present_step().is_none());
    game.act(UiAction::SwapEnds);
    assert_eq!((game.ends(), game.present_step()), (["Your location", "Boathouse"], Some(0)));

    for (end, query) in [(RouteEnd::From, "hall"), (RouteEnd::To, "library")] {
        game.act(UiAction::ChangeEnd(end));
        game.type_in(query);
        game.act(UiAction::ChooseResult(0));
    }
    assert_eq!(game.ends(), ["Hall", "Library"]);
    let route = game.route_points();
    assert!(route[0].distance(game.building("Hall").doors[0].at) < 8.0);
    // A route between two places stays as it is, wherever the visitor goes.
    game.stand_at(-150.0, 0.0);
    assert_eq!(game.route_points(), route);

    game.act(UiAction::ChangeEnd(RouteEnd::From));
    assert_eq!(game.view().search.results[0].name, "Your location");
    game.act(UiAction::ChooseResult(0));
    assert!(game.route_points()[0].distance(game.feet()) < 1.0);
}

#[test]
fn a_walk_from_a_chosen_start_begins_there_and_goes_on_after_a_stop() {
    let mut game = to_the_boathouse();
    game.act(UiAction::SwapEnds);
    let route = game.route_points();
    game.act(UiAction::StartWalk);
    game.run(10.0);
    assert!((5.0..40.0).contains(&game.feet().distance(route[0])));
    game.act(UiAction::StopWalk);
    let stopped = game.get::<Guide>().walked().unwrap();
    game.tap(&[KeyG]);
    game.run(5.0);
    assert!(game.get::<Guide>().walked().unwrap() > stopped + 4.0);
    assert_eq!((game.ends(), game.route_points()), (["Boathouse", "Near Library"], route));
}

#[test]
fn a_walk_ends_short_of_the_door_with_the_entrance_and_its_sign_in_view() {
    let mut game = Game::park().at_fps(10.0);
    game.type_in("hall");
    game.act(UiAction::Result(PlaceOrder::Walk));
    game.until(|game| game.view().directions.is_none());
    game.settle();
    let door = game.building("Hall").doors[0].at;
    assert!((3.0..8.0).contains(&game.feet().distance(door)), "{}", game.feet().distance(door));
    for height in [0.0, 3.5] {
        let pixel = game.get::<Eye>().project(SIZE, door + Vec3::Y * height).unwrap();
        assert!((pixel.x - SIZE.x / 2.0).abs() < 100.0 && (0.0..SIZE.y).contains(&pixel.y), "{pixel}");
    }
}

#[test]
fn step_free_is_a_setting_made_before_any_walk_and_routes_keep_the_scenes_time() {
    let mut game = Game::park();
    game.act(UiAction::SetStepFree(true));
    game.act(UiAction::SetMaxSlope(5.0));
    let settings = game.get::<UserSettings>();
    assert_eq!((settings.step_free, settings.max_slope, &*game.view().step_free.slope), (true, 5.0, "Slopes up to 5%"));
    game.directions_to("hall");
    let options = game.get::<Guide>().options();
    assert_eq!((options.step_free, options.max_slope, options.time), (true, 5.0, Some(game.get::<Clock>().datetime())));
}

#[test]
fn with_no_route_the_panel_says_why() {
    let mut game = Game::park();
    game.get_mut::<Guide>().directions_to(Target::Point(Vec2::new(0.0, 90.0)));
    game.until(|game| !game.get::<Guide>().is_seeking());
    let view = game.directions();
    assert!(view.note.starts_with("There is no route: ") && view.walk.is_none(), "{}", view.note);
    assert_eq!(game.ends()[1], "Near Library");
}
