//! The parts that a building is drawn with: those mapped, and the rest of its outline.

use geo::{Area, BooleanOps, MultiPolygon};

use super::{Footprint, defaults::BuildingDefaults, massing, overlaps, roof_parts::RoofSupports, tagged::BuildingTags};
use crate::{
    campus::{
        Bounded, BuildingPart, Layer,
        import::shapes::{offset, without_slivers},
        plane::union,
    },
    formats::{scene::Look, style::RoofShape, table::Correction},
};

pub(crate) fn of(
    footprint: &Footprint,
    defaults: &BuildingDefaults,
    correction: &Correction,
    look: &Look,
) -> Vec<BuildingPart> {
    let backed_prisms = |outline: &MultiPolygon, backing: f32, tagged: &BuildingTags| -> Vec<BuildingPart> {
        outline.iter().map(|polygon| massing::part(polygon, backing, tagged, defaults, look)).collect()
    };
    let prisms = |outline: &MultiPolygon, tagged: &BuildingTags| backed_prisms(outline, 0.0, tagged);
    let mut whole = footprint.tagged;
    whole.correct_look(correction);
    if footprint.parts.is_empty() {
        whole.correct_size(correction);
        return prisms(&footprint.outline, &whole);
    }

    let boxes = Layer::new(footprint.parts.iter().map(Bounded::rect).collect());
    let tags_of = |part: &Footprint| {
        let mut tagged = part.tagged.within(&whole);
        tagged.roof_shape = tagged.roof_shape.or(Some(RoofShape::Flat));
        // A parapet would show as a gap or a ledge under whatever stands on the part.
        let carries = |other: &Footprint| {
            let (low, high) = (other.tagged.min_height.zip(tagged.height), other.tagged.min_floor.zip(tagged.floors));
            low.or(high).is_some_and(|(bottom, top)| (bottom - top).abs() < 0.95)
        };
        let is_flat = tagged.roof_shape == Some(RoofShape::Flat);
        let is_bare =
            is_flat && (tagged.windowless || boxes.indices_in(part.rect).any(|i| carries(&footprint.parts[i])));
        if is_bare {
            tagged.roof_height = tagged.roof_height.or(Some(0.0));
        }
        tagged.correct_look(&Correction { roof: correction.roof.filter(|_| !is_bare), ..correction.clone() });
        tagged
    };
    let is_roof = |part: &&Footprint| part.tagged.roof_only && !whole.canopy && !whole.exported;
    let (roofs, others): (Vec<&Footprint>, Vec<&Footprint>) = footprint.parts.iter().partition(is_roof);
    let mut parts: Vec<_> = others.into_iter().flat_map(|part| prisms(&part.outline, &tags_of(part))).collect();
    if !roofs.is_empty() {
        let walled = Layer::new(parts.iter().filter(|part| !part.canopy).cloned().collect());
        let are_most = roofs.iter().map(|roof| roof.area).sum::<f32>() > footprint.area / 2.0;
        let supports = RoofSupports { whole: &whole, walled: &walled, are_most, storey: defaults.kind.storey };
        parts.extend(roofs.into_iter().flat_map(|roof| prisms(&roof.outline, &supports.settle(roof, tags_of(roof)))));
    }
    if !whole.exported {
        let mapped = Layer::new(parts);
        let (rest, tagged) =
            rest(footprint, whole, &mapped, |outline, tagged| BuildingPart::top_of(&prisms(outline, tagged)));
        // However thin a strip the parts leave, it is the front of the whole building.
        let rest = backed_prisms(&rest, footprint.depth, &tagged);
        parts = overlaps::resolve(mapped.into_items().into_iter().chain(rest).collect());
    }
    resize(&mut parts, correction);
    parts
}

/// Storeys from the base to the highest eaves, leaving out spires and finials.
pub(crate) fn floors(parts: &[BuildingPart]) -> u16 {
    let count = |part: &BuildingPart| {
        let storey = part.storey();
        if storey < 2.0 || part.outline.unsigned_area() < 12.0 { 1.0 } else { (part.eaves / storey).round() }
    };
    parts.iter().map(count).fold(1.0, f32::max) as u16
}

/// What the parts leave uncovered, and how to build it.
fn rest(
    footprint: &Footprint,
    mut whole: BuildingTags,
    parts: &Layer<BuildingPart>,
    top_of: impl Fn(&MultiPolygon, &BuildingTags) -> f32,
) -> (MultiPolygon, BuildingTags) {
    // An outline's height is that of its highest part, which says little about the rest.
    if let Some(height) = whole.height.filter(|height| (height - BuildingPart::top_of(parts)).abs() < 1.0) {
        let unmeasured = BuildingTags { height: None, ..whole };
        let is_most = parts.iter().map(|part| part.outline.unsigned_area()).sum::<f64>() < footprint.area as f64 * 0.6;
        if top_of(&footprint.outline, &unmeasured) < height && (!is_most || parts.iter().any(|part| part.bottom > 0.0))
        {
            whole = unmeasured;
        }
    }
    whole.roof_shape = whole.roof_shape.or(Some(RoofShape::Flat));
    let roof_level = top_of(&footprint.outline, &whole);
    // A lifted part leaves open space beneath where others hold it up, or where it overhangs below the roof.
    let interior = offset(&footprint.outline, -1.0);
    let is_inside = |part: &BuildingPart| part.outline.difference(&interior).unsigned_area() < 0.01;
    let is_held_up = |part: &BuildingPart| {
        let reaches = |i: usize| parts[i].bottom < part.bottom && parts[i].top() > part.bottom - 1.0;
        overlaps::nearest_few(parts, part.rect(), reaches).iter().any(|other| other.overlaps(part))
    };
    let stands_on_rest = |part: &BuildingPart| match part.canopy {
        // A roof with the building all round it is a skylight or a rooftop shelter, and no porch.
        true => !whole.canopy && is_inside(part),
        false => part.bottom > 0.0 && !is_held_up(part) && (part.bottom > roof_level - 1.5 || is_inside(part)),
    };
    let covered = parts.iter().filter(|part| !stands_on_rest(part)).map(|part| part.outline.clone().into());
    let covered = union(&covered.collect::<Vec<_>>());
    let rest = without_slivers(&footprint.outline.difference(&covered));

    let is_over_rest =
        |part: &&BuildingPart| part.outline.intersection(&rest).unsigned_area() > part.outline.unsigned_area() * 0.5;
    let lowest =
        parts.iter().filter(|part| part.bottom > 0.0).filter(is_over_rest).map(|part| part.bottom).reduce(f32::min);
    if let Some(bottom) = lowest.filter(|&bottom| whole.height.is_none() && bottom > roof_level - 1.5) {
        whole.height = Some(bottom + 0.1);
        whole.roof_height = whole.roof_height.or((whole.roof_shape == Some(RoofShape::Flat)).then_some(0.0));
    }
    (rest, whole)
}

/// Stretches all the parts alike, so that they keep their proportions.
pub(super) fn resize(parts: &mut [BuildingPart], correction: &Correction) {
    let more_floors = correction.floors.map(|corrected| f32::from(corrected.max(1)) / f32::from(floors(parts)));
    let Some(stretch) = correction.height.map(|height| height / BuildingPart::top_of(parts)).or(more_floors) else {
        return;
    };
    for part in parts {
        (part.bottom, part.eaves) = (part.bottom * stretch, part.eaves * stretch);
        part.floors = (f32::from(part.floors) * more_floors.unwrap_or(stretch)).round().max(1.0) as u16;
        part.roof.iter_mut().for_each(|roof| roof.height *= stretch);
    }
}
