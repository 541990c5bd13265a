//! From nodes, ways and relations to features with coordinates.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{ElementHeader, Elements, OFF_THE_EARTH, OSM_CREDIT, Position, Vertex, relations};
use crate::formats::{
    limits,
    map::{
        Feature, MapData, Shape, SkippedElement, Tags,
        rings::{Polyline, area, cut, fill, is_closed, line, touches_itself},
    },
};

/// A feature, or why its element was left out.
pub(crate) type FeatureResult = Result<Feature, SkippedElement>;

/// Where each node lies, by its id.
pub(crate) struct NodePositions(FxHashMap<i64, Position>);

/// What the file holds of a way.
pub(crate) struct WayGeometry {
    pub(crate) runs: Vec<Polyline>,
    pub(crate) whole: bool,
}

impl Elements {
    pub(crate) fn into_map(mut self) -> Result<MapData> {
        keep_latest(&mut self.nodes);
        keep_latest(&mut self.ways);
        keep_latest(&mut self.relations);
        let vertices = || self.ways.iter().flat_map(|(_, vertices)| vertices);
        limits::check_points(vertices().count())?;
        ensure!(
            self.ways.is_empty() || !self.nodes.is_empty() || vertices().any(|vertex| matches!(vertex, Vertex::At(_))),
            "the map has ways but none of their nodes; export it again with them (in Overpass, end with `out geom;`)"
        );
        if let Some(SkippedElement { id, reason }) = self.skipped.first() {
            let (count, id) = (self.skipped.len(), id.escape_debug());
            self.warnings.push(format!("{count} of the map's elements cannot be read; the first is {id}: {reason}"));
        }
        // Editors give negative ids to what has never been in OpenStreetMap.
        let last_ids = [last_id(&self.nodes), last_id(&self.ways), last_id(&self.relations)];
        let credit = self.credit.or_else(|| last_ids.iter().any(|&id| id > 0).then(|| OSM_CREDIT.into()));

        let mut nodes = NodePositions(FxHashMap::with_capacity_and_hasher(self.nodes.len(), Default::default()));
        let mut points = Vec::new();
        for (ElementHeader { id, tags, .. }, at) in self.nodes {
            nodes.0.extend(at.map(|at| (id, at)));
            if at.is_none() || is_of_use(&tags) {
                let shape = at.map(|at| Shape::Point(at.degrees())).ok_or(OFF_THE_EARTH);
                points.push(outcome(format!("node/{id}"), tags, shape));
            }
        }
        let areas = relations::assemble(&self.relations, &self.ways, &nodes)?;
        let lines: Vec<FeatureResult> = (self.ways.into_par_iter())
            .filter(|(way, _)| is_of_use(&way.tags) && !areas.absorbed_ways.contains(&way.id))
            .map(|(way, vertices)| {
                let shape = nodes.trace(&vertices).shape(&way.tags);
                outcome(format!("way/{}", way.id), way.tags, shape)
            })
            .collect();

        let mut map = MapData {
            bounds: self.bounds,
            features: Vec::new(),
            skipped: self.skipped,
            warnings: self.warnings,
            credit,
        };
        for outcome in points.into_iter().chain(lines).chain(areas.outcomes) {
            match outcome {
                Ok(feature) => map.features.push(feature),
                Err(skipped) => map.skipped.push(skipped),
            }
        }
        Ok(map)
    }
}

pub(crate) fn outcome(id: String, tags: Tags, shape: Result<Shape, &str>) -> FeatureResult {
    match shape {
        Ok(shape) => Ok(Feature { id, tags, shape }),
        Err(reason) => Err(SkippedElement::new(id, reason)),
    }
}

/// False for what has no tags, and for borders, which can be huge and cannot be seen.
pub(crate) fn is_of_use(tags: &Tags) -> bool {
    const VISIBLE: [&str; 8] =
        ["highway", "building", "barrier", "natural", "waterway", "leisure", "landuse", "amenity"];
    tags.iter().any(|(key, _)| key != "type") && (!tags.has("boundary") || VISIBLE.iter().any(|key| tags.has(key)))
}

/// False for a road, fence or shore that only happens to bound the area.
pub(crate) fn describes_area(tags: &Tags) -> bool {
    const AREAS: [&str; 6] = ["building", "building:part", "landuse", "leisure", "amenity", "water"];
    let natural = tags.get("natural").is_some_and(|kind| !["coastline", "cliff", "tree_row"].contains(&kind));
    natural || tags.has("area") || tags.is("waterway", "riverbank") || AREAS.iter().any(|key| tags.has(key))
}

/// Sorts by id and keeps one of each: the highest version, then one with tags (Overpass repeats some without).
fn keep_latest<T>(elements: &mut Vec<(ElementHeader, T)>) {
    if !elements.is_sorted_by(|(a, _), (b, _)| a.id < b.id) {
        elements.sort_by_key(|(header, _)| (header.id, header.version, header.deleted, !header.tags.0.is_empty()));
        elements.dedup_by(|later, kept| {
            let repeated = later.0.id == kept.0.id;
            if repeated {
                std::mem::swap(later, kept);
            }
            repeated
        });
    }
    elements.retain(|(header, _)| !header.deleted);
}

fn last_id<T>(elements: &[(ElementHeader, T)]) -> i64 {
    elements.last().map_or(0, |(header, _)| header.id)
}

impl NodePositions {
    pub(crate) fn trace(&self, vertices: &[Vertex]) -> WayGeometry {
        let (mut runs, mut run) = (Vec::new(), Vec::with_capacity(vertices.len()));
        for vertex in vertices {
            let at = match vertex {
                Vertex::Node(id) => self.0.get(id),
                Vertex::At(at) => Some(at),
                Vertex::Missing => None,
            };
            match at {
                Some(at) if run.last() == Some(at) => {}
                Some(at) => run.push(*at),
                None => runs.push(std::mem::take(&mut run)),
            }
        }
        let whole = runs.is_empty();
        // A closed way that starts inside the extract comes back to its first run.
        if let Some(first) = runs.first_mut().filter(|first| !run.is_empty() && first.first() == run.last()) {
            run.extend(std::mem::take(first).into_iter().skip(1));
        }
        runs.push(run);
        runs.retain(|run| run.len() > 1);
        WayGeometry { runs, whole }
    }
}

impl WayGeometry {
    fn shape(self, tags: &Tags) -> Result<Shape, &'static str> {
        match (&self.runs[..], self.whole) {
            ([], true) => Err("it has fewer than two distinct points"),
            ([], false) => Err("too few of its nodes are in the file"),
            // One way can draw a courtyard, by going in along an edge and coming back out along it.
            ([run], true) if is_closed(run) && touches_itself(run) && describes_area(tags) => area(fill(&self.runs)),
            ([run], true) => Ok(Shape::Line(line(run))),
            (runs, _) => Ok(cut(runs)),
        }
    }
}
