//! Measures a scene from the surveys that it is opened with. The result becomes files of the scene's own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Progress, SurveyFiles, load, maps, source::SceneSource};
use crate::{
    campus::{LocalFrame, import},
    formats::{
        names,
        scene::{Kind, MapLayer},
        survey::{SurveyKind, ground_file},
    },
    geometry::surveying::{self, SurveySources},
    io::survey::{self, Readings},
};

/// The share of the loading that is done once the survey is read.
const READ: f32 = 0.8;

/// Gives the warnings. A scene's earlier survey is replaced.
pub(super) fn measure(source: &mut SceneSource, progress: Progress) -> Result<Vec<String>> {
    take_from_maps(source)?;
    let (paths, crs) = (source.storage.surveys.files.clone(), source.storage.surveys.crs.clone());
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    ensure!(source.file.kind == Kind::Campus, "only a campus can be surveyed, and this scene is not one");
    let is_taken = |name: &str| source.storage.has(name) || source.storage.has(&ground_file(name));
    let free = || names::unique("survey.json", |number| format!("survey-{number}.json"), is_taken);
    let name = source.file.survey.clone().unwrap_or_else(free);
    let ground_name = ground_file(&name);
    source.file.elevation.retain(|own| *own != ground_name);

    progress("Reading the survey", 0.0);
    let map = maps::read(source)?.0;
    let bounds = import::bounds_of(&map, source.file.bounds)?;
    let outlines = import::outlines(map, bounds)?;
    let elevation = load::read_elevation(source, bounds)?;
    let Readings { grid, shells, warnings } =
        survey::read(&paths, crs.as_deref(), bounds, &|done| progress("Reading the survey", READ * done))?;

    progress("Measuring buildings and trees", READ);
    let frame = LocalFrame::new(bounds.centre());
    let extent = frame.rect(bounds);
    let sources = SurveySources { frame, extent, outlines: &outlines, grid, shells, elevation: &elevation };
    let (mut survey, ground) = surveying::measure(sources)?;
    survey.sources = paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned())).collect();
    source.storage.made.insert(name.clone(), survey.write()?.into());
    source.file.survey = Some(name);
    if let Some(ground) = ground {
        source.storage.made.insert(ground_name.clone(), ground.into());
        source.file.elevation.push(ground_name);
    }
    Ok(warnings)
}

/// Whether the error only says that city models, which may open by themselves, are of another place.
pub(super) fn opens_alone(surveys: &SurveyFiles, error: &anyhow::Error) -> bool {
    surveys.or_alone && error.is::<survey::Elsewhere>() && surveys.files.iter().any(|path| is_city(&path))
}

fn is_city(path: &&PathBuf) -> bool {
    survey::kind_of(path) == Some(SurveyKind::CityModel)
}

/// A survey that is given as a map is measured too, and a city model gives the map its outlines. So does one that is
/// given with no map at all.
fn take_from_maps(source: &mut SceneSource) -> Result<()> {
    let SceneSource { storage, file, written } = source;
    if file.layers.is_empty() && written.is_none() {
        for path in Vec::from_iter(storage.surveys.files.iter().filter(is_city).cloned()) {
            file.layers.push(MapLayer { file: storage.lend(&path), ..MapLayer::default() });
        }
    }
    for mut layer in std::mem::take(&mut file.layers) {
        let found = storage.path(&layer.file).and_then(|path| Some((survey::kind_of(&path)?, path)));
        let Some((kind, path)) = found else {
            file.layers.push(layer);
            continue;
        };
        if written.is_some() {
            bail!(
                "{} is a survey, not a map; give it to `campus new` with --survey, adding --refresh for a scene that exists",
                path.display()
            );
        }
        storage.lent.remove(&layer.file);
        if kind == SurveyKind::CityModel {
            let stem = path.file_prefix().context("the city model has no file name")?.to_string_lossy();
            layer.file = storage.lend(Path::new(&format!("{stem}.geojson")));
            storage.lent.insert(layer.file.clone(), path.clone());
            storage.made.insert(layer.file.clone(), survey::outlines_of(&path, storage.surveys.crs.as_deref())?.into());
            file.layers.push(layer);
        }
        if !storage.surveys.files.contains(&path) {
            storage.surveys.files.push(path);
        }
    }
    if let Some(first) = storage.surveys.files.first().filter(|_| file.kind == Kind::Campus && file.layers.is_empty()) {
        crate::io::files::open(first)?;
        bail!(
            "{0} holds no outlines of buildings, so it needs a map; give both, as in `campus MAP --survey {0}`",
            first.display()
        );
    }
    Ok(())
}
