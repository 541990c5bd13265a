//! KML, as Google Earth, ArcGIS and GDAL write it. Each folder is a layer.

use anyhow::{Context, Result, ensure};
use geo::{Coord, Geometry, GeometryCollection, LineString, Point, Polygon};

use super::xml::{self, Element};
use crate::formats::{
    limits,
    map::{
        Contents,
        register::{Properties, Record, Table},
    },
};

/// The fields in which GDAL keeps how a placemark is drawn.
const DRAWING: [&str; 6] = ["tessellate", "extrude", "visibility", "altitudeMode", "drawOrder", "icon"];

pub(super) const LINKED: &str =
    "the KML links to other files, which are never fetched; in Google Earth, save the loaded folder itself";

pub(super) fn is_kml(text: &str) -> bool {
    xml::root(text).is_some_and(|root| matches!(&*root, "kml" | "Document" | "Folder"))
}

pub(super) fn read(text: &str, stem: &str) -> Result<Contents> {
    let (mut tables, mut links) = (Vec::new(), 0);
    gather(&xml::parse(text)?, stem, &mut tables, &mut links);
    limits::check_layers(tables.len())?;
    ensure!(!tables.is_empty(), if links > 0 { LINKED } else { "the KML has no placemarks" });
    super::distinguish(&mut tables);
    Ok(Contents::Tables(tables, Vec::from_iter((links > 0).then(|| LINKED.to_owned()))))
}

fn gather(folder: &Element, outer_name: &str, tables: &mut Vec<Table>, links: &mut usize) {
    let name = folder.text_of("name").filter(|name| !name.is_empty()).unwrap_or(outer_name);
    let records: Vec<Record> = folder.all("Placemark").map(record).collect();
    if !records.is_empty() {
        tables.push(Table { system: Some("EPSG:4326".into()), ..Table::new(name, records) });
    }
    *links += folder.all("NetworkLink").count();
    for inner in folder.children.iter().filter(|child| matches!(&*child.tag, "Document" | "Folder")) {
        gather(inner, name, tables, links);
    }
}

fn record(placemark: &Element) -> Record {
    let mut properties = Properties::default();
    for data in placemark.all("ExtendedData") {
        let typed = data.all("SchemaData").flat_map(|schema| schema.all("SimpleData")).map(|it| (it, &*it.text));
        let plain = data.all("Data").map(|it| (it, it.text_of("value").unwrap_or_default()));
        for (field, value) in typed.chain(plain).filter_map(|(it, value)| Some((it.label.as_deref()?, value))) {
            if !DRAWING.contains(&field) {
                properties.push(field, value);
            }
        }
    }
    let description = placemark.text_of("description").unwrap_or_default();
    let cells = cells(description);
    if cells.is_empty() && !description.is_empty() {
        properties.push("description", &plain_text(description));
    }
    cells.iter().for_each(|[field, value]| properties.push(field, value));
    // ArcGIS labels a placemark with any one of its fields, so that field is left to speak for itself.
    let is_field = |name: &&str| cells.iter().any(|[_, value]| value == name);
    placemark.text_of("name").filter(|name| !is_field(name)).into_iter().for_each(|name| properties.push("name", name));
    // Most programs number their placemarks, so the id counts only as a row's number does.
    placemark.label.iter().for_each(|id| properties.push("fid", id));
    Record::new(properties, placemark.children.iter().find_map(geometry))
}

/// ArcGIS writes a feature's fields as the rows of an HTML table in its description.
fn cells(html: &str) -> Vec<[String; 2]> {
    let lower = html.to_ascii_lowercase();
    let mut starts: Vec<usize> = lower.match_indices("<tr").map(|(at, _)| at).collect();
    starts.push(html.len());
    let row = |ends: &[usize]| {
        let (row, lower) = (&html[ends[0]..ends[1]], &lower[ends[0]..ends[1]]);
        let [(first, _), (second, _)] = lower.match_indices("<td").collect::<Vec<_>>()[..] else { return None };
        let end = lower[second..].find("</td").map_or(row.len(), |end| second + end);
        Some([plain_text(&row[first..second]), plain_text(&row[second..end])])
    };
    starts.windows(2).filter_map(row).collect()
}

fn plain_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let first = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(first, |text, piece| match piece.split_once('>') {
        Some((tag, after)) if tag.starts_with(|c: char| c.is_ascii_alphabetic() || "/!?".contains(c)) => {
            text + " " + after
        }
        _ => text + "<" + piece,
    });
    xml::unescaped(&text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// None for an element that is not one.
fn geometry(element: &Element) -> Option<Result<Geometry>> {
    let rings = |side| element.all(side).flat_map(|boundary| boundary.all("LinearRing")).map(line);
    let polygon = || {
        let outside = rings("outerBoundaryIs").next().context("its polygon has no outer boundary")??;
        Ok(Polygon::new(outside, rings("innerBoundaryIs").collect::<Result<_>>()?).into())
    };
    let collection = || {
        let mut all: Vec<Geometry> = element.children.iter().filter_map(geometry).collect::<Result<_>>()?;
        // A point beside an outline or a line only places its label.
        if all.iter().any(|one| !matches!(one, Geometry::Point(_))) {
            all.retain(|one| !matches!(one, Geometry::Point(_)));
        }
        Ok(Geometry::GeometryCollection(GeometryCollection(all)))
    };
    Some(match &*element.tag {
        "Point" => line(element).and_then(|line| Ok(Point(*line.0.first().context("its point is empty")?).into())),
        "LineString" => line(element).map(Geometry::from),
        "LinearRing" => line(element).map(|ring| Polygon::new(ring, Vec::new()).into()),
        "Polygon" => polygon(),
        "MultiGeometry" => collection(),
        _ => return None,
    })
}

fn line(element: &Element) -> Result<LineString> {
    // The standard allows no space within a position, but Google Earth does.
    let text =
        element.text_of("coordinates").unwrap_or_default().split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let position = |position: &str| {
        let mut numbers = position.split(',').map(|number| number.parse().ok());
        let (x, y) = numbers.next().flatten().zip(numbers.next().flatten())?;
        Some(Coord { x, y })
    };
    let points = text.split_whitespace().map(position).collect::<Option<Vec<Coord>>>();
    points.map(LineString).context("its coordinates are not pairs of numbers")
}
