//! The language that the visitor reads.

use bevy::prelude::*;

use super::{ActiveScene, FrameSystems, UserSettings};
use crate::formats::language::{Language, Languages};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<VisitorLanguage>()
        .init_resource::<PreferredLanguages>()
        .add_systems(Update, negotiate.after(FrameSystems::Load).before(FrameSystems::Reset));
}

/// The language of everything that the visitor is shown. It counts as changed only when it is another.
/// To change it, set the `language` of the [`UserSettings`].
#[derive(Resource, Clone, Default, Deref)]
pub struct VisitorLanguage(pub Language);

/// The locales that the browser or the system asks for, best first.
#[derive(Resource, Clone, Default)]
pub struct PreferredLanguages(pub Vec<String>);

fn negotiate(
    settings: Res<UserSettings>,
    preferred: Res<PreferredLanguages>,
    scene: Option<Res<ActiveScene>>,
    mut language: ResMut<VisitorLanguage>,
    mut last: Local<(Vec<String>, Languages)>,
) {
    let (wanted, built_in) = (|| settings.language.iter().chain(&preferred.0), Languages::default());
    let offered = scene.as_ref().map_or(&built_in, |scene| &scene.languages);
    if !wanted().eq(&last.0) || *offered != last.1 {
        *last = (wanted().cloned().collect(), offered.clone());
        language.0 = if last.0.is_empty() { offered.usual() } else { offered.negotiate(&last.0) };
    }
}
