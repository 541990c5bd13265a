//! One plan's part of a report: tables, and maps of before and after.

use anyhow::Result;
use glam::{Vec2, Vec3Swizzles};

use crate::{
    campus::{
        Bounded, Campus, Rect,
        impact::{Impact, SunStudy, Table},
    },
    formats::{language::Language, style::Colour},
    geometry::sun_picture::{self, CHANGE, FULL_CHANGE, HOURS},
    io::page::{html::Escaped, map::PageMap},
};

/// More pins than this would hide the map.
const MOST_PINS: usize = 30;

/// The numbered marks that join rows of tables to a map.
#[derive(Default)]
pub(super) struct Pins {
    /// Tells this plan's from another's in the same page.
    plan: usize,
    all: Vec<(Vec2, String)>,
}

impl Pins {
    fn id(&self, number: usize) -> String {
        format!("pin-{}-{number}", self.plan)
    }
}

/// The summary, and the planner's own text.
pub(super) fn opening(impact: &Impact) -> String {
    let summary: String = impact.summary().iter().map(|line| format!("<li>{}</li>", Escaped(line))).collect();
    let notes = impact.campus.plan.notes.as_deref().unwrap_or_default().replace("\r\n", "\n");
    let paragraphs = notes.split("\n\n").map(str::trim).filter(|text| !text.is_empty());
    let notes: String = paragraphs.map(|text| format!(r#"<p class="own" dir="auto">{}</p>"#, Escaped(text))).collect();
    format!(r#"{notes}<ul class="summary" aria-label="Summary">{summary}</ul>"#)
}

/// `plan` is its number in the report.
pub(super) fn details(plan: usize, impact: &Impact, studies: &[SunStudy], sun: &Table) -> Result<String> {
    let mut pins = Pins { plan, all: Vec::new() };
    let is_shown = |at: Vec2| studies.iter().any(|study| study.maps[0].rect.contains(at));
    let [changes, areas, parking, trees, conflicts, access, walks] = impact.tables();
    // Trees come last, as there may be enough of them to take every pin.
    let [changes, areas, parking, conflicts, access, walks, sun, trees] =
        [&changes, &areas, &parking, &conflicts, &access, &walks, sun, &trees].map(|it| table(it, &mut pins, is_shown));

    let (mut plans, mut suns) = (String::new(), String::new());
    for study in studies {
        plans += &before_and_after(impact, study.maps[0].rect, &pins)?;
        suns += &sun_maps(impact, study)?;
    }
    let walk = greatest_walk(impact)?;
    Ok(format!(
        r#"<section>{changes}{plans}<p class="note">Edited buildings are red, and a dashed line marks where one stood. Numbers refer to the tables below.</p></section>
<section>{areas}</section>
<section>{parking}</section>
<section>{conflicts}</section>
<section>{access}</section>
<section>{trees}</section>
<section>{walks}{walk}</section>
<section class="sun">{sun}{suns}</section>"#
    ))
}

/// Rows that a map can show are numbered, and join `pins`.
pub(super) fn table(table: &Table, pins: &mut Pins, is_shown: impl Fn(Vec2) -> bool) -> String {
    let class = |column: usize| if column + table.figures >= table.columns.len() { r#" class="figure""# } else { "" };
    let mut rows = String::new();
    for row in &table.rows {
        let mut badge = String::new();
        if let Some(at) = row.at.filter(|&at| pins.all.len() < MOST_PINS && is_shown(at)) {
            pins.all.push((at, row.cells[..2].join(" ")));
            badge = format!(r#"<span class="number" id="{}">{}</span> "#, pins.id(pins.all.len()), pins.all.len());
        }
        let cells =
            row.cells.iter().enumerate().skip(1).map(|(i, cell)| format!("<td{}>{}</td>", class(i), Escaped(cell)));
        rows += &format!(
            "<tr><th scope=\"row\">{badge}{}</th>{}</tr>\n",
            Escaped(&row.cells[0]),
            cells.collect::<String>()
        );
    }
    let (title, mut html) = (Escaped(&table.title), String::new());
    if !rows.is_empty() {
        let heads = table
            .columns
            .iter()
            .enumerate()
            .map(|(i, name)| format!(r#"<th scope="col"{}>{}</th>"#, class(i), Escaped(name)));
        let heads: String = heads.collect();
        html = format!(r#"<table aria-label="{title}"><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table>"#);
    }
    if !table.note.is_empty() {
        html += &format!(r#"<p class="note">{}</p>"#, Escaped(&table.note));
    }
    format!("<h2>{title}</h2>{html}")
}

fn figure(map: PageMap, campus: &Campus, caption: &str, legend: &str) -> String {
    format!(
        "<figure>{}<figcaption>{}{legend}</figcaption></figure>",
        map.finish(campus, &format!("Map: {caption}"), &Language::default()),
        Escaped(caption)
    )
}

/// Outlines the edited buildings as `campus` has them.
fn mark_edits(map: &mut PageMap, class: &str, impact: &Impact, campus: &Campus) {
    for building in impact.changes.iter().filter_map(|change| campus.buildings.get(change.building?)) {
        map.outline(class, building);
    }
}

fn before_and_after(impact: &Impact, site: Rect, pins: &Pins) -> Result<String> {
    let (mapped, planned) = (impact.campus.as_mapped(), &impact.campus);
    let edited = impact.changes.iter().filter_map(|change| change.building);
    let versions = edited.flat_map(|i| mapped.buildings.get(i).into_iter().chain([&planned.buildings[i]]));
    let new_ways = &planned.ways[mapped.ways.len()..];
    let marked = versions.map(Bounded::rect).chain(new_ways.iter().map(Bounded::rect));
    let marked = marked.chain(pins.all.iter().map(|pin| Rect::around(pin.0, 0.0))).filter(|rect| rect.overlaps(site));
    let ground = marked.reduce(Rect::union).map_or(site, |rect| rect.grown(45.0)).fitted_within(0.8, 1.5);
    let (mut before, mut after) = (PageMap::new(mapped, ground)?, PageMap::new(planned, ground)?);
    mark_edits(&mut before, "edited", impact, mapped);
    mark_edits(&mut after, "ghost", impact, mapped);
    mark_edits(&mut after, "edited", impact, planned);
    new_ways.iter().for_each(|way| after.line("route", &way.points));
    for (number, (at, title)) in (1..).zip(&pins.all).filter(|(_, pin)| site.contains(pin.0)) {
        after.pin(*at, number, &pins.id(number), title);
    }
    Ok(format!(
        r#"<div class="figures">{}{}</div>"#,
        figure(before, mapped, "Before", ""),
        figure(after, planned, "After", "")
    ))
}

fn greatest_walk(impact: &Impact) -> Result<String> {
    let Some(walk) = impact.walks.first() else { return Ok(String::new()) };
    let points = walk.routes.iter().flat_map(|route| &route.points).map(|point| point.xz());
    let (ground, mut figures) = (Rect::of_points(points).grown(45.0).fitted(1.4), String::new());
    let campuses = [("Before", impact.campus.as_mapped()), ("After", &impact.campus)];
    for ((when, campus), route) in campuses.into_iter().zip(&walk.routes) {
        let mut map = PageMap::new(campus, ground)?;
        mark_edits(&mut map, "edited", impact, campus);
        map.line("walk", &route.points);
        figures += &figure(map, campus, &format!("{when}: {}. {}", walk.title(), route.summary()), "");
    }
    Ok(format!(r#"<div class="figures">{figures}</div>"#))
}

fn sun_maps(impact: &Impact, SunStudy { maps: [before, after], .. }: &SunStudy) -> Result<String> {
    let (mapped, planned) = (impact.campus.as_mapped(), &impact.campus);
    let day = before.daylight;
    let hours = legend(&HOURS, ["0 h".to_owned(), format!("{:.1} h", day / 2.0), format!("{day:.1} h")]);
    let change = legend(&CHANGE, [format!("{FULL_CHANGE} h less"), "same".to_owned(), format!("{FULL_CHANGE} h more")]);
    let mut figures = String::new();
    for (campus, picture, caption, legend) in [
        (mapped, sun_picture::hours(before), "Hours of sun before", &hours),
        (planned, sun_picture::hours(after), "Hours of sun after", &hours),
        (planned, sun_picture::change(before, after), "The difference", &change),
    ] {
        let mut map = PageMap::new(campus, before.rect)?;
        map.tint(&picture)?;
        mark_edits(&mut map, "edited", impact, campus);
        figures += &figure(map, campus, caption, legend);
    }
    Ok(format!(r#"<div class="figures three">{figures}</div>"#))
}

fn legend(ramp: &[Colour], labels: [String; 3]) -> String {
    let stops: String = ramp.iter().map(|Colour([red, green, blue])| format!(",rgb({red} {green} {blue})")).collect();
    let labels = labels.map(|label| format!("<span>{label}</span> ")).concat();
    format!(r#" <span class="legend" style="background-image:linear-gradient(90deg{stops})">{labels}</span>"#)
}
