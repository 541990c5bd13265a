//! The order of a frame.

use bevy::prelude::*;

use super::{ActiveScene, SceneOpened, apply_states, showing};
use crate::formats::scene::Kind;

pub(super) fn plugin(app: &mut App) {
    use FrameSystems::*;
    use PlaySystems::*;
    app.configure_sets(Update, (Load, Reset, SetUp, Input, Edit, Announce, React, Move, Animate, Draw).chain())
        .configure_sets(Update, Reset.run_if(on_message::<SceneOpened>))
        .configure_sets(Update, (SetUp, Announce, React, Move, Animate).run_if(resource_exists::<ActiveScene>))
        .configure_sets(
            Update,
            (
                (Read, (Link, Kiosk, Intercept).chain().run_if(resource_exists::<ActiveScene>)).chain().in_set(Input),
                (Tools, Pick, Change).chain().in_set(Edit).run_if(showing(Kind::Campus)),
                Files.after(Change).in_set(Edit),
                (Follow, Analyse).chain().in_set(React).run_if(showing(Kind::Campus)),
                (Tour, Guide, Travel, Steer, Look, Hover, Report).chain().in_set(Move).run_if(showing(Kind::Campus)),
            ),
        );
    // A state that one step sets holds for the very next, and not only from the next frame on.
    app.add_systems(
        Update,
        (
            apply_states.after(SetUp).before(Input),
            apply_states.after(Link).before(Kiosk).in_set(Input),
            apply_states.after(Tools).before(Pick).in_set(Edit),
            apply_states.after(Change).before(Files).in_set(Edit),
            apply_states.after(Tour).before(Guide).in_set(Move),
            apply_states.after(Travel).before(Steer).in_set(Move),
        ),
    );
}

/// The stages of every frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FrameSystems {
    /// A scene that has loaded is opened.
    Load,
    /// Only then: what was known of the last scene is forgotten.
    Reset,
    /// A scene that has just opened spawns what it needs.
    SetUp,
    /// Keys and the pointer become intentions.
    Input,
    /// The scene changes.
    Edit,
    /// [`super::CampusEdited`] is sent.
    Announce,
    /// Whatever derives from the campus catches up with it.
    React,
    /// The eye moves.
    Move,
    /// Joints and bodies move; after the eye, so that a single frame is right for where it is taken from.
    Animate,
    /// The picture follows.
    Draw,
}

/// The steps of a visit within those stages, in order. From `Tools` on, only `Files` runs in an extra scene.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PlaySystems {
    /// Window events become actions and gestures.
    Read,
    /// A web page's link is followed.
    Link,
    /// A kiosk that has been left alone returns to its tour.
    Kiosk,
    /// Panels take the actions that are meant for them.
    Intercept,
    /// What panels asked for is done, and the planning tool in hand takes the clicks that are meant for it.
    Tools,
    Pick,
    /// The plan and the tours change.
    Change,
    /// Saving, opening and quitting; after editing, so that a save has all that came before it in the frame.
    Files,
    /// Whatever holds an index into the campus catches up with it.
    Follow,
    /// Search, routes, tours and reports catch up too, in the background.
    Analyse,
    /// A tour has the camera.
    Tour,
    /// A route is found and followed.
    Guide,
    /// The visitor is put somewhere else.
    Travel,
    /// The visitor walks, flies or orbits.
    Steer,
    /// The eye follows the visitor.
    Look,
    /// What now lies under the pointer is lit.
    Hover,
    /// A web page is told where the visitor is.
    Report,
}
