//! Several plans in one table.

use super::{
    Impact, Obstruction, Reachability, SunStudy,
    tables::{Row, Table, table},
    words::{duration, grouped, growth},
};
use crate::campus::{Figure, Source};

type Measure = fn(&Impact, &[SunStudy]) -> String;

const MEASURES: [(&str, Measure); 12] = [
    ("Footprint", |plan, _| growth(plan.growth().footprint, " m²")),
    ("Floor area", |plan, _| growth(plan.growth().floor, " m²")),
    ("Beds", |plan, _| growth(plan.growth().beds, "")),
    ("Parking spaces", |plan, _| growth(plan.parking_growth(), "")),
    ("Trees lost", |plan, _| amount(plan.real_trees_lost(), "")),
    ("Trees planted", |plan, _| amount(Figure::new(plan.campus.plan.trees.len() as f64, Source::Planned), "")),
    ("Earth cut and filled", |plan, _| measured(plan.earth_moved().iter().sum(), " m³")),
    ("Overlap with other buildings", |plan, _| {
        let overlaps = plan.conflicts.iter().filter(|it| matches!(it.with, Obstruction::Building(_)));
        measured(overlaps.map(|it| f64::from(it.amount)).sum(), " m²")
    }),
    ("Roads and paths cut", |plan, _| {
        measured(plan.conflicts.iter().filter(|it| it.cuts).map(|it| f64::from(it.amount)).sum(), " m")
    }),
    ("Places with worse access", |plan, _| {
        let worse = plan.access.iter().filter(|it| it.after < it.before.unwrap_or(Reachability::StepFree));
        measured(worse.count() as f64, "")
    }),
    ("Greatest delay to a walk", |plan, _| {
        match plan.walks.iter().map(|walk| walk.seconds_longer()).fold(0.0, f32::max) {
            0.0 => "none".to_owned(),
            seconds => format!("{} ({})", duration(seconds), Source::Measured),
        }
    }),
    ("Ground that loses an hour of sun", |_, sun| {
        measured(sun.iter().map(|study| f64::from(study.losing)).sum(), " m²")
    }),
];

fn amount(figure: Figure, unit: &str) -> String {
    if figure.total() < 0.5 {
        format!("0{unit}")
    } else {
        format!("{}{unit} ({})", grouped(figure.total()), figure.sources())
    }
}

fn measured(number: f64, unit: &str) -> String {
    amount(Figure::new(number, Source::Measured), unit)
}

/// A column for each plan, given with its name and its studies of the sun.
pub(crate) fn side_by_side(plans: &[(&str, &Impact, &[SunStudy])]) -> Table {
    let columns: Vec<&str> = ["Measure"].into_iter().chain(plans.iter().map(|plan| plan.0)).collect();
    let rows = MEASURES.map(|(what, measure)| {
        let cells = plans.iter().map(|&(_, impact, studies)| measure(impact, studies));
        Row { cells: [what.to_owned()].into_iter().chain(cells).collect(), at: None }
    });
    let note = "Each plan is compared with the campus as mapped.".to_owned();
    Table { note, ..table("The plans side by side", &columns, plans.len(), rows.into(), "") }
}
