//! `campus export`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::input::Input;
use crate::io::{self, scene::Scene};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// FILE.glb for a 3D model, FILE.geojson for the buildings' outlines, or FILE.csv for a table to correct them in
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(Args { input, output }: Args) -> Result<()> {
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let encode: fn(&Scene) -> Result<Vec<u8>> = match extension.as_str() {
        "glb" => io::glb::write,
        "geojson" | "json" => |scene| io::geojson::write(&scene.campus),
        "csv" => io::table::write,
        _ => bail!("cannot tell what to write to {}: its name must end in .glb, .geojson or .csv", output.display()),
    };
    let scene = input.load()?;
    scene.ensure_not_input(&output)?;
    if extension == "csv" {
        io::table::ensure_nothing_lost(&scene, &output)?;
    }
    io::files::write(&output, &encode(&scene)?)?;
    super::input::mention_skipped(&scene);
    eprintln!("Wrote {} buildings to {}", scene.campus.standing().count(), output.display());
    Ok(())
}
