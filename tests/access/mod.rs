//! Who may pass where: rights of way, wheelchairs, opening hours and closures.

mod cases;
mod closures;
mod hours;
mod real;
mod rights;
mod wheelchair;

use campus_roam::{
    campus::{
        Campus,
        routes::{NoRoute, Route, RouteNetwork, RouteOptions},
        search::Target,
    },
    plugins::collision::HeadlessWorld,
};

use crate::{walking::site::Site, wayfinding::follow};

const WEST: [f32; 2] = [-60.0, 0.0];
const EAST: [f32; 2] = [60.0, 0.0];
/// Metres between those two, straight and by the way round.
const STRAIGHT: f32 = 120.0;
const ROUND: f32 = 200.0;

/// A fence from edge to edge, and a way through it with the given tags on its middle. That is `way/2`.
fn one_gap(middle: &str) -> Site {
    Site::default()
        .with("barrier=fence", &[[0.0, -170.0], [0.0, 170.0]])
        .with("highway=footway", &[WEST, [-40.0, 0.0], [-6.0, 0.0]])
        .with(middle, &[[-6.0, 0.0], [0.0, 0.0], [6.0, 0.0]])
        .with("highway=footway", &[[6.0, 0.0], [40.0, 0.0], EAST])
}

fn two_gaps(middle: &str) -> Site {
    one_gap(middle).with("highway=footway", &[[-40.0, 0.0], [-40.0, 40.0], [40.0, 40.0], [40.0, 0.0]])
}

/// With a node in the straight way, where it meets the fence.
fn gated(tags: &str) -> Site {
    two_gaps("highway=footway").with(tags, &[[0.0, 0.0]])
}

/// A route that the walker has shown can be walked, with the fencing of its time.
fn route(campus: &Campus, from: [f32; 2], to: Target, options: RouteOptions) -> Result<Route, NoRoute> {
    let route = RouteNetwork::new(campus).route(campus.terrain.point(from.into()), to, options)?;
    let mut fenced = campus.clone();
    fenced.fence_for(options.time);
    follow(&mut HeadlessWorld::new(&fenced), &route.points, 3.0, 0.05).unwrap();
    Ok(route)
}

fn eastward(campus: &Campus, options: RouteOptions) -> Result<Route, NoRoute> {
    route(campus, WEST, Target::Point(EAST.into()), options)
}

fn metres_east(site: Site, options: RouteOptions) -> f32 {
    eastward(&site.build(), options).unwrap().metres.round()
}

fn at(time: &str) -> RouteOptions {
    RouteOptions { time: Some(time.parse().unwrap()), ..RouteOptions::ON_FOOT }
}

#[track_caller]
fn assert_warns(route: &Route, words: &str) {
    assert!(route.warnings.iter().any(|warning| warning.contains(words)), "{:?}", route.warnings);
}

fn says(route: &Route, words: &str) -> bool {
    route.directions.iter().any(|direction| direction.text.contains(words))
}
