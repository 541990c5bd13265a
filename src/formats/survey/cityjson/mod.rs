//! The buildings of a city model in CityJSON or CityJSONSeq.

mod faces;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use self::faces::Geometry;
pub use self::faces::{Face, FaceKind};
use super::Unnamed;
use crate::formats::{
    crs::Crs,
    geodesy::GeoBounds,
    limits::{self, CROP_CITY, MAX_BUILDING_CORNERS},
    map::SkippedElement,
    text, unpack,
};

/// The attributes that are read, each with its OpenStreetMap key.
const ATTRIBUTES: [(&str, &str); 6] = [
    ("name", "name"),
    ("storeysAboveGround", "building:levels"),
    ("b3_bouwlagen", "building:levels"),
    ("yearOfConstruction", "start_date"),
    ("dateOfConstruction", "start_date"),
    ("oorspronkelijkbouwjaar", "start_date"),
];

/// A file's buildings, and those that cannot be used.
#[derive(Debug, Default)]
pub struct CityModel {
    pub buildings: Vec<CityBuilding>,
    pub skipped: Vec<SkippedElement>,
    /// A warning, if its system was assumed.
    pub assumption: Option<String>,
}

/// A building with all its parts, at the finest level of detail that it has.
#[derive(Debug)]
pub struct CityBuilding {
    pub id: String,
    pub tags: BTreeMap<&'static str, String>,
    pub faces: Vec<Face>,
}

impl CityBuilding {
    pub(crate) fn bounds(&self) -> GeoBounds {
        let corners = self.faces.iter().flat_map(|face| &face.rings[0]);
        let boxes = corners.map(|at| GeoBounds { west: at.x, south: at.y, east: at.x, north: at.y });
        boxes.reduce(GeoBounds::union).unwrap_or(GeoBounds { west: 0.0, south: 0.0, east: 0.0, north: 0.0 })
    }
}

/// A whole CityJSON file, or one line of a sequence.
#[derive(Deserialize)]
struct Record<'a> {
    #[serde(rename = "CityObjects", borrow)]
    objects: BTreeMap<String, Object<'a>>,
    vertices: Vec<DVec3>,
    transform: Option<Transform>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Clone, Copy, Deserialize)]
struct Transform {
    scale: DVec3,
    translate: DVec3,
}

#[derive(Deserialize)]
struct Object<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    attributes: Option<&'a RawValue>,
    #[serde(default)]
    children: Vec<String>,
    #[serde(default, borrow)]
    geometry: Vec<Geometry<'a>>,
}

pub fn read(bytes: &[u8], unnamed: &Unnamed) -> Result<CityModel> {
    let unpacked = unpack::is_stream(bytes).then(|| unpack::stream(bytes, CROP_CITY)).transpose()?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    ensure!(
        bytes.len() as u64 <= limits::MAX_CITY_BYTES,
        "the city model is past the limit of {} MiB; {CROP_CITY}",
        limits::MAX_CITY_BYTES >> 20
    );
    let text = text::decode(bytes)?;
    let (mut model, mut first) = (CityModel::default(), None);
    for record in serde_json::Deserializer::from_str(&text).into_iter::<Record>() {
        let record = record.context("the city model is cut off or damaged; download or export it again")?;
        let (crs, transform) = match &first {
            Some(first) => first,
            None => {
                let named = record.metadata["referenceSystem"].as_str().map(Crs::from_text);
                let transform = record.transform.unwrap_or(Transform { scale: DVec3::ONE, translate: DVec3::ZERO });
                // The first line of a sequence has no vertices, but its offset lies by them.
                let point =
                    record.vertices.first().map_or(DVec3::ZERO, |&own| own * transform.scale) + transform.translate;
                let crs;
                (crs, model.assumption) = unnamed.system(named, [point.truncate(); 2])?;
                &*first.insert((crs, transform))
            }
        };
        let place = |index: usize| {
            let point = *record.vertices.get(index).context("a face names a vertex that is not there")?;
            let point = point * transform.scale + transform.translate;
            let at = crs.unproject(point.truncate()).context("it does not lie on the Earth in the file's system")?;
            let height = point.z * super::height_unit(crs);
            ensure!((-500.0..10_000.0).contains(&height), "its heights are impossible");
            Ok(DVec3::new(at.lon, at.lat, height))
        };
        // Each object is used once, so that children which lead round in a circle come to an end.
        let mut used = BTreeSet::new();
        for (id, object) in record.objects.iter().filter(|(_, object)| object.kind == "Building") {
            let family = family(id, &record.objects, &mut used);
            match faces::of(&family, MAX_BUILDING_CORNERS, &place) {
                Ok(faces) => model.buildings.push(CityBuilding { id: id.clone(), tags: tags(object), faces }),
                Err(reason) => model.skipped.push(SkippedElement::new(id, reason.to_string())),
            }
        }
    }
    match (&model.buildings[..], &model.skipped[..]) {
        ([], []) => bail!("the city model has no buildings"),
        ([], [first, ..]) => {
            bail!("no building of the city model can be used; for example, {}: {}", first.id, first.reason)
        }
        _ => Ok(model),
    }
}

/// The geometries of a building and of each of its outer parts.
fn family<'a>(
    id: &'a str,
    objects: &'a BTreeMap<String, Object<'a>>,
    used: &mut BTreeSet<&'a str>,
) -> Vec<&'a [Geometry<'a>]> {
    let (mut found, mut waiting) = (Vec::new(), vec![id]);
    while let Some(next) = waiting.pop() {
        let is_own = |object: &&Object| next == id || matches!(&*object.kind, "BuildingPart" | "BuildingInstallation");
        if let Some(object) = objects.get(next).filter(is_own).filter(|_| used.insert(next)) {
            found.push(&object.geometry[..]);
            waiting.extend(object.children.iter().map(String::as_str));
        }
    }
    found
}

fn tags(object: &Object) -> BTreeMap<&'static str, String> {
    let attributes: Value = object.attributes.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default();
    let tag = |(attribute, key): (&str, &'static str)| match &attributes[attribute] {
        Value::String(text) => Some((key, text.clone())),
        Value::Number(number) => Some((key, number.to_string())),
        _ => None,
    };
    ATTRIBUTES.into_iter().filter_map(tag).collect()
}
