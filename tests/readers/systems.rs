//! Expected coordinates are PROJ's.

use std::io::Cursor;

use campus_roam::formats::{
    crs::{Crs, EPSG},
    geodesy::{GeoBounds, LatLon, metres_per_degree},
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

/// Both ways, to a metre.
#[track_caller]
fn assert_places(system: &str, [lat, lon]: [f64; 2], point: [f64; 2]) {
    let crs = Crs::from_text(system).unwrap();
    let (at, [east, north]) = (crs.unproject(point.into()).unwrap(), metres_per_degree(lat));
    assert!(((at.lon - lon) * east).hypot((at.lat - lat) * north) < 1.0, "{system}: {at}");
    let back = crs.project(LatLon { lat, lon }).unwrap();
    assert!(back.distance(point.into()) * crs.unit().unwrap_or(north) < 1.0, "{system}: {back}");
}

#[test]
fn units_axes_meridians_and_regional_shifts_are_followed() {
    for (code, at, point) in [
        (2048, [-31.61050, 19.00103], [-97.7, 3_498_663.3]), // westing and southing
        (2065, [49.40499, 17.35641], [1_143_119.1, 541_627.8]), // southing and westing, from Ferro
        (5516, [49.82744, 15.49531], [-5_670_127.5, -6_081_648.3]), // modified Krovak
        (27572, [46.76143, 1.71930], [552_853.0, 2_195_904.0]), // from Paris
        (4807, [46.25449, 2.42350], [0.096618, 51.393926]),  // grads from Paris
        (27200, [-40.67531, 172.53678], [2_470_823.1, 6_058_914.3]), // New Zealand Map Grid
        (29873, [4.28046, 114.49090], [533_534.2, 473_785.3]), // oblique Mercator
        (2314, [10.67504, -61.03873], [389_275.6, 297_891.6]), // Clarke's feet
        (6244, [7.07515, -70.74479], [1_036_757.1, 1_274_149.1]), // Colombia Urban
        (3857, [0.51036, 1.08000], [120_225.1, 56_813.8]),   // a sphere of its own
        (9311, [45.31245, -128.64002], [-2_180_780.6, 428_923.4]), // an equal-area sphere
        (3399, [51.10288, 14.27462], [5_449_330.4, 5_663_336.0]), // a shift only to ETRS89
        (23030, [58.01069, -2.97697], [501_461.2, 6_430_123.9]), // the North Sea, of many shifts
        (26710, [55.89319, -122.97697], [501_523.5, 6_193_981.7]), // British Columbia, of many shifts
        (10622, [37.62024, -122.37970], [5_130.9, -888.2]),  // local orthographic
        (3460, [-16.58983, 179.34512], [2_063_483.1, 4_045_287.2]), // beside the date line
        (29701, [-18.72375, 46.89214], [447_975.0, 819_585.1]), // Laborde
    ] {
        assert_places(&format!("EPSG:{code}"), at, point);
    }
}

#[test]
fn every_code_is_usable_or_says_why_not() {
    let codes: Vec<u16> = EPSG.systems.keys().chain(EPSG.compounds.keys()).copied().collect();
    let refusals: Vec<String> =
        codes.iter().filter_map(|&code| Some(Crs::from_epsg(code).err()?.to_string())).collect();
    assert!(codes.len() > 7000 && refusals.len() < codes.len() / 15, "{} of {}", refusals.len(), codes.len());
    for refusal in refusals {
        assert!(refusal.contains("has no shift") || refusal.contains("is not supported"), "{refusal}");
    }
}

#[test]
fn a_compound_code_gives_the_unit_of_height() {
    for (system, unit) in [("EPSG:7405", 1.0), ("EPSG:8790", 1200.0 / 3937.0), ("EPSG:2285+8228", 0.3048)] {
        assert!((Crs::from_text(system).unwrap().vertical_unit.unwrap() - unit).abs() < 1e-9, "{system}");
    }
}

#[test]
fn a_datum_with_no_shift_is_refused_until_the_file_gives_one() {
    assert_says(&Crs::from_text("EPSG:2383").unwrap_err().to_string(), "Xian 1980");
    let wkt =
        r#"GEOGCS["Mine",DATUM["D_Xian_1980",SPHEROID["Xian_1980",6378140,298.257]],UNIT["Degree",0.017453292519943]]"#;
    assert_says(&Crs::from_text(wkt).unwrap_err().to_string(), "+towgs84");
    assert_places(&wkt.replace("298.257]", "298.257],TOWGS84[0,111.32,0]"), [0.0, 0.001], [0.0, 0.0]);
}

#[test]
fn an_unknown_datum_or_a_borrowed_shift_is_reported() {
    let assumption = |system: &str, at| Crs::from_text(system).unwrap().assumption(at);
    assert_eq!(assumption(ESRI_NATIONAL_GRID, OXFORD), None);
    assert_says(&assumption(&ESRI_NATIONAL_GRID.replace("OSGB_1936", "Mine"), OXFORD).unwrap(), "no known datum");
    assert_says(&assumption("EPSG:4214", LatLon { lat: 45.7, lon: 126.6 }).unwrap(), "nearest");
}

#[test]
fn keys_may_give_a_conversion_by_code_or_angles_in_grads() {
    let by_code = centred(&[(2050, 6277), (3074, 19916)], &[], OXFORD, OXFORD_ON_THE_NATIONAL_GRID);
    assert_height(&by_code, 51.75, -1.25, 2020.0);
    let numbers = [(3081, 52.0), (3082, 600_000.0), (3083, 2_200_000.0), (3092, 0.999_877_42)];
    let at = LatLon { lat: 46.76143, lon: 1.7193 };
    let in_grads = centred(&[(2048, 4807), (2054, 9105), (3075, 9)], &numbers, at, [552_853.029, 2_195_904.035]);
    assert_height(&in_grads, at.lat, at.lon, 2020.0);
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
