//! `campus info` for a model.

use std::io::Write;

use anyhow::Result;
use glam::DVec3;
use serde_json::{Value, json};

use super::{list, tally};
use crate::formats::model::{Model, ModelStats};

fn counts(model: &Model, stats: &ModelStats) -> [(&'static str, usize); 8] {
    [
        ("triangles", stats.triangles),
        ("vertices", stats.vertices),
        ("nodes", model.nodes.len()),
        ("meshes", model.meshes.len()),
        ("materials", model.materials.len()),
        ("textures", model.textures.len()),
        ("skins", model.skins.len()),
        ("lights", model.lights.len()),
    ]
}

/// Without the digits that come of widening an `f32`.
fn short(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

fn corners(model: &Model, stats: &ModelStats) -> Option<[DVec3; 2]> {
    Some(stats.bounds?.map(|corner| model.origin + (corner - model.origin).map(|number| short(number as f32))))
}

pub(crate) fn as_json(name: &str, model: &Model) -> Value {
    let (stats, mut info) = (model.stats(), json!({ "name": name }));
    for (name, count) in counts(model, &stats) {
        info[name] = count.into();
    }
    info["bounds"] =
        json!(corners(model, &stats).map(|[min, max]| json!({ "min": min.to_array(), "max": max.to_array() })));
    info["viewpoints"] = model.viewpoints.iter().map(|viewpoint| &*viewpoint.name).collect();
    info["animations"] =
        model.clips.iter().map(|clip| json!({ "name": clip.name, "seconds": short(clip.seconds()) })).collect();
    info["credits"] = model.about.copyright.iter().cloned().collect();
    info["files"] = json!(model.files);
    info["warnings"] = json!(model.warnings);
    info
}

pub(crate) fn describe(out: &mut impl Write, name: &str, model: &Model, shown: usize) -> Result<()> {
    let stats = model.stats();
    writeln!(out, "{name}")?;
    if let Some(credit) = &model.about.copyright {
        writeln!(out, "{credit}")?;
    }
    writeln!(out, "\nCounts: {}", tally(&counts(model, &stats)))?;
    if let Some([least, most]) = corners(model, &stats) {
        let size = most - least;
        let digits = (3.0 - size.max_element().log10().floor()).clamp(0.0, 9.0) as usize;
        writeln!(
            out,
            "Size:   {:.digits$} by {:.digits$} by {:.digits$} in x, y and z, in the file's units",
            size.x, size.y, size.z
        )?;
        writeln!(out, "Bounds: {least:.digits$} to {most:.digits$}")?;
    }
    list(out, "Viewpoints", model.viewpoints.iter().map(|viewpoint| viewpoint.name.clone()).collect(), shown)?;
    list(
        out,
        "Animations",
        model.clips.iter().map(|clip| format!("{}, {:.1} s", clip.name, clip.seconds())).collect(),
        shown,
    )?;
    list(out, "Files", model.files.clone(), shown)
}
