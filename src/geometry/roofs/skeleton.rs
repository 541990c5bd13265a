//! The straight skeleton: every wall moves inward at the same speed, and the area that it sweeps is its face.
//!
//! Buildings are full of parallel walls and equal widths, where many events would fall at one instant. Shaking the
//! corners by a tenth of a millimetre parts them, which leaves two kinds: a side shrinks to nothing, or a corner runs
//! into a side and splits it.

use std::{cmp::Reverse, collections::BinaryHeap, f64::consts::PI};

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    facet::{Facet, area_vector},
    footprint::{Ring, sides, signed_area},
};
use crate::campus::seed;

const SHAKE: f64 = 1e-4;
/// Nodes closer than this many metres were parted only by the shaking.
const WELD: f64 = 2e-3;
const ATTEMPTS: u32 = 4;

/// A face for each side of the rings, in order. It starts with the side's two ends, and z is the distance from it.
pub(crate) fn faces(rings: &[Ring]) -> Option<Vec<Facet>> {
    (0..ATTEMPTS).find_map(|attempt| Wavefront::new(rings, attempt).sweep())
}

struct Wall {
    start: DVec2,
    along: DVec2,
    /// The newest corner that leaves along this wall.
    newest: usize,
}

/// A corner of the moving front.
#[derive(Clone, Copy)]
struct Corner {
    start: DVec2,
    born: f64,
    velocity: DVec2,
    node: usize,
    /// The walls that arrive and leave.
    walls: [usize; 2],
    before: usize,
    after: usize,
    /// The corner made before this one that leaves along the same wall.
    older: Option<usize>,
    alive: bool,
}

impl Corner {
    fn at(&self, time: f64) -> DVec2 {
        self.start + self.velocity * (time - self.born)
    }
}

/// A point of the skeleton, where three faces meet.
struct Node {
    point: DVec3,
    /// For each face, the next node on the way round it.
    onward: [Option<(usize, usize)>; 3],
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Shrink { from: usize, to: usize },
    Split { corner: usize, wall: usize },
}

#[derive(Default)]
struct Wavefront {
    walls: Vec<Wall>,
    corners: Vec<Corner>,
    nodes: Vec<Node>,
    /// By time, whose bits sort as it does.
    events: BinaryHeap<Reverse<(u64, Event)>>,
    /// No circle inside is larger than this, so nothing happens later.
    horizon: f64,
}

impl Wavefront {
    fn new(rings: &[Ring], attempt: u32) -> Self {
        let count = rings.iter().map(Vec::len).sum();
        let mut front = Self {
            walls: Vec::with_capacity(count),
            corners: Vec::with_capacity(3 * count),
            nodes: Vec::with_capacity(3 * count),
            events: BinaryHeap::with_capacity(4 * count),
            horizon: (signed_area(sides(rings)) / PI).sqrt() + 0.01,
        };
        for ring in rings {
            let first = front.walls.len();
            let shaken = |i: usize| {
                let shake = [0, 1].map(|axis| f64::from(seed::unit(attempt, 2 * (first + i) as u32 + axis)) - 0.5);
                ring[i] + DVec2::from(shake) * SHAKE
            };
            for (i, point) in ring.iter().enumerate() {
                let along = (shaken((i + 1) % ring.len()) - shaken(i)).normalize_or(DVec2::X);
                front.walls.push(Wall { start: shaken(i), along, newest: first + i });
                front.nodes.push(Node { point: point.extend(0.0), onward: [None; 3] });
            }
            for i in first..first + ring.len() {
                let [before, after] = [ring.len() - 1, 1].map(|step| first + (i - first + step) % ring.len());
                front.push_corner(front.walls[i].start, 0.0, i, [before, i], [before, after]);
                front.link(i, i, after);
            }
        }
        for corner in 0..count {
            front.expect_shrink(corner, 0.0);
            front.expect_splits(corner);
        }
        front
    }

    fn sweep(mut self) -> Option<Vec<Facet>> {
        while let Some(Reverse((time, event))) = self.events.pop() {
            let time = f64::from_bits(time);
            match event {
                Event::Shrink { from, to } => self.shrink(from, to, time),
                Event::Split { corner, wall } => self.split(corner, wall, time),
            }
            if self.nodes.len() > 4 * self.walls.len() {
                return None;
            }
        }
        (0..self.walls.len()).map(|wall| self.face(wall)).collect()
    }

    fn face(&self, wall: usize) -> Option<Facet> {
        let (mut face, mut node) = (Vec::with_capacity(6), wall);
        while face.len() <= self.nodes.len() {
            face.push(self.nodes[node].point);
            node = self.nodes[node].onward.iter().flatten().find(|(face, _)| *face == wall)?.1;
            if node == wall {
                return (area_vector(&face).z > -WELD).then_some(face);
            }
        }
        None
    }

    fn shrink(&mut self, from: usize, to: usize, time: f64) {
        let [a, b] = [from, to].map(|i| self.corners[i]);
        if !a.alive || a.after != to {
            return;
        }
        // Between walls that are nearly parallel a corner moves so fast that its place is the less certain.
        let point = if a.velocity.length_squared() < b.velocity.length_squared() { a.at(time) } else { b.at(time) };
        if a.before == b.after {
            self.end_at(&[from, to, a.before], point, time);
        } else {
            let node = self.end_at(&[from, to], point, time);
            self.start_corner(point, time, node, [a.before, b.after]);
        }
    }

    fn split(&mut self, index: usize, wall: usize, time: f64) {
        let corner = self.corners[index];
        if !corner.alive {
            return;
        }
        let point = corner.at(time);
        let ahead = |other: usize| (self.corners[other].at(time) - point).dot(self.walls[wall].along);
        let struck = std::iter::successors(Some(self.walls[wall].newest), |&other| self.corners[other].older)
            .filter(|&from| self.corners[from].alive)
            .map(|from| [from, self.corners[from].after])
            // Reaching a neighbour's wall is the same as the side between them shrinking away.
            .filter(|&[from, to]| from != corner.after && to != corner.before)
            .find(|&[from, to]| ahead(from) <= 0.0 && ahead(to) >= 0.0);
        if let Some([from, to]) = struck {
            let node = self.end_at(&[index], point, time);
            self.start_corner(point, time, node, [corner.before, to]);
            self.start_corner(point, time, node, [from, corner.after]);
        }
    }

    /// Ends some corners in a new node, and returns it.
    fn end_at(&mut self, corners: &[usize], point: DVec2, time: f64) -> usize {
        let node = self.nodes.len();
        let twin = (corners.iter().map(|&corner| self.nodes[self.corners[corner].node].point))
            .find(|other| other.z > 0.0 && other.xy().distance_squared(point) < WELD * WELD);
        self.nodes.push(Node { point: twin.unwrap_or(point.extend(time)), onward: [None; 3] });
        for &corner in corners {
            self.corners[corner].alive = false;
            let Corner { node: start, walls: [arriving, leaving], .. } = self.corners[corner];
            self.link(arriving, start, node);
            self.link(leaving, node, start);
        }
        node
    }

    fn link(&mut self, face: usize, from: usize, to: usize) {
        if let Some(free) = self.nodes[from].onward.iter_mut().find(|link| link.is_none()) {
            *free = Some((face, to));
        }
    }

    fn start_corner(&mut self, point: DVec2, time: f64, node: usize, [before, after]: [usize; 2]) {
        let index = self.corners.len();
        let walls = [self.corners[before].walls[1], self.corners[after].walls[0]];
        self.push_corner(point, time, node, walls, [before, after]);
        self.corners[index].older = Some(std::mem::replace(&mut self.walls[walls[1]].newest, index));
        self.corners[before].after = index;
        self.corners[after].before = index;
        self.expect_shrink(before, time);
        self.expect_shrink(index, time);
        self.expect_splits(index);
    }

    fn push_corner(&mut self, start: DVec2, born: f64, node: usize, walls: [usize; 2], [before, after]: [usize; 2]) {
        let inward = (self.walls[walls[0]].along + self.walls[walls[1]].along).perp();
        let velocity = inward * 2.0 / inward.length_squared().max(1e-30);
        self.corners.push(Corner { start, born, velocity, node, walls, before, after, older: None, alive: true });
    }

    fn expect_shrink(&mut self, from: usize, now: f64) {
        let to = self.corners[from].after;
        let [a, b] = [from, to].map(|i| &self.corners[i]);
        let along = self.walls[a.walls[1]].along;
        let closing = (a.velocity - b.velocity).dot(along);
        if closing > 0.0 {
            let gap = (b.at(now) - a.at(now)).dot(along).max(0.0);
            self.expect(now + gap / closing, Event::Shrink { from, to });
        }
    }

    /// Notes when an inside corner meets the line of each wall. Whether the wall is still there is found at that time.
    fn expect_splits(&mut self, index: usize) {
        let corner = self.corners[index];
        if self.walls[corner.walls[0]].along.perp_dot(self.walls[corner.walls[1]].along) >= 0.0 {
            return;
        }
        for wall in (0..self.walls.len()).filter(|wall| !corner.walls.contains(wall)) {
            let Wall { start, along, .. } = self.walls[wall];
            let gap = along.perp_dot(corner.start - start) - corner.born;
            let closing = 1.0 - along.perp_dot(corner.velocity);
            if gap >= 0.0 && closing > 0.0 {
                self.expect(corner.born + gap / closing, Event::Split { corner: index, wall });
            }
        }
    }

    fn expect(&mut self, time: f64, event: Event) {
        if time <= self.horizon {
            self.events.push(Reverse((time.to_bits(), event)));
        }
    }
}
