//! The text of a new scene file, with the commonest keys explained in comments.

use toml_edit::{Array, Value};

use super::{MapLayer, SceneFile, VERSION};
use crate::formats::geodesy::LatLon;

/// Holds the name, credits, bounds, elevation, survey, layers and download of `file`. Its examples are placed at `centre`.
/// `comments` has lines to put under each layer.
pub(crate) fn text(file: &SceneFile, comments: &[Vec<String>], centre: LatLon) -> String {
    let list = |items: &[String]| items.iter().collect::<Array>();
    let name = Value::from(file.name.as_deref().unwrap_or("Campus"));
    let (credits, elevation) = (list(&file.credits), list(&file.elevation));
    let bounds = match file.bounds {
        Some(bounds) => format!("bounds = {}", <[f64; 4]>::from(bounds).into_iter().collect::<Array>()),
        None => {
            let LatLon { lat, lon } = centre;
            format!("# bounds = [{:.4}, {:.4}, {:.4}, {:.4}]", lon - 0.006, lat - 0.004, lon + 0.006, lat + 0.004)
        }
    };
    let layers = file.layers.iter().enumerate().map(|(i, own)| layer(own, comments.get(i).map_or(&[], Vec::as_slice)));
    let layers = layers.collect::<Vec<_>>().join("\n");
    let download = file.download.iter().fold(String::new(), |_, download| {
        let keys = [
            ("map", Some(&download.map)),
            ("elevation", download.elevation.as_ref()),
            ("place", download.place.as_ref()),
        ];
        let lines = keys.into_iter().filter_map(|(key, text)| Some(format!("{key} = {}\n", Value::from(text?))));
        let lines: String = lines.collect();
        format!("\n# `campus new --refresh` downloads these files again, for the bounds above.\n[download]\n{lines}")
    });
    let survey = file.survey.as_ref().map_or(String::new(), |name| {
        let cure = "`campus new FOLDER --refresh --survey FILE` measures again";
        format!("\n# The measured buildings and trees. {cure}.\nsurvey = {}\n", Value::from(name))
    });
    let at = format!("[{:.5}, {:.5}]", centre.lat, centre.lon);
    format!(
        r#"# A Campus Roam scene. Open it with `campus FOLDER`, and see what was guessed with `campus info FOLDER`.
# File names are relative to this folder. To use an example, remove the # from its lines.
version = {VERSION}
name = {name}

# Shown after the credits that the maps carry themselves.
credits = {credits}

# The part of the map to use: west, south, east, north.
{bounds}

# GeoTIFF, .hgt or ESRI ASCII files. With none, the ground is flat.
elevation = {elevation}
{survey}
# To correct buildings in a spreadsheet: `campus export FOLDER -o FOLDER/buildings.csv`, then edit it.
# corrections = "buildings.csv"

# Found from the map unless given.
# time_zone = "Europe/London"

# The maps. Under a register, `kind = "trees"` says what it holds: buildings, entrances, trees, paths or places.
# With `fields = {{ name = "TITLE" }}` you say which field holds what, and with `values = {{ ACCESS = {{ 2 = "no" }} }}` what a value means.
{layers}{download}
# Where a visit begins: latitude and longitude, and degrees clockwise from north.
# [start]
# at = {at}
# heading = 90

# A viewpoint, for `--view aerial`. A height, in metres, leaves the ground.
# [views.aerial]
# at = {at}
# pitch = -35
# height = 200

# Your own look and links, for the window, the site, the tour page and the video.
# [brand]
# colour = "navy"
# home = "https://example.edu"
# action = {{ text = "Book a visit", link = "https://example.edu/visit" }}

# [visitor]
# walking_speed = 3.0
# modes = ["walk", "fly", "overview"]

# [look]
# visibility = 1500
# time = "2027-06-21T15:00"

# The weather is clear, cloudy, overcast or foggy.
# [sky]
# weather = "clear"

# A tour is a list of places. With no tour here, one is made from the notable places.
# [[tours]]
# name = "Open day"
# [[tours.stops]]
# place = "Library"
# text = "Open all night in term."
"#
    )
}

/// A new scene's layer has no mapping yet.
fn layer(layer: &MapLayer, comments: &[String]) -> String {
    let MapLayer { file, layer, crs, join, to, .. } = layer;
    let keys = [("file", &Some(file.clone())), ("layer", layer), ("crs", crs), ("join", join), ("to", to)];
    let keys = keys.into_iter().filter_map(|(key, text)| Some(format!("{key} = {}\n", Value::from(text.as_ref()?))));
    // A line break in a register's text would end the comment.
    let comments = comments.iter().map(|line| format!("# {}\n", line.replace(char::is_control, " ")));
    ["[[layers]]\n".to_owned()].into_iter().chain(keys).chain(comments).collect()
}
