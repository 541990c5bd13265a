use campus_roam::{campus::Campus, plugins::collision::Solid};
use glam::Vec2;

use super::site::{FRAME_TIME, Site, Stroll, pieces};

/// A road from north to south, under a footbridge from -10 to 10 with approaches of the given tags and length.
pub fn overpass(approach: &str, length: f32) -> Site {
    Site::default()
        .with("highway=residential", &[[0.0, -100.0], [0.0, 100.0]])
        .with(approach, &[[-10.0 - length, 0.0], [-10.0, 0.0]])
        .with("highway=footway bridge=yes", &[[-10.0, 0.0], [0.0, 0.0]])
        .with("highway=footway bridge=yes", &[[0.0, 0.0], [10.0, 0.0]])
        .with(approach, &[[10.0, 0.0], [10.0 + length, 0.0]])
}

/// Crosses from west to east, and returns the greatest height of the feet.
fn cross(campus: &Campus, half: f32) -> f32 {
    let mut stroll = Stroll::from(campus, [-half, 0.0]);
    stroll.to([half, 0.0]).unwrap();
    assert!(stroll.trace.windows(2).all(|pair| (pair[1].y - pair[0].y).abs() < 0.2));
    stroll.highest()
}

fn passes_under(campus: &Campus) -> bool {
    let mut stroll = Stroll::from(campus, [0.0, -20.0]);
    stroll.to([0.0, 20.0]).is_ok() && stroll.highest() < 0.01
}

#[test]
fn a_bridge_on_a_flat_map_is_walked_on_and_under() {
    let campus = overpass("highway=footway", 90.0).build();
    assert!(cross(&campus, 100.0) > 4.5);
    assert!(passes_under(&campus));
    assert_eq!(campus.terrain.heights, [0.0]);
}

#[test]
fn steps_lead_up_to_a_footbridge() {
    let campus = overpass("highway=steps", 9.0).build();
    assert!(cross(&campus, 25.0) > 4.5);
    assert!(passes_under(&campus));
}

#[test]
fn short_approaches_give_a_lower_and_steeper_bridge() {
    let campus = overpass("highway=footway", 2.0).build();
    assert!((2.2..3.0).contains(&cross(&campus, 15.0)));
    assert!(passes_under(&campus));
}

#[test]
fn a_higher_layer_clears_a_lower_bridge() {
    let campus = overpass("highway=footway", 90.0)
        .with("highway=footway bridge=yes layer=2", &[[6.0, -140.0], [6.0, 140.0]])
        .build();
    let mut upper = Stroll::from(&campus, [6.0, -142.0]);
    upper.to([6.0, 142.0]).unwrap();
    assert!(upper.highest() > cross(&campus, 100.0) + 2.2);
}

#[test]
fn railings_hold_a_jumping_walker_and_open_for_a_side_way() {
    let campus = overpass("highway=footway", 90.0).with("highway=steps", &[[10.0, 0.0], [10.0, 20.0]]).build();
    let mut stroll = Stroll::from(&campus, [-100.0, 0.0]);
    let top = stroll.to([0.0, 0.0]).unwrap();
    for _ in 0..200 {
        stroll.walker.step(&mut stroll.world.collision(), Vec2::new(0.0, 7.0), true, FRAME_TIME);
        assert!(stroll.walker.feet.z < 1.1 && stroll.walker.feet.y > top.y - 0.01);
    }
    stroll.to([10.0, 0.0]).unwrap();
    assert!(stroll.to([10.0, 22.0]).unwrap().y < 0.01);
}

#[test]
fn a_skyway_stays_above_the_path_to_the_door_below_it() {
    let campus = Site::default()
        .with_box("building=yes height=15", [-30.0, -20.0, -8.0, 20.0])
        .with_box("building=yes height=15", [8.0, -20.0, 30.0, 20.0])
        .with("highway=footway bridge=yes", &[[-8.0, 0.0], [8.0, 0.0]])
        .with("highway=footway", &[[0.0, 30.0], [0.0, 3.0], [8.0, 0.0]])
        .build();
    assert!(pieces(&campus, 2).flat_map(|way| &way.points).all(|point| point.y > 4.0));
    assert!(passes_under(&campus) && pieces(&campus, 3).all(|way| way.is_on_ground()));
}

#[test]
fn a_bridge_runs_straight_over_a_valley() {
    let campus = Site::default().with("highway=footway bridge=yes", &[[-40.0, 0.0], [40.0, 0.0]]);
    let campus = campus.on(2.0, |at| (at.x.abs() * 0.3).min(9.0)).build();
    let mut stroll = Stroll::from(&campus, [-45.0, 0.0]);
    stroll.to([45.0, 0.0]).unwrap();
    assert!(stroll.trace.iter().all(|feet| (8.9..9.5).contains(&feet.y)));
}

#[test]
fn water_stops_the_walker_but_piers_and_paths_cross_it() {
    let campus = Site::default()
        .with_box("natural=water", [-20.0, -60.0, 20.0, 60.0])
        .with("highway=footway", &[[-40.0, 0.0], [40.0, 0.0]])
        .with("man_made=pier", &[[-22.0, 30.0], [0.0, 30.0]])
        .build();
    assert_eq!(Stroll::from(&campus, [-30.0, -30.0]).to([30.0, -30.0]), Err(Some(Solid::Water)));
    assert!(cross(&campus, 30.0) > 0.3);
    let mut stroll = Stroll::from(&campus, [-30.0, 30.0]);
    assert!(stroll.to([-1.0, 30.0]).unwrap().y > 0.3);
    assert!(stroll.to([5.0, 30.0]).is_err());
}

#[test]
fn a_bridge_outline_is_one_deck_with_railings_only_at_its_edges() {
    let campus = crate::support::case("bridge-outline").campus;
    let mut stroll = Stroll::from(&campus, [0.0, 30.0]);
    for corner in [[0.0, 0.0], [11.4, 0.0], [-11.4, 0.0]] {
        assert!(stroll.to(corner).unwrap().y > 0.5);
    }
    assert!(matches!(stroll.to([-14.0, 0.0]), Err(Some(Solid::Way(_)))));
    let across = (-130..=130).map(|step| Vec2::new(step as f32 / 10.0 + 0.05, 1.0));
    let decked = across.filter(|&at| campus_roam::campus::ground::decks_at(&campus, at).next().is_some());
    assert_eq!(decked.count(), 240);
}
