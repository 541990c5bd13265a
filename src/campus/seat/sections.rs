//! Cuts a long building across its slope, into sections that each stand on nearly level ground.

use geo::{Area, BooleanOps, Polygon};
use glam::Vec2;

use super::stations;
use crate::campus::{
    BuildingPart, Rect, Terrain,
    plane::{OrientedRect, coord, depth},
};
use crate::formats::style::RoofShape;

/// Metres of fall that even the lowest building takes up in its plinth.
const PLINTH: f32 = 6.0;
/// Metres along the shortest building that is stepped, and along the shortest section.
const SHORTEST_BUILDING: f32 = 30.0;
const SHORTEST_SECTION: f32 = 6.0;
const MOST_SLICES: f32 = 64.0;

/// None if the parts, which are all of one height, can stand on one level.
pub(crate) fn of(parts: &[BuildingPart], terrain: &Terrain) -> Option<Vec<BuildingPart>> {
    if !is_too_steep(parts, terrain) {
        return None;
    }
    let cut_or_whole = |part: &BuildingPart| cut(part, terrain).unwrap_or_else(|| vec![part.clone()]);
    // A wing that runs across the first cuts comes out as one section, and may have a slope of its own.
    let cut_across = |section: BuildingPart| {
        if is_too_steep(std::slice::from_ref(&section), terrain) { cut_or_whole(&section) } else { vec![section] }
    };
    let sections: Vec<_> = parts.iter().flat_map(cut_or_whole).flat_map(cut_across).collect();
    (sections.len() > 1).then_some(sections)
}

fn is_too_steep(parts: &[BuildingPart], terrain: &Terrain) -> bool {
    let ground = parts.iter().flat_map(|part| stations(&part.outline)).map(|(at, _)| terrain.height(at));
    range(ground) > parts[0].eaves.max(PLINTH)
}

fn range(heights: impl IntoIterator<Item = f32>) -> f32 {
    let [low, high] = heights.into_iter().fold([f32::MAX, f32::MIN], |[low, high], y| [low.min(y), high.max(y)]);
    high - low
}

/// Cuts square to whichever side of the part's box the ground falls more along.
fn cut(part: &BuildingPart, terrain: &Terrain) -> Option<Vec<BuildingPart>> {
    let roof = part.roof.filter(|roof| roof.shape.spec().radial.is_none())?;
    // A ridge runs along the longer side, and must not turn.
    let shortest = SHORTEST_SECTION.max(if roof.shape == RoofShape::Flat { 0.0 } else { depth(&part.outline) * 1.1 });
    let plot = OrientedRect::of(&part.outline)?;
    let turned = OrientedRect { along: plot.along.perp(), size: Vec2::new(plot.size.y, plot.size.x), ..plot };
    let long = [plot, turned].into_iter().filter(|plot| plot.size.x >= SHORTEST_BUILDING.max(2.0 * shortest));
    let profiles = long.map(|plot| (plot, profile(&part.outline, plot, shortest, terrain)));
    let (plot, levels) = profiles.max_by_key(|(_, levels)| range(levels.iter().copied()).to_bits())?;

    let step = part.storey().max(part.eaves / 2.0).max(PLINTH / 3.0);
    let mut cuts = vec![0];
    for slice in 1..levels.len() {
        if range(levels[cuts[cuts.len() - 1]..=slice].iter().copied()) > step {
            cuts.push(slice);
        }
    }
    cuts.push(levels.len());
    let along = |slice: usize| match slice {
        0 => -plot.size.x,
        _ if slice == levels.len() => plot.size.x,
        _ => (slice as f32 / levels.len() as f32 - 0.5) * plot.size.x,
    };
    let pieces = cuts.array_windows().flat_map(|&[from, to]| {
        let band = Rect { min: Vec2::new(along(from), -plot.size.y), max: Vec2::new(along(to), plot.size.y) };
        let corners = [band.min, band.min.with_x(band.max.x), band.max, band.max.with_x(band.min.x)];
        part.outline.intersection(&Polygon::new(corners.map(|at| coord(plot.point(at))).to_vec().into(), Vec::new()))
    });
    let pieces = pieces.filter(|piece| piece.unsigned_area() > 0.01);
    Some(pieces.map(|outline| BuildingPart { outline, ..part.clone() }).collect())
}

/// The mean height of the ground at the walls, in slices at least `shortest` metres long.
fn profile(outline: &Polygon, plot: OrientedRect, shortest: f32, terrain: &Terrain) -> Vec<f32> {
    let count = (plot.size.x / shortest).floor().min(MOST_SLICES);
    let mut slices = vec![(0.0, 0.0); count as usize];
    for (at, stretch) in stations(outline) {
        let share = (at - plot.centre).dot(plot.along) / plot.size.x + 0.5;
        let (sum, length) = &mut slices[(share * count).min(count - 1.0) as usize];
        (*sum, *length) = (*sum + terrain.height(at) * stretch, *length + stretch);
    }
    slices.into_iter().map(|(sum, length)| sum / length).collect()
}
