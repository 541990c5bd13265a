//! The words that all plugins share: the open scene, the eye, the order of a frame, and the states and messages
//! through which they meet. It holds no behaviour of the game, and is the one plugin that cannot be left out.

mod drawables;
mod eye;
mod job;
mod notices;
mod scene;
mod schedule;
mod selection;

use bevy::prelude::*;
pub use drawables::*;
pub use eye::*;
pub use job::*;
pub use notices::*;
pub use scene::*;
pub use schedule::*;
pub use selection::*;

use crate::formats::settings::Settings;

/// Registers everything in this module.
pub struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Eye>().init_resource::<UserSettings>();
        app.add_plugins((schedule::plugin, scene::plugin, notices::plugin, selection::plugin));
    }
}

/// The visitor's own settings.
#[derive(Resource, Clone, Default, Deref, DerefMut)]
pub struct UserSettings(pub Settings);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
pub enum Quality {
    Low,
    High,
}
