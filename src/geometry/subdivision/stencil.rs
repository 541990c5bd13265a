//! The edges of a set of triangles, and the weights that Loop's rules give to the points round them.

use std::ops::{Add, Mul};

const NONE: u32 = u32::MAX;
const MANY: u32 = u32::MAX - 1;

/// The edges and valences of a mesh, from which Loop's weights follow.
pub(crate) struct Stencil {
    /// Each edge's points, the lower first. Edges are in the order of their lower points.
    pub(crate) ends: Vec<[u32; 2]>,
    /// For each corner of each triangle, the edge to the next corner.
    pub(crate) sides: Vec<[u32; 3]>,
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
    pub(crate) fn new(triangles: &[[u32; 3]], points: usize) -> Self {
        let (corners, bounds) = by_lower_point(triangles, points);
        // Enough for a closed surface and a good deal of rim.
        let room = corners.len() / 2 + corners.len() / 16;
        let (mut ends, mut wings) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let (mut sides, mut valences) = (vec![[0; 3]; triangles.len()], vec![[0; 2]; points]);
        let (mut latest, mut start) = (vec![NONE; points], 0);
        for (lower, &end) in (0..).zip(&bounds) {
            let first = ends.len();
            for &corner in &corners[start..end as usize] {
                let (nth, side) = ((corner >> 2) as usize, (corner & 3) as usize);
                let triangle = &triangles[nth];
                let (upper, across) = (triangle[side] ^ triangle[[1, 2, 0][side]] ^ lower, triangle[[2, 0, 1][side]]);
                let edge = &mut latest[upper as usize];
                if !(first..ends.len()).contains(&(*edge as usize)) {
                    *edge = ends.len() as u32;
                    ends.push([lower, upper]);
                    wings.push([NONE; 2]);
                }
                sides[nth][side] = *edge;
                match &mut wings[*edge as usize] {
                    _ if lower == upper || across == lower || across == upper => {}
                    [first @ NONE, _] => *first = across,
                    [first, second] if *first == across || *second == across => {}
                    [_, second] => *second = if *second == NONE { across } else { MANY },
                }
            }
            for (ends, &wings) in ends[first..].iter().zip(&wings[first..]).filter(|(_, wings)| wings[0] != NONE) {
                for &end in ends {
                    let [edges, creases] = &mut valences[end as usize];
                    (*edges, *creases) = (*edges + 1, *creases + u32::from(!is_smooth(wings)));
                }
            }
            start = end as usize;
        }
        Self { ends, sides, wings, valences }
    }

    /// For each point, whether it is on an edge with one face.
    pub(crate) fn rims(&self) -> Vec<bool> {
        let mut rims = vec![false; self.valences.len()];
        let open = self.ends.iter().zip(&self.wings).filter(|(_, wings)| wings[0] != NONE && wings[1] == NONE);
        open.flat_map(|(ends, _)| ends).for_each(|&end| rims[end as usize] = true);
        rims
    }

    /// The new value of each point, and after them that of the middle of each edge.
    pub(crate) fn apply<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>>(&self, values: &[T]) -> Vec<T> {
        let mut finer = Vec::with_capacity(values.len() + self.ends.len());
        // First the sum of the steps to its neighbours, which keeps more precision than the sum of their places.
        finer.resize(values.len(), T::default());
        for (ends, &wings) in self.ends.iter().zip(&self.wings) {
            let (a, b) = (ends[0] as usize, ends[1] as usize);
            let (step, middle) = (values[b] + values[a] * -1.0, (values[a] + values[b]) * 0.5);
            let pulls = |end: usize| if is_smooth(wings) { self.valences[end][1] == 0 } else { wings[0] != NONE };
            if pulls(a) {
                finer[a] = finer[a] + step;
            }
            if pulls(b) {
                finer[b] = finer[b] + step * -1.0;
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

/// The sides of the triangles, each as four times its triangle plus its corner, and where those of each point end.
/// They are sorted by their lower points by counting, so that finding the edges needs no hashing.
fn by_lower_point(triangles: &[[u32; 3]], points: usize) -> (Vec<u32>, Vec<u32>) {
    let lowers = |&[a, b, c]: &[u32; 3]| [a.min(b), b.min(c), c.min(a)];
    let mut next = vec![0_u32; points];
    triangles.iter().for_each(|triangle| lowers(triangle).iter().for_each(|&lower| next[lower as usize] += 1));
    next.iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
    let mut corners = vec![0; 3 * triangles.len()];
    for (nth, triangle) in triangles.iter().enumerate() {
        for (side, &lower) in lowers(triangle).iter().enumerate() {
            corners[next[lower as usize] as usize] = (nth << 2 | side) as u32;
            next[lower as usize] += 1;
        }
    }
    (corners, next)
}
