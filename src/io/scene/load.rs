//! From a scene's files to its campus.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, bail, ensure};
use jiff::tz::TimeZone;
use rayon::prelude::*;

use super::{
    Artwork, Progress, SavedFiles, Scene, artwork, maps, models,
    source::SceneSource,
    storage::{self, SCENE_FILE, SceneRoot},
};
use crate::{
    campus::{Campus, ModelLibrary, SurveyReport, TERRAIN_MARGIN, fixtures, import, landmarks, places},
    formats::{
        document::{KeyPath, member},
        geodesy::{GeoBounds, LatLon},
        map::MapData,
        names,
        plan::{self, Plan},
        raster::{self, Drape, Elevation},
        scene::{template, time},
        suggest,
        survey::Survey,
        table::{self, Correction, CorrectionTable},
        text,
    },
};

#[cfg_attr(target_family = "wasm", allow(unused_mut))]
pub(crate) fn scene(mut source: SceneSource, plan_name: Option<&str>, progress: Progress) -> Result<Scene> {
    // The small files come first, so that a slip in one is reported at once.
    source.check_files()?;
    let (plan_name, plan_bytes, plan) = read_plan(&source, plan_name)?;
    let CorrectionTable { corrections, mut warnings } = read_corrections(&source)?;

    let (artwork, languages) = (Artwork::read(&source)?, artwork::languages(&source, &mut warnings)?);

    #[cfg(not(target_family = "wasm"))]
    warnings.extend(super::surveying::measure(&mut source, progress)?);
    // Measuring is most of the work, where there is any.
    let is_measured = !source.storage.surveys.files.is_empty();
    let progress: Progress = &|stage, done| progress(stage, if is_measured { 0.9 + 0.1 * done } else { done });

    let model_library = read_models(&source, &plan, &plan_name, progress)?;
    let doubts = model_library.iter().map(|(name, own)| (name, &own.source.warnings));
    warnings.extend(doubts.flat_map(|(name, doubts)| doubts.iter().map(move |doubt| format!("{name}: {doubt}"))));
    let mut settled = Vec::new();
    let (mut campus, drape, time_zone) = if source.file.layers.is_empty() {
        let mut campus = Campus { model_library, ..Campus::blank(name_of(&source)) };
        Arc::make_mut(&mut campus.report).credits.clone_from(&source.file.credits);
        (campus, None, Some(TimeZone::UTC))
    } else {
        progress("Reading the map", 0.0);
        let map;
        (map, settled) = maps::read(&source)?;
        read_campus(&source, map, &corrections, model_library, &mut warnings, progress)?
    };
    let centre = campus.frame.origin;
    warnings.extend(campus.report.survey.as_ref().filter(|_| is_measured).and_then(SurveyReport::warning));
    if plan != Plan::default() {
        campus.apply(plan);
    }
    warnings.extend(campus.plan_warnings().iter().map(|doubt| format!("{}: {doubt}", storage::plan_file(&plan_name))));
    warnings.extend(fixtures::warnings(&campus, &source.file));
    let time_zone = time_zone.unwrap_or_else(|| {
        warnings.push("this system has no time zone data, so times follow the sun; install tzdata".to_owned());
        time::solar_zone(centre)
    });

    let artwork = Arc::new(artwork.with_banner(&source, &campus.name));
    let SceneSource { storage, mut file, written } = source;
    let table: Arc<[u8]> =
        file.corrections.as_ref().map(|name| storage.read(name)).transpose()?.unwrap_or_default().into();
    let (layers, comments): (Vec<_>, Vec<_>) = settled.into_iter().map(|it| (it.layer, it.comments)).unzip();
    if written.is_none() {
        file.layers = layers;
        file.name = Some(campus.name.as_str().into());
    }
    let (scene_name, scene_bytes, stored_file) = match written {
        Some(written) => (written.name, written.bytes, written.file),
        None => (SCENE_FILE.to_owned(), template::text(&file, &comments, centre).into_bytes(), file.clone()),
    };
    let stored = Arc::new(SavedFiles {
        scene_name,
        scene_bytes,
        scene: stored_file,
        plan_bytes,
        plan: (*campus.plan).clone(),
        table: table.clone(),
    });
    let mut scene = Scene {
        file,
        campus,
        time_zone,
        drape,
        artwork,
        languages,
        plan_name,
        corrections: corrections.into(),
        table,
        storage,
        stored,
    };
    warnings.extend(scene.orphans_with(Vec::new()).iter().map(|orphans| {
        format!(
            "{} has entries, which are kept, for buildings that are not in the map: {}",
            orphans.file,
            suggest::some_of(&orphans.ids)
        )
    }));
    warnings.extend(scene.photo_warning());
    warnings.extend(places::category_warnings(&scene.campus, &scene.file.categories));
    Arc::make_mut(&mut scene.campus.report).warnings.extend(warnings);
    Ok(scene)
}

fn read_models(source: &SceneSource, plan: &Plan, plan_name: &str, progress: Progress) -> Result<Arc<ModelLibrary>> {
    let (mut model_library, names) = (ModelLibrary::new(), source.file.models());
    if !names.is_empty() {
        progress("Reading models", 0.0);
    }
    models::add(&mut model_library, &source.storage, names)?;
    models::add_planned(&mut model_library, &source.storage, plan).with_context(|| storage::plan_file(plan_name))?;
    for (i, landmark) in source.file.landmarks.iter().enumerate() {
        let help = "units are \"metres\", \"centimetres\", \"millimetres\", \"feet\" or \"inches\"";
        let mistake = |error: anyhow::Error| source.mistake(&[&"landmarks", &i, &"model"], &error.to_string(), help);
        landmarks::size(landmark, &model_library).map_err(mistake)?;
    }
    for (i, prop) in source.file.props.iter().enumerate() {
        let mistake = |error: anyhow::Error| {
            source.mistake(&[&"props", &i], &error.to_string(), "the viewer's scene tree lists them")
        };
        fixtures::check_nodes(&model_library, prop).map_err(mistake)?;
    }
    // So that no frame waits for the levels of detail.
    source
        .file
        .landmarks
        .iter()
        .chain(plan.landmarks())
        .for_each(|landmark| _ = model_library[&landmark.model].level(1));
    Ok(Arc::new(model_library))
}

fn read_campus(
    source: &SceneSource,
    map: MapData,
    corrections: &[Correction],
    model_library: Arc<ModelLibrary>,
    warnings: &mut Vec<String>,
    progress: Progress,
) -> Result<(Campus, Option<Arc<Drape>>, Option<TimeZone>)> {
    let maps =
        || source.file.layers.iter().map(|layer| source.storage.label(&layer.file)).collect::<Vec<_>>().join(", ");
    let bounds = import::bounds_of(&map, source.file.bounds).with_context(maps)?;
    warnings.extend(check_views(source, bounds)?);
    for (i, landmark) in source.file.landmarks.iter().enumerate() {
        let help = format!("its centre is [{}]; latitude comes first", bounds.centre());
        let stray = || source.mistake(&[&"landmarks", &i, &"at"], "this landmark is outside the map", &help);
        ensure!(landmark.at.is_none_or(|at| bounds.grown(TERRAIN_MARGIN.into()).contains(at)), stray());
    }

    progress("Reading the ground", 0.3);
    let (elevation, drape) = rayon::join(|| read_elevation(source, bounds), || read_drape(source, bounds));
    let (elevation, drape) = (elevation?, drape?);
    for (name, tile) in source.file.elevation.iter().zip(&elevation) {
        warnings.extend(tile.assumptions.iter().map(|assumed| format!("{}: {assumed}", source.storage.label(name))));
    }

    let read = |name: &String| {
        let bytes = source.storage.read_with(name, maps::read_file)?;
        Survey::read(&bytes).with_context(|| source.storage.label(name))
    };
    let survey = source.file.survey.as_ref().map(read).transpose()?;

    progress("Building the campus", 0.4);
    let sources = import::ImportSources {
        name: name_of(source),
        map,
        bounds,
        elevation: &elevation,
        survey: survey.as_ref(),
        drape: drape.as_deref(),
        scene: &source.file,
        corrections,
        model_library,
    };
    let (campus, time_zone) =
        rayon::join(|| import::build(sources), || time_zone(source.file.time_zone.as_deref(), bounds.centre()));
    Ok((campus?, drape, time_zone))
}

fn name_of(source: &SceneSource) -> String {
    let of_root = || match &source.storage.root {
        SceneRoot::Folder(folder) => {
            Some(folder.join(".").canonicalize().ok()?.file_name()?.to_string_lossy().into_owned())
        }
        SceneRoot::BuiltIn(name) => Some((*name).to_owned()),
        // `campus.osm.pbf` has two endings.
        SceneRoot::None | SceneRoot::Site(_) => {
            Some(Path::new(&source.file.layers.first()?.file).file_prefix()?.to_string_lossy().into_owned())
        }
    };
    source
        .file
        .name
        .as_deref()
        .filter(|name| !name.trim().is_empty())
        .map(str::to_owned)
        .or_else(of_root)
        .unwrap_or_else(|| "Campus".to_owned())
}

/// The plan's name, its file if it has one, and its edits.
fn read_plan(source: &SceneSource, asked: Option<&str>) -> Result<(String, Option<Vec<u8>>, Plan)> {
    let name = asked.or(source.file.plan.as_deref()).unwrap_or(plan::DEFAULT_NAME);
    names::check_plan_name(name)?;
    let (storage, file) = (&source.storage, storage::plan_file(name));
    if storage.has(&file) {
        let bytes = storage.read(&file)?.into_owned();
        let plan = plan::read(&storage.label(&file), &bytes)?;
        return Ok((name.to_owned(), Some(bytes), plan));
    }
    if name == plan::DEFAULT_NAME {
        return Ok((name.to_owned(), None, Plan::default()));
    }
    let plans = storage.plans();
    let others = plans.iter().map(String::as_str).filter(|name| *name != plan::DEFAULT_NAME);
    let known: Vec<&str> = [plan::DEFAULT_NAME].into_iter().chain(others).collect();
    let (message, help) = (format!("there is no plan `{name}`"), suggest::choice(name, &known));
    ensure!(asked.is_none(), "{message}; {help}");
    Err(source.mistake(&[&"plan"], &message, &help))
}

fn read_corrections(source: &SceneSource) -> Result<CorrectionTable> {
    let Some(name) = &source.file.corrections else { return Ok(CorrectionTable::default()) };
    table::read(&source.storage.label(name), &source.storage.read(name)?)
}

pub(super) fn read_elevation(source: &SceneSource, bounds: GeoBounds) -> Result<Vec<Elevation>> {
    let (storage, names) = (&source.storage, &source.file.elevation);
    let read = |name: &String| {
        let (file, projection) = (storage.open(name)?, storage.projection(name)?);
        let own_name = names::split(name).1;
        let projection = projection.as_deref().map(text::decode).transpose();
        projection
            .and_then(|text| {
                raster::read_elevation(own_name, file, text.as_deref(), bounds.grown(TERRAIN_MARGIN.into()))
            })
            .with_context(|| storage.label(name))
    };
    let tiles: Vec<Elevation> = names.par_iter().map(read).collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
    if !tiles.is_empty() && !tiles.iter().any(|tile| tile.bounds.intersection(bounds).is_some()) {
        let covers: Vec<String> = names
            .iter()
            .zip(&tiles)
            .map(|(name, tile)| format!("{} covers {}", storage.label(name), tile.bounds))
            .collect();
        bail!(
            "the elevation does not overlap the map: the map covers {bounds} (west, south, east, north), but {}; give elevation for the same place",
            suggest::some_of(&covers)
        );
    }
    Ok(tiles)
}

fn read_drape(source: &SceneSource, bounds: GeoBounds) -> Result<Option<Arc<Drape>>> {
    let Some(name) = &source.file.drape else { return Ok(None) };
    let drape = raster::read_drape(source.storage.open(name)?, bounds).with_context(|| source.storage.label(name))?;
    Ok(Some(Arc::new(drape)))
}

/// A start that is far from the map is an error; any other such view gets a warning.
fn check_views(source: &SceneSource, bounds: GeoBounds) -> Result<Vec<String>> {
    let [width, height] = bounds.size_metres();
    let reach = bounds.grown(Campus::view_reach(width.max(height) as f32).into());
    let help = format!("its centre is [{}]; latitude comes first", bounds.centre());
    let stray = |key: KeyPath| source.mistake(key, "this view is far outside the map", &help);
    ensure!(source.file.start.as_ref().is_none_or(|start| reach.contains(start.at)), stray(&[&"start", &"at"]));
    let mut warnings = Vec::new();
    source.file.clone().for_each_view(|key, view| {
        if !reach.contains(view.at) {
            warnings.push(stray(&member(key, &"at")).to_string());
        }
    });
    Ok(warnings)
}

fn time_zone(given: Option<&str>, at: LatLon) -> Option<TimeZone> {
    match given {
        Some(name) => TimeZone::get(name).ok(),
        // This finder reads its data in place, where the default one would first unpack all of it.
        None => TimeZone::get(tzf_rs::EmbeddedFinder::new().get_tz_name(at.lon, at.lat)).ok(),
    }
}
