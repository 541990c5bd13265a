//! The largest model that is accepted.

use anyhow::{Result, ensure};
use glam::Vec3;

use super::Model;

/// Triangles in a model's meshes, each mesh counted once. A line or a point counts as one.
pub(crate) const MAX_TRIANGLES: usize = 20_000_000;
/// Triangles with every instance counted.
pub(crate) const MAX_INSTANCED: usize = 100_000_000;
/// Vertices in a model's meshes, counted again for each morph.
pub(crate) const MAX_VERTICES: usize = 60_000_000;
pub(crate) const MAX_NODES: usize = 1_000_000;
/// Nodes inside one another.
pub(crate) const MAX_DEPTH: usize = 1000;
/// Corners of one face.
pub(crate) const MAX_CORNERS: usize = 20_000;
/// Numbers in all of a model's animations.
pub(crate) const MAX_KEY_NUMBERS: usize = 100_000_000;
/// Pixels in all of a model's textures.
pub(crate) const MAX_TEXELS: u64 = 500_000_000;
/// Any coordinate or scale. The product of two must still fit an `f32`.
pub(crate) const MAX_COORDINATE: f32 = 1e15;

pub(crate) fn at_most(count: usize, limit: usize, things: &str) -> Result<()> {
    ensure!(count <= limit, "the model is past the limit of {limit} {things}; simplify it, or split it");
    Ok(())
}

/// False for NaN too.
pub(crate) fn is_sane(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

impl Model {
    /// Refuses what only shows once the whole graph is there.
    pub(super) fn check(&self) -> Result<()> {
        at_most(self.nodes.len(), MAX_NODES, "nodes")?;
        let sizes = Vec::from_iter(self.meshes.iter().map(|mesh| {
            let corners: usize = mesh.parts.iter().map(|part| part.indices.len()).sum();
            // Posing an instance goes through its vertices once for each morph.
            (corners.max(mesh.positions.len() * mesh.morphs.len()) / 3).max(mesh.parts.len())
        }));
        let (mut depths, mut instanced) = (Vec::with_capacity(self.nodes.len()), 0);
        for (node, place) in self.nodes.iter().zip(self.places(None)) {
            let depth = node.parent.map_or(1, |parent| depths[parent] + 1);
            at_most(depth, MAX_DEPTH, "nodes inside one another")?;
            depths.push(depth);
            instanced += node.mesh.map_or(0, |mesh| sizes[mesh]);
            instanced += node.skin.map_or(0, |skin| self.skins[skin].joints.len());
            at_most(instanced, MAX_INSTANCED, "triangles, with every instance counted")?;
            let columns = [place.x_axis, place.y_axis, place.z_axis, place.translation];
            ensure!(
                columns.into_iter().all(|column| is_sane(column.into())),
                "the node {:?} is moved or scaled by more than {MAX_COORDINATE:e}, or by what is not a number",
                node.name.as_deref().unwrap_or("with no name")
            );
        }
        Ok(())
    }
}
