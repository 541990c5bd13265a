//! Background, Fog, NavigationInfo and Viewpoint, of each of which one is bound at a time.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{DMat3, Quat, Vec3};

use crate::formats::model::{
    Background, Environment, Fog, Navigation, NavigationMode,
    vrml::{
        schema::NodeKind,
        tree::{ABSENT, Node, NodeId, colour, turn_of},
    },
};

pub(crate) const STACKS: [NodeKind; 4] =
    [NodeKind::Viewpoint, NodeKind::Background, NodeKind::Fog, NodeKind::NavigationInfo];
pub(crate) const VIEWPOINTS: usize = 0;

/// A Background, Fog, NavigationInfo or Viewpoint, and where it stands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bindable {
    pub(crate) id: NodeId,
    /// Of the transforms above it.
    scale: f32,
    turn: Quat,
    /// It is not bound at the start.
    pub(crate) aside: bool,
    /// A viewpoint's node in the model.
    pub(crate) seat: usize,
    /// A background's textures.
    pub(crate) faces: [Option<usize>; 6],
}

impl Bindable {
    pub(crate) fn new(id: NodeId, frame: DMat3, aside: bool) -> Self {
        let scale = Some(frame.determinant().abs().cbrt()).filter(|scale| (1e-9..1e9).contains(scale));
        Self { id, scale: scale.unwrap_or(1.0) as f32, turn: turn_of(frame).as_quat(), aside, ..Self::default() }
    }
}

pub(crate) fn field_of_view(node: &Node) -> f32 {
    let stated = node.number("fieldOfView", 0.0) as f32;
    if stated > 1e-4 && stated < PI { stated } else { FRAC_PI_4 }
}

/// From what is on top of each of the [`STACKS`].
pub(crate) fn environment(nodes: &[Node], [viewpoint, sky, haze, info]: [Option<&Bindable>; 4]) -> Environment {
    Environment {
        fog: haze.and_then(|haze| fog(&nodes[haze.id], haze.scale)),
        background: sky.map(|sky| Background { colours: gradient(&nodes[sky.id]), faces: sky.faces, turn: sky.turn }),
        navigation: Some(navigation(info.map(|info| &nodes[info.id]), viewpoint.map_or(1.0, |view| view.scale))),
    }
}

fn fog(node: &Node, scale: f32) -> Option<Fog> {
    let range = node.number("visibilityRange", 0.0) as f32 * scale;
    (range > 0.0).then(|| Fog {
        colour: node.colour("color", 1.0),
        range,
        exponential: node.says("fogType", 0, "EXPONENTIAL"),
    })
}

/// Lengths are in the units of the bound viewpoint.
fn navigation(stated: Option<&Node>, scale: f32) -> Navigation {
    let node = stated.unwrap_or(&ABSENT);
    let gaits = [("WALK", NavigationMode::Walk), ("EXAMINE", NavigationMode::Examine), ("FLY", NavigationMode::Fly)];
    let named = (0..8).find_map(|i| gaits.iter().find(|gait| node.says("type", i, gait.0)));
    let mut avatar = [0.25, 1.6, 0.75];
    for (size, &[stated]) in avatar.iter_mut().zip(node.tuples("avatarSize")) {
        *size = stated.max(0.0) as f32;
    }
    Navigation {
        // A file with no NavigationInfo is nearly always an object, with nothing to walk on.
        gait: named
            .map_or(if stated.is_some() { NavigationMode::Walk } else { NavigationMode::Examine }, |gait| gait.1),
        speed: node.number("speed", 1.0).max(0.0) as f32 * scale,
        avatar: avatar.map(|size| size * scale),
        headlight: node.flag("headlight", true),
        visibility: Some(node.number("visibilityLimit", 0.0) as f32 * scale).filter(|&limit| limit > 0.0),
    }
}

/// Each colour with its angle from its own pole, which never falls.
fn bands(node: &Node, colours: &str, angles: &str, widest: f32) -> Vec<(f32, Vec3)> {
    let angles = [0.0].into_iter().chain(node.tuples(angles).iter().map(|&[angle]| angle as f32));
    let rising = angles.scan(0.0, |last: &mut f32, angle| {
        *last = angle.clamp(*last, widest);
        Some(*last)
    });
    rising.zip(node.tuples(colours).iter().copied().map(colour)).collect()
}

/// The ground hides the sky up to its last angle.
fn gradient(node: &Node) -> Vec<(f32, Vec3)> {
    let (mut sky, mut ground) =
        (bands(node, "skyColor", "skyAngle", PI), bands(node, "groundColor", "groundAngle", PI));
    if sky.is_empty() {
        sky.push((0.0, Vec3::ZERO));
    }
    if ground.len() < 2 {
        ground.clear();
    }
    let edge = PI - ground.last().map_or(0.0, |band| band.0);
    let shown = sky.partition_point(|band| band.0 <= edge);
    let (from, last) = sky[shown - 1];
    let at_edge = sky.get(shown).map_or(last, |&(to, next)| last.lerp(next, (edge - from) / (to - from)));
    sky.splice(shown.., [(edge, at_edge)]);
    let from_zenith = sky.into_iter().chain(ground.into_iter().rev().map(|(angle, colour)| (PI - angle, colour)));
    from_zenith.map(|(angle, colour)| (FRAC_PI_2 - angle, colour)).collect()
}
