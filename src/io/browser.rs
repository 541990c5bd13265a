//! Hands a link to the user's own browser or mail program.

use std::process::{Command, Stdio};

use anyhow::{Context, Result};

/// No shell sees the address. The caller has made sure of its scheme.
pub(crate) fn open(address: &str) -> Result<()> {
    let (program, first): (_, &[&str]) = match std::env::consts::OS {
        "windows" => ("rundll32", &["url.dll,FileProtocolHandler"]),
        "macos" => ("open", &[]),
        _ => ("xdg-open", &[]),
    };
    let started = Command::new(program).args(first).arg(address).stdin(Stdio::null()).stdout(Stdio::null()).spawn();
    let mut child = started.with_context(|| format!("cannot run {program}"))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
