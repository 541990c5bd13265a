//! Which features are buildings, and which parts belong to each.

use geo::{Area, Centroid, InteriorPoint, Intersects, MultiPolygon, unary_union};
use glam::Vec2;
use rayon::prelude::*;

use super::tagged::BuildingTags;
use crate::{
    campus::{
        Bounded, ImportReport, Layer, Rect,
        import::{
            shapes::{enclosed, rect_of},
            values::TagReader,
        },
        plane::{depth, vec2},
    },
    formats::{
        length,
        map::{Feature, Shape, SkippedElement, Tags},
    },
};

/// The outline of a building or of a part, with what the map says of it.
#[derive(Clone)]
pub struct Footprint<'a> {
    pub feature: &'a Feature,
    pub tagged: BuildingTags,
    pub outline: MultiPolygon,
    pub rect: Rect,
    pub centre: Vec2,
    pub area: f32,
    pub depth: f32,
    pub parts: Vec<Footprint<'a>>,
}

impl Bounded for Footprint<'_> {
    fn rect(&self) -> Rect {
        self.rect
    }
}

impl<'a> Footprint<'a> {
    fn new(feature: &'a Feature, tagged: BuildingTags, outline: MultiPolygon) -> Option<Self> {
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

    pub fn known_floors(&self) -> Option<f32> {
        self.tagged.floors.or(self.tagged.height.map(|height| height / 3.4))
    }
}

pub fn is_building(Feature { tags, shape, .. }: &Feature) -> bool {
    (tags.has("building") || tags.has("building:part")) && !matches!(shape, Shape::Point(_))
}

/// Every standing building that touches the map, whole.
pub fn read<'a>(features: &'a [Feature], extent: Rect, report: &mut ImportReport) -> Layer<Footprint<'a>> {
    let candidates = features.par_iter().filter(|feature| is_building(feature));
    let read = candidates.map(|feature| {
        let mut replaced = Vec::new();
        (feature, footprint(feature, &mut replaced), replaced)
    });
    let (mut outlines, mut parts) = (Vec::new(), Vec::new());
    for (feature, footprint, replaced) in read.collect::<Vec<_>>() {
        let on_map = rect_of(&feature.shape).overlaps(extent);
        match footprint {
            Ok(footprint) if feature.tags.has("building") => outlines.push(footprint),
            Ok(footprint) => parts.push(footprint),
            Err(reason) if on_map => {
                report.skipped.push(SkippedElement { id: feature.id.clone(), reason: reason.to_owned() })
            }
            Err(_) => {}
        }
        report.replaced.extend(replaced.into_iter().filter(|_| on_map));
    }
    let (mut buildings, orphans) = adopt(outlines, parts);
    buildings.extend(outline_orphans(orphans));
    let map = extent.polygon();
    buildings.retain(|building| extent.contains(building.centre) || building.outline.intersects(&map));
    Layer::new(buildings)
}

fn footprint<'a>(feature: &'a Feature, replaced: &mut Vec<SkippedElement>) -> Result<Footprint<'a>, &'static str> {
    const NO_AREA: &str = "the building's outline encloses no area";
    match feature.tags.get("building") {
        Some("construction" | "proposed" | "planned") => return Err("the building is not built yet"),
        Some("demolished" | "destroyed" | "razed" | "collapsed") => return Err("the building no longer stands"),
        _ if is_underground(&feature.tags) => return Err("the building is underground"),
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

/// A negative layer alone may only mean that a bridge passes over, so any sign of height overrules it.
fn is_underground(tags: &Tags) -> bool {
    let number = |key| tags.get(key).and_then(length::floors);
    let has_height = tags.has("height") || number("building:levels").is_some_and(|floors| floors > 0.0);
    match tags.get("location") {
        Some("underground" | "underwater") => true,
        Some("surface" | "overground" | "outdoor" | "roof" | "rooftop") => false,
        _ => tags.get("layer").is_some_and(|layer| layer.starts_with('-')) && !has_height,
    }
}

/// Gives each part to the outline that it names, or else to the smallest that holds it, and returns those left over.
fn adopt<'a>(outlines: Vec<Footprint<'a>>, parts: Vec<Footprint<'a>>) -> (Vec<Footprint<'a>>, Vec<Footprint<'a>>) {
    if parts.is_empty() {
        return (outlines, parts);
    }
    let outlines = Layer::new(outlines);
    let owner = |part: &Footprint| {
        let inside = part.outline.interior_point()?;
        let is_named = |&i: &usize| part.feature.tags.is("part_of", &outlines[i].feature.id);
        if let Some(named) = outlines.indices_in(part.rect).find(is_named) {
            return Some(named);
        }
        let holders = outlines.indices_in(part.rect).filter(|&i| outlines[i].outline.intersects(&inside));
        holders.min_by_key(|&i| (outlines[i].area < part.area * 0.5, outlines[i].area.to_bits(), i))
    };
    let owners: Vec<Option<usize>> = parts.par_iter().map(owner).collect();
    let (mut outlines, mut orphans) = (outlines.into_items(), Vec::new());
    for (part, owner) in parts.into_iter().zip(owners) {
        owner.map_or(&mut orphans, |i| &mut outlines[i].parts).push(part);
    }
    (outlines, orphans)
}

/// Parts with no outline that touch each other make one building, known by the largest of them.
fn outline_orphans(orphans: Vec<Footprint>) -> Vec<Footprint> {
    let Some(first) = orphans.first().map(|part| part.feature) else { return orphans };
    let blocks = unary_union(orphans.iter().map(|part| &part.outline)).into_iter();
    let outlines = blocks.filter_map(|block| Footprint::new(first, BuildingTags::default(), block.into())).collect();
    let named_after_largest = adopt(outlines, orphans).0.into_iter().filter_map(|block| {
        let feature = block.parts.iter().max_by_key(|part| part.area.to_bits())?.feature;
        let outline = unary_union(block.parts.iter().map(|part| &part.outline));
        Some(Footprint { parts: block.parts, ..Footprint::new(feature, BuildingTags::default(), outline)? })
    });
    named_after_largest.collect()
}
