//! What plans do: overlaps, access, walking times, areas and sun.

mod command;
mod conflicts;
mod figures;
mod real;
mod sun;
mod walking;

use campus_roam::{
    campus::{Campus, impact::Impact, routes::RouteNetwork},
    formats::plan::{BuildingEdit, NewPath, Plan},
};

/// The campus with one more edit. Features are numbered from 0, in the order drawn.
fn edited(campus: &Campus, feature: usize, edit: impl FnOnce(&mut BuildingEdit)) -> Campus {
    planned(campus, |plan| plan.change(&format!("way/{feature}"), edit))
}

fn planned(campus: &Campus, change: impl FnOnce(&mut Plan)) -> Campus {
    let (mut campus, mut plan) = (campus.clone(), Plan::clone(&campus.plan));
    change(&mut plan);
    campus.apply(plan);
    campus
}

fn moved(campus: &Campus, feature: usize, east: f64, south: f64) -> Campus {
    edited(campus, feature, |edit| (edit.east, edit.north) = (east, -south))
}

fn with_path(campus: &Campus, points: &[[f32; 2]]) -> Campus {
    let points = points.iter().map(|&point| campus.frame.lat_lon(point.into())).collect();
    planned(campus, |plan| plan.paths.push(NewPath { name: None, width: 2.0, surface: Default::default(), points }))
}

fn impact_of(campus: &Campus) -> Impact {
    Impact::new(&RouteNetwork::new(campus.as_mapped()), &RouteNetwork::new(campus))
}

#[track_caller]
fn assert_within(found: impl Into<f64>, expected: impl Into<f64>, tolerance: f64) {
    let (found, expected) = (found.into(), expected.into());
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
