//! Routes on real maps, judged from the maps' own tags by code that shares nothing with the router.

use std::collections::BTreeMap;

use campus_roam::{
    campus::{
        Bounded, Campus, Layer, Rect,
        impact::Impact,
        routes::{Route, RouteNetwork, RouteOptions},
        search::{SearchIndex, Target},
        seed,
    },
    formats::{
        geodesy::LatLon,
        map::{self, Feature, Shape, Tags},
    },
};
use geo::{Coord, Distance, Euclidean, Intersects, Line, LineString, Point, Polygon};
use glam::{Vec2, Vec3Swizzles};

use crate::{support, wayfinding::real::maps};

const PAIRS: u32 = 500;
/// Metres at each end in which someone may be stepping off what they stood on.
const STEPPING_OFF: f32 = 3.0;

/// What the tags make of a piece of the map.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Verdict {
    Open,
    NoWheelchairs,
    Private,
    Forbidden,
}

enum Figure {
    Node(Point),
    Segment(Line),
    Area(Polygon),
}

struct Piece {
    id: String,
    verdict: Verdict,
    /// Whether it is a way for people on foot.
    is_way: bool,
    is_below: bool,
    figure: Figure,
}

impl Bounded for Piece {
    fn rect(&self) -> Rect {
        match &self.figure {
            Figure::Node(at) => Rect::around(Vec2::new(at.x() as f32, at.y() as f32), 0.0),
            Figure::Segment(line) => Rect::of_shape(&LineString::from(*line)),
            Figure::Area(outline) => Rect::of_shape(outline),
        }
    }
}

fn verdict(tags: &Tags, is_node: bool) -> Option<Verdict> {
    let is = |key: &str, values: &str| tags.get(key).is_some_and(|value| values.split(' ').any(|it| it == value));
    let right = if tags.get("foot").is_some() { "foot" } else { "access" };
    let is_passed = if is_node { tags.has("barrier") || tags.has("kerb") } else { tags.has("highway") };
    let stops_wheels = is("kerb", "raised")
        || is("barrier", "stile turnstile kissing_gate full-height_turnstile")
        || is("surface", "grass dirt ground sand mud gravel cobblestone")
            && !is("smoothness", "good excellent intermediate")
        || is("smoothness", "bad very_bad horrible");
    Some(match () {
        _ if !is_node && is("railway", "rail light_rail subway narrow_gauge") => Verdict::Forbidden,
        _ if !is_node && (is("leisure", "pitch") || is("landuse", "flowerbed")) => Verdict::Private,
        _ if !is_node && is("leisure", "garden") && is("access", "private") => Verdict::Private,
        _ if !is_passed || is("highway", "construction proposed planned razed corridor") => return None,
        _ if tags.get(&format!("{right}:conditional")).is_some_and(|rule| rule.starts_with("yes"))
            && !is("highway", "steps") =>
        {
            Verdict::Open
        }
        _ if is(right, "no") || is("locked", "yes") => Verdict::Forbidden,
        _ if is("highway", "motorway motorway_link") && !is("foot", "yes") => Verdict::Forbidden,
        _ if is(right, "private") => Verdict::Private,
        _ if is("highway", "steps") && !is("ramp:wheelchair", "yes") || is("wheelchair", "no") => {
            Verdict::NoWheelchairs
        }
        _ if stops_wheels && !is("wheelchair", "yes designated limited") => Verdict::NoWheelchairs,
        _ => Verdict::Open,
    })
}

fn pieces(campus: &Campus, Feature { id, tags, shape }: &Feature) -> Vec<Piece> {
    let local = |at: &Coord| Coord::from(campus.frame.local(LatLon { lat: at.y, lon: at.x }).as_dvec2().to_array());
    let line = |line: &LineString| line.coords().map(local).collect::<LineString>();
    let is_way = tags.has("highway") && !matches!(shape, Shape::Point(_));
    let Some(verdict) = verdict(tags, matches!(shape, Shape::Point(_))) else { return Vec::new() };
    // Seen from above, a route meets what lies over or under it.
    let is_elsewhere = ["bridge", "tunnel", "indoor", "building", "location"].iter().any(|key| tags.has(key))
        || tags.get("layer").is_some_and(|layer| layer.starts_with('-'));
    let is_below = tags.is("tunnel", "yes");
    let figures: Vec<Figure> = match shape {
        _ if is_elsewhere && verdict > Verdict::NoWheelchairs || tags.has("indoor") => Vec::new(),
        Shape::Point(at) => vec![Figure::Node(local(at).into())],
        Shape::Line(ring) if !is_way && !tags.has("railway") => {
            vec![Figure::Area(Polygon::new(line(ring), Vec::new()))]
        }
        Shape::Line(_) if tags.has("area") => Vec::new(),
        Shape::Line(way) => line(way).lines().map(Figure::Segment).collect(),
        Shape::Cut(runs) if is_way || tags.has("railway") => {
            runs.iter().flat_map(|run| line(run).lines().map(Figure::Segment).collect::<Vec<_>>()).collect()
        }
        _ => Vec::new(),
    };
    figures.into_iter().map(|figure| Piece { id: id.clone(), verdict, is_way, is_below, figure }).collect()
}

/// The first piece of the map that the route should not have touched.
fn trespass<'a>(map: &'a Layer<Piece>, campus: &Campus, route: &Route, step_free: bool) -> Option<(&'a Piece, Vec2)> {
    let ends = [route.points[0], route.points[route.points.len() - 1]].map(|end| end.xz());
    let says_private = route.warnings.iter().any(|warning| warning.contains("private"));
    route.points.array_windows().find_map(|[a, b]| {
        let [from, to] = [a, b].map(|point| Coord::from(point.xz().as_dvec2().to_array()));
        let (step, middle, at) = (Line::new(from, to), Point((from + to) / 2.0), a.midpoint(*b).xz());
        let is_aloft = (a.y - campus.terrain.height(a.xz())).abs() > 1.5;
        let near = || map.within(Rect::of_points([a.xz(), b.xz()]).grown(2.0));
        let is_barred = |piece: &&Piece| match piece.verdict {
            Verdict::Open => false,
            Verdict::NoWheelchairs => step_free,
            Verdict::Private => !says_private,
            Verdict::Forbidden => true,
        };
        let is_on_open_way = |reach: f64| {
            near().filter(|piece| piece.is_way && !is_barred(piece)).any(|piece| match &piece.figure {
                Figure::Segment(line) => Euclidean.distance(&middle, line) < reach,
                _ => false,
            })
        };
        // Near its ends a route may keep to one side of a way.
        let reach = if ends.iter().any(|end| end.distance(at) < 40.0) { 2.0 } else { 0.3 };
        let holds_an_end = |area: &Polygon| {
            ends.iter().any(|end| Euclidean.distance(&Point::from(end.as_dvec2().to_array()), area) < 2.0)
        };
        let touches = |piece: &&Piece| match &piece.figure {
            Figure::Node(node) => !is_aloft && Euclidean.distance(node, &step) < 0.1,
            Figure::Segment(line) => {
                let meets = if is_aloft {
                    Euclidean.distance(&middle, line) < 0.02 && piece.is_way
                } else {
                    line.intersects(&step)
                };
                (meets || Euclidean.distance(&middle, line) < 0.1 && !is_aloft) && !is_on_open_way(reach)
            }
            Figure::Area(area) => {
                !is_aloft && area.intersects(&middle) && !holds_an_end(area) && !is_on_open_way(reach)
            }
        };
        let is_inner = ends.iter().all(|end| end.distance(at) > STEPPING_OFF);
        near()
            .filter(|piece| is_inner && (is_aloft || !piece.is_below))
            .filter(is_barred)
            .find(touches)
            .map(|piece| (piece, at))
    })
}

/// A building, or a spot near one.
fn somewhere(campus: &Campus, pair: u32, salt: u32) -> Target {
    let building = (seed::unit(pair, salt) * campus.buildings.len() as f32) as usize % campus.buildings.len();
    let offset = (Vec2::new(seed::unit(pair, salt + 1), seed::unit(pair, salt + 2)) - 0.5) * 150.0;
    match seed::unit(pair, salt + 3) < 0.7 {
        true => Target::Building(building),
        false => Target::Point(campus.extent.clamp(campus.buildings[building].centre + offset)),
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn no_route_touches_what_its_tags_forbid() {
    let mut faults = Vec::new();
    for real in maps() {
        let (campus, file) = (&real.campus, real.file.file_name().unwrap());
        let features = map::read(&std::fs::read(&real.file).unwrap(), &BTreeMap::new()).unwrap().features;
        let map = Layer::new(features.iter().flat_map(|feature| pieces(campus, feature)).collect());
        let network = RouteNetwork::new(campus);
        for step_free in [false, true] {
            let (mut offered, mut found) = (0, BTreeMap::new());
            for pair in 0..PAIRS {
                let [from, to] = [0, 10].map(|salt| somewhere(campus, pair, salt));
                let Ok(route) = network.between(from, to, RouteOptions::new(step_free)) else { continue };
                offered += 1;
                let is_told = route.steepest < 0.0801 || route.warnings.iter().any(|it| it.contains("gentlest"));
                assert!(!step_free || is_told && route.flights_of_steps == 0, "{file:?}, pair {pair}");
                if let Some((piece, at)) = trespass(&map, campus, &route, step_free) {
                    found
                        .insert(&piece.id, format!("{:?} at {}, pair {pair}", piece.verdict, campus.frame.lat_lon(at)));
                }
            }
            println!("{file:?}, step-free {step_free}: {offered} of {PAIRS} offered");
            if offered < PAIRS / 2 || !found.is_empty() {
                faults.push(format!("{file:?}, step-free {step_free}, {offered} offered: {found:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn the_two_kinds_of_route_agree_about_steps() {
    let campus = support::real_campus().campus;
    let (index, network) = (SearchIndex::new(&campus), RouteNetwork::new(&campus));
    let [from, to] = ["Kane Hall", "Suzzallo Library"].map(|name| index.resolve(&campus, name).unwrap());
    let [on_foot, step_free] = [false, true].map(|it| network.between(from, to, RouteOptions::new(it)).unwrap());
    assert!(on_foot.flights_of_steps > 0 || !step_free.is_partial, "{:?}", step_free.warnings);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn closing_paths_never_shortens_a_walk() {
    let mut campus = support::real_campus().campus;
    let before = RouteNetwork::new(&campus);
    for i in 0..30 {
        let way = &campus.ways[(seed::unit(i, 0) * (campus.ways.len() - 1) as f32) as usize];
        let at = way.points[0].midpoint(way.points[1]).xz();
        campus.close_path(at).unwrap();
    }
    let walks = Impact::new(&before, &RouteNetwork::new(&campus)).walks;
    let shorter: Vec<String> = walks.iter().filter(|walk| walk.seconds_longer() < 0.0).map(|it| it.title()).collect();
    assert!(!walks.is_empty() && shorter.is_empty(), "{shorter:?}");
}
