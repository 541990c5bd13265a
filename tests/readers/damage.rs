//! Every reader, on cut-off and mutated files.

use std::{io::Cursor, sync::LazyLock};

use campus_roam::formats::{
    crs::Crs,
    length,
    map::{self, Shape},
    raster::{read_drape, read_elevation},
};
use geo::CoordsIter;
use proptest::{collection::vec, prelude::*, sample::Index};
use serde_json::json;

use super::{
    assert_says,
    elevation::{GRID, hgt},
    packings, refusal, samples,
    systems::ESRI_NATIONAL_GRID,
    tiffs::{COVERED, Tiff},
};
use crate::support::seeded;

static MAPS: LazyLock<[Vec<u8>; 7]> = LazyLock::new(|| {
    let xml = samples::xml().into_bytes();
    let squares = [json!({"@id": "way/1", "building": "yes"}), json!({"NAME": "Hall", "USE": "lab"})];
    let geojson = samples::collection(&squares.map(|properties| samples::square(0, 3, properties)));
    let [body, geom] = [false, true].map(|geometry| samples::overpass(geometry).into());
    [samples::gzip(&xml), samples::bzip2(&xml), xml, body, geom, geojson.into(), samples::pbf(1)]
});

static RASTERS: LazyLock<[(&str, Vec<u8>); 11]> = LazyLock::new(|| {
    let mut projected = Tiff::new(1, 1, |x, _| [x as u8]);
    (projected.codes, projected.numbers) = (vec![(1024, 1), (3075, 8)], vec![(3080, 8.0), (3081, 50.0)]);
    (projected.corner, projected.cell, projected.modern) = ([0.0, 4000.0], 100.0, true);
    let mut palette = Tiff::new(1, 1, |x, _| [x as u8]);
    palette.shorts.extend([(262, vec![3]), (320, vec![9; 12])]);
    [
        ("a.tif", Tiff::slope().bytes()),
        ("a.tif", projected.bytes()),
        ("a.tif", palette.bytes()),
        ("a.tif", Tiff::new(3, 1, |x, y| [x as u8, y as u8, 0]).bytes()),
        ("a.tif", packings::ZSTD.into()),
        ("a.tif", packings::LZMA.into()),
        ("a.tif", packings::LERC.into()),
        ("a.asc", GRID.into()),
        ("a.zip", samples::zip(&[("a.asc", GRID.as_bytes())])),
        ("N50E008.hgt", hgt()),
        ("N50E008.hgt.gz", samples::gzip(&hgt())),
    ]
});

type Edits = Vec<(Index, u8, u8)>;

pub fn edits() -> impl Strategy<Value = Edits> {
    vec((any::<Index>(), 0..6_u8, any::<u8>()), 1..4)
}

pub fn mutated(original: &[u8], edits: &Edits) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for &(place, kind, value) in edits {
        // A TIFF's directory is at its end, and most of the rest is only pixels.
        let from = if kind % 2 == 0 && bytes.starts_with(b"II") { bytes.len().saturating_sub(400) } else { 0 };
        let at = from + place.index(bytes.len() - from);
        match kind {
            0 | 1 => bytes[at] = value,
            2 => bytes[at] ^= 1 << (value % 8),
            3 => bytes[at] = b"0123456789-e"[usize::from(value) % 12],
            4 => bytes.insert(at, value),
            _ => bytes.truncate(at + 1),
        }
    }
    bytes
}

pub fn is_refused_or_on_the_earth(file: &[u8]) -> bool {
    map::read(file, &Default::default()).map_or(vec![], |map| map.features).into_iter().all(|feature| {
        let points: Vec<_> = match feature.shape {
            Shape::Point(point) => vec![point],
            Shape::Line(line) => line.0,
            Shape::Area(area) => area.coords_iter().collect(),
            Shape::Cut(runs) => runs.into_iter().flatten().collect(),
        };
        !points.is_empty() && points.iter().all(|at| at.x.abs() <= 180.0 && at.y.abs() <= 90.0)
    })
}

#[test]
fn a_map_cut_anywhere_is_refused_as_cut_off() {
    for file in MAPS.iter() {
        for length in 16..file.len() {
            assert_says(&refusal(&file[..length]), "cut off");
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_map_is_refused_or_lies_on_the_earth(file in 0..MAPS.len(), edits in edits()) {
        prop_assert!(is_refused_or_on_the_earth(&mutated(&MAPS[file], &edits)));
    }

    #[test]
    fn a_damaged_raster_is_refused_or_gives_real_numbers(file in 0..RASTERS.len(), edits in edits()) {
        let (name, bytes) = (RASTERS[file].0, mutated(&RASTERS[file].1, &edits));
        if let Ok(ground) = read_elevation(name, Cursor::new(&bytes), None, COVERED) {
            prop_assert!(ground.cell.is_finite() && ground.height(COVERED.centre()).is_none_or(f32::is_finite));
        }
        if let Ok(drape) = read_drape(Cursor::new(&bytes), COVERED) {
            prop_assert!(drape.bounds.west < drape.bounds.east && !drape.image.is_empty());
        }
    }

    #[test]
    fn a_damaged_prj_is_refused_or_projects_to_real_numbers(edits in edits()) {
        if let Ok(crs) = Crs::from_text(&String::from_utf8_lossy(&mutated(ESRI_NATIONAL_GRID.as_bytes(), &edits))) {
            prop_assert!(crs.project(COVERED.centre()).is_none_or(|point| point.is_finite()));
        }
    }

    #[test]
    fn any_text_is_a_real_length_or_none(text in "[-0-9.,;'\"’ mfte~米]{0,12}") {
        for value in [length::metres(&text), length::floors(&text)].into_iter().flatten() {
            prop_assert!(value.is_finite() && value >= 0.0);
        }
    }
}
