//! `campus report`.

mod json;

use std::{
    cell::LazyCell,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use jiff::civil::Date;

use super::input::Input;
use crate::{
    campus::{
        impact::{Impact, SunStudy, Table},
        routes::RouteNetwork,
    },
    formats::names,
    io::{files, page, terminal},
};

/// Characters. A longer cell runs over, so that it does not widen every row.
const WIDEST_COLUMN: usize = 100;

/// The arguments of `campus report`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The day to count the hours of sun on; the March equinox unless given
    #[arg(long, value_name = "YYYY-MM-DD", default_value = "2027-03-21", value_parser = date)]
    date: Date,
    /// Also write a page with maps
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

fn date(text: &str) -> Result<Date, &'static str> {
    let date = text.trim().parse().ok().filter(|date: &Date| (1000..=3000).contains(&date.year()));
    date.ok_or("expected a date such as 2027-12-21, from the year 1000 to 3000")
}

pub(crate) fn run(Args { input, date, output, json }: Args) -> Result<()> {
    let scene = input.load()?;
    if let Some(output) = &output {
        let is_page = matches!(names::ending(output).as_str(), "html" | "htm");
        ensure!(is_page, "{} does not end in .html, which is what `report` writes", output.display());
        scene.check_output(output)?;
        files::ensure_writable(output)?;
    }
    let campus = &scene.campus;
    let impact = Impact::new(&RouteNetwork::new(campus.as_mapped()), &RouteNetwork::new(campus));
    let studies = LazyCell::new(|| SunStudy::of_plan(campus, date));
    if let Some(output) = &output {
        files::write(output, page::report_of(&scene, &impact, &studies, date)?.as_bytes())?;
        eprintln!("Wrote {}", output.display());
    }
    let mut stdout = terminal::stdout();
    if json {
        return Ok(writeln!(stdout, "{:#}", json::report(&scene.plan_name, &impact, &studies, date))?);
    }
    writeln!(stdout, "{}, plan {}", campus.name, scene.plan_name)?;
    for line in impact.summary() {
        writeln!(stdout, "  {line}")?;
    }
    if !impact.changes.is_empty() {
        for table in impact.tables().into_iter().chain([SunStudy::table(&studies, date)]) {
            print(&mut stdout, &table)?;
        }
    }
    Ok(())
}

fn print(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "\n{}", table.title)?;
    let mut lines: Vec<Vec<&str>> =
        table.rows.iter().map(|row| row.cells.iter().map(String::as_str).collect()).collect();
    if table.figures > 1 && !lines.is_empty() {
        lines.insert(0, table.columns.into());
    }
    let width = |column: usize| {
        lines.iter().map(|line| line[column].chars().count()).filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..table.columns.len()).map(width).collect();
    for line in &lines {
        let cell = |(i, (text, &width)): (usize, (&&str, &usize))| match i + table.figures >= widths.len() {
            true => format!("  {text:>width$}"),
            false => format!("  {text:width$}"),
        };
        writeln!(out, "{}", line.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end())?;
    }
    if table.note.is_empty() { Ok(()) } else { writeln!(out, "  {}", table.note) }
}
