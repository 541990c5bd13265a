//! ElevationGrid.

use anyhow::Result;

use super::{MeshOptions, Mesher, faces::Faces};
use crate::formats::model::{Mesh, vrml::tree::Node};

pub(crate) fn grid(mesher: &mut Mesher, node: &Node, wanted: MeshOptions) -> Result<Mesh> {
    let [columns, mut rows] = ["xDimension", "zDimension"].map(|name| node.number(name, 0.0) as usize);
    let [across, along] = ["xSpacing", "zSpacing"].map(|name| node.number(name, 1.0));
    let heights = node.numbers("height").unwrap_or_default();
    if heights.len() < columns.saturating_mul(rows) {
        mesher.fault("an ElevationGrid has too few heights, so its last rows are left out");
        rows = heights.len() / columns;
    }
    if columns < 2 || rows < 2 {
        return Ok(Mesh::default());
    }
    mesher.spend(5 * columns * rows)?;
    let places = || (0..rows).flat_map(|row| (0..columns).map(move |column| [column as f64, row as f64]));
    let points: Vec<[f64; 3]> = places().zip(heights).map(|([x, z], &y)| [x * across, y, z * along]).collect();
    let mut index = Vec::with_capacity(5 * points.len());
    for corner in (0..columns * (rows - 1)).filter(|corner| (corner + 1) % columns != 0) {
        index.extend([corner, corner + columns, corner + columns + 1, corner + 1].map(|point| point as i32));
        index.push(-1);
    }
    let (mut uvs, spread): (_, Vec<[f64; 2]>);
    uvs = node.child("texCoord", mesher.nodes).tuples("point");
    if uvs.is_empty() && wanted.uvs {
        spread = places().map(|[x, z]| [x / (columns - 1) as f64, z / (rows - 1) as f64]).collect();
        uvs = &spread;
    }
    Faces { points: &points, index: &index, uvs, uv_index: &[] }.mesh(mesher, node, wanted)
}
