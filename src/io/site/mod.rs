//! A campus as a static website.

mod campus;
mod finishing;
mod folder;
mod index;
#[cfg(not(target_family = "wasm"))]
mod letters;
mod models;
mod pack;
mod pages;
mod pictures;
#[cfg(not(target_family = "wasm"))]
mod preview;
mod public;
mod terrain;
mod viewer;

use std::io::Write;

use anyhow::Result;
use flate2::Crc;
pub(crate) use folder::OutputFolder;
use image::RgbaImage;
#[cfg(not(target_family = "wasm"))]
pub use letters::letters;
use lzma_rust2::{LzmaOptions, LzmaWriter};
pub use pack::{STAMP, unpack};
pub(crate) use pages::SitePages;
#[cfg(not(target_family = "wasm"))]
pub(crate) use preview::Preview;
pub use public::PublicScene;
pub(crate) use viewer::WebViewer;

use super::{fonts::Font, scene::Scene};
use crate::formats::photo;

/// The cover is seen only for a moment, and competes with the viewer for the line.
const COVER_QUALITY: u8 = 62;

/// One file of a site.
pub(crate) struct SiteFile {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

impl SiteFile {
    /// Its name changes with its content, so that no cache can mix one edition of the site with another.
    fn stamped(stem: &str, ending: &str, bytes: Vec<u8>) -> Self {
        Self { name: format!("{stem}-{}.{ending}", checksum(&bytes)), bytes }
    }

    /// The page unpacks it.
    fn packed(stem: &str, bytes: &[u8]) -> Result<Self> {
        // Nothing in a pack is aligned, so a byte's position tells nothing of it.
        let options = LzmaOptions { pb: 0, ..LzmaOptions::with_preset(6) };
        let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
        packer.write_all(bytes)?;
        Ok(Self::stamped(stem, "bin", packer.finish()?))
    }
}

/// The same after a version control system has changed the line endings.
fn checksum(bytes: &[u8]) -> String {
    let mut sum = Crc::new();
    bytes.split(|&byte| byte == b'\r').for_each(|run| sum.update(run));
    format!("{:08x}", sum.sum())
}

/// All the files of a published campus.
pub(crate) struct Website {
    /// The front page is last.
    pub(crate) files: Vec<SiteFile>,
    /// Bytes that a visitor fetches before walking.
    pub(crate) download: usize,
}

impl Website {
    /// `cover` shows while the rest loads, and `pages` are for a browser that cannot run the game.
    pub(crate) fn new(
        scene: &Scene,
        public: PublicScene,
        viewer: WebViewer,
        fonts: &[Font],
        cover: &RgbaImage,
        pages: Vec<SiteFile>,
    ) -> Result<Self> {
        // No font is part of the first download.
        let font_file = |font: &Font| SiteFile::stamped("font", "otf", font.bytes.clone());
        let sign_fonts = Vec::from_iter([&Font::built_in()].into_iter().chain(fonts).map(font_file));
        let font = scene.artwork.font.as_ref().map(font_file);
        let cover_size = cover.dimensions();
        let parts = index::IndexAssets {
            program: SiteFile::stamped("viewer", "bin", viewer.program),
            pack: SiteFile::packed("campus", &pack::pack(&public, &sign_fonts)?)?,
            script: SiteFile::stamped("viewer", "js", viewer.script),
            unpacker: SiteFile::stamped("unpacker", "bin", viewer.unpacker),
            cover: SiteFile::stamped("cover", "jpg", photo::jpeg(cover, COVER_QUALITY)?),
            has_tour: pages.iter().any(|page| page.name == "tour.html"),
        };
        let front = SiteFile { name: "index.html".to_owned(), bytes: index::html(scene, &parts).into() };
        let index::IndexAssets { program, pack, script, unpacker, cover, .. } = parts;
        let finisher = finishing::PageFinisher { scene, font: font.as_ref(), cover: &cover, cover_size };
        let (front, pages) =
            (finisher.finish(front), Vec::from_iter(pages.into_iter().map(|page| finisher.finish(page))));
        let first = [program, pack, script, unpacker, cover, front];
        let first: Vec<SiteFile> = index::modules().map(|(_, file)| file).chain(first).collect();
        let download = first.iter().map(|file| file.bytes.len()).sum();
        Ok(Self {
            files: public.photos.into_iter().chain(sign_fonts).chain(font).chain(pages).chain(first).collect(),
            download,
        })
    }
}
