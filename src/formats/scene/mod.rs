//! The scene file, `scene.toml`.

mod ar;
mod arm;
mod brand;
mod check;
mod data;
mod fixture;
mod landmark;
mod look_at;
mod named;
mod projector;
pub mod template;
pub mod time;

use anyhow::{Result, ensure};
pub use ar::Ar;
pub(crate) use ar::{Overlay, webcam};
pub use arm::*;
pub use brand::{Brand, CallToAction, LanguageSettings};
pub use data::*;
pub use fixture::*;
pub use landmark::*;
pub(crate) use look_at::LookAt;
pub use projector::*;

use super::document::Document;

/// The newest format that is read, and the one that is written.
pub(crate) const VERSION: u32 = 1;

/// `name` is what messages call the file. The document can point at a line when a later stage finds a mistake.
pub fn read(name: &str, bytes: &[u8]) -> Result<(SceneFile, Document)> {
    let document = Document::parse(name, bytes, VERSION)?;
    let file = document.read()?;
    check::scene(&file, &document)?;
    Ok((file, document))
}

/// The file `written`, changed to hold `new`. Fails if the result would not open.
pub fn rewrite(name: &str, written: &[u8], new: &SceneFile) -> Result<Vec<u8>> {
    let (old, document) = read(name, written)?;
    if old == *new {
        return Ok(written.to_vec());
    }
    let bytes = document.to_bytes(&document.rewritten(&old, new)?);
    ensure!(read(name, &bytes)?.0 == *new, "the scene holds a value that cannot be written");
    Ok(bytes)
}
