//! How long the picture takes at 1280x720, with no window, read back.

use std::{f32::consts::TAU, time::Duration};

use anyhow::Result;
use glam::Vec3;

use super::{MEDIAN, Measurements, WORST, percentiles, timed};
use crate::{
    campus::{Pose, WayKind, seed, tours},
    demos,
    io::scene::Scene,
    plugins::{offscreen::Offscreen, shared::Eye},
    render::{Optimisations, Quality, RenderFrame},
};

const TURNS: u32 = 12;

/// What was measured while a run of frames was drawn.
pub(crate) struct FrameTimings {
    pub(crate) adapter: String,
    /// Milliseconds from the loaded scene to its first picture, with the start of the graphics device.
    first: f64,
    times: Vec<f64>,
    triangles: Vec<f64>,
}

impl FrameTimings {
    /// Turns on the spot at the start, and at points on the paths chosen at random.
    pub(crate) fn new(
        scene: Scene,
        quality: Option<Quality>,
        optimisations: Optimisations,
        places: u32,
    ) -> Result<Self> {
        let campus = &scene.campus;
        let paths = campus.ways.iter().filter(|way| way.kind == WayKind::Path);
        let points: Vec<Vec3> = paths.flat_map(|way| way.points.iter().copied()).collect();
        let others =
            (1..places).filter(|_| !points.is_empty()).map(|i| seed::pick(i, 3, &points) + Vec3::Y * Pose::EYE_HEIGHT);
        let eyes: Vec<Vec3> = [tours::start(campus).eye].into_iter().chain(others).collect();
        let time = scene.time(None)?;
        let (offscreen, first) = timed(|| Offscreen::open(quality, || Ok((scene, time))));
        let mut offscreen = offscreen?.with(demos::plugin);
        offscreen.world().insert_resource(optimisations);
        let wgpu::AdapterInfo { name, backend, driver_info, .. } = offscreen.adapter();
        let adapter = format!("{name}, {backend:?}, {driver_info}");
        let mut run = Self { adapter, first, times: Vec::new(), triangles: Vec::new() };
        for (eye, turn) in eyes.into_iter().flat_map(|eye| (0..2 * TURNS).map(move |turn| (eye, turn))) {
            let eye =
                Eye { pose: Pose { eye, heading: turn as f32 * TAU / TURNS as f32, pitch: 0.0 }, ..Eye::default() };
            let (picture, ms) = timed(|| offscreen.picture(eye, [1280, 720], Duration::from_millis(30)));
            picture?;
            // The first round at each place builds its surroundings.
            if turn >= TURNS {
                run.times.push(ms);
                run.triangles.push(offscreen.world().resource::<RenderFrame>().triangles() as f64);
            } else if turn == 0 && run.times.is_empty() {
                run.first += ms;
            }
        }
        Ok(run)
    }

    pub(crate) fn figures(self) -> Measurements {
        let frames = percentiles("frame", &[MEDIAN, ("p90", 90), ("p99", 99), WORST], self.times);
        let triangles = percentiles("drawn", &[MEDIAN, WORST], self.triangles);
        let triangles = triangles.into_iter().map(|(name, count)| (name.replace("_ms", "_triangles"), count));
        [("first_picture_ms".to_owned(), self.first)].into_iter().chain(frames).chain(triangles).collect()
    }
}

/// With the three optimisations all off, each on alone, and all on. Loading runs from the files to the first picture.
pub(crate) fn compare_optimisations(scene: &Scene, quality: Option<Quality>, reading: f64) -> Result<Measurements> {
    let cases = [
        ("all_off", [false; 3]),
        ("shared_meshes", [true, false, false]),
        ("visibility_limit", [false, true, false]),
        ("levels_of_detail", [false, false, true]),
        ("all_on", [true; 3]),
    ];
    let mut figures = Measurements::new();
    for (name, [shared_meshes, visibility_limit, levels_of_detail]) in cases {
        let run = FrameTimings::new(
            scene.clone(),
            quality,
            Optimisations { shared_meshes, visibility_limit, levels_of_detail },
            1,
        )?;
        figures.push((format!("{name}_load_ms"), reading + run.first));
        figures.extend(percentiles(name, &[("frame", 50)], run.times));
    }
    Ok(figures)
}
