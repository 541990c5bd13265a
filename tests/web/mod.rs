//! Published sites. Only the tests in `chromium`, `firefox` and `interface` need the viewer to have been built.

#![cfg(unix)]

mod brand;
mod chromium;
mod contents;
mod firefox;
mod folder;
mod interface;
mod pages;
mod places;
mod visit;

use std::{collections::BTreeMap, fs, io::Write, path::Path, process::Output};

use campus_roam::io::site::STAMP;
use lzma_rust2::{LzmaOptions, LzmaWriter};
use tempfile::TempDir;

use crate::support;

/// It only says which version it is for.
pub fn stand_in_viewer() -> TempDir {
    let viewer = TempDir::new().unwrap();
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &LzmaOptions::with_preset(0), None).unwrap();
    packer.write_all(STAMP.as_bytes()).unwrap();
    fs::write(viewer.path().join("viewer.lzma"), packer.finish().unwrap()).unwrap();
    fs::write(viewer.path().join("unpacker.wasm"), "").unwrap();
    fs::write(viewer.path().join("viewer.js"), "").unwrap();
    viewer
}

fn publish(scene: &Path, site: &Path) -> Output {
    let viewer = stand_in_viewer();
    support::campus(&[&"publish", &scene, &"-o", &site, &"--viewer", &viewer.path()])
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
}
