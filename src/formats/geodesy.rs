//! Positions and boxes on the Earth, in WGS 84 degrees.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// A position on the Earth. Written `[lat, lon]` in files and `LAT,LON` on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]", into = "[f64; 2]")]
pub struct LatLon {
    pub lat: f64,
    pub lon: f64,
}

impl LatLon {
    /// To about a centimetre.
    pub(crate) fn rounded(self) -> Self {
        Self { lat: (self.lat * 1e7).round() / 1e7, lon: (self.lon * 1e7).round() / 1e7 }
    }
}

impl TryFrom<[f64; 2]> for LatLon {
    type Error = String;

    fn try_from([lat, lon]: [f64; 2]) -> Result<Self, String> {
        if lat.abs() <= 90.0 && lon.abs() <= 180.0 {
            Ok(Self { lat, lon })
        } else {
            Err(format!(
                "{lat}, {lon} is not on the Earth: latitude (-90 to 90) comes first, then longitude (-180 to 180)"
            ))
        }
    }
}

impl From<LatLon> for [f64; 2] {
    fn from(at: LatLon) -> Self {
        [at.lat, at.lon]
    }
}

impl FromStr for LatLon {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        numbers(text).ok_or("expected LAT,LON, such as 47.6555,-122.3085")?.try_into()
    }
}

impl fmt::Display for LatLon {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.6},{:.6}", self.lat, self.lon)
    }
}

/// A box of longitudes and latitudes. Written west, south, east, north.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 4]", into = "[f64; 4]")]
pub struct GeoBounds {
    pub west: f64,
    pub south: f64,
    pub east: f64,
    pub north: f64,
}

impl GeoBounds {
    /// Larger by about `metres` on every side, as far as the Earth goes.
    pub fn grown(self, metres: f64) -> Self {
        let [east, north] = metres_per_degree(self.centre().lat).map(|length| metres / length);
        Self {
            west: (self.west - east).max(-180.0),
            south: (self.south - north).max(-90.0),
            east: (self.east + east).min(180.0),
            north: (self.north + north).min(90.0),
        }
    }

    pub(crate) fn contains(self, at: LatLon) -> bool {
        (self.west..=self.east).contains(&at.lon) && (self.south..=self.north).contains(&at.lat)
    }

    pub fn centre(&self) -> LatLon {
        LatLon { lat: (self.south + self.north) / 2.0, lon: (self.west + self.east) / 2.0 }
    }

    /// Width and height.
    pub fn size_metres(&self) -> [f64; 2] {
        let [east, north] = metres_per_degree(self.centre().lat);
        [(self.east - self.west) * east, (self.north - self.south) * north]
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (west, south) = (self.west.min(other.west), self.south.min(other.south));
        Self { west, south, east: self.east.max(other.east), north: self.north.max(other.north) }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (west, south) = (self.west.max(other.west), self.south.max(other.south));
        let (east, north) = (self.east.min(other.east), self.north.min(other.north));
        (west < east && south < north).then_some(Self { west, south, east, north })
    }
}

/// From longitude (x) and latitude (y).
impl From<geo::Rect> for GeoBounds {
    fn from(rect: geo::Rect) -> Self {
        Self { west: rect.min().x, south: rect.min().y, east: rect.max().x, north: rect.max().y }
    }
}

impl TryFrom<[f64; 4]> for GeoBounds {
    type Error = String;

    fn try_from([west, south, east, north]: [f64; 4]) -> Result<Self, String> {
        let on_earth = LatLon::try_from([south, west]).and(LatLon::try_from([north, east])).is_ok();
        if on_earth && west < east && south < north {
            Ok(Self { west, south, east, north })
        } else {
            Err(format!(
                "{west},{south},{east},{north} is not a box: give west, south, east and north in degrees, in that order"
            ))
        }
    }
}

impl From<GeoBounds> for [f64; 4] {
    fn from(bounds: GeoBounds) -> Self {
        [bounds.west, bounds.south, bounds.east, bounds.north]
    }
}

impl FromStr for GeoBounds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        numbers(text).ok_or("expected W,S,E,N, such as -122.32,47.65,-122.30,47.66")?.try_into()
    }
}

impl fmt::Display for GeoBounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.5},{:.5},{:.5},{:.5}", self.west, self.south, self.east, self.north)
    }
}

/// The length of a degree of longitude and of latitude on the WGS 84 ellipsoid.
pub fn metres_per_degree(lat: f64) -> [f64; 2] {
    const EQUATORIAL_RADIUS: f64 = 6_378_137.0;
    const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;
    let (sin, cos) = lat.to_radians().sin_cos();
    let w = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let across = EQUATORIAL_RADIUS / w.sqrt();
    [(across * cos).to_radians(), (across * (1.0 - ECCENTRICITY_SQUARED) / w).to_radians()]
}

fn numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    let parsed: Option<Vec<f64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    parsed?.try_into().ok()
}
