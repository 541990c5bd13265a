//! The coordinate system in a GeoTIFF's keys.

use anyhow::{Result, bail};

use crate::formats::{
    crs::{Crs, Datum, Method, Projection, US_FOOT},
    length::FOOT,
};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const DATUM: u16 = 2050;
const ELLIPSOID: u16 = 2056;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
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

const USER_DEFINED: u16 = 32767;
const IN_DOUBLES: u16 = 34736;

pub struct GeoKeys {
    pub directory: Vec<u16>,
    pub doubles: Vec<f64>,
    /// All the citations, joined by `|`.
    pub text: String,
}

impl GeoKeys {
    /// Whether the tie point is at a pixel's centre, not its corner.
    pub fn pixel_is_point(&self) -> bool {
        self.code(RASTER_TYPE) == Some(2)
    }

    pub fn system(&self) -> Result<Crs> {
        let mut crs = self.horizontal()?;
        let by_system = self.code(VERTICAL_SYSTEM).map(|code| match code {
            5702 | 6360 | 8052 => US_FOOT,
            5754 | 6130..=6132 | 8050 | 8228 => FOOT,
            _ => 1.0,
        });
        crs.vertical_unit = self.code(VERTICAL_UNIT).and_then(unit).or(by_system).or(crs.vertical_unit);
        Ok(crs)
    }

    fn horizontal(&self) -> Result<Crs> {
        let named = self.code(PROJECTED_SYSTEM).map(Crs::from_epsg);
        if let Some(Ok(crs)) = named {
            // Some writers name a system in metres and then give the unit as feet.
            let metres = self.code(LINEAR_UNIT).and_then(unit).or(crs.unit()).unwrap_or(1.0);
            return Ok(crs.in_unit(metres));
        }
        let esri = self.text.split('|').find_map(|citation| citation.split_once("ESRI PE String = "));
        if let Some(Ok(crs)) = esri.map(|(_, wkt)| Crs::from_text(wkt)) {
            return Ok(crs);
        }
        match (self.projection()?, named, self.code(MODEL_TYPE)) {
            (Some(projection), ..) => Crs::from_parts(&self.datum(), Some(&projection)),
            (None, Some(unknown), _) => unknown,
            (None, None, Some(2)) => Crs::from_parts(&self.datum(), None),
            (None, None, None) if self.code(GEOGRAPHIC_SYSTEM).is_some() => Crs::from_parts(&self.datum(), None),
            _ => bail!("the file names no coordinate system"),
        }
    }

    fn datum(&self) -> Datum {
        // The system of degrees on the datum 6xxx is 4xxx.
        let by_datum = self.code(DATUM).filter(|code| (6001..7000).contains(code)).map(|code| code - 2000);
        let by_name = || self.text.split('|').filter(|part| part.contains("Datum")).find_map(Datum::code_of);
        let spelled = self.number(&[SEMI_MAJOR_AXIS]).map(|a| {
            let from_minor = self.number(&[SEMI_MINOR_AXIS]).filter(|&b| b != a).map(|b| a / (a - b));
            [a, self.number(&[INVERSE_FLATTENING]).or(from_minor).unwrap_or_default()]
        });
        let by_code = self.code(ELLIPSOID).and_then(|code| match code {
            7001 => Some([6_377_563.396, 299.324_964_6]),
            7004 => Some([6_377_397.155, 299.152_812_8]),
            7008 => Some([6_378_206.4, 294.978_698_2]),
            7022 => Some([6_378_388.0, 297.0]),
            7024 => Some([6_378_245.0, 298.3]),
            _ => None,
        });
        Datum {
            code: self.code(GEOGRAPHIC_SYSTEM).or(by_datum).or_else(by_name),
            ellipsoid: spelled.or(by_code),
            shift: self.numbers(TO_WGS84).unwrap_or_default().to_vec(),
            prime_meridian: self.number(&[PRIME_MERIDIAN]).unwrap_or_default(),
        }
    }

    fn projection(&self) -> Result<Option<Projection>> {
        let unit = self.code(LINEAR_UNIT).and_then(unit).or(self.number(&[LINEAR_UNIT_SIZE])).unwrap_or(1.0);
        let spelled = |method| Projection {
            method,
            latitude: self.number(&LATITUDE),
            longitude: self.number(&LONGITUDE),
            parallels: PARALLELS.map(|key| self.number(&[key])),
            scale: self.number(&SCALE),
            azimuth: self.number(&[AZIMUTH]),
            grid_angle: self.number(&[GRID_ANGLE]),
            false_origin: [self.number(&EASTING), self.number(&NORTHING)],
            unit,
        };
        Ok(match (self.code(METHOD), self.code(CONVERSION)) {
            (Some(code), _) => Some(spelled(method(code)?)),
            (None, Some(utm @ (16001..=16060 | 16101..=16160))) => Some(Projection {
                longitude: Some(f64::from(utm % 100) * 6.0 - 183.0),
                scale: Some(0.9996),
                false_origin: [Some(500_000.0 / unit), (utm > 16100).then_some(10_000_000.0 / unit)],
                ..spelled(Method::TransverseMercator)
            }),
            _ => None,
        })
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

fn unit(code: u16) -> Option<f64> {
    match code {
        9001 => Some(1.0),
        9002 => Some(FOOT),
        9003 => Some(US_FOOT),
        9036 => Some(1000.0),
        1033 => Some(0.01),
        1025 => Some(0.001),
        _ => None,
    }
}

fn method(code: u16) -> Result<Method> {
    Ok(match code {
        1 => Method::TransverseMercator,
        3 => Method::ObliqueMercator { from_centre: false },
        5 | 9815 => Method::ObliqueMercator { from_centre: true },
        7 => Method::Mercator,
        8 | 9 => Method::LambertConformal,
        10 => Method::LambertAzimuthal,
        11 => Method::Albers,
        13 => Method::EquidistantConic,
        14 => Method::Stereographic,
        15 => Method::PolarStereographic,
        16 => Method::ObliqueStereographic,
        17 => Method::Equirectangular,
        18 => Method::Cassini,
        22 => Method::Polyconic,
        24 => Method::Sinusoidal,
        _ => bail!("its projection (GeoTIFF method {code}) is not supported"),
    })
}
