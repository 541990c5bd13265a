//! An articulated arm, which is one of the scene's props, and a colour cube beside it.

mod cube;
mod links;
mod panel;

use bevy::prelude::*;

use super::orbit::Orbit;
use crate::{
    formats::scene::{Arm, ArmLink, Kind, LookAt},
    plugins::{
        joints::{JointOverride, JointSimulation},
        shared::{ActiveScene, FrameSystems, ModelInstance, SceneScoped, opening},
    },
};

const DEGREES_A_SECOND: f32 = 90.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            set_up.in_set(FrameSystems::SetUp).run_if(opening(Kind::Arm)),
            (pose_arm, turn_cube).in_set(FrameSystems::Move),
        ),
    );
}

pub(crate) fn controls(app: &mut App) {
    app.add_plugins(panel::plugin);
}

/// The arm and the cube as the panel has them now.
#[derive(Component, Deref, DerefMut)]
#[require(SceneScoped, ArmMeshes)]
pub struct ArmState(pub Arm);

/// What the meshes were made for.
#[derive(Component, Default)]
struct ArmMeshes {
    /// With no angles.
    links: Vec<ArmLink>,
    /// Whether the cube is smooth, and whether it has windows.
    cube: Option<[bool; 2]>,
}

fn set_up(mut commands: Commands, mut scene: ResMut<ActiveScene>) {
    let arm = scene.file.arm.clone().unwrap_or_default();
    let reach = arm.height + arm.links.iter().map(|link| link.length).sum::<f32>();
    let to = Vec3::Y * reach * 0.45;
    commands.spawn(Orbit::from(arm.view.unwrap_or(LookAt { from: to + Vec3::new(0.3, 0.2, 2.0) * reach, to })));
    commands.spawn((
        ArmState(arm),
        JointOverride { prop: scene.file.props.len(), values: Vec::new() },
        ModelInstance::default(),
    ));
    scene.file.props.push(default());
}

fn pose_arm(mut scene: ResMut<ActiveScene>, own: Single<(&ArmState, &mut ArmMeshes, &mut JointOverride)>) {
    let (arm, mut built, mut held) = own.into_inner();
    held.values = arm.links.iter().map(|link| link.angle).collect();
    let links: Vec<ArmLink> = arm.links.iter().map(|link| ArmLink { angle: 0.0, ..link.clone() }).collect();
    if links != built.links {
        scene.file.props[held.prop] = links::prop(arm);
        built.links = links;
    }
}

/// Where the joints have put the end of the last link.
fn tip(arm: &Arm, held: &JointOverride, joints: &JointSimulation) -> Option<Vec3> {
    let place = joints.rigs.get(held.prop)?.places.get(arm.links.len())?;
    Some(place.transform_point3(Vec3::X * arm.links.last()?.length))
}

fn turn_cube(time: Res<Time>, own: Single<(&mut ArmState, &mut ArmMeshes, &mut ModelInstance)>) {
    let (mut arm, mut built, mut shown) = own.into_inner();
    let own = &mut arm.cube;
    if own.rotating {
        own.angle = (own.angle + DEGREES_A_SECOND * time.delta_secs()).rem_euclid(360.0);
    }
    let form = Some([own.smooth, own.windows]);
    if std::mem::replace(&mut built.cube, form) != form {
        shown.model = cube::model(own);
    }
    let posed = (cube::place(own), Some(own.culling));
    if posed != (shown.place, shown.style.culling) {
        (shown.place, shown.style.culling) = posed;
    }
}
