//! A feature's shape, as the kind of geometry that a stage needs.

use geo::{
    Area, BooleanOps, Buffer, Contains, Coord, CoordsIter, InteriorPoint, LineString, MapCoordsInPlace, MultiPolygon,
    Orient, Polygon, Simplify, SimplifyVw,
    bool_ops::FillRule,
    buffer::{BufferStyle, LineJoin},
    orient::Direction,
};
use glam::Vec2;

use crate::{
    campus::{
        LocalFrame, Rect,
        ground::strips,
        plane::{coord, vec2},
    },
    formats::{limits::MAX_EXTENT, map::Shape},
};

pub(crate) fn coords(shape: &Shape) -> Box<dyn Iterator<Item = Coord> + '_> {
    match shape {
        Shape::Point(point) => Box::new(std::iter::once(*point)),
        Shape::Line(line) => Box::new(line.coords_iter()),
        Shape::Area(area) => Box::new(area.coords_iter()),
        Shape::Cut(runs) => Box::new(runs.iter().flat_map(LineString::coords_iter)),
    }
}

pub(crate) fn rect_of(shape: &Shape) -> Rect {
    Rect::of_points(coords(shape).map(vec2))
}

pub(crate) fn project(shape: &mut Shape, frame: &LocalFrame) {
    let to_metres = |degrees| frame.project(degrees);
    match shape {
        Shape::Point(point) => *point = to_metres(*point),
        Shape::Line(line) => line.map_coords_in_place(to_metres),
        Shape::Area(area) => area.map_coords_in_place(to_metres),
        Shape::Cut(runs) => runs.iter_mut().for_each(|run| run.map_coords_in_place(to_metres)),
    }
}

/// Takes the points that change nothing to be seen out of a ring with very many, as one traced from a raster has.
pub(crate) fn thin(shape: &mut Shape) {
    const MANY: usize = 5000;
    /// Square metres between a point and its neighbours.
    const UNSEEN: f64 = 0.02;
    let thin = |ring: &mut LineString| {
        if ring.0.len() > MANY && ring.is_closed() {
            *ring = ring.simplify_vw(UNSEEN);
        }
    };
    match shape {
        Shape::Line(line) => thin(line),
        Shape::Area(area) => area.iter_mut().for_each(|polygon| {
            polygon.exterior_mut(thin);
            polygon.interiors_mut(|holes| holes.iter_mut().for_each(thin));
        }),
        Shape::Point(_) | Shape::Cut(_) => {}
    }
}

pub(crate) fn lines(shape: &Shape) -> &[LineString] {
    match shape {
        Shape::Line(line) => std::slice::from_ref(line),
        Shape::Cut(runs) => runs,
        _ => &[],
    }
}

/// The unbroken runs of the lines that lie in `extent`.
pub(crate) fn runs_within<'a>(lines: impl IntoIterator<Item = &'a LineString>, extent: Rect) -> Vec<Vec<Vec2>> {
    let runs = |line: &LineString| {
        let points: Vec<Vec2> = line.coords().copied().map(vec2).collect();
        strips::runs(&points, |segment| strips::in_rect(segment, extent).into_iter().collect())
    };
    lines.into_iter().flat_map(runs).collect()
}

/// What a closed shape encloses, with crossings and spikes resolved; none for any other shape.
pub(crate) fn enclosed(shape: &Shape) -> Option<MultiPolygon> {
    let area = match shape {
        Shape::Line(ring) if ring.is_closed() && ring.0.len() > 3 => Polygon::new(ring.clone(), Vec::new()).into(),
        Shape::Area(area) => area.clone(),
        _ => return None,
    };
    let valid = area.orient(Direction::Default).union_with_fill_rule(&MultiPolygon::empty(), FillRule::NonZero);
    (!valid.0.is_empty()).then_some(valid)
}

/// A point on the shape, near its middle.
pub(crate) fn middle(shape: &Shape, extent: Rect) -> Option<Vec2> {
    let point = match enclosed(shape) {
        Some(area) => clipped(area, extent).interior_point()?.0,
        None => {
            let inside: Vec<Coord> = coords(shape).filter(|&point| extent.contains(vec2(point))).collect();
            *inside.get(inside.len() / 2)?
        }
    };
    Some(vec2(point))
}

pub(crate) fn clipped(area: MultiPolygon, extent: Rect) -> MultiPolygon {
    let rect = Rect::of_shape(&area);
    if extent.contains(rect.min) && extent.contains(rect.max) { area } else { area.intersection(&extent.polygon()) }
}

/// Grown, or with a negative distance shrunk, keeping corners sharp.
pub(crate) fn offset(area: &impl Buffer<Scalar = f64>, distance: f64) -> MultiPolygon {
    area.buffer_with_style(BufferStyle::new(distance).line_join(LineJoin::Miter(0.5)))
}

/// Without the strips, under half a metre wide, that subtracting one sketchy outline from another leaves.
pub(crate) fn without_slivers(area: &MultiPolygon) -> MultiPolygon {
    let mut kept = offset(&offset(area, -0.22), 0.23).intersection(area);
    kept.0.retain(|piece| piece.unsigned_area() > 0.5);
    kept
}

/// Without the vertices that lie along straight walls, which would break up their rows of windows.
pub(crate) fn straightened(polygon: &Polygon) -> Polygon {
    let tolerance = (polygon.unsigned_area().sqrt() * 0.008).min(0.08);
    let ring = |ring: &LineString| {
        // Simplifying keeps the first vertex, so start from one that is surely a corner.
        let open = &ring.0[1..];
        let far = |i: &usize| vec2(open[*i] - open[0]).length_squared();
        let corner = (0..open.len()).max_by(|a, b| far(a).total_cmp(&far(b))).unwrap_or(0);
        let simple = open[corner..].iter().chain(&open[..=corner]).copied().collect::<LineString>().simplify(tolerance);
        if simple.0.len() > 3 { simple } else { ring.clone() }
    };
    Polygon::new(ring(polygon.exterior()), polygon.interiors().iter().map(ring).collect())
}

pub(crate) fn holds(area: &impl Contains<Coord>, point: Vec2) -> bool {
    area.contains(&coord(point))
}

/// Points every `spacing` metres along a line, from `first` on, each with the line's direction there.
pub(crate) fn stations(points: impl IntoIterator<Item = Vec2>, first: f32, spacing: f32) -> Vec<(Vec2, Vec2)> {
    let points: Vec<Vec2> = points.into_iter().collect();
    let (mut found, mut next) = (Vec::new(), first);
    for &[a, b] in points.array_windows() {
        let (direction, length) = (b - a).normalize_and_length();
        let count = ((length - next) / spacing).ceil().max(0.0);
        // Only a segment to a stray node is longer than any map.
        if f64::from(length) < MAX_EXTENT {
            found.extend((0..count as u32).map(|i| (a + direction * (next + i as f32 * spacing), direction)));
        }
        next += count * spacing - length;
    }
    found
}
