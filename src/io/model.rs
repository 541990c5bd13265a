//! A model file on the disk.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::files;
use crate::formats::{
    limits::MAX_BYTES,
    model::{self, Folder, Model},
};

pub fn open(path: &Path) -> Result<Model> {
    let name = path.file_name().and_then(|name| name.to_str());
    let name = name.with_context(|| format!("{} is not the name of a file", path.display()))?;
    model::read(name, &DiskFolder(path.parent().unwrap_or(Path::new("")).to_owned()))
}

/// One of a model's files.
pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    // Reading a pipe or a device might never end.
    let is_special = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    ensure!(!is_special, "{} is not an ordinary file", path.display());
    files::read_up_to(path, MAX_BYTES, "simplify the model, or split it")
}

/// A folder, which is the current one if its path is empty.
#[derive(Clone, Debug)]
pub struct DiskFolder(pub PathBuf);

impl DiskFolder {
    fn path(&self, name: &str) -> PathBuf {
        let path = self.0.join(name);
        if path.as_os_str().is_empty() { ".".into() } else { path }
    }
}

impl Folder for DiskFolder {
    fn read(&self, name: &str) -> Result<Vec<u8>> {
        read_file(&self.path(name))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_unstable();
        names
    }

    fn leads_outside(&self, name: &str) -> bool {
        match [name, ""].map(|name| self.path(name).canonicalize()) {
            [Ok(file), Ok(folder)] => !file.starts_with(folder),
            _ => false,
        }
    }
}
