//! Search, routes, tours, and the check that they can be walked.

mod check;
mod directions;
mod plans;
pub mod real;
mod routes;
mod search;
mod slices;
mod surfaces;
mod tours;

use campus_roam::{
    campus::{
        Campus,
        routes::{Follower, NoRoute, Route, RouteNetwork, RouteOptions, Steering},
        search::{SearchIndex, Target},
    },
    plugins::collision::{HeadlessWorld, Walker},
};
use glam::{Vec3, Vec3Swizzles};

/// Leads the game's walker along `points`. An error is where it ended instead.
pub fn follow(world: &mut HeadlessWorld, points: &[Vec3], speed: f32, dt: f32) -> Result<(), Walker> {
    let (mut walker, mut follower) = (Walker::new(points[0]), Follower::new(points));
    loop {
        let before = walker;
        match follower.steer(walker.feet, speed * dt) {
            Steering::Go(wish) => walker.step(&mut world.collision(), wish * speed, false, dt),
            Steering::Arrived if walker.feet.distance(points[points.len() - 1]) < 1.0 => return Ok(()),
            Steering::Arrived | Steering::Stuck => return Err(walker),
        }
        if walker.feet.xz().distance(before.feet.xz()) > speed * dt + 0.5 {
            return Err(before);
        }
    }
}

/// A route from a point on the ground, once the walker has shown that it can be walked.
fn walked(campus: &Campus, from: [f32; 2], to: Target, step_free: bool) -> Result<Route, NoRoute> {
    let route = RouteNetwork::new(campus).route(campus.terrain.point(from.into()), to, RouteOptions::new(step_free))?;
    follow(&mut HeadlessWorld::new(campus), &route.points, 3.0, 0.05).unwrap();
    Ok(route)
}

fn point(at: [f32; 2]) -> Target {
    Target::Point(at.into())
}

fn named(campus: &Campus, name: &str) -> Target {
    SearchIndex::new(campus).resolve(campus, name).unwrap()
}

/// The names of what a query finds, best first.
fn found(campus: &Campus, query: &str) -> Vec<String> {
    SearchIndex::new(campus).find(query, 20).into_iter().map(|target| target.name(campus)).collect()
}
