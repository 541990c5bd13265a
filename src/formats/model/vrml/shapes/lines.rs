//! IndexedLineSet and PointSet.

use anyhow::Result;

use super::{
    Mesher,
    points::{IndexedPoints, TOO_FEW, bytes, colours, localised},
    with_part,
};
use crate::formats::model::{Mesh, Topology, vrml::tree::Node};

pub(crate) fn line_set(mesher: &mut Mesher, node: &Node) -> Result<Mesh> {
    let (nodes, index) = (mesher.nodes, node.integers("coordIndex"));
    mesher.spend(index.len())?;
    let outline = IndexedPoints::new(mesher, node.child("coord", nodes).tuples("point"), index, 2);
    let colours = colours(node, nodes, &outline);
    let (mut mesh, mut indices, mut short) = (Mesh::default(), Vec::new(), false);
    for run in &outline.runs {
        let first = mesh.positions.len() as u32;
        indices.extend((first + 1..first + run.slots().len() as u32).flat_map(|end| [end - 1, end]));
        for slot in run.slots() {
            mesh.positions.push(outline.positions[outline.corners[slot] as usize]);
            mesh.colours.extend(colours.as_ref().map(|bound| bytes(bound.at(run, slot, index[slot], &mut short))));
        }
    }
    if short {
        mesher.fault(TOO_FEW);
    }
    Ok(with_part(mesh, Topology::Lines, indices))
}

pub(crate) fn point_set(mesher: &mut Mesher, node: &Node) -> Result<Mesh> {
    let points = node.child("coord", mesher.nodes).tuples("point");
    let stated = node.child("color", mesher.nodes).tuples("color");
    mesher.spend(points.len())?;
    let colours = stated.iter().chain(stated.last().into_iter().cycle()).take(points.len()).copied().map(bytes);
    let positions = localised(mesher, points.iter().copied());
    let mesh = Mesh { positions, colours: colours.collect(), ..Mesh::default() };
    Ok(with_part(mesh, Topology::Points, (0..points.len() as u32).collect()))
}
