//! What the ground is made of.

mod shores;
mod surfaces;

use geo::{Area as _, BooleanOps, Buffer, ConvexHull, InteriorPoint, Intersects, LineString, MultiPolygon};
use rayon::prelude::*;

use self::surfaces::LandCover;
use super::{
    buildings::CROWDED,
    crowding::check_overlaps,
    shapes::{clipped, enclosed, holds, lines, offset, rect_of},
    values::TagReader,
};
use crate::campus::plane::{depth, union};
use crate::{
    campus::{Area, Bounded, Building, ImportReport, Layer, Rect, Surface},
    formats::map::{Feature, Shape, SkippedElement},
};

/// Metres across the eight lanes of a running track.
const TRACK_WIDTH: f64 = 9.8;
/// Square metres; anything smaller is a mapping error or a rounding one.
const SMALLEST: f64 = 0.5;
/// Metres from a town's buildings to the middle of the widest street that is paved across.
const STREET: f64 = 16.0;

struct Patch {
    area: Area,
    /// A whole district's surface, which gives way to anything else mapped in it.
    is_background: bool,
}

impl Bounded for Patch {
    fn rect(&self) -> Rect {
        self.area.rect()
    }
}

pub(crate) fn read(
    features: &[Feature],
    extent: Rect,
    buildings: &Layer<Building>,
    in_town: &[bool],
    report: &mut ImportReport,
) -> anyhow::Result<Vec<Area>> {
    let covered = features.par_iter().filter_map(|feature| Some((feature, surfaces::of(&feature.tags)?)));
    let outlined = covered.filter(|(feature, _)| rect_of(&feature.shape).overlaps(extent)).map(|(feature, cover)| {
        let mut replaced = Vec::new();
        let outlines = outlines(TagReader { feature, replaced: &mut replaced }, cover, extent, buildings);
        (feature, cover, outlines, replaced)
    });
    let mut patches = Vec::new();
    let mut add = |id: &str, cover: LandCover, outlines: MultiPolygon| {
        let LandCover { surface, flowing, is_background, .. } = cover;
        let areas = outlines.into_iter().map(|outline| Area { id: id.to_owned(), surface, outline, flowing });
        patches.extend(areas.map(|area| Patch { area, is_background }));
    };
    for (feature, cover, outlines, replaced) in outlined.collect::<Vec<_>>() {
        report.replaced.extend(replaced);
        match outlines {
            Ok(outlines) => add(&feature.id, cover, outlines),
            Err(reason) => report.skipped.push(SkippedElement { id: feature.id.clone(), reason: reason.to_owned() }),
        }
    }
    match shores::sea(features, extent) {
        Some(sea) => add(Area::SEA, LandCover::of(Surface::Water), sea),
        None => {
            report.warnings.push("the coastline stops far short of the map's edge, so the sea is left out".to_owned())
        }
    }
    add("town", LandCover::background(Surface::Paving, 0.0), clipped(streets(buildings, in_town), extent));

    let patches = Layer::new(patches);
    check_overlaps(&patches, |patch| &patch.area.id)?;
    Ok(patches.par_iter().flat_map_iter(|patch| uncovering_others(patch, &patches)).collect())
}

fn outlines(
    mut values: TagReader,
    cover: LandCover,
    extent: Rect,
    buildings: &Layer<Building>,
) -> Result<MultiPolygon, &'static str> {
    let Feature { tags, shape, .. } = values.feature;
    let enclosed = enclosed(shape).filter(|_| !tags.is("area", "no") && (!cover.is_line || is_area(values.feature)));
    let outline = match (enclosed, cover.width) {
        (Some(area), _) if cover.surface == Surface::Track => area.into_iter().flat_map(lanes).collect(),
        (Some(area), _) => area,
        (None, Some(width)) if !matches!(shape, Shape::Point(_)) => {
            let width = values.metres(&["width"], 0.2..=500.0).unwrap_or(width);
            let strips = lines(shape).iter().flat_map(|line| strips(line, width));
            return Ok(strips.flat_map(|strip| clipped(strip, extent)).collect());
        }
        (None, _) => match shape {
            Shape::Cut(runs) if !cover.is_background => {
                shores::closed_along_bounds(runs, cover.surface, extent, buildings)
                    .ok_or("the area is cut by the edge of the extract, too far from the bounds to close along them")?
            }
            _ => MultiPolygon::empty(),
        },
    };
    let mut outline = clipped(outline, extent);
    if cover.is_background {
        outline.0.retain(|polygon| {
            let inside = buildings.within(Rect::of_shape(polygon)).filter(|building| holds(polygon, building.centre));
            let built: u64 = inside.map(|building| building.outline.0.unsigned_area() as u64).sum();
            built as f32 >= polygon.unsigned_area() as f32 * cover.least_built * CROWDED
        });
    }
    Ok(outline)
}

/// A town centre is paved from wall to wall, though no map says so.
fn streets(buildings: &[Building], in_town: &[bool]) -> MultiPolygon {
    let in_town = buildings.par_iter().zip(in_town).filter(|(_, in_town)| **in_town);
    let aprons: Vec<MultiPolygon> =
        in_town.map(|(building, _)| offset(&building.outline.0.convex_hull(), STREET)).collect();
    offset(&union(&aprons), -STREET / 2.0)
}

fn is_area(feature: &Feature) -> bool {
    feature.tags.has("area") || matches!(feature.shape, Shape::Area(_))
}

/// A running track drawn as one filled oval is the band inside its edge.
fn lanes(track: geo::Polygon) -> MultiPolygon {
    if depth(&track) > 40.0 { track.difference(&offset(&track, -TRACK_WIDTH)) } else { track.into() }
}

/// Short pieces have small boxes, so that a long stream is not tested against everything near it.
fn strips(line: &LineString, width: f32) -> impl Iterator<Item = MultiPolygon> {
    const SEGMENTS: usize = 24;
    (0..line.0.len().saturating_sub(1)).step_by(SEGMENTS).map(move |first| {
        let piece: LineString = line.0[first..].iter().take(SEGMENTS + 1).copied().collect();
        let style = geo::buffer::BufferStyle::new(f64::from(width) / 2.0)
            .line_cap(geo::buffer::LineCap::Round(0.8))
            .line_join(geo::buffer::LineJoin::Round(0.6));
        piece.buffer_with_style(style)
    })
}

/// Paving shows over grass and water, so a lawn or a pond mapped inside a square needs a hole in the square.
fn uncovering_others(patch: &Patch, all: &Layer<Patch>) -> Vec<Area> {
    let (area, rect) = (&patch.area, patch.rect());
    let is_hidden = |other: &Patch| {
        let (outline, bounds) = (&other.area.outline, other.rect());
        if other.area.surface >= area.surface || other.is_background {
            false
        } else if patch.is_background {
            true
        } else if area.surface == Surface::Lawn {
            outline.unsigned_area() < area.outline.unsigned_area()
        } else {
            rect.grown(1.0).contains(bounds.min)
                && rect.grown(1.0).contains(bounds.max)
                && !area.flowing
                && outline.unsigned_area() < area.outline.unsigned_area() * 0.8
                && outline.interior_point().is_some_and(|point| area.outline.intersects(&point))
        }
    };
    let mut hidden: Vec<usize> = all.indices_in(rect).filter(|&i| is_hidden(&all[i])).collect();
    hidden.sort_unstable();
    let pieces = match hidden.is_empty() {
        true => area.outline.clone().into(),
        false => {
            area.outline.difference(&union(&Vec::from_iter(hidden.iter().map(|&i| all[i].area.outline.clone().into()))))
        }
    };
    let pieces = pieces.into_iter().filter(|outline| outline.unsigned_area() > SMALLEST);
    pieces.map(|outline| Area { id: area.id.clone(), outline, ..*area }).collect()
}
