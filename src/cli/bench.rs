//! `campus bench`.

use std::{
    hint::black_box,
    io::{self, Write},
    time::Instant,
};

use anyhow::Result;
use serde_json::{Map, Value};

use super::input::Input;
use crate::campus::{
    Campus,
    routes::Network,
    search::{Index, Target},
    seed, tours,
};

/// How many searches and routes are timed.
const SAMPLES: u32 = 200;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

/// Each figure's name ends in its unit.
type Figures = Vec<(String, f64)>;

pub fn run(args: Args) -> Result<()> {
    let (scene, load) = timed(|| args.input.load());
    let mut figures = vec![("load_ms".to_owned(), load)];
    figures.extend(wayfinding(&scene?.campus));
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

/// The median and the worst. Each case counts its best of three runs, which leaves out other programs' turns.
fn spread(name: &str, case: impl Fn(u32) -> f64) -> Figures {
    let mut times: Vec<f64> = (0..SAMPLES).map(|i| case(i).min(case(i)).min(case(i))).collect();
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
