//! What a visitor does: cameras, tours, picking and editing. None of it needs a renderer or a window.

pub mod atlas;
pub mod cameras;
pub mod consequences;
pub mod editing;
pub mod files;
pub mod guide;
pub mod input;
pub mod job;
pub mod kiosk;
pub mod links;
pub mod loading;
pub mod page;
pub mod picking;
pub mod recovery;
mod ribbon;
pub mod selection;
pub mod sight;
pub mod sunlight;
pub mod tour;

use bevy::prelude::*;

use crate::{formats::{scene::Kind, settings::Settings}, plugins::shared::{ActiveScene, FrameSystems, showing}};

pub fn plugin(app: &mut App) {
    app.add_plugins((visiting, files::plugin, recovery::plugin, editing::from_files));
}

/// All that needs no files, and so can run in a web page.
pub fn visiting(app: &mut App) {
    use PlaySystems::*;
    app.init_resource::<UserSettings>().add_message::<Notice>().configure_sets(
        Update,
        (
            (Load, Read, Intercept.run_if(resource_exists::<ActiveScene>)).chain().in_set(FrameSystems::Input),
            (Tools, Pick, Edit, Follow, Plan).chain().in_set(FrameSystems::Edit).run_if(showing(Kind::Campus)),
            Files.after(Edit).before(Follow).in_set(FrameSystems::Edit),
            (Tour, Guide, Move, Look).chain().in_set(FrameSystems::Move).run_if(showing(Kind::Campus)),
        ),
    );
    app.add_plugins((
        input::plugin,
        loading::plugin,
        page::plugin,
        picking::plugin,
        editing::plugin,
        atlas::plugin,
        consequences::plugin,
        sunlight::plugin,
        tour::plugin,
        kiosk::plugin,
        guide::plugin,
        ribbon::plugin,
        cameras::plugin,
    ));
}

/// The order of play within a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlaySystems {
    /// A scene that has loaded takes the stage.
    Load,
    /// Events become actions and gestures.
    Read,
    /// Panels take the actions that are meant for them.
    Intercept,
    /// What panels asked for is done, and the planning tool in hand takes the clicks that are meant for it.
    Tools,
    Pick,
    /// The plan and the tours change.
    Edit,
    /// Saving, opening and quitting; after editing, so that a save has all that came before it in the frame.
    Files,
    /// Colliders, and whatever holds an index into the campus, catch up with it.
    Follow,
    /// Search, routes and tours catch up too, in the background.
    Plan,
    Tour,
    Guide,
    /// The visitor walks, flies or orbits.
    Move,
    /// The eye follows the visitor.
    Look,
}

/// The visitor's own settings.
#[derive(Resource, Clone, Default, Deref, DerefMut)]
pub struct UserSettings(pub Settings);

/// Something to tell the visitor.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    /// A failure stays until it is dismissed.
    pub failure: bool,
}

impl Notice {
    pub fn news(text: impl Into<String>) -> Self {
        Self { text: text.into(), failure: false }
    }

    /// As one message, since each replaces the one before.
    pub fn warnings(lines: &[String]) -> Option<Self> {
        const SHOWN: usize = 4;
        let more = (lines.len() > SHOWN).then(|| format!("and {} more", lines.len() - SHOWN));
        let shown: Vec<String> = lines.iter().take(SHOWN).cloned().chain(more).collect();
        (!shown.is_empty()).then(|| Self::news(shown.join("\n")))
    }

    pub fn failure(what: &str, error: &anyhow::Error) -> Self {
        Self { text: format!("{what}: {error:#}"), failure: true }
    }
}
