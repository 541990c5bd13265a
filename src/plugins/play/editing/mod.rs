//! Changes to the plan and the tours, and taking them back.

mod history;
mod moving;
mod stops;

use bevy::prelude::*;
pub use history::*;
pub use moving::*;
pub use stops::*;

use super::{PlaySystems, kiosk::Kiosk};
use crate::plugins::{collision::Solids, stage::Stage};

pub fn plugin(app: &mut App) {
    app.init_resource::<History>().init_resource::<Grip>().add_message::<TourEdit>().add_systems(
        Update,
        (drag, edit_by_keys, edit_tours, move_solids.run_if(resource_exists_and_changed::<Stage>))
            .chain()
            .in_set(PlaySystems::Edit)
            .run_if(not(resource_exists::<Kiosk>)),
    );
}

fn move_solids(stage: Res<Stage>, mut solids: ResMut<Solids>) {
    solids.follow(&stage.campus);
}
