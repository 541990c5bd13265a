//! Streams point clouds into the grid.

use std::{
    io::BufReader,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result};
use glam::{DVec2, UVec2, Vec2};

use crate::{
    campus::{LocalFrame, Rect, plane::at_height},
    formats::{
        crs::Crs,
        geodesy::GeoBounds,
        survey::{Unnamed, las::PointCloud},
    },
    geometry::surveying::HeightGrid,
    io::files,
};

/// Points that a cell should have, so that few are empty.
const POINTS_IN_A_CELL: f64 = 2.5;
/// Metres across the largest cell that is chosen for a sparse cloud.
const COARSEST: f32 = 2.0;
/// Metres between the points that are projected exactly. Interpolating across that is right to a few millimetres.
const LATTICE_STEP: f32 = 300.0;

/// A cloud whose header has been read. Its file is opened again later, as a survey may have thousands of tiles.
pub(super) struct PlacedCloud {
    path: PathBuf,
    crs: Crs,
    count: u64,
    /// A warning, if its system was assumed.
    pub(super) assumption: Option<String>,
    /// None if the header does not give them.
    pub(super) bounds: Option<GeoBounds>,
    frame: LocalFrame,
    window: Rect,
}

impl PlacedCloud {
    pub(super) fn open(path: &Path, unnamed: &Unnamed, frame: LocalFrame, window: Rect) -> Result<Self> {
        let cloud = PointCloud::open(BufReader::new(files::open(path)?), unnamed)?;
        let [min, max] = cloud.extent();
        let corner = |point: DVec2| {
            let at = cloud.crs.unproject(point)?;
            Some(GeoBounds { west: at.lon, south: at.lat, east: at.lon, north: at.lat })
        };
        let corners: Option<Vec<_>> =
            [min, min.with_x(max.x), max, max.with_x(min.x)].into_iter().map(corner).collect();
        let bounds = match min.cmplt(max).all() {
            true => corners.context("its points do not lie on the Earth in its coordinate system; check that")?,
            false => Vec::new(),
        };
        let bounds = bounds.into_iter().reduce(GeoBounds::union);
        let (count, PointCloud { crs, assumption, .. }) = (cloud.count(), cloud);
        Ok(Self { path: path.to_owned(), count, crs, assumption, bounds, frame, window })
    }

    fn stream(&self, grid: &Mutex<&mut HeightGrid>, progress: impl Fn(u64) + Sync) -> Result<()> {
        let Some(lattice) = Lattice::new(&self.crs, &self.frame, self.window) else { return Ok(()) };
        let visit = |points: &[(glam::DVec3, _)]| {
            let placed = Vec::from_iter(points.iter().filter_map(|&(point, class)| {
                let at = lattice.local(point.truncate()).filter(|&at| self.window.contains(at))?;
                (-500.0..9000.0).contains(&point.z).then(|| (at_height(at, point.z as f32), class))
            }));
            grid.lock().unwrap_or_else(PoisonError::into_inner).add(&placed)
        };
        let unnamed = Unnamed { given: Some(self.crs.clone()), near: None };
        PointCloud::open(BufReader::new(files::open(&self.path)?), &unnamed)?.stream(visit, progress)
    }
}

/// Metres across a cell that suits the clouds' density; 0 if there are none.
pub(super) fn spacing(clouds: &[PlacedCloud]) -> f32 {
    let sizes = clouds.iter().filter_map(|cloud| Some((cloud.bounds?.size_metres(), cloud.count as f64)));
    let (area, count) = sizes.fold((0.0, 1.0), |(area, all), ([x, y], count)| (area + x * y, all + count));
    ((POINTS_IN_A_CELL * area / count).sqrt() as f32).min(COARSEST)
}

pub(super) fn add(clouds: Vec<PlacedCloud>, grid: &mut HeightGrid, progress: &(dyn Fn(f32) + Sync)) -> Result<()> {
    let (total, mut before) = (clouds.iter().map(|cloud| cloud.count).sum::<u64>(), 0);
    let grid = Mutex::new(grid);
    for cloud in clouds {
        let progress = |done: u64| progress((before + done) as f32 / total as f32);
        cloud.stream(&grid, progress).with_context(|| cloud.path.display().to_string())?;
        before += cloud.count;
    }
    Ok(())
}

/// Local positions of a grid of points in a cloud's system, since projecting every point would be slow.
struct Lattice {
    min: DVec2,
    steps_per_unit: DVec2,
    steps: UVec2,
    points: Vec<Vec2>,
}

impl Lattice {
    /// None if the system does not reach the window.
    fn new(crs: &Crs, frame: &LocalFrame, window: Rect) -> Option<Self> {
        let steps = UVec2::splat(((window.size().max_element() / LATTICE_STEP) as u32).clamp(2, 128));
        let shares = || (0..=steps.y).flat_map(|y| (0..=steps.x).map(move |x| UVec2::new(x, y).as_dvec2()));
        let shares = || shares().map(|step| step / steps.as_dvec2());
        let own = |share: DVec2| crs.project(frame.lat_lon(window.min + window.size() * share.as_vec2()));
        let inside = Vec::from_iter(shares().filter_map(own));
        let (min, max) = (inside.iter().copied().reduce(DVec2::min)?, inside.into_iter().reduce(DVec2::max)?);
        let local = |share| crs.unproject(min + (max - min) * share).map_or(Vec2::NAN, |at| frame.local(at));
        Some(Self { min, steps_per_unit: steps.as_dvec2() / (max - min), steps, points: shares().map(local).collect() })
    }

    fn local(&self, point: DVec2) -> Option<Vec2> {
        let place = ((point - self.min) * self.steps_per_unit).as_vec2();
        if !(place.cmpge(Vec2::ZERO) & place.cmplt(self.steps.as_vec2())).all() {
            return None;
        }
        let (corner, row) = (place.as_uvec2(), self.steps.x as usize + 1);
        let (within, first) = (place - corner.as_vec2(), corner.y as usize * row + corner.x as usize);
        let along = |i: usize| self.points[i].lerp(self.points[i + 1], within.x);
        Some(along(first).lerp(along(first + row), within.y))
    }
}
