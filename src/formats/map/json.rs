//! Tells Overpass JSON from GeoJSON.

use anyhow::{Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    Contents, KINDS,
    data::tidied,
    geojson,
    osm::{self, overpass},
    register::Table,
    unread,
};
use crate::formats::unpack::DAMAGED;

/// Comes before each feature of a GeoJSON text sequence.
pub(crate) const RECORD_SEPARATOR: u8 = 0x1e;

/// Elements and features stay unparsed, so that a bad one spoils only itself.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonDocument<'a> {
    #[serde(borrow)]
    elements: Option<Vec<&'a RawValue>>,
    remark: Option<String>,
    bounds: Value,
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    features: Option<Vec<&'a RawValue>>,
    name: Value,
    crs: Value,
    #[serde(rename = "spatialReference")]
    esri_system: Value,
    attribution: Value,
    credit: Value,
    credits: Value,
    copyright: Value,
}

/// `stem` names the layer.
pub(crate) fn read(text: &str, stem: &str) -> Result<Contents> {
    let mut features = Vec::new();
    let (mut crs, mut credit, mut name) = (Value::Null, None, None);
    for record in text.split(char::from(RECORD_SEPARATOR)) {
        let mut documents = serde_json::Deserializer::from_str(record).into_iter::<JsonDocument>();
        let mut start = 0;
        while let Some(document) = documents.next() {
            let document = document.map_err(|error| malformed(error, record))?;
            osm::check_remark(document.remark.as_deref().unwrap_or_default())?;
            if let Some(elements) = &document.elements {
                return overpass::read(elements, &document.bounds)?.into_map().map(Contents::Osm);
            }
            ensure!(!document.kind.starts_with("CityJSON"), unread::CITY_JSON);
            if !document.esri_system.is_null() || document.kind == "Topology" {
                bail!("this is Esri JSON or TopoJSON; export it as GeoJSON, as with `ogr2ogr map.geojson FILE`");
            }
            match &document.features {
                Some(list) => features.extend(list.iter().map(|feature| feature.get())),
                None if geojson::is_one_feature(&document.kind) => {
                    features.push(&record[start..documents.byte_offset()]);
                }
                None => bail!("this JSON has neither `features` nor `elements`; {KINDS}"),
            }
            start = documents.byte_offset();
            credit = credit.or_else(|| document.credit());
            name = name.or_else(|| text_of(&document.name));
            if crs.is_null() {
                crs = document.crs;
            }
        }
    }
    let table = geojson::read(stem, &features, &crs, credit)?;
    Ok(Table { title: name.unwrap_or_default(), ..table }.into())
}

impl JsonDocument<'_> {
    fn credit(&self) -> Option<String> {
        [&self.attribution, &self.credit, &self.credits, &self.copyright].into_iter().find_map(|member| {
            let lines = member.as_array().map_or(std::slice::from_ref(member), Vec::as_slice);
            Some(lines.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
        })
    }
}

fn malformed(error: serde_json::Error, text: &str) -> anyhow::Error {
    if error.is_eof() || !text.trim_end().ends_with('}') {
        anyhow!("{DAMAGED} ({error})")
    } else {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        // Python writes these for missing numbers.
        let cure = match ["NaN", "Infinity"].into_iter().find(|word| rest.starts_with(word)) {
            Some(word) => format!("JSON has no `{word}`, so write `null` there"),
            None => "correct it or export it again".to_owned(),
        };
        anyhow!("this is not valid map JSON ({error}); {cure}")
    }
}

/// A property or tag as text; none for what is blank, null or nested.
pub(crate) fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(tidied(text).into_owned()).filter(|text| !text.is_empty()),
        Value::Bool(yes) => Some(if *yes { "yes" } else { "no" }.into()),
        // Databases write whole numbers as `3.0`.
        Value::Number(number) if number.is_f64() => number.as_f64().map(|number| number.to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
