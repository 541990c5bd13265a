//! `campus route`.

use std::io::Write;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::input::Input;
use crate::{
    campus::{
        Campus,
        routes::{Route, RouteNetwork, RouteOptions},
        search::{SearchIndex, Target},
    },
    io::terminal,
};

/// The arguments of `campus route`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// A name, an id or LAT,LON
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// A name, an id, LAT,LON, or a kind of place such as `toilets` for the nearest one
    #[arg(allow_hyphen_values = true)]
    to: String,
    /// Avoid steps and whatever the map closes to wheelchairs, and prefer gentle slopes
    #[arg(long)]
    step_free: bool,
    /// Write a GeoJSON feature
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let campus = args.input.load()?.campus;
    let index = SearchIndex::new(&campus);
    let (from, choices) = (index.resolve(&campus, &args.from)?, index.resolve_all(&campus, &args.to)?);
    let ends = |to: Target| format!("from {} to {}", from.name(&campus), to.name(&campus));
    let (to, route) =
        RouteNetwork::new(&campus).to_nearest(from, &choices, RouteOptions::new(args.step_free)).with_context(
            || format!("there is no {}route {}", if args.step_free { "step-free " } else { "" }, ends(choices[0])),
        )?;
    let ends = ends(to);
    let mut stdout = terminal::stdout();
    if args.json {
        writeln!(stdout, "{}", feature(&campus, &route, [from, to], args.step_free))?;
        return Ok(());
    }
    writeln!(stdout, "{} {ends}\n{}\n", if args.step_free { "Step-free" } else { "On foot" }, route.summary())?;
    for (number, direction) in (1..).zip(&route.directions) {
        let metres =
            if direction.metres > 0.0 { format!(" ({:.0} m)", direction.metres.max(1.0)) } else { String::new() };
        writeln!(stdout, "{number:>3}. {}{metres}", direction.text)?;
    }
    Ok(())
}

fn feature(campus: &Campus, route: &Route, ends: [Target; 2], step_free: bool) -> Value {
    let round = |value: f32| (f64::from(value) * 100.0).round() / 100.0;
    let [from, to] = ends.map(|end| json!({ "id": end.id(campus), "name": end.name(campus) }));
    let directions = route.directions.iter().map(|direction| {
        let [lon, lat, _] = campus.frame.position(direction.at);
        json!({ "text": direction.text, "metres": round(direction.metres), "lat": lat, "lon": lon })
    });
    json!({
        "type": "Feature",
        "properties": {
            "from": from,
            "to": to,
            "metres": round(route.metres),
            "minutes": round(route.minutes),
            "flights_of_steps": route.flights_of_steps,
            "steepest_percent": round(route.steepest * 100.0),
            "metres_of_open_ground": round(route.metres_of_open_ground),
            "step_free": step_free,
            "directions": Vec::from_iter(directions),
            "credits": campus.report.credits,
        },
        "geometry": {
            "type": "LineString",
            "coordinates": Vec::from_iter(route.points.iter().map(|&point| campus.frame.position(point))),
        },
    })
}
