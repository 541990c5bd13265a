//! A camera that circles what it looks at.

use bevy::{math::Affine3A, prelude::*};

use crate::{
    campus::Pose,
    formats::scene::LookAt,
    plugins::{
        shared::{Action, Actions, CameraOverride, Eye, FrameSystems, Pointer},
        visitor::key_turn,
    },
    render::Viewport,
};

const RADIANS_PER_PIXEL: f32 = 0.007;
/// Radians that the line of sight keeps from straight up or down, past which the picture would turn over.
const POLE: f32 = 0.01;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, aim.after(FrameSystems::Move).before(FrameSystems::Draw));
}

pub fn controls(app: &mut App) {
    app.add_systems(Update, steer.in_set(FrameSystems::Edit));
}

/// A camera that circles a point.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(CameraOverride)]
pub struct Orbit {
    pub focus: Vec3,
    pub distance: f32,
    /// Turns -z into the line of sight.
    pub rotation: Quat,
    /// What it circles about.
    pub(crate) up: Vec3,
    /// Radians from the bottom of the picture to the top.
    pub field_of_view: f32,
    /// How large the subject is, which bounds the zoom.
    pub(crate) size: f32,
    pub scheme: OrbitControls,
}

/// What the pointer does to an [`Orbit`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OrbitControls {
    /// A left drag circles, and a right drag pans.
    #[default]
    Orbit,
    /// A left drag moves the subject in x and y, a right drag in z, and both buttons turn it freely.
    Classic,
    /// Something else moves it.
    External,
}

impl Orbit {
    /// `yaw` is in radians anticlockwise from a view along -z, and `pitch` in radians above the focus.
    pub(crate) fn new(focus: Vec3, distance: f32, yaw: f32, pitch: f32) -> Self {
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
        Self {
            focus,
            distance,
            rotation,
            up: Vec3::Y,
            field_of_view: 45_f32.to_radians(),
            size: distance,
            scheme: default(),
        }
    }

    pub fn place(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.focus + self.rotation * Vec3::Z * self.distance)
    }

    pub(crate) fn stand(&mut self, eye: Vec3, rotation: Quat) {
        (self.rotation, self.focus) = (rotation, eye - rotation * Vec3::Z * self.distance);
    }

    /// The unit vector through a pixel of a window that is `size` across.
    pub(crate) fn ray(&self, size: Vec2, pixel: Vec2) -> Vec3 {
        self.rotation * self.lens().ray(size, pixel)
    }

    /// At the origin, looking along -z.
    fn lens(&self) -> Eye {
        Eye { field_of_view: self.field_of_view, ..default() }
    }

    /// Turns the subject to the right and towards the eye.
    fn circle(&mut self, by: Vec2) {
        let from_pole = (self.rotation * Vec3::Z).angle_between(self.up);
        let tilt = by.y.clamp((from_pole - std::f32::consts::PI + POLE).min(0.0), (from_pole - POLE).max(0.0));
        self.rotation =
            (Quat::from_axis_angle(self.up, -by.x) * self.rotation * Quat::from_rotation_x(-tilt)).normalize();
    }

    /// Moves the subject by so many pixels.
    fn pan(&mut self, by: Vec2, size: Vec2) {
        self.focus += self.rotation * Vec3::new(-by.x, by.y, 0.0) * self.distance / self.lens().focal_length(size);
    }

    /// Comes nearer. Very near the focus, that moves on ahead, so that the eye never stalls.
    fn zoom(&mut self, notches: f32) {
        let wanted = self.distance * (-notches / 4.0).exp2();
        self.distance = wanted.clamp((self.size * 0.01).min(self.distance), (self.size * 50.0).max(self.distance));
        self.focus -= self.rotation * Vec3::Z * (self.distance - wanted).max(0.0);
    }
}

impl From<LookAt> for Orbit {
    fn from(LookAt { from, to }: LookAt) -> Self {
        let pose = Pose::looking_at(from, to);
        Self::new(to, from.distance(to), -pose.heading, -pose.pitch)
    }
}

fn steer(time: Res<Time>, actions: Res<Actions>, pointer: Res<Pointer>, mut own: Single<&mut Orbit>) {
    let (mut orbit, size, dt) = (**own, pointer.window_size, time.delta_secs());
    let (left, right) = (pointer.drags().map(|[from, to]| to - from).sum::<Vec2>(), pointer.look);
    let (stride, turning) = (actions.stride() * dt, key_turn(&actions) * dt);
    if orbit.scheme == OrbitControls::External
        || ([left, right, stride, turning] == [Vec2::ZERO; 4] && pointer.wheel == 0.0)
    {
        return;
    }
    match orbit.scheme {
        OrbitControls::Classic if pointer.buttons() == [true; 2] => {
            let axis = Vec3::new(right.y, right.x, 0.0) * -RADIANS_PER_PIXEL;
            orbit.rotation = (orbit.rotation * Quat::from_scaled_axis(axis)).normalize();
        }
        OrbitControls::Classic => {
            orbit.pan(left, size);
            orbit.zoom(right.y / 30.0);
        }
        _ if actions.held(Action::Run) => orbit.pan(left + right, size),
        _ => {
            orbit.circle(left * RADIANS_PER_PIXEL);
            orbit.pan(right, size);
        }
    }
    orbit.circle(turning);
    orbit.pan(Vec2::X * -stride.x * size.y / 2.0, size);
    orbit.zoom(pointer.wheel + stride.y * 5.0);
    **own = orbit;
}

fn aim(viewport: Res<Viewport>, mut cameras: Query<(&Orbit, &mut CameraOverride)>) {
    for (orbit, mut view) in &mut cameras {
        let (size, near) = (viewport.0.as_vec2(), orbit.distance.min(orbit.size) * 0.001);
        let projection = Mat4::perspective_infinite_reverse_rh(orbit.field_of_view, size.x / size.y, near);
        view.set_if_neq(CameraOverride { place: orbit.place(), projection });
    }
}
