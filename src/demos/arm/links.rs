//! The arm as a prop: each link is a piece with a hinge at one end, and the next link hangs on its other end.

use bevy::prelude::default;

use crate::formats::{
    scene::{Arm, ArmLink, Axis, Drive, Fixture, FixturePiece, Joint, JointKind, Primitive, Repeat},
    style::Colour,
};

const DARK: Colour = Colour::hex(0x3a3e46);
const STEEL: Colour = Colour::hex(0xd4d8dc);
/// Of the ball that marks the tip.
const BALL: Colour = Colour::hex(0xe0102a);
/// Lays a cylinder along x, or along z.
const ALONG_X: [f32; 3] = [0.0, 0.0, 90.0];
const ALONG_Z: [f32; 3] = [90.0, 0.0, 0.0];

pub(crate) fn prop(arm: &Arm) -> Fixture {
    let mut pieces = Vec::from_iter(chain(&arm.links, [0.0, arm.height, 0.0]));
    pieces.extend(arm.links.first().map(|first| base(arm.height, first.thickness)).unwrap_or_default());
    Fixture { name: Some("Arm".to_owned()), heading: 180.0, pieces, ..default() }
}

/// A link is a bare group. Its shapes and the next link are side by side in it, so no size reaches the next link.
fn chain(links: &[ArmLink], offset: [f32; 3]) -> Option<FixturePiece> {
    let (link, rest) = links.split_first()?;
    let joint = Joint {
        kind: JointKind::Hinge,
        axis: link.axis,
        pivot: [0.0; 3],
        limits: Some(link.limits),
        drive: Drive::Click,
        seconds: 1.0,
        reach: 1.0,
    };
    // First, so that the links' joints come before any in their own pieces.
    let mut pieces = Vec::from_iter(chain(rest, [link.length, 0.0, 0.0]));
    pieces.extend(if link.pieces.is_empty() { shapes(link, rest.is_empty()) } else { link.pieces.clone() });
    Some(FixturePiece { offset, colour: Some(link.colour), joint: Some(joint), pieces, ..default() })
}

fn shape(shape: Primitive, size: [f32; 3], offset: [f32; 3], colour: Option<Colour>) -> FixturePiece {
    FixturePiece { shape: Some(shape), size: Some(size), sides: Some(28), offset, colour, ..default() }
}

fn drum(width: f32, length: f32, offset: [f32; 3], turn: [f32; 3], colour: Option<Colour>) -> FixturePiece {
    FixturePiece { turn, ..shape(Primitive::Cylinder, [width, length, width], offset, colour) }
}

fn ring(count: u32, axis: usize, piece: FixturePiece) -> FixturePiece {
    let turn = std::array::from_fn(|i| if i == axis { 360.0 / count as f32 } else { 0.0 });
    FixturePiece { repeat: Some(Repeat { count, step: [0.0; 3], turn }), ..piece }
}

fn base(height: f32, t: f32) -> Vec<FixturePiece> {
    let upright = |width: f32, from: f32, to: f32, colour| {
        drum(width * t, (to - from) * height, [0.0, (from + to) / 2.0 * height, 0.0], [0.0; 3], Some(colour))
    };
    let bolt =
        FixturePiece { sides: Some(6), ..drum(0.2 * t, 0.36 * height, [1.6 * t, 0.0, 0.0], [0.0; 3], Some(STEEL)) };
    let cheek = |side: f32| FixturePiece {
        pieces: vec![
            shape(Primitive::Box, [1.5 * t, 0.45 * height, 0.2 * t], [0.0, -0.225 * height, 0.0], None),
            drum(1.5 * t, 0.2 * t, [0.0; 3], ALONG_Z, None),
        ],
        offset: [0.0, height, side * 0.8 * t],
        colour: Some(DARK),
        ..default()
    };
    let column = [upright(3.8, 0.0, 0.14, DARK), upright(2.3, 0.14, 0.42, STEEL), upright(2.7, 0.42, 0.56, DARK)];
    column.into_iter().chain([ring(10, 1, bolt), cheek(1.0), cheek(-1.0)]).collect()
}

fn shapes(link: &ArmLink, last: bool) -> Vec<FixturePiece> {
    let (t, end) = (link.thickness, link.length);
    // The gripper takes the end of the last link.
    let grip = if last { (1.9 * t).min(0.45 * end) } else { 0.0 };
    let beam = end - grip;
    let bolt = FixturePiece { sides: Some(6), ..drum(0.11 * t, 1.98 * t, [0.36 * t, 0.0, 0.0], ALONG_Z, Some(DARK)) };
    let hub = FixturePiece {
        turn: match link.axis {
            Axis::X | Axis::MinusX => [0.0, 90.0, 0.0],
            Axis::Y | Axis::MinusY => [90.0, 0.0, 0.0],
            Axis::Z | Axis::MinusZ => [0.0; 3],
        },
        pieces: vec![
            drum(1.55 * t, 1.36 * t, [0.0; 3], ALONG_Z, None),
            drum(1.3 * t, 1.7 * t, [0.0; 3], ALONG_Z, Some(DARK)),
            drum(t, 1.9 * t, [0.0; 3], ALONG_Z, Some(STEEL)),
            ring(6, 2, bolt),
        ],
        ..default()
    };
    let mut pieces = vec![
        hub,
        shape(Primitive::Box, [beam * 0.6, t, 0.9 * t], [beam * 0.3, 0.0, 0.0], None),
        shape(Primitive::Box, [beam * 0.3, 0.36 * t, 0.96 * t], [beam * 0.39, 0.0, 0.0], Some(DARK)),
        drum(1.36 * t, beam * 0.05, [beam * 0.6, 0.0, 0.0], ALONG_X, Some(DARK)),
        drum(0.86 * t, beam * 0.4, [beam * 0.8, 0.0, 0.0], ALONG_X, None),
        drum(0.2 * t, beam * 0.3, [beam * 0.28, 0.6 * t, 0.0], ALONG_X, Some(DARK)),
        drum(0.1 * t, beam * 0.2, [beam * 0.5, 0.6 * t, 0.0], ALONG_X, Some(STEEL)),
    ];
    pieces.extend(last.then(|| gripper(end, grip)));
    pieces
}

/// Two fingers round a ball whose middle is the tip.
fn gripper(end: f32, g: f32) -> FixturePiece {
    let bone = |length: f32, [x, y]: [f32; 2], turn: f32| FixturePiece {
        turn: [0.0, 0.0, turn],
        ..shape(Primitive::Box, [length * g, 0.09 * g, 0.2 * g], [x * g, y * g, 0.0], Some(DARK))
    };
    let finger =
        FixturePiece { pieces: vec![bone(0.46, [-0.52, 0.29], -32.0), bone(0.52, [-0.1, 0.32], 22.0)], ..default() };
    let pieces = vec![
        drum(0.34 * g, 0.3 * g, [-0.9 * g, 0.0, 0.0], ALONG_X, Some(STEEL)),
        drum(0.6 * g, 0.14 * g, [-0.72 * g, 0.0, 0.0], ALONG_X, Some(DARK)),
        ring(2, 0, finger),
        shape(Primitive::Sphere, [0.44 * g; 3], [0.0; 3], Some(BALL)),
    ];
    FixturePiece { offset: [end, 0.0, 0.0], pieces, ..default() }
}
