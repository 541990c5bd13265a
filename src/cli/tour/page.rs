//! The tour as one web page, with a panorama at each stop.

use anyhow::{Result, ensure};
use indicatif::HumanBytes;

use super::{Args, progress};
use crate::{
    campus::tours::Itinerary,
    cli::view::ImageSize,
    io::{files, page, scene::Scene},
};

pub(crate) fn write(args: &Args, scene: &Scene, itinerary: &Itinerary) -> Result<()> {
    let ImageSize(width, height) = args.size.unwrap_or(ImageSize(4096, 2048));
    ensure!(
        width == 2 * height,
        "a panorama is twice as wide as it is high, such as 2048x1024, and {width}x{height} is not"
    );
    let (mut camera, mut steps) =
        (args.camera(scene)?, progress::counted(page::panoramas_needed(itinerary)?, "panoramas"));
    let mut draw = move |eye| {
        steps.next();
        camera.panorama(eye, [width, height])
    };
    let html = page::tour(scene, itinerary, None, &mut page::Panoramas::new(&mut draw))?;
    drop(draw);
    let html = page::brand::with_font_inside(&html, scene);
    files::write(&args.output, html.as_bytes())?;
    eprintln!("Wrote {} ({})", args.output.display(), HumanBytes(html.len() as u64));
    Ok(())
}
