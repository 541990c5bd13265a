//! What a plan must keep to, beyond its syntax.

use anyhow::{Result, ensure};
use geo::{Area, Euclidean, Length, LineString, Polygon, Validation};

use super::{BuildingEdit, Closure, NewPath, NewTree, Plan, ReportView};
use crate::formats::{
    document::Document,
    geodesy::{LatLon, metres_per_degree},
    limits::MAX_EXTENT,
};

const MOST_POINTS: usize = 1000;
/// Metres round a drawn building, and along a drawn path.
const LONGEST: f64 = 10_000.0;

pub(crate) fn plan(plan: &Plan, document: &Document) -> Result<()> {
    for (id, edit) in &plan.buildings {
        building(id, edit, document)?;
    }
    for (i, path) in plan.paths.iter().enumerate() {
        document.within(&[&"paths", &i, &"width"], path.width, NewPath::WIDTH, "metres")?;
        check_path(&path.points).map_err(|error| {
            document.mistake(&[&"paths", &i, &"points"], &error.to_string(), "list [latitude, longitude] in order")
        })?;
    }
    for (i, tree) in plan.trees.iter().enumerate() {
        document.within(&[&"trees", &i, &"height"], tree.height(), NewTree::HEIGHT, "metres")?;
    }
    for (i, prop) in plan.props.iter().enumerate() {
        document.within(&[&"props", &i, &"heading"], prop.heading, -1e6..=1e6, "degrees")?;
    }
    let (message, most) = ("the report has too many views", ReportView::MOST);
    ensure!(plan.views.len() <= most, document.mistake(&[&"views", &most], message, &format!("keep at most {most}")));
    for (i, view) in plan.views.iter().enumerate() {
        document.within(&[&"views", &i, &"heading"], view.heading, -360.0..=360.0, "degrees")?;
        document.within(&[&"views", &i, &"pitch"], view.pitch, -90.0..=90.0, "degrees")?;
        document.within(&[&"views", &i, &"height"], view.height.unwrap_or(0.0), 0.0..=50_000.0, "metres")?;
    }
    plan.closures.iter().enumerate().try_for_each(|(i, entry)| closure(i, entry, document))
}

fn closure(i: usize, closure: &Closure, document: &Document) -> Result<()> {
    let given = [closure.path.is_some(), closure.door.is_some(), !closure.area.is_empty()];
    let (message, help) = ("a closure closes one thing", "give one of `path`, `door` and `area`");
    ensure!(given.iter().filter(|&&given| given).count() == 1, document.mistake(&[&"closures", &i], message, help));
    let mistake = |key: &str, message: &str, help: &str| document.mistake(&[&"closures", &i, &key], message, help);
    let is_in_order = closure.from.zip(closure.until).is_none_or(|(from, until)| from.start() < until.end());
    ensure!(is_in_order, mistake("until", "the closure ends before it begins", "`until` comes after `from`"));
    if closure.area.is_empty() {
        return Ok(());
    }
    check_area(&closure.area)
        .map_err(|error| mistake("area", &error.to_string(), "list its corners in order, as [latitude, longitude]"))
}

fn building(id: &str, edit: &BuildingEdit, document: &Document) -> Result<()> {
    for (key, metres) in [("east", edit.east), ("north", edit.north)] {
        document.within(&[&"buildings", &id, &key], metres, -MAX_EXTENT..=MAX_EXTENT, "metres")?;
    }
    document.within(&[&"buildings", &id, &"turn"], edit.turn, -1e6..=1e6, "degrees")?;
    document.within(&[&"buildings", &id, &"floors"], edit.floors.unwrap_or(1), BuildingEdit::FLOORS, "")?;
    let mistake = |key: &str, message: &str, help: &str| document.mistake(&[&"buildings", &id, &key], message, help);
    document.within(&[&"buildings", &id, &"height"], edit.height.unwrap_or(3.0), BuildingEdit::HEIGHT, "metres")?;
    let help = format!("allow at least {} m for each floor", BuildingEdit::LOWEST_STOREY);
    ensure!(edit.floors_fit(), mistake("height", "the floors do not fit in this height", &help));
    let area = edit.floor_area.unwrap_or(1.0);
    document.within(&[&"buildings", &id, &"floor_area"], area, BuildingEdit::FLOOR_AREA, "square metres")?;
    for (key, count) in [("beds", edit.beds), ("parking_spaces", edit.parking_spaces)] {
        document.within(&[&"buildings", &id, &key], count.unwrap_or(0), BuildingEdit::COUNT, "")?;
    }
    if let Some(landmark) = &edit.landmark {
        landmark.check(&[&"buildings", &id, &"landmark"], document)?;
        let help = "the entry's own heading gives the id, and its `name` the name";
        let unnamed = landmark.building.is_none() && landmark.name.is_none();
        ensure!(unnamed, mistake("landmark", "a plan's landmark has no `building` or `name`", help));
        let name = &landmark.model;
        let inside =
            !name.starts_with(['/', '\\']) && !name.contains(':') && name.split(['/', '\\']).all(|part| part != "..");
        ensure!(inside, mistake("landmark", "a plan's model lies in the scene's folder", "copy it there"));
    }
    if edit.outline.is_empty() {
        let help = "remove `door`, or give an `outline`";
        ensure!(edit.door.is_none(), mistake("door", "only a drawn building can be given a door", help));
        return Ok(());
    }
    let help = "keep `copy_of` or `outline`";
    ensure!(edit.copy_of.is_none(), mistake("copy_of", "a building is either copied or drawn", help));
    check_outline(&edit.outline)
        .map_err(|error| mistake("outline", &error.to_string(), "list its corners in order, as [latitude, longitude]"))
}

/// Fails unless the corners, in either direction and with or without the first again at the end, make a building.
pub(crate) fn check_outline(corners: &[LatLon]) -> Result<()> {
    check_polygon(corners, "a building", "walls")
}

/// The same for a closed area.
pub(crate) fn check_area(corners: &[LatLon]) -> Result<()> {
    check_polygon(corners, "a closed area", "sides")
}

fn check_polygon(corners: &[LatLon], what: &str, sides: &str) -> Result<()> {
    ensure!((3..=MOST_POINTS).contains(&corners.len()), "{what} needs from 3 to {MOST_POINTS} corners");
    let polygon = Polygon::new(in_metres(corners), Vec::new());
    ensure!(Euclidean.length(polygon.exterior()) <= LONGEST, "{what} can be at most {LONGEST} m round");
    ensure!(polygon.is_valid(), "the {sides} of {what} cannot cross or double back");
    ensure!(polygon.unsigned_area() >= 4.0, "{what} has to cover at least 4 m²");
    Ok(())
}

pub(crate) fn check_path(points: &[LatLon]) -> Result<()> {
    ensure!((2..=MOST_POINTS).contains(&points.len()), "a path needs from 2 to {MOST_POINTS} points");
    ensure!((0.1..=LONGEST).contains(&Euclidean.length(&in_metres(points))), "a path can be 0.1 to {LONGEST} m long");
    Ok(())
}

fn in_metres(points: &[LatLon]) -> LineString {
    let (first, [east, north]) = (points[0], metres_per_degree(points[0].lat));
    points.iter().map(|at| ((at.lon - first.lon) * east, (at.lat - first.lat) * north)).collect()
}
