//! Measures a map's buildings, its ground and its trees from a survey.
//!
//! Points and pixels are first reduced to a [`HeightGrid`]. Each building's heights are then divided into levels, its
//! outline is cut between those, and a roof is fitted to each piece. A city model's shapes need none of that.

mod canopy;
mod city;
mod fit;
mod grid;
mod ground;
mod levels;
mod massing;
mod partition;
mod patch;
mod roof_heights;
mod sections;
mod shell;

use anyhow::Result;
use geo::MultiPolygon;
use rayon::prelude::*;

pub use self::{grid::HeightGrid, shell::Shell};
use self::{ground::Ground, roof_heights::Site};
use crate::{
    campus::{Bounded, Layer, LocalFrame, Rect},
    formats::{
        raster::Elevation,
        survey::{Survey, SurveyedBuilding, VERSION},
    },
};

/// Square metres in the box round the largest outline that is measured.
const LARGEST: f32 = 1e6;

/// Everything that a campus is measured from, in its local metres.
pub struct SurveySources<'a> {
    pub frame: LocalFrame,
    pub extent: Rect,
    /// The map's buildings, each with its id.
    pub outlines: &'a [(String, MultiPolygon)],
    pub grid: HeightGrid,
    pub shells: Vec<Shell>,
    /// The scene's own.
    pub elevation: &'a [Elevation],
}

/// The buildings and trees, and the ground as a GeoTIFF unless the scene's own is as good.
pub fn measure(sources: SurveySources) -> Result<(Survey, Option<Vec<u8>>)> {
    let SurveySources { frame, extent, outlines, grid, shells, elevation } = sources;
    let shapes = Vec::from_iter(outlines.iter().map(|(_, outline)| outline));
    let ground = (!grid.is_empty()).then(|| Ground::of(&grid, &shapes, elevation, &frame));
    let boxes = Layer::new(shapes.iter().map(|&outline| Rect::of_shape(outline)).collect());
    let site = ground.as_ref().map(|ground| Site { grid: &grid, ground, outlines: &shapes, boxes });
    let shells = Layer::new(shells);

    let building = |(id, outline): &(String, MultiPolygon)| {
        if Rect::of_shape(outline).size().element_product() > LARGEST {
            return None;
        }
        let measured = || {
            let site = site.as_ref()?;
            massing::building(outline, site.ground.base(outline), |polygon| roof_heights::of(polygon, site))
        };
        Some((id.clone(), city::building(id, outline, &shells).or_else(measured).filter(SurveyedBuilding::is_sound)?))
    };
    let (buildings, (trees, cover)) = rayon::join(
        || outlines.par_iter().filter_map(building).collect(),
        || site.as_ref().map(canopy::find).unwrap_or_default(),
    );
    let survey = Survey { version: VERSION, origin: frame.origin, sources: Vec::new(), buildings, trees, cover };

    let bases = Vec::from_iter(shells.iter().map(|shell| (shell.rect(), shell.base)));
    let ground =
        ground.or_else(|| (elevation.is_empty() && !bases.is_empty()).then(|| Ground::through(&bases, extent)));
    Ok((survey, ground.map(|ground| ground.geotiff(&frame)).transpose()?.flatten()))
}
