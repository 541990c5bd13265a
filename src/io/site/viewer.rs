//! The game as built for browsers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::pack::STAMP;
use crate::io::files;

const FOLDER: &str = "web-viewer";
const CURE: &str = "A release archive has it in `web-viewer`, beside `campus`. From the source, \
    `scripts/install` installs both, and `scripts/run publish` builds it as needed";

/// The WebAssembly program and its script.
pub(crate) struct WebViewer {
    pub(super) program: Vec<u8>,
    pub(super) script: Vec<u8>,
}

impl WebViewer {
    /// Looks beside the executable unless a folder is given.
    pub(crate) fn open(folder: Option<&Path>) -> Result<Self> {
        let folder = folder.map_or_else(usual_folder, |folder| Ok(folder.to_owned()))?;
        let [program, script] = ["viewer_bg.wasm", "viewer.js"].map(|name| folder.join(name));
        let shown = folder.display();
        ensure!(program.is_file() && script.is_file(), "there is no web viewer in {shown}. {CURE}");
        let (program, script) = (files::read(&program)?, files::read(&script)?);
        let is_ours = memchr::memmem::find(&program, STAMP.as_bytes()).is_some();
        ensure!(is_ours, "the web viewer in {shown} is not the one for this version of Campus Roam. {CURE}");
        Ok(Self { program, script })
    }
}

/// Where the executable really is, if it was started through a link.
fn usual_folder() -> Result<PathBuf> {
    let executable = std::env::current_exe().and_then(|path| path.canonicalize());
    Ok(executable.context("cannot tell where this program is; pass `--viewer DIR`")?.with_file_name(FOLDER))
}
