//! Writes GeoTIFFs tag by tag, so that a test can make any kind.

use std::{
    collections::BTreeMap,
    io::{Cursor, Write},
};

use campus_roam::formats::geodesy::GeoBounds;
use tiff::{
    encoder::{TiffEncoder, TiffKind},
    tags::Tag,
};

pub const SIDE: u32 = 40;
const TILE: u32 = 16;
/// What [`Tiff::new`] covers, with pixels of 0.001 degrees.
pub const COVERED: GeoBounds = GeoBounds { west: 8.0, south: 50.0, east: 8.04, north: 50.04 };

#[derive(Clone)]
pub struct Tiff {
    pub shorts: BTreeMap<u16, Vec<u16>>,
    pub texts: Vec<(u16, &'static str)>,
    /// GeoKeys that are codes, and those that are numbers.
    pub codes: Vec<(u16, u16)>,
    pub numbers: Vec<(u16, f64)>,
    pub corner: [f64; 2],
    pub cell: f64,
    /// The scale and offset of heights, as the third dimension of the placing.
    pub stretch: [f64; 2],
    /// Tiled, deflated and BigTIFF; otherwise one plain strip.
    pub modern: bool,
    /// The bytes of each, row by row.
    pub pixels: Vec<Vec<u8>>,
}

impl Tiff {
    /// `format` is 1 for unsigned, 2 for signed and 3 for floating point.
    pub fn new<const N: usize>(bands: u16, format: u16, pixel: impl Fn(u32, u32) -> [u8; N]) -> Self {
        let each = |value| vec![value; bands.into()];
        let kind = if bands < 3 { 1 } else { 2 };
        Self {
            shorts: [(258, each(N as u16 * 8 / bands)), (262, vec![kind]), (277, vec![bands]), (339, each(format))]
                .into(),
            texts: Vec::new(),
            codes: vec![(1024, 2), (2048, 4326)],
            numbers: Vec::new(),
            corner: [COVERED.west, COVERED.north],
            cell: 0.001,
            stretch: [0.0; 2],
            modern: false,
            pixels: (0..SIDE * SIDE).map(|index| pixel(index % SIDE, index / SIDE).to_vec()).collect(),
        }
    }

    /// Rises by 1 for each pixel eastward and by 100 for each southward, from the outer corner.
    pub fn slope() -> Self {
        Self::new(1, 3, |x, y| (x as f32 + 100.0 * y as f32 + 50.5).to_ne_bytes())
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        if self.modern {
            self.write(TiffEncoder::new_big(&mut file).unwrap());
        } else {
            self.write(TiffEncoder::new(&mut file).unwrap());
        }
        file.into_inner()
    }

    fn chunks(&self) -> Vec<Vec<u8>> {
        if !self.modern {
            return vec![self.pixels.concat()];
        }
        let across = SIDE.div_ceil(TILE);
        let tile = |tile: u32| {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            for index in 0..TILE * TILE {
                let [x, y] = [tile % across * TILE + index % TILE, tile / across * TILE + index / TILE];
                encoder.write_all(&self.pixels[(y.min(SIDE - 1) * SIDE + x.min(SIDE - 1)) as usize]).unwrap();
            }
            encoder.finish().unwrap()
        };
        (0..across * across).map(tile).collect()
    }

    fn write(&self, mut encoder: TiffEncoder<&mut Cursor<Vec<u8>>, impl TiffKind>) {
        let mut image = encoder.image_directory().unwrap();
        let chunks = self.chunks();
        let offsets: Vec<u32> = chunks.iter().map(|chunk| image.write_data(&chunk[..]).unwrap() as u32).collect();
        let lengths = chunks.iter().map(|chunk| chunk.len() as u32).collect();
        let mut longs = vec![(256, vec![SIDE]), (257, vec![SIDE])];
        let mut shorts = self.shorts.clone();
        if self.modern {
            longs.extend([(322, vec![TILE]), (323, vec![TILE]), (324, offsets), (325, lengths)]);
            shorts.insert(259, vec![8]);
        } else {
            longs.extend([(273, offsets), (279, lengths)]);
        }
        let codes = self.codes.iter().map(|&(key, code)| [key, 0, 1, code]);
        let keys: Vec<_> = codes.chain((0..).zip(&self.numbers).map(|(index, key)| [key.0, 34736, 1, index])).collect();
        shorts.insert(34735, [&[1, 1, 0, keys.len() as u16], keys.as_flattened()].concat());
        let doubles = [
            (33550, vec![self.cell, self.cell, self.stretch[0]]),
            (33922, vec![0.0, 0.0, 0.0, self.corner[0], self.corner[1], self.stretch[1]]),
            (34736, self.numbers.iter().map(|key| key.1).chain([0.0]).collect()),
        ];
        let tag = Tag::from_u16_exhaustive;
        longs.iter().for_each(|(id, values)| image.write_tag(tag(*id), &values[..]).unwrap());
        shorts.iter().for_each(|(id, values)| image.write_tag(tag(*id), &values[..]).unwrap());
        doubles.iter().for_each(|(id, values)| image.write_tag(tag(*id), &values[..]).unwrap());
        self.texts.iter().for_each(|(id, text)| image.write_tag(tag(*id), *text).unwrap());
        image.finish().unwrap();
    }
}
