//! The coordinate system in a GeoTIFF's keys.

use anyhow::{Result, bail};

use crate::formats::crs::{Crs, DEGREE, Datum, EPSG, Projection, ProjectionMethod};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const PRIME_MERIDIAN: u16 = 2051;
const ANGULAR_UNIT: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const ELLIPSOID: u16 = 2056;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN_LONGITUDE: u16 = 2061;
const TO_WGS84: u16 = 2062;
const PROJECTED_SYSTEM: u16 = 3072;
const CONVERSION: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const PARALLELS: [u16; 2] = [3078, 3079];
// Writers differ over whether an origin is the natural one, the false one or the centre.
const LONGITUDE: [u16; 4] = [3084, 3080, 3088, 3095];
const LATITUDE: [u16; 3] = [3085, 3081, 3089];
const EASTING: [u16; 3] = [3086, 3082, 3090];
const NORTHING: [u16; 3] = [3087, 3083, 3091];
const SCALE: [u16; 2] = [3092, 3093];
const AZIMUTH: u16 = 3094;
const GRID_ANGLE: u16 = 3096;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const SOUTH_ORIENTED: u16 = 27;
const USER_DEFINED: u16 = 32767;
const IN_DOUBLES: u16 = 34736;

/// The three tags in which a GeoTIFF describes its coordinate system.
pub(crate) struct GeoKeys {
    pub(crate) directory: Vec<u16>,
    pub(crate) doubles: Vec<f64>,
    /// All the citations, joined by `|`.
    pub(crate) text: String,
}

impl GeoKeys {
    /// Whether the tie point is at a pixel's centre, not its corner.
    pub(crate) fn pixel_is_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(2)
    }

    pub(crate) fn has_vertical_system(&self) -> bool {
        [VERTICAL_SYSTEM, VERTICAL_UNIT].into_iter().any(|key| self.entry(key).is_some())
    }

    pub(crate) fn system(&self) -> Result<Crs> {
        let mut crs = self.horizontal()?;
        let by_system = self.code(VERTICAL_SYSTEM).map(|code| EPSG.heights.get(&code).copied().unwrap_or(1.0));
        let by_system = by_system.or(crs.vertical_unit);
        let by_unit = self.unit(VERTICAL_UNIT).map(|unit| unit.copysign(by_system.unwrap_or(1.0)));
        crs.vertical_unit = by_unit.or(by_system);
        Ok(crs)
    }

    fn horizontal(&self) -> Result<Crs> {
        let metres = self.unit(LINEAR_UNIT).or(self.number(&[LINEAR_UNIT_SIZE]));
        let named = self.code(PROJECTED_SYSTEM).map(Crs::from_epsg);
        if let Some(Ok(crs)) = named {
            // Some writers name a system in metres and then give the unit as feet.
            let metres = metres.or(crs.unit()).unwrap_or(1.0);
            return Ok(crs.in_unit(metres));
        }
        let esri = self.text.split('|').find_map(|citation| citation.split_once("ESRI PE String = "));
        if let Some(Ok(crs)) = esri.map(|(_, wkt)| Crs::from_text(wkt)) {
            return Ok(crs);
        }
        let metres = metres.unwrap_or(1.0);
        match (self.projection(metres)?, named, self.code(MODEL_TYPE), self.code(GEOGRAPHIC_SYSTEM)) {
            (Some(projection), ..) => Crs::from_parts(&self.datum(), Some(&projection), metres),
            (None, Some(unknown), ..) => unknown,
            (None, None, Some(2) | None, Some(code)) if self.numbers(TO_WGS84).is_none() => {
                let spelled = self.number(&[SEMI_MAJOR_AXIS]).is_some();
                Crs::from_epsg(code).or_else(|error| if spelled { self.in_degrees() } else { Err(error) })
            }
            (None, None, Some(2), _) | (None, None, None, Some(_)) => self.in_degrees(),
            _ => bail!("the file names no coordinate system"),
        }
    }

    fn in_degrees(&self) -> Result<Crs> {
        Crs::from_parts(&self.datum(), None, self.radians())
    }

    /// In the file's unit of angle.
    fn radians(&self) -> f64 {
        self.unit(ANGULAR_UNIT).or(self.number(&[ANGULAR_UNIT_SIZE])).unwrap_or(DEGREE)
    }

    fn datum(&self) -> Datum {
        let by_system = self.code(GEOGRAPHIC_SYSTEM).and_then(|code| Some(EPSG.systems.get(&code)?.datum));
        let by_name = |label| self.text.split('|').find_map(|part| EPSG.datum_named(part.strip_prefix(label)?));
        let spelled = self.number(&[SEMI_MAJOR_AXIS]).map(|a| match self.number(&[INVERSE_FLATTENING]) {
            Some(inverse_flattening) => Datum::radii(a, inverse_flattening),
            None => [a, self.number(&[SEMI_MINOR_AXIS]).unwrap_or(a)],
        });
        let meridian = self.code(PRIME_MERIDIAN).and_then(|code| EPSG.meridians.get(&code).copied());
        let longitude = self.number(&[PRIME_MERIDIAN_LONGITUDE]).map(|angle| angle * self.radians() / DEGREE);
        Datum {
            code: by_system.or(self.code(DATUM)).or_else(|| ["Datum = ", "GCS Name = "].into_iter().find_map(by_name)),
            ellipsoid: spelled.or_else(|| EPSG.ellipsoids.get(&self.code(ELLIPSOID)?).copied()),
            shift: self.numbers(TO_WGS84).unwrap_or_default().to_vec(),
            prime_meridian: meridian.or(longitude).unwrap_or_default(),
        }
    }

    /// As a PROJ string. `metres` is the file's unit of length.
    fn projection(&self, metres: f64) -> Result<Option<String>> {
        let Some(code) = self.code(METHOD) else {
            return self.code(CONVERSION).map(|code| Ok(Projection::of_code(code)?.into())).transpose();
        };
        let angle = |keys: &[u16]| self.number(keys).map(|angle| angle * self.radians() / DEGREE);
        let projection = Projection {
            method: method(code)?,
            latitude: angle(&LATITUDE),
            longitude: angle(&LONGITUDE),
            parallels: PARALLELS.map(|key| angle(&[key])),
            scale: self.number(&SCALE),
            azimuth: self.number(&[AZIMUTH]),
            grid_angle: angle(&[GRID_ANGLE]),
            false_origin: [EASTING, NORTHING].map(|keys| Some(self.number(&keys)? * metres)),
            axes: if code == SOUTH_ORIENTED { "ws" } else { "en" },
        };
        Ok(Some(projection.proj_string()))
    }

    /// In metres or radians. The commonest are given here to spare unpacking the table.
    fn unit(&self, key: u16) -> Option<f64> {
        match self.code(key)? {
            9001 => Some(1.0),
            9102 | 9122 => Some(DEGREE),
            code => EPSG.units.get(&code).copied(),
        }
    }

    /// The tag that holds its value, the count, and the value or its index.
    fn entry(&self, key: u16) -> Option<[u16; 3]> {
        let mut entries = self.directory.as_chunks::<4>().0.iter().skip(1);
        entries.find(|[id, ..]| *id == key).map(|&[_, tag, count, value]| [tag, count, value])
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key).filter(|&[tag, _, code]| tag == 0 && code != 0 && code != USER_DEFINED).map(|[.., code]| code)
    }

    fn numbers(&self, key: u16) -> Option<&[f64]> {
        let [_, count, first] = self.entry(key).filter(|[tag, ..]| *tag == IN_DOUBLES)?.map(usize::from);
        self.doubles.get(first..first + count).filter(|numbers| numbers.iter().all(|number| number.is_finite()))
    }

    fn number(&self, keys: &[u16]) -> Option<f64> {
        keys.iter().find_map(|&key| self.numbers(key)?.first().copied())
    }
}

fn method(code: u16) -> Result<ProjectionMethod> {
    Ok(match code {
        1 | SOUTH_ORIENTED => ProjectionMethod::TransverseMercator,
        3 => ProjectionMethod::ObliqueMercator { from_centre: false },
        5 | 9815 => ProjectionMethod::ObliqueMercator { from_centre: true },
        7 => ProjectionMethod::Mercator,
        8 | 9 => ProjectionMethod::LambertConformal,
        10 => ProjectionMethod::LambertAzimuthal,
        11 => ProjectionMethod::Albers,
        13 => ProjectionMethod::EquidistantConic,
        14 => ProjectionMethod::Stereographic,
        15 => ProjectionMethod::PolarStereographic,
        16 => ProjectionMethod::ObliqueStereographic,
        17 => ProjectionMethod::Equirectangular,
        18 => ProjectionMethod::Cassini,
        22 => ProjectionMethod::Polyconic,
        24 => ProjectionMethod::Sinusoidal,
        _ => bail!("its projection (GeoTIFF method {code}) is not supported"),
    })
}
