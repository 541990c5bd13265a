//! Parts that overlap with their walls or roofs in one plane, where each would show through the other.

use std::cmp::Reverse;

use geo::{Area, BooleanOps, MultiPolygon};

use crate::{
    campus::{
        Bounded, BuildingPart, Layer, Rect,
        import::shapes::{offset, straightened, without_slivers},
        plane::{depth, union},
    },
    formats::style::RoofShape,
};

/// Metres within which two walls, or two roofs, are in one plane.
const FLUSH: f32 = 0.15;
/// A part is compared with no more others than this, so that a heap of them takes work in proportion to its size.
const MOST_COMPARED: usize = 12;

/// Each part gives way to those that are taller, or as tall and smaller.
pub(crate) fn resolve(parts: Vec<BuildingPart>) -> Vec<BuildingPart> {
    let rank = |(i, part): (usize, &BuildingPart)| {
        ((part.eaves / FLUSH).round() as i32, Reverse(part.outline.unsigned_area().to_bits()), i)
    };
    let ranks: Vec<_> = parts.iter().enumerate().map(rank).collect();
    let parts = Layer::new(parts);
    let trimmed = |(i, part): (usize, &BuildingPart)| {
        let prevails = |j: usize| ranks[j] > ranks[i] && !parts[j].canopy && parts[j].bottom < part.eaves - FLUSH;
        let mut taller = nearest_few(&parts, part.rect(), |j| !part.canopy && prevails(j));
        taller.retain(|other| other.overlaps(part));
        match give_way(part, &taller) {
            Some(outline) => {
                outline.iter().map(|piece| BuildingPart { outline: straightened(piece), ..part.clone() }).collect()
            }
            None => vec![part.clone()],
        }
    };
    parts.iter().enumerate().flat_map(trimmed).collect()
}

/// Of the parts that `wanted` accepts, the few whose boxes cover most of `rect`.
pub(crate) fn nearest_few(
    parts: &Layer<BuildingPart>,
    rect: Rect,
    wanted: impl Fn(usize) -> bool,
) -> Vec<&BuildingPart> {
    let shared = |other: Rect| (rect.clamp(other.max) - rect.clamp(other.min)).element_product();
    let mut found: Vec<usize> = parts.indices_in(rect).filter(|&i| wanted(i)).collect();
    found.sort_by_cached_key(|&i| (Reverse(shared(parts[i].rect()).to_bits()), i));
    found.into_iter().take(MOST_COMPARED).map(|i| &parts[i]).collect()
}

/// What is left of a part's outline; none if it can stay as it is.
fn give_way(part: &BuildingPart, taller: &[&BuildingPart]) -> Option<MultiPolygon> {
    if taller.is_empty() {
        return None;
    }
    let whole = MultiPolygon::from(part.outline.clone());
    let is_flat = part.roof.is_none_or(|roof| roof.shape == RoofShape::Flat);
    let skin = whole.difference(&offset(&whole, -f64::from(FLUSH)));
    let (mut filled, mut set_back) = (Vec::new(), Vec::new());
    for other in taller {
        let other_skin = offset(&other.outline, 0.05).difference(&offset(&other.outline, -2.0 * f64::from(FLUSH)));
        let mut flush = skin.intersection(&other_skin);
        // Walls that only cross share no more than a corner.
        flush.0.retain(|strip| strip.unsigned_area() > f64::from(FLUSH));
        let is_level = other.eaves - part.eaves < FLUSH;
        if is_flat && other.bottom < part.bottom + FLUSH && (is_level || !flush.0.is_empty()) {
            filled.push(other.outline.clone().into());
        } else if !flush.0.is_empty() {
            // Cutting more would change a pitched roof's shape, or leave a gap under a lifted part.
            set_back.push(offset(&flush, 0.01));
        }
    }
    if filled.is_empty() && set_back.is_empty() {
        return None;
    }
    let recessed = whole.difference(&union(&set_back));
    let is_sound = recessed.0.len() == 1 && recessed.unsigned_area() > whole.unsigned_area() * 0.75;
    let kept = if is_sound { recessed } else { whole };
    if filled.is_empty() {
        return is_sound.then_some(kept);
    }
    let mut left = kept.difference(&union(&filled));
    left.0.retain(|piece| piece.unsigned_area() > 0.05);
    Some(if depth(&part.outline) > 2.0 { without_slivers(&left) } else { left })
}
