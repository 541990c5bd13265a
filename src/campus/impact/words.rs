//! Consequences in a few short lines, for a panel and for the top of a report.

use super::{AccessChange, Conflict, Impact, Obstruction, Reachability, changes::name_of};
use crate::campus::{Campus, Figure};

/// Such as "1 path" or "2 paths".
pub(super) fn count(number: usize, thing: &str) -> String {
    format!("{} {thing}{}", grouped(number as f64), if number == 1 { "" } else { "s" })
}

/// A whole number such as "12,300".
pub(super) fn grouped(number: f64) -> String {
    indicatif::HumanCount(number.abs().round() as u64).to_string()
}

/// `number` writes the size, which for a change too small to show has no sign.
pub(super) fn signed(change: f64, number: fn(f64) -> String) -> String {
    match number(change) {
        size if size == number(0.0) => size,
        size => format!("{}{size}", if change < 0.0 { '-' } else { '+' }),
    }
}

/// Such as "+1,700 m² (guessed)".
pub(super) fn growth(more: Figure, unit: &str) -> String {
    match signed(more.total(), grouped) {
        none if none == "0" => format!("0{unit}"),
        amount => format!("{amount}{unit} ({})", more.sources()),
    }
}

/// Such as "45 s" or "3 min 05 s".
pub(super) fn duration(seconds: f32) -> String {
    match seconds.abs().round() as u32 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds => format!("{} min {:02} s", seconds / 60, seconds % 60),
    }
}

/// Trees that the map does not have are told apart, as they are only scenery.
pub(super) fn trees(campus: &Campus, conflicts: &[Conflict]) -> Option<String> {
    let trees = conflicts.iter().filter_map(|conflict| match conflict.with {
        Obstruction::Tree(i) => Some(campus.as_mapped().trees[i]),
        _ => None,
    });
    match (trees.clone().count(), trees.filter(|tree| tree.invented).count()) {
        (0, _) => None,
        (all, 0) => Some(count(all, "tree")),
        (all, invented) => Some(format!("{} ({invented} invented, not on the map)", count(all, "tree"))),
    }
}

/// A line for each kind of conflict.
pub fn describe(campus: &Campus, conflicts: &[Conflict]) -> Vec<String> {
    let total = |wanted: &dyn Fn(&Conflict) -> bool| {
        let found: Vec<Conflict> = conflicts.iter().copied().filter(wanted).collect();
        let amount = grouped(found.iter().map(|conflict| f64::from(conflict.amount)).sum::<f64>().max(1.0));
        let mut obstruction: Vec<Obstruction> = found.iter().map(|conflict| conflict.with).collect();
        obstruction.sort_unstable();
        obstruction.dedup();
        (!obstruction.is_empty()).then_some((obstruction, amount))
    };
    let mut lines = Vec::new();
    lines.extend(total(&|it| matches!(it.with, Obstruction::Building(_))).map(
        |(obstruction, area)| match obstruction[..] {
            [Obstruction::Building(only)] => format!("Overlaps {} by {area} m²", name_of(campus, only)),
            _ => format!("Overlaps {} by {area} m²", count(obstruction.len(), "building")),
        },
    ));
    for (cuts, verb) in [(true, "Cuts"), (false, "Narrows")] {
        let roads = total(&|it| it.cuts == cuts && matches!(it.with, Obstruction::Road(_)));
        let paths = total(&|it| it.cuts == cuts && matches!(it.with, Obstruction::Path(_)));
        for (ways, kind) in [(roads, "road"), (paths, "path")] {
            lines.extend(
                ways.map(|(obstruction, metres)| format!("{verb} {} ({metres} m)", count(obstruction.len(), kind))),
            );
        }
    }
    lines.extend(
        total(&|it| matches!(it.with, Obstruction::Water(_))).map(|(_, area)| format!("Covers {area} m² of water")),
    );
    lines.extend(
        total(&|it| matches!(it.with, Obstruction::Paving(_))).map(|(_, area)| format!("Covers {area} m² of paving")),
    );
    lines.extend(trees(campus, conflicts).map(|trees| format!("Stands on {trees}")));
    lines
}

impl AccessChange {
    pub fn outcome(&self) -> &'static str {
        match (self.before, self.after) {
            (_, Reachability::BuiltOn) => "built on",
            (None, Reachability::Unreachable) => "not reachable",
            (None, _) => "not step-free",
            (_, Reachability::Unreachable) => "no longer reachable",
            (Some(Reachability::Unreachable), _) => "now reachable",
            (_, Reachability::WithSteps) => "no longer step-free",
            (_, Reachability::StepFree) => "now step-free",
        }
    }
}

impl Impact {
    pub fn summary(&self) -> Vec<String> {
        if self.changes.is_empty() {
            return vec!["The plan changes nothing".to_owned()];
        }
        let mut lines = describe(&self.campus, &self.conflicts);
        if !self.campus.closures.is_empty() {
            lines.push(format!("Has {}", count(self.campus.closures.len(), "closure")));
        }
        if lines.is_empty() {
            lines.push("Nothing overlaps, and no path is cut".to_owned());
        }
        for alike in self.access.chunk_by(|a, b| a.outcome() == b.outcome()) {
            lines.push(match alike {
                [only] => format!("{} is {}", only.name, only.outcome()),
                _ => format!("{} are {}", count(alike.len(), "place"), alike[0].outcome()),
            });
        }
        for (sign, way) in [(1.0, "longer"), (-1.0, "shorter")] {
            let walks: Vec<_> = self.walks.iter().filter(|walk| walk.seconds_longer() * sign > 0.0).collect();
            let by = if walks.len() == 1 { "by" } else { "by up to" };
            let line = |most| format!("{} {way}, {by} {}", count(walks.len(), "walk"), duration(most));
            lines.extend(walks.first().map(|walk| line(walk.seconds_longer())));
        }
        let (more, trees) = (self.growth(), self.real_trees_lost());
        if trees.total() > 0.0 {
            lines.push(format!("Loses {} ({})", count(trees.total() as usize, "tree"), trees.sources()));
        }
        for (what, more) in [("Parking spaces", self.parking_growth()), ("Beds", more.beds)] {
            lines.extend((more.total().abs() >= 0.5).then(|| format!("{what} {}", growth(more, ""))));
        }
        if more.footprint.total().abs().max(more.floor.total().abs()) >= 0.5 {
            lines.push(format!(
                "Footprint {}, floor area {}",
                growth(more.footprint, " m²"),
                growth(more.floor, " m²")
            ));
        }
        lines
    }
}
