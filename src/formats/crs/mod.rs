//! Coordinate reference systems, and the way between each and WGS 84.

mod datum;
mod epsg;
mod projection;
mod wkt;

use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
pub(crate) use datum::Datum;
use datum::{DatumShift, needs_no_shift};
pub use epsg::EPSG;
use glam::DVec2;
use proj4rs::{Proj, adaptors::transform_xy};
pub(crate) use projection::{Projection, ProjectionMethod};

use super::geodesy::LatLon;

pub(crate) const US_FOOT: f64 = 1200.0 / 3937.0;
pub(crate) const DEGREE: f64 = std::f64::consts::PI / 180.0;
const NAD27: u16 = 6267;
/// Degrees outside its area at which a datum shift is still used without a word.
const SHIFT_REACH: f64 = 1.0;
/// The systems in which surveys publish grids with no `.prj`, besides UTM: those of Britain, Ireland, France,
/// Switzerland (two), the Netherlands, Belgium, Poland, Sweden, Finland and New Zealand.
const NATIONAL_GRIDS: [u16; 11] = [27700, 2157, 2154, 2056, 21781, 28992, 31370, 2180, 3006, 3067, 2193];
/// Metres from the map within which a system must put a file to be believed.
const NEAR: f64 = 20_000.0;

static WGS84: LazyLock<Proj> = LazyLock::new(|| proj("+proj=longlat +datum=WGS84").expect("it is built in"));

/// A coordinate reference system, ready to convert to and from WGS 84.
#[derive(Clone, Debug)]
pub struct Crs {
    /// Between metres or radians here, and radians from Greenwich on the same datum.
    projection: Proj,
    shifts: Vec<DatumShift>,
    /// Metres or radians in one of this system's units.
    scale: f64,
    /// Metres in a unit of height, where the system says; negative for depths.
    pub vertical_unit: Option<f64>,
}

impl Crs {
    pub(crate) fn wgs84() -> Self {
        Self { projection: WGS84.clone(), shifts: Vec::new(), scale: DEGREE, vertical_unit: None }
    }

    pub fn from_epsg(code: u16) -> Result<Self> {
        if code == 4326 {
            return Ok(Self::wgs84());
        } else if let Some([horizontal, vertical]) = EPSG.compounds.get(&code) {
            return Ok(Self { vertical_unit: EPSG.heights.get(vertical).copied(), ..Self::from_epsg(*horizontal)? });
        }
        let system = EPSG.systems.get(&code).with_context(|| format!("the system EPSG:{code} is not known here"))?;
        let projection = system.projection.map(Projection::of_code).transpose();
        projection
            .and_then(|projection| Self::from_parts(&Datum::from_code(system.datum), projection, system.unit))
            .map_err(|error| anyhow!("EPSG:{code} cannot be placed: {error}"))
    }

    /// WKT, a PROJ string, or a name that ends in an EPSG code, or in two as `2285+6360`.
    pub fn from_text(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.contains('[') {
            return wkt::read(text);
        } else if text.starts_with('+') {
            return Self::from_proj(text);
        }
        let mut codes = text.split('+').map(|name| match name.rsplit([':', '/']).next()?.trim() {
            "900913" | "102100" | "102113" => Some(3857),
            code => code.parse().ok(),
        });
        let start: String = text.chars().take(60).collect();
        let code = codes.next().flatten().with_context(|| format!("{start:?} is neither WKT nor an EPSG code"))?;
        let mut crs = Self::from_epsg(code)?;
        crs.vertical_unit = codes.next().and_then(|code| EPSG.heights.get(&code?).copied()).or(crs.vertical_unit);
        Ok(crs)
    }

    /// The UTM zone or national grid, with its code, that puts the box from `min` to `max` by `centre`.
    pub(crate) fn guess(centre: LatLon, min: DVec2, max: DVec2) -> Option<(u16, Self)> {
        let zone = ((centre.lon + 180.0) / 6.0) as u16;
        let utm = [0, 59, 1].map(|step| if centre.lat < 0.0 { 32701 } else { 32601 } + (zone % 60 + step) % 60);
        let distances = utm.into_iter().chain(NATIONAL_GRIDS).filter_map(|code| {
            let crs = Self::from_epsg(code).ok()?;
            let point = crs.project(centre)?;
            Some((point.distance(point.min(max).max(min)), code, crs))
        });
        let (distance, code, crs) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (distance < NEAR).then_some((code, crs))
    }

    /// `projection` is a PROJ string without an ellipsoid. `unit` is in metres, or without one in radians.
    pub(crate) fn from_parts(datum: &Datum, projection: Option<&str>, unit: f64) -> Result<Self> {
        let (ellipsoid, meridian, shifts) = datum.resolve()?;
        let projection = proj(&format!("{} {ellipsoid} +pm={meridian}", projection.unwrap_or("+proj=longlat")))?;
        Ok(Self { projection, shifts, scale: unit, vertical_unit: None })
    }

    /// The string's own `+towgs84` or `+datum` is followed, but not its grid files.
    fn from_proj(definition: &str) -> Result<Self> {
        let terms = definition.split_whitespace().filter(|term| !term.contains("grids=") || term.ends_with("=@null"));
        let definition = terms.collect::<Vec<_>>().join(" ");
        let projection = proj(&definition.replace("+datum=NAD27", "+ellps=clrk66"))?;
        ensure!(!projection.is_geocent() && projection.has_inverse(), "the coordinate system is not one for maps");
        let shifts = match ["+towgs84", "+datum=NAD27", "+datum"].map(|term| definition.contains(term)) {
            [false, true, _] => Datum::from_code(NAD27).resolve()?.2,
            [false, _, false] => Vec::new(),
            _ => vec![DatumShift::none()],
        };
        let vertical_unit = Some(projection.vto_meter()).filter(|&unit| unit != 1.0);
        Ok(Self { scale: if projection.is_latlong() { DEGREE } else { 1.0 }, projection, shifts, vertical_unit })
    }

    /// What is taken for granted about the datum at a place.
    pub fn assumption(&self, at: LatLon) -> Option<String> {
        let degrees = DVec2::new(at.lon, at.lat);
        let assumption = if needs_no_shift(self.projection.ellipse_parameters().into()) {
            return None;
        } else if self.shifts.is_empty() {
            "it names an old ellipsoid but no known datum, so it is not shifted and may lie hundreds of metres out; \
             give it its EPSG code, as with `gdal_edit -a_srs EPSG:ITS_CODE FILE`"
        } else if self.shift_at(degrees)?.distance(degrees) > SHIFT_REACH {
            "its datum has no published shift for this region, so the nearest is used and it may lie tens of metres out"
        } else {
            return None;
        };
        Some(assumption.into())
    }

    /// Metres in a unit of x and y; none for degrees.
    pub fn unit(&self) -> Option<f64> {
        (!self.projection.is_latlong()).then(|| self.projection.to_meter() * self.scale)
    }

    /// The same projection, measured in units of so many metres.
    pub(crate) fn in_unit(self, metres: f64) -> Self {
        Self { scale: self.unit().map_or(self.scale, |unit| self.scale * metres / unit), ..self }
    }

    pub fn unproject(&self, point: DVec2) -> Option<LatLon> {
        let local = convert(&self.projection, &WGS84, point * self.scale)?;
        let DVec2 { x, y } = convert(self.datum_at(local / DEGREE), &WGS84, local)?;
        LatLon::try_from([y.to_degrees(), x.to_degrees()]).ok()
    }

    pub fn project(&self, at: LatLon) -> Option<DVec2> {
        self.project_beside(at, at)
    }

    /// With the datum shift that holds at `neighbour`, so that there is no step between the two.
    pub(crate) fn project_beside(&self, at: LatLon, neighbour: LatLon) -> Option<DVec2> {
        let datum = self.datum_at(DVec2::new(neighbour.lon, neighbour.lat));
        let local = convert(&WGS84, datum, DVec2::new(at.lon, at.lat) * DEGREE)?;
        Some(convert(&WGS84, &self.projection, local)? / self.scale)
    }

    /// The best that covers the place, or else the nearest.
    fn shift_at(&self, degrees: DVec2) -> Option<&DatumShift> {
        self.shifts.iter().min_by(|a, b| a.distance(degrees).total_cmp(&b.distance(degrees)))
    }

    fn datum_at(&self, degrees: DVec2) -> &Proj {
        self.shift_at(degrees).map_or(&WGS84, |shift| &shift.degrees)
    }
}

fn convert(from: &Proj, to: &Proj, point: DVec2) -> Option<DVec2> {
    let sane = |point: &DVec2| point.abs().cmplt(DVec2::splat(1e9)).all();
    Some(point).filter(sane).and_then(|point| Some(transform_xy(from, to, point.x, point.y).ok()?.into())).filter(sane)
}

fn proj(definition: &str) -> Result<Proj> {
    Proj::from_proj_string(definition).map_err(|error| anyhow!("the projection {definition:?} is not usable: {error}"))
}
