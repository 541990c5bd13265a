//! 3D models. Every format is read into one scene graph, which the viewer, the campus and the exporter share.

mod animator;
mod clip;
mod decoding;
mod environment;
pub mod faces;
mod files;
mod gltf;
mod graft;
mod graph;
pub mod limits;
mod material;
mod mesh;
mod mesh_builder;
mod mistake;
mod obj;
mod origin;
mod placing;
mod texture_requests;
mod three_ds;
mod vrml;
mod winding;

pub use animator::Animator;
use anyhow::{Context, Result, bail};
pub use clip::*;
pub use environment::*;
pub(crate) use files::FileResolver;
pub use files::Folder;
pub(crate) use files::PICTURE_FOLDERS;
pub use graph::*;
pub use material::*;
pub use mesh::*;
pub use placing::ModelStats;

/// Whether a file's name is that of a model.
pub fn is_model(name: &str) -> bool {
    let name = name.to_lowercase();
    ["wrl", "wrz", "wrl.gz", "vrml", "gltf", "glb", "3ds", "obj"]
        .iter()
        .any(|ending| name.ends_with(&format!(".{ending}")))
}

/// Reads the file `name` in `folder`, with the files that it refers to.
pub fn read(name: &str, folder: &dyn Folder) -> Result<Model> {
    let files = FileResolver::new(folder);
    let mut bytes = files.read(name)?;
    let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_vrml = bytes.starts_with(b"#VRML") || bytes.starts_with(b"\x1f\x8b");
    let mut model = match &*ending {
        _ if bytes.starts_with(b"glTF") => gltf::read(name, &mut bytes, &files)?,
        _ if is_vrml || matches!(&*ending, "wrl" | "wrz" | "vrml") => vrml::read(name, &bytes, &files)?,
        "gltf" | "glb" => gltf::read(name, &mut bytes, &files)?,
        "3ds" => three_ds::read(name, &bytes, &files).with_context(|| name.to_owned())?,
        "obj" => obj::read(name, &bytes, &files)?,
        _ => bail!("{name} is not a model: its name must end in .gltf, .glb, .3ds, .obj or .wrl"),
    };
    model.check().with_context(|| name.to_owned())?;
    model.files = files.into_names();
    Ok(model)
}
