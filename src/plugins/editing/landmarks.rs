//! A model that is dropped on the campus becomes a landmark.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use bevy::prelude::*;

use super::{Editor, Planner};
use crate::{
    campus::{LodModel, direction_of, edit::CampusObject},
    formats::model,
    io,
    plugins::{
        collision::{CollisionWorld, Solid},
        picking::seen_at,
        shared::{Action, Actions, DroppedFiles, Eye, Job, Notice, Pointer, SceneScoped, Selection},
    },
};

/// A model that is being read.
#[derive(Component)]
#[require(SceneScoped)]
pub(crate) struct LoadingModel {
    path: PathBuf,
    job: Job<Result<LodModel>>,
}

pub(crate) fn take_models(
    mut dropped: ResMut<DroppedFiles>,
    mut commands: Commands,
    mut notices: MessageWriter<Notice>,
) {
    for path in dropped.take(|path| model::is_model(&path.to_string_lossy())) {
        notices.write(Notice::news(format!("Reading {}", path.file_name().unwrap_or_default().display())));
        let file = path.clone();
        let job = Job::start(move || {
            let lod_model = LodModel::new(Arc::new(io::model::open(&file)?));
            lod_model.level(1);
            Ok(lod_model)
        });
        commands.spawn(LoadingModel { path, job });
    }
}

/// It replaces the building that is picked, and with none picked stands on the ground that the pointer or the eye
/// is aimed at, or else ahead.
pub(crate) fn place_models(
    mut commands: Commands,
    mut arriving: Query<(Entity, &mut LoadingModel)>,
    pointer: Res<Pointer>,
    eye: Res<Eye>,
    planner: Res<Planner>,
    mut collision: CollisionWorld,
    mut editor: Editor,
    mut selection: ResMut<Selection>,
    mut actions: ResMut<Actions>,
    mut notices: MessageWriter<Notice>,
) {
    for (entity, mut own) in &mut arriving {
        let Some(lod_model) = own.job.finished() else { continue };
        commands.entity(entity).despawn();
        let size = pointer.window_size;
        let seen = seen_at(pointer.at.unwrap_or(size / 2.0), size, &eye, &editor.scene, &mut collision);
        let (from, ahead) = (eye.pose.eye.xz(), direction_of(eye.pose.heading));
        let aimed = seen.filter(|(solid, _)| *solid == Solid::Ground).map(|(_, point)| point.xz());
        let replaced = if let [CampusObject::Building(i)] = *selection.things() { Some(i) } else { None };
        let placed = lod_model.and_then(|lod_model| {
            notices.write_batch(Notice::warnings(&lod_model.source.warnings));
            let name = editor.scene.lend_model(&own.path, lod_model)?;
            // Never round the visitor.
            let spot = |across: f32| {
                aimed.filter(|at| at.distance(from) > across).unwrap_or(from + ahead * (5.0 + 1.5 * across))
            };
            editor.edit(|campus| campus.add_landmark(&name, replaced, spot))
        });
        match placed {
            Ok(thing) => {
                selection.set_things([thing]);
                if !planner.is_open() {
                    actions.trigger(Action::Plan);
                }
            }
            Err(error) => {
                _ = notices.write(Notice::failure(&format!("Could not place {}", own.path.display()), &error))
            }
        }
    }
}
