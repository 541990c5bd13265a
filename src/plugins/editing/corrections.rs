//! Corrections to the campus as it is, which are made in the same steps as a plan's edits.

use std::sync::Arc;

use bevy::prelude::*;
use image::RgbaImage;

use super::{EditSnapshot, Editor, Planner, Tool};
use crate::{
    campus::edit::CampusObject,
    formats::{style::Addition, table::Correction},
    plugins::{
        collision::{CollisionWorld, Solid},
        picking::seen_at,
        shared::{Action, Actions, Eye, Gesture, Notice, Pointer, Selection},
    },
};

/// What a panel asks for a mapped building.
#[derive(Message, Clone, Debug)]
pub enum CorrectionEdit {
    /// A run of changes to one `field` is one step to undo.
    Set {
        building: usize,
        correction: Box<Correction>,
        field: Option<String>,
    },
    /// See [`crate::io::scene::Scene::photograph_wall`].
    Photograph {
        building: usize,
        point: Vec2,
        photo: Arc<RgbaImage>,
        corners: [Vec2; 4],
    },
    RemovePhotos {
        building: usize,
    },
}

pub(super) fn correct(
    mut edits: MessageReader<CorrectionEdit>,
    mut editor: Editor,
    mut notices: MessageWriter<Notice>,
) {
    for edit in edits.read().cloned() {
        let Editor { scene, history } = &mut editor;
        let before = EditSnapshot::of(scene);
        let (outcome, field) = match edit {
            CorrectionEdit::Set { building, correction, field } => (scene.correct(building, *correction), field),
            CorrectionEdit::Photograph { building, point, photo, corners } => {
                (scene.photograph_wall(building, point, &photo, corners), None)
            }
            CorrectionEdit::RemovePhotos { building } => {
                scene.remove_wall_photos(building);
                (Ok(()), None)
            }
        };
        notices.write_batch(outcome.err().map(|error| Notice::failure("Not corrected", &error)));
        match field {
            Some(field) => history.record_run(before, scene, field),
            None => history.record(before, scene),
        }
    }
}

/// With the tool for additions in hand, a click on a mapped building adds one there.
pub(super) fn place_addition(
    (eye, editor): (Res<Eye>, Editor),
    mut pointer: ResMut<Pointer>,
    mut actions: ResMut<Actions>,
    mut planner: ResMut<Planner>,
    mut collision: CollisionWorld,
    mut selection: ResMut<Selection>,
    mut edits: MessageWriter<CorrectionEdit>,
    mut notices: MessageWriter<Notice>,
) {
    let Tool::Add(kind) = planner.tool() else { return };
    let (scene, size) = (&editor.scene, pointer.window_size);
    let clicks = pointer.gestures.extract_if(.., |gesture| matches!(gesture, Gesture::Click(_)));
    let clicked =
        clicks.filter_map(|gesture| if let Gesture::Click(pixel) = gesture { Some(pixel) } else { None }).last();
    let Some(pixel) = clicked.or(actions.take(Action::Pick).then_some(size / 2.0)) else { return };
    let is_built = |i: usize| scene.campus.mapped_buildings.get(i).is_some_and(|own| own.fitted_model.is_none());
    match seen_at(pixel, size, &eye, scene, &mut collision) {
        Some((Solid::Building(building), point)) if is_built(building) => {
            let mut correction = Box::new(scene.correction(building));
            if correction.additions.len() >= Addition::MOST {
                notices.write(Notice::news(format!("A building can have at most {} additions", Addition::MOST)));
                return;
            }
            let at = scene.campus.planned(scene.campus.carried(building, point.xz(), true));
            correction.additions.push(Addition { kind, at, width: None, height: None });
            edits.write(CorrectionEdit::Set { building, correction, field: None });
            planner.choose(Tool::Select);
            selection.set_things([CampusObject::Building(building)]);
        }
        _ => {
            _ = notices
                .write(Notice::news(format!("Click the wall or the roof of a mapped building to add the {kind}")))
        }
    }
}
