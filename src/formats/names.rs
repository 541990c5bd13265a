//! The parts of a file's name, and new names that are not taken.

use std::path::Path;

use anyhow::{Result, ensure};

/// What follows the last dot, in lower case; empty if nothing does.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The folder, which is empty or ends in its slash, and the file's own name.
pub(crate) fn split(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(['/', '\\']).map_or(0, |slash| slash + 1))
}

/// The first free name of those numbered from 1.
pub(crate) fn numbered(nth: impl Fn(u32) -> String, is_taken: impl Fn(&str) -> bool) -> String {
    (1..=u32::MAX).map(nth).find(|name| !is_taken(name)).unwrap_or_default()
}

/// `plain`, or else the first free name of those numbered from 2.
pub(crate) fn unique(plain: &str, nth: impl Fn(u32) -> String, is_taken: impl Fn(&str) -> bool) -> String {
    numbered(|number| if number == 1 { plain.to_owned() } else { nth(number) }, is_taken)
}

/// Fails unless a plan's `name` makes an ordinary file name on every system.
pub fn check_plan_name(name: &str) -> Result<()> {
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
