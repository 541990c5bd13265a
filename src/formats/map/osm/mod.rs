//! OpenStreetMap's nodes, ways and relations, as XML, PBF and Overpass JSON all hold them.

mod features;
pub mod overpass;
pub mod pbf;
mod relations;
pub mod xml;

use std::{fmt, sync::Arc};

use anyhow::Result;
use geo::Coord;
use rustc_hash::FxHashSet;

use super::{SkippedElement, Tags, data::tidied};
use crate::formats::geodesy::GeoBounds;

pub const OSM_CREDIT: &str = "© OpenStreetMap contributors (ODbL)";
const OFF_THE_EARTH: &str = "its position is missing or not on the Earth";

/// A node's longitude and latitude. In OpenStreetMap's own unit, so that every format gives the same coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    lat: i32,
    lon: i32,
}

impl Position {
    const PER_DEGREE: f64 = 1e7;

    pub(crate) fn new(lat: f64, lon: f64) -> Option<Self> {
        let fixed = |degrees: f64| (degrees * Self::PER_DEGREE + 0.5_f64.copysign(degrees)) as i32;
        (lat.abs() <= 90.0 && lon.abs() <= 180.0).then(|| Self { lat: fixed(lat), lon: fixed(lon) })
    }

    pub(crate) fn degrees(self) -> Coord {
        Coord { x: f64::from(self.lon) / Self::PER_DEGREE, y: f64::from(self.lat) / Self::PER_DEGREE }
    }
}

#[derive(Default)]
struct ElementHeader {
    id: i64,
    version: u32,
    deleted: bool,
    tags: Tags,
}

/// A point of a way: a node's id, or a position that the way carries itself.
#[derive(Clone, Copy)]
enum Vertex {
    Node(i64),
    At(Position),
    Missing,
}

impl Vertex {
    fn new(node: Option<i64>, at: Option<Position>) -> Self {
        at.map(Self::At).or(node.map(Self::Node)).unwrap_or(Self::Missing)
    }
}

/// A way or relation in a relation; nodes are of no use there.
struct Member {
    is_way: bool,
    id: i64,
    role: Role,
    /// From Overpass's `out geom`.
    vertices: Vec<Vertex>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Inner,
    Outer,
    /// Of a building.
    Part,
    Other,
}

impl Member {
    fn new(kind: &str, id: i64, role: &str, vertices: Vec<Vertex>) -> Option<Self> {
        let role = match role {
            "inner" => Role::Inner,
            "outer" | "outline" | "" => Role::Outer,
            "part" => Role::Part,
            _ => Role::Other,
        };
        matches!(kind, "way" | "relation").then_some(Self { is_way: kind == "way", id, role, vertices })
    }
}

/// The nodes, ways and relations of one file. In the file's order, repeats and deletions included.
#[derive(Default)]
pub(crate) struct Elements {
    nodes: Vec<(ElementHeader, Option<Position>)>,
    ways: Vec<(ElementHeader, Vec<Vertex>)>,
    relations: Vec<(ElementHeader, Vec<Member>)>,
    bounds: Option<GeoBounds>,
    /// Where the file names an owner other than OpenStreetMap.
    credit: Option<String>,
    skipped: Vec<SkippedElement>,
    warnings: Vec<String>,
}

impl Elements {
    fn count(&self) -> usize {
        self.nodes.len() + self.ways.len() + self.relations.len() + self.skipped.len()
    }

    fn append(&mut self, mut other: Self) {
        self.nodes.append(&mut other.nodes);
        self.ways.append(&mut other.ways);
        self.relations.append(&mut other.relations);
        self.skipped.append(&mut other.skipped);
    }

    /// West, south, east, north. JOSM writes a box for each download; some tools write the whole world for "unknown".
    fn declare_bounds(&mut self, edges: [Option<f64>; 4]) {
        let bounds = GeoBounds::try_from(edges.map(|edge| edge.unwrap_or(f64::NAN)));
        if let Some(new) = bounds.ok().filter(|bounds| bounds.east - bounds.west < 359.0) {
            self.bounds = Some(self.bounds.map_or(new, |old| old.union(new)));
        }
    }
}

/// Keeps one copy of each key and value.
#[derive(Default)]
struct StringInterner(FxHashSet<Arc<str>>);

impl StringInterner {
    fn add_tag(&mut self, tags: &mut Tags, key: &str, value: &str) {
        let value = tidied(value);
        if !value.is_empty() && !is_bookkeeping(key) {
            tags.0.push((self.share(key), self.share(&value)));
        }
    }

    fn share(&mut self, text: &str) -> Arc<str> {
        self.0.get(text).cloned().unwrap_or_else(|| {
            let word = Arc::<str>::from(text);
            self.0.insert(word.clone());
            word
        })
    }
}

/// Whether a key is about the mapping and not about the thing mapped.
fn is_bookkeeping(key: &str) -> bool {
    let family = key.split_once(':').map_or(key, |(family, _)| family);
    matches!(family, "source" | "created_by" | "note" | "fixme" | "FIXME" | "tiger" | "gnis" | "check_date" | "odbl")
}

/// Overpass's word, inside an answer that otherwise looks whole, that the query failed.
#[derive(Debug)]
pub struct OverpassRemark(pub String);

impl fmt::Display for OverpassRemark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Overpass sent only part of the map ({:?}); download it again, or ask for a smaller area", self.0)
    }
}

impl std::error::Error for OverpassRemark {}

pub(crate) fn check_remark(remark: &str) -> Result<()> {
    let lower = remark.to_lowercase();
    if ["error", "timed out", "timeout", "out of memory"].iter().any(|sign| lower.contains(sign)) {
        return Err(OverpassRemark(remark.trim().into()).into());
    }
    Ok(())
}
