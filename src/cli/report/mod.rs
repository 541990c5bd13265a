//! `campus report`.

mod json;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use jiff::civil::Date;

use super::{input::Input, view::named_view};
use crate::{
    campus::impact::Table,
    formats::names,
    io::{files, page::Report, terminal},
    plugins::offscreen::Offscreen,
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
    /// Other plans to set side by side with it; up to three
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    compare: Vec<String>,
    /// A viewpoint named in the scene file, from which the page also shows before and after; repeat it for more
    #[arg(long, value_name = "NAME", requires = "output")]
    view: Vec<String>,
    /// Also write a page with pictures and maps, which prints on A4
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

pub(crate) fn run(Args { input, date, compare, view, output, json }: Args) -> Result<()> {
    let scene = input.load()?;
    if let Some(output) = &output {
        let is_page = matches!(names::ending(output).as_str(), "html" | "htm");
        ensure!(is_page, "{} does not end in .html, which is what `report` writes", output.display());
        scene.check_output(output)?;
        files::ensure_writable(output)?;
    }
    let views = view.into_iter().map(|name| {
        let view = named_view(&scene, &name)?;
        Ok((view.title.as_ref().map_or(name, ToString::to_string), view))
    });
    let views = views.collect::<Result<Vec<_>>>()?;
    let report = Report::new(scene, &compare, date)?;
    if let Some(output) = &output {
        files::write(output, report.page(&views, Offscreen::stills)?.as_bytes())?;
        eprintln!("Wrote {}", output.display());
    }
    let mut stdout = terminal::stdout();
    if json {
        return Ok(writeln!(stdout, "{:#}", json::report(&report))?);
    }
    for (i, plan) in report.plans.iter().enumerate() {
        let (campus, gap) = (&plan.scene.campus, if i > 0 { "\n" } else { "" });
        writeln!(stdout, "{gap}{}, plan {}", campus.name, plan.scene.plan_name)?;
        if let Some(notes) = &campus.plan.notes {
            notes.trim().lines().try_for_each(|line| writeln!(stdout, "  | {line}"))?;
        }
        plan.impact.summary().iter().try_for_each(|line| writeln!(stdout, "  {line}"))?;
        if !plan.impact.changes.is_empty() {
            plan.impact.tables().iter().chain([&plan.sun_table()]).try_for_each(|table| print(&mut stdout, table))?;
        }
    }
    Ok(report.side_by_side().iter().try_for_each(|table| print(&mut stdout, table))?)
}

fn print(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "\n{}", table.title)?;
    let mut lines: Vec<Vec<&str>> =
        table.rows.iter().map(|row| row.cells.iter().map(String::as_str).collect()).collect();
    if table.figures > 1 && !lines.is_empty() {
        lines.insert(0, table.columns.iter().map(String::as_str).collect());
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
