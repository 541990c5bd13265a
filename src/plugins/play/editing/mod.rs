//! Changes to the plan and the tours, and taking them back.

mod commands;
mod dragging;
mod history;
mod landmarks;
mod planner;
mod stops;
mod tools;

use bevy::prelude::*;
pub use commands::PlanEdit;
pub use dragging::{Grip, Handles};
pub use history::*;
pub use planner::*;
pub use stops::*;

use super::{kiosk::Kiosk, loading::Loading};
use crate::plugins::{collision::Solids, shared::{ActiveScene, PlaySystems}};

pub fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .init_resource::<Grip>()
        .init_resource::<Planner>()
        .add_message::<PlanEdit>()
        .add_message::<TourEdit>()
        .add_systems(
            Update,
            (
                (commands::obey_panels, planner::obey_keys, tools::use_tool).chain().in_set(PlaySystems::Tools),
                (dragging::drag, commands::obey_keys, edit_tours).chain().in_set(PlaySystems::Edit),
            )
                .run_if(is_allowed),
        )
        .add_systems(Update, move_solids.in_set(PlaySystems::Follow).run_if(resource_exists_and_changed::<ActiveScene>));
}

/// The edits that begin with a file.
pub fn from_files(app: &mut App) {
    let systems = (landmarks::take_models, landmarks::place_models).chain().after(edit_tours);
    app.add_systems(Update, systems.in_set(PlaySystems::Edit).run_if(is_allowed));
}

/// An edit to a scene that is about to be replaced would be lost with no question.
fn is_allowed(kiosk: Option<Res<Kiosk>>, loading: Res<Loading>) -> bool {
    kiosk.is_none() && !loading.is_running()
}

fn move_solids(scene: Res<ActiveScene>, mut solids: ResMut<Solids>) {
    solids.follow(&scene.campus);
}
