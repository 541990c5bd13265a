//! `campus find`.

use std::io::Write;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::input::{Input, LanguageOption};
use crate::{
    campus::{
        Campus,
        search::{SearchIndex, Target, whereabouts},
    },
    formats::{
        geodesy::LatLon,
        language::{Language, without_isolation},
    },
    io::terminal,
};

/// The arguments of `campus find`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    language: LanguageOption,
    /// Part of a name, a building code, or a kind of place such as `cafe`
    #[arg(required = true)]
    query: Vec<String>,
    /// Where you are, so that the nearest of equal matches comes first
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    at: Option<LatLon>,
    /// The most places to list
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct SearchHit {
    id: String,
    name: String,
    lat: f64,
    lon: f64,
    kind: Option<String>,
    /// The building that it is in.
    inside: Option<String>,
    /// What tells it from others of its name.
    whereabouts: Option<String>,
}

impl SearchHit {
    fn new(campus: &Campus, language: &Language, target: Target, whereabouts: Option<String>) -> Self {
        let at = campus.frame.lat_lon(target.at(campus)).rounded();
        let inside = target.host(campus).map(|host| host.name_in(campus, language));
        Self {
            id: target.id(campus),
            name: target.name_in(campus, language),
            lat: at.lat,
            lon: at.lon,
            kind: target.kind_in(campus, language),
            inside,
            whereabouts: whereabouts.as_deref().map(without_isolation),
        }
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    let scene = args.input.load()?;
    let language = args.language.of(&scene)?.unwrap_or_default();
    let (campus, query) = (scene.campus, args.query.join(" "));
    let (index, limit) = (SearchIndex::in_language(&campus, &language), args.limit as usize);
    let targets = match args.at {
        Some(at) => index.find_near(&campus, &query, campus.frame.local(at), limit),
        None => index.find(&query, limit),
    };
    let rows = targets.iter().zip(whereabouts(&campus, &targets, &language));
    let found: Vec<SearchHit> = rows.map(|(&target, text)| SearchHit::new(&campus, &language, target, text)).collect();
    let mut stdout = terminal::stdout();
    if args.json {
        writeln!(stdout, "{}", serde_json::to_string_pretty(&found)?)?;
    } else {
        for SearchHit { id, name, lat, lon, kind, whereabouts, .. } in &found {
            let kind = kind.as_ref().map(|kind| format!(" ({kind})")).unwrap_or_default();
            let whereabouts = whereabouts.as_ref().map(|text| format!(", {text}")).unwrap_or_default();
            writeln!(stdout, "{id:<18} {lat:.6},{lon:.6}  {name}{kind}{whereabouts}")?;
        }
    }
    ensure!(!found.is_empty(), "nothing on this map is called \"{query}\"");
    Ok(())
}
