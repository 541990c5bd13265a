//! What ffmpeg calls a webcam on each system.

use std::{path::Path, process::Stdio};

use anyhow::{Context, Result, ensure};

use crate::io::ffmpeg::Ffmpeg;

/// ffmpeg's arguments for reading the camera with this number or name.
pub(crate) fn input(device: &str) -> Result<Vec<String>> {
    let number = device.parse::<usize>().ok();
    let (options, name) = if cfg!(target_os = "macos") {
        ("-f avfoundation -framerate 30 -i", format!("{device}:none"))
    } else if cfg!(windows) {
        let listed = number.map(|number| directshow_device(&directshow_listing()?, number)).transpose()?;
        ("-f dshow -i", format!("video={}", listed.as_deref().unwrap_or(device)))
    } else {
        let path = if number.is_some() { format!("/dev/video{device}") } else { device.to_owned() };
        ensure!(Path::new(&path).exists(), "there is no webcam at {path}; plug one in, or name another, as webcam:1");
        ("-f v4l2 -i", path)
    };
    Ok(options.split(' ').map(str::to_owned).chain([name]).collect())
}

fn directshow_listing() -> Result<String> {
    let mut command = Ffmpeg::command();
    command.args("-v info -hide_banner -list_devices true -f dshow -i none".split(' ')).stdin(Stdio::null());
    let mut ffmpeg = Ffmpeg::start(&mut command, "a webcam", "use a PNG or JPEG photo")?;
    // It ends in failure even when it has listed them.
    ffmpeg.wait()?;
    Ok(ffmpeg.log())
}

/// The camera with this number, from 0, in ffmpeg's list of the devices on Windows, which takes only names.
pub fn directshow_device(listing: &str, number: usize) -> Result<String> {
    // Before version 5 the microphones follow under a heading. Since then each device has its kinds after its name.
    let lines = listing.lines().take_while(|line| !line.contains("DirectShow audio devices"));
    let (mut cameras, mut is_camera) = (Vec::new(), false);
    for line in lines {
        let Some((before, rest)) = line.split_once('"') else { continue };
        let Some((name, kinds)) = rest.rsplit_once('"') else { continue };
        if !before.contains("Alternative name") {
            is_camera = kinds.trim().is_empty() || kinds.contains("video");
            cameras.extend(is_camera.then_some(name));
        } else if let Some(camera) = cameras.last_mut().filter(|_| is_camera) {
            // This name tells two cameras of one make apart, and has no colon, which ffmpeg would split at.
            *camera = name;
        }
    }
    let missing =
        || format!("there is no webcam {number} among the {} that Windows has, counting from 0", cameras.len());
    cameras.get(number).map(|name| (*name).to_owned()).with_context(missing)
}
