//! `campus route`.

use std::io::Write;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::input::Input;
use crate::{
    campus::{
        Campus,
        access::SlopeSource,
        routes::{Route, RouteNetwork, RouteOptions},
        search::{SearchIndex, Target},
    },
    io::terminal,
};

/// The arguments of `campus route`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// A name, an id or LAT,LON
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// A name, an id, LAT,LON, or a kind of place such as `toilets` for the nearest one
    #[arg(allow_hyphen_values = true)]
    to: String,
    /// Keep to made paths that a wheelchair can use
    #[arg(long)]
    step_free: bool,
    /// The steepest slope of a step-free route, which it implies; 8 unless given
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true, value_parser = percent)]
    max_slope: Option<f32>,
    /// When to walk, such as 2027-06-21T15:00. Without it every closure is avoided, and opening hours are only told
    #[arg(long)]
    time: Option<String>,
    /// Write a GeoJSON feature
    #[arg(long)]
    json: bool,
}

fn percent(text: &str) -> Result<f32, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
    percent.ok_or("expected a percentage from 0 to 100, such as 8")
}

pub(crate) fn run(args: Args) -> Result<()> {
    let scene = args.input.load()?;
    let options = RouteOptions {
        step_free: args.step_free || args.max_slope.is_some(),
        max_slope: args.max_slope.unwrap_or(RouteOptions::STEP_FREE.max_slope),
        time: args.time.as_deref().map(|time| scene.time(Some(time))).transpose()?.map(|time| time.datetime()),
    };
    let campus = scene.campus;
    let index = SearchIndex::new(&campus);
    let (from, choices) = (index.resolve(&campus, &args.from)?, index.resolve_all(&campus, &args.to)?);
    let ends = |to: Target| format!("from {} to {}", from.name(&campus), to.name(&campus));
    let (to, route) = RouteNetwork::new(&campus).to_nearest(from, &choices, options).with_context(|| {
        format!("there is no {}route {}", if options.step_free { "step-free " } else { "" }, ends(choices[0]))
    })?;
    let ends = ends(to);
    let mut stdout = terminal::stdout();
    if args.json {
        writeln!(stdout, "{}", feature(&campus, &route, [from, to], options.step_free))?;
        return Ok(());
    }
    writeln!(stdout, "{} {ends}\n{}\n", if options.step_free { "Step-free" } else { "On foot" }, route.summary())?;
    for (number, direction) in (1..).zip(&route.directions) {
        let metres =
            if direction.metres > 0.0 { format!(" ({:.0} m)", direction.metres.max(1.0)) } else { String::new() };
        writeln!(stdout, "{number:>3}. {}{metres}", direction.text)?;
    }
    for (i, warning) in route.warnings.iter().enumerate() {
        writeln!(stdout, "{}Warning: {warning}", if i == 0 { "\n" } else { "" })?;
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
            "lifts": route.lifts,
            "steepest_percent": round(route.steepest * 100.0),
            "elevation": match route.slopes {
                SlopeSource::Absent => "none",
                SlopeSource::Coarse(_) => "coarse",
                SlopeSource::Fine => "fine",
            },
            "warnings": route.warnings,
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
