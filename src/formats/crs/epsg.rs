//! A table drawn from IOGP's EPSG dataset. `make_epsg.py` writes it, and `docs/formats.md` gives its terms.

use std::{collections::HashMap, io::Read, sync::LazyLock};

use serde::Deserialize;

/// Unpacked when first needed, which a file in WGS 84 never does.
pub static EPSG: LazyLock<EpsgTable> = LazyLock::new(|| {
    let mut json = String::new();
    let packed = &include_bytes!("epsg.json.gz")[..];
    flate2::bufread::GzDecoder::new(packed).read_to_string(&mut json).expect("the table is built in");
    serde_json::from_str(&json).expect("the table is built in")
});

/// The coordinate systems and datums that are known by code. The numbers that are keys are EPSG codes.
#[derive(Deserialize)]
pub struct EpsgTable {
    pub systems: HashMap<u16, EpsgSystem>,
    /// A horizontal system and a vertical one.
    pub compounds: HashMap<u16, [u16; 2]>,
    /// Metres in the unit of each vertical system; negative for depths.
    pub(crate) heights: HashMap<u16, f64>,
    /// PROJ strings, without ellipsoid or unit.
    pub(crate) projections: HashMap<u16, String>,
    pub(crate) datums: HashMap<u16, KnownDatum>,
    datum_names: HashMap<String, u16>,
    /// The equatorial and polar radii.
    pub(crate) ellipsoids: HashMap<u16, [f64; 2]>,
    /// Degrees east of Greenwich.
    pub(crate) meridians: HashMap<u16, f64>,
    /// Metres or radians.
    pub(crate) units: HashMap<u16, f64>,
}

/// A coordinate system in the EPSG table.
#[derive(Deserialize)]
pub struct EpsgSystem {
    pub(crate) datum: u16,
    /// Metres, or without a projection radians.
    pub(crate) unit: f64,
    pub(crate) projection: Option<u16>,
}

/// A datum in the EPSG table.
#[derive(Deserialize)]
pub(crate) struct KnownDatum {
    pub(crate) name: String,
    pub(crate) ellipsoid: u16,
    pub(crate) meridian: u16,
    /// West, south, east and north, and the Helmert parameters to WGS 84 there. The most accurate come first.
    pub(crate) shifts: Vec<([f64; 4], [f64; 7])>,
}

impl EpsgTable {
    /// By EPSG's or Esri's name for the datum or for its system of degrees.
    pub(crate) fn datum_named(&self, name: &str) -> Option<u16> {
        let name = name.trim().to_lowercase();
        let bare = name.trim_start_matches("d_").trim_start_matches("gcs_");
        self.datum_names.get(&bare.replace(|c: char| !c.is_ascii_alphanumeric() && c != '+', "")).copied()
    }
}
