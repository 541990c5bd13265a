//! The language that the visitor reads.

use bevy::prelude::*;

use crate::formats::language::Language;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<VisitorLanguage>();
}

/// The language of everything that the visitor is shown. It counts as changed only when it is another.
#[derive(Resource, Clone, Default, Deref)]
pub struct VisitorLanguage(pub Language);
