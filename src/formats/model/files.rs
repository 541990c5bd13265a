//! Finding the files that a model refers to.

use std::{
    io::Cursor,
    sync::{Mutex, PoisonError},
};

use anyhow::Result;
use image::{ImageFormat, ImageReader, RgbaImage};

/// Where a model lies. Names are relative to it, with `/` between their parts, and may begin with `..`.
pub trait Folder: Sync {
    fn read(&self, name: &str) -> Result<Vec<u8>>;
    /// The names of the files and folders in `folder`, which is empty or ends in `/`.
    fn list(&self, folder: &str) -> Vec<String>;
    /// Whether a link on the way to this file leads out of the folder.
    fn leads_outside(&self, _name: &str) -> bool {
        false
    }
}

pub struct Files<'a> {
    folder: &'a dyn Folder,
    read: Mutex<Vec<String>>,
}

impl<'a> Files<'a> {
    pub fn new(folder: &'a dyn Folder) -> Self {
        Self { folder, read: Mutex::default() }
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let bytes = self.folder.read(name)?;
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        if !read.iter().any(|known| known == name) {
            read.push(name.to_owned());
        }
        Ok(bytes)
    }

    /// The names that have been read, in order.
    pub fn into_names(self) -> Vec<String> {
        self.read.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The file that the file `from` means by `reference`, despite letter case, backslashes or a stale path.
    pub fn find(&self, from: &str, reference: &str) -> Option<String> {
        let beside = &from[..from.rfind('/').map_or(0, |slash| slash + 1)];
        let parts: Vec<&str> = reference.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        (0..parts.len()).find_map(|skipped| self.follow(beside, &parts[skipped..]))
    }

    fn follow(&self, folder: &str, parts: &[&str]) -> Option<String> {
        let (part, rest) = parts.split_first()?;
        let name = if *part == ".." {
            (*part).to_owned()
        } else {
            let names = self.folder.list(folder);
            let exact = names.iter().find(|name| name == part);
            exact.or_else(|| names.iter().find(|name| name.to_lowercase() == part.to_lowercase()))?.clone()
        };
        if rest.is_empty() { Some(format!("{folder}{name}")) } else { self.follow(&format!("{folder}{name}/"), rest) }
    }

    pub fn picture(&self, name: &str) -> Result<RgbaImage> {
        // TGA has no signature, so the name decides unless the bytes do.
        let reader = ImageReader::with_format(Cursor::new(self.read(name)?), ImageFormat::Tga);
        Ok(reader.with_guessed_format()?.decode()?.into_rgba8())
    }
}
