//! `campus check`.

mod proof;
mod trial;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use self::proof::Proof;
use super::input::Input;
use crate::campus::{Campus, routes::Problem};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Write where the walker's feet went, as GeoJSON
    #[arg(long, value_name = "FILE.geojson")]
    trace: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let scene = args.input.load()?;
    if let Some(path) = &args.trace {
        scene.ensure_not_input(path)?;
    }
    let (campus, proof) = (&scene.campus, Proof::new(&scene, args.trace.is_some()));
    if let Some(path) = &args.trace {
        crate::io::files::write(path, &trace(campus, &proof)?)?;
    }
    let mut stdout = io::stdout().lock();
    if args.json {
        writeln!(stdout, "{:#}", report(campus, &proof))?;
    } else {
        writeln!(stdout, "Reached {} of {} named buildings on foot.", proof.reached, proof.destinations)?;
        writeln!(stdout, "Completed {} of {} tours.", proof.tours_completed, proof.tours)?;
        for (heading, problems) in
            [("Problems", &proof.problems), ("Blocked paths, which routes go round", &proof.blocked_paths)]
        {
            if !problems.is_empty() {
                writeln!(stdout, "\n{heading}:")?;
            }
            for Problem { id, reason, at } in problems {
                writeln!(stdout, "  {id} at {}: {reason}", campus.frame.lat_lon(*at))?;
            }
        }
    }
    let count = proof.problems.len();
    ensure!(count == 0, "the check found {count} problem{}", if count == 1 { "" } else { "s" });
    Ok(())
}

fn report(campus: &Campus, proof: &Proof) -> Value {
    let entry = |problem: &Problem| {
        let at = campus.frame.lat_lon(problem.at).rounded();
        json!({ "id": problem.id, "reason": problem.reason, "lat": at.lat, "lon": at.lon })
    };
    json!({
        "destinations": proof.destinations,
        "reached": proof.reached,
        "tours": proof.tours,
        "tours_completed": proof.tours_completed,
        "problems": Vec::from_iter(proof.problems.iter().map(entry)),
        "blocked_paths": Vec::from_iter(proof.blocked_paths.iter().map(entry)),
    })
}

/// A trace has a million points on a large map, so it is written from plain arrays rather than a JSON tree.
fn trace(campus: &Campus, proof: &Proof) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    #[serde(tag = "type")]
    enum Geo<'a> {
        FeatureCollection { credits: &'a [String], features: Vec<Self> },
        Feature { properties: Value, geometry: Box<Self> },
        LineString { coordinates: Vec<[f64; 3]> },
    }
    let features = proof.walks.iter().filter(|walk| walk.trail.len() > 1).map(|walk| Geo::Feature {
        properties: json!({ "id": walk.id, "name": walk.name, "reached": walk.reached }),
        geometry: Box::new(Geo::LineString {
            coordinates: walk.trail.iter().map(|&feet| campus.frame.position(feet)).collect(),
        }),
    });
    Ok(serde_json::to_vec(&Geo::FeatureCollection { credits: &campus.report.credits, features: features.collect() })?)
}
