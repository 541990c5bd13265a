//! Street furniture, beside the ways and facing them.

use geo::Area;
use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;

use super::{floodlights, is_thoroughfare, length};
use crate::{
    campus::{
        ImportReport, Prop, PropKind, Rect, Surface, Way,
        ground::prop_radius,
        heading_of,
        import::{
            free_space::{Clearance, FreeSpace, SpacedPoints, nudged},
            shapes::{enclosed, lines, middle, stations},
            values::heading,
        },
        plane::{nearest_on_segment, vec2},
        seed,
    },
    formats::map::{Feature, Shape, Tags},
};

/// Mapped lamps to the kilometre of way, below which a map has almost none.
const FEW_LAMPS: f32 = 1.5;
/// Metres between invented lamps.
const LAMP_SPACING: f32 = 32.0;
const MOST_LAMPS: usize = 4000;

pub(crate) fn read(features: &[Feature], space: &FreeSpace, may_invent: bool, report: &mut ImportReport) -> Vec<Prop> {
    let mapped = features.par_iter().filter_map(|feature| Some((feature, kind(&feature.tags)?)));
    let placed = mapped.flat_map_iter(|(feature, kind)| {
        let spots = spots(feature, kind, space.campus.extent).into_iter().zip(0..);
        spots.filter_map(move |(at, i)| place(space, at, kind, &feature.tags, seed::mix(seed::of_id(&feature.id), i)))
    });
    let mut props: Vec<Prop> = placed.collect();
    if may_invent {
        props.extend(floodlights::erect(features, space, &props));
    }
    let mut taken = SpacedPoints::default();
    props.retain(|prop| taken.claim(prop.at, prop_radius(prop.kind).max(0.5)));

    let mut lamps: SpacedPoints = props.iter().filter(|prop| prop.kind == PropKind::Lamp).map(|prop| prop.at).collect();
    let mapped_lamps = props.iter().filter(|prop| prop.kind == PropKind::Lamp).count();
    let kilometres = space.campus.ways.iter().map(length).sum::<f32>() / 1000.0;
    if may_invent && (mapped_lamps as f32) < kilometres * FEW_LAMPS {
        let invented = lamps_along_ways(space).filter(|lamp| !taken.is_near(lamp.at, 2.0));
        let invented: Vec<Prop> =
            invented.filter(|lamp| lamps.claim(lamp.at, LAMP_SPACING * 0.75)).take(MOST_LAMPS).collect();
        report.invented_lamps = invented.len();
        props.extend(invented);
    }
    props
}

fn kind(tags: &Tags) -> Option<PropKind> {
    let kind = tags.iter().find_map(|tag| {
        Some(match tag {
            ("highway", "street_lamp") => PropKind::Lamp,
            ("amenity", "bench") | ("leisure", "picnic_table") => PropKind::Bench,
            ("amenity", "waste_basket") => PropKind::Bin,
            ("amenity", "bicycle_parking") => PropKind::BikeRack,
            ("barrier", "bollard") => PropKind::Bollard,
            ("highway", "bus_stop") => PropKind::BusStop,
            ("man_made", "flagpole") => PropKind::Flagpole,
            ("amenity" | "water", "fountain") => PropKind::Fountain,
            ("artwork_type" | "memorial", "statue" | "bust") => PropKind::Statue,
            ("tower:type", "lighting") if tags.is("man_made", "mast") => PropKind::Floodlight,
            _ => return None,
        })
    });
    let is_artwork = || match tags.get("artwork_type").or(tags.get("memorial")) {
        Some(form) => matches!(form, "sculpture" | "installation"),
        None => tags.is("tourism", "artwork") || tags.is("historic", "monument"),
    };
    let kind = kind.or_else(|| is_artwork().then_some(PropKind::Sculpture))?;
    let is_hidden = tags.has("building") || tags.has("indoor") || tags.is("location", "underground");
    (!is_hidden).then_some(kind)
}

fn spots(feature: &Feature, kind: PropKind, extent: Rect) -> Vec<Vec2> {
    let is_large = || enclosed(&feature.shape).is_some_and(|area| area.unsigned_area() > 5000.0);
    let spots = match (&feature.shape, kind) {
        (Shape::Line(_), PropKind::Bollard) => {
            let row =
                lines(&feature.shape).iter().flat_map(|line| stations(line.coords().copied().map(vec2), 0.0, 1.8));
            row.map(|(at, _)| at).collect()
        }
        _ if is_large() => Vec::new(),
        (shape, _) => Vec::from_iter(middle(shape, extent)),
    };
    spots.into_iter().filter(|&at| extent.contains(at)).collect()
}

fn fits(space: &FreeSpace, at: Vec2, kind: PropKind) -> bool {
    let radius = prop_radius(kind);
    let is_low = matches!(kind, PropKind::Bench | PropKind::Bin | PropKind::BikeRack | PropKind::Bollard);
    space.has_room(at, Clearance { from_ways: radius.min(2.4) + 0.1, from_walls: radius + 0.1 }, !is_low)
        && (kind == PropKind::Fountain || space.surface(at, Surface::Water) != Some(Surface::Water))
}

fn place(space: &FreeSpace, mapped_at: Vec2, kind: PropKind, tags: &Tags, seed: u32) -> Option<Prop> {
    // A bench well inside a building's outline is indoors.
    let is_indoors = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .into_iter()
        .all(|side| space.is_near_building(mapped_at + side * 1.5, 0.0, false));
    let at = nudged(mapped_at, if is_indoors { 0.0 } else { 8.0 }, |at| fits(space, at, kind))?;
    let is_road = |way: &Way| way.kind.is_road();
    let road = (kind == PropKind::BusStop).then(|| space.nearest_reach(at, 14.0, is_road)).flatten();
    let faced = road.or_else(|| space.nearest_reach(at, 14.0, |way| !way.crossing));
    let towards_way = faced.map(|reach| heading_of(nearest_on_segment(at, reach.ends) - at));
    let heading = tags.get("direction").and_then(heading).or(towards_way);
    Some(Prop {
        at,
        kind,
        heading: heading.unwrap_or(seed::unit(seed, 1) * std::f32::consts::TAU),
        seed,
        is_modern: false,
    })
}

/// Along one side of each way, those nearest the middle of the map first.
fn lamps_along_ways<'a>(space: &'a FreeSpace) -> impl Iterator<Item = Prop> + 'a {
    let campus = space.campus;
    let mut ways: Vec<&Way> =
        campus.ways.iter().filter(|way| is_thoroughfare(way) && way.surface != Surface::Gravel).collect();
    ways.sort_by_cached_key(|way| (way.points[0].xz().length() as u32 / 500, u32::MAX - length(way) as u32));
    ways.into_iter().flat_map(move |way| {
        let seed = seed::of_id(&way.id);
        let stations = stations(way.points.iter().map(|point| point.xz()), 7.0, LAMP_SPACING).into_iter().zip(0..);
        stations.filter_map(move |((on_way, direction), i)| {
            let sides = [1.0, -1.0].map(|side| on_way + direction.perp() * side * (way.width / 2.0 + 0.6));
            let is_on_pitch = |at| space.surface(at, Surface::Track).is_some_and(|surface| surface < Surface::Water);
            let is_settled = campus.buildings.indices_in(Rect::around(on_way, 120.0)).next().is_some();
            let at = sides.into_iter().find(|&at| is_settled && fits(space, at, PropKind::Lamp) && !is_on_pitch(at))?;
            Some(Prop {
                at,
                kind: PropKind::Lamp,
                heading: heading_of(on_way - at),
                seed: seed::mix(seed, i),
                is_modern: false,
            })
        })
    })
}
