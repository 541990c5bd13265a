//! A model file on the disk.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{boundary::Boundary, files, fonts};
use crate::formats::{
    limits::MAX_BYTES,
    model::{self, Folder, Model},
};

pub fn open(path: &Path) -> Result<Model> {
    open_within(path, Boundary::around(path))
}

/// Files from past the `boundary` are read only where there is none within it.
pub(super) fn open_within(path: &Path, boundary: Boundary) -> Result<Model> {
    let name = path.file_name().and_then(|name| name.to_str());
    let name = name.with_context(|| format!("{} is not the name of a file", path.display()))?;
    model::read(name, &DiskFolder { folder: path.parent().unwrap_or(Path::new("")).to_owned(), boundary })
}

/// A model's folder, which is the current one if its path is empty.
struct DiskFolder {
    folder: PathBuf,
    boundary: Boundary,
}

impl DiskFolder {
    fn path(&self, name: &str) -> PathBuf {
        let path = self.folder.join(name);
        if path.as_os_str().is_empty() { ".".into() } else { path }
    }
}

impl Folder for DiskFolder {
    fn fonts(&self, letters: &str) -> Vec<fonts::Font> {
        fonts::covering(letters)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        files::read_up_to(&self.path(name), MAX_BYTES, "simplify the model, or split it")
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_unstable();
        names
    }

    fn leads_outside(&self, name: &str) -> bool {
        !Boundary::of(&self.folder).contains(&self.path(name))
    }

    fn is_foreign(&self, name: &str) -> bool {
        !self.boundary.contains(&self.path(name))
    }
}
