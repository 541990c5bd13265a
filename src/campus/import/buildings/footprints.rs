//! Which features are buildings.

use anyhow::Result;
use geo::{Area, Centroid, MultiPolygon};
use glam::Vec2;
use rayon::prelude::*;

use super::tagged::BuildingTags;
use crate::{
    campus::{
        Bounded, ImportReport, Rect,
        import::{
            shapes::{coords, enclosed, rect_of},
            values::TagReader,
        },
        plane::{depth, vec2},
    },
    formats::{
        length, limits,
        map::{Feature, Shape, SkippedElement, Tags},
    },
};

/// The values of `man_made` that stand as solid as a building, with or without a `building` tag.
const STRUCTURES: [&str; 11] = [
    "tower",
    "water_tower",
    "chimney",
    "cooling_tower",
    "communications_tower",
    "lighthouse",
    "obelisk",
    "windmill",
    "silo",
    "storage_tank",
    "gasometer",
];

/// The outline of a building or of a part, with what the map says of it.
#[derive(Clone)]
pub(crate) struct Footprint<'a> {
    pub(crate) feature: &'a Feature,
    pub(crate) tagged: BuildingTags,
    pub(crate) outline: MultiPolygon,
    pub(crate) rect: Rect,
    pub(crate) centre: Vec2,
    pub(crate) area: f32,
    pub(crate) depth: f32,
    pub(crate) parts: Vec<Footprint<'a>>,
}

impl Bounded for Footprint<'_> {
    fn rect(&self) -> Rect {
        self.rect
    }
}

impl<'a> Footprint<'a> {
    pub(crate) fn new(feature: &'a Feature, tagged: BuildingTags, outline: MultiPolygon) -> Option<Self> {
        Some(Self {
            feature,
            tagged,
            rect: Rect::of_shape(&outline),
            centre: vec2(outline.centroid()?.0),
            area: outline.unsigned_area() as f32,
            depth: outline.iter().map(depth).fold(0.0, f32::max),
            outline,
            parts: Vec::new(),
        })
    }

    pub(crate) fn known_floors(&self) -> Option<f32> {
        self.tagged.floors.or(self.tagged.height.map(|height| height / 3.4))
    }
}

pub(crate) fn is_building(Feature { tags, shape, .. }: &Feature) -> bool {
    (tags.has("building") || tags.has("building:part") || is_structure(tags)) && !matches!(shape, Shape::Point(_))
}

/// Whether only `man_made` says that something stands here.
pub(crate) fn is_structure(tags: &Tags) -> bool {
    tags.get("man_made").is_some_and(|kind| STRUCTURES.contains(&kind))
        && !tags.has("building")
        && !tags.has("building:part")
}

/// Every standing building and part, whole.
pub(crate) fn read<'a>(features: &'a [Feature], extent: Rect, report: &mut ImportReport) -> Result<Vec<Footprint<'a>>> {
    let candidates: Vec<&Feature> = features.par_iter().filter(|feature| is_building(feature)).collect();
    candidates.iter().try_for_each(|feature| limits::check_outline(&feature.id, coords(&feature.shape).count()))?;
    let read = candidates.into_par_iter().map(|feature| {
        let mut replaced = Vec::new();
        (feature, footprint(feature, &mut replaced), replaced)
    });
    let mut footprints = Vec::new();
    for (feature, footprint, replaced) in read.collect::<Vec<_>>() {
        let on_map = rect_of(&feature.shape).overlaps(extent);
        match footprint {
            Ok(footprint) => footprints.push(footprint),
            Err(reason) if on_map => {
                report.skipped.push(SkippedElement { id: feature.id.clone(), reason: reason.to_owned() })
            }
            Err(_) => {}
        }
        report.replaced.extend(replaced.into_iter().filter(|_| on_map));
    }
    Ok(footprints)
}

fn footprint<'a>(feature: &'a Feature, replaced: &mut Vec<SkippedElement>) -> Result<Footprint<'a>, &'static str> {
    const NO_AREA: &str = "the building's outline encloses no area";
    match feature.tags.get("building") {
        Some("construction" | "proposed" | "planned") => return Err("the building is not built yet"),
        Some("demolished" | "destroyed" | "razed" | "collapsed") => return Err("the building no longer stands"),
        _ if is_underground(&feature.tags) => return Err("the building is underground"),
        _ if is_structure(&feature.tags) && is_open_frame(&feature.tags) => return Err("the tower is an open frame"),
        _ => {}
    }
    let outline = enclosed(&feature.shape).ok_or(match &feature.shape {
        Shape::Cut(_) => "the building's outline is cut by the edge of the extract",
        Shape::Line(line) if !line.is_closed() => "the building's outline is not closed",
        _ => NO_AREA,
    })?;
    let footprint = Footprint::new(feature, BuildingTags::read(TagReader { feature, replaced }), outline);
    footprint.filter(|footprint| footprint.area > 0.005).ok_or(NO_AREA)
}

fn is_open_frame(tags: &Tags) -> bool {
    tags.get("tower:construction").is_some_and(|kind| kind.contains("lattice") || kind.starts_with("guyed"))
}

/// `layer=-1` may only mean that a bridge or a roof passes over, so it takes a second sign, and any height overrules it.
fn is_underground(tags: &Tags) -> bool {
    let floors = |key| tags.get(key).and_then(length::floors);
    let has_height = tags.has("height") || floors("building:levels").is_some_and(|floors| floors > 0.0);
    let layer = tags.get("layer").and_then(|layer| layer.trim().parse::<f32>().ok()).unwrap_or(0.0);
    let has_second_sign = layer < -1.0
        || tags.is("parking", "underground")
        || ["tunnel", "underground", "building:levels:underground"].iter().any(|key| tags.has(key))
        || floors("building:levels") == Some(0.0)
        || tags.get("level").is_some_and(|levels| levels.split(';').all(|level| level.trim().starts_with('-')));
    match tags.get("location") {
        Some("underground" | "underwater") => true,
        Some("surface" | "overground" | "outdoor" | "roof" | "rooftop") => false,
        _ => layer < 0.0 && has_second_sign && !has_height,
    }
}
