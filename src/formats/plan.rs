//! A plan: edits to the campus, keyed by building id and kept apart from the map.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{document::Document, limits::MAX_EXTENT};

/// The newest format that is read, and the one that is written.
pub const VERSION: u32 = 1;

/// The plan in force where the scene file names none. Its file need not exist.
pub const DEFAULT_NAME: &str = "default";

/// The file of a plan with no edits.
pub const EMPTY: &str = "\
# A Campus Roam plan: how buildings differ from the map.
# east and north are metres from the mapped position; turn is degrees clockwise, seen from above.
version = 1
";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub buildings: BTreeMap<String, BuildingEdit>,
}

/// How a building differs from the map. The default is no change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildingEdit {
    /// Metres from the mapped position.
    pub east: f64,
    pub north: f64,
    /// Degrees clockwise about the building's centre, seen from above.
    pub turn: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlanFile {
    version: u32,
    #[serde(default)]
    buildings: BTreeMap<String, BuildingEdit>,
}

/// `name` is what messages call the file.
pub fn read(name: &str, bytes: &[u8]) -> Result<Plan> {
    Ok(Plan { buildings: parse(name, bytes)?.1.buildings })
}

fn parse(name: &str, bytes: &[u8]) -> Result<(Document, PlanFile)> {
    let document = Document::parse(name, bytes, VERSION)?;
    let file: PlanFile = document.read()?;
    for (id, edit) in &file.buildings {
        for (key, metres) in [("east", edit.east), ("north", edit.north)] {
            document.within(&[&"buildings", id, &key], metres, -MAX_EXTENT..=MAX_EXTENT, "metres")?;
        }
        document.within(&[&"buildings", id, &"turn"], edit.turn, -1e6..=1e6, "degrees")?;
    }
    Ok((document, file))
}

/// The file `written`, changed to hold `plan`. A new entry gets its building's `title` as a comment.
pub fn rewrite(name: &str, written: &[u8], plan: &Plan, title: impl Fn(&str) -> Option<String>) -> Result<Vec<u8>> {
    let (document, old) = parse(name, written)?;
    let mut rewritten = document.rewritten(&old, &PlanFile { version: VERSION, buildings: plan.buildings.clone() })?;
    for id in plan.buildings.keys().filter(|id| !old.buildings.contains_key(*id)) {
        if let (Some(entry), Some(title)) = (rewritten["buildings"][id].as_table_mut(), title(id)) {
            entry.decor_mut().set_suffix(format!(" # {}", title.replace(char::is_control, " ")));
        }
    }
    let bytes = document.to_bytes(&rewritten);
    ensure!(read(name, &bytes)? == *plan, "the plan holds a value that cannot be written");
    Ok(bytes)
}

/// Fails unless `name` makes an ordinary file name on every system.
pub fn check_name(name: &str) -> Result<()> {
    let plain = name.chars().all(|c| c.is_alphanumeric() || " -_.".contains(c))
        && (1..=60).contains(&name.chars().count())
        && name.trim_matches([' ', '.']) == name;
    ensure!(plain, "`{name}` cannot name a plan: use up to 60 letters, digits, spaces, dots, - and _");
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let device = matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    ensure!(!device, "`{name}` cannot name a plan: Windows keeps that name for a device");
    Ok(())
}
