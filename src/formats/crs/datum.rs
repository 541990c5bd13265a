//! Datums, and the shift from each to WGS 84.

use anyhow::{Result, ensure};
use glam::DVec2;
use proj4rs::Proj;

use super::{EPSG, WGS84, proj};

const WGS84_RADII: [f64; 2] = [6_378_137.0, 6_356_752.314_245];
const EVERYWHERE: [f64; 4] = [-180.0, -90.0, 180.0, 90.0];

/// What a file says of its datum.
#[derive(Clone, Debug, Default)]
pub(crate) struct Datum {
    /// The EPSG code, which fills in whatever else is not given.
    pub(crate) code: Option<u16>,
    /// The equatorial and polar radii.
    pub(crate) ellipsoid: Option<[f64; 2]>,
    /// Helmert parameters to WGS 84: three, seven or none.
    pub(crate) shift: Vec<f64>,
    /// Degrees east of Greenwich.
    pub(crate) prime_meridian: f64,
}

/// One way from a datum to WGS 84. An old survey drifts, so it may have several, each for its own area.
#[derive(Clone, Debug)]
pub(crate) struct DatumShift {
    /// West, south, east and north; the east may be past 180.
    area: [f64; 4],
    pub(crate) degrees: Proj,
}

impl Datum {
    pub(crate) fn from_code(code: u16) -> Self {
        Self { code: Some(code), ..Self::default() }
    }

    /// The inverse flattening of a sphere is written as 0.
    pub(crate) fn radii(radius: f64, inverse_flattening: f64) -> [f64; 2] {
        [radius, if inverse_flattening == 0.0 { radius } else { radius - radius / inverse_flattening }]
    }

    /// Its ellipsoid as PROJ terms, its prime meridian and its shifts.
    pub(super) fn resolve(&self) -> Result<(String, f64, Vec<DatumShift>)> {
        let known = self.code.and_then(|code| EPSG.datums.get(&code));
        let usual = known.map(|datum| EPSG.ellipsoids[&datum.ellipsoid]);
        let radii @ [a, b] = self.ellipsoid.or(usual).unwrap_or(WGS84_RADII);
        ensure!(
            (6.3e6..6.4e6).contains(&a) && (a * 0.99..=a).contains(&b),
            "the coordinate system's ellipsoid is not the Earth's"
        );
        let ellipsoid = format!("+a={a} +b={b}");
        let meridian = known.map(|datum| EPSG.meridians[&datum.meridian]).filter(|&meridian| meridian != 0.0);
        let shift = |area, helmert: &[f64]| {
            let helmert = helmert.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
            Ok(DatumShift { area, degrees: proj(&format!("+proj=longlat {ellipsoid} +towgs84={helmert}"))? })
        };
        let shifts = match known {
            _ if matches!(self.shift.len(), 3 | 7) => vec![shift(EVERYWHERE, &self.shift)?],
            Some(datum) if !datum.shifts.is_empty() => {
                datum.shifts.iter().map(|(area, helmert)| shift(*area, helmert)).collect::<Result<_>>()?
            }
            Some(datum) => {
                ensure!(
                    needs_no_shift(radii),
                    "its datum, {}, has no shift to WGS 84 short of a grid file or a local survey, and could lie \
                     hundreds of metres out; its system must be given as a PROJ string with its surveyor's `+towgs84`",
                    datum.name
                );
                Vec::new()
            }
            None => Vec::new(),
        };
        Ok((ellipsoid, meridian.unwrap_or(self.prime_meridian), shifts))
    }
}

/// Datums measured by satellite agree with WGS 84 to a few metres, and a sphere only stands in for its ellipsoid.
pub(crate) fn needs_no_shift([a, b]: [f64; 2]) -> bool {
    a == b || DVec2::new(a, b).abs_diff_eq(WGS84_RADII.into(), 2.5)
}

impl DatumShift {
    /// For a projection that makes its own.
    pub(crate) fn none() -> Self {
        Self { area: EVERYWHERE, degrees: WGS84.clone() }
    }

    /// Degrees by which a longitude and latitude lie outside its area.
    pub(crate) fn distance(&self, point: DVec2) -> f64 {
        let [west, south, east, north] = self.area;
        let across = ((point.x - (west + east) / 2.0 + 180.0).rem_euclid(360.0) - 180.0).abs() - (east - west) / 2.0;
        across.max(0.0).hypot(point.y - point.y.clamp(south, north))
    }
}
