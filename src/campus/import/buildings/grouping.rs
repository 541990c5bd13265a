//! Which footprints are whole buildings, and which parts belong to each.

use anyhow::Result;
use geo::{Area, BooleanOps, InteriorPoint, Intersects, MultiPolygon};
use rayon::prelude::*;

use super::{Footprint, footprints::is_structure, tagged::BuildingTags};
use crate::{
    campus::{Layer, Rect, import::crowding::check_overlaps, plane::union},
    formats::limits,
};

/// Every building that touches the map, with its parts.
pub(crate) fn buildings(footprints: Vec<Footprint>, extent: Rect) -> Result<Layer<Footprint>> {
    let footprints = Layer::new(footprints);
    check_overlaps(&footprints, |footprint| &footprint.feature.id)?;
    let are_parts: Vec<bool> = footprints.par_iter().map(|footprint| is_part(footprint, &footprints)).collect();
    let (mut outlines, mut parts) = (Vec::new(), Vec::new());
    for (footprint, is_part) in footprints.into_items().into_iter().zip(are_parts) {
        if is_part { &mut parts } else { &mut outlines }.push(footprint);
    }
    let (mut buildings, orphans) = adopt(outlines, parts);
    buildings.extend(outline_orphans(orphans));
    let map = extent.polygon();
    buildings.retain(|building| extent.contains(building.centre) || building.outline.intersects(&map));
    buildings.iter().try_for_each(|building| limits::check_parts(&building.feature.id, building.parts.len()))?;
    Ok(Layer::new(buildings))
}

/// What could be either, such as an outline tagged as both or a bare tower, is a part if it lies in another building.
fn is_part(footprint: &Footprint, all: &Layer<Footprint>) -> bool {
    let tags = &footprint.feature.tags;
    if !is_structure(tags) && tags.has("building") != tags.has("building:part") {
        return !tags.has("building");
    }
    all.within(footprint.rect).any(|host| {
        let least_area = footprint.area * if host.feature.tags.has("building:part") { 1.01 } else { 0.99 };
        host.feature.tags.has("building")
            && host.area >= least_area
            && (!host.tagged.canopy || footprint.tagged.canopy)
            && footprint.outline.intersection(&host.outline).unsigned_area() as f32 > footprint.area * 0.9
    })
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
    let around =
        |parts: &[Footprint]| -> MultiPolygon { union(&Vec::from_iter(parts.iter().map(|part| part.outline.clone()))) };
    let blocks = around(&orphans).into_iter();
    let outlines = blocks.filter_map(|block| Footprint::new(first, BuildingTags::default(), block.into())).collect();
    let named_after_largest = adopt(outlines, orphans).0.into_iter().filter_map(|block| {
        let feature = block.parts.iter().max_by_key(|part| part.area.to_bits())?.feature;
        let outline = around(&block.parts);
        Some(Footprint { parts: block.parts, ..Footprint::new(feature, BuildingTags::default(), outline)? })
    });
    named_after_largest.collect()
}
