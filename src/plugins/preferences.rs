//! The visitor's settings, kept between runs.

use bevy::prelude::*;

use crate::{
    io::settings,
    plugins::shared::{Kiosk, Notice, UserSettings},
};

/// Seconds without a further change before one is written, so that a slider's drag makes one write.
const SETTLE: f32 = 0.5;

/// Reads the [`UserSettings`] at the start, and writes them when they change.
pub(crate) struct PreferencesPlugin;

impl Plugin for PreferencesPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Startup, recall).add_systems(Last, remember.run_if(not(resource_exists::<Kiosk>)));
    }
}

fn recall(mut settings: ResMut<UserSettings>, mut notices: MessageWriter<Notice>) {
    match settings::load() {
        Ok(stored) => settings.0 = stored,
        Err(error) => _ = notices.write(Notice::failure("Using the default settings", &error)),
    }
}

fn remember(
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    exits: MessageReader<AppExit>,
    mut notices: MessageWriter<Notice>,
    mut last: Local<Option<UserSettings>>,
    mut due: Local<Option<f32>>,
) {
    if settings.is_changed() && last.replace(settings.clone()).is_some_and(|last| last.0 != settings.0) {
        *due = Some(time.elapsed_secs() + SETTLE);
    }
    if due.take_if(|due| *due <= time.elapsed_secs() || !exits.is_empty()).is_some()
        && let Err(error) = settings::save(&settings)
    {
        notices.write(Notice::failure("These settings last until you quit", &error));
    }
}
