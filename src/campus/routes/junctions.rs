//! Joins ways that meet on the ground without sharing a point, as drawn paths and those of a GIS layer do.

use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;

use super::{
    candidates::{CandidateEdge, CandidateGraph},
    grid::SegmentGrid,
    line::approach,
};
use crate::campus::{Campus, plane::along_segment};

/// Metres short of another way's edge at which a way that stops still leads onto it.
const SHORTFALL: f32 = 1.0;
/// A stretch is short, so more crossings than this are copies of one way, which the first few already join.
const MOST_CROSSINGS: usize = 16;

/// Where two stretches of way meet: the index of each, and how far along it from 0 to 1.
type Junction = [(usize, f32); 2];

impl CandidateGraph {
    /// Splits the stretches where they meet. Only those of ways may have been added so far.
    pub(super) fn add_junctions(&mut self, campus: &Campus) {
        let (meetings, stretches) = (self.meetings(campus), std::mem::take(&mut self.pairs));
        let mut stops: Vec<(usize, f32, u32)> = Vec::new();
        for meeting in meetings {
            let [here, there] = meeting.map(|(stretch, share)| {
                let (CandidateEdge { nodes, .. }, [a, b]) = (stretches[stretch], self.line(stretches[stretch]));
                let at = a.lerp(b, share);
                nodes.into_iter().find(|&node| self.nodes[node as usize].xz().distance(at) < 0.05).unwrap_or_else(
                    || {
                        let node = self.node(campus.terrain.point(at), true);
                        stops.push((stretch, share, node));
                        node
                    },
                )
            });
            self.pair(here, there, stretches[meeting[0].0].way);
        }
        stops.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut stops = stops.into_iter().peekable();
        for (i, CandidateEdge { nodes: [mut last, end], way }) in stretches.into_iter().enumerate() {
            while let Some((_, _, node)) = stops.next_if(|stop| stop.0 == i) {
                self.pair(std::mem::replace(&mut last, node), node, way);
            }
            self.pair(last, end, way);
        }
    }

    fn line(&self, stretch: CandidateEdge) -> [Vec2; 2] {
        stretch.nodes.map(|node| self.nodes[node as usize].xz())
    }

    fn meetings(&self, campus: &Campus) -> Vec<Junction> {
        let way = |i: usize| &campus.ways[self.pairs[i].way as usize];
        let reach = |i: usize| way(i).width / 2.0 + SHORTFALL;
        let grid = SegmentGrid::new(campus.extent, (0..self.pairs.len()).map(|i| (self.line(self.pairs[i]), reach(i))));
        let mut degrees = vec![0_u32; self.nodes.len()];
        self.pairs.iter().flat_map(|pair| pair.nodes).for_each(|node| degrees[node as usize] += 1);
        let of_stretch = |i: usize| {
            let (CandidateEdge { nodes, way: own }, line) = (self.pairs[i], self.line(self.pairs[i]));
            let apart =
                |other: &CandidateEdge| other.way != own && !other.nodes.iter().any(|node| nodes.contains(node));
            let mut others: Vec<_> =
                grid.near(line, 0.0).filter(|&j| apart(&self.pairs[j]) && way(j).is_on_ground()).collect();
            others.sort_unstable();
            others.dedup();
            let crossings = others.iter().filter(|&&j| j > i).filter_map(|&j| {
                let other = self.line(self.pairs[j]);
                let (gap, share) = approach(line, other);
                (gap == 0.0).then(|| [(i, share), (j, along_segment(line[0].lerp(line[1], share), other))])
            });
            let mut meetings: Vec<Junction> = crossings.take(MOST_CROSSINGS).collect();
            for end in (0..2).filter(|&end| degrees[nodes[end] as usize] == 1) {
                let gaps = others.iter().map(|&j| (approach(self.line(self.pairs[j]), [line[end]; 2]), j));
                let nearest = gaps.filter(|&((gap, _), j)| gap < reach(j)).min_by(|a, b| a.0.0.total_cmp(&b.0.0));
                meetings.extend(nearest.map(|((_, share), j)| [(i, end as f32), (j, share)]));
            }
            meetings
        };
        (0..self.pairs.len()).into_par_iter().filter(|&i| way(i).is_on_ground()).flat_map_iter(of_stretch).collect()
    }
}
