//! Red, green and blue axes, on a square of graded colour that fills the marker.

use bevy::{math::Affine3A, prelude::*};

use crate::{
    demos::modelling::{add, coloured},
    formats::{
        model::{Material, Mesh, Model, Submesh},
        style::Colour,
    },
    geometry::{MeshData, Skin},
};

/// The lens bends only vertices, so the square has this many steps along a side.
const STEPS: u32 = 12;
/// Radius and distance along an arrow, in sides of the marker.
const ARROW: [[f32; 2]; 6] = [[0.012, 0.0], [0.012, 0.2], [0.012, 0.4], [0.012, 0.6], [0.04, 0.6], [0.0, 0.74]];

/// In the marker's own coordinates.
pub(crate) fn model() -> Model {
    let mut arrows = MeshData::default();
    for (axis, colour) in [(Vec3::X, [255, 20, 20]), (Vec3::Y, [20, 255, 20]), (Vec3::Z, [30, 60, 255])] {
        let place = Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Y, axis));
        arrows.lathe(place, &ARROW, 12, Skin::Plain.paint(Colour(colour)));
    }
    let mut model = Model::default();
    add(&mut model, coloured(&arrows), Material { ambient: 1.5, ..default() });
    add(&mut model, square(), Material { unlit: true, ..default() });
    model
}

/// Yellow, cyan, magenta and deep blue, clockwise from the top left.
fn square() -> Mesh {
    let shares =
        || (0..(STEPS + 1).pow(2)).map(|i| UVec2::new(i % (STEPS + 1), i / (STEPS + 1)).as_vec2() / STEPS as f32);
    let colour = |share: Vec2| {
        let top = Vec3::new(1.0, 1.0, 0.0).lerp(Vec3::new(0.0, 1.0, 1.0), share.x);
        let bottom = Vec3::new(0.0, 0.0, 0.5).lerp(Vec3::new(1.0, 0.0, 1.0), share.x);
        (bottom.lerp(top, share.y).extend(1.0) * 255.0).round().as_u8vec4().to_array()
    };
    let cells = (0..STEPS * STEPS).map(|cell| cell + cell / STEPS);
    let indices = cells.flat_map(|i| [i, i + 1, i + STEPS + 2, i, i + STEPS + 2, i + STEPS + 1]).collect();
    Mesh {
        positions: shares().map(|share| (share - 0.5).extend(0.0)).collect(),
        colours: shares().map(colour).collect(),
        parts: vec![Submesh { indices, ..default() }],
        ..default()
    }
}
