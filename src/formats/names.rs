//! The parts of a file's name, and new names that are not taken.

use std::path::Path;

/// What follows the last dot, in lower case; empty if nothing does.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The folder, which is empty or ends in its slash, and the file's own name.
pub fn split(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(['/', '\\']).map_or(0, |slash| slash + 1))
}

/// The first free name of those numbered from 1.
pub fn numbered(nth: impl Fn(u32) -> String, is_taken: impl Fn(&str) -> bool) -> String {
    (1..=u32::MAX).map(nth).find(|name| !is_taken(name)).unwrap_or_default()
}

/// `plain`, or else the first free name of those numbered from 2.
pub fn unique(plain: &str, nth: impl Fn(u32) -> String, is_taken: impl Fn(&str) -> bool) -> String {
    numbered(|number| if number == 1 { plain.to_owned() } else { nth(number) }, is_taken)
}
