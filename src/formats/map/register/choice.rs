//! Which of a file's layers to take.

use anyhow::{Context, Result, ensure};
use geo::{BoundingRect, InteriorPoint, Intersects};
use rstar::{
    RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::{Record, Table, fields::FieldMapping, join, kinds};
use crate::formats::{
    map::Shape,
    scene::{LayerKind, MapLayer},
    suggest,
};

/// The words in the name of a layer of buildings.
const BUILDINGS: &str = "building bldg footprint gebäude gebaeude bâtiment batiment edificio pand panden gebouw 建筑";
/// The words in the name of a layer of what is not there today.
const NOT_TODAY: &str = "uc construction proposed planned future demolished former historic old archive";
/// The words in the name of a layer of outlines that are not whole buildings.
const NOT_BUILDINGS: &str = "parcel boundar zone zoning site lot lawn landuse water room floor part subbuilding record";

/// The tables to read, each with its layer, and a sentence about the choice where there was one to make.
pub(crate) fn choose(mut tables: Vec<Table>, layer: &MapLayer) -> Result<(Vec<(MapLayer, Table)>, Option<String>)> {
    let names: Vec<&str> = tables.iter().map(|table| table.name.as_str()).collect();
    ensure!(!names.is_empty(), "the file holds no layer of features");
    if let Some(name) = &layer.layer {
        let exact = names.iter().position(|own| own == name);
        let index = exact.or_else(|| names.iter().position(|own| own.eq_ignore_ascii_case(name.trim())));
        let index = index.with_context(|| format!("it has no layer `{name}`; {}", suggest::choice(name, &names)))?;
        return Ok((vec![(layer.clone(), tables.swap_remove(index))], None));
    } else if tables.len() == 1 {
        return Ok((vec![(layer.clone(), tables.remove(0))], None));
    }

    let picks = evident(&tables, layer)?;
    let describe = |(index, table): (usize, &Table)| {
        let fate = match picks.iter().find(|(pick, _)| *pick == index) {
            Some((_, MapLayer { join: Some(key), .. })) => format!(", joined by {key}"),
            Some(_) => ", taken".to_owned(),
            None => String::new(),
        };
        (fate.is_empty(), format!("{} ({}{fate})", table.name, table.records.len()))
    };
    let mut list: Vec<(bool, String)> = tables.iter().enumerate().map(describe).collect();
    list.sort_by_key(|(is_left, _)| *is_left);
    let list: Vec<String> = list.into_iter().map(|(_, text)| text).collect();
    let listing =
        format!("there are {} layers: {}; `layer` in the scene file chooses another", list.len(), list.join(", "));
    let chosen = picks.into_iter().map(|(index, own)| {
        let table = std::mem::take(&mut tables[index]);
        (MapLayer { layer: Some(table.name.clone()), ..own }, table)
    });
    Ok((chosen.collect(), Some(listing)))
}

/// The best layer of buildings and any that continue it, a table of their sizes, and every layer of another kind.
fn evident(tables: &[Table], layer: &MapLayer) -> Result<Vec<(usize, MapLayer)>> {
    let unmapped = |table| FieldMapping::new(table, &Default::default());
    let mappings: Vec<FieldMapping> = tables.iter().map(unmapped).collect::<Result<_>>()?;
    let kinds: Vec<_> = tables.iter().zip(&mappings).map(|(table, own)| kinds::main_kind(table, own)).collect();
    let has_sizes = |i: usize| tables[i].records.iter().any(|record| mappings[i].has_size(&record.properties));
    let mut order: Vec<usize> = (0..tables.len()).collect();
    order.sort_by_cached_key(|&i| {
        let table = &tables[i];
        let is_wanted =
            if layer.join.is_some() { has_sizes(i) } else { kinds[i] == layer.kind.or(Some(LayerKind::Buildings)) };
        let is_aside = table.is_named(NOT_TODAY) || table.is_named(NOT_BUILDINGS);
        (!is_wanted, kinds[i].is_none(), is_aside, !table.is_named(BUILDINGS), !has_sizes(i), !table.records.len())
    });
    let (best, mut picks) = (order[0], vec![(order[0], layer.clone())]);
    if layer.join.is_some() || layer.kind.is_some() {
        return Ok(picks);
    }
    let plain = MapLayer { file: layer.file.clone(), crs: layer.crs.clone(), ..MapLayer::default() };
    let rest = || order[1..].iter().copied().filter(|&i| !tables[i].is_named(NOT_TODAY));
    if kinds[best] == Some(LayerKind::Buildings) {
        let key_of = |i: usize| Some((i, join::keys(&tables[best], &tables[i], &plain)?));
        if let Some((i, keys)) = rest().filter(|&i| !has_sizes(best) && has_sizes(i)).find_map(key_of) {
            picks.push((i, MapLayer { join: Some(keys.own), to: Some(keys.host), ..plain.clone() }));
        }
        let is_free = apart_from(&tables[best]);
        for i in rest().filter(|&i| kinds[i] == kinds[best] && !tables[i].is_named(NOT_BUILDINGS)) {
            let is_alike = tables[i].is_named(BUILDINGS) || own_columns(&tables[i]) == own_columns(&tables[best]);
            if picks.iter().all(|(pick, _)| *pick != i) && is_alike && is_free(&tables[i]) {
                picks.push((i, plain.clone()));
            }
        }
    }
    let is_other = |&i: &usize| match kinds[i] {
        Some(LayerKind::Buildings) => false,
        Some(_) => true,
        None => tables[i].has_shapes() && tables[i].records.iter().all(kinds::is_tagged),
    };
    let others: Vec<usize> = rest().filter(is_other).filter(|i| picks.iter().all(|(pick, _)| pick != i)).collect();
    picks.extend(others.into_iter().map(|i| (i, plain.clone())));
    Ok(picks)
}

/// Leaving out those that any placemark may or may not have.
fn own_columns(table: &Table) -> Vec<&str> {
    let mut columns = table.columns();
    columns.retain(|column| !matches!(*column, "name" | "description" | "fid"));
    columns.sort_unstable();
    columns
}

/// A test of whether another table's outlines stand elsewhere than these, and so are other buildings.
fn apart_from(table: &Table) -> impl Fn(&Table) -> bool {
    fn outlines(table: &Table) -> impl Iterator<Item = &geo::MultiPolygon> {
        let shapes = table.records.iter().filter_map(Record::shape);
        shapes.filter_map(|shape| if let Shape::Area(area) = shape { Some(area) } else { None })
    }
    let boxes = outlines(table).filter_map(|area| {
        let rect = area.bounding_rect()?;
        Some(GeomWithData::new(Rectangle::<[f64; 2]>::from_corners(rect.min().into(), rect.max().into()), area))
    });
    let tree = RTree::bulk_load(boxes.collect());
    move |other| {
        let is_covered =
            |at: &geo::Point| tree.locate_all_at_point([at.x(), at.y()]).any(|own| own.data.intersects(at));
        10 * outlines(other).filter_map(InteriorPoint::interior_point).filter(is_covered).count() <= other.records.len()
    }
}
