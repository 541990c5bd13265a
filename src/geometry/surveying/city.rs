//! Gives a map's buildings the shapes of a city model's.

use geo::{Area, MultiPolygon};

use super::{massing, roof_heights::Sighting, sections, shell::Shell};
use crate::{
    campus::{Layer, Rect, Terrain},
    formats::survey::SurveyedBuilding,
};

/// The share of a model's building that must lie on an outline to be taken whole, and of the outline that such
/// buildings must cover.
const WITHIN: f64 = 0.7;
const COVERING: f64 = 0.6;

/// None if the model has nothing there.
pub(super) fn building(id: &str, outline: &MultiPolygon, shells: &Layer<Shell>) -> Option<SurveyedBuilding> {
    let (rect, area) = (Rect::of_shape(outline), outline.unsigned_area());
    let mut near = Vec::from_iter(shells.within(rect).map(|shell| (shell, shell.shared_with(outline))));
    near.retain(|&(_, shared)| shared > 0.05 * area.min(20.0));
    near.sort_by(|a, b| a.0.id.cmp(&b.0.id));
    if let Some(&same) = near.iter().find(|(shell, shared)| shell.id == id && *shared > COVERING * area) {
        near = vec![same];
    }
    let whole = Vec::from_iter(near.iter().filter(|(shell, shared)| *shared > WITHIN * shell.outline.unsigned_area()));
    if whole.iter().map(|(_, shared)| shared).sum::<f64>() > COVERING * area {
        let base = whole.iter().map(|(shell, _)| shell.base).reduce(f32::min)?;
        let parts = Vec::from_iter(whole.iter().flat_map(|(shell, _)| sections::parts(shell, base)));
        if !parts.is_empty() {
            return Some(massing::on_outline(outline, base, parts));
        }
    }

    // The map divides the block in another way, so roofs are fitted to the model's as to a survey's heights.
    let base = near.iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0.base;
    massing::building(outline, base, |polygon| {
        let mut heights = Terrain::unknown(Rect::of_shape(polygon).grown(1.0), 0.5);
        heights.raise_to(near.iter().flat_map(|(shell, _)| shell.roofs.iter().flatten().copied()));
        let inside = heights.inside(polygon);
        let known = inside.iter().filter(|&&i| !heights.heights[i].is_nan()).count();
        if 2 * known > inside.len() { Sighting::Roofs(heights) } else { Sighting::Nothing }
    })
}
