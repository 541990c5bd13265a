//! `campus publish`.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use indicatif::DecimalBytes;

use super::{input::Input, tour};
use crate::{
    campus::tours,
    io::site::{self, OutputFolder, PublicScene, WebViewer, Website},
    plugins::{offscreen::Offscreen, shared::Eye},
    render::Quality,
};

/// Pixels. The cover is wide, so that any screen can crop it.
const COVER: [u32; 2] = [1600, 800];
const PANORAMA: [u32; 2] = [2560, 1280];

/// The arguments of `campus publish`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The site's folder; files in it that this command did not write are left alone
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The folder of the web viewer; `web-viewer` beside this program unless given
    #[arg(long, value_name = "DIR")]
    viewer: Option<PathBuf>,
    /// Of the cover picture and the tour page; chosen from the graphics adapter unless given
    #[arg(long)]
    quality: Option<Quality>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let viewer = WebViewer::open(args.viewer.as_deref())?;
    let mut scene = args.input.load()?;
    scene.check_output(&args.output)?;
    let folder = OutputFolder::open(&args.output, &scene.inputs())?;
    if !std::mem::take(&mut scene.file.projectors).is_empty() {
        eprintln!("warning: a site shows no projectors");
    }
    let seen = PublicScene::of(&scene)?;
    let (fonts, missing) = site::letters(&seen.text())?;
    fonts.iter().for_each(|font| eprintln!("The site carries letters from the font {}", font.name));
    if !missing.is_empty() {
        let some: String = missing.chars().take(12).collect();
        eprintln!("warning: no font here has the letters {some}, so visitors will see boxes; install Noto's fonts");
    }

    let mut camera = Offscreen::open(args.quality, || Ok((scene.clone(), scene.time(None)?)))?;
    let start = scene.file.start.as_ref();
    let pose = start.map_or_else(|| tours::start(&scene.campus), |view| tours::pose_of(&scene.campus, view));
    let cover = camera.picture(Eye { pose, ..Eye::default() }, COVER, Duration::ZERO)?;
    let tour = tour::itinerary(&scene, None).and_then(|tour| tour::page::html(&scene, &tour, &mut camera, PANORAMA));
    let tour = tour.inspect_err(|error| eprintln!("warning: the site has no tour page: {error:#}")).ok();

    let site = Website::new(seen, viewer, &fonts, &cover, tour)?;
    folder.write(&site.files)?;
    let download = DecimalBytes(site.download as u64);
    eprintln!("Wrote the site in {}; a visitor fetches {download} before walking", args.output.display());
    Ok(())
}
