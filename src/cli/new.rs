//! `campus new`.

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use indicatif::{HumanBytes, ProgressBar};

use super::{input::SurveyOptions, stages};
use crate::{
    formats::{
        geodesy::GeoBounds,
        map::Unmapped,
        scene::{Download, MapLayer},
    },
    io::{
        download::{self, Client, DownloadEvent, GeocodeResult},
        files,
        scene::{self, BareMap, MapRefresh, OpenRequest, Replacement, Scene},
        staging::StagingFolder,
        terminal,
    },
};

/// What a new scene calls the files that it downloads.
const MAP_FILE: &str = "map.overpass.json";
const GROUND_FILE: &str = "ground.tif";

const SERVICES: &str = "Services";

/// The arguments of `campus new`.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true).args(["map", "place", "bbox", "refresh", "gather", "survey"]), mut_arg("survey", |survey| survey.num_args(1..)))]
pub(crate) struct Args {
    /// The scene folder: new or empty, unless it is being refreshed
    dir: PathBuf,
    /// A map to copy in; repeat it for several layers
    #[arg(long, value_name = "FILE", num_args = 1..)]
    map: Vec<PathBuf>,
    /// The coordinate system of any map that does not name its own
    #[arg(long, value_name = "EPSG:CODE", requires = "map", conflicts_with = "refresh")]
    crs: Option<String>,
    /// Elevation to copy in, in place of any download; repeat it for several tiles
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "refresh")]
    dem: Vec<PathBuf>,
    #[command(flatten)]
    surveys: SurveyOptions,
    /// Download the place of this name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["map", "bbox"], value_parser = clap::builder::NonEmptyStringValueParser::new())]
    place: Option<String>,
    /// Which of the places or sites that are listed for the name
    #[arg(long, value_name = "N", requires = "place")]
    choose: Option<usize>,
    /// Download this box, in degrees; with --map, crop to it
    #[arg(long, value_name = "W,S,E,N", allow_hyphen_values = true)]
    bbox: Option<GeoBounds>,
    /// The campus's name; that of the place or the map unless given
    #[arg(long, conflicts_with = "refresh")]
    name: Option<String>,
    /// Download no elevation
    #[arg(long, conflicts_with_all = ["dem", "map"])]
    flat: bool,
    /// Download the scene's map again, or replace it with --map or measure it with --survey, keeping every correction and plan
    #[arg(long)]
    refresh: bool,
    /// Copy this scene, bringing in the files that it uses from outside its folder
    #[arg(long, value_name = "SCENE", conflicts_with_all = ["map", "dem", "survey", "place", "bbox", "name", "flat", "refresh"])]
    gather: Option<PathBuf>,
    /// Where places are looked up
    #[arg(long, value_name = "URL", env = "CAMPUS_NOMINATIM_URL", default_value = download::NOMINATIM, help_heading = SERVICES)]
    nominatim_url: String,
    /// Where maps come from
    #[arg(long, value_name = "URL", env = "CAMPUS_OVERPASS_URL", default_value = download::OVERPASS, help_heading = SERVICES)]
    overpass_url: String,
    /// Where elevation tiles come from
    #[arg(long, value_name = "URL", env = "CAMPUS_TERRARIUM_URL", default_value = download::TERRARIUM, help_heading = SERVICES)]
    terrarium_url: String,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let scene = match if args.refresh { refresh_all(&args) } else { create(&args) } {
        Err(error) if !args.refresh && !args.map.is_empty() => return save_unmapped(error, &args),
        scene => scene?,
    };
    super::input::warn(&scene);
    super::input::mention_skipped(&scene);
    let (mut stdout, dir) = (terminal::stdout(), args.dir.display());
    let (done, count) = (if args.refresh { "Refreshed" } else { "Made" }, scene.campus.buildings.len());
    writeln!(
        stdout,
        "{done} {dir}: {}, with {count} building{}.",
        scene.campus.name,
        if count == 1 { "" } else { "s" }
    )?;
    if args.refresh {
        for orphans in scene.orphans() {
            writeln!(stdout, "Kept in {}, though the building has gone:", orphans.file)?;
            orphans.ids.iter().try_for_each(|id| writeln!(stdout, "  {id}"))?;
        }
    } else {
        writeln!(stdout, "Walk it with `campus \"{dir}\"`, and see what was guessed with `campus info \"{dir}\"`.")?;
    }
    Ok(())
}

fn create(args: &Args) -> Result<Scene> {
    scene::check_vacant(&args.dir)?;
    if let Some(path) = args.gather.clone() {
        let mut scene = scene::load(&OpenRequest { path, ..OpenRequest::default() }, &stages::reporter(true))?;
        let outside = scene.outside_files_of_copy();
        scene.gather_as(&args.dir)?;
        outside.iter().for_each(|file| eprintln!("Brought in {}", file.display()));
        return Ok(scene);
    }
    let mut bare_map = bare_map(args);
    if !args.map.is_empty() || args.place.is_none() && args.bbox.is_none() {
        return save(&bare_map, args);
    }
    args.dem.iter().chain(&bare_map.survey.files).try_for_each(|path| files::open(path).map(drop))?;
    let place = find_place(args)?;
    let bounds = place.as_ref().map(|place| place.area).or(args.bbox).context("give --map, --place or --bbox")?;
    let with_ground = args.dem.is_empty() && !args.flat;
    let (name, id) = place.map_or((None, None), |place| (Some(place.name), place.id));
    let fetched = fetch(args, bounds, id.as_deref(), with_ground, &mut bare_map.credits)?;
    let of_folder = || Some(std::path::absolute(&args.dir).ok()?.file_name()?.to_string_lossy().into_owned());
    bare_map.name = bare_map.name.or(name).or_else(of_folder);
    bare_map.bounds = Some(bounds);
    bare_map.maps.push(fetched.path().join(MAP_FILE));
    bare_map.elevation.extend(with_ground.then(|| fetched.path().join(GROUND_FILE)));
    let elevation = with_ground.then(|| GROUND_FILE.to_owned());
    bare_map.download = Some(Download { map: MAP_FILE.to_owned(), elevation, place: id });
    save(&bare_map, args)
}

fn bare_map(args: &Args) -> BareMap {
    BareMap {
        name: args.name.clone(),
        maps: args.map.clone(),
        crs: args.crs.clone(),
        elevation: args.dem.clone(),
        survey: args.surveys.files(),
        bounds: args.bbox,
        ..BareMap::default()
    }
}

/// Maps that only need their fields mapped still get their scene, since that is where to do it.
fn save_unmapped(error: anyhow::Error, args: &Args) -> Result<()> {
    let unmapped: Unmapped = error.downcast()?;
    scene::save_unmapped(&bare_map(args), &unmapped, &args.dir)?;
    eprintln!("warning: {unmapped}");
    let file = args.dir.join("scene.toml");
    let advice = "lists the fields with sample values. It opens once you have said there what they are";
    if !args.surveys.files().files.is_empty() {
        eprintln!("warning: the survey is not measured yet; once the scene opens, give it again with --refresh");
    }
    Ok(writeln!(terminal::stdout(), "Made {}, which {advice}.", file.display())?)
}

/// The scene is opened first, so that no folder is made for one that would not open.
fn save(bare_map: &BareMap, args: &Args) -> Result<Scene> {
    let mut scene = scene::load_bare_map(bare_map, &stages::reporter(true))?;
    scene.save_as(&args.dir)?;
    Ok(scene)
}

/// A survey by itself is measured on the map that the scene has.
fn refresh_all(args: &Args) -> Result<Scene> {
    let survey = args.surveys.files();
    if survey.files.is_empty() {
        return refresh(args);
    }
    survey.files.iter().try_for_each(|path| files::open(path).map(drop))?;
    MapRefresh::open(&args.dir)?;
    if !args.map.is_empty() || args.place.is_some() || args.bbox.is_some() {
        refresh(args)?;
    }
    let request = OpenRequest { path: args.dir.clone(), survey, ..OpenRequest::default() };
    let mut scene = scene::load(&request, &stages::reporter(true))?;
    scene.save()?;
    Ok(scene)
}

fn refresh(args: &Args) -> Result<Scene> {
    let mut old = MapRefresh::open(&args.dir)?;
    let file = old.file().clone();
    if !args.map.is_empty() {
        let own_name = |name: &str| PathBuf::from(name).file_name().map(ToOwned::to_owned);
        let replacements = args.map.iter().map(|map| {
            let same_name = file.layers.iter().find(|layer| own_name(&layer.file).as_deref() == map.file_name());
            let is_only = |first: &&MapLayer| args.map.len() == 1 && file.layers.iter().all(|it| it.file == first.file);
            let only = file.layers.first().filter(is_only);
            let layer = same_name
                .or(only)
                .with_context(|| format!("give {} the file name of the layer that it replaces", map.display()))?;
            Ok(Replacement { name: layer.file.clone(), with: map.clone() })
        });
        return old.apply(&replacements.collect::<Result<Vec<_>>>()?, args.bbox, &stages::reporter(true));
    }
    let (Some(mut download), Some(mut bounds)) = (file.download, file.bounds) else {
        bail!("{} was not downloaded; give its new map with --refresh --map FILE", args.dir.display());
    };
    let (map, elevation) = (download.map.clone(), download.elevation.clone().filter(|_| !args.flat));
    [&map].into_iter().chain(&elevation).try_for_each(|name| old.check_replaceable(name))?;
    match find_place(args)? {
        Some(place) => (bounds, download.place) = (place.area, place.id),
        None => bounds = args.bbox.unwrap_or(bounds),
    }
    let fetched = fetch(args, bounds, download.place.as_deref(), elevation.is_some(), &mut old.file_mut().credits)?;
    old.file_mut().download = Some(download);
    let mut replacements = vec![Replacement { name: map, with: fetched.path().join(MAP_FILE) }];
    replacements.extend(elevation.map(|name| Replacement { name, with: fetched.path().join(GROUND_FILE) }));
    old.apply(&replacements, Some(bounds), &stages::reporter(true))
}

/// Runs a download, with its stages on standard error and, at a terminal, a count of the bytes.
fn watched<T>(work: impl FnOnce(&Client) -> Result<T>) -> Result<T> {
    let spinner = ProgressBar::new_spinner();
    spinner.enable_steady_tick(Duration::from_millis(120));
    let watcher = |event: DownloadEvent| match event {
        DownloadEvent::Said(text) => {
            spinner.set_message("waiting");
            spinner.suspend(|| eprintln!("{text}"));
        }
        DownloadEvent::Received(bytes) => spinner.set_message(HumanBytes(bytes).to_string()),
    };
    let result = Client::new(&watcher).and_then(|client| work(&client));
    spinner.finish_and_clear();
    result
}

/// A temporary folder that holds [`MAP_FILE`] and perhaps [`GROUND_FILE`], made once both have arrived.
/// The ground's sources are put in `credits`.
fn fetch(
    args: &Args,
    bounds: GeoBounds,
    place: Option<&str>,
    with_ground: bool,
    credits: &mut Vec<String>,
) -> Result<StagingFolder> {
    let (map, ground) = watched(|client| {
        let map = download::map(client, &args.overpass_url, bounds, place)?;
        let ground = with_ground.then(|| download::elevation(client, &args.terrarium_url, bounds)).transpose();
        Ok((map, ground.context("the ground could not be downloaded (--flat does without it)")?))
    })?;
    let folder = StagingFolder::new_in(&std::env::temp_dir()).context("cannot make a temporary folder")?;
    files::write(&folder.path().join(MAP_FILE), &map)?;
    if let Some(ground) = ground {
        files::write(&folder.path().join(GROUND_FILE), &ground.geotiff)?;
        download::replace_elevation_credits(credits, ground.credits);
        if let Some(repairs) = ground.repairs {
            eprintln!("warning: in the elevation tiles, {repairs}");
        }
    }
    Ok(folder)
}

fn find_place(args: &Args) -> Result<Option<GeocodeResult>> {
    let Some(name) = &args.place else { return Ok(None) };
    let places = watched(|client| download::search(client, &args.nominatim_url, name))?;
    let list: String = (1..).zip(&places).map(|(number, place): (u32, _)| format!("\n{number:3}. {place}")).collect();
    let has_campus = places.iter().any(GeocodeResult::is_campus);
    let doubt = if has_campus { "several places match" } else { "no campus matches" };
    let number = match args.choose {
        None if places.len() == 1 && has_campus => Some(1),
        None if io::stdin().is_terminal() && io::stderr().is_terminal() => {
            eprint!("For \"{name}\", {doubt}:{list}\nGive the number to download, or nothing to stop: ");
            io::stdin().lines().next().transpose()?.and_then(|line| line.trim().parse().ok())
        }
        chosen => chosen,
    };
    let Some(place) = number.and_then(|number| places.get(number.checked_sub(1)?)) else {
        let cause = number.map_or(format!("{doubt} \"{name}\""), |number| format!("there is no choice {number}"));
        bail!("{cause}; take one of these by adding --choose N, or give --bbox W,S,E,N:{list}");
    };
    eprintln!("Found {}", place.address);
    Ok(Some(place.clone()))
}
