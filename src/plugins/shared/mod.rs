//! The words that all plugins share: the open scene, the eye, the order of a frame, and the states and messages
//! through which they meet. It is the one plugin that cannot be left out.

mod drawables;
mod eye;
mod input;
mod job;
mod language;
mod notices;
mod rendering;
mod scene;
mod schedule;
mod selection;
mod states;

use bevy::{prelude::*, state::app::StatesPlugin};
pub use drawables::*;
pub use eye::*;
pub use input::*;
pub(crate) use job::*;
pub use language::*;
pub use notices::*;
pub use scene::*;
pub(crate) use schedule::*;
pub use selection::*;
pub use states::*;

use crate::formats::settings::Settings;

/// Registers everything in this module.
pub struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Eye>().init_resource::<UserSettings>().add_plugins(StatesPlugin);
        app.add_plugins((
            schedule::plugin,
            rendering::plugin,
            scene::plugin,
            states::plugin,
            input::plugin,
            language::plugin,
            notices::plugin,
            selection::plugin,
        ));
    }
}

/// The visitor's own settings.
#[derive(Resource, Clone, Default, Deref, DerefMut)]
pub struct UserSettings(pub Settings);

/// Present on an unattended screen, where nothing can be changed.
#[derive(Resource, Default)]
pub struct Kiosk;

/// Present on a published site, whose visitors can plan, save and open nothing.
#[derive(Resource, Default)]
pub struct Published;
