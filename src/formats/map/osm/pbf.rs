//! OpenStreetMap PBF.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, anyhow, bail, ensure};
use osmpbf::{Blob, BlobDecode, BlobReader, Element, Info, PrimitiveBlock, RelMemberType};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{ElementHeader, Elements, Member, Position, StringInterner, Vertex};
use crate::formats::{guard::guarded, limits, map::Tags, unpack::DAMAGED};

const UNDERSTOOD: [&str; 4] = ["OsmSchema-V0.6", "DenseNodes", "HistoricalInformation", "LocationsOnWays"];
/// The elements after which writers begin another block.
const FULL_BLOCK: usize = 8000;

/// Shared by the threads, so that an oversized file is given up part way.
#[derive(Default)]
struct ElementCounter {
    elements: AtomicUsize,
    points: AtomicUsize,
}

pub(crate) fn read(mut bytes: &[u8]) -> Result<Elements> {
    let mut blobs = Vec::new();
    // One reader for them all would take a file cut inside a blob's length for a whole one.
    while !bytes.is_empty() {
        blobs.push(BlobReader::new(&mut bytes).next().and_then(Result::ok).ok_or_else(|| anyhow!(DAMAGED))?);
    }
    let tally = ElementCounter::default();
    let blocks: Vec<Elements> = blobs.par_iter().map(|blob| guarded(|| decode(blob, &tally))).collect::<Result<_>>()?;
    let ends_full = blocks.last().is_some_and(|block| block.count() == FULL_BLOCK);
    let mut elements = Elements { bounds: blocks.first().and_then(|header| header.bounds), ..Elements::default() };
    elements.nodes.reserve(blocks.iter().map(|block| block.nodes.len()).sum());
    blocks.into_iter().for_each(|block| elements.append(block));
    if elements.relations.is_empty() {
        check_ending(&mut elements, ends_full)?;
    }
    Ok(elements)
}

/// A PBF has no end mark. Nodes come first, then ways, then relations, so a file cut between two blocks shows only by
/// the untagged nodes or ways that nothing uses.
fn check_ending(elements: &mut Elements, ends_full: bool) -> Result<()> {
    let vertices = elements.ways.iter().flat_map(|(_, vertices)| vertices);
    let used: FxHashSet<i64> =
        vertices.filter_map(|vertex| if let Vertex::Node(id) = vertex { Some(*id) } else { None }).collect();
    let is_bare = |header: &ElementHeader| header.tags.0.is_empty() && !header.deleted;
    let unused = elements.nodes.iter().filter(|(node, _)| is_bare(node) && !used.contains(&node.id)).count();
    let all = elements.nodes.len();
    ensure!(all > 0 || !elements.ways.is_empty(), DAMAGED);
    ensure!(!(elements.ways.is_empty() && unused * 2 > all || ends_full && unused * 200 > all), DAMAGED);
    let bare_ways = elements.ways.iter().filter(|(way, _)| is_bare(way)).count();
    if bare_ways * 500 > elements.ways.len() {
        elements.warnings.push(format!(
            "the PBF has {bare_ways} untagged ways and no relations, so it may be cut off, and buildings with \
             courtyards may be missing; download or extract it again"
        ));
    }
    Ok(())
}

fn decode(blob: &Blob, tally: &ElementCounter) -> Result<Elements> {
    let mut elements = Elements::default();
    match blob.decode() {
        Ok(BlobDecode::OsmHeader(header)) => {
            if let Some(feature) = header.required_features().iter().find(|name| !UNDERSTOOD.contains(&name.as_str())) {
                bail!("this PBF needs the feature {feature:?}; rewrite it with `osmium cat FILE -o map.osm.pbf`");
            }
            if let Some(edges) = header.bbox() {
                let degrees = |edge: f64| Some((edge * Position::PER_DEGREE).round() / Position::PER_DEGREE);
                elements.declare_bounds([edges.left, edges.bottom, edges.right, edges.top].map(degrees));
            }
        }
        Ok(BlobDecode::OsmData(block)) => {
            tally.add(&block)?;
            let mut words = StringInterner::default();
            block.for_each_element(|element| add(&mut elements, &mut words, element));
        }
        Ok(BlobDecode::Unknown(_)) => {}
        Err(_) => bail!("{DAMAGED} (or, if it is packed with LZ4 or Zstandard, rewrite it with `osmium cat`)"),
    }
    Ok(elements)
}

impl ElementCounter {
    fn add(&self, block: &PrimitiveBlock) -> Result<()> {
        let (mut elements, mut points) = (0, 0);
        for group in block.groups() {
            elements += group.nodes().len() + group.dense_nodes().len() + group.ways().len() + group.relations().len();
            points += group.ways().map(|way| way.raw_refs().len()).sum::<usize>();
            points += group.relations().map(|relation| relation.members().len()).sum::<usize>();
        }
        limits::check_elements(self.elements.fetch_add(elements, Relaxed) + elements)?;
        limits::check_points(self.points.fetch_add(points, Relaxed) + points)
    }
}

fn add(elements: &mut Elements, words: &mut StringInterner, element: Element) {
    let mut header = |id, (version, deleted): (i32, bool), pairs: &mut dyn Iterator<Item = (&str, &str)>| {
        let mut tags = Tags::default();
        pairs.for_each(|(key, value)| words.add_tag(&mut tags, key, value));
        ElementHeader { id, version: version.max(0) as u32, deleted, tags }
    };
    let state = |info: Info| (info.version().unwrap_or_default(), info.deleted());
    match element {
        Element::DenseNode(node) => {
            let state = node.info().map_or((0, false), |info| (info.version(), info.deleted()));
            elements.nodes.push((header(node.id(), state, &mut node.tags()), Position::new(node.lat(), node.lon())));
        }
        Element::Node(node) => {
            let header = header(node.id(), state(node.info()), &mut node.tags());
            elements.nodes.push((header, Position::new(node.lat(), node.lon())));
        }
        Element::Way(way) => {
            let mut positions = way.node_locations().map(|at| Position::new(at.lat(), at.lon()));
            let vertices = way.refs().map(|node| Vertex::new(Some(node), positions.next().flatten())).collect();
            elements.ways.push((header(way.id(), state(way.info()), &mut way.tags()), vertices));
        }
        Element::Relation(relation) => {
            let members = relation.members().filter_map(|member| {
                let kind = match member.member_type {
                    RelMemberType::Node => "node",
                    RelMemberType::Way => "way",
                    RelMemberType::Relation => "relation",
                };
                Member::new(kind, member.member_id, member.role().unwrap_or_default(), Vec::new())
            });
            let header = header(relation.id(), state(relation.info()), &mut relation.tags());
            elements.relations.push((header, members.collect()));
        }
    }
}
