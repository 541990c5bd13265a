//! From a table's own coordinates to longitude and latitude.

use anyhow::{Context, Result, ensure};
use geo::{Coord, MapCoordsInPlace};
use glam::DVec2;
use rayon::prelude::*;

use super::{Record, Table, shapes::OFF_THE_EARTH};
use crate::formats::{
    crs::Crs,
    geodesy::LatLon,
    map::{MapData, Shape},
};

const CURE: &str = "name its system with `campus new --crs EPSG:CODE`, or with `crs = \"EPSG:CODE\"` under its layer";

/// Whether it neither names its system nor is in degrees.
pub(crate) fn lacks_system(table: &Table) -> bool {
    table.system.is_none() && !is_in_degrees(table)
}

/// Converts the table, and returns what had to be assumed. `given` is the scene's system for a file that names none
/// that can be used, and is left holding the one that was needed. `near` is a point of the other layers.
pub(crate) fn place(table: &mut Table, given: &mut Option<String>, near: Option<LatLon>) -> Result<Vec<String>> {
    let (fallback, mut doubts) = (given.take(), Vec::new());
    let Some(middle) = middle(points(table)).map(|Coord { x, y }| DVec2::new(x, y)) else {
        *given = fallback;
        return Ok(doubts);
    };
    let crs = match (table.system.as_deref().map(system), fallback) {
        (Some(Ok(own)), _) => own,
        (Some(Err(error)), None) => return Err(error.context(format!("its coordinate system cannot be used; {CURE}"))),
        (own, Some(name)) => {
            let crs = system(&name).context("the layer's `crs` cannot be used")?;
            // One `--crs` serves several files, some of which may be in degrees.
            let is_meant =
                own.is_some() || crs.as_ref().is_none_or(|crs| crs.unit().is_none()) || !is_in_degrees(table);
            *given = is_meant.then_some(name);
            crs.filter(|_| is_meant)
        }
        (None, None) if is_in_degrees(table) => None,
        (None, None) => {
            let (code, crs) = near.and_then(|near| Crs::guess(near, middle, middle)).with_context(|| {
                format!(
                    "the coordinates are not longitude and latitude, in that order, and the file does not say what \
                     they are; put its .prj beside a shapefile or a CSV file, or {CURE}"
                )
            })?;
            doubts.push(format!("it names no system, and is taken to be in EPSG:{code}, which puts it by the map"));
            *given = Some(format!("EPSG:{code}"));
            Some(crs)
        }
    };
    doubts.extend(crs.as_ref().and_then(|crs| crs.assumption(crs.unproject(middle)?)));
    let before = points(table).count();
    table.records.par_iter_mut().for_each(|record| {
        if record.shapes.iter_mut().flatten().any(|shape| !unproject(shape, crs.as_ref())) {
            record.shapes = Err(OFF_THE_EARTH.into());
        }
    });
    ensure!(
        2 * points(table).count() >= before,
        "the coordinates are not longitude and latitude, in that order, nor in any other system that the file names; \
         export it again with the right system"
    );
    Ok(doubts)
}

/// None for WGS 84, which needs no conversion.
fn system(name: &str) -> Result<Option<Crs>> {
    let is_wgs84 = ["CRS84", "CRS84h", ":4326", ":4979"].iter().any(|ending| name.ends_with(ending));
    (!is_wgs84).then(|| Crs::from_text(name)).transpose()
}

/// False if some point is off the Earth.
fn unproject(shape: &mut Shape, crs: Option<&Crs>) -> bool {
    let degrees = |Coord { x, y }| {
        let at = crs.map_or(LatLon::try_from([y, x]).ok(), |crs| crs.unproject([x, y].into()));
        at.map(|at| Coord { x: at.lon, y: at.lat }).ok_or(())
    };
    match shape {
        Shape::Point(point) => degrees(*point).map(|at| *point = at),
        Shape::Line(line) => line.try_map_coords_in_place(degrees),
        Shape::Area(area) => area.try_map_coords_in_place(degrees),
        Shape::Cut(runs) => runs.iter_mut().try_for_each(|run| run.try_map_coords_in_place(degrees)),
    }
    .is_ok()
}

fn is_in_degrees(table: &Table) -> bool {
    2 * points(table).filter(|at| LatLon::try_from([at.y, at.x]).is_ok()).count() >= points(table).count()
}

pub(crate) fn middle_of_table(table: &Table) -> Option<LatLon> {
    middle(points(table)).and_then(|at| LatLon::try_from([at.y, at.x]).ok())
}

pub(crate) fn middle_of_map(map: &MapData) -> Option<LatLon> {
    let some = map.features.iter().step_by(1 + map.features.len() / 1000);
    middle(some.filter_map(|feature| first_point(&feature.shape))).and_then(|at| LatLon::try_from([at.y, at.x]).ok())
}

/// One for each record that has a geometry.
fn points(table: &Table) -> impl Iterator<Item = Coord> {
    table.records.iter().filter_map(Record::shape).filter_map(first_point)
}

fn first_point(shape: &Shape) -> Option<Coord> {
    match shape {
        Shape::Point(point) => Some(*point),
        Shape::Line(line) => line.0.first().copied(),
        Shape::Area(area) => area.0.first()?.exterior().0.first().copied(),
        Shape::Cut(runs) => runs.first()?.0.first().copied(),
    }
}

/// The median, which strays do not move.
fn middle(points: impl Iterator<Item = Coord>) -> Option<Coord> {
    let (xs, ys): (Vec<f64>, Vec<f64>) = points.map(|at| at.x_y()).unzip();
    let median = |mut values: Vec<f64>| {
        let half = values.len() / 2;
        (!values.is_empty()).then(|| *values.select_nth_unstable_by(half, f64::total_cmp).1)
    };
    Some(Coord { x: median(xs)?, y: median(ys)? })
}
