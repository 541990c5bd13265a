//! A point of view in a scene that has no map.

use anyhow::{Result, ensure};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::formats::document::{Document, KeyPath};

/// A camera, given by its position and the point that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a view, such as { from = [8, 3, 8], to = [0, 1, 0] }")]
pub(crate) struct LookAt {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
}

impl LookAt {
    pub(super) fn check(&self, key: KeyPath, document: &Document) -> Result<()> {
        let farthest = self.from.abs().max(self.to.abs()).max_element();
        document.within(key, farthest, 0.0..=5000.0, "metres")?;
        let apart = self.from.distance(self.to) >= 0.01;
        ensure!(apart, document.mistake(key, "this view has no direction", "move `to` away from `from`"));
        Ok(())
    }
}
