//! What a part that is mapped as a roof lies on: other parts, the building's own walls, or posts.

use geo::{Area, BooleanOps};

use super::{Footprint, overlaps::nearest_few, tagged::BuildingTags};
use crate::{
    campus::{BuildingPart, Layer, plane::union},
    formats::style::RoofShape,
};

/// Metres between a roof and the walls under it that are only a mapper's rounding.
const GAP: f32 = 1.5;

/// What the roofs of one building may lie on.
pub(crate) struct RoofSupports<'a> {
    pub(crate) whole: &'a BuildingTags,
    /// The building's mapped parts that have walls.
    pub(crate) walled: &'a Layer<BuildingPart>,
    /// Whether the roofs cover most of the outline.
    pub(crate) are_most: bool,
    /// Metres from floor to floor.
    pub(crate) storey: f32,
}

impl RoofSupports<'_> {
    /// The tags to build a roof from, given those that it has with its building's.
    pub(crate) fn settle(&self, roof: &Footprint, tagged: BuildingTags) -> BuildingTags {
        let own = &roof.tagged;
        let underside = own.min_height.or(own.min_floor.map(|floor| floor * self.storey));
        let shape = tagged.roof_shape.unwrap_or_default();
        if let Some(walls) = self.top_of_walls_under(roof) {
            let rise = own.roof_height.unwrap_or(shape.spec().natural_rise(roof.area, roof.depth, true));
            let top = own.height.or(own.floors.map(|floors| floors * self.storey + rise));
            let eaves =
                underside.or(top.map(|top| top - rise.max(if shape == RoofShape::Flat { 0.0 } else { roof.depth })));
            if eaves.is_some_and(|eaves| eaves > walls + GAP) {
                return tagged;
            }
            let bottom = underside.map_or(walls, |underside| underside.min(walls));
            let height = own.height.filter(|&height| height > bottom).unwrap_or(walls + rise + 0.1);
            let roof_height = own.roof_height.or((shape == RoofShape::Flat).then_some(0.0));
            return BuildingTags {
                canopy: false,
                windowless: true,
                min_height: Some(bottom),
                height: Some(height),
                floors: None,
                roof_height,
                ..tagged
            };
        }
        // A roof over most of a building is the building's own, unless it is measured and the walls are mapped elsewhere.
        if !self.are_most || (own.has_height() || underside.is_some()) && !self.walled.is_empty() {
            return tagged;
        }
        let rise = own.height.zip(underside).map(|(top, eaves)| top - eaves).filter(|&rise| rise > 0.0);
        BuildingTags {
            canopy: false,
            min_height: None,
            min_floor: None,
            floors: tagged.floors.or(own.min_floor).or(own.level.filter(|_| !self.whole.has_height())),
            height: tagged.height.or(own.min_height.filter(|&eaves| eaves > 0.0 && !tagged.has_height())),
            roof_height: own.roof_height.or(rise),
            ..tagged
        }
    }

    /// Metres from the base to the top of the highest parts that together lie under most of the roof.
    fn top_of_walls_under(&self, roof: &Footprint) -> Option<f32> {
        let limit = roof.tagged.height.unwrap_or(f32::MAX);
        let mut under = nearest_few(self.walled, roof.rect, |i| self.walled[i].eaves < limit);
        under.sort_by(|a, b| b.eaves.total_cmp(&a.eaves));
        let mut covered = geo::MultiPolygon::empty();
        let last = under.into_iter().find(|part| {
            covered = union(&[covered.clone(), roof.outline.intersection(&part.outline)]);
            covered.unsigned_area() as f32 > roof.area / 2.0
        })?;
        Some(if last.roof.is_some_and(|roof| roof.shape == RoofShape::Flat) { last.top() } else { last.eaves })
    }
}
