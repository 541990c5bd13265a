//! Shapefiles: geometries in a `.shp`, with their fields, index, system and encoding in the files beside it.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use geo::{Area, Coord, Geometry, Intersects, LineString, MultiPolygon, Polygon};
use shapefile::{PolygonRing, Shape, ShapeReader};

use super::dbf;
use crate::formats::{
    limits,
    map::{
        MapFile,
        register::{Properties, Record, Table},
    },
    unpack::DAMAGED,
};

/// Rings of one shape. Each hole is tried against each of the others.
const MOST_RINGS: usize = 5000;

pub(super) fn read(file: MapFile) -> Result<Table> {
    let damaged = || format!("as a shapefile, {DAMAGED}");
    let source = Cursor::new(file.bytes);
    let mut reader = match file.companions.get("shx") {
        Some(index) => ShapeReader::with_shx(source, Cursor::new(index)),
        None => ShapeReader::new(source),
    }
    .with_context(damaged)?;
    // The header counts in words of two bytes.
    ensure!(2 * i64::from(reader.header().file_length) <= file.bytes.len() as i64, damaged());
    let mut geometries = Vec::new();
    for shape in reader.iter_shapes() {
        geometries.push(geometry(shape.with_context(damaged)?));
        limits::check_elements(geometries.len())?;
    }
    let table = file.companions.get("dbf").context(
        "the shapefile's .dbf, which holds its fields, is missing; keep the .shp, .shx, .dbf and .prj together, \
         or zip them",
    )?;
    let rows: Vec<Option<Properties>> = dbf::rows(table, file).context("the shapefile's .dbf cannot be read")?;
    ensure!(
        rows.len() == geometries.len(),
        "the shapefile has {} shapes and its .dbf {} rows, so one is cut off or they do not belong together; \
         export it again",
        geometries.len(),
        rows.len()
    );
    let records = rows.into_iter().zip(geometries).filter_map(|(row, geometry)| Some(Record::new(row?, geometry)));
    Ok(Table { system: super::projection(file), ..Table::new(file.stem, records.collect()) })
}

fn geometry(shape: Shape) -> Option<Result<Geometry>> {
    Some(match shape {
        Shape::NullShape => return None,
        Shape::Polygon(polygon) => area(polygon.into_inner()),
        Shape::PolygonM(polygon) => area(polygon.into_inner()),
        Shape::PolygonZ(polygon) => area(polygon.into_inner()),
        Shape::Multipatch(_) => Err(anyhow::anyhow!("it is a 3D multipatch; export the footprints, as polygons")),
        other => Geometry::try_from(other).map_err(Into::into),
    })
}

/// Rings come in any order, so each hole goes to the smallest outline round it. One with none is an outline that was
/// drawn the wrong way round.
fn area<P: Into<Coord>>(rings: Vec<PolygonRing<P>>) -> Result<Geometry> {
    if rings.len() > MOST_RINGS {
        bail!("it has {} rings, and the limit is {MOST_RINGS}", rings.len());
    }
    let (mut outlines, mut holes) = (Vec::new(), Vec::new());
    for ring in rings {
        let list = if matches!(ring, PolygonRing::Outer(_)) { &mut outlines } else { &mut holes };
        list.push(Polygon::new(ring.into_inner().into_iter().collect::<LineString>(), Vec::new()));
    }
    let sizes: Vec<f64> = outlines.iter().map(Area::unsigned_area).collect();
    let mut polygons = outlines.clone();
    for hole in holes {
        let size = hole.unsigned_area();
        let holds =
            |&i: &usize| sizes[i] > size && hole.exterior().0.iter().take(3).all(|at| outlines[i].intersects(at));
        match (0..outlines.len()).filter(holds).min_by_key(|&i| sizes[i].to_bits()) {
            Some(i) => polygons[i].interiors_push(hole.into_inner().0),
            None => polygons.push(hole),
        }
    }
    Ok(MultiPolygon(polygons).into())
}
