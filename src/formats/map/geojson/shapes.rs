//! GeoJSON geometries as shapes.

use geo::{Coord, Geometry, LineString, MapCoords, MultiPolygon, Polygon, RemoveRepeatedPoints};

use crate::formats::{crs::Crs, geodesy::LatLon, guard::guarded, map::Shape};

pub(crate) const OFF_THE_EARTH: &str = "its coordinates are not on the Earth";

/// All its polygons make one area; each line and point is a shape of its own.
pub(crate) fn read(json: &str, crs: Option<&Crs>) -> Result<Vec<Shape>, String> {
    let geometry = guarded(|| Ok(Geometry::<f64>::try_from(serde_json::from_str::<geojson::Geometry>(json)?)?))
        .map_err(|error| format!("its geometry is malformed: {error}"))?;
    let degrees = geometry.try_map_coords(|Coord { x, y }| {
        let at = crs.map_or(LatLon::try_from([y, x]).ok(), |crs| crs.unproject([x, y].into()));
        at.map(|at| Coord { x: at.lon, y: at.lat }).ok_or(OFF_THE_EARTH)
    })?;
    let (mut polygons, mut shapes) = (Vec::new(), Vec::new());
    split(degrees, &mut polygons, &mut shapes);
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
