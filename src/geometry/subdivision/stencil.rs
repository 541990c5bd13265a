//! The edges of a set of triangles, and the weights that Loop's rules give to the points round them.

use std::ops::{Add, Mul};

const NONE: u32 = u32::MAX;
const MANY: u32 = u32::MAX - 1;

pub struct Stencil {
    /// Each edge's points, the lower first. Edges are in the order of their lower points.
    pub ends: Vec<[u32; 2]>,
    /// For each corner of each triangle, the edge to the next corner.
    pub sides: Vec<[u32; 3]>,
    /// The points across from each edge. A face and its back count once, and a face with a repeated point not at all.
    wings: Vec<[u32; 2]>,
    /// For each point, how many edges meet there, and how many of those are creases.
    valences: Vec<[u32; 2]>,
}

/// An edge is smooth between just two faces. The rim of a sheet is a crease, and so is a line where sheets meet.
fn is_smooth(wings: [u32; 2]) -> bool {
    wings[1] < MANY
}

impl Stencil {
    pub fn new(triangles: &[[u32; 3]], points: usize) -> Self {
        let (ends, sides) = edges(triangles, points);
        let mut wings = vec![[NONE; 2]; ends.len()];
        for (&[a, b, c], sides) in triangles.iter().zip(&sides).filter(|([a, b, c], _)| a != b && b != c && c != a) {
            for (&edge, across) in sides.iter().zip([c, a, b]) {
                match &mut wings[edge as usize] {
                    [first @ NONE, _] => *first = across,
                    [first, second] if *first == across || *second == across => {}
                    [_, second] => *second = if *second == NONE { across } else { MANY },
                }
            }
        }
        let mut valences = vec![[0; 2]; points];
        for (ends, &wings) in ends.iter().zip(&wings).filter(|(_, wings)| wings[0] != NONE) {
            for &end in ends {
                let [edges, creases] = &mut valences[end as usize];
                (*edges, *creases) = (*edges + 1, *creases + u32::from(!is_smooth(wings)));
            }
        }
        Self { ends, sides, wings, valences }
    }

    /// For each point, whether it is on an edge with one face.
    pub fn rims(&self) -> Vec<bool> {
        let mut rims = vec![false; self.valences.len()];
        let open = self.ends.iter().zip(&self.wings).filter(|(_, wings)| wings[0] != NONE && wings[1] == NONE);
        open.flat_map(|(ends, _)| ends).for_each(|&end| rims[end as usize] = true);
        rims
    }

    /// The new value of each point, and after them that of the middle of each edge.
    pub fn apply<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>>(&self, values: &[T]) -> Vec<T> {
        let mut finer = Vec::with_capacity(values.len() + self.ends.len());
        // First the sum of the steps to its neighbours, which keeps more precision than the sum of their places.
        finer.resize(values.len(), T::default());
        for (ends, &wings) in self.ends.iter().zip(&self.wings) {
            let [a, b] = ends.map(|end| end as usize);
            let (step, middle) = (values[b] + values[a] * -1.0, (values[a] + values[b]) * 0.5);
            for (end, sign) in [(a, 1.0), (b, -1.0)] {
                if wings[0] != NONE && (!is_smooth(wings) || self.valences[end][1] == 0) {
                    finer[end] = finer[end] + step * sign;
                }
            }
            finer.push(match is_smooth(wings) {
                true => middle * 0.75 + (values[wings[0] as usize] + values[wings[1] as usize]) * 0.125,
                false => middle,
            });
        }
        for ((new, &old), valence) in finer.iter_mut().zip(values).zip(&self.valences) {
            let weight = match *valence {
                [3, 0] => 3.0 / 16.0,
                [edges, 0] if edges > 0 => 3.0 / (8.0 * edges as f32),
                [_, 2] => 1.0 / 8.0,
                // Where a crease ends or several meet.
                _ => 0.0,
            };
            *new = old + *new * weight;
        }
        finer
    }
}

/// Sorts the sides of the triangles by their lower points, by counting, and so needs no hashing.
fn edges(triangles: &[[u32; 3]], points: usize) -> (Vec<[u32; 2]>, Vec<[u32; 3]>) {
    let pairs =
        |&[a, b, c]: &[u32; 3]| [[a, b], [b, c], [c, a]].map(|[from, to]| (from.min(to) as usize, from.max(to)));
    let mut next = vec![0_u32; points];
    triangles.iter().flat_map(pairs).for_each(|(lower, _)| next[lower] += 1);
    next.iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
    let mut sorted = vec![[0_u32; 2]; 3 * triangles.len()];
    for (nth, triangle) in (0..).zip(triangles) {
        for (corner, (lower, upper)) in (3 * nth..).zip(pairs(triangle)) {
            sorted[next[lower] as usize] = [upper, corner];
            next[lower] += 1;
        }
    }
    let (mut ends, mut sides) = (Vec::with_capacity(sorted.len() / 2), vec![[0; 3]; triangles.len()]);
    let (mut latest, mut start) = (vec![NONE; points], 0);
    for (lower, &end) in (0..).zip(&next) {
        let first = ends.len() as u32;
        for &[upper, corner] in &sorted[start..end as usize] {
            let edge = &mut latest[upper as usize];
            if *edge == NONE || *edge < first {
                *edge = ends.len() as u32;
                ends.push([lower, upper]);
            }
            sides.as_flattened_mut()[corner as usize] = *edge;
        }
        start = end as usize;
    }
    (ends, sides)
}
