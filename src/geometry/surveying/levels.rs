//! Divides a roof's heights into levels that are a storey or more apart where they meet.

use std::collections::{BTreeMap, VecDeque};

use crate::campus::Terrain;

/// Metres. Regions merge across ever greater steps, up to about a storey, so that the gentlest joins are made first.
const STEPS: [f32; 4] = [0.6, 1.2, 1.8, 2.5];
/// Square metres of the smallest level; anything less is a chimney or noise.
const SMALLEST: f32 = 4.0;
const NONE: usize = usize::MAX;

/// The level of each sample.
pub(super) struct Levels {
    /// From 0 for the largest; out of range for a sample that is not inside.
    pub(super) of: Vec<usize>,
    pub(super) count: usize,
    /// Whether a sample is of something small that stands a storey off its level.
    pub(super) is_stray: Vec<bool>,
}

pub(super) fn find(heights: &Terrain, inside: &[usize]) -> Levels {
    let z = filled(heights, inside);
    let inside = Vec::from_iter(inside.iter().copied().filter(|&i| !z[i].is_nan()));
    let pairs = inside.iter().flat_map(|&i| heights.beside(i).filter(move |&j| j > i).map(move |j| (i, j)));
    let mut joins = Vec::from_iter(pairs.map(|(i, j)| (i, j, (z[i] - z[j]).abs())).filter(|join| !join.2.is_nan()));
    let mut regions = Regions { parents: (0..z.len()).collect(), sizes: vec![1; z.len()] };
    for &(i, j, _) in joins.iter().filter(|join| join.2 < 0.3) {
        regions.merge(i, j);
    }
    // A steep slope falls farther across a larger cell.
    let slack = (heights.cell - 0.5).max(0.0) * 0.3;
    for most in STEPS {
        while regions.merge_across(&mut joins, most + slack) {}
    }

    // A strip along a wall is a neighbour's roof, seen through an outline that is a little out.
    let before = Vec::from_iter((0..z.len()).map(|i| regions.root(i)));
    let mut cores = vec![0_u32; z.len()];
    for &i in inside.iter().filter(|&&i| heights.beside(i).all(|j| before[j] == before[i])) {
        cores[before[i]] += 1;
    }
    let is_level = Vec::from_iter((0..z.len()).map(|root| {
        let size = regions.sizes[root] as f32;
        size * heights.cell * heights.cell >= SMALLEST && cores[root] as f32 >= 0.2 * size
    }));
    let largest = inside.iter().map(|&i| before[i]).max_by_key(|&root| regions.sizes[root]);
    let is_level = |root: usize| is_level[root] || Some(root) == largest;
    let mut roots = Vec::from_iter(inside.iter().copied().filter(|&i| before[i] == i && is_level(i)));
    roots.sort_by_key(|&root| std::cmp::Reverse(regions.sizes[root]));
    let numbers = BTreeMap::from_iter(roots.iter().copied().zip(0..));
    let mut of = Vec::from_iter(before.iter().map(|root| numbers.get(root).copied().unwrap_or(NONE)));
    let is_stray = Vec::from_iter(of.iter().map(|&level| level == NONE));
    spread(heights, &inside, &mut of, |&level| level == NONE);
    Levels { of, count: roots.len(), is_stray }
}

/// The heights inside, with each gap given the nearest one.
fn filled(heights: &Terrain, inside: &[usize]) -> Vec<f32> {
    let mut z = vec![f32::NAN; heights.heights.len()];
    inside.iter().for_each(|&i| z[i] = heights.heights[i]);
    spread(heights, inside, &mut z, |z| z.is_nan());
    z
}

/// Gives each gap that is inside the value of the nearest sample that has one.
fn spread<T: Copy>(grid: &Terrain, inside: &[usize], values: &mut [T], is_gap: impl Fn(&T) -> bool) {
    let mut is_open = vec![false; values.len()];
    inside.iter().for_each(|&i| is_open[i] = is_gap(&values[i]));
    let mut waiting = VecDeque::from_iter(inside.iter().copied().filter(|&i| !is_open[i]));
    while let Some(i) = waiting.pop_front() {
        for j in grid.beside(i) {
            if std::mem::take(&mut is_open[j]) {
                values[j] = values[i];
                waiting.push_back(j);
            }
        }
    }
}

/// Disjoint sets of samples.
struct Regions {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

impl Regions {
    fn root(&mut self, mut i: usize) -> usize {
        while self.parents[i] != i {
            self.parents[i] = self.parents[self.parents[i]];
            i = self.parents[i];
        }
        i
    }

    /// The roots of two samples, that of the smaller region first.
    fn ordered(&mut self, i: usize, j: usize) -> (usize, usize) {
        let (a, b) = (self.root(i), self.root(j));
        if (self.sizes[a], a) < (self.sizes[b], b) { (a, b) } else { (b, a) }
    }

    fn merge(&mut self, i: usize, j: usize) {
        let (small, large) = self.ordered(i, j);
        if small != large {
            self.parents[small] = large;
            self.sizes[large] += self.sizes[small];
        }
    }

    /// Joins each region to the larger neighbour with the least mean step between them, if that is below `most`, and
    /// tells whether any was joined. As it joins only one, a ledge half way up a wall does not tie two levels together.
    fn merge_across(&mut self, joins: &mut Vec<(usize, usize, f32)>, most: f32) -> bool {
        joins.iter_mut().for_each(|join| (join.0, join.1) = self.ordered(join.0, join.1));
        joins.retain(|join| join.0 != join.1);
        joins.sort_unstable_by_key(|join| (join.0, join.1));
        let mut has_merged = false;
        for own in joins.chunk_by(|a, b| a.0 == b.0) {
            let borders = own.chunk_by(|a, b| a.1 == b.1);
            let steps = borders.map(|all| (all[0].1, all.iter().map(|join| join.2).sum::<f32>() / all.len() as f32));
            if let Some((other, _)) = steps.filter(|(_, step)| *step < most).min_by(|a, b| a.1.total_cmp(&b.1)) {
                self.merge(own[0].0, other);
                has_merged = true;
            }
        }
        has_merged
    }
}
