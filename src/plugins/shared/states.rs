//! What the visitor is doing, as Bevy states. Each is set by one plugin and may be read by all.

use bevy::{prelude::*, state::state::FreelyMutableState};

use super::FrameSystems;
use crate::formats::scene::Mode;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<CameraMode>().init_state::<TourState>().init_state::<EditMode>().init_state::<DragState>();
    app.add_systems(Update, (reset::<TourState>, reset::<EditMode>, reset::<DragState>).in_set(FrameSystems::Reset));
}

/// How the visitor moves. A tour sets it too, to the way in which it travels.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CameraMode {
    #[default]
    Walk,
    Fly,
    Overview,
}

impl From<Mode> for CameraMode {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Walk => Self::Walk,
            Mode::Fly => Self::Fly,
            Mode::Overview => Self::Overview,
        }
    }
}

/// Whether a tour has the camera.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TourState {
    #[default]
    Off,
    /// A tour has been asked for, and is still being routed.
    Waiting,
    Playing,
}

/// Whether the planning tools are open.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum EditMode {
    #[default]
    Visiting,
    /// They are open, and a click picks.
    Planning,
    /// A tool is in hand, and a click places a point.
    Drawing,
}

impl EditMode {
    pub(crate) fn is_planning(self) -> bool {
        self != Self::Visiting
    }
}

/// Whether something is being dragged. The campus then changes in every frame, so slow work waits.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum DragState {
    #[default]
    Idle,
    Dragging,
}

/// Makes the states that have been asked for the present ones, which Bevy does only between frames.
pub(crate) fn apply_states(world: &mut World) {
    world.run_schedule(StateTransition);
}

/// Asks for `state`, and runs no transition if that is the present one.
pub(crate) fn request_state<S: FreelyMutableState>(next: &mut NextState<S>, state: S) {
    next.set_if_neq(state);
}

fn reset<S: FreelyMutableState + Default>(mut next: ResMut<NextState<S>>) {
    request_state(&mut next, S::default());
}
