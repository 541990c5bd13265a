//! ESRI ASCII grids.

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec2, UVec2};

use super::{
    elevation::{Elevation, Encoding},
    georeference::Georeference,
};
use crate::formats::{crs::Crs, geodesy::GeoBounds, unpack::DAMAGED};

const KEYS: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];

pub(crate) fn is_grid(head: &[u8]) -> bool {
    let letters: String = head.iter().filter(|byte| byte.is_ascii_graphic()).map(|&byte| char::from(byte)).collect();
    KEYS.iter().any(|key| letters.to_lowercase().starts_with(key))
}

pub(crate) fn read(text: &str, prj: Option<&str>, window: GeoBounds) -> Result<Elevation> {
    let mut words = text.split_ascii_whitespace().peekable();
    let mut header = [None; KEYS.len()];
    while let Some(index) = words.peek().and_then(|word| KEYS.iter().position(|key| key.eq_ignore_ascii_case(word))) {
        let value = words.nth(1).and_then(number);
        header[index] = Some(value.with_context(|| format!("the grid's `{}` is not a number", KEYS[index]))?);
    }
    let [columns, rows, west, south, west_centre, south_centre, cell, dx, dy, void] = header;
    let pair = |x: Option<f64>, y: Option<f64>, keys: &str| {
        x.zip(y).map(DVec2::from).with_context(|| format!("{DAMAGED} (the grid's header lacks {keys})"))
    };
    let size = pair(columns, rows, "`ncols` or `nrows`")?.as_uvec2();
    let cell = pair(cell.or(dx), cell.or(dy), "`cellsize`")?;
    ensure!(size.min_element() > 0 && cell.min_element() > 0.0, "the grid's size and `cellsize` must be above zero");
    let west = west.or(west_centre.map(|x| x - cell.x / 2.0));
    let south_west = pair(west, south.or(south_centre.map(|y| y - cell.y / 2.0)), "`xllcorner` or `yllcorner`")?;
    let (found, needed) = (words.clone().count() as u64, size.as_u64vec2().element_product());
    ensure!(found == needed, "{DAMAGED} (its header promises {needed} heights, and it holds {found})");

    let extent = cell * size.as_dvec2();
    let (crs, assumption) = match prj.filter(|prj| !prj.trim().is_empty()) {
        Some(prj) => (Crs::from_text(prj).context("the .prj cannot be used; put WKT or `EPSG:CODE` in it")?, None),
        None => guess_system(south_west, extent, cell, window)?,
    };
    let mut encoding =
        Encoding { void: void.map(|void| void as f32), ..Encoding::in_unit(crs.vertical_unit, crs.unit()) };
    encoding.assumptions.extend(assumption);
    let placement = Georeference::north_up(crs, south_west + DVec2::Y * extent.y, cell, size)?;
    Elevation::gather(&placement, window, encoding, |crop, visit| {
        let (mut row, mut passed) = (Vec::new(), 0);
        let UVec2 { x: width, .. } = crop.end - crop.start;
        for y in crop.start.y..crop.end.y {
            let first = y as usize * size.x as usize + crop.start.x as usize;
            row.clear();
            for word in words.by_ref().skip(first - passed).take(width as usize) {
                row.push(number(word).with_context(|| format!("{word:?} in row {} is not a height", y + 1))? as f32);
            }
            passed = first + width as usize;
            visit([crop.start.x, y], &row);
        }
        Ok(())
    })
}

/// ArcGIS writes decimal commas where its computer does.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok()
}

/// Degrees where the numbers can be nothing else; otherwise the system that puts the grid nearest the map.
fn guess_system(south_west: DVec2, extent: DVec2, cell: DVec2, window: GeoBounds) -> Result<(Crs, Option<String>)> {
    let reach = south_west.abs().max((south_west + extent).abs());
    if reach.x <= 361.0 && reach.y <= 91.0 && cell.max_element() < 0.1 {
        return Ok((Crs::wgs84(), None));
    }
    match Crs::guess(window.centre(), south_west, south_west + extent) {
        Some((code, crs)) => {
            Ok((crs, Some(format!("it has no .prj, and is taken to be in EPSG:{code}, which puts it by the map"))))
        }
        _ => bail!(
            "the grid is not in degrees and does not say which system it is in; \
             put its .prj beside it, or a file of that name that holds its code, such as `EPSG:27700`"
        ),
    }
}
