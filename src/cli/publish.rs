//! `campus publish`.

use std::{io::Write, path::PathBuf, time::Duration};

use anyhow::Result;
use indicatif::DecimalBytes;

use super::{
    input::{Input, LanguageOption},
    tour,
};
use crate::{
    campus::tours,
    io::site::{self, OutputFolder, Preview, PublicScene, SitePages, WebViewer, Website},
    io::terminal,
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
    #[command(flatten)]
    language: LanguageOption,
    /// The site's folder; files in it that this command did not write are left alone
    #[arg(short, long, value_name = "DIR", required_unless_present = "serve")]
    output: Option<PathBuf>,
    /// Show the site to this computer alone until Ctrl+C, on a free port unless one is given
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "0")]
    serve: Option<u16>,
    /// The folder of the web viewer; `web-viewer` beside this program unless given
    #[arg(long, value_name = "DIR")]
    viewer: Option<PathBuf>,
    /// Of the cover picture and the tours' pages; unless given, the cover is high and the graphics adapter chooses for the rest
    #[arg(long)]
    quality: Option<Quality>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let viewer = WebViewer::open(args.viewer.as_deref())?;
    let mut scene = args.input.load()?;
    if let Some(language) = args.language.of(&scene)? {
        scene.languages.put_first(&language);
    }
    let output = args.output.as_deref();
    output.map_or_else(|| scene.ensure_confined(), |output| scene.check_output(output))?;
    let folder = output.map(|output| OutputFolder::open(output, &scene.inputs())).transpose()?;
    let preview = args.serve.map(Preview::bind).transpose()?;
    if !std::mem::take(&mut scene.file.projectors).is_empty() {
        eprintln!("warning: a site shows no projectors");
    }
    if scene.file.brand.shows() && scene.file.brand.address.is_none() {
        eprintln!("A shared link will have no picture until `address` under [brand] says where the site is");
    }
    let seen = PublicScene::of(&scene)?;
    let (fonts, missing) = site::letters(&scene.sign_text())?;
    fonts.iter().for_each(|font| eprintln!("The site carries letters from the font {}", font.name));
    if !missing.is_empty() {
        let some: String = missing.chars().take(12).collect();
        eprintln!(
            "warning: no font here has the letters {some}, so some doors will have no sign; install Noto's fonts"
        );
    }

    let open = |quality| Offscreen::open(quality, || Ok((scene.clone(), scene.time(None)?)));
    let start = scene.file.start.as_ref();
    let pose = start.map_or_else(|| tours::start(&scene.campus), |view| tours::pose_of(&scene.campus, view));
    // The cover is one picture, so even a software driver can afford the high level.
    let cover =
        open(args.quality.or(Some(Quality::High)))?.picture(Eye { pose, ..Eye::default() }, COVER, Duration::ZERO)?;
    let mut camera = open(args.quality)?;
    let pages = SitePages::new(&scene);
    pages.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let pages = {
        let mut steps = tour::progress::counted(pages.panoramas, "panoramas");
        pages.files(&seen, &mut |eye| {
            steps.next();
            camera.panorama(eye, PANORAMA)
        })?
    };

    let site = Website::new(&scene, seen, viewer, &fonts, &cover, pages)?;
    let download = DecimalBytes(site.download as u64);
    if let Some((folder, output)) = folder.zip(output) {
        folder.write(&site.files)?;
        eprintln!("Wrote the site in {}; a visitor fetches {download} before walking", output.display());
    }
    let Some(preview) = preview else { return Ok(()) };
    // Its graphics device would hold its memory for as long as the site is shown.
    drop(camera);
    eprintln!("Open this address in a browser, and press Ctrl+C here to end:");
    writeln!(terminal::stdout(), "{}", preview.address())?;
    preview.serve(&site.files)
}
