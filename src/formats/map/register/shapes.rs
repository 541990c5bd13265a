//! Geometries as shapes.

use geo::{CoordsIter, Geometry, LineString, MultiPolygon, Polygon, RemoveRepeatedPoints};

use crate::formats::map::Shape;

pub(super) const OFF_THE_EARTH: &str = "its coordinates are not on the Earth";

/// All its polygons make one area; each line and point is a shape of its own.
pub(super) fn of(geometry: Geometry) -> Result<Vec<Shape>, String> {
    // No system has numbers this large, and they would overflow when areas are worked out.
    if !geometry.coords_iter().all(|at| at.x.abs() < 1e9 && at.y.abs() < 1e9) {
        return Err(OFF_THE_EARTH.into());
    }
    let (mut polygons, mut shapes) = (Vec::new(), Vec::new());
    split(geometry, &mut polygons, &mut shapes);
    if !polygons.is_empty() {
        shapes.push(Shape::Area(MultiPolygon(polygons)));
    }
    if shapes.is_empty() { Err("its geometry has too few points".into()) } else { Ok(shapes) }
}

fn split(geometry: Geometry, polygons: &mut Vec<Polygon>, shapes: &mut Vec<Shape>) {
    let is_ring = |ring: &LineString| ring.0.len() > 3;
    match geometry {
        Geometry::Point(point) => shapes.push(Shape::Point(point.0)),
        Geometry::LineString(line) => {
            shapes.extend(Some(line.remove_repeated_points()).filter(|line| line.0.len() > 1).map(Shape::Line));
        }
        Geometry::Polygon(polygon) => {
            let (outside, mut holes) = polygon.remove_repeated_points().into_inner();
            holes.retain(is_ring);
            if is_ring(&outside) {
                polygons.push(Polygon::new(outside, holes));
            }
        }
        Geometry::MultiPoint(all) => all.into_iter().for_each(|one| split(one.into(), polygons, shapes)),
        Geometry::MultiLineString(all) => all.into_iter().for_each(|one| split(one.into(), polygons, shapes)),
        Geometry::MultiPolygon(all) => all.into_iter().for_each(|one| split(one.into(), polygons, shapes)),
        Geometry::GeometryCollection(all) => all.into_iter().for_each(|one| split(one, polygons, shapes)),
        Geometry::Line(_) | Geometry::Rect(_) | Geometry::Triangle(_) => {}
    }
}
