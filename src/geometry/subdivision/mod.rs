//! Loop subdivision, with Warren's weights.

mod normals;
mod stencil;
mod surface;
mod weld;

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Result, ensure};
pub use normals::smoothed;
use rayon::prelude::*;

use crate::formats::model::{
    Mesh, Model, NodeRole,
    limits::{MAX_INSTANCED, MAX_TRIANGLES, MAX_VERTICES},
};

/// Fails if so many levels would take the model past the limits that it was read under.
pub fn check(model: &Model, levels: u32) -> Result<()> {
    let counts = Vec::from_iter(model.meshes.iter().map(|mesh| mesh.triangle_count() as f64));
    let instanced: f64 = model.nodes.iter().filter_map(|node| Some(counts[node.mesh?])).sum();
    let morphed: f64 = model.meshes.iter().zip(&counts).map(|(mesh, count)| count * mesh.morphs.len() as f64).sum();
    let sums = [
        (counts.iter().sum(), MAX_TRIANGLES, "triangles"),
        (instanced, MAX_INSTANCED, "triangles with every instance counted"),
        (morphed, MAX_VERTICES, "triangles with every morph counted"),
    ];
    let room = |&(sum, limit, _): &(f64, usize, _)| ((limit as f64 / sum).log2() / 2.0) as u32;
    let Some(tightest @ (sum, limit, things)) = sums.iter().filter(|(sum, ..)| *sum > 0.0).min_by_key(|sum| room(sum))
    else {
        return Ok(());
    };
    ensure!(
        levels <= room(tightest),
        "each level of subdivision makes four times the triangles, and the limit is {limit} {things}; \
         this model has {sum}, so there is room for {}",
        match room(tightest) {
            0 => "no level more".to_owned(),
            1 => "1 level".to_owned(),
            levels => format!("{levels} levels"),
        }
    );
    Ok(())
}

/// One level. Nodes, meshes, parts, materials and vertices keep their indices.
pub fn subdivide(model: &Model) -> Result<Model> {
    subdivide_by(model, 1)
}

/// Refuses before the first level if the last would be too large.
pub fn subdivide_by(model: &Model, levels: u32) -> Result<Model> {
    check(model, levels)?;
    let surfaces = if levels == 0 { Vec::new() } else { surfaces(model) };
    let refine =
        |members: &Vec<usize>| surface::refine(&Vec::from_iter(members.iter().map(|&i| &*model.meshes[i])), levels);
    let refined: Vec<Vec<Mesh>> = surfaces.par_iter().map(refine).collect();
    let mut finer = model.clone();
    for (&index, mesh) in surfaces.iter().flatten().zip(refined.into_iter().flatten()) {
        finer.meshes[index] = Arc::new(mesh);
    }
    Ok(finer)
}

/// The meshes with triangles, in sets that are always drawn together in the same coordinates.
/// Exporters cut one surface into such meshes by material, and it would crack if each were subdivided alone.
fn surfaces(model: &Model) -> Vec<Vec<usize>> {
    let mut is_apart = Vec::from_iter(model.nodes.iter().map(|node| {
        let is_choice =
            |parent: usize| matches!(model.nodes[parent].role, NodeRole::Switch(_) | NodeRole::Levels { .. });
        node.id.is_some()
            || node.hidden
            || matches!(node.role, NodeRole::Billboard(_))
            || node.parent.is_some_and(is_choice)
    }));
    model.clips.iter().flat_map(|clip| &clip.tracks).for_each(|track| is_apart[track.node] = true);
    let (mut bodies, mut uses) = (Vec::with_capacity(model.nodes.len()), vec![Vec::new(); model.meshes.len()]);
    for (i, (node, place)) in model.nodes.iter().zip(model.places(None)).enumerate() {
        bodies.push(if is_apart[i] { Some(i) } else { node.parent.and_then(|parent| bodies[parent]) });
        if let Some(mesh) = node.mesh {
            uses[mesh].push((bodies[i], node.skin, place.to_cols_array().map(|number| (number + 0.0).to_bits())));
        }
    }
    let mut sets: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, (mesh, uses)) in
        model.meshes.iter().zip(uses).enumerate().filter(|(_, (mesh, _))| mesh.triangle_count() > 0)
    {
        let alone = (uses.is_empty() || !mesh.morphs.is_empty()).then_some(index);
        sets.entry((alone, uses)).or_default().push(index);
    }
    sets.into_values().collect()
}
