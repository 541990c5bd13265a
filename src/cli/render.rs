//! `campus render`.

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, ensure};

use super::{
    input::Input,
    view::{ImageSize, ViewArgs},
};
use crate::{
    campus::tours,
    demos,
    formats::{names, scene::Kind},
    io::files,
    plugins::{offscreen::Offscreen, shared::Eye},
    vision::USUAL_FIELD_OF_VIEW,
};

/// The arguments of `campus render`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    #[command(flatten)]
    view: ViewArgs,
    /// 1280x720, or for a panorama 4096x2048, unless given
    #[arg(long, value_name = "WxH")]
    size: Option<ImageSize>,
    /// The whole sphere as an equirectangular picture, with north in the middle
    #[arg(long)]
    panorama: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let is_png = names::ending(&args.output) == "png";
    ensure!(is_png, "{} does not end in .png, which is what `render` writes", args.output.display());
    let mut view = None;
    let offscreen = Offscreen::open(args.view.quality, || {
        let mut scene = args.input.load_any()?;
        scene.check_output(&args.output)?;
        view = args.view.view(&mut scene)?;
        ensure!(!args.panorama || scene.file.kind == Kind::Campus, "only a campus has a panorama");
        if scene.file.ar.as_ref().is_some_and(|ar| ar.source.is_some() && ar.calibration.is_none()) {
            eprintln!("warning: with no calibration, a field of view of {USUAL_FIELD_OF_VIEW} degrees is assumed");
        }
        let time = scene.time(args.view.time.as_deref())?;
        Ok((scene, time))
    })?;
    let mut offscreen = offscreen.with(demos::plugin);
    let scene = offscreen.scene();
    let pose = view.map_or_else(|| tours::start(&scene.campus), |view| tours::pose_of(&scene.campus, &view));
    let ImageSize(width, height) =
        args.size.unwrap_or(if args.panorama { ImageSize(4096, 2048) } else { ImageSize(1280, 720) });
    let picture = if args.panorama {
        offscreen.panorama(pose.eye, [width, height])?
    } else {
        offscreen.picture(Eye { pose, ..Eye::default() }, [width, height], Duration::ZERO)?
    };
    files::write_png(&args.output, &picture)
}
