//! Text and FontStyle.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;

use super::{
    Mesher,
    glyphs::{FontFace, Glyph},
    with_part,
};
use crate::formats::{
    model::{Mesh, Topology, limits::MAX_COORDINATE, vrml::tree::Node},
    typeface::has_right_to_left,
};

/// In ems.
const DESCENT: f32 = 0.2;
const SLANT: f32 = 0.2;

/// A letter with its marks, or letters that have become one shape.
struct Cluster {
    /// Each from the start of the cluster's baseline.
    glyphs: Vec<(Vec2, Arc<Glyph>)>,
    advance: f32,
    /// Its first byte in the string.
    start: usize,
}

/// In the order in which they are set: across in the direction of `flow`, or else one below another.
fn clusters(mesher: &mut Mesher, string: &str, style: FontFace, horizontal: bool, flow: Vec2) -> Result<Vec<Cluster>> {
    mesher.spend(1 + string.len())?;
    let typeface = mesher.glyphs.typeface(style);
    // Arabic and Hebrew run from the right by themselves, and `leftToRight FALSE` must not turn them round again.
    let keeps_order = horizontal && (flow.x > 0.0 || has_right_to_left(string));
    let line = if keeps_order { typeface.shape(string) } else { typeface.shape_apart(string) };
    let (mut clusters, mut pen) = (Vec::new(), 0.0);
    for shaped in line.glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
        let mut glyphs = Vec::new();
        for own in shaped {
            let glyph = mesher.glyphs.get(style, own);
            mesher.spend(glyph.indices.len())?;
            if own.id == 0 {
                mesher.fault("Text has characters that no installed font has, which are shown as boxes");
            }
            glyphs.push((own.at - Vec2::X * pen, glyph));
        }
        let advance: f32 = shaped.iter().map(|own| own.advance).sum();
        pen += advance;
        clusters.push(Cluster { advance: advance + glyphs[0].1.weight, glyphs, start: shaped[0].cluster });
    }
    if !keeps_order {
        clusters.sort_by_key(|cluster| cluster.start);
    } else if flow.x < 0.0 {
        clusters.reverse();
    }
    Ok(clusters)
}

pub(crate) fn text(mesher: &mut Mesher, node: &Node) -> Result<Mesh> {
    let (style, strings) = (node.child("fontStyle", mesher.nodes), node.strings("string"));
    let keyword = style.strings("style").first().filter(|style| style.len() < 20).map(|style| style.to_uppercase());
    let [bold, italic] = ["BOLD", "ITALIC"].map(|word| keyword.as_ref().is_some_and(|style| style.contains(word)));
    let typewriter = (0..8).any(|i| style.says("family", i, "TYPEWRITER"));
    let (size, horizontal) = (style.number("size", 1.0).abs() as f32, style.flag("horizontal", true));
    if size < 1e-12 {
        return Ok(Mesh::default());
    }
    // The direction in which each axis is filled.
    let sign = |forwards: bool| if forwards { 1.0 } else { -1.0 };
    let flow = Vec2::new(sign(style.flag("leftToRight", true)), -sign(style.flag("topToBottom", true)));
    let (major, minor) = if horizontal { (0, 1) } else { (1, 0) };

    let mut lines = Vec::new();
    for (i, string) in strings.iter().enumerate() {
        let clusters = clusters(mesher, string, FontFace { typewriter, bold }, horizontal, flow)?;
        let natural: f32 = clusters.iter().map(|cluster| if horizontal { cluster.advance } else { 1.0 }).sum();
        let stated = node.numbers("length").and_then(|lengths| lengths.get(i)).filter(|&&length| length > 0.0);
        lines.push((clusters, natural.max(0.01), stated.map_or(natural * size, |&length| length as f32)));
    }
    let (longest, most) = (lines.iter().map(|line| line.2).fold(0.0, f32::max), node.number("maxExtent", 0.0) as f32);
    let squeeze = if most > 0.0 && longest > most { most / longest } else { 1.0 };

    let share = |axis: usize| match () {
        () if style.says("justify", axis, "MIDDLE") => 0.5,
        () if style.says("justify", axis, "END") => 1.0,
        () => 0.0,
    };
    let pitch = size * style.number("spacing", 1.0) as f32;
    let mut first_edge = -share(1) * (size + pitch * lines.len().saturating_sub(1) as f32);
    // FIRST puts the first baseline at zero.
    if horizontal && share(1) == 0.0 && !style.says("justify", 1, "BEGIN") {
        first_edge = -size * if flow.y < 0.0 { 1.0 - DESCENT } else { DESCENT };
    }
    let (mut mesh, mut indices, most) = (Mesh::default(), Vec::new(), Vec2::splat(MAX_COORDINATE));
    for (row, (clusters, natural, length)) in lines.iter().enumerate() {
        let (mut cell, mut scale) = (Vec2::ZERO, Vec2::splat(size));
        scale[major] = length * squeeze / natural;
        cell[major] = -share(0) * length * squeeze;
        cell[minor] = first_edge + pitch * row as f32;
        for Cluster { glyphs, advance, .. } in clusters {
            let extent = if horizontal { Vec2::new(*advance, 1.0) } else { Vec2::ONE } * scale;
            let corner = (cell * flow).min((cell + extent) * flow);
            let inset = Vec2::new(if horizontal { 0.0 } else { (1.0 - advance) / 2.0 }, DESCENT);
            for (offset, glyph) in glyphs {
                indices.extend(glyph.indices.iter().map(|index| index + mesh.positions.len() as u32));
                for point in glyph.points.iter().map(|point| point + offset) {
                    let slanted = Vec2::new(point.x + if italic { SLANT * point.y } else { 0.0 }, point.y);
                    let at = (corner + (slanted + inset) * scale).clamp(-most, most);
                    mesh.positions.push(at.extend(0.0));
                    mesh.uvs.push(Vec2::new(at.x / size, 1.0 - at.y / size));
                }
            }
            cell[major] += extent[major];
        }
    }
    Ok(with_part(mesh, Topology::Triangles, indices))
}
