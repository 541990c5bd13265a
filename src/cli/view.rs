//! Where to look from, when, and how finely.

use std::str::FromStr;

use anyhow::{Error, Result, anyhow, ensure};

use crate::{
    formats::{geodesy::LatLon, scene::View},
    io::scene::Scene,
    render::Quality,
};

/// The options that choose a view, a time and a quality.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct ViewArgs {
    /// A viewpoint named in the scene file or the model
    #[arg(long, value_name = "NAME", conflicts_with = "at")]
    view: Option<String>,
    /// Where to stand
    #[arg(long, value_name = "LAT,LON", allow_hyphen_values = true)]
    at: Option<LatLon>,
    /// Degrees clockwise from north
    #[arg(long, value_name = "DEG", requires = "at", allow_negative_numbers = true, value_parser = within::<-360, 360>)]
    heading: Option<f32>,
    /// Degrees upward
    #[arg(long, value_name = "DEG", requires = "at", allow_negative_numbers = true, value_parser = within::<-90, 90>)]
    pitch: Option<f32>,
    /// Metres above the ground; starts in fly mode
    #[arg(long, value_name = "M", requires = "at", value_parser = within::<0, 50_000>)]
    height: Option<f32>,
    /// Such as 2027-06-21T15:00, in the scene's time zone unless it has an offset
    #[arg(long)]
    pub(crate) time: Option<String>,
    /// Chosen from the graphics adapter unless given
    #[arg(long)]
    pub(crate) quality: Option<Quality>,
}

impl ViewArgs {
    /// The view asked for, else the scene's start view, if it has one.
    /// A model's viewpoint is noted in the scene instead.
    pub(crate) fn view(&self, scene: &mut Scene) -> Result<Option<View>> {
        ensure!(
            self.at.is_none() || !scene.file.layers.is_empty(),
            "this scene has no map, so --at means nothing in it"
        );
        if let Some((model, viewer)) = scene.exhibit().cloned().zip(scene.file.viewer.as_mut()) {
            viewer.viewpoint = self.view.clone().or(viewer.viewpoint.take());
            let names: Vec<&str> = model.viewpoints.iter().map(|viewpoint| &*viewpoint.name).collect();
            let unknown = viewer.viewpoint.as_deref().filter(|name| !names.contains(name));
            return unknown.map_or(Ok(None), |name| Err(no_such_view(name, &names)));
        }
        if let Some(name) = &self.view {
            return named_view(scene, name).map(Some);
        }
        let Some(at) = self.at else { return Ok(scene.file.start.clone()) };
        let campus = &scene.campus;
        ensure!(
            campus.airspace().contains(campus.frame.local(at)),
            "{at} is far outside the map, whose centre is {}; latitude comes first",
            campus.frame.origin
        );
        let (heading, pitch) = (self.heading.unwrap_or(0.0), self.pitch.unwrap_or(0.0));
        Ok(Some(View { at, heading, pitch, height: self.height, ..View::default() }))
    }
}

pub(super) fn named_view(scene: &Scene, name: &str) -> Result<View> {
    let names: Vec<&str> = scene.file.views.keys().map(String::as_str).collect();
    scene.file.views.get(name).cloned().ok_or_else(|| no_such_view(name, &names))
}

fn no_such_view(name: &str, names: &[&str]) -> Error {
    let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    anyhow!("there is no view named \"{name}\"; this scene has {known}")
}

fn within<const LOW: i32, const HIGH: i32>(text: &str) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (LOW as f32..=HIGH as f32).contains(number));
    number.ok_or(format!("expected a number from {LOW} to {HIGH}"))
}

/// A picture's width and height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ImageSize(pub u32, pub u32);

impl FromStr for ImageSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| (16..=8192).contains(side));
        let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(Self(side(width)?, side(height)?)));
        size.ok_or("expected WxH, each from 16 to 8192, such as 1280x720".to_owned())
    }
}
