use std::io::Cursor;

use campus_roam::formats::{
    geodesy::{GeoBounds, LatLon},
    raster::{Elevation, read_elevation, terrarium_heights, write_geotiff},
};

use super::{
    assert_says, samples,
    tiffs::{COVERED, SIDE, Tiff},
};

pub const GRID: &str = "ncols 3\nnrows 2\nxllcorner 8\nyllcorner 50\ncellsize 0.01\nNODATA_value -1\n1 2 3\n4.5 5 -1\n";
const AROUND: GeoBounds = GeoBounds { west: 7.99, south: 49.99, east: 8.09, north: 50.05 };

fn open(name: &str, bytes: impl AsRef<[u8]>) -> Elevation {
    read_elevation(name, Cursor::new(bytes.as_ref()), None, AROUND).unwrap()
}

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("{:#}", read_elevation(name, Cursor::new(bytes.as_ref()), None, AROUND).unwrap_err())
}

#[track_caller]
pub fn assert_height(ground: &Elevation, lat: f64, lon: f64, expected: f64) {
    let found = ground.height(LatLon { lat, lon });
    assert!(found.is_some_and(|found| (f64::from(found) - expected).abs() < 0.02), "{found:?}, not {expected}");
}

/// 61 heights a side that count the minutes of arc from the north-west corner, southward ones a hundredfold.
pub fn hgt() -> Vec<u8> {
    (0..61 * 61).flat_map(|index: i16| (index % 61 + index / 61 * 100).to_be_bytes()).collect()
}

#[test]
fn strips_and_tiles_give_heights_between_pixels() {
    for modern in [false, true] {
        let ground = open("a.tif", Tiff { modern, ..Tiff::slope() }.bytes());
        assert_height(&ground, 50.03, 8.0123, 1012.3);
        assert_height(&ground, 50.0001, 8.0399, 4029.9);
        assert_eq!(ground.height(LatLon { lat: 50.02, lon: 8.041 }), None);
        assert!((ground.cell - 111.2).abs() < 0.2);
    }
}

#[test]
fn a_point_pixel_lies_on_its_tie_point() {
    let mut tiff = Tiff::slope();
    tiff.codes.push((1025, 2));
    assert_height(&open("a.tif", tiff.bytes()), COVERED.north, COVERED.west, 50.5);
}

#[test]
fn integers_take_their_scale_offset_and_unit() {
    let mut tiff = Tiff::new(1, 2, |_, _| (-200_i16).to_ne_bytes());
    let metadata = r#"<Item sample="0" role="scale">0.1</Item><Item sample="0" role="offset">120</Item>
                      <Item sample="0" role="unittype">ft</Item>"#;
    tiff.texts.push((42112, metadata));
    assert_height(&open("a.tif", tiff.bytes()), 50.02, 8.02, 30.48);
}

#[test]
fn a_vertical_system_brings_its_scale_unit_and_direction() {
    for (system, height) in [(5703, 252.0), (8228, 76.81), (5715, -252.0)] {
        let mut tiff = Tiff { stretch: [0.1, 50.0], ..Tiff::slope() };
        tiff.codes.push((4096, system));
        assert_height(&open("a.tif", tiff.bytes()), 50.02, 8.02, height);
    }
}

#[test]
fn small_voids_are_filled_and_large_ones_are_not() {
    let is_void = |x, y| (3..6).contains(&x) && (3..6).contains(&y) || (15..35).contains(&x) && (15..35).contains(&y);
    let mut tiff = Tiff::new(1, 1, |x, y| [if is_void(x, y) { 255 } else { (x + y + 1) as u8 }]);
    tiff.texts.push((42113, "255"));
    let ground = open("a.tif", tiff.bytes());
    assert_height(&ground, 50.036, 8.004, 8.0);
    assert_eq!(ground.height(LatLon { lat: 50.015, lon: 8.025 }), None);
}

#[test]
fn only_the_tiles_in_the_window_are_decoded() {
    let mut bytes = Tiff { modern: true, ..Tiff::slope() }.bytes();
    bytes[16..40].fill(0xff);
    assert_says(&refusal("a.tif", &bytes), "damaged");
    let window = GeoBounds { west: 8.03, north: 50.01, ..COVERED };
    assert_height(&read_elevation("a.tif", Cursor::new(bytes), None, window).unwrap(), 50.005, 8.035, 3535.0);
}

#[test]
fn a_file_outside_the_window_is_empty_and_knows_its_bounds() {
    let ground = open("a.tif", Tiff { corner: [20.0, 10.0], ..Tiff::slope() }.bytes());
    assert!(ground.height(AROUND.centre()).is_none());
    assert_eq!(ground.bounds.to_string(), "20.00000,9.96000,20.04000,10.00000");
}

#[test]
fn neighbouring_tiles_meet_without_a_gap_or_a_step() {
    let eastern = Tiff::new(1, 3, |x, y| ((x + SIDE) as f32 + 100.0 * y as f32 + 50.5).to_ne_bytes());
    let mut tiles = [Tiff::slope(), eastern];
    tiles[1].corner[0] = COVERED.east;
    for tile in tiles {
        assert_height(&open("a.tif", tile.bytes()), 50.02, COVERED.east, 2040.0);
    }
}

#[test]
fn a_grid_finer_than_the_limit_is_thinned_in_place() {
    let heights: Vec<f32> = (0..13_000 * 4).map(|index| ((index % 13_000) as f32 + 0.5) / 13.0).collect();
    let ground = open("a.tif", write_geotiff(COVERED, [13_000, 4], &heights).unwrap());
    assert_height(&ground, 50.02, 8.01, 250.0);
    assert_height(&ground, 50.0, 8.04, 1000.0);
}

#[test]
fn an_hgt_is_placed_by_its_name_however_it_is_packed() {
    let files = [
        ("n50e008.HGT", hgt()),
        ("N50E008.hgt.gz", samples::gzip(&hgt())),
        ("download.zip", samples::zip(&[("readme.txt", b"SRTM"), ("srtm/N50E008.hgt", &hgt())])),
    ];
    for (name, bytes) in files {
        assert_height(&open(name, bytes), 50.025, 8.05, 5853.0);
    }
    assert_eq!(open("S34W071.hgt", hgt()).bounds.centre().to_string(), "-33.500000,-70.500000");
}

#[test]
fn an_ascii_grid_reads_however_it_was_saved() {
    let centred = GRID.replace("xllcorner 8", "XLLCENTER 8.005").replace("yllcorner 50", "YLLCENTER\t50.005");
    for text in [GRID.into(), centred, format!("\u{feff}{}", GRID.replace('.', ",").replace('\n', "\r\n"))] {
        let ground = open("a.asc", text);
        assert_height(&ground, 50.015, 8.02, 2.5);
        assert_height(&ground, 50.005, 8.005, 4.5);
        assert_eq!(ground.height(LatLon { lat: 50.005, lon: 8.025 }), None);
    }
}

#[test]
fn unusable_elevation_is_refused_with_the_cause() {
    assert_says(&refusal("a.tif", ""), "empty");
    assert_says(&refusal("N50E008.hgt", "<html>404</html>"), "web page");
    assert_says(&refusal("ground.hgt", hgt()), "placed by its name");
    assert_says(&refusal("N50E008.hgt", &hgt()[..5000]), "cut off");
    assert_says(&refusal("a.asc", &GRID[..GRID.len() - 4]), "promises 6 heights");
    assert_says(&refusal("a.asc", GRID.replace("0.01", "25")), ".prj");
    assert_says(&refusal("a.tif", Tiff::new(3, 1, |_, _| [9; 3]).bytes()), "drape");
    assert_says(&refusal("a.tif", Tiff { codes: vec![], ..Tiff::slope() }.bytes()), "no coordinate system");
}

#[test]
fn a_terrarium_tile_decodes_to_metres() {
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, image::Rgb([129, 4, 64])).write_to(&mut png, image::ImageFormat::Png).unwrap();
    assert_eq!(terrarium_heights(png.get_ref()).unwrap(), (2, vec![260.25; 4]));
    assert!(terrarium_heights(&png.get_ref()[..45]).is_err());
}
