//! `campus bench`.

mod frames;
mod wayfinding;

use std::{
    hint::black_box,
    io::Write,
    sync::{Mutex, PoisonError},
    time::Instant,
};

use anyhow::Result;
use serde_json::{Map, Value};

use super::input::{self, Input};
use crate::{
    io::{
        scene::{self, Scene},
        terminal,
    },
    render::{Optimisations, Quality},
};

const MEDIAN: (&str, usize) = ("median", 50);
const WORST: (&str, usize) = ("worst", 100);

/// The arguments of `campus bench`.
#[derive(clap::Args)]
pub(crate) struct Args {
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
type Measurements = Vec<(String, f64)>;

pub(crate) fn run(args: Args) -> Result<()> {
    let (scene, mut figures) = load(&args.input)?;
    let is_mapped = !scene.file.layers.is_empty();
    let run = frames::FrameTimings::new(scene.clone(), args.quality, Optimisations::default(), 8)?;
    let adapter = run.adapter.clone();
    figures.extend(run.figures());
    figures.extend(peak_memory().map(|megabytes| ("peak_memory_mb".to_owned(), megabytes)));
    if is_mapped {
        figures.extend(wayfinding::measure(&scene.campus));
        figures.extend(frames::compare_optimisations(&scene, args.quality, figures[0].1)?);
    }
    let mut stdout = terminal::stdout();
    if args.json {
        let fields = figures.into_iter().map(|(name, value)| (name, ((value * 1e3).round() / 1e3).into()));
        writeln!(
            stdout,
            "{:#}",
            Value::Object(Map::from_iter([("adapter".to_owned(), adapter.into())].into_iter().chain(fields)))
        )?;
    } else {
        writeln!(stdout, "{adapter}")?;
        for (name, value) in figures {
            let (name, unit) = name.rsplit_once('_').unwrap_or((&name, ""));
            writeln!(stdout, "{:<28} {value:>10.2} {}", name.replace('_', " "), unit.replace("mb", "MB"))?;
        }
    }
    Ok(())
}

/// With the time of the whole, and then of each stage.
fn load(input: &Input) -> Result<(Scene, Measurements)> {
    let (start, begun) = (Instant::now(), Mutex::new(Vec::new()));
    let ms = || start.elapsed().as_secs_f64() * 1e3;
    let note = |stage: &str, _| begun.lock().unwrap_or_else(PoisonError::into_inner).push((stage.to_owned(), ms()));
    let scene = scene::load(&input.options.request(input.path.clone()), &note)?;
    let (whole, begun) = (ms(), begun.into_inner()?);
    input::warn(&scene);
    let ends = begun.iter().skip(1).map(|stage| stage.1).chain([whole]);
    let stages = begun
        .iter()
        .zip(ends)
        .map(|((name, from), to)| (format!("{}_ms", name.to_lowercase().replace(' ', "_")), to - from));
    Ok((scene, [("load_ms".to_owned(), whole)].into_iter().chain(stages).collect()))
}

fn percentiles(name: &str, ranks: &[(&str, usize)], mut times: Vec<f64>) -> Measurements {
    times.sort_by(f64::total_cmp);
    let at = |percent: usize| times[(times.len() * percent / 100).min(times.len() - 1)];
    ranks.iter().map(|&(rank, percent)| (format!("{name}_{rank}_ms"), at(percent))).collect()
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
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}
