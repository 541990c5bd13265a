//! The game as built for browsers.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use lzma_rust2::LzmaReader;

use super::pack::STAMP;
use crate::io::files;

const FOLDER: &str = "web-viewer";
/// Far more than a viewer takes once it is unpacked.
const MOST_KILOBYTES: u32 = 500_000;
const CURE: &str = "A release archive has it in `web-viewer`, beside `campus`. From the source, \
    `scripts/install` installs both, and `scripts/run publish` builds it as needed";

/// The files that .ci/build-viewer makes.
pub(crate) struct WebViewer {
    /// Packed already, which takes too long to do for every site.
    pub(super) program: Vec<u8>,
    pub(super) script: Vec<u8>,
    pub(super) unpacker: Vec<u8>,
}

impl WebViewer {
    /// Looks beside the executable unless a folder is given.
    pub(crate) fn open(folder: Option<&Path>) -> Result<Self> {
        let folder = folder.map_or_else(usual_folder, |folder| Ok(folder.to_owned()))?;
        let paths = ["viewer.lzma", "viewer.js", "unpacker.wasm"].map(|name| folder.join(name));
        let shown = folder.display();
        ensure!(paths.iter().all(|path| path.is_file()), "there is no web viewer in {shown}. {CURE}");
        let [program, script, unpacker] = paths.map(|path| files::read(&path));
        let (program, mut unpacked) = (program?, Vec::new());
        let whole = LzmaReader::new_mem_limit(&program[..], MOST_KILOBYTES, None)
            .and_then(|reader| reader.take(u64::from(MOST_KILOBYTES) << 10).read_to_end(&mut unpacked));
        let is_ours = whole.is_ok() && memchr::memmem::find(&unpacked, STAMP.as_bytes()).is_some();
        ensure!(is_ours, "the web viewer in {shown} is not the one for this version of Campus Roam. {CURE}");
        Ok(Self { program, script: script?, unpacker: unpacker? })
    }
}

/// Where the executable really is, if it was started through a link.
fn usual_folder() -> Result<PathBuf> {
    let executable = std::env::current_exe().and_then(|path| path.canonicalize());
    Ok(executable.context("cannot tell where this program is; pass `--viewer DIR`")?.with_file_name(FOLDER))
}
