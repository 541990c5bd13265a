//! What is wrong in elevation is put right, and what is only steep is kept.

use campus_roam::{
    campus::Campus,
    formats::{
        geodesy::{GeoBounds, LatLon},
        raster::{read_elevation, terrarium_heights, write_geotiff},
    },
};
use glam::Vec2;

use super::site::Site;
use crate::support::{case, data};

/// A coast along x = 0, with the sea to the east.
fn coast() -> Site {
    Site::default().with("natural=coastline", &[[0.0, 300.0], [0.0, -300.0]])
}

#[track_caller]
fn assert_ground(campus: &Campus, x: f32, expected: f32, tolerance: f32) {
    let found = campus.terrain.height(Vec2::new(x, 0.0));
    assert!((found - expected).abs() <= tolerance, "{found} m at {x}, not {expected}");
}

#[test]
fn the_sea_lies_at_zero_whatever_its_floor() {
    let campus = case("sea-floor").campus;
    assert!((campus.buildings[0].base - 1.0).abs() < 0.5, "{}", campus.buildings[0].base);
    assert_ground(&campus, 120.0, 0.0, 0.3);
    let floors: [fn(f32) -> f32; 3] = [|x| -x, |_| -30.0, |_| f32::NAN];
    for (floor, cell) in floors.into_iter().flat_map(|floor| [(floor, 2.0), (floor, 30.0)]) {
        let campus = coast().on(cell, |at| if at.x > 0.0 { floor(at.x) } else { 3.0 }).build();
        assert_ground(&campus, 80.0, 0.0, 0.3);
        assert_ground(&campus, -25.0, 2.5, 0.8);
        assert_ground(&campus, 400.0, 0.0, 1.0);
        assert_eq!(campus.report.warnings, [""; 0]);
    }
}

#[test]
fn polders_and_a_sea_below_zero_keep_their_heights() {
    assert_ground(&coast().on(2.0, |at| if at.x > -30.0 { 0.5 } else { -4.0 }).build(), -100.0, -4.0, 0.1);
    let caspian = coast().on(2.0, |at| if at.x > 0.0 { -28.0 } else { -26.0 }).build();
    assert_ground(&caspian, 80.0, -28.0, 0.3);
    assert_ground(&caspian, -80.0, -26.0, 0.1);
}

#[test]
fn a_lake_fills_its_bed() {
    let bed = |at: Vec2| 100.0 - (80.0 - at.abs().max_element()).max(0.0) * 0.4;
    assert_ground(
        &Site::default().with_box("natural=water", [-80.0, -80.0, 80.0, 80.0]).on(2.0, bed).build(),
        0.0,
        100.0,
        0.6,
    );
}

#[test]
fn a_collar_of_zeros_is_no_data() {
    let campus = case("zero-collar").campus;
    assert!(campus.buildings.iter().all(|building| (building.base - 400.0).abs() < 0.5));
    assert!(campus.report.warnings.iter().any(|warning| warning.starts_with("zero-collar.tif")));
    let warped = Site::default().on(30.0, |at| (60.0 - at.x - at.y * 0.3).clamp(0.0, 30.0) * 3.0).build();
    assert_ground(&warped, 130.0, 90.0, 5.0);
}

#[test]
fn sea_cliffs_and_low_shores_are_no_collar() {
    let cliffs = coast().on(2.0, |at| if at.x > -6.0 { 0.0 } else { 80.0 }).build();
    assert_ground(&cliffs, 60.0, 0.0, 0.3);
    assert_ground(&cliffs, -110.0, 80.0, 0.1);
    let shore = Site::default().on(30.0, |at| (-at.x * 0.6).max(0.0)).build();
    assert_ground(&shore, 140.0, 0.0, 0.1);
    assert_eq!([&cliffs.report.warnings, &shore.report.warnings], [&[""; 0]; 2]);
}

/// The heights as they are read from a square file with samples about `cell` metres apart, and what was said of them.
fn reread(heights: &[f32], cell: f64) -> (Vec<f32>, Vec<String>) {
    let (side, step) = (heights.len().isqrt(), cell / 111_000.0);
    let bounds = GeoBounds { west: 0.0, south: 0.0, east: step * side as f64, north: step * side as f64 };
    let file = write_geotiff(bounds, [side as u32; 2], heights).unwrap();
    let read = read_elevation("a.tif", std::io::Cursor::new(file), None, bounds).unwrap();
    let at = |i: usize| LatLon {
        lat: bounds.north - ((i / side) as f64 + 0.5) * step,
        lon: ((i % side) as f64 + 0.5) * step,
    };
    ((0..heights.len()).map(|i| read.height(at(i)).unwrap()).collect(), read.assumptions)
}

fn grid(height: impl Fn(i32, i32) -> f32) -> Vec<f32> {
    (0..80 * 80).map(|i| height(i % 80, i / 80)).collect()
}

fn greatest_difference(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[test]
fn spikes_pits_and_bands_are_repaired_and_reported() {
    let slope = |x: i32, y: i32| 40.0 + x as f32 + y as f32 / 2.0;
    let faults: [fn(i32, i32) -> Option<f32>; 7] = [
        |x, y| ((x, y) == (30, 30)).then_some(900.0),
        |x, y| ((x, y) == (30, 30)).then_some(-120.0),
        |x, y| ((30..34).contains(&x) && (30..34).contains(&y)).then_some(900.0),
        |_, y| (y == 40).then_some(-1292.0),
        |x, _| (36..44).contains(&x).then_some(-1292.0),
        |_, y| (y < 2).then_some(-1292.0),
        |x, y| (40..43).contains(&y).then_some(((x * 7919 + y * 104_729) % 5 * 1500 - 3500) as f32),
    ];
    for (number, fault) in faults.into_iter().enumerate() {
        for cell in [10.0, 30.0] {
            let (heights, said) = reread(&grid(|x, y| fault(x, y).unwrap_or(slope(x, y))), cell);
            let left = greatest_difference(&heights, &grid(slope));
            assert!(left < 6.0 && said[0].contains("repaired"), "fault {number} at {cell} m leaves {left} m");
        }
    }
}

#[test]
fn cliffs_mesas_gorges_and_peaks_are_kept() {
    let landforms: [fn(i32, i32) -> f32; 4] = [
        |x, y| if x + y / 3 > 50 { 900.0 } else { 100.0 },
        |x, y| if (x - 40).abs().max((y - 40).abs()) < 7 { 360.0 } else { 100.0 },
        |x, _| if (x - 40).abs() < 3 { 100.0 } else { 230.0 },
        |x, y| 100.0 + (800.0 - 60.0 * Vec2::new(x as f32 - 40.0, y as f32 - 40.0).length()).max(0.0),
    ];
    for (number, landform) in landforms.into_iter().enumerate() {
        let (heights, said) = reread(&grid(landform), 20.0);
        assert!(said.is_empty() && greatest_difference(&heights, &grid(landform)) < 1.0, "{number}: {said:?}");
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn the_grand_canyon_and_the_alps_need_no_repair() {
    let (_, canyon) = terrarium_heights(&std::fs::read(data("elevation/terrarium-11-385-803.png")).unwrap()).unwrap();
    assert_eq!(reread(&canyon, 60.0).1, [""; 0]);
    let (name, window) = ("N43E007.hgt.zip", GeoBounds { west: 7.0, south: 43.0, east: 8.0, north: 44.0 });
    let alps = read_elevation(name, std::fs::File::open(data(&format!("elevation/{name}"))).unwrap(), None, window);
    assert_eq!(alps.unwrap().assumptions, [""; 0]);
}
