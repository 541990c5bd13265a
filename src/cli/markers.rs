//! `campus markers`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use crate::{
    formats::{calibration::Calibration, dictionary::Dictionary, names, scene::Ar},
    io::{
        camera::{self, FrameReader, FrameSource},
        files, terminal,
    },
    vision::{self, Detector, Lens, PrintableMarker, Tracker},
};

/// The arguments of `campus markers`.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Photos or videos, or `webcam`
    #[arg(value_name = "FILE", required_unless_present = "print")]
    files: Vec<PathBuf>,
    /// original, 4x4, 5x5, 6x6 or 36h11, or as OpenCV spells it
    #[arg(long, value_name = "NAME", default_value = "original")]
    dictionary: Dictionary,
    /// The camera's calibration, as OpenCV or ROS YAML; adds each marker's pose
    #[arg(long, value_name = "FILE", requires = "marker_size")]
    camera: Option<PathBuf>,
    /// Metres along a side of the black square; adds each marker's pose
    #[arg(long, value_name = "M", value_parser = positive)]
    marker_size: Option<f64>,
    /// Write JSON, a line for each frame
    #[arg(long)]
    json: bool,
    /// Write a marker to print, as PDF or PNG; it is 0.08 m wide unless --marker-size is given
    #[arg(long, value_name = "FILE.pdf", conflicts_with_all = ["files", "camera", "json"])]
    print: Option<PathBuf>,
    /// The marker to print
    #[arg(long, value_name = "N", conflicts_with = "files", default_value_t = Ar::default().marker_id)]
    id: u32,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&size: &f64| size > 0.0 && size < 1e6).ok_or("expected metres, such as 0.05")
}

#[derive(Serialize)]
struct FrameRecord<'a> {
    file: &'a str,
    frame: u64,
    ms: f64,
    markers: Vec<DetectedMarker>,
}

#[derive(Serialize)]
struct DetectedMarker {
    id: u32,
    corners: [[f64; 2]; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    rvec: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tvec: Option<[f64; 3]>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    if let Some(path) = &args.print {
        return print(
            path,
            &PrintableMarker::new(&args.dictionary, args.id, args.marker_size.unwrap_or(Ar::default().marker_size))?,
        );
    }
    let calibration = args.camera.as_deref().map(camera::read_calibration).transpose()?;
    if calibration.is_none() && args.marker_size.is_some() {
        eprintln!("warning: with no --camera, poses assume a field of view of {} degrees", vision::USUAL_FIELD_OF_VIEW);
    }
    let (mut detector, mut found, mut failed) = (Detector::new(&args.dictionary), 0, 0);
    for file in &args.files {
        match report(file, &args, calibration.as_ref(), &mut detector) {
            Ok(count) => found += count,
            // One bad file does not cost the results of the others.
            Err(error) if args.files.len() > 1 && !error.downcast_ref().is_some_and(is_closed) => {
                eprintln!("error: {error:#}");
                failed += 1;
            }
            Err(error) => return Err(error),
        }
    }
    ensure!(failed == 0, "{failed} of the {} files could not be read", args.files.len());
    ensure!(found > 0, "no marker of the dictionary {} was found; --dictionary chooses another", args.dictionary);
    Ok(())
}

fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn print(path: &Path, marker: &PrintableMarker) -> Result<()> {
    let bytes = match names::ending(path).as_str() {
        "pdf" => marker.pdf(),
        "png" => marker.png()?,
        _ => bail!("{} does not end in .pdf or .png, which is what --print writes", path.display()),
    };
    files::write(path, &bytes)
}

/// Gives the number of markers in all its frames.
fn report(file: &Path, args: &Args, calibration: Option<&Calibration>, detector: &mut Detector) -> Result<usize> {
    let source = FrameSource::named(file).suiting(calibration);
    let (mut frames, mut tracker, mut count) = (FrameReader::open(&source)?, Tracker::default(), 0);
    for frame in frames.by_ref() {
        let frame = frame?;
        let lens = Lens::of_frame(calibration, frame.picture.dimensions().into(), frame.turned);
        let lens = lens.with_context(|| format!("cannot find poses in {source}"))?;
        let (grey, started) = (vision::grey(&frame.picture), Instant::now());
        let markers = detector.detect(&grey);
        let ms = rounded(started.elapsed().as_secs_f64() * 1e3);
        let poses = args.marker_size.map(|size| (size, tracker.follow(frame.number, &markers, &lens)));
        let found = markers.iter().enumerate().map(|(i, marker)| DetectedMarker {
            id: marker.id,
            corners: marker.corners.map(|corner| corner.to_array().map(rounded)),
            rvec: poses.as_ref().map(|(_, poses)| poses[i].rotation_vector().to_array()),
            tvec: poses.as_ref().map(|(size, poses)| (poses[i].translation * size).to_array()),
        });
        write(
            &FrameRecord { file: &file.to_string_lossy(), frame: frame.number, ms, markers: found.collect() },
            args.json,
        )?;
        count += markers.len();
    }
    if let Some(said) = frames.damage() {
        eprintln!("warning: {source} is damaged, so frames may be missing{said}");
    }
    Ok(count)
}

fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}

fn write(line: &FrameRecord, json: bool) -> Result<()> {
    let mut stdout = terminal::stdout();
    if json {
        return Ok(writeln!(stdout, "{}", serde_json::to_string(line)?)?);
    }
    let FrameRecord { file, frame, ms, markers } = line;
    writeln!(stdout, "{file}, frame {frame}: {} found in {ms:.1} ms", markers.len())?;
    for DetectedMarker { id, corners, tvec, .. } in markers {
        let corners = corners.map(|[x, y]| format!("{x:7.1},{y:<7.1}")).concat();
        let place = tvec.map(|[x, y, z]| format!("  at {x:.3}, {y:.3}, {z:.3} m")).unwrap_or_default();
        writeln!(stdout, "{}", format!("{id:6} {corners}{place}").trim_end())?;
    }
    Ok(())
}
