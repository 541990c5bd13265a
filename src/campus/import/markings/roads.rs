//! Zebra crossings and lane lines.

use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    campus::{
        Marking, Surface, Way, WayKind,
        import::{
            free_space::{FreeSpace, SpacedPoints},
            shapes::stations,
        },
        plane::{nearest_on_segment, vec2},
    },
    formats::map::{Feature, Shape, Tags},
};

/// Metres: a zebra's stripes, and a lane line's dashes with the distance from one to the next.
const STRIPE: Vec2 = Vec2::new(3.0, 0.5);
const DASH: f32 = 3.0;
const DASH_SPACING: f32 = 9.0;

pub(crate) fn paint(features: &[Feature], tags: &FxHashMap<&str, &Tags>, space: &FreeSpace) -> Vec<Marking> {
    let nodes = features.iter().filter_map(|feature| match feature.shape {
        Shape::Point(at) if feature.tags.is("highway", "crossing") && is_marked(&feature.tags) => Some(vec2(at)),
        _ => None,
    });
    let tags_of = |way: &Way| tags.get(way.id.as_str()).copied();
    let paths = space.campus.ways.iter().filter(|way| way.crossing && tags_of(way).is_some_and(is_marked));
    let along_paths = paths.flat_map(|way| stations(way.points.iter().map(|point| point.xz()), 0.0, 0.5));

    let (mut markings, mut zebras) = (Vec::new(), SpacedPoints::default());
    for at in nodes.chain(along_paths.map(|(at, _)| at)) {
        let Some(road) = space.nearest_reach(at, 0.0, is_painted) else { continue };
        let centre = nearest_on_segment(at, road.ends);
        if centre.distance(at) < 0.5 && zebras.claim(centre, 4.0) {
            markings.extend(zebra(centre, road.direction(), road.way.width));
        }
    }
    let roads = space.campus.ways.par_iter().filter(|way| is_painted(way) && way.kind != WayKind::Service);
    markings.par_extend(roads.flat_map_iter(|way| lane_lines(way, tags_of(way).map_or(1, lanes), space, &zebras)));
    markings
}

fn is_painted(way: &Way) -> bool {
    way.kind.is_road() && way.surface == Surface::Asphalt && way.is_on_ground()
}

fn is_marked(tags: &Tags) -> bool {
    let kinds = ["zebra", "marked", "uncontrolled", "traffic_signals"];
    let by_kind = tags.get("crossing").is_some_and(|values| values.split(';').any(|value| kinds.contains(&value)));
    tags.get("crossing:markings").map_or(by_kind || tags.is("crossing_ref", "zebra"), |markings| markings != "no")
}

fn zebra(centre: Vec2, along: Vec2, width: f32) -> impl Iterator<Item = Marking> {
    let count = (width / (2.0 * STRIPE.y)).floor();
    (0..count as u32).map(move |i| {
        let middle = centre + along.perp() * (i as f32 - (count - 1.0) / 2.0) * 2.0 * STRIPE.y;
        Marking { ends: [-0.5, 0.5].map(|end| middle + along * end * STRIPE.x), width: STRIPE.y }
    })
}

fn lanes(tags: &Tags) -> u8 {
    let is_main =
        tags.get("highway").is_some_and(|class| class.ends_with("ary") || ["motorway", "trunk"].contains(&class));
    let mapped = tags.get("lanes").and_then(|lanes| lanes.parse().ok());
    if tags.is("lane_markings", "no") { 1 } else { mapped.unwrap_or(if is_main { 2 } else { 1 }) }
}

fn lane_lines(way: &Way, lanes: u8, space: &FreeSpace, zebras: &SpacedPoints) -> Vec<Marking> {
    let lanes = lanes.min((way.width / 2.5) as u8);
    if lanes < 2 {
        return Vec::new();
    }
    let is_junction = |at: Vec2, along: Vec2| {
        let mut others = space.reaches_near(at, DASH / 2.0 + 0.5).filter(|reach| !std::ptr::eq(reach.way, way));
        others.any(|reach| reach.way.kind == WayKind::Road && reach.direction().dot(along).abs() < 0.95)
    };
    let ends = stations(way.points.iter().map(|point| point.xz()), DASH, DASH);
    let dashes = ends.array_windows().step_by((DASH_SPACING / DASH) as usize).map(|[(a, _), (b, _)]| [*a, *b]);
    let clear = dashes.filter(|[a, b]| {
        !zebras.is_near(a.midpoint(*b), DASH + 1.0) && !is_junction(a.midpoint(*b), (*b - *a).normalize_or_zero())
    });
    let lines = clear.flat_map(|[a, b]| {
        let across = (b - a).normalize_or_zero().perp() * way.width;
        let offsets = (1..lanes).map(move |i| across * (f32::from(i) / f32::from(lanes) - 0.5));
        offsets.map(move |offset| Marking { ends: [a + offset, b + offset], width: 0.14 })
    });
    lines.collect()
}
