//! Where nodes stand, what groups do, and lights.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::formats::model::{
    Light, LightKind, NodeRole,
    vrml::{schema::NodeKind, tree::Node},
};

pub(crate) fn place(node: &Node) -> DAffine3 {
    match node.kind {
        NodeKind::Transform => {
            let (centre, axes) =
                (node.vec3("center", DVec3::ZERO), DMat3::from_quat(node.rotation("scaleOrientation")));
            let stretch = axes * DMat3::from_diagonal(node.vec3("scale", DVec3::ONE)) * axes.transpose();
            let matrix3 = DMat3::from_quat(node.rotation("rotation")) * stretch;
            DAffine3 { matrix3, translation: node.vec3("translation", DVec3::ZERO) + (centre - matrix3 * centre) }
        }
        NodeKind::Viewpoint => {
            DAffine3::from_rotation_translation(node.rotation("orientation"), node.vec3("position", DVec3::Z * 10.0))
        }
        NodeKind::DirectionalLight | NodeKind::PointLight | NodeKind::SpotLight => {
            let direction = node.vec3("direction", DVec3::NEG_Z).normalize_or(DVec3::NEG_Z);
            let turn = DQuat::from_rotation_arc(DVec3::NEG_Z, direction);
            DAffine3::from_rotation_translation(turn, node.vec3("location", DVec3::ZERO))
        }
        _ => DAffine3::IDENTITY,
    }
}

/// None for a plain group, and for an Anchor, whose viewpoint may come later.
pub(crate) fn role(node: &Node) -> Option<NodeRole> {
    let count = || ["children", "choice", "level"].map(|name| node.ids(name).len()).iter().sum::<usize>();
    Some(match node.kind {
        NodeKind::Switch => {
            let choice = node.number("whichChoice", -1.0);
            NodeRole::Switch((choice >= 0.0).then_some(choice as usize).filter(|&choice| choice < count()))
        }
        NodeKind::Lod => {
            let ranges = node.tuples("range").iter().take(count()).map(|&[range]| range as f32).collect();
            NodeRole::Levels { centre: node.vec3("center", DVec3::ZERO).as_vec3(), ranges }
        }
        NodeKind::Billboard => NodeRole::Billboard(node.vec3("axisOfRotation", DVec3::Y).as_vec3()),
        _ => return None,
    })
}

/// A DirectionalLight lights only what is in its `group`.
pub(crate) fn light(node: &Node, seat: usize, group: Option<usize>) -> Light {
    let colour = node.colour("color", 1.0) * f32::from(node.flag("on", true));
    let cut_off = node.number("cutOffAngle", FRAC_PI_2 / 2.0).clamp(0.0, FRAC_PI_2);
    let (beam, radius) = match node.kind {
        NodeKind::DirectionalLight => (LightKind::Parallel, f32::MAX),
        NodeKind::PointLight => (LightKind::Point, node.number("radius", 100.0) as f32),
        _ => {
            let width = node.number("beamWidth", FRAC_PI_2).clamp(0.0, cut_off);
            (LightKind::Spot([width as f32, cut_off as f32]), node.number("radius", 100.0) as f32)
        }
    };
    Light {
        node: seat,
        beam,
        // 3ds Max writes a light's multiplier as it is, above 1 or below 0.
        colour: colour * node.number("intensity", 1.0).clamp(0.0, 100.0) as f32,
        ambient: colour * node.share("ambientIntensity", 0.0),
        attenuation: node.vec3("attenuation", DVec3::X).max(DVec3::ZERO).as_vec3(),
        radius: radius.max(0.0),
        scope: group.filter(|_| beam == LightKind::Parallel),
    }
}
