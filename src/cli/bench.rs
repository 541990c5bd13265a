//! `campus bench`.

use std::{
    f32::consts::TAU,
    hint::black_box,
    io::{self, Write},
    time::{Duration, Instant},
};

use anyhow::Result;
use glam::Vec3;
use serde_json::{Map, Value};

use super::input::Input;
use crate::{
    campus::{
        Campus, Pose, WayKind,
        routes::Network,
        search::{Index, Target},
        seed, tours,
    },
    io::scene::Scene,
    plugins::{
        engine::Offscreen,
        stage::{Eye, Quality},
    },
};

/// How many searches and routes are timed.
const SAMPLES: u32 = 200;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Chosen from the graphics adapter unless given
    #[arg(long)]
    quality: Option<Quality>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

/// Each figure's name ends in its unit.
type Figures = Vec<(String, f64)>;

pub fn run(args: Args) -> Result<()> {
    let (scene, load) = timed(|| args.input.load());
    let (scene, mut figures) = (scene?, vec![("load_ms".to_owned(), load)]);
    figures.extend(wayfinding(&scene.campus));
    figures.extend(frames(scene, args.quality)?);
    figures.extend(peak_memory().map(|megabytes| ("peak_memory_mb".to_owned(), megabytes)));
    let mut stdout = io::stdout().lock();
    if args.json {
        let fields = figures.into_iter().map(|(name, value)| (name, ((value * 1e3).round() / 1e3).into()));
        writeln!(stdout, "{:#}", Value::Object(Map::from_iter(fields)))?;
    } else {
        for (name, value) in figures {
            let (name, unit) = name.rsplit_once('_').unwrap_or((&name, ""));
            writeln!(stdout, "{:<24} {value:>9.2} {}", name.replace('_', " "), unit.replace("mb", "MB"))?;
        }
    }
    Ok(())
}

/// The picture at 1280x720, turning on the spot at the start and at points on the paths chosen at random.
fn frames(scene: Scene, quality: Option<Quality>) -> Result<Figures> {
    const PLACES: u32 = 8;
    const TURNS: u32 = 8;
    let campus = &scene.campus;
    let paths = campus.ways.iter().filter(|way| way.kind == WayKind::Path);
    let points: Vec<Vec3> = paths.flat_map(|way| way.points.iter().copied()).collect();
    let others =
        (1..PLACES).filter(|_| !points.is_empty()).map(|i| seed::pick(i, 3, &points) + Vec3::Y * Pose::EYE_HEIGHT);
    let eyes: Vec<Vec3> = [tours::start(campus).eye].into_iter().chain(others).collect();
    let time = scene.time(None)?;
    let (offscreen, starting) = timed(|| Offscreen::open(quality, || Ok((scene, time))));
    let (mut offscreen, mut times, mut first) = (offscreen?, Vec::new(), None);
    for (eye, turn) in eyes.into_iter().flat_map(|eye| (0..=TURNS).map(move |turn| (eye, turn))) {
        let pose = Pose { eye, heading: turn as f32 * TAU / TURNS as f32, pitch: 0.0 };
        let (picture, ms) = timed(|| offscreen.picture(Eye { pose, ..Eye::default() }, [1280, 720], Duration::ZERO));
        picture?;
        first.get_or_insert(starting + ms);
        // The first at each place builds its surroundings.
        times.extend((turn > 0).then_some(ms));
    }
    Ok(first
        .map(|ms| ("first_picture_ms".to_owned(), ms))
        .into_iter()
        .chain(median_and_worst("frame", times))
        .collect())
}

/// Searches for the scene's own names, whole, half typed and misspelt, and routes between buildings chosen at random.
fn wayfinding(campus: &Campus) -> Figures {
    let (index, indexing) = timed(|| Index::new(campus));
    let (network, networking) = timed(|| Network::new(campus));
    let starting = timed(|| tours::start(campus)).1;
    let mut figures: Figures = [("start_view_ms", starting), ("index_ms", indexing), ("network_ms", networking)]
        .map(|(name, ms)| (name.to_owned(), ms))
        .into();
    let names: Vec<&str> = Target::all(campus).filter_map(|target| target.names(campus)?.name.as_deref()).collect();
    let search = |i: u32| {
        let mut letters: Vec<char> = seed::pick(i, 0, &names).chars().collect();
        let middle = letters.len() / 2;
        drop(letters.drain([0..0, middle + 1..letters.len(), middle..middle + 1][i as usize % 3].clone()));
        let query = String::from_iter(letters);
        timed(|| index.find(&query, 20)).1
    };
    if !names.is_empty() {
        figures.extend(spread("search", search));
    }
    let building = |i: u32, salt: u32| Target::Building(seed::mix(i, salt) as usize % campus.buildings.len());
    for (name, step_free) in
        [("route", false), ("step_free_route", true)].into_iter().filter(|_| !campus.buildings.is_empty())
    {
        figures.extend(spread(name, |i| timed(|| network.between(building(i, 1), building(i, 2), step_free)).1));
    }
    figures
}

/// Each case counts its best of three runs, which leaves out other programs' turns.
fn spread(name: &str, case: impl Fn(u32) -> f64) -> Figures {
    median_and_worst(name, (0..SAMPLES).map(|i| case(i).min(case(i)).min(case(i))).collect())
}

fn median_and_worst(name: &str, mut times: Vec<f64>) -> Figures {
    times.sort_by(f64::total_cmp);
    vec![(format!("{name}_median_ms"), times[times.len() / 2]), (format!("{name}_worst_ms"), times[times.len() - 1])]
}

/// With the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64() * 1e3)
}

/// Megabytes resident, where the system tells.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
