//! The climate at a place. `make_map.py` writes the map, and `docs/formats.md` gives its source and terms.

use std::io::Read;

use super::{CODES, Climate};
use crate::formats::geodesy::LatLon;

const CELLS_TO_A_DEGREE: usize = 4;
/// Islands far out in the ocean are not on the map. Each is likely to have the first of these whose latitude it is within.
const OCEANIC: [(f64, &str); 5] = [(25.0, "Aw"), (35.0, "Cfa"), (56.0, "Cfb"), (65.0, "Cfc"), (90.0, "ET")];

impl Climate {
    /// Only the import calls this, which keeps the map out of the browser's viewer.
    pub fn at(place: LatLon) -> Self {
        let cell = |degrees: f64, span: usize| {
            ((degrees * CELLS_TO_A_DEGREE as f64) as usize).min(span * CELLS_TO_A_DEGREE - 1)
        };
        let index = cell(90.0 - place.lat, 180) * 360 * CELLS_TO_A_DEGREE + cell(place.lon + 180.0, 360);
        let mut cells = vec![0; index + 1];
        let packed = &include_bytes!("map.gz")[..];
        flate2::bufread::GzDecoder::new(packed).read_exact(&mut cells).expect("the map is built in");
        let oceanic = || OCEANIC.into_iter().find(|(reach, _)| place.lat.abs() <= *reach).map(|(_, code)| code);
        CODES.get(usize::from(cells[index])).copied().or_else(oceanic).map_or_else(Self::default, Self)
    }
}
