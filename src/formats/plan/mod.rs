//! A plan: edits to the campus, keyed by building id and kept apart from the map.

mod check;
mod closure;
mod data;
mod usage;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
pub(crate) use check::{check_area, check_outline, check_path};
pub use closure::{Closure, ClosureDate};
pub use data::*;
use serde::{Deserialize, Serialize};
pub use usage::BuildingUse;

use super::{document::Document, place::NewPlace};

/// The newest format that is read, and the one that is written.
pub(crate) const VERSION: u32 = 1;

/// The plan in force where the scene file names none. Its file need not exist.
pub(crate) const DEFAULT_NAME: &str = "default";

/// The file of a plan with no edits.
pub const EMPTY: &str = "\
# A Campus Roam plan: how the campus differs from its map.
# Lengths are metres, angles are degrees clockwise, and a position is [latitude, longitude].
version = 1
";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PlanFile {
    version: u32,
    notes: Option<String>,
    buildings: BTreeMap<String, BuildingEdit>,
    paths: Vec<NewPath>,
    trees: Vec<NewTree>,
    props: Vec<NewProp>,
    closures: Vec<Closure>,
    places: Vec<NewPlace>,
    views: Vec<ReportView>,
}

impl From<Plan> for PlanFile {
    fn from(Plan { buildings, paths, trees, props, closures, places, notes, views }: Plan) -> Self {
        Self { version: VERSION, buildings, paths, trees, props, closures, places, notes, views }
    }
}

/// `name` is what messages call the file.
pub fn read(name: &str, bytes: &[u8]) -> Result<Plan> {
    Ok(parse(name, bytes)?.1)
}

fn parse(name: &str, bytes: &[u8]) -> Result<(Document, Plan)> {
    let document = Document::parse(name, bytes, VERSION)?;
    let PlanFile { buildings, paths, trees, props, closures, places, notes, views, .. } = document.read()?;
    let plan = Plan { buildings, paths, trees, props, closures, places, notes, views };
    check::plan(&plan, &document)?;
    Ok((document, plan))
}

/// The file `written`, changed to hold `plan`. A new entry gets its building's `title` as a comment.
pub fn rewrite(name: &str, written: &[u8], plan: &Plan, title: impl Fn(&str) -> Option<String>) -> Result<Vec<u8>> {
    let (document, old) = parse(name, written)?;
    let mut rewritten = document.rewritten(&PlanFile::from(old.clone()), &plan.clone().into())?;
    for id in plan.buildings.keys().filter(|id| !old.buildings.contains_key(*id)) {
        if let (Some(entry), Some(title)) = (rewritten["buildings"][id].as_table_mut(), title(id)) {
            entry.decor_mut().set_suffix(format!(" # {}", title.replace(char::is_control, " ")));
        }
    }
    let bytes = document.to_bytes(&rewritten);
    ensure!(read(name, &bytes)? == *plan, "the plan holds a value that cannot be written");
    Ok(bytes)
}
