//! Roads and paths, from their tags.

use glam::Vec2;

use super::{
    access::AccessReader,
    shapes::{lines, runs_within},
    values::TagReader,
};
use crate::{
    campus::{
        ImportReport, Rect, Surface, Tier, Way, WayKind,
        access::Permission,
        plane::{at_height, vec2},
    },
    formats::map::{Feature, Tags},
};

/// Metres, for a road that gives its lanes and no width.
const LANE: f32 = 3.1;

/// The kind, surface and width in metres of each `highway` that lies in the open.
fn defaults(highway: &str) -> Option<(WayKind, Surface, f32)> {
    use {Surface::*, WayKind::*};
    Some(match highway {
        "motorway" => (Motorway, Asphalt, 10.0),
        "motorway_link" | "raceway" => (Motorway, Asphalt, 5.5),
        "trunk" | "primary" => (Road, Asphalt, 10.0),
        "secondary" => (Road, Asphalt, 9.0),
        "tertiary" => (Road, Asphalt, 7.5),
        "residential" | "unclassified" | "road" | "busway" => (Road, Asphalt, 6.0),
        "trunk_link" | "primary_link" | "secondary_link" | "tertiary_link" => (Road, Asphalt, 5.0),
        "living_street" => (Service, Paving, 5.0),
        "service" => (Service, Asphalt, 4.0),
        "track" => (Service, Gravel, 3.0),
        "pedestrian" => (Path, Paving, 5.0),
        "footway" | "crossing" | "platform" | "elevator" => (Path, Paving, 2.2),
        "cycleway" => (Path, Asphalt, 2.5),
        "path" | "bridleway" => (Path, Gravel, 1.8),
        "steps" => (Steps, Paving, 2.4),
        _ => return None,
    })
}

fn surface(value: &str) -> Option<Surface> {
    Some(match value {
        "asphalt" | "chipseal" | "tarmac" => Surface::Asphalt,
        "brick" | "bricks" | "sett" | "cobblestone" | "unhewn_cobblestone" => Surface::Brick,
        "concrete" | "concrete:plates" | "concrete:lanes" | "paving_stones" | "stone" | "wood" => Surface::Paving,
        "gravel" | "fine_gravel" | "compacted" | "pebblestone" | "unpaved" | "ground" | "dirt" | "earth" | "sand"
        | "grass" | "woodchips" | "mud" => Surface::Gravel,
        _ => return None,
    })
}

/// Roads and paths, clipped to the map, at height 0 until [`shape`](crate::campus::ground::shape) lifts them.
pub(crate) fn read(features: &[Feature], extent: Rect, reader: &AccessReader, report: &mut ImportReport) -> Vec<Way> {
    let mut ways = Vec::new();
    for feature in features {
        let tags = &feature.tags;
        let pier = tags.is("man_made", "pier");
        let highway = tags.get("highway").or(pier.then_some("footway"));
        let Some((kind, usual_surface, usual_width)) = highway.and_then(defaults) else { continue };
        let underpass = !kind.is_road() && is_underpass(tags);
        if tags.has("area") || tags.is("type", "multipolygon") || (is_hidden(tags) && !underpass) {
            continue;
        }
        let lines = runs_within(lines(&feature.shape), extent);
        if lines.is_empty() {
            continue;
        }
        let access = reader.way(tags);
        // A lift that is drawn as a ring is the outline of its shaft.
        if access.lift && lines[0].first() == lines[0].last() {
            continue;
        }
        let kind =
            if kind == WayKind::Motorway && access.permission != Permission::Closed { WayKind::Road } else { kind };
        let bridge = tags.has("bridge");
        let mut values = TagReader { feature, replaced: &mut report.replaced };
        let mapped_width = values.metres(&["width"], 0.01..=60.0);
        let way = Way {
            id: feature.id.clone(),
            name: tags.get("name").map(str::to_owned),
            translations: super::names::translations(tags),
            kind,
            surface: tags.get("surface").and_then(surface).unwrap_or(usual_surface),
            width: mapped_width.unwrap_or_else(|| width(tags, kind, usual_width)).max(1.2),
            points: Vec::new(),
            tier: if bridge {
                Tier::Deck
            } else if underpass {
                Tier::Tunnel
            } else {
                Tier::Ground
            },
            layer: if bridge {
                layer(tags).max(1)
            } else if underpass {
                layer(tags).min(0)
            } else {
                0
            },
            passage: tags.is("tunnel", "building_passage") || tags.has("covered"),
            access,
            crossing: ["highway", "footway", "cycleway", "path"].iter().any(|key| tags.is(key, "crossing")),
            pier,
            step_count: values
                .read(&["step_count"], "a number of steps", |text| text.trim().parse().ok().filter(|&count| count > 0)),
        };
        let lifted = |line: Vec<Vec2>| line.into_iter().map(|point| at_height(point, 0.0)).collect();
        ways.extend(lines.into_iter().map(|line| Way { points: lifted(line), ..way.clone() }));
    }
    ways
}

/// The segments of the railways that lie on the ground.
pub(crate) fn tracks(features: &[Feature]) -> Vec<[Vec2; 2]> {
    let is_track = |tags: &Tags| matches!(tags.get("railway"), Some("rail" | "light_rail" | "narrow_gauge" | "subway"));
    let laid = features.iter().filter(|Feature { tags, .. }| is_track(tags) && !is_hidden(tags) && !tags.has("bridge"));
    let segments = laid.flat_map(|feature| lines(&feature.shape)).flat_map(|line| line.lines());
    segments.map(|segment| [vec2(segment.start), vec2(segment.end)]).collect()
}

pub(crate) fn layer(tags: &Tags) -> i8 {
    tags.get("layer").and_then(|layer| layer.trim().parse().ok()).unwrap_or(0)
}

/// In a tunnel just under the ground. Corridors, and the deeper levels of a station, are indoors.
fn is_underpass(tags: &Tags) -> bool {
    let is_deep = |level: &str| level.trim().parse::<f32>().is_ok_and(|level| level < -1.0);
    let is_tunnel = matches!(tags.get("tunnel"), Some("yes" | "passage" | "underpass"));
    (is_tunnel || (layer(tags) < 0 && tags.has("covered") && !tags.has("tunnel")))
        && !(tags.has("indoor") || tags.has("bridge") || tags.is("highway", "platform"))
        && !tags.get("level").is_some_and(|levels| levels.split(';').any(is_deep))
}

/// In a tunnel, indoors or underground.
pub(crate) fn is_hidden(tags: &Tags) -> bool {
    let negative = |level: &str| level.trim().parse::<f32>().is_ok_and(|level| level < 0.0);
    let in_basement = tags.get("level").is_some_and(|levels| levels.split(';').all(negative));
    ((tags.has("tunnel") || tags.has("indoor")) && !tags.is("tunnel", "building_passage"))
        || matches!(tags.get("location"), Some("underground" | "indoor" | "roof" | "rooftop"))
        || (layer(tags) < 0 && (in_basement || tags.has("covered")))
}

fn width(tags: &Tags, kind: WayKind, usual: f32) -> f32 {
    let lanes = tags.get("lanes").and_then(|lanes| lanes.parse::<u8>().ok()).filter(|lanes| (1..=12).contains(lanes));
    match (kind, lanes) {
        (WayKind::Road | WayKind::Motorway, Some(lanes)) => f32::from(lanes) * LANE + 0.8,
        (WayKind::Road, None) if tags.has("oneway") => (usual * 0.7).max(4.5),
        (WayKind::Service, _) if tags.is("service", "driveway") => 3.0,
        _ => usual,
    }
}
