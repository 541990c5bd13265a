//! The gates, kerbs, lifts, railways and areas that not everyone may pass.

use glam::Vec2;
use rayon::prelude::*;

use super::{
    access::AccessReader,
    barriers,
    shapes::{clipped, enclosed, lines, runs_within},
    ways::is_hidden,
};
use crate::{
    campus::{
        Barrier, Layer, Rect, Way,
        access::{Access, Hindrance, Permission, RestrictedSite, SiteKind, SiteShape, SlopeSource, Wheelchair},
        ground::strips,
        plane::{distance_to_segment, vec2},
    },
    formats::{
        map::{Feature, Shape, Tags},
        raster::Elevation,
    },
};

/// Metres across one track and the trains on it.
const TRACK_WIDTH: f32 = 3.6;
/// Metres across a path or a road that is being built.
const WORKS_WIDTH: f32 = 3.0;
/// Metres beside a way over which a gate or a kerb on it still holds, as few stand alone.
const FLANK: f32 = 1.0;
/// Metres between the samples of elevation that still shows a ramp.
const FINE_ELEVATION: f32 = 5.0;

pub(crate) fn read(
    features: &[Feature],
    extent: Rect,
    ways: &Layer<Way>,
    fences: &Layer<Barrier>,
    reader: &AccessReader,
) -> Vec<RestrictedSite> {
    let sites = |feature: &Feature| {
        let found = match feature.shape {
            Shape::Point(at) => {
                extent.contains(vec2(at)).then(|| point(feature, vec2(at), ways, fences, reader)).flatten()
            }
            _ => strip(feature, extent, reader).or_else(|| area(feature, extent, reader)),
        };
        let (kind, access, shapes) = found?;
        let id = feature.id.clone();
        Some(shapes.into_iter().map(move |shape| RestrictedSite { id: id.clone(), kind, access, shape }))
    };
    features.par_iter().filter_map(sites).flatten_iter().collect()
}

/// A scene's own hills are exactly as it asks for them.
pub(crate) fn slope_source(elevation: &[Elevation], has_hills: bool) -> SlopeSource {
    match elevation.iter().map(|tile| tile.cell).reduce(f32::max) {
        Some(spacing) if spacing > FINE_ELEVATION => SlopeSource::Coarse(spacing),
        None if !has_hills => SlopeSource::Absent,
        _ => SlopeSource::Fine,
    }
}

type Found = Option<(SiteKind, Access, Vec<SiteShape>)>;

fn point(feature: &Feature, at: Vec2, ways: &Layer<Way>, fences: &Layer<Barrier>, reader: &AccessReader) -> Found {
    let tags = &feature.tags;
    let kind = match tags.get("barrier") {
        _ if tags.is("highway", "elevator") => SiteKind::Lift,
        Some(barrier) if barrier.ends_with("gate") => SiteKind::Gate,
        Some("kerb") => SiteKind::Kerb,
        Some(_) => SiteKind::Barrier,
        None if tags.has("ford") || tags.is("highway", "steps") => SiteKind::Barrier,
        None if tags.has("entrance") || tags.has("door") => SiteKind::Gate,
        None if tags.has("kerb") || tags.has("crossing") || tags.is("highway", "crossing") => SiteKind::Kerb,
        None => return None,
    };
    let access = Some(reader.node(tags)).filter(Access::is_restricted)?;
    let through = ways.parts_in(Rect::around(at, 0.1)).filter_map(|(way, i)| {
        (distance_to_segment(at, strips::plan(ways[way].segment(i))) < 0.05).then_some(ways[way].width / 2.0)
    });
    let through: Vec<f32> = through.collect();
    let is_in_fence = |half_width: &f32| {
        let mut posts = fences.within(Rect::around(at, half_width + 0.2)).flat_map(|fence| &fence.points);
        posts.any(|post| post.distance(at) < half_width + 0.2)
    };
    let gap = barriers::gate(feature).map(|gate| gate.half_width).filter(is_in_fence);
    // An entrance that no way goes on through is a building's door, which has its own access.
    if kind == SiteKind::Gate && !tags.has("barrier") && through.len() < 2 && gap.is_none() {
        return None;
    }
    let radius = through.into_iter().map(|half_width| half_width + FLANK).chain(gap).reduce(f32::max)?;
    Some((kind, access, vec![SiteShape::Point { at, radius: if kind == SiteKind::Lift { 0.0 } else { radius } }]))
}

/// Trams share the street with people on foot, so their rails are no barrier.
fn strip(Feature { tags, shape, .. }: &Feature, extent: Rect, reader: &AccessReader) -> Found {
    let (kind, access, width) = match tags.get("railway").or(tags.get("highway")) {
        Some("bus_guideway" | "rail" | "light_rail" | "subway" | "narrow_gauge" | "funicular" | "preserved") => {
            (SiteKind::Railway, Access { permission: Permission::Closed, ..Access::default() }, TRACK_WIDTH)
        }
        Some("construction") if tags.is("highway", "construction") && !tags.has("area") => {
            (SiteKind::Grounds, Access { permission: Permission::Private, ..Access::default() }, WORKS_WIDTH)
        }
        _ if tags.is("barrier", "kerb") => {
            (SiteKind::Kerb, Some(reader.node(tags)).filter(Access::is_restricted)?, 0.2)
        }
        _ => return None,
    };
    let runs = if tags.has("bridge") || is_hidden(tags) { Vec::new() } else { runs_within(lines(shape), extent) };
    Some((kind, access, runs.into_iter().map(|points| SiteShape::Strip { points, width }).collect()))
}

fn area(Feature { tags, shape, .. }: &Feature, extent: Rect, reader: &AccessReader) -> Found {
    let is_area = tags.has("area") || matches!(shape, Shape::Area(_));
    let (kind, least) = area_kind(tags, is_area).filter(|_| !tags.has("building") && !is_hidden(tags))?;
    let mut access = reader.area(tags);
    access.permission = access.permission.max(least);
    if kind == SiteKind::Steps {
        access.wheelchair = Wheelchair::No(Hindrance::Steps);
    }
    let shapes = match access.is_restricted().then_some(shape)? {
        // Of an area that the extract cuts, what is left of its edge still keeps routes out.
        Shape::Cut(runs) => {
            runs_within(runs, extent).into_iter().map(|points| SiteShape::Strip { points, width: 0.2 }).collect()
        }
        whole => clipped(enclosed(whole)?, extent).into_iter().map(SiteShape::Area).collect(),
    };
    Some((kind, access, shapes))
}

/// With the least strict permission that its kind has. A whole campus may be tagged private and still ask visitors in.
fn area_kind(tags: &Tags, is_area: bool) -> Option<(SiteKind, Permission)> {
    use {Permission::*, SiteKind::*};
    let is = |key: &str, values: &[&str]| tags.get(key).is_some_and(|value| values.contains(&value));
    Some(match () {
        _ if is("area:highway", &["steps"]) || is("highway", &["steps"]) && is_area => (Steps, Public),
        _ if is("leisure", &["pitch"]) => (Pitch, Private),
        _ if is("landuse", &["flowerbed", "plant_nursery"]) || is("natural", &["shrubbery"]) => (Bed, Private),
        _ if is("garden:type", &["flowerbed", "rose_garden"]) => (Bed, Private),
        _ if is("garden:type", &["residential", "private"]) || is("landuse", &["allotments"]) => (Garden, Private),
        _ if is("leisure", &["garden"]) => (Garden, Public),
        _ if is("landuse", &["construction", "military"]) => (Grounds, Private),
        _ if tags.has("highway") && is_area || tags.has("area:highway") || is("amenity", &["parking"]) => {
            (Grounds, Public)
        }
        _ if is("leisure", &["park", "playground", "golf_course"]) || is("landuse", &["grass"]) => (Grounds, Public),
        _ => return None,
    })
}
