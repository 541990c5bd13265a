//! Plays a model's animations and answers its sensors.

use glam::Affine3A;

use super::Model;

/// The state of one model's motion.
#[derive(Clone, Debug, Default)]
pub struct Player {}

impl Player {
    /// At time zero, with the first clip chosen.
    pub fn new(_model: &Model) -> Self {
        Self {}
    }

    /// Whether the model has anything to play.
    pub fn has_motion(&self) -> bool {
        false
    }

    /// The name and seconds of each of glTF's animations.
    pub fn clips(&self) -> Vec<(String, f32)> {
        Vec::new()
    }

    /// The chosen clip, and the seconds into it; with no clips, the seconds since the start.
    pub fn position(&self) -> (usize, f32) {
        (0, 0.0)
    }

    /// Takes effect at the next [`Self::advance`].
    pub fn seek(&mut self, _clip: usize, _seconds: f32) {}

    /// Moves `model` on by `seconds`, as seen by `eye` in the model's coordinates. Tells whether it changed.
    pub fn advance(&mut self, _model: &mut Model, _seconds: f32, _eye: Affine3A) -> bool {
        false
    }

    /// Whether a click on this node does anything.
    pub fn is_touchable(&self, _model: &Model, _node: usize) -> bool {
        false
    }

    /// The node under the pointer, and whether the button is down. Takes effect at the next [`Self::advance`].
    pub fn point_at(&mut self, _model: &Model, _node: Option<usize>, _pressed: bool) {}

    /// The visitor has gone to this viewpoint.
    pub fn bind(&mut self, _viewpoint: usize) {}

    /// A viewpoint that the model has sent the visitor to since this was last asked.
    pub fn take_viewpoint(&mut self) -> Option<usize> {
        None
    }
}
