//! The folder that a site is written to, which may hold other people's files too.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::{SiteFile, checksum};
use crate::io::files;

const LIST: &str = ".campus-site";
const HEADING: &str = "# The files that `campus publish` wrote here, and so may replace.\n";

/// A site's folder, and the files that publishing wrote there before.
pub(crate) struct OutputFolder {
    path: PathBuf,
    /// Lines of the list: a checksum and a name.
    written: BTreeSet<String>,
}

fn line(name: &str, bytes: &[u8]) -> String {
    format!("{} {name}", checksum(bytes))
}

impl OutputFolder {
    /// Fails now as writing would later, before long work is wasted. `sources` are the scene's own files.
    pub(crate) fn open(path: &Path, sources: &[PathBuf]) -> Result<Self> {
        let shown = path.display();
        ensure!(!path.exists() || path.is_dir(), "{shown} is a file, and a site needs a folder");
        if let Ok(folder) = path.canonicalize() {
            let inside = sources.iter().find(|source| source.canonicalize().is_ok_and(|own| own.starts_with(&folder)));
            let name = inside.map(|source| source.display().to_string()).unwrap_or_default();
            ensure!(
                inside.is_none(),
                "{shown} holds {name}, which a site there would give away; choose another folder"
            );
            ensure!(!path.join(LIST).is_symlink(), "{LIST} in {shown} is a link; remove it, or choose another folder");
            files::ensure_writable(&path.join(LIST))?;
        }
        let list = files::read_if_present(&path.join(LIST))?.unwrap_or_default();
        let list = String::from_utf8_lossy(&list);
        let written = list.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect();
        let folder = Self { path: path.to_owned(), written };
        folder.ensure_free("index.html")?;
        Ok(folder)
    }

    /// Whether the file is there as it was written.
    fn is_ours(&self, name: &str) -> bool {
        let path = self.path.join(name);
        let is_plain =
            path.file_name() == Some(name.as_ref()) && path.symlink_metadata().is_ok_and(|own| own.is_file());
        is_plain && fs::read(path).is_ok_and(|bytes| self.written.contains(&line(name, &bytes)))
    }

    fn ensure_free(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        ensure!(
            path.symlink_metadata().is_err() || self.is_ours(name),
            "{} was not written by `campus publish`, or has been changed since; move it, or choose another folder",
            path.display()
        );
        Ok(())
    }

    /// Writes the files in order, and then removes those of an earlier site. Cut short, it can be run again.
    pub(crate) fn write(self, site: &[SiteFile]) -> Result<()> {
        site.iter().try_for_each(|file| self.ensure_free(&file.name))?;
        let new: BTreeSet<String> = site.iter().map(|file| line(&file.name, &file.bytes)).collect();
        self.list(self.written.union(&new))?;
        site.iter().try_for_each(|file| files::write(&self.path.join(&file.name), &file.bytes))?;
        for (_, name) in self.written.iter().filter_map(|line| line.split_once(' ')) {
            if site.iter().all(|file| file.name != name) && self.is_ours(name) {
                let path = self.path.join(name);
                fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        self.list(new.iter())
    }

    fn list<'a>(&self, lines: impl Iterator<Item = &'a String>) -> Result<()> {
        let text = lines.fold(HEADING.to_owned(), |text, line| text + line + "\n");
        files::write_with_folder(&self.path.join(LIST), text.as_bytes())
    }
}
