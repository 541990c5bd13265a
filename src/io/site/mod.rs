//! A campus as a static website.

mod campus;
mod folder;
mod index;
#[cfg(not(target_family = "wasm"))]
mod letters;
mod models;
mod pack;
mod pictures;
#[cfg(not(target_family = "wasm"))]
mod preview;
mod public;
mod terrain;
mod viewer;

use std::io::Write;

use anyhow::Result;
use flate2::{Compression, Crc, write::GzEncoder};
pub(crate) use folder::OutputFolder;
use image::RgbaImage;
#[cfg(not(target_family = "wasm"))]
pub use letters::letters;
pub use pack::{STAMP, unpack};
#[cfg(not(target_family = "wasm"))]
pub(crate) use preview::Preview;
pub use public::PublicScene;
pub(crate) use viewer::WebViewer;

use super::{fonts::Font, page};
use crate::formats::photo;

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

    /// The page unpacks it. Named `.gz`, it would be unpacked on the way by some servers and not by others.
    fn packed(stem: &str, bytes: &[u8]) -> Result<Self> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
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
    /// `cover` shows while the rest loads, and `tour` is the page for a browser that cannot run the game.
    pub(crate) fn new(
        public: PublicScene,
        viewer: WebViewer,
        fonts: &[Font],
        cover: &RgbaImage,
        tour: Option<String>,
    ) -> Result<Self> {
        let (program, pack) = rayon::join(
            || SiteFile::packed("viewer", &viewer.program),
            || SiteFile::packed("campus", &pack::pack(&public, fonts)?),
        );
        let parts = index::IndexAssets {
            program: program?,
            pack: pack?,
            script: SiteFile::stamped("viewer", "js", viewer.script),
            cover: SiteFile::stamped("cover", "jpg", photo::jpeg(cover, pictures::QUALITY)?),
            tour: tour
                .map(|html| SiteFile { name: "tour.html".to_owned(), bytes: page::with_fonts(&html, fonts).into() }),
        };
        let front = page::with_fonts(&index::html(&public.campus, &public.languages, &parts), fonts);
        let index::IndexAssets { program, pack, script, cover, tour } = parts;
        let first = [program, pack, script, cover, SiteFile { name: "index.html".to_owned(), bytes: front.into() }];
        let first: Vec<SiteFile> = index::modules().map(|(_, file)| file).chain(first).collect();
        let download = first.iter().map(|file| file.bytes.len()).sum();
        Ok(Self { files: public.photos.into_iter().chain(tour).chain(first).collect(), download })
    }
}
