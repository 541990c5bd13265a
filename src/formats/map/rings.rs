//! Joins loose ways into rings, and rings into polygons.

use geo::{BooleanOps, Coord, LineString, MapCoords, MultiPolygon, Polygon};
use rustc_hash::FxHashMap;

use super::{Shape, osm::Position};

/// A line that may become part of a ring. At least two points.
pub(crate) type Polyline = Vec<Position>;

pub(crate) fn is_closed(run: &[Position]) -> bool {
    run.first() == run.last()
}

pub(crate) fn touches_itself(ring: &[Position]) -> bool {
    let mut points = ring[1..].to_vec();
    points.sort_unstable();
    points.windows(2).any(|pair| pair[0] == pair[1])
}

pub(crate) fn line(run: &[Position]) -> LineString {
    run.iter().map(|at| at.degrees()).collect()
}

/// Joins runs end to end, whichever way each points. Whatever can close does.
pub(crate) fn join(runs: Vec<Polyline>) -> Vec<Polyline> {
    let (mut joined, mut open): (Vec<_>, Vec<_>) = runs.into_iter().partition(|run| is_closed(run));
    let ends: Vec<Position> = open.iter().flat_map(|run| [run[0], run[run.len() - 1]]).collect();
    let mut meeting: FxHashMap<Position, Vec<usize>> = FxHashMap::default();
    for (end, at) in ends.iter().enumerate() {
        meeting.entry(*at).or_default().push(end / 2);
    }
    // A walk begun anywhere but at a loose end would leave a chain in two halves.
    let loose: Vec<Position> = ends.iter().copied().filter(|at| meeting[at].len() % 2 == 1).collect();
    for start in loose.into_iter().chain(ends) {
        let mut chain = vec![start];
        while let Some(next) = meeting.get_mut(&chain[chain.len() - 1]).and_then(Vec::pop) {
            let mut run = std::mem::take(&mut open[next]);
            if run.first() != chain.last() {
                run.reverse();
            }
            chain.extend(run.into_iter().skip(1));
        }
        if chain.len() > 1 {
            joined.push(chain);
        }
    }
    joined
}

/// What an odd number of the rings enclose. Roles play no part, and an edge that two rings share is no edge.
pub(crate) fn fill(rings: &[Polyline]) -> MultiPolygon {
    let loops = rings.iter().map(|ring| Polygon::new(line(ring), Vec::new())).collect::<MultiPolygon>();
    on_grid(loops.union(&MultiPolygon::empty()))
}

/// Boolean operations move points by a hair, and shared nodes must stay equal.
pub(crate) fn on_grid(area: MultiPolygon) -> MultiPolygon {
    area.map_coords(|Coord { x, y }| Position::new(y, x).map_or(Coord { x, y }, Position::degrees))
}

pub(crate) fn area(area: MultiPolygon) -> Result<Shape, &'static str> {
    if area.0.is_empty() { Err("it encloses no area") } else { Ok(Shape::Area(area)) }
}

pub(crate) fn cut(runs: &[Polyline]) -> Shape {
    Shape::Cut(runs.iter().map(|run| line(run)).collect())
}
