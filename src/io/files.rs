//! Whole files, read within a limit and written all or nothing.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use image::{RgbImage, RgbaImage, buffer::ConvertBuffer, codecs::png::PngEncoder};

use super::staging::{StagedFile, check_writable};
use crate::formats::names;

/// Bytes in a scene file, a plan, a table, a track or a picture.
const MAX_SMALL_FILE: u64 = 128 << 20;

pub(crate) fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "{} is a folder, where a file is needed", path.display());
    // Opening a pipe waits for a writer, and reading a device might never end.
    let is_special = path.metadata().is_ok_and(|found| !found.is_file());
    ensure!(!is_special, "{} is a pipe or a device, not an ordinary file; save its content to a file", path.display());
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A file of at most `limit` bytes; `cure` says what to do about a larger one.
pub(crate) fn read_up_to(path: &Path, limit: u64, cure: &str) -> Result<Vec<u8>> {
    let file = open(path)?;
    let too_large = || format!("{} is larger than the limit of {} MB; {cure}", path.display(), limit >> 20);
    let size = file.metadata()?.len();
    ensure!(size <= limit, too_large());
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= limit, too_large());
    Ok(bytes)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, MAX_SMALL_FILE, "check that it is the right file")
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>> {
    if path.try_exists().unwrap_or(true) { read(path).map(Some) } else { Ok(None) }
}

/// With the first number that is free.
pub(crate) fn free_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    folder.join(names::numbered(|number| format!("{stem}-{number:03}.{extension}"), |name| folder.join(name).exists()))
}

/// Whatever happens, the file holds either all of the old bytes or all of the new.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all(&[(path, bytes)])
}

/// Fails now as [`write`] would later, before long work is wasted.
pub(crate) fn ensure_writable(path: &Path) -> Result<()> {
    StagedFile::new(path).map(drop).map_err(|error| unwritable(path, error))
}

pub(crate) fn write_with_folder(path: &Path, bytes: &[u8]) -> Result<()> {
    make_folder_of(path)?;
    write(path, bytes)
}

/// As [`write_with_folder`], with the content of another file, which may be too large to hold in memory.
pub(super) fn copy(from: &Path, to: &Path) -> Result<()> {
    let content = open(from)?;
    make_folder_of(to)?;
    stage(to, content)?.commit().map_err(|error| unwritable(to, error))
}

fn make_folder_of(path: &Path) -> Result<()> {
    let Some(folder) = path.parent().filter(|folder| !folder.exists()) else { return Ok(()) };
    check_writable(folder).and_then(|()| fs::create_dir_all(folder)).map_err(|error| unwritable(path, error))
}

/// Replaces none of the files until all of them are on the disk.
pub(crate) fn write_all(files: &[(&Path, &[u8])]) -> Result<()> {
    let staged = files.iter().map(|&(path, bytes)| stage(path, bytes)).collect::<Result<Vec<_>>>()?;
    staged
        .into_iter()
        .zip(files)
        .try_for_each(|(file, (path, _))| file.commit().map_err(|error| unwritable(path, error)))
}

fn stage(path: &Path, mut content: impl Read) -> Result<StagedFile> {
    let staged = StagedFile::new(path).and_then(|file| file.append(&mut content).map(|()| file));
    staged.map_err(|error| unwritable(path, error))
}

pub(super) fn unwritable(path: &Path, error: io::Error) -> anyhow::Error {
    let cause = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "it or its folder is read-only".to_owned(),
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    anyhow!("cannot write {}: {cause}", path.display())
}

/// An opaque picture.
pub(crate) fn write_png(path: &Path, picture: &RgbaImage) -> Result<()> {
    let (opaque, mut bytes): (RgbImage, _) = (picture.convert(), Vec::new());
    opaque.write_with_encoder(PngEncoder::new(&mut bytes))?;
    write(path, &bytes)
}

/// The `.prj` beside a file, if there is one.
pub(crate) fn projection_of(path: &Path) -> Option<PathBuf> {
    ["prj", "PRJ"].map(|ending| path.with_extension(ending)).into_iter().find(|own| own.is_file())
}
