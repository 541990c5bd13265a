//! What has been picked.

use bevy::prelude::*;

use super::scene_scoped;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(scene_scoped::<Highlights>);
}

/// The buildings that are drawn tinted, by their indices.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Highlights {
    pub hovered: Option<usize>,
    pub selected: Vec<usize>,
}

impl Highlights {
    /// 2 for a building that is selected, 1 for one under the pointer, and else 0.
    pub fn of(&self, building: usize) -> u32 {
        if self.selected.contains(&building) { 2 } else { u32::from(self.hovered == Some(building)) }
    }
}
