//! The visitor's settings, which the page keeps in the browser between visits.

use bevy::prelude::*;

use super::{FromPage, ToPage};
use crate::{formats::settings::Settings, plugins::shared::UserSettings};

/// Nothing is stored until the visitor changes something.
pub(super) fn keep_settings(
    mut heard: MessageReader<FromPage>,
    mut settings: ResMut<UserSettings>,
    mut page: MessageWriter<ToPage>,
    mut known: Local<Option<Settings>>,
) {
    for message in heard.read() {
        if let FromPage::Remembered(text) = message
            && let Some(stored) = Settings::from_json(text)
        {
            // The browser's own wish for less motion holds whatever was stored.
            settings.0 = Settings { reduced_motion: stored.reduced_motion || settings.reduced_motion, ..stored };
            *known = None;
        }
    }
    if settings.is_changed() && known.replace(settings.0.clone()).is_some_and(|known| known != settings.0) {
        page.write_batch(serde_json::to_string(&settings.0).ok().map(ToPage::Remember));
    }
}
