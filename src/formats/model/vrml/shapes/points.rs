//! What faces and lines share: runs of indexed points, and the values that are bound to them.

use std::{borrow::Cow, ops::Range};

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::Mesher;
use crate::formats::model::{
    limits::MAX_COORDINATE,
    origin::origin_of,
    vrml::tree::{Node, colour},
};

pub(crate) const NONE: u32 = u32::MAX;

/// A face or a polyline.
pub(crate) struct IndexRun {
    start: u32,
    end: u32,
    /// Among all runs, including those that were dropped.
    number: u32,
}

impl IndexRun {
    /// In the list of indices.
    #[inline]
    pub(crate) fn slots(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The points that some runs use.
pub(crate) struct IndexedPoints {
    pub(crate) runs: Vec<IndexRun>,
    pub(crate) stated_runs: usize,
    pub(crate) positions: Vec<Vec3>,
    /// For each slot, an index into `positions`.
    pub(crate) corners: Vec<u32>,
}

impl IndexedPoints {
    /// Runs of fewer than `fewest` points are dropped.
    pub(crate) fn new(mesher: &mut Mesher, points: &[[f64; 3]], index: &[i32], fewest: usize) -> Self {
        // Many small sets may share one long list of points, and each must cost only its own size.
        let mut table = vec![NONE; if points.len() <= 8 * index.len() { points.len() } else { 0 }];
        let mut sparse = FxHashMap::default();
        let mut used = Vec::with_capacity(points.len().min(index.len()));
        let (mut runs, mut corners) = (Vec::with_capacity(index.len() / 4), vec![0; index.len()]);
        let (mut start, mut number) = (0, 0);
        for run in index.split(|&point| point < 0) {
            let slots = start..start + run.len();
            start = slots.end + 1;
            if run.iter().any(|&point| point as usize >= points.len()) {
                mesher.fault("faces or lines that name a point past the end of the list are left out");
            } else if run.len() >= fewest {
                for (corner, &point) in corners[slots.clone()].iter_mut().zip(run) {
                    let known = table.get_mut(point as usize).unwrap_or_else(|| sparse.entry(point).or_insert(NONE));
                    if *known == NONE {
                        *known = used.len() as u32;
                        used.push(point);
                    }
                    *corner = *known;
                }
                runs.push(IndexRun { start: slots.start as u32, end: slots.end as u32, number: number as u32 });
            }
            number += usize::from(!run.is_empty());
        }
        let positions = localised(mesher, used.iter().map(|&point| points[point as usize]));
        Self { runs, stated_runs: number, positions, corners }
    }
}

/// In single precision, about the mesher's offset.
pub(crate) fn localised(mesher: &mut Mesher, points: impl Iterator<Item = [f64; 3]> + Clone) -> Vec<Vec3> {
    let (points, most) = (points.map(DVec3::from), Vec3::splat(MAX_COORDINATE));
    let offset = *mesher.offset.get_or_insert_with(|| origin_of(points.clone()));
    points.map(|point| (point - offset).as_vec3().clamp(-most, most)).collect()
}

/// Colours, normals or texture coordinates.
pub(crate) struct AttributeBinding<'a, const N: usize> {
    values: &'a [[f64; N]],
    index: Cow<'a, [i32]>,
    per_vertex: bool,
}

impl<'a, const N: usize> AttributeBinding<'a, N> {
    /// None without values. Exporters state the wrong binding, so an index of the other shape decides it.
    pub(crate) fn new(
        values: &'a [[f64; N]],
        index: &'a [i32],
        per_vertex: bool,
        outline: &IndexedPoints,
    ) -> Option<Self> {
        values.first()?;
        let index = &index[..index.len().min(outline.corners.len())];
        let per_vertex = per_vertex && index.len() != outline.stated_runs;
        let mut index = Cow::from(index);
        if !per_vertex {
            let firsts: Vec<i32> = index.split(|&at| at < 0).filter_map(|run| run.first().copied()).collect();
            if firsts.len() >= outline.stated_runs {
                index = firsts.into();
            }
        }
        Some(Self { values, index, per_vertex })
    }

    /// Whether each point has one value, whichever face it is in.
    pub(crate) fn follows(&self, points: &[i32]) -> bool {
        self.per_vertex && (self.index.is_empty() || self.index == points)
    }

    /// The value at a slot that holds `point`; the last one, if the file has too few.
    #[inline]
    pub(crate) fn at(&self, run: &IndexRun, slot: usize, point: i32, short: &mut bool) -> [f64; N] {
        let (entry, unindexed) =
            if self.per_vertex { (slot, point as usize) } else { (run.number as usize, run.number as usize) };
        let at = if self.index.is_empty() { Some(unindexed) } else { self.index.get(entry).map(|&at| at as usize) };
        *at.and_then(|at| self.values.get(at)).unwrap_or_else(|| {
            *short = true;
            &self.values[self.values.len() - 1]
        })
    }
}

pub(crate) const TOO_FEW: &str =
    "there are too few colours, normals or texture coordinates, so the last one is repeated";

pub(crate) fn colours<'a>(
    node: &'a Node,
    nodes: &'a [Node],
    outline: &IndexedPoints,
) -> Option<AttributeBinding<'a, 3>> {
    let values = node.child("color", nodes).tuples("color");
    AttributeBinding::new(values, node.integers("colorIndex"), node.flag("colorPerVertex", true), outline)
}

#[inline]
pub(crate) fn bytes(channels: [f64; 3]) -> [u8; 4] {
    let scaled = colour(channels) * 255.0 + 0.5;
    [scaled.x as u8, scaled.y as u8, scaled.z as u8, u8::MAX]
}
