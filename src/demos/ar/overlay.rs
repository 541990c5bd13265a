//! What stands on each marker.

use std::f32::consts::FRAC_PI_2;

use anyhow::Result;
use bevy::{math::Affine3A, prelude::*};

use super::{TrackedFrame, axes, miniature, reported};
use crate::{
    campus::bounds,
    formats::{
        model::{Animator, Model},
        scene::Overlay,
    },
    io::scene::OpenRequest,
    plugins::{
        files::LastCampus,
        shared::{Job, ModelInstance, SceneError},
    },
    render::LoadingMode,
    vision::MarkerPose,
};

/// Once this many are drawn, the remaining markers get axes.
const MOST_TRIANGLES: usize = 600_000;

/// What can stand on the markers, and which is chosen.
#[derive(Component)]
pub(crate) struct Overlays {
    pub(crate) shown: Overlay,
    pub(crate) model: Option<OverlayModel>,
    pub(crate) miniature: Option<OverlayModel>,
    /// What the miniature is to be made of; else the campus that was open last.
    pub(crate) campus: Option<OpenRequest>,
    /// The miniature, or a model that is being read.
    pub(crate) loading_job: Job<Result<(Overlay, String, Model)>>,
    /// As the scene file gives it.
    width: Option<f32>,
    axes: Model,
}

/// A model, fitted to stand on a marker.
pub(crate) struct OverlayModel {
    pub(crate) name: String,
    /// In sides of the marker.
    pub(crate) width: f32,
    model: Model,
    player: Animator,
    /// Stands it on a marker, one side wide.
    fit: Affine3A,
    triangles: usize,
}

/// Marks what is [`ModelInstance`] on the nth marker.
#[derive(Component)]
pub(crate) struct OnMarker(usize);

impl OverlayModel {
    fn new(name: &str, model: &Model, width: f32) -> Self {
        let [least, most] = bounds::of(model).unwrap_or_default();
        // A tall, thin model is held to twice the width.
        let size = ((most - least) * Vec3::new(1.0, 0.5, 1.0)).max_element().max(1e-9);
        let upright = Affine3A::from_rotation_x(FRAC_PI_2) * Affine3A::from_scale(Vec3::splat(1.0 / size));
        let fit = upright * Affine3A::from_translation(-bounds::foot([least, most]));
        // Its own fog and lights are for a world of another size.
        let model = Model { environment: default(), ..model.clone() };
        Self {
            name: name.to_owned(),
            width,
            player: Animator::new(&model),
            triangles: model.triangle_count(),
            model,
            fit,
        }
    }
}

impl Overlays {
    pub(crate) fn new(shown: Overlay, width: Option<f32>) -> Self {
        Self { shown, model: None, miniature: None, campus: None, loading_job: default(), width, axes: axes::model() }
    }

    pub(crate) fn set_model(&mut self, name: &str, model: &Model) {
        self.model = Some(OverlayModel::new(name, model, self.width.unwrap_or(1.0)));
    }

    /// None for the axes, which also stand in for what is not ready.
    pub(crate) fn chosen(&mut self) -> Option<&mut OverlayModel> {
        match self.shown {
            Overlay::Axes => None,
            Overlay::Model => self.model.as_mut(),
            Overlay::Campus => self.miniature.as_mut(),
        }
    }
}

pub(crate) fn prepare(
    mut session: Single<&mut Overlays>,
    last_campus: Option<Res<LastCampus>>,
    loading: Res<LoadingMode>,
    time: Res<Time>,
    mut failures: MessageWriter<SceneError>,
) {
    let overlays = session.bypass_change_detection();
    if overlays.shown == Overlay::Campus && overlays.miniature.is_none() && !overlays.loading_job.is_running() {
        let request = overlays.campus.clone().unwrap_or_else(|| last_campus.as_deref().cloned().unwrap_or_default().0);
        overlays.loading_job =
            Job::start(move || miniature::make(&request).map(|(name, model)| (Overlay::Campus, name, model)));
    }
    let made = if loading.is_blocking() { overlays.loading_job.wait() } else { overlays.loading_job.finished() };
    let mut changed = made.is_some();
    match made.map(|made| reported(made, &mut failures)) {
        Some(Some((Overlay::Campus, name, model))) => {
            overlays.miniature = Some(OverlayModel::new(&name, &model, overlays.width.unwrap_or(2.0)));
        }
        Some(Some((_, name, model))) => overlays.set_model(&name, &model),
        Some(None) => (overlays.shown, overlays.campus) = (Overlay::Axes, None),
        None => {}
    }
    if let Some(OverlayModel { model, player, .. }) = overlays.chosen() {
        changed |= player.advance(model, time.delta_secs(), Affine3A::IDENTITY);
    }
    if changed {
        session.set_changed();
    }
}

pub(crate) fn stand(
    mut commands: Commands,
    session: Single<(Ref<TrackedFrame>, &mut Overlays)>,
    mut standing: Query<(Entity, &OnMarker, &mut ModelInstance)>,
) {
    let (tracked, mut overlays) = session.into_inner();
    if !tracked.is_changed() && !overlays.is_changed() {
        return;
    }
    let overlays = overlays.bypass_change_detection();
    let axes = overlays.axes.clone();
    let chosen = overlays.chosen().map(|overlay| &*overlay);
    let shown = |nth: usize| {
        let place = place(tracked.poses.get(nth)?);
        Some(match chosen.filter(|overlay| nth * overlay.triangles < MOST_TRIANGLES) {
            Some(OverlayModel { model, width, fit, .. }) => ModelInstance {
                model: model.clone(),
                place: place * Affine3A::from_scale(Vec3::splat(*width)) * *fit,
                ..default()
            },
            None => ModelInstance { model: axes.clone(), place, ..default() },
        })
    };
    for (entity, OnMarker(nth), mut own) in &mut standing {
        match shown(*nth) {
            Some(now) => *own = now,
            None => commands.entity(entity).despawn(),
        }
    }
    commands.spawn_batch(Vec::from_iter((standing.iter().len()..).map_while(|nth| Some((OnMarker(nth), shown(nth)?)))));
}

/// The eye is at the origin, with y up and z backward.
fn place(pose: &MarkerPose) -> Affine3A {
    let turned = Affine3A::from_scale(Vec3::new(1.0, -1.0, -1.0));
    turned * Affine3A::from_rotation_translation(pose.rotation.as_quat(), pose.translation.as_vec3())
}
