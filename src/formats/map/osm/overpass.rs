//! The JSON of Overpass (`out body` and `out geom`) and of the OpenStreetMap API.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;
use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny},
};
use serde_json::{Map, Value, value::RawValue};

use super::{ElementHeader, Elements, Member, Position, StringInterner, Vertex};
use crate::formats::{
    limits,
    map::{SkippedElement, Tags, json::text_of},
    suggest,
    text::without_place,
};

type Kind = &'static str;

#[derive(Deserialize)]
struct Element {
    #[serde(rename = "type", deserialize_with = "kind")]
    kind: Kind,
    id: i64,
    #[serde(default)]
    version: u32,
    visible: Option<bool>,
    lat: Option<f64>,
    lon: Option<f64>,
    tags: Option<Map<String, Value>>,
    #[serde(default)]
    nodes: Vec<i64>,
    #[serde(default)]
    geometry: Vec<Option<Point>>,
    #[serde(default)]
    members: Vec<Membership>,
}

/// The type of an element, however its letters were typed.
fn kind<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Kind, D::Error> {
    const KINDS: [Kind; 5] = ["node", "way", "relation", "area", "count"];
    let typed = String::deserialize(deserializer)?;
    let plain = deunicode::deunicode(&typed);
    let kind = KINDS.into_iter().find(|kind| kind.eq_ignore_ascii_case(plain.trim().trim_end_matches('.')));
    kind.ok_or_else(|| D::Error::custom(format!("{typed:?} is not a type; {}", suggest::choice(&typed, &KINDS[..3]))))
}

#[derive(Deserialize)]
struct Point {
    lat: f64,
    lon: f64,
}

#[derive(Deserialize)]
struct Membership {
    #[serde(rename = "type", deserialize_with = "kind")]
    kind: Kind,
    #[serde(rename = "ref")]
    id: i64,
    #[serde(default)]
    role: String,
    #[serde(default)]
    geometry: Vec<Option<Point>>,
}

pub(crate) fn read(list: &[&RawValue], bounds: &Value) -> Result<Elements> {
    limits::check_elements(list.len())?;
    let mut elements = Elements::default();
    elements.declare_bounds(["minlon", "minlat", "maxlon", "maxlat"].map(|edge| bounds[edge].as_f64()));
    let batches: Vec<Elements> = list.par_chunks(8192).map(read_batch).collect();
    batches.into_iter().for_each(|batch| elements.append(batch));
    Ok(elements)
}

fn read_batch(list: &[&RawValue]) -> Elements {
    let (mut elements, mut words) = (Elements::default(), StringInterner::default());
    for text in list {
        match parse(text.get()) {
            Ok(element) => add(&mut elements, &mut words, element),
            Err(error) => {
                let element: Value = serde_json::from_str(text.get()).unwrap_or_default();
                let [kind, id] = ["type", "id"].map(|key| text_of(&element[key]).unwrap_or_else(|| "?".into()));
                elements.skipped.push(SkippedElement::new(format!("{kind}/{id}"), format!("it is malformed: {error}")));
            }
        }
    }
    elements
}

fn parse(text: &str) -> Result<Element> {
    let element: Element = serde_json::from_str(text).map_err(|error| anyhow!(without_place(&error)))?;
    // These keys may be absent, so a slip in one would pass. Most elements are bare nodes, with no object inside.
    let absent = [
        ("tags", element.tags.is_none() && text.rfind('{') != Some(0)),
        ("nodes", element.kind == "way" && element.nodes.is_empty() && element.geometry.is_empty()),
    ];
    for (meant, _) in absent.into_iter().filter(|&(_, is_absent)| is_absent) {
        let keys: HashMap<String, IgnoredAny> = serde_json::from_str(text)?;
        if let Some(key) = suggest::nearest(meant, keys.keys().map(String::as_str)).filter(|&key| key != meant) {
            bail!("it has {key:?}; did you mean `{meant}`?");
        }
    }
    Ok(element)
}

fn add(elements: &mut Elements, words: &mut StringInterner, element: Element) {
    let mut tags = Tags::default();
    for (key, value) in element.tags.iter().flatten() {
        words.add_tag(&mut tags, key, &text_of(value).unwrap_or_default());
    }
    let header =
        ElementHeader { id: element.id, version: element.version, deleted: element.visible == Some(false), tags };
    match element.kind {
        "node" => {
            let at = element.lat.zip(element.lon).and_then(|(lat, lon)| Position::new(lat, lon));
            elements.nodes.push((header, at));
        }
        "way" => elements.ways.push((header, vertices(&element.nodes, &element.geometry))),
        "relation" => {
            let members = element.members.iter().filter_map(|member| {
                Member::new(member.kind, member.id, &member.role, vertices(&[], &member.geometry))
            });
            elements.relations.push((header, members.collect()));
        }
        _ => {}
    }
}

/// `out geom` with a box gives null for each point outside it.
fn vertices(nodes: &[i64], geometry: &[Option<Point>]) -> Vec<Vertex> {
    let position = |index: usize| geometry.get(index)?.as_ref().and_then(|point| Position::new(point.lat, point.lon));
    (0..nodes.len().max(geometry.len())).map(|index| Vertex::new(nodes.get(index).copied(), position(index))).collect()
}
