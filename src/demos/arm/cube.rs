//! The cube whose corners are the corners of the colour space.

use bevy::{math::Affine3A, prelude::*};

use crate::{
    demos::modelling,
    formats::{
        model::{Material, Mesh, Model, Submesh},
        scene::Cube,
    },
};

/// A window's share of the width of its face.
const WINDOW: f32 = 0.34;

pub(crate) fn place(cube: &Cube) -> Affine3A {
    let tilt = if cube.tilted { Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Y) } else { Quat::IDENTITY };
    let turn = Quat::from_rotation_y(cube.angle.to_radians()) * tilt;
    Affine3A::from_scale_rotation_translation(Vec3::splat(cube.size / 2.0), turn, cube.at.into())
}

/// From -1 to 1.
pub(crate) fn model(cube: &Cube) -> Model {
    let (mut mesh, mut indices) = (Mesh::default(), Vec::new());
    let [x, y, z] = Vec3::AXES;
    let faces = [[x, y, z], [y, z, x], [z, x, y]].into_iter().flat_map(|[out, a, b]| [[out, a, b], [-out, b, a]]);
    for [out, a, b] in faces {
        let (first, corners) = (mesh.positions.len() as u32, [-a - b, a - b, a + b, b - a]);
        // A flat face takes the colour of one of its corners: red, green or blue, or opposite those their complements.
        let flat = 2.0 * out - out.element_sum();
        for inset in [1.0, if cube.windows { WINDOW } else { 0.0 }] {
            for position in corners.map(|corner| out + corner * inset) {
                let colour = (if cube.smooth { position } else { flat } + 1.0) * 127.5;
                mesh.positions.push(position);
                mesh.colours.push(colour.extend(255.0).to_array().map(|channel| channel.round() as u8));
            }
        }
        let frame = (0..4).map(|side| (side, (side + 1) % 4)).flat_map(|(i, j)| [i, j, j + 4, i, j + 4, i + 4]);
        indices.extend(frame.map(|corner| first + corner));
    }
    mesh.parts.push(Submesh { indices, ..default() });
    let mut model = Model::default();
    modelling::add(&mut model, mesh, Material { unlit: true, ..default() });
    model
}
