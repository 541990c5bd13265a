//! Surface models, and the ground models that may come with them.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::Vec2;

use crate::{
    campus::{LocalFrame, Rect, plane::at_height},
    formats::{
        geodesy::{GeoBounds, LatLon},
        raster::{self, Elevation},
        survey::las::PointClass,
    },
    geometry::surveying::HeightGrid,
    io::files,
};

/// Metres across the largest pixel in which buildings can be measured.
pub(super) const COARSEST: f32 = 3.0;
/// Places along each side at which two rasters are compared.
const PROBES: u32 = 48;

pub(super) fn read(path: &Path, system: Option<&str>, window: GeoBounds) -> Result<Elevation> {
    raster::read_surface(&path.file_name().unwrap_or_default().to_string_lossy(), files::open(path)?, system, window)
}

/// Each with what it shows. One that lies under another is the ground, whatever their names and order.
pub(super) fn sorted(rasters: Vec<Elevation>, window: GeoBounds) -> Result<Vec<(Elevation, PointClass)>> {
    let are_ground =
        Vec::from_iter(rasters.iter().map(|own| rasters.iter().any(|other| lies_under(own, other, window))));
    let classed = rasters.into_iter().zip(are_ground).map(|(raster, is_ground)| {
        ensure!(
            is_ground || raster.cell <= COARSEST,
            "{}: its pixels are {:.0} m wide, and buildings need {COARSEST} m or less; give it as the ground, with --dem",
            raster.name,
            raster.cell
        );
        Ok((raster, if is_ground { PointClass::Ground } else { PointClass::Solid }))
    });
    classed.collect()
}

fn lies_under(own: &Elevation, other: &Elevation, window: GeoBounds) -> bool {
    let area = |bounds: GeoBounds| bounds.size_metres().into_iter().product::<f64>();
    let is_most = |shared: &GeoBounds| area(*shared) > 0.3 * area(own.bounds).min(area(other.bounds));
    let shared = own.bounds.intersection(other.bounds).filter(is_most);
    let Some(shared) = shared.and_then(|shared| shared.intersection(window)) else { return false };
    let gaps = (0..PROBES * PROBES).filter_map(|i| {
        let [x, y] = [i % PROBES, i / PROBES].map(|step| (f64::from(step) + 0.5) / f64::from(PROBES));
        let at = LatLon {
            lat: shared.south + (shared.north - shared.south) * y,
            lon: shared.west + (shared.east - shared.west) * x,
        };
        // A ground model often has no data under buildings, which may be all that sets the two apart.
        match (own.nearest(at), other.nearest(at)) {
            (Some(own), Some(other)) => Some(other - own),
            (None, Some(_)) => Some(0.01),
            (Some(_), None) => Some(-0.01),
            (None, None) => None,
        }
    });
    gaps.sum::<f32>() > 0.0
}

/// Metres across the largest pixel of a surface model; 0 if there is none.
pub(super) fn spacing(rasters: &[(Elevation, PointClass)]) -> f32 {
    rasters.iter().filter(|(_, class)| *class == PointClass::Solid).map(|(raster, _)| raster.cell).fold(0.0, f32::max)
}

pub(super) fn add(
    raster: &Elevation,
    class: PointClass,
    frame: &LocalFrame,
    rect: Rect,
    grid: &mut HeightGrid,
) -> Result<()> {
    let cell = grid.cell();
    let [first, last] = [(rect.min / cell).ceil(), (rect.max / cell).floor()].map(|corner| corner.as_ivec2());
    for row in first.y..=last.y {
        let points = (first.x..=last.x).filter_map(|column| {
            let at = Vec2::new(column as f32, row as f32) * cell;
            // Interpolating would turn the step at a wall into a slope.
            let sample = if class == PointClass::Ground { Elevation::height } else { Elevation::nearest };
            Some((at_height(at, sample(raster, frame.lat_lon(at))?), class))
        });
        grid.add(&Vec::from_iter(points))?;
    }
    Ok(())
}
