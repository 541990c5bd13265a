//! Whole campuses, walked at random and along every way.

use campus_roam::{
    campus::{
        Campus, Rect,
        ground::{self, STEP_HEIGHT, WALKER_HEIGHT},
        plane::coord,
        seed,
    },
    plugins::collision::{HeadlessWorld, Solid, Walker},
};
use geo::Contains;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::site::Stroll;
use crate::{
    support,
    wayfinding::real::{Map, maps},
};

const RUNNING: f32 = 7.0;

pub fn is_in_building(campus: &Campus, feet: Vec3) -> bool {
    !ground::is_underground(campus, feet)
        && campus.buildings.within(Rect::around(feet.xz(), 0.0)).any(|building| {
            let y = feet.y - building.base;
            building.parts.iter().any(|part| {
                let beside_walls =
                    y + STEP_HEIGHT < part.eaves && (part.bottom <= 0.0 || y + WALKER_HEIGHT > part.bottom + 0.01);
                !part.canopy && beside_walls && part.outline.contains(&coord(feet.xz()))
            })
        })
}

/// Each run starts near a building, and heads for it and about it. One in four is at ten times running speed.
fn run_at_random(campus: &Campus) {
    let mut world = HeadlessWorld::new(campus);
    let mut collision = world.collision();
    let mut walls_met = 0;
    for run in 0..1000 {
        let random = |salt| seed::unit(run, salt);
        let target = campus.buildings[seed::mix(run, 0) as usize % campus.buildings.len()].centre;
        let start = target + (Vec2::new(random(1), random(2)) - 0.5) * 120.0;
        let mut walker = Walker::new(collision.standing_place(campus.terrain.point(start)));
        let (speed, dt, steps) =
            if run % 4 == 0 { (10.0 * RUNNING, 0.25, 30) } else { (RUNNING, 0.01 + random(3) * 0.1, 150) };
        let mut met = false;
        for step in 0..steps {
            let turn = Vec2::from_angle((random(10 + step / 10) - 0.5) * 4.0);
            let wish = turn.rotate((target - walker.feet.xz()).normalize_or(Vec2::X)) * speed;
            walker.step(&mut collision, wish, random(100 + step) < 0.05, dt);
            let (feet, ground) = (walker.feet, campus.terrain.height(walker.feet.xz()));
            assert!(!is_in_building(campus, feet), "run {run} is in a building at {feet}");
            let is_sunken = matches!(walker.position(campus).footing, ground::Footing::Underpass(_));
            assert!(is_sunken || feet.y >= ground - 0.001, "run {run} is under the ground at {feet}");
            assert!(
                is_sunken || feet.y > ground || !ground::is_water(campus, feet.xz()),
                "run {run} is on water at {feet}"
            );
            assert!(campus.extent.contains(feet.xz()), "run {run} has left the map at {feet}");
            met |= matches!(walker.blocked_by, Some(Solid::Building(_)));
        }
        walls_met += usize::from(met);
    }
    assert!(walls_met > 400, "only {walls_met} runs met a building");
}

#[test]
fn random_runs_on_the_built_in_campus_stay_in_the_open() {
    run_at_random(&support::open("demo", &[]).campus);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn random_runs_on_a_real_campus_stay_in_the_open() {
    run_at_random(&support::real_campus().campus);
}

/// The ways that cannot be walked from end to end, other than those that the map draws into a building.
fn blocked_ways(campus: &Campus) -> Vec<(&str, Option<Solid>)> {
    let mut stroll = Stroll::from(campus, [0.0; 2]);
    let open = campus.ways.iter().filter(|way| way.is_public() && !is_in_building(campus, way.points[0]));
    let blocked = open.filter_map(|way| Some((way.id.as_str(), stroll.along(&way.points).err()?)));
    blocked.filter(|(_, solid)| !matches!(solid, Some(Solid::Building(_)))).collect()
}

#[test]
fn every_way_of_the_built_in_campus_can_be_walked() {
    assert_eq!(blocked_ways(&support::open("demo", &[]).campus), []);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn nearly_every_way_of_real_maps_can_be_walked() {
    for Map { file, campus, .. } in maps() {
        let blocked = blocked_ways(&campus);
        assert!(blocked.len() * 200 <= campus.ways.len(), "{file:?}: {blocked:?}");
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn copies_of_one_survey_give_the_same_bases() {
    let bases = |name: &str| -> Vec<f32> {
        let scene = support::open(
            support::data("maps/uw-seattle-campus.osm.pbf"),
            &[support::data(&format!("elevation/{name}"))],
        );
        scene.campus.buildings.iter().map(|building| building.base).collect()
    };
    let copies =
        ["seattle-srtm1-4326.tif", "uw-derived-utm10n.tif", "uw-derived-4326.asc", "uw-derived-custom-laea.tif"]
            .map(bases);
    let agree = |&i: &usize| copies.iter().all(|a| copies.iter().all(|b| a[i] - b[i] < 2.0));
    assert!((0..copies[0].len()).filter(agree).count() * 100 >= copies[0].len() * 95);
}
