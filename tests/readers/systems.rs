//! Expected coordinates are PROJ's.

use std::io::Cursor;

use campus_roam::formats::{
    crs::Crs,
    geodesy::{GeoBounds, LatLon},
    raster::{Elevation, read_elevation},
};

use super::{assert_says, elevation::assert_height, tiffs::Tiff};

const OXFORD: LatLon = LatLon { lat: 51.75, lon: -1.25 };
const OXFORD_ON_THE_NATIONAL_GRID: [f64; 2] = [451_872.137, 205_966.475];
pub const ESRI_NATIONAL_GRID: &str = r#"PROJCS["British_National_Grid",GEOGCS["GCS_OSGB_1936",DATUM["D_OSGB_1936",
    SPHEROID["Airy_1830",6377563.396,299.3249646]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],
    PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",400000.0],PARAMETER["False_Northing",-100000.0],
    PARAMETER["Central_Meridian",-2.0],PARAMETER["Scale_Factor",0.9996012717],PARAMETER["Latitude_Of_Origin",49.0],
    UNIT["Meter",1.0]]"#;

fn around(LatLon { lat, lon }: LatLon) -> GeoBounds {
    GeoBounds { west: lon - 0.01, south: lat - 0.01, east: lon + 0.01, north: lat + 0.01 }
}

/// The slope, with `point` at its middle, where it is 2020 high.
fn centred(codes: &[(u16, u16)], numbers: &[(u16, f64)], at: LatLon, [x, y]: [f64; 2]) -> Elevation {
    let mut tiff = Tiff::slope();
    (tiff.codes, tiff.numbers) = ([&[(1024, 1)], codes].concat(), numbers.into());
    (tiff.corner, tiff.cell) = ([x - 2000.0, y + 2000.0], 100.0);
    read_elevation("a.tif", Cursor::new(tiff.bytes()), None, around(at)).unwrap()
}

#[test]
fn an_epsg_code_brings_its_datum() {
    assert_height(&centred(&[(3072, 27700)], &[], OXFORD, OXFORD_ON_THE_NATIONAL_GRID), 51.75, -1.25, 2020.0);
}

#[test]
fn projections_spelled_out_in_keys_are_followed() {
    let numbers = [(3078, 48.0), (3079, 54.0), (3080, 2.0), (3081, 50.0), (3082, 1000.0), (3083, 2000.0)];
    for (method, point) in [
        (1, [-223_416.734, 201_681.041]),
        (7, [-242_532.399, 4_505_878.542]),
        (8, [-223_082.807, 201_364.413]),
        (10, [-223_394.262, 201_563.753]),
        (11, [-223_080.316, 201_870.866]),
        (14, [-223_471.849, 201_632.753]),
        (16, [-223_448.527, 201_635.613]),
    ] {
        let numbers = if method == 7 { &numbers[..3] } else { &numbers[..] };
        let ground = centred(&[(2048, 4326), (3072, 32767), (3075, method)], numbers, OXFORD, point);
        assert_height(&ground, 51.75, -1.25, 2020.0);
    }
}

#[test]
fn heights_on_a_grid_in_feet_are_feet_unless_it_says_otherwise() {
    let (at, point) = (LatLon { lat: 47.65, lon: -122.3 }, [1_278_936.450, 240_544.754]);
    for (vertical, height, assumed) in [((4096, 6360), 615.7, 0), ((4099, 9001), 2020.0, 0), ((4097, 0), 615.7, 1)] {
        let ground = centred(&[(3072, 2285), vertical], &[], at, point);
        assert_height(&ground, at.lat, at.lon, height);
        assert!((ground.cell - 30.48).abs() < 0.05 && ground.assumptions.len() == assumed);
    }
}

#[test]
fn a_projected_ascii_grid_is_placed_by_its_prj_or_else_by_the_map() {
    let [x, y] = OXFORD_ON_THE_NATIONAL_GRID;
    let text = format!("ncols 2 nrows 2 xllcenter {x} yllcenter {y} cellsize 10 1 2 3 4");
    let open = |prj| read_elevation("a.asc", Cursor::new(&text), prj, around(OXFORD)).unwrap();
    for prj in [Some(ESRI_NATIONAL_GRID), Some("EPSG:27700\n"), None] {
        assert_height(&open(prj), 51.75, -1.25, 3.0);
    }
    assert_says(&open(None).assumptions[0], "EPSG:27700");
}

#[test]
fn an_unknown_system_is_named() {
    assert_says(&Crs::from_text("EPSG:1").unwrap_err().to_string(), "EPSG:1");
    let bonne = ESRI_NATIONAL_GRID.replace("Transverse_Mercator", "Bonne");
    assert_says(&Crs::from_text(&bonne).unwrap_err().to_string(), "Bonne");
}

#[test]
fn a_datum_defined_by_grid_files_is_shifted_without_them() {
    let at = Crs::from_text("EPSG:4267").unwrap().unproject([-122.3, 47.65].into()).unwrap();
    assert!((at.lon + 122.3012).abs() < 1e-4 && (at.lat - 47.6498).abs() < 1e-4, "{at}");
}
