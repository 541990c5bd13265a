//! `campus check`.

mod simulation;
mod walks;

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use self::walks::WalkReport;
use super::input::Input;
use crate::{
    campus::{Campus, routes::Problem},
    io::terminal,
};

/// The arguments of `campus check`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Write where the walker's feet went, as GeoJSON
    #[arg(long, value_name = "FILE.geojson")]
    trace: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let scene = args.input.load()?;
    if let Some(path) = &args.trace {
        scene.check_output(path)?;
    }
    let (campus, walked) = (&scene.campus, WalkReport::new(&scene, args.trace.is_some()));
    if let Some(path) = &args.trace {
        crate::io::files::write(path, &trace(campus, &walked)?)?;
    }
    let mut stdout = terminal::stdout();
    if args.json {
        writeln!(stdout, "{:#}", report(campus, &walked))?;
    } else {
        writeln!(stdout, "Reached {} of {} named buildings on foot.", walked.reached, walked.destinations)?;
        writeln!(stdout, "Completed {} of {} tours.", walked.tours_completed, walked.tours)?;
        for (heading, problems) in
            [("Problems", &walked.problems), ("Blocked paths, which routes go round", &walked.blocked_paths)]
        {
            if !problems.is_empty() {
                writeln!(stdout, "\n{heading}:")?;
            }
            for Problem { id, reason, at } in problems {
                writeln!(stdout, "  {id} at {}: {reason}", campus.frame.lat_lon(*at))?;
            }
        }
    }
    let count = walked.problems.len();
    ensure!(count == 0, "the check found {count} problem{}", if count == 1 { "" } else { "s" });
    Ok(())
}

fn report(campus: &Campus, walked: &WalkReport) -> Value {
    let entry = |problem: &Problem| {
        let at = campus.frame.lat_lon(problem.at).rounded();
        json!({ "id": problem.id, "reason": problem.reason, "lat": at.lat, "lon": at.lon })
    };
    json!({
        "destinations": walked.destinations,
        "reached": walked.reached,
        "tours": walked.tours,
        "tours_completed": walked.tours_completed,
        "problems": Vec::from_iter(walked.problems.iter().map(entry)),
        "blocked_paths": Vec::from_iter(walked.blocked_paths.iter().map(entry)),
    })
}

/// A trace has a million points on a large map, so it is written from plain arrays rather than a JSON tree.
fn trace(campus: &Campus, walked: &WalkReport) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    #[serde(tag = "type")]
    enum Geo<'a> {
        FeatureCollection { credits: &'a [String], features: Vec<Self> },
        Feature { properties: Value, geometry: Box<Self> },
        LineString { coordinates: Vec<[f64; 3]> },
    }
    let features = walked.walks.iter().filter(|walk| walk.trail.len() > 1).map(|walk| Geo::Feature {
        properties: json!({ "id": walk.id, "name": walk.name, "reached": walk.reached }),
        geometry: Box::new(Geo::LineString {
            coordinates: walk.trail.iter().map(|&feet| campus.frame.position(feet)).collect(),
        }),
    });
    Ok(serde_json::to_vec(&Geo::FeatureCollection { credits: &campus.report.credits, features: features.collect() })?)
}
