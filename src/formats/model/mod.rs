//! 3D models. Every format is read into one scene graph, which the viewer, the campus and the exporter share.

mod files;
mod graph;
mod material;
mod mesh;
mod motion;
mod placing;
mod setting;

use anyhow::{Result, bail};
pub use files::{Files, Folder};
pub use graph::*;
pub use material::*;
pub use mesh::*;
pub use motion::Player;
pub use placing::Census;
pub use setting::*;

/// Whether a file's name is that of a model.
pub fn is_model(name: &str) -> bool {
    let name = name.to_lowercase();
    ["wrl", "wrz", "wrl.gz", "vrml", "gltf", "glb", "3ds", "obj"]
        .iter()
        .any(|ending| name.ends_with(&format!(".{ending}")))
}

/// Reads the file `name` in `folder`, with the files that it refers to.
pub fn read(name: &str, folder: &dyn Folder) -> Result<Model> {
    let files = Files::new(folder);
    let bytes = files.read(name)?;
    bail!("{name} ({} bytes) is not in a format that is read", bytes.len())
}
