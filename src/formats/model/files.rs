//! Finding the files that a model refers to.

use std::sync::{
    Arc, Mutex, MutexGuard, PoisonError,
    atomic::{AtomicU64, Ordering},
};

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::{Texture, decoding, limits::MAX_TEXELS};
use crate::formats::{names, typeface::Font};

/// Folders beside a model in which its pictures are often kept, whatever path it gives for them.
pub(crate) const PICTURE_FOLDERS: [&str; 4] = ["textures", "texture", "maps", "images"];
/// How many of the last parts of a path are tried.
const MOST_PARTS: usize = 32;

/// Where a model lies. Names are relative to it, with `/` between their parts, and may begin with `..`.
pub trait Folder: Sync {
    fn read(&self, name: &str) -> Result<Vec<u8>>;
    /// The names of the files and folders in `folder`, which is empty or ends in `/`.
    fn list(&self, folder: &str) -> Vec<String>;
    /// Fonts that have these letters.
    fn fonts(&self, _letters: &str) -> Vec<Font> {
        Vec::new()
    }
    /// Whether a link on the way to this file leads out of the folder.
    fn leads_outside(&self, _name: &str) -> bool {
        false
    }
    /// Whether this file lies outside the scene that the model belongs to.
    fn is_foreign(&self, _name: &str) -> bool {
        false
    }
}

/// The names in a folder, by their lower case.
type FolderListing = FxHashMap<String, Vec<String>>;

/// Finds and reads the files that a model names, and records which were read.
pub(crate) struct FileResolver<'a> {
    folder: &'a dyn Folder,
    read: Mutex<Vec<String>>,
    listings: Mutex<FxHashMap<String, Arc<FolderListing>>>,
    texels: AtomicU64,
}

impl<'a> FileResolver<'a> {
    pub(crate) fn new(folder: &'a dyn Folder) -> Self {
        Self { folder, read: Mutex::default(), listings: Mutex::default(), texels: AtomicU64::new(0) }
    }

    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>> {
        let bytes = self.folder.read(name)?;
        let mut read = lock(&self.read);
        if !read.iter().any(|known| known == name) {
            read.push(name.to_owned());
        }
        Ok(bytes)
    }

    pub(crate) fn fonts(&self, letters: &str) -> Vec<Font> {
        self.folder.fonts(letters)
    }

    /// The names that have been read, in order.
    pub(crate) fn into_names(self) -> Vec<String> {
        self.read.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The file that the file `from` means by `reference`, despite letter case, backslashes or a stale path.
    /// A foreign file is the last resort, so that a copy beside the model takes its place.
    pub(crate) fn find(&self, from: &str, reference: &str) -> Option<String> {
        let parts: Vec<&str> = reference.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let (parts, last) = (&parts[parts.len().saturating_sub(MOST_PARTS)..], *parts.last()?);
        let tails = (0..parts.len()).filter_map(|skipped| self.follow(beside(from), &parts[skipped..]));
        let mut found = tails
            .chain(PICTURE_FOLDERS.iter().filter_map(|folder| self.follow(beside(from), &[folder, last])))
            .chain(std::iter::once_with(|| self.lengthen(beside(from), last)).flatten())
            .peekable();
        let first = found.peek().cloned();
        found.find(|name| !self.folder.is_foreign(name)).or(first)
    }

    /// As [`Self::find`], for a file that must lie in the folder of `from` or below it.
    pub(crate) fn find_within(&self, from: &str, reference: &str) -> Result<String> {
        let outside = || format!("{reference:?} lies outside the model's folder; move it beside the model");
        let Some(name) = self.find(from, reference) else {
            let is_elsewhere =
                reference.starts_with(['/', '\\']) || reference.contains("..") || reference.contains(':');
            ensure!(!is_elsewhere, outside());
            anyhow::bail!("{reference:?} is missing; put it beside the model")
        };
        let inner = name.strip_prefix(beside(from)).filter(|inner| !inner.starts_with("../"));
        ensure!(inner.is_some() && !self.folder.leads_outside(&name), outside());
        Ok(name)
    }

    fn follow(&self, folder: &str, parts: &[&str]) -> Option<String> {
        let (part, rest) = parts.split_first()?;
        if *part == ".." {
            let inner = folder.strip_suffix('/').filter(|inner| inner.rsplit('/').next() != Some(".."));
            return self.follow(&inner.map_or_else(|| format!("{folder}../"), |inner| beside(inner).to_owned()), rest);
        }
        let listing = self.listing(folder);
        let names = listing.get(&part.to_lowercase())?;
        let name = names.iter().find(|name| name == part).unwrap_or(&names[0]);
        if rest.is_empty() { Some(format!("{folder}{name}")) } else { self.follow(&format!("{folder}{name}/"), rest) }
    }

    /// The one file that a name cut to DOS's eight letters and three can stand for.
    fn lengthen(&self, folder: &str, short: &str) -> Option<String> {
        let short = short.to_lowercase();
        let (stem, ending) = short.rsplit_once('.').filter(|(stem, ending)| stem.len() == 8 && ending.len() == 3)?;
        let stem = stem.strip_suffix("~1").unwrap_or(stem);
        let listing = self.listing(folder);
        let fits = |name: &str| name.starts_with(stem) && name.rsplit('.').next() == Some(ending);
        let mut longer = listing.iter().filter(|(name, _)| fits(name)).flat_map(|(_, names)| names);
        longer.next().filter(|_| longer.next().is_none()).map(|name| format!("{folder}{name}"))
    }

    fn listing(&self, folder: &str) -> Arc<FolderListing> {
        Arc::clone(lock(&self.listings).entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = FolderListing::default();
            for name in self.folder.list(folder) {
                listing.entry(name.to_lowercase()).or_default().push(name);
            }
            Arc::new(listing)
        }))
    }

    pub(crate) fn texture(&self, name: &str) -> Result<Texture> {
        let bytes = self.read(name)?;
        self.admit(&bytes, 1)?;
        Texture::decode(bytes)
    }

    /// Counts copies of a picture towards the model's limit, before it is decoded.
    pub(super) fn admit(&self, picture: &[u8], copies: u64) -> Result<()> {
        // The file is kept too, and may be far larger than its picture needs.
        let texels = decoding::texels(picture)?.saturating_mul(copies).max(picture.len() as u64 / 4);
        let add = |sum: u64| sum.checked_add(texels).filter(|&sum| sum <= MAX_TEXELS);
        let admitted = self.texels.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).is_ok();
        ensure!(admitted, "the textures are past the limit of {MAX_TEXELS} pixels in all; scale them down");
        Ok(())
    }
}

/// The folder that a file is in.
fn beside(name: &str) -> &str {
    names::split(name).0
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
