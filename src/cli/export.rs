//! `campus export`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::input::Input;
use crate::{
    formats::names,
    geometry::subdivision,
    io::{self, scene::Scene},
};

/// The arguments of `campus export`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// FILE.glb for a 3D model, FILE.geojson for the buildings' outlines, or FILE.csv for a table to correct them in
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Smooth a model, or a campus's landmarks, by N levels of Loop subdivision
    #[arg(long, value_name = "N", default_value_t = 0)]
    subdivide: u32,
}

pub(crate) fn run(Args { input, output, subdivide }: Args) -> Result<()> {
    let extension = names::ending(&output);
    let encode: fn(&Scene) -> Result<Vec<u8>> = match extension.as_str() {
        "glb" => io::glb::write,
        "geojson" | "json" => |scene| io::geojson::write(&scene.campus),
        "csv" => io::table::write,
        _ => bail!("cannot tell what to write to {}: its name must end in .glb, .geojson or .csv", output.display()),
    };
    ensure!(
        subdivide == 0 || extension == "glb",
        "--subdivide applies to 3D models; write to a name that ends in .glb"
    );
    let mut scene = input.load_any()?;
    let is_model = extension == "glb" && scene.exhibit().is_some();
    if !is_model && scene.file.layers.is_empty() {
        let cure = if scene.exhibit().is_some() { "a model is exported as .glb" } else { "there is nothing to export" };
        bail!("{} has no map; {cure}", input.path.display());
    }
    scene.check_output(&output)?;
    if extension == "csv" {
        io::table::ensure_nothing_lost(&scene, &output)?;
    }
    if subdivide > 0 {
        subdivide_models(&mut scene, subdivide)?;
    }
    io::files::write(&output, &encode(&scene)?)?;
    super::input::mention_skipped(&scene);
    match scene.exhibit() {
        Some(model) => eprintln!("Wrote {} triangles to {}", model.triangle_count(), output.display()),
        None => eprintln!("Wrote {} buildings to {}", scene.campus.standing().count(), output.display()),
    }
    Ok(())
}

fn subdivide_models(scene: &mut Scene, levels: u32) -> Result<()> {
    if scene.campus.model_library.is_empty() {
        eprintln!("warning: --subdivide changes nothing: it smooths landmarks' models, and this campus has none");
    }
    for (name, own) in scene.campus.model_library.iter() {
        subdivision::check(&own.source, levels).with_context(|| format!("cannot subdivide {name}"))?;
    }
    scene.campus.reshape_models(|model| subdivision::subdivide_by(model, levels))
}
