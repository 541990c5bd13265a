//! The edge of a roof: the outline without its small jogs, moved out for eaves or in for a parapet.

use glam::DVec2;

use super::footprint::{Footprint, Ring, distance_to_side, encloses, pairs, sides};

/// Bounds the work on a roof, which grows with the square of its corners.
const MOST_CORNERS: usize = 600;

/// The edge of a roof, offset from its walls.
pub(crate) struct Rim {
    pub(crate) rings: Vec<Ring>,
    /// Metres outside the walls.
    pub(crate) offset: f64,
    /// For each corner, the index of its point in the footprint's ring.
    sources: Vec<Vec<usize>>,
}

impl Rim {
    /// Leaves out points within `tolerance` of a straight side. None if the result would cross itself.
    pub(crate) fn new(footprint: &Footprint, tolerance: f64, offset: f64) -> Option<Self> {
        let rim = Self::unchecked(footprint, tolerance, offset)?;
        let keeps_its_way = |(ring, (walls, sources)): (&Ring, (&Ring, &Vec<usize>))| {
            pairs(ring).zip(pairs(sources)).all(|([a, b], [from, to])| {
                let wall = walls[to] - walls[from];
                (b - a).dot(wall) > 0.01 * wall.length_squared()
            })
        };
        let sound = rim.rings.iter().zip(footprint.rings.iter().zip(&rim.sources)).all(keeps_its_way);
        (sound && rim.is_simple()).then_some(rim)
    }

    /// Straight above the walls, however they run.
    pub(crate) fn of_walls(footprint: &Footprint) -> Option<Self> {
        Self::unchecked(footprint, 1e-4, 0.0)
    }

    fn unchecked(footprint: &Footprint, tolerance: f64, offset: f64) -> Option<Self> {
        let sources: Vec<_> = footprint.rings.iter().map(|ring| corners(ring, tolerance)).collect();
        let rings = footprint.rings.iter().zip(&sources).map(|(ring, corners)| mitred(ring, corners, offset)).collect();
        (sources.iter().map(Vec::len).sum::<usize>() <= MOST_CORNERS).then_some(Self { rings, offset, sources })
    }

    /// Calls `visit` with each side and the run of wall under it.
    pub(crate) fn for_each_side(&self, footprint: &Footprint, mut visit: impl FnMut([DVec2; 2], &[DVec2])) {
        let mut run = Vec::new();
        for ((ring, sources), walls) in self.rings.iter().zip(&self.sources).zip(&footprint.rings) {
            for (side, ends) in pairs(ring).zip(pairs(sources)) {
                run.clear();
                run.extend(between(walls, ends));
                visit(side, &run);
            }
        }
    }

    fn is_simple(&self) -> bool {
        let all: Vec<_> = sides(&self.rings).collect();
        let straddles =
            |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
        let crossing = (0..all.len()).any(|i| all[..i].iter().any(|&b| straddles(all[i], b) && straddles(b, all[i])));
        let touching = self.rings.len() > 1
            && all
                .iter()
                .any(|&[point, _]| all.iter().filter(|&&side| distance_to_side(point, side) < 1e-3).count() > 2);
        !crossing && !touching && self.rings[1..].iter().all(|hole| encloses(pairs(&self.rings[0]), hole[0]))
    }
}

/// The points of a ring from one index to another, both included.
fn between(ring: &[DVec2], [from, to]: [usize; 2]) -> impl Iterator<Item = DVec2> {
    let (first, second) = if from <= to { (&ring[from..=to], &ring[..0]) } else { (&ring[from..], &ring[..=to]) };
    first.iter().chain(second).copied()
}

/// The indices of the points worth keeping. The flattest go first, so that true corners stay, and each pass takes only
/// every other one, so that curves thin out evenly.
fn corners(ring: &[DVec2], tolerance: f64) -> Vec<usize> {
    let mut kept: Vec<usize> = (0..ring.len()).collect();
    for tolerance in [tolerance / 8.0, tolerance] {
        loop {
            let count = kept.len();
            let (mut read, mut written) = (0, 0);
            while read < count {
                let before = if written == 0 { kept[count - 1] } else { kept[written - 1] };
                let ends = [before, kept[(read + 1) % count]];
                let is_close = |point| distance_to_side(point, ends.map(|end| ring[end])) <= tolerance;
                if count - (read - written) > 3 && between(ring, ends).skip(1).all(is_close) {
                    read += 1;
                }
                if read < count {
                    kept[written] = kept[read];
                    (read, written) = (read + 1, written + 1);
                }
            }
            kept.truncate(written);
            if written == count {
                break;
            }
        }
    }
    kept
}

fn mitred(ring: &[DVec2], corners: &[usize], offset: f64) -> Ring {
    let count = corners.len();
    let mitre = |i: usize| {
        let [before, here, after] = [i + count - 1, i, i + 1].map(|i| ring[corners[i % count]]);
        let [arriving, leaving] = [here - before, after - here].map(DVec2::normalize_or_zero);
        let outward = -(arriving + leaving).perp();
        let step = outward * 2.0 / outward.length_squared().max(1e-9);
        // Only a corner that points the way of the offset can become a spike.
        let is_point = arriving.perp_dot(leaving) * offset > 0.0;
        here + if is_point { step.clamp_length_max(1.9) } else { step } * offset
    };
    (0..count).map(mitre).collect()
}
