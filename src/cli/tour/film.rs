//! The tour as a video, frame by frame at a fixed step.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use anyhow::{Result, ensure};
use bevy::app::ctrlc;

use super::{Args, progress};
use crate::{
    campus::tours::Itinerary,
    cli::view::ImageSize,
    io::{
        scene::Scene,
        video::{self, Encoder, Overlay, Pacing, Soundtrack, Timeline},
    },
    plugins::shared::Eye,
};

const MOST_MINUTES: f32 = 120.0;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn write(args: &Args, scene: &Scene, itinerary: &Itinerary) -> Result<()> {
    let ImageSize(width, height) = args.size.unwrap_or(ImageSize(1280, 720));
    ensure!(width % 2 == 0 && height % 2 == 0, "a video's width and height must be even, and {width}x{height} is not");
    let sound = Soundtrack::new(scene, itinerary)?;
    let pacing = sound.leave_room(Pacing {
        speed: args.speed,
        uncut: args.uncut,
        titles: scene.file.brand.shows(),
        ..Pacing::default()
    });
    let (size, timeline) = ([width, height], Timeline::new(itinerary, &pacing));
    let minutes = timeline.duration() / 60.0;
    ensure!(
        minutes <= MOST_MINUTES,
        "the video would last {minutes:.0} minutes and the limit is {MOST_MINUTES}; raise --speed or shorten the tour"
    );
    let mut overlay = Overlay::new(scene, &timeline, size)?;
    // Leaving by way of an error removes the unfinished video.
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    let mut encoder = Encoder::start(&args.output, &scene.campus, &timeline, &sound, size, args.fps)?;
    let mut camera = args.camera(scene)?;

    let frames = ((timeline.duration() * args.fps as f32).ceil() as usize).max(1);
    let whole_seconds = frames / args.fps as usize;
    let length = format!("{}:{:02}", whole_seconds / 60, whole_seconds % 60);
    eprintln!("Filming {}: {length} in {frames} frames", itinerary.title(&scene.campus));
    // An upright video, as for a phone, sees as far to the sides as a wide one sees up and down.
    let upright = (height as f32 / width as f32).max(1.0);
    let field_of_view = 2.0 * ((Eye::default().field_of_view / 2.0).tan() * upright).atan();
    let mut before = 0.0;
    for frame in progress::counted(frames, "frames") {
        let seconds = frame as f32 / args.fps as f32;
        let now = timeline.tour_seconds(seconds).max(before);
        let (pose, elapsed) = (itinerary.pose_at(now), Duration::from_secs_f32(now - before));
        let mut picture = camera.picture(Eye { pose, field_of_view }, size, elapsed)?;
        overlay.draw(&mut picture, seconds, pose);
        let added = encoder.add(&picture);
        ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted, so no video was written");
        added?;
        before = now;
    }
    encoder.finish()?;
    eprintln!("Wrote {}", args.output.display());
    let subtitles = args.output.with_extension("vtt");
    match video::write_subtitles(&subtitles, &timeline)? {
        true => eprintln!("Wrote its captions to {}", subtitles.display()),
        false => {
            eprintln!("warning: {} is not from `campus tour`, so no captions were written over it", subtitles.display())
        }
    }
    Ok(())
}
