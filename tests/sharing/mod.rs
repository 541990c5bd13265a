//! Tours as videos and pages. These need `ffmpeg`, `ffprobe` and `chromium` on PATH.

#![cfg(unix)]

pub mod browser;
mod page;
pub mod sound;
mod video;

use std::{fs, path::Path, process::Output};

use serde_json::json;
use tempfile::TempDir;

/// A name that does harm wherever it is not escaped.
pub const HOSTILE: &str = r#"</title></script><img src=x onerror="window.harmed=1"> &amp; 'A=1; #B\C' 图书馆"#;
const CREDIT: &str = "Survey by <b>Estates</b>";

/// Two halls beside a path. The northern one, `way/1`, has the [`HOSTILE`] name, and so has the campus.
pub fn small_scene(more: &str) -> TempDir {
    let feature = |id: &str, properties, kind: &str, coordinates| json!({ "type": "Feature", "id": id, "properties": properties, "geometry": { "type": kind, "coordinates": coordinates } });
    let hall = |id: &str, name: &str, [west, south]: [f64; 2]| {
        let ring = [[0.0, 0.0], [3e-4, 0.0], [3e-4, 2e-4], [0.0, 2e-4], [0.0, 0.0]].map(|[x, y]| [west + x, south + y]);
        feature(id, json!({ "building": "university", "building:levels": "3", "name": name }), "Polygon", json!([ring]))
    };
    let path = feature("way/9", json!({ "highway": "footway" }), "LineString", json!([[0.999, 52.0], [1.001, 52.0]]));
    let features = [hall("way/1", HOSTILE, [0.9996, 52.0001]), hall("way/2", "South Hall", [1.0002, 51.9996]), path];
    let scene = format!(
        "version = 1\nname = {}\ncredits = [{CREDIT:?}]\n\
         bounds = [0.9985, 51.999, 1.0015, 52.001]\nlayers = [{{ file = \"map.geojson\" }}]\nlook.planting = false\n{more}",
        json!(HOSTILE)
    );
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("map.geojson"),
        json!({ "type": "FeatureCollection", "features": features }).to_string(),
    )
    .unwrap();
    fs::write(folder.path().join("scene.toml"), scene).unwrap();
    folder
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// A picture of upright bands, from left to right.
fn save_bands(path: &Path, [width, height]: [u32; 2], bands: &[[u8; 3]]) {
    let band = |x: u32, _| image::Rgb(bands[x as usize * bands.len() / width as usize]);
    image::RgbImage::from_fn(width, height, band).save(path).unwrap();
}
