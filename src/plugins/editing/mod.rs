//! Changes to the plan and the tours, and taking them back.

mod closures;
mod commands;
mod corrections;
mod dragging;
mod history;
mod landmarks;
mod moving;
mod places;
mod planner;
mod stops;
mod tools;

use bevy::prelude::*;
pub use closures::ClosureEdit;
pub use commands::PlanEdit;
pub use corrections::CorrectionEdit;
pub(crate) use dragging::Drag;
pub use dragging::{CornerHandle, Handles};
pub use history::*;
pub use places::PlaceEdit;
pub use planner::*;
pub use stops::*;

use crate::plugins::{
    loading::SceneLoad,
    shared::{DragState, EditMode, FrameSystems, Kiosk, PlaySystems, request_state, scene_scoped},
    visitor::Go,
};

/// Changes the plan and the tours, with undo, and sets the [`EditMode`] and the [`DragState`].
pub struct EditingPlugin;

impl Plugin for EditingPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((scene_scoped::<History>, scene_scoped::<Drag>, scene_scoped::<Planner>))
            .add_message::<Go>()
            .add_message::<PlanEdit>()
            .add_message::<TourEdit>()
            .add_message::<ClosureEdit>()
            .add_message::<PlaceEdit>()
            .add_message::<PlanOpened>();
        let tools = (
            commands::obey_panels,
            moving::begin_or_finish,
            planner::obey_keys,
            closures::pick_closure,
            places::pick_place,
            tools::use_tool,
            closures::edit_closure,
            places::edit_place,
        )
            .chain()
            .run_if(is_allowed);
        let changes = (dragging::drag_things, commands::obey_keys, edit_tours).chain().run_if(is_allowed);
        app.add_systems(
            Update,
            (
                (tools, publish_states.after(corrections::correct)).chain().in_set(PlaySystems::Tools),
                (changes, publish_states).chain().in_set(PlaySystems::Change),
                history::begin_afresh.in_set(FrameSystems::Announce),
            ),
        );
    }
}

/// Makes landmarks of the models that are dropped on the campus, and of the buildings that staff correct. A web page,
/// which has no readers, leaves it out.
pub struct LandmarkImportPlugin;

impl Plugin for LandmarkImportPlugin {
    fn build(&self, app: &mut App) {
        let correcting = (corrections::place_addition, corrections::correct).chain().after(places::edit_place);
        let systems = (landmarks::take_models, landmarks::place_models).chain().after(edit_tours);
        app.add_message::<CorrectionEdit>().add_systems(
            Update,
            (systems.in_set(PlaySystems::Change), correcting.in_set(PlaySystems::Tools))
                .run_if(is_allowed.and_then(resource_exists::<History>)),
        );
    }
}

fn publish_states(
    planner: Res<Planner>,
    drag: Res<Drag>,
    mut editing: ResMut<NextState<EditMode>>,
    mut dragging: ResMut<NextState<DragState>>,
) {
    let mode = match planner.tool() {
        _ if !planner.is_open() => EditMode::Visiting,
        Tool::Select => EditMode::Planning,
        _ => EditMode::Drawing,
    };
    request_state(&mut editing, mode);
    request_state(&mut dragging, if drag.is_holding() { DragState::Dragging } else { DragState::Idle });
}

/// An edit to a scene that is about to be replaced would be lost with no question.
fn is_allowed(kiosk: Option<Res<Kiosk>>, loads: Query<(), With<SceneLoad>>) -> bool {
    kiosk.is_none() && loads.is_empty()
}
