//! Reads a survey's files, of whichever kinds, into what a campus is measured from.

mod clouds;
mod outlines;
mod rasters;

use std::{
    fmt,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use self::clouds::PlacedCloud;
pub(crate) use self::outlines::outlines_of;
use super::files;
use crate::{
    campus::{Bounded, LocalFrame, Rect},
    formats::{
        crs::Crs,
        geodesy::{GeoBounds, LatLon},
        limits, names, raster, suggest,
        survey::{
            HEAD, SurveyKind, Unnamed,
            cityjson::{self, CityModel},
        },
        text,
    },
    geometry::surveying::{HeightGrid, Shell},
};

/// Metres round the map that are read, for the buildings and the ground at its edge.
const MARGIN: f64 = 100.0;

/// What the files hold in and around the map.
pub(crate) struct Readings {
    pub(crate) grid: HeightGrid,
    pub(crate) shells: Vec<Shell>,
    pub(crate) warnings: Vec<String>,
}

/// The error for a survey of another place.
#[derive(Debug)]
pub(crate) struct Elsewhere(String);

impl std::error::Error for Elsewhere {}

impl fmt::Display for Elsewhere {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// None for any other file, and for one that cannot be read.
pub(crate) fn kind_of(path: &Path) -> Option<SurveyKind> {
    SurveyKind::of(&head(path).ok()?)
}

/// Whether a file that is dropped on the window is a survey. A raster is one only if it is named as a surface model and
/// is fine enough to show buildings, since elevation from satellites is often named so too.
pub(crate) fn is_survey(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_named =
        name.split(|c: char| !c.is_alphabetic()).any(|word| ["dsm", "dom", "mns", "surface"].contains(&word));
    let nowhere = GeoBounds { west: 0.0, south: 0.0, east: 1e-6, north: 1e-6 };
    let read = || rasters::read(path, system_text(path, None)?.as_deref(), nowhere);
    let is_fine = || read().is_ok_and(|raster| raster.cell <= rasters::COARSEST);
    kind_of(path).is_some() || is_named && is_fine()
}

fn head(path: &Path) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    files::open(path)?.take(HEAD).read_to_end(&mut head).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(head)
}

/// What to take for a file's system if it names none: the user's choice, or else the `.prj` beside it.
fn system_text(path: &Path, chosen: Option<&str>) -> Result<Option<String>> {
    match (chosen, files::projection_of(path)) {
        (None, Some(prj)) => Ok(Some(text::decode(&files::read(&prj)?)?.into_owned())),
        _ => Ok(chosen.map(str::to_owned)),
    }
}

fn unnamed(path: &Path, chosen: Option<&str>, near: Option<LatLon>) -> Result<Unnamed> {
    let crs = system_text(path, chosen)?.map(|text| Crs::from_text(&text)).transpose();
    let given =
        crs.context(if chosen.is_some() { "--survey-crs cannot be used" } else { "its .prj cannot be used" })?;
    Ok(Unnamed { given, near })
}

fn city_model(path: &Path, chosen: Option<&str>, near: Option<LatLon>) -> Result<CityModel> {
    let bytes = files::read_up_to(path, limits::MAX_CITY_BYTES, limits::CROP_CITY)?;
    cityjson::read(&bytes, &unnamed(path, chosen, near)?)
}

/// `crs` is for the files that name no system. `progress` hears the share of the points that has been read.
pub(crate) fn read(
    paths: &[PathBuf],
    crs: Option<&str>,
    bounds: GeoBounds,
    progress: &(dyn Fn(f32) + Sync),
) -> Result<Readings> {
    let (frame, window) = (LocalFrame::new(bounds.centre()), bounds.grown(MARGIN));
    let rect = frame.rect(window);
    let (mut clouds, mut surfaces, mut shells) = (Vec::new(), Vec::new(), Vec::new());
    let (mut warnings, mut elsewhere) = (Vec::new(), Vec::new());
    // Every header is read before any point, so that a bad file is refused at once.
    for path in paths {
        let (label, head) = (path.display().to_string(), head(path)?);
        let labelled = |assumed: &String| format!("{label}: {assumed}");
        let mut open = || -> Result<Option<GeoBounds>> {
            Ok(match SurveyKind::of(&head) {
                Some(SurveyKind::PointCloud) => {
                    let cloud = PlacedCloud::open(path, &unnamed(path, crs, Some(frame.origin))?, frame, rect)?;
                    warnings.extend(cloud.assumption.iter().map(labelled));
                    let far = cloud.bounds.filter(|own| own.intersection(window).is_none());
                    clouds.extend(far.is_none().then_some(cloud));
                    far
                }
                Some(SurveyKind::CityModel) => {
                    let CityModel { buildings, skipped, assumption } = city_model(path, crs, Some(frame.origin))?;
                    warnings.extend(assumption.iter().map(labelled));
                    let left_out = Vec::from_iter(skipped.iter().map(|own| format!("{} ({})", own.id, own.reason)));
                    let warning = || format!("{label}: left out {}", suggest::some_of(&left_out));
                    warnings.extend((!left_out.is_empty()).then(warning));
                    let near = buildings.par_iter().filter(|own| own.bounds().intersection(window).is_some());
                    let near: Vec<Shell> = near.filter_map(|building| Shell::new(building, &frame)).collect();
                    let all = buildings.iter().map(|building| building.bounds()).reduce(GeoBounds::union);
                    let far = all.filter(|_| !near.iter().any(|shell| shell.rect().overlaps(rect)));
                    shells.extend(near);
                    far
                }
                None => {
                    check_raster(path, &head)?;
                    let raster = rasters::read(path, system_text(path, crs)?.as_deref(), window)?;
                    warnings.extend(raster.assumptions.iter().map(labelled));
                    let far = Some(raster.bounds).filter(|own| own.intersection(window).is_none());
                    surfaces.extend(far.is_none().then_some(raster));
                    far
                }
            })
        };
        elsewhere.extend(open().context(label.clone())?.map(|far| format!("{label} covers {far}")));
    }

    let surfaces = rasters::sorted(surfaces, window)?;
    let own_rect = |own: GeoBounds| own.intersection(window).map_or(Rect::EMPTY, |own| frame.rect(own));
    let boxes = clouds.iter().map(|cloud| cloud.bounds.unwrap_or(window));
    let boxes = Vec::from_iter(boxes.chain(surfaces.iter().map(|(raster, _)| raster.bounds)).map(own_rect));
    // Files may lie over each other, or far apart.
    let area = |rect: Rect| rect.size().max(glam::Vec2::ZERO).element_product();
    let area = area(boxes.iter().copied().fold(Rect::EMPTY, Rect::union)).min(boxes.into_iter().map(area).sum());
    let mut grid = HeightGrid::new(clouds::spacing(&clouds).max(rasters::spacing(&surfaces)), area);
    for (raster, class) in surfaces {
        rasters::add(&raster, class, &frame, own_rect(raster.bounds), &mut grid)?;
    }
    clouds::add(clouds, &mut grid, progress)?;

    let far = suggest::some_of(&elsewhere);
    ensure!(
        !grid.is_empty() || !shells.is_empty(),
        Elsewhere(format!(
            "the survey does not overlap the map: the map covers {bounds} (west, south, east, north), but {}; \
             give a survey of the same place, or check its coordinate system",
            if elsewhere.is_empty() { "no point of the survey lies there" } else { &far }
        ))
    );
    warnings.extend((!elsewhere.is_empty()).then(|| format!("part of the survey lies off the map: {far}")));
    Ok(Readings { grid, shells, warnings })
}

/// Names what a file is that is no survey that we read.
fn check_raster(path: &Path, head: &[u8]) -> Result<()> {
    ensure!(!head.is_empty(), "the file is empty; download or export it again");
    let cure = match &*names::ending(path) {
        _ if raster::is_tiff(head) => return Ok(()),
        "asc" | "gz" | "bz2" => return Ok(()),
        "zip" | "7z" => "this is an archive; unpack it and give the files inside",
        "gml" | "citygml" | "xml" => "if this is CityGML, convert it with `citygml-tools to-cityjson FILE`",
        "e57" | "ply" | "xyz" | "pts" | "pcd" => "convert this cloud with `pdal translate FILE cloud.laz`",
        "las" | "laz" => "the cloud is cut off or damaged; download or export it again",
        _ => "this is not a survey that can be read",
    };
    anyhow::bail!("{cure}; a survey is LAS, LAZ, COPC, a surface model as GeoTIFF, or CityJSON")
}
