use campus_roam::campus::{
    Bounded,
    edit::{RigidTransform, snap::Snap},
};

use super::*;

fn dragged(campus: &mut Campus, snap: Snap, shift: [f64; 2], turn: f64) {
    let wanted = RigidTransform { pivot: campus.middle_of(&[LIBRARY]), turn, shift: shift.into() };
    campus.apply(campus.with_moved(&[LIBRARY], snap.motion(campus, &[LIBRARY], wanted).0));
}

#[test]
fn the_centre_lands_on_the_grid_and_the_turn_on_a_step() {
    let mut campus = campus();
    change(&mut campus, "way/2", |edit| edit.turn = 4.0);
    dragged(&mut campus, Snap { grid: Some(5.0), angle: Some(15.0), walls: false }, [-21.7, -9.0], 22.0);
    assert!(campus.buildings[0].centre.abs_diff_eq(Vec2::new(-20.0, -45.0), 0.01), "{}", campus.buildings[0].centre);
    assert_eq!(campus.plan.buildings["way/2"].turn, 30.0);
}

#[test]
fn a_wall_that_comes_near_its_neighbours_lies_along_it() {
    let snap = Snap { walls: true, ..Snap::default() };
    for (east, joins) in [(76.5, true), (79.0, true), (70.0, false)] {
        let mut campus = campus();
        dragged(&mut campus, snap, [east, 2.0], 6.0);
        let gap = campus.buildings[1].rect().min.x - campus.buildings[0].rect().max.x;
        assert_eq!((gap.abs() < 0.02, campus.plan.buildings["way/2"].turn == 0.0), (joins, joins), "{east}: {gap}");
    }
}

#[test]
fn rough_clicks_draw_a_true_rectangle() {
    let (campus, snap, mut drawn) = (campus(), Snap { angle: Some(15.0), ..Snap::default() }, Vec::new());
    for click in points([[0.0, 100.0], [40.0, 130.0], [29.0, 146.5], [-12.8, 116.0]]) {
        drawn.push(snap.point(&campus, &drawn, click, 2.0));
    }
    assert!((drawn[1] - drawn[0]).abs_diff_eq(drawn[2] - drawn[3], 0.01), "{drawn:?}");
    assert_near((drawn[1] - drawn[0]).angle_to(drawn[2] - drawn[1]).to_degrees(), 90.0, 0.01);
}
