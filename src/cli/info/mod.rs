//! `campus info`.

mod model;

use std::{collections::BTreeMap, io::Write};

use anyhow::Result;
use serde_json::{Value, json};

use super::input::Input;
use crate::io::scene::Scene;
use crate::{
    campus::{Campus, HeightSource, import::guesses},
    formats::{map::SkippedElement, suggest},
    io::terminal,
};

/// Lines shown of each list, unless all are asked for.
const SHOWN: usize = 15;

/// The arguments of `campus info`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Print everything as JSON
    #[arg(long)]
    json: bool,
    /// Print each list whole
    #[arg(long)]
    all: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let scene = args.input.load_any()?;
    let mut stdout = std::io::BufWriter::new(terminal::stdout());
    let (name, shown) = (&scene.campus.name, if args.all { usize::MAX } else { SHOWN });
    match (scene.exhibit(), args.json) {
        (Some(exhibit), true) => writeln!(stdout, "{:#}", model::as_json(name, exhibit))?,
        (Some(exhibit), false) => model::describe(&mut stdout, name, exhibit, shown)?,
        (None, true) => writeln!(stdout, "{:#}", as_json(&scene))?,
        (None, false) if scene.file.layers.is_empty() => writeln!(stdout, "{name}\nThis scene has no map.")?,
        (None, false) => describe(&mut stdout, &scene, shown)?,
    }
    Ok(stdout.flush()?)
}

fn counts(campus: &Campus) -> [(&'static str, usize); 8] {
    [
        ("buildings", campus.standing().count()),
        ("places", campus.places.len()),
        ("ways", campus.ways.len()),
        ("railways", campus.railways.len()),
        ("areas", campus.areas.len()),
        ("barriers", campus.barriers.len()),
        ("trees", campus.trees.len()),
        ("props", campus.props.len()),
    ]
}

fn invented(campus: &Campus) -> [(&'static str, usize); 4] {
    let doors = campus.buildings.iter().flat_map(|building| &building.doors);
    [
        ("doors", doors.filter(|door| !door.mapped && !door.borrowed).count()),
        ("trees", campus.trees.iter().filter(|tree| tree.invented).count()),
        ("lamps", campus.report.invented_lamps),
        ("vehicles", campus.vehicles.len()),
    ]
}

fn heights(campus: &Campus) -> [(&'static str, usize); 5] {
    use HeightSource::*;
    let count = |source| campus.standing().filter(|(_, building)| building.height_source == source).count();
    [("survey", Survey), ("height", Height), ("floors", Floors), ("corrected", Corrected), ("default", Default)]
        .map(|(name, source)| (name, count(source)))
}

fn as_json(scene: &Scene) -> Value {
    let campus = &scene.campus;
    let guessed = guesses(campus).into_iter().map(|guess| {
        let building = &campus.buildings[guess.building];
        let at = campus.frame.lat_lon(building.centre);
        json!({
            "id": building.id,
            "name": building.names.name,
            "guessed": guess.subjects().collect::<Vec<_>>(),
            "height": (f64::from(building.height) * 100.0).round() / 100.0,
            "floors": building.floors,
            "lat": at.lat,
            "lon": at.lon,
        })
    });
    let [north_west, south_east] = [campus.extent.min, campus.extent.max].map(|corner| campus.frame.lat_lon(corner));
    let bounds = [north_west.lon, south_east.lat, south_east.lon, north_west.lat].map(|x| (x * 1e7).round() / 1e7);
    let mut info = json!({ "name": campus.name, "bounds": bounds, "credits": campus.report.credits });
    info["climate"] = campus.climate.code().into();
    for (name, count) in counts(campus) {
        info[name] = count.into();
    }
    info["height_sources"] = json!(BTreeMap::from(heights(campus)));
    info["invented"] = json!(BTreeMap::from(invented(campus)));
    info["invented"]["shrubs"] = scene.file.look.has_shrubs().into();
    info["survey"] = json!(campus.report.survey);
    info["guessed"] = guessed.collect();
    info["replaced"] = json!(campus.report.replaced);
    info["skipped"] = json!(campus.report.skipped);
    info["warnings"] = json!(campus.report.warnings);
    info
}

fn describe(out: &mut impl Write, scene: &Scene, shown: usize) -> Result<()> {
    let campus = &scene.campus;
    let size = campus.extent.size();
    writeln!(out, "{}", campus.name)?;
    writeln!(out, "{:.0} by {:.0} m around {}", size.x, size.y, campus.frame.origin)?;
    for credit in &campus.report.credits {
        writeln!(out, "{credit}")?;
    }
    writeln!(out, "\nCounts:       {}", tally(&counts(campus)))?;
    writeln!(out, "Climate:      {}", campus.climate)?;
    writeln!(out, "Heights from: {}", tally(&heights(campus)))?;
    if let Some(survey) = &campus.report.survey {
        write!(out, "Survey:       {} buildings measured from {}", survey.measured, suggest::some_of(&survey.sources))?;
        if let Some((fitted, flat)) = survey.roof_rms.zip(survey.flat_rms) {
            write!(out, "; roofs lie {fitted:.2} m (RMS) from its heights, and flat tops would lie {flat:.2} m")?;
        }
        writeln!(out)?;
    }
    let shrubs = if scene.file.look.has_shrubs() { ", shrubs along walls" } else { "" };
    writeln!(out, "Invented:     {}{shrubs}", tally(&invented(campus)))?;

    let guessed = guesses(campus).into_iter().map(|guess| {
        let building = &campus.buildings[guess.building];
        let name = building.names.name.as_deref().unwrap_or("(no name)");
        format!("{:<18} {name}, {:.0} m: {guess}", building.id, building.height)
    });
    let reasons =
        |list: &[SkippedElement]| list.iter().map(|item| format!("{:<18} {}", item.id, item.reason)).collect();
    let cure = "Guessed, most prominent first; correct them in the table that `campus export -o FILE.csv` writes";
    list(out, cure, guessed.collect(), shown)?;
    if let Some(survey) = &campus.report.survey {
        list(out, "Not in the survey", reasons(&survey.missing), shown)?;
        list(out, "At odds with the survey", reasons(&survey.disagreeing), shown)?;
    }
    list(out, "Replaced by a default", reasons(&campus.report.replaced), shown)?;
    list(out, "Skipped", reasons(&campus.report.skipped), shown)
}

fn tally(counts: &[(&str, usize)]) -> String {
    counts.iter().map(|(name, count)| format!("{name} {count}")).collect::<Vec<_>>().join(", ")
}

fn list(out: &mut impl Write, title: &str, lines: Vec<String>, shown: usize) -> Result<()> {
    if !lines.is_empty() {
        writeln!(out, "\n{title} ({}):", lines.len())?;
    }
    for line in lines.iter().take(shown) {
        writeln!(out, "  {line}")?;
    }
    if lines.len() > shown {
        writeln!(out, "  and {} more; --all lists them", lines.len() - shown)?;
    }
    Ok(())
}
