//! What follows the `#` in a link to a published campus.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use anyhow::{Context, Error, Result, anyhow};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{scene::View, settings::Settings, style::Weather};

/// Ids, positions and times stay readable.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b',').remove(b'.').remove(b'-').remove(b':').remove(b'_');

/// What a link asks a published campus to show. A place is a name, an id or `LAT,LON`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeepLink {
    /// One that the scene names.
    pub view: Option<String>,
    pub at: Option<View>,
    pub overview: bool,
    pub place: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub step_free: bool,
    /// In percent, for a step-free route.
    pub max_slope: Option<f32>,
    /// Empty for the first.
    pub tour: Option<String>,
    /// Counted from 1.
    pub stop: Option<u16>,
    pub time: Option<String>,
    pub weather: Option<Weather>,
}

impl FromStr for DeepLink {
    type Err = Error;

    /// Keys that mean nothing here are passed over, since mail and social sites add their own.
    fn from_str(text: &str) -> Result<Self> {
        let (mut link, mut view) = (Self::default(), View::default());
        let mut at = None;
        for pair in text.trim_start_matches(['#', '?']).split('&') {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            // A plus is a space, except before a time's offset.
            let value = if key == "time" { value.to_owned() } else { value.replace('+', " ") };
            let value = percent_decode_str(&value).decode_utf8_lossy().trim().to_owned();
            let number = |range: RangeInclusive<f32>| {
                let expected = || format!("`{key}` must be a number from {} to {}", range.start(), range.end());
                value.parse().ok().filter(|number| range.contains(number)).with_context(expected)
            };
            let is_on = !matches!(&*value, "0" | "no" | "false");
            let given = Some(value.clone()).filter(|value| !value.is_empty());
            match key {
                "view" => link.view = given,
                "at" => at = Some(value.parse().map_err(|error: String| anyhow!(error))?),
                "heading" => view.heading = number(-360.0..=360.0)?,
                "pitch" => view.pitch = number(-90.0..=90.0)?,
                "height" => view.height = Some(number(0.0..=50_000.0)?),
                "overview" => link.overview = is_on,
                "place" => link.place = given,
                "from" => link.from = given,
                "to" => link.to = given,
                "step-free" => link.step_free = is_on,
                "max-slope" => link.max_slope = Some(number(Settings::MAX_SLOPE)?),
                "tour" => link.tour = Some(value),
                "stop" => link.stop = Some(number(1.0..=10_000.0)? as u16),
                "time" => link.time = given,
                "weather" => link.weather = Some(value.parse().map_err(|error: String| anyhow!(error))?),
                _ => {}
            }
        }
        Ok(Self { at: at.map(|at| View { at, ..view }), ..link })
    }
}

impl fmt::Display for DeepLink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let at = self.at.as_ref();
        // Adding zero turns -0 into 0.
        let tenths = |number: f32| ((number * 10.0).round() / 10.0 + 0.0).to_string();
        let pairs = [
            ("place", self.place.clone()),
            ("from", self.from.clone()),
            ("to", self.to.clone()),
            ("step-free", self.step_free.then(String::new)),
            ("max-slope", self.max_slope.map(tenths)),
            ("tour", self.tour.clone()),
            ("stop", self.stop.map(|stop| stop.to_string())),
            ("view", self.view.clone()),
            ("overview", self.overview.then(String::new)),
            ("time", self.time.clone()),
            ("weather", self.weather.map(String::from)),
            ("at", at.map(|view| format!("{:.6},{:.6}", view.at.lat, view.at.lon))),
            ("height", at.and_then(|view| view.height).map(tenths)),
            ("pitch", at.map(|view| tenths(view.pitch)).filter(|pitch| pitch != "0")),
            ("heading", at.map(|view| tenths(view.heading))),
        ];
        let written = pairs.into_iter().filter_map(|(key, value)| match &*value? {
            "" => Some(key.to_owned()),
            value => Some(format!("{key}={}", utf8_percent_encode(value, ESCAPED))),
        });
        f.write_str(&written.collect::<Vec<_>>().join("&"))
    }
}
