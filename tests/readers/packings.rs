//! The files in `packed` are [`Tiff::slope`] without its south-east quarter, or a colour ramp, as GDAL 3.13 packs them.

use std::io::Cursor;

use campus_roam::formats::{
    geodesy::LatLon,
    raster::{read_drape, read_elevation},
};

use super::{
    assert_says,
    elevation::assert_height,
    tiffs::{COVERED, Tiff},
};

/// In tiles with the floating-point predictor.
pub const ZSTD: &[u8] = include_bytes!("packed/zstd.tif");
/// In big-endian strips.
pub const LZMA: &[u8] = include_bytes!("packed/lzma.tif");
pub const LERC: &[u8] = include_bytes!("packed/lerc.tif");
const LERC_ZSTD: &[u8] = include_bytes!("packed/lerc_zstd.tif");
/// Red rises eastward and green southward, and the western quarter is clear.
const LERC_DEFLATE: &[u8] = include_bytes!("packed/lerc_deflate.tif");

#[test]
fn every_packing_gives_the_same_heights_and_voids() {
    for file in [ZSTD, LZMA, LERC, LERC_ZSTD] {
        let ground = read_elevation("a.tif", Cursor::new(file), None, COVERED).unwrap();
        assert_height(&ground, 50.03, 8.0123, 1012.3);
        assert_height(&ground, 50.035, 8.038, 538.0);
        assert_height(&ground, 50.002, 8.005, 3805.0);
        assert_eq!(ground.height(LatLon { lat: 50.01, lon: 8.03 }), None);
    }
}

#[test]
fn a_lerc_mask_is_a_pictures_opacity() {
    let image = read_drape(Cursor::new(LERC_DEFLATE), COVERED).unwrap().image;
    assert_eq!(image.get_pixel(0, 0).0[3], 0);
    assert_eq!(image.get_pixel(image.width() - 1, 0).0, [234, 0, 90, 255]);
}

#[test]
fn a_cut_off_file_or_an_unknown_packing_is_refused() {
    let refusal = |file: &[u8]| format!("{:#}", read_elevation("a.tif", Cursor::new(file), None, COVERED).unwrap_err());
    for file in [ZSTD, LZMA, LERC, LERC_ZSTD] {
        assert_says(&refusal(&file[..file.len() * 2 / 3]), "cut off");
    }
    let mut jpeg_xl = Tiff::slope();
    jpeg_xl.shorts.insert(259, vec![50002]);
    assert_says(&refusal(&jpeg_xl.bytes()), "COMPRESS=DEFLATE");
}
