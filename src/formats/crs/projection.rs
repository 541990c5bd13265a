//! A projection spelled out, as GeoKeys and WKT both do it.

use anyhow::{Context, Result};

use super::EPSG;

/// The formula of a map projection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ProjectionMethod {
    TransverseMercator,
    /// Hotine's, with the false origin at the projection's centre or at its natural origin.
    ObliqueMercator {
        from_centre: bool,
    },
    Mercator,
    WebMercator,
    LambertConformal,
    LambertAzimuthal,
    Albers,
    EquidistantConic,
    Stereographic,
    PolarStereographic,
    ObliqueStereographic,
    Equirectangular,
    Cassini,
    Polyconic,
    Sinusoidal,
    Krovak,
}

/// A map projection's method and parameters. Angles are in degrees.
#[derive(Clone, Debug)]
pub(crate) struct Projection {
    pub(crate) method: ProjectionMethod,
    pub(crate) latitude: Option<f64>,
    pub(crate) longitude: Option<f64>,
    pub(crate) parallels: [Option<f64>; 2],
    pub(crate) scale: Option<f64>,
    pub(crate) azimuth: Option<f64>,
    pub(crate) grid_angle: Option<f64>,
    /// Easting and northing, in metres.
    pub(crate) false_origin: [Option<f64>; 2],
    /// Which way x and y run, as two of `e`, `n`, `w` and `s`.
    pub(crate) axes: &'static str,
}

impl Projection {
    /// The PROJ string of an EPSG conversion.
    pub(crate) fn of_code(code: u16) -> Result<&'static str> {
        Ok(EPSG.projections.get(&code).with_context(|| format!("its projection, EPSG:{code}, is not supported"))?)
    }

    pub(crate) fn proj_string(&self) -> String {
        let [latitude, longitude] = [self.latitude, self.longitude].map(Option::unwrap_or_default);
        let first = self.parallels[0].unwrap_or(latitude);
        let second = self.parallels[1].unwrap_or(first);
        let mut origin = latitude;
        let method = match self.method {
            ProjectionMethod::TransverseMercator => "tmerc".into(),
            ProjectionMethod::ObliqueMercator { from_centre } => {
                let azimuth = self.azimuth.unwrap_or(90.0);
                let angle = self.grid_angle.unwrap_or(azimuth);
                match (azimuth, angle, from_centre) {
                    (90.0, 90.0, true) => "somerc".into(),
                    (.., true) => format!("omerc +lonc={longitude} +alpha={azimuth} +gamma={angle}"),
                    (.., false) => format!("omerc +lonc={longitude} +alpha={azimuth} +gamma={angle} +no_uoff"),
                }
            }
            ProjectionMethod::Mercator if first != 0.0 => {
                origin = 0.0;
                format!("merc +lat_ts={first}")
            }
            ProjectionMethod::Mercator => "merc".into(),
            ProjectionMethod::WebMercator => "merc +R=6378137".into(),
            ProjectionMethod::LambertConformal => format!("lcc +lat_1={first} +lat_2={second}"),
            ProjectionMethod::LambertAzimuthal => "laea".into(),
            ProjectionMethod::Albers => format!("aea +lat_1={first} +lat_2={second}"),
            ProjectionMethod::EquidistantConic => format!("eqdc +lat_1={first} +lat_2={second}"),
            ProjectionMethod::Stereographic => "stere".into(),
            ProjectionMethod::PolarStereographic => {
                origin = 90.0_f64.copysign(first);
                format!("stere +lat_ts={first}")
            }
            ProjectionMethod::ObliqueStereographic => "sterea".into(),
            ProjectionMethod::Equirectangular => format!("eqc +lat_ts={}", self.parallels[0].unwrap_or_default()),
            ProjectionMethod::Cassini => "cass".into(),
            ProjectionMethod::Polyconic => "poly".into(),
            ProjectionMethod::Sinusoidal => "sinu".into(),
            ProjectionMethod::Krovak => "krovak".into(),
        };
        let [x, y] = self.false_origin.map(|offset| offset.unwrap_or_default());
        let (scale, axes) = (self.scale.unwrap_or(1.0), self.axes);
        // A false westing or southing runs the other way.
        let [x, y] = if axes == "ws" { [-x, -y] } else { [x, y] };
        format!("+proj={method} +lat_0={origin} +lon_0={longitude} +k_0={scale} +x_0={x} +y_0={y} +axis={axes}u")
    }
}
