//! The JSON of Overpass (`out body` and `out geom`) and of the OpenStreetMap API.

use std::borrow::Cow;

use anyhow::Result;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

use super::{Elements, Header, Member, Position, Vertex, Words};
use crate::formats::{
    limits,
    map::{Skipped, Tags, json::text_of},
};

#[derive(Deserialize)]
struct Element<'a> {
    #[serde(rename = "type", borrow)]
    kind: Cow<'a, str>,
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

#[derive(Deserialize)]
struct Point {
    lat: f64,
    lon: f64,
}

#[derive(Deserialize)]
struct Membership {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "ref")]
    id: i64,
    #[serde(default)]
    role: String,
    #[serde(default)]
    geometry: Vec<Option<Point>>,
}

pub fn read(list: &[&RawValue], bounds: &Value) -> Result<Elements> {
    limits::check_elements(list.len())?;
    let mut elements = Elements::default();
    elements.declare_bounds(["minlon", "minlat", "maxlon", "maxlat"].map(|edge| bounds[edge].as_f64()));
    let batches: Vec<Elements> = list.par_chunks(8192).map(read_batch).collect();
    batches.into_iter().for_each(|batch| elements.append(batch));
    Ok(elements)
}

fn read_batch(list: &[&RawValue]) -> Elements {
    let (mut elements, mut words) = (Elements::default(), Words::default());
    for text in list {
        match serde_json::from_str(text.get()) {
            Ok(element) => add(&mut elements, &mut words, element),
            Err(error) => {
                let element: Value = serde_json::from_str(text.get()).unwrap_or_default();
                let [kind, id] = ["type", "id"].map(|key| text_of(&element[key]).unwrap_or_else(|| "?".into()));
                elements.skipped.push(Skipped::new(format!("{kind}/{id}"), format!("it is malformed: {error}")));
            }
        }
    }
    elements
}

fn add(elements: &mut Elements, words: &mut Words, element: Element) {
    let mut tags = Tags::default();
    for (key, value) in element.tags.iter().flatten() {
        words.add_tag(&mut tags, key, &text_of(value).unwrap_or_default());
    }
    let header = Header { id: element.id, version: element.version, deleted: element.visible == Some(false), tags };
    match &*element.kind {
        "node" => {
            let at = element.lat.zip(element.lon).and_then(|(lat, lon)| Position::new(lat, lon));
            elements.nodes.push((header, at));
        }
        "way" => elements.ways.push((header, vertices(&element.nodes, &element.geometry))),
        "relation" => {
            let members = element.members.iter().filter_map(|member| {
                Member::new(&member.kind, member.id, &member.role, vertices(&[], &member.geometry))
            });
            elements.relations.push((header, members.collect()));
        }
        "area" | "count" => {}
        kind => elements
            .skipped
            .push(Skipped::new(format!("{}/{}", kind.escape_debug(), element.id), "it is not a node, way or relation")),
    }
}

/// `out geom` with a box gives null for each point outside it.
fn vertices(nodes: &[i64], geometry: &[Option<Point>]) -> Vec<Vertex> {
    let position = |index: usize| geometry.get(index)?.as_ref().and_then(|point| Position::new(point.lat, point.lon));
    (0..nodes.len().max(geometry.len())).map(|index| Vertex::new(nodes.get(index).copied(), position(index))).collect()
}
