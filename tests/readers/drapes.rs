use std::io::Cursor;

use campus_roam::formats::{
    geodesy::GeoBounds,
    limits::MAX_DRAPE_SIDE,
    raster::{read_drape, write_geotiff},
};

use super::{
    assert_says,
    tiffs::{COVERED, SIDE, Tiff},
};

/// The north-west corner and the south-east.
fn corners(tiff: &Tiff) -> [[u8; 4]; 2] {
    let image = read_drape(Cursor::new(tiff.bytes()), COVERED).unwrap().image;
    [image.get_pixel(0, 0).0, image.get_pixel(image.width() - 1, image.height() - 1).0]
}

fn halves<const N: usize>(north: [u8; N], south: [u8; N]) -> Tiff {
    Tiff::new(N as u16, 1, |_, y| if y < SIDE / 2 { north } else { south })
}

#[test]
fn colour_grey_and_palette_pictures_keep_their_colours() {
    let expected = [[200, 10, 20, 255], [5, 6, 250, 255]];
    assert_eq!(corners(&halves([200, 10, 20], [5, 6, 250])), expected);
    assert_eq!(corners(&halves([7], [99])), [[7, 7, 7, 255], [99, 99, 99, 255]]);
    for modern in [false, true] {
        let mut tiff = halves([0], [1]);
        let colours = (0..3).flat_map(|band| (0..256).map(move |index| u16::from(expected[index % 2][band]) * 257));
        tiff.shorts.extend([(262, vec![3]), (320, colours.collect())]);
        tiff.modern = modern;
        assert_eq!(corners(&tiff), expected);
    }
}

#[test]
fn a_fourth_band_is_opacity_only_where_it_says_so() {
    let mut tiff = halves([1, 2, 3, 255], [4, 5, 6, 0]);
    tiff.shorts.insert(338, vec![2]);
    assert_eq!(corners(&tiff), [[1, 2, 3, 255], [0; 4]]);
    tiff.shorts.insert(338, vec![0]);
    assert_eq!(corners(&tiff), [[1, 2, 3, 255], [4, 5, 6, 255]]);
}

#[test]
fn an_infrared_band_does_not_upset_the_predictor() {
    let mut tiff = Tiff::new(4, 1, |x, _| if x == 0 { [10, 20, 30, 40] } else { [0; 4] });
    tiff.shorts.extend([(317, vec![2]), (338, vec![0])]);
    assert_eq!(corners(&tiff), [[10, 20, 30, 255]; 2]);
}

#[test]
fn a_drape_is_cropped_to_the_window_and_refused_outside_it() {
    let open = |west, east| read_drape(Cursor::new(halves([7], [99]).bytes()), GeoBounds { west, east, ..COVERED });
    assert_eq!(open(8.03, 9.0).unwrap().bounds.to_string(), "8.03000,50.00000,8.04000,50.04000");
    assert_says(&open(9.0, 9.1).unwrap_err().to_string(), "covers 8.00000,50.00000,8.04000,50.04000 and the map 9.0");
}

#[test]
fn a_large_picture_is_averaged_down() {
    let strip = GeoBounds { north: 50.00001, ..COVERED };
    let stripes: Vec<f32> = (0..8000 * 2).map(|index| (index % 2) as f32).collect();
    let image = read_drape(Cursor::new(write_geotiff(strip, [8000, 2], &stripes).unwrap()), strip).unwrap().image;
    assert!(image.width() <= MAX_DRAPE_SIDE && image.pixels().all(|pixel| pixel.0[0].abs_diff(128) < 2));
}
