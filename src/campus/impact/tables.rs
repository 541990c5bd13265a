//! Consequences in full, worded once for the terminal and the page.

use glam::Vec2;
use jiff::civil::Date;

use super::{
    Conflict, Impact, Obstruction, SunStudy,
    changes::name_of,
    words::{count, duration, grouped, trees},
};
use crate::campus::{Campus, Figure};

/// Rows of walks; the rest are counted.
const MOST_WALKS: usize = 20;

/// One kind of consequence, as rows of text.
pub(crate) struct Table {
    pub(crate) title: String,
    pub(crate) columns: Vec<String>,
    /// How many of the last columns hold figures.
    pub(crate) figures: usize,
    pub(crate) rows: Vec<Row>,
    /// Goes under the rows, or in their place.
    pub(crate) note: String,
}

/// A line of a table, and the place that it is about.
pub(crate) struct Row {
    pub(crate) cells: Vec<String>,
    /// Where a map should mark it.
    pub(crate) at: Option<Vec2>,
}

pub(super) fn row<const N: usize>(at: Option<Vec2>, cells: [String; N]) -> Row {
    Row { cells: cells.into(), at }
}

pub(super) fn table(title: &str, columns: &[&str], figures: usize, rows: Vec<Row>, if_none: &str) -> Table {
    Table {
        title: title.to_owned(),
        columns: columns.iter().map(|&name| name.to_owned()).collect(),
        figures,
        note: if rows.is_empty() { if_none } else { "" }.to_owned(),
        rows,
    }
}

impl Obstruction {
    /// Its kind, its id and its name, as far as it has them.
    pub(crate) fn identity(self, campus: &Campus) -> (&'static str, Option<&str>, Option<&str>) {
        let way = |kind, i: usize| (kind, Some(&*campus.ways[i].id), campus.ways[i].name.as_deref());
        let area = |kind, i: usize| {
            let id = &*campus.areas[i].id;
            let place = campus.places.iter().find(|place| place.id == id);
            (kind, Some(id), place.and_then(|place| place.names.name.as_deref()))
        };
        match self {
            Self::Building(i) => ("building", Some(&campus.buildings[i].id), campus.buildings[i].names.name.as_deref()),
            Self::Road(i) => way("road", i),
            Self::Path(i) => way("path", i),
            Self::Water(i) => area("water", i),
            Self::Paving(i) => area("paving", i),
            Self::Tree(_) => ("tree", None, None),
        }
    }
}

impl Impact {
    pub(crate) fn change_table(&self) -> Table {
        let changes = self.changes.iter().map(|it| row(None, [it.name.clone(), it.id.clone(), it.what.clone()]));
        table("Changes", &["What", "Id", "Change"], 0, changes.collect(), "None.")
    }

    pub(crate) fn conflict_table(&self) -> Table {
        let (campus, mut rows) = (&self.campus, Vec::new());
        for conflicts in self.conflicts.chunk_by(|a, b| a.building == b.building) {
            let name = name_of(campus, conflicts[0].building);
            for &Conflict { with, amount, cuts, at, .. } in conflicts {
                let (verb, unit) = match with {
                    Obstruction::Tree(_) => continue,
                    Obstruction::Building(_) => ("overlaps", "m²"),
                    Obstruction::Water(_) | Obstruction::Paving(_) => ("covers", "m²"),
                    Obstruction::Road(_) | Obstruction::Path(_) => (if cuts { "cuts" } else { "narrows" }, "m"),
                };
                let (kind, id, other) = with.identity(campus);
                let what = format!("{verb} {} ({kind})", other.or(id).unwrap_or_default());
                rows.push(row(Some(at), [name.clone(), what, format!("{} {unit}", grouped(amount.max(1.0).into()))]));
            }
            rows.extend(
                trees(campus, conflicts).map(|trees| row(None, [name, format!("stands on {trees}"), String::new()])),
            );
        }
        let note = if rows.is_empty() { "None." } else { "Measured on the map." }.to_owned();
        Table { note, ..table("Overlaps and cut paths", &["Building", "Conflict", "Extent"], 1, rows, "") }
    }

    pub(crate) fn access_table(&self) -> Table {
        let rows = self.access.iter().map(|access| {
            let reason = access.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
            row(Some(access.target.at(&self.campus)), [access.name.clone(), format!("{}{reason}", access.outcome())])
        });
        table(
            "Access",
            &["Place", "Outcome"],
            0,
            rows.collect(),
            "No place loses or gains a route, with steps or without.",
        )
    }

    pub(crate) fn walk_table(&self) -> Table {
        let rows = self.walks.iter().take(MOST_WALKS).map(|walk| {
            let [before, after] = walk.routes.each_ref().map(|route| duration(route.minutes * 60.0));
            let (ends, longer) = (walk.title(), walk.seconds_longer());
            row(None, [ends, before, after, format!("{}{}", if longer < 0.0 { '-' } else { '+' }, duration(longer))])
        });
        let tried = format!(
            "Measured along the routes between {} of buildings round the changes",
            count(self.walks_compared, "pair")
        );
        let note = match self.walks.len() {
            0 => format!("{tried}: none changes."),
            all if all > MOST_WALKS => format!("{tried}. These are the {MOST_WALKS} greatest of {all} changes."),
            _ => format!("{tried}."),
        };
        Table { note, ..table("Walking times", &["Walk", "Before", "After", "Change"], 3, rows.collect(), "") }
    }
}

impl SunStudy {
    /// The figures of all the sites together.
    pub(crate) fn table(studies: &[Self], campus: &Campus, date: Date) -> Table {
        let area = |of: fn(&Self) -> f32| format!("{} m²", grouped(studies.iter().map(of).sum::<f32>().into()));
        let most = |of: fn(&Self) -> f32| format!("{:.1} h", studies.iter().map(of).fold(0.0, f32::max));
        let rows = [
            ("Ground that loses an hour or more", area(|study| study.losing)),
            ("Ground that gains an hour or more", area(|study| study.gaining)),
            ("Ground newly left with under two hours", area(|study| study.darkened)),
            ("Greatest loss", most(|study| study.greatest_loss)),
            ("Sunrise to sunset", most(|study| study.maps[0].daylight)),
        ];
        let is_near = |centre| studies.iter().any(|study| study.maps[0].rect.contains(centre));
        let near = campus.standing().filter(|(_, building)| is_near(building.centre));
        let sources = near.flat_map(|(_, building)| building.height_figure().parts());
        let heights: Figure = sources.map(|(source, _)| Figure::new(1.0, source)).sum();
        let mut note =
            "Direct sun on open ground round the changes, under a clear sky. Buildings and hills cast shade; \
                        trees do not."
                .to_owned();
        if heights.total() > 0.0 {
            note += &format!(" Measured from the heights of the buildings there, which are {}.", heights.shares());
        }
        let title = format!("Sun on {}", date.strftime("%-d %B %Y"));
        let rows = rows.map(|(what, amount)| row(None, [what.to_owned(), amount])).into();
        Table { note, ..table(&title, &["Measure", "Amount"], 1, rows, "") }
    }
}
