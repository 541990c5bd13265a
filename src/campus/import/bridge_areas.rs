//! Bridges that are drawn as areas: a square or a footway that is itself a bridge, and the outline of one that is not.

use geo::{Contains, Coord, InteriorPoint, Line, LineString, Polygon};
use glam::{Vec2, Vec3Swizzles};

use super::{
    access::AccessReader,
    shapes::{clipped, enclosed, offset},
    ways,
};
use crate::{
    campus::{
        Bounded, ImportReport, Rect, Way,
        ground::BridgeOutline,
        plane::{OrientedRect, coord, distance_to_segment, edges},
    },
    formats::map::{Feature, Shape, Tags},
};

/// Metres from an area's edge within which a way meets it.
const TOUCH: f32 = 0.3;

/// The outlines of bridges. One that is itself walked on also adds to `ways` the lines across it, which set its height.
pub(crate) fn read(
    features: &[Feature],
    extent: Rect,
    access: &AccessReader,
    ways: &mut Vec<Way>,
    report: &mut ImportReport,
) -> Vec<BridgeOutline> {
    let mut bridges = Vec::new();
    for feature in features {
        let tags = &feature.tags;
        let is_area = tags.has("area") || matches!(feature.shape, Shape::Area(_));
        let is_walked = is_area && tags.has("bridge") && tags.has("highway");
        if !(is_walked || tags.is("man_made", "bridge")) || tags.has("building") || ways::is_hidden(tags) {
            continue;
        }
        for outline in enclosed(&feature.shape).into_iter().flat_map(|area| clipped(area, extent)) {
            if is_walked {
                let kept = tags.0.iter().filter(|(key, _)| !["area", "type", "width"].contains(&&**key));
                let (tags, shape) = (Tags(kept.cloned().collect()), Shape::Cut(lines_across(&outline, ways)));
                ways.extend(ways::read(&[Feature { id: feature.id.clone(), tags, shape }], extent, access, report));
            }
            bridges.push(BridgeOutline { outline, layer: ways::layer(tags) });
        }
    }
    bridges
}

/// Lines that join the ways which meet an area's edge. With fewer than two of those, they also reach its far ends.
fn lines_across(outline: &Polygon, ways: &[Way]) -> Vec<LineString> {
    let rect = Rect::of_shape(outline).grown(TOUCH);
    let near: Vec<&Way> = ways.iter().filter(|way| way.rect().overlaps(rect)).collect();
    let is_inside = |way: &Way| way.points.array_windows().any(|[a, b]| outline.contains(&coord(a.midpoint(*b).xz())));
    let (carried, others): (Vec<&Way>, Vec<&Way>) = near.into_iter().partition(|way| way.is_deck() && is_inside(way));
    let on_carried = || carried.iter().flat_map(|way| &way.points).map(|point| point.xz());
    // A way that only passes underneath has no end on the edge.
    let ends = others.iter().flat_map(|way| [way.points[0].xz(), way.points[way.points.len() - 1].xz()]);
    let is_on_edge = |&end: &Vec2| edges(outline).any(|edge| distance_to_segment(end, edge) < TOUCH);
    let is_corner = |&point: &Vec2| edges(outline).any(|[corner, _]| corner.distance(point) < 0.01);
    let passing = others.iter().flat_map(|way| &way.points).map(|point| point.xz()).filter(is_corner);
    let mut stops: Vec<Vec2> = ends.filter(is_on_edge).chain(passing).collect();
    stops.retain(|&stop| on_carried().all(|point| point != stop));
    stops.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    stops.dedup();
    let line = |a: Vec2, b: Coord| LineString::new(vec![coord(a), b]);
    if !carried.is_empty() {
        let nearest = |stop: Vec2| on_carried().min_by_key(|point| point.distance(stop).to_bits());
        return stops.into_iter().filter_map(|stop| Some(line(stop, coord(nearest(stop)?)))).collect();
    }
    if let Some(plot) = OrientedRect::of(outline).filter(|_| stops.len() < 2) {
        let tips = [-0.5, 0.5].map(|side| plot.point(Vec2::X * plot.size.x * side));
        let met = stops.first().copied();
        stops.extend(tips.into_iter().filter(|tip| met.is_none_or(|stop| stop.distance(*tip) > plot.size.x / 2.0)));
    }
    match (&stops[..], outline.interior_point()) {
        (&[a, b], _) if offset(outline, TOUCH.into()).contains(&Line::new(coord(a), coord(b))) => {
            vec![line(a, coord(b))]
        }
        (_, Some(middle)) => stops.iter().map(|&stop| line(stop, middle.0)).collect(),
        (_, None) => Vec::new(),
    }
}
