//! The parts that a building is drawn with: those mapped, and the rest of its outline.

use geo::{Area, BooleanOps, MultiPolygon, unary_union};

use super::{Footprint, defaults::BuildingDefaults, massing, tagged::BuildingTags};
use crate::{
    campus::{
        BuildingPart,
        import::shapes::{offset, without_slivers},
    },
    formats::{scene::Look, style::RoofShape, table::Correction},
};

pub fn of(
    footprint: &Footprint,
    defaults: &BuildingDefaults,
    correction: &Correction,
    look: &Look,
) -> Vec<BuildingPart> {
    let prisms = |outline: &MultiPolygon, tagged: &BuildingTags| -> Vec<BuildingPart> {
        outline.iter().map(|polygon| massing::part(polygon, tagged, defaults, look)).collect()
    };
    let mut whole = footprint.tagged;
    whole.correct_look(correction);
    if footprint.parts.is_empty() {
        whole.correct_size(correction);
        return prisms(&footprint.outline, &whole);
    }

    let mut parts = Vec::new();
    for part in &footprint.parts {
        let mut tagged = part.tagged.within(&whole);
        tagged.roof_shape = tagged.roof_shape.or(Some(RoofShape::Flat));
        // A parapet would show as a gap or a ledge under whatever stands on the part.
        let carries = |other: &Footprint| {
            let (low, high) = (other.tagged.min_height.zip(tagged.height), other.tagged.min_floor.zip(tagged.floors));
            other.rect.overlaps(part.rect) && low.or(high).is_some_and(|(bottom, top)| (bottom - top).abs() < 0.95)
        };
        let is_flat = tagged.roof_shape == Some(RoofShape::Flat);
        let is_bare = is_flat && (tagged.windowless || footprint.parts.iter().any(carries));
        if is_bare {
            tagged.roof_height = tagged.roof_height.or(Some(0.0));
        }
        tagged.correct_look(&Correction { roof: correction.roof.filter(|_| !is_bare), ..correction.clone() });
        parts.extend(prisms(&part.outline, &tagged));
    }
    if !whole.exported {
        let (rest, tagged) =
            rest(footprint, whole, &parts, |outline, tagged| BuildingPart::top_of(&prisms(outline, tagged)));
        parts.extend(prisms(&rest, &tagged));
    }
    resize(&mut parts, correction);
    parts
}

/// Storeys from the base to the highest eaves, leaving out spires and finials.
pub fn floors(parts: &[BuildingPart]) -> u16 {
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
    parts: &[BuildingPart],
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
    let holds_up = |part: &BuildingPart, other: &BuildingPart| {
        other.bottom < part.bottom && other.top() > part.bottom - 1.0 && other.overlaps(part)
    };
    let stands_on_rest = |part: &BuildingPart| {
        let is_lifted = part.bottom > 0.0 && !part.canopy && !parts.iter().any(|other| holds_up(part, other));
        is_lifted && (part.bottom > roof_level - 1.5 || is_inside(part))
    };
    let covered = unary_union(parts.iter().filter(|part| !stands_on_rest(part)).map(|part| &part.outline));
    let rest = without_slivers(&footprint.outline.difference(&covered));

    let is_over_rest =
        |part: &&BuildingPart| part.outline.intersection(&rest).unsigned_area() > part.outline.unsigned_area() * 0.5;
    let lowest = parts.iter().filter(is_over_rest).map(|part| part.bottom).reduce(f32::min);
    if let Some(bottom) = lowest.filter(|&bottom| whole.height.is_none() && bottom > roof_level - 1.5) {
        whole.height = Some(bottom + 0.1);
        whole.roof_height = whole.roof_height.or((whole.roof_shape == Some(RoofShape::Flat)).then_some(0.0));
    }
    (rest, whole)
}

/// Stretches all the parts alike, so that they keep their proportions.
fn resize(parts: &mut [BuildingPart], correction: &Correction) {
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
