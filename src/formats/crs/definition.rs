//! A coordinate system spelled out, as GeoKeys and WKT both do it.

use anyhow::{Result, ensure};

use super::{Crs, definition_of};

#[derive(Clone, Debug, Default)]
pub struct Datum {
    /// The EPSG code of its system of degrees, which says all the rest.
    pub code: Option<u16>,
    /// The equatorial radius in metres, and the inverse flattening (0 for a sphere).
    pub ellipsoid: Option<[f64; 2]>,
    /// Helmert parameters to WGS 84: three, seven or none.
    pub shift: Vec<f64>,
    /// Degrees east of Greenwich.
    pub prime_meridian: f64,
}

impl Datum {
    /// The code for a datum that is only named, as Esri's programs do, where it lies metres or more from WGS 84.
    pub fn code_of(name: &str) -> Option<u16> {
        const NAMES: [(&str, u16); 26] = [
            ("osgb", 4277),
            ("ordnancesurvey", 4277),
            ("northamerican1927", 4267),
            ("northamericandatum1927", 4267),
            ("european1950", 4230),
            ("europeandatum1950", 4230),
            ("hauptdreiecksnetz", 4314),
            ("amersfoort", 4289),
            ("ch1903+", 4150),
            ("ch1903", 4149),
            ("belge1972", 4313),
            ("tm65", 4299),
            ("tm75", 4300),
            ("mgi", 4312),
            ("montemario", 4265),
            ("jtsk", 4156),
            ("pulkovo1942", 4284),
            ("tokyo", 4301),
            ("australian1966", 4202),
            ("australian1984", 4203),
            ("hongkong1980", 4611),
            ("ggrs", 4121),
            ("hungarian1972", 4237),
            ("israel", 4141),
            ("dntf", 4275),
            ("nouvelletriangulation", 4275),
        ];
        let name: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric() || *c == '+').collect();
        NAMES.iter().find(|(known, _)| name.contains(known)).map(|(_, code)| *code)
    }

    pub(super) fn system(&self) -> Result<Crs> {
        let known = self.code.filter(|_| self.shift.is_empty() || self.ellipsoid.is_none()).map(|code| {
            // A datum's name does not say which meridian its longitudes count from.
            let definition = definition_of(code)?;
            let meridian =
                if definition.contains("+pm=") { String::new() } else { format!("+pm={}", self.prime_meridian) };
            Crs::from_proj(&format!("{definition} {meridian}"))
        });
        let [radius, inverse_flattening] = match (known, self.ellipsoid) {
            (Some(Ok(crs)), _) if crs.unit().is_none() => return Ok(crs),
            (_, Some(ellipsoid)) => ellipsoid,
            (Some(Err(error)), None) => return Err(error),
            (_, None) => return Ok(Crs::wgs84()),
        };
        ensure!(
            (6.3e6..6.4e6).contains(&radius) && (inverse_flattening == 0.0 || inverse_flattening > 100.0),
            "the coordinate system's ellipsoid is not the Earth's"
        );
        let polar = if inverse_flattening == 0.0 { radius } else { radius * (1.0 - 1.0 / inverse_flattening) };
        let mut definition = format!("+proj=longlat +a={radius} +b={polar} +pm={}", self.prime_meridian);
        if matches!(self.shift.len(), 3 | 7) {
            definition += &format!(" +towgs84={}", self.shift.iter().map(f64::to_string).collect::<Vec<_>>().join(","));
        }
        Crs::from_proj(&definition)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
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

/// Angles are in degrees.
#[derive(Clone, Debug)]
pub struct Projection {
    pub method: Method,
    pub latitude: Option<f64>,
    pub longitude: Option<f64>,
    pub parallels: [Option<f64>; 2],
    pub scale: Option<f64>,
    pub azimuth: Option<f64>,
    pub grid_angle: Option<f64>,
    /// Easting and northing, in `unit`.
    pub false_origin: [Option<f64>; 2],
    /// Metres.
    pub unit: f64,
}

impl Projection {
    pub(super) fn proj_string(&self) -> String {
        let [latitude, longitude] = [self.latitude, self.longitude].map(Option::unwrap_or_default);
        let first = self.parallels[0].unwrap_or(latitude);
        let second = self.parallels[1].unwrap_or(first);
        let mut origin = latitude;
        let method = match self.method {
            Method::TransverseMercator => "tmerc".into(),
            Method::ObliqueMercator { from_centre } => {
                let azimuth = self.azimuth.unwrap_or(90.0);
                let angle = self.grid_angle.unwrap_or(azimuth);
                match (azimuth, angle, from_centre) {
                    (90.0, 90.0, true) => "somerc".into(),
                    (.., true) => format!("omerc +lonc={longitude} +alpha={azimuth} +gamma={angle}"),
                    (.., false) => format!("omerc +lonc={longitude} +alpha={azimuth} +gamma={angle} +no_uoff"),
                }
            }
            Method::Mercator if first != 0.0 => {
                origin = 0.0;
                format!("merc +lat_ts={first}")
            }
            Method::Mercator | Method::WebMercator => "merc".into(),
            Method::LambertConformal => format!("lcc +lat_1={first} +lat_2={second}"),
            Method::LambertAzimuthal => "laea".into(),
            Method::Albers => format!("aea +lat_1={first} +lat_2={second}"),
            Method::EquidistantConic => format!("eqdc +lat_1={first} +lat_2={second}"),
            Method::Stereographic => "stere".into(),
            Method::PolarStereographic => {
                origin = 90.0_f64.copysign(first);
                format!("stere +lat_ts={first}")
            }
            Method::ObliqueStereographic => "sterea".into(),
            Method::Equirectangular => format!("eqc +lat_ts={}", self.parallels[0].unwrap_or_default()),
            Method::Cassini => "cass".into(),
            Method::Polyconic => "poly".into(),
            Method::Sinusoidal => "sinu".into(),
            Method::Krovak => "krovak".into(),
        };
        let [x, y] = self.false_origin.map(|offset| offset.unwrap_or_default() * self.unit);
        let (scale, unit) = (self.scale.unwrap_or(1.0), self.unit);
        format!("+proj={method} +lat_0={origin} +lon_0={longitude} +k_0={scale} +x_0={x} +y_0={y} +to_meter={unit}")
    }
}
