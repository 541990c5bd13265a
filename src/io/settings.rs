//! Where settings are kept.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::files;
use crate::formats::settings::{self, Settings};

/// `settings.toml`, in the folder that `CAMPUS_CONFIG_DIR` names or else in the user's own configuration.
pub(crate) fn path() -> Result<PathBuf> {
    let chosen = std::env::var_os("CAMPUS_CONFIG_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(dirs::config_dir()?.join("campus-roam")));
    Ok(folder.context("there is no folder for settings; name one in CAMPUS_CONFIG_DIR")?.join("settings.toml"))
}

/// The defaults, where there is no file yet.
pub(crate) fn load() -> Result<Settings> {
    path().map_or(Ok(Settings::default()), |path| load_from(&path))
}

/// Leaves a broken file as it is, for its owner to mend.
pub(crate) fn save(settings: &Settings) -> Result<()> {
    save_to(&path()?, settings)
}

pub fn load_from(path: &Path) -> Result<Settings> {
    settings::read(&path.display().to_string(), &written(path)?)
}

pub fn save_to(path: &Path, new: &Settings) -> Result<()> {
    let old = written(path)?;
    let bytes = settings::rewrite(&path.display().to_string(), &old, new).context("the settings were not saved")?;
    if bytes == old { Ok(()) } else { files::write_with_folder(path, &bytes) }
}

fn written(path: &Path) -> Result<Vec<u8>> {
    Ok(files::read_if_present(path)?.unwrap_or_else(|| settings::EMPTY.into()))
}
