//! `campus route`.

use std::io::Write;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::input::{Input, LanguageOption};
use crate::{
    campus::{
        Campus,
        access::SlopeSource,
        routes::{Route, RouteNetwork, RouteOptions},
        search::{SearchIndex, Target},
    },
    formats::language::{Language, without_isolation},
    io::terminal,
};

/// The arguments of `campus route`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    language: LanguageOption,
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
    let language = args.language.of(&scene)?.unwrap_or_default();
    let campus = scene.campus;
    let index = SearchIndex::in_language(&campus, &language);
    let (from, choices) = (index.resolve(&campus, &args.from)?, index.resolve_all(&campus, &args.to)?);
    let ends = |to: Target| format!("from {} to {}", from.name(&campus), to.name(&campus));
    let (to, route) = RouteNetwork::new(&campus).to_nearest(from, &choices, options).with_context(|| {
        format!("there is no {}route {}", if options.step_free { "step-free " } else { "" }, ends(choices[0]))
    })?;
    let route = route.in_language(&campus, &language);
    let text = match args.json {
        true => feature(&campus, &language, &route, [from, to], options.step_free).to_string(),
        false => listing(&campus, &language, &route, [from, to], options.step_free),
    };
    Ok(writeln!(terminal::stdout(), "{}", without_isolation(&text))?)
}

fn listing(campus: &Campus, language: &Language, route: &Route, [from, to]: [Target; 2], step_free: bool) -> String {
    let ends = [("from", from), ("to", to)].map(|(key, end)| (key, end.name_in(campus, language).into()));
    let heading = match step_free {
        true => language.format("route-heading-step-free", &ends),
        false => language.format("route-heading", &ends),
    };
    let mut lines = vec![heading, route.summary(), String::new()];
    for (number, direction) in (1..).zip(&route.directions) {
        let length = language.format("metres", &[("metres", direction.metres.max(1.0).round().into())]);
        let length = if direction.metres > 0.0 { format!(" ({length})") } else { String::new() };
        lines.push(format!("{number:>3}. {}{length}", direction.text));
    }
    lines.extend((!route.warnings.is_empty()).then(String::new));
    lines.extend(route.warnings.iter().map(|warning| language.format("route-warning", &[("warning", warning.into())])));
    lines.join("\n")
}

fn feature(campus: &Campus, language: &Language, route: &Route, ends: [Target; 2], step_free: bool) -> Value {
    let round = |value: f32| (f64::from(value) * 100.0).round() / 100.0;
    let [from, to] = ends.map(|end| json!({ "id": end.id(campus), "name": end.name_in(campus, language) }));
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
