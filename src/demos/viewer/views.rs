//! Framing the model, and going to its viewpoints.

use bevy::{math::Affine3A, prelude::*};

use super::WorldNavigation;
use crate::{
    campus::bounds,
    demos::orbit::Orbit,
    formats::{
        model::Model,
        scene::{UpAxis, Viewer},
    },
    plugins::shared::ModelInstance,
};

/// The model's bounds, and which of its viewpoints the eye follows.
#[derive(Component)]
pub struct Viewpoints {
    /// The least and greatest corners of the model as it opened.
    pub bounds: [Vec3; 2],
    /// The viewpoint that was last gone to. The eye follows it whenever it moves.
    pub(crate) bound: Option<usize>,
    /// Whether it is a sheet that faces away from the usual view.
    faces_away: bool,
    /// Where the bound viewpoint was.
    last: Option<Affine3A>,
}

impl Viewpoints {
    /// A world opens at its first viewpoint if the model can be seen from there; all else is framed.
    pub(crate) fn new(model: &Model, viewer: &Viewer, window: Vec2) -> (Self, Orbit) {
        let mut views = Self {
            bounds: bounds::of(model).unwrap_or([-Vec3::ONE, Vec3::ONE]),
            bound: None,
            faces_away: faces_away(model),
            last: None,
        };
        let named = model.viewpoints.iter().position(|viewpoint| Some(&viewpoint.name) == viewer.viewpoint.as_ref());
        let first = model.viewpoints.first().filter(|_| model.environment.navigation.is_some());
        let first = first.filter(|first| views.is_seen_from(model.places(None)[first.node], first.field_of_view));
        views.bound = named.or(first.map(|_| 0));
        let orbit = views.framing(if viewer.up == UpAxis::Z { Vec3::Z } else { Vec3::Y }, window);
        (views, orbit)
    }

    pub(crate) fn centre(&self) -> Vec3 {
        self.bounds[0].midpoint(self.bounds[1])
    }

    pub(crate) fn size(&self) -> f32 {
        Some(self.bounds[0].distance(self.bounds[1])).filter(|size| size.is_normal()).unwrap_or(1.0)
    }

    fn is_seen_from(&self, eye: Affine3A, field_of_view: f32) -> bool {
        let line = self.centre() - Vec3::from(eye.translation);
        let spread = self.size() / 2.0 / line.length();
        let off_axis = line.angle_between(eye.transform_vector3(Vec3::NEG_Z));
        spread >= 1.0 || (spread > 0.02 && off_axis < field_of_view / 2.0 + spread.asin())
    }

    /// From the front, a little above and to the right, as near as shows all of it.
    pub(crate) fn framing(&self, up: Vec3, window: Vec2) -> Orbit {
        const MARGIN: f32 = 1.15;
        let mut orbit =
            Orbit { up, ..Orbit::new(self.centre(), self.size(), if self.faces_away { 3.6 } else { 0.5 }, 0.35) };
        orbit.rotation = Quat::from_rotation_arc(Vec3::Y, up) * orbit.rotation;
        // No wider than it is high, which leaves room for the panel.
        let reach = (orbit.field_of_view / 2.0).tan() / MARGIN * Vec2::new((window.x / window.y).min(1.2), 1.0);
        let seen = bounds::corners(self.bounds).map(|corner| orbit.rotation.inverse() * (corner - orbit.focus));
        let needed = seen.map(|corner| corner.z + (corner.xy().abs() / reach).max_element());
        orbit.distance = needed.into_iter().fold(self.size() / 2.0, f32::max);
        orbit
    }

    pub fn go_to(&mut self, viewpoint: usize) {
        (self.bound, self.last) = (Some(viewpoint), None);
    }
}

/// Judged by a sample of its faces. Those of a closed shape point every way, and cancel.
fn faces_away(model: &Model) -> bool {
    let (places, step) = (model.places(None), model.triangle_count() / 10_000 + 1);
    let (mut sum, mut area) = (Vec3::ZERO, 0.0);
    for (mesh, place) in model.drawn(&places, None).into_iter().filter_map(|node| model.posed(node, &places)) {
        for [a, b, c] in mesh.corners(place).step_by(step) {
            let face = (b - a).cross(c - a) * place.matrix3.determinant().signum();
            (sum, area) = (sum + face, area + face.length());
        }
    }
    -sum.z > area / 2.0
}

pub(crate) fn follow(viewer: Single<(Ref<ModelInstance>, &mut Viewpoints, &mut Orbit, &mut WorldNavigation)>) {
    let (shown, mut views, mut orbit, mut roaming) = viewer.into_inner();
    let viewpoint = views.bound.filter(|_| shown.is_changed() || views.last.is_none());
    let Some(viewpoint) = viewpoint.and_then(|index| shown.model.viewpoints.get(index)) else { return };
    let place = shown.model.places(None)[viewpoint.node];
    let last = views.last.replace(place);
    let [forward, up] = [Vec3::NEG_Z, Vec3::Y].map(|axis| place.transform_vector3(axis).normalize_or(axis));
    if last == Some(place) || !place.is_finite() {
        return;
    }
    let eye = Vec3::from(place.translation);
    orbit.distance = (views.centre() - eye).dot(forward).max(views.size() * 0.05);
    orbit.field_of_view = viewpoint.field_of_view.clamp(0.01, 3.0);
    orbit.stand(eye, Transform::IDENTITY.looking_to(forward, up).rotation);
    if last.is_none() {
        orbit.up = upright(orbit.rotation, orbit.up);
    }
    roaming.displaced = true;
}

/// The axis that a view holds upright: the `usual` one if it can be, since worlds are also built with z up.
fn upright(view: Quat, usual: Vec3) -> Vec3 {
    let (right, up) = (view * Vec3::X, view * Vec3::Y);
    let holds = |axis: &Vec3| right.dot(*axis).abs() < 0.2 && up.dot(*axis) > -0.1;
    let leans_little = |axis: &Vec3| up.dot(*axis) > 0.3;
    let axes = [usual, Vec3::Y, Vec3::Z, Vec3::NEG_Y, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X];
    axes.into_iter().filter(holds).find(leans_little).unwrap_or(usual)
}
