//! What stands on each marker.

use std::f32::consts::FRAC_PI_2;

use anyhow::Result;
use bevy::{math::Affine3A, prelude::*};

use super::{Sighting, axes, miniature, reported};
use crate::{
    campus::bounds,
    formats::{
        model::{Animator, Model},
        scene::Overlay,
    },
    io::scene::OpenRequest,
    plugins::{
        files::LastCampus,
        picture::Patience,
        shared::{Job, ModelInstance, SceneError},
    },
    vision::MarkerPose,
};

/// Once this many are drawn, the remaining markers get axes.
const MOST_TRIANGLES: usize = 600_000;

#[derive(Component)]
pub struct Exhibits {
    pub shown: Overlay,
    pub model: Option<Exhibit>,
    pub miniature: Option<Exhibit>,
    /// What the miniature is to be made of; else the campus that was open last.
    pub campus: Option<OpenRequest>,
    /// The miniature, or a model that is being read.
    pub making: Job<Result<(Overlay, String, Model)>>,
    /// As the scene file gives it.
    width: Option<f32>,
    axes: Model,
}

pub struct Exhibit {
    pub name: String,
    /// In sides of the marker.
    pub width: f32,
    model: Model,
    player: Animator,
    /// Stands it on a marker, one side wide.
    fit: Affine3A,
    triangles: usize,
}

/// Marks what is [`ModelInstance`] on the nth marker.
#[derive(Component)]
pub struct OnMarker(usize);

impl Exhibit {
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

impl Exhibits {
    pub fn new(shown: Overlay, width: Option<f32>) -> Self {
        Self { shown, model: None, miniature: None, campus: None, making: default(), width, axes: axes::model() }
    }

    pub fn set_model(&mut self, name: &str, model: &Model) {
        self.model = Some(Exhibit::new(name, model, self.width.unwrap_or(1.0)));
    }

    /// None for the axes, which also stand in for what is not ready.
    pub fn chosen(&mut self) -> Option<&mut Exhibit> {
        match self.shown {
            Overlay::Axes => None,
            Overlay::Model => self.model.as_mut(),
            Overlay::Campus => self.miniature.as_mut(),
        }
    }
}

pub fn prepare(
    mut session: Single<&mut Exhibits>,
    last_campus: Option<Res<LastCampus>>,
    patience: Res<Patience>,
    time: Res<Time>,
    mut failures: MessageWriter<SceneError>,
) {
    let exhibits = session.bypass_change_detection();
    if exhibits.shown == Overlay::Campus && exhibits.miniature.is_none() && !exhibits.making.is_running() {
        let request = exhibits.campus.clone().unwrap_or_else(|| last_campus.as_deref().cloned().unwrap_or_default().0);
        exhibits.making =
            Job::start(move || miniature::make(&request).map(|(name, model)| (Overlay::Campus, name, model)));
    }
    let made = if *patience == Patience::Complete { exhibits.making.wait() } else { exhibits.making.finished() };
    let mut changed = made.is_some();
    match made.map(|made| reported(made, &mut failures)) {
        Some(Some((Overlay::Campus, name, model))) => {
            exhibits.miniature = Some(Exhibit::new(&name, &model, exhibits.width.unwrap_or(2.0)));
        }
        Some(Some((_, name, model))) => exhibits.set_model(&name, &model),
        Some(None) => (exhibits.shown, exhibits.campus) = (Overlay::Axes, None),
        None => {}
    }
    if let Some(Exhibit { model, player, .. }) = exhibits.chosen() {
        changed |= player.advance(model, time.delta_secs(), Affine3A::IDENTITY);
    }
    if changed {
        session.set_changed();
    }
}

pub fn stand(
    mut commands: Commands,
    session: Single<(Ref<Sighting>, &mut Exhibits)>,
    mut standing: Query<(Entity, &OnMarker, &mut ModelInstance)>,
) {
    let (sighting, mut exhibits) = session.into_inner();
    if !sighting.is_changed() && !exhibits.is_changed() {
        return;
    }
    let exhibits = exhibits.bypass_change_detection();
    let axes = exhibits.axes.clone();
    let chosen = exhibits.chosen().map(|exhibit| &*exhibit);
    let shown = |nth: usize| {
        let place = place(sighting.poses.get(nth)?);
        Some(match chosen.filter(|exhibit| nth * exhibit.triangles < MOST_TRIANGLES) {
            Some(Exhibit { model, width, fit, .. }) => ModelInstance {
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
