//! Geometry nodes as meshes.

mod extrusion;
mod faces;
mod glyphs;
mod grid;
mod lines;
mod points;
mod smoothing;
mod solids;
mod text;
mod vertices;

use anyhow::{Result, ensure};
use glam::DVec3;
use rustc_hash::FxHashSet;

use self::glyphs::Glyphs;
use super::{
    limits::{CORNERS_PER_BYTE, MAX_MADE_CORNERS},
    schema::NodeKind,
    tree::Node,
};
use crate::formats::{
    model::{FileResolver, Mesh, Submesh, Topology},
    typeface::Typeface,
};

/// What a Shape's appearance asks of its geometry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MeshOptions {
    pub(crate) uvs: bool,
    pub(crate) colours: bool,
}

/// Makes meshes, within one allowance for them all.
pub(crate) struct Mesher<'a> {
    nodes: &'a [Node],
    corners_left: usize,
    glyphs: Glyphs<'a>,
    /// Where the last mesh's zero lies in its Shape. A mesh is made about this point if it is already set.
    pub(crate) offset: Option<DVec3>,
    /// What was wrong with the meshes so far.
    pub(crate) faults: Vec<&'static str>,
}

impl<'a> Mesher<'a> {
    /// For files of `size` bytes.
    pub(crate) fn new(nodes: &'a [Node], size: usize, fallback: &'a Typeface) -> Self {
        let corners_left = size.saturating_mul(CORNERS_PER_BYTE).saturating_add(MAX_MADE_CORNERS);
        Self { nodes, corners_left, glyphs: Glyphs::new(fallback), offset: None, faults: Vec::new() }
    }

    /// It has one part or none.
    pub(crate) fn mesh(&mut self, node: &Node, wanted: MeshOptions) -> Result<Mesh> {
        match node.kind {
            NodeKind::IndexedFaceSet => faces::face_set(self, node, wanted),
            NodeKind::IndexedLineSet => lines::line_set(self, node),
            NodeKind::PointSet => lines::point_set(self, node),
            NodeKind::ElevationGrid => grid::grid(self, node, wanted),
            NodeKind::Extrusion => extrusion::extrusion(self, node, wanted),
            NodeKind::Text => text::text(self, node),
            NodeKind::Box | NodeKind::Cone | NodeKind::Cylinder | NodeKind::Sphere => {
                let mesh = solids::solid(node);
                self.spend(3 * mesh.triangle_count())?;
                Ok(mesh)
            }
            _ => Ok(Mesh::default()),
        }
    }

    fn spend(&mut self, corners: usize) -> Result<()> {
        ensure!(
            corners <= self.corners_left,
            "the geometry multiplies past the limit of {MAX_MADE_CORNERS} corners and {CORNERS_PER_BYTE} more a byte"
        );
        self.corners_left -= corners;
        Ok(())
    }

    fn fault(&mut self, fault: &'static str) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}

/// The fonts for whatever letters of a world's Text the built-in ones lack.
pub(crate) fn fallback_fonts(nodes: &[Node], files: &FileResolver) -> Typeface {
    let strings = nodes.iter().filter(|node| node.kind == NodeKind::Text).flat_map(|node| node.strings("string"));
    // A prototype's instances share one string, which may be long.
    let mut seen = FxHashSet::default();
    let strings = strings.filter(|string| seen.insert(string.as_ptr()) && !string.is_ascii());
    let lacking: String = strings.map(|string| Glyphs::lacking(string)).collect();
    Typeface::from_iter([]).with(files.fonts(&lacking))
}

/// Equal for solids of one kind and size, which can then share a mesh.
pub(crate) type SolidKey = (NodeKind, [u64; 3], [bool; 3]);

pub(crate) fn solid_key(node: &Node) -> Option<SolidKey> {
    let size = solids::half_size(node)?;
    Some((node.kind, size.to_array().map(f64::to_bits), ["side", "top", "bottom"].map(|part| node.flag(part, true))))
}

fn with_part(mesh: Mesh, topology: Topology, indices: Vec<u32>) -> Mesh {
    if indices.is_empty() {
        Mesh::default()
    } else {
        Mesh { parts: vec![Submesh { material: 0, topology, indices }], ..mesh }
    }
}
