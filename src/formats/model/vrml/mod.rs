//! VRML97 worlds.
//!
//! `syntax` reads text into a tree of nodes, `expand` fills in prototypes and Inlines, and `scene` makes the model.
//! `play` sends events along the routes, and makes again the parts of the model whose nodes they change.

mod expand;
mod limits;
mod play;
mod scene;
mod schema;
mod shapes;
mod sources;
mod syntax;
mod tree;

use anyhow::Result;
pub(crate) use play::Runtime;
pub use play::World;

use super::{FileResolver, Model};

/// Reads the file `name`, plain or gzipped, with the files that it refers to.
pub(crate) fn read(name: &str, bytes: &[u8], files: &FileResolver) -> Result<Model> {
    let mut sources = sources::Sources::new(files);
    let source = sources.add(name, bytes.into())?;
    let expanded = expand::expand(&source, &mut sources)?;
    let model = scene::build(expanded, &mut sources)?;
    Ok(Model { warnings: sources.warnings, ..model })
}
