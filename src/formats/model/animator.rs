//! Plays a model's animations and answers its sensors.

use std::sync::Arc;

use glam::Affine3A;

use super::{Clip, Model, NodeRole, vrml::Runtime};

/// The state of one model's motion. A model has glTF's clips or a VRML world, never both.
#[derive(Clone, Debug, Default)]
pub struct Animator {
    clips: Vec<Arc<Clip>>,
    /// The chosen clip, and the seconds into it.
    position: (usize, f32),
    /// What the model was last posed by.
    posed: Option<(usize, f32)>,
    world: Option<Runtime>,
    /// While the button is down, the viewpoint of the Anchor that it went down on, if any.
    press: Option<Option<usize>>,
    anchored: Option<usize>,
}

impl Animator {
    /// At time zero, with the first clip chosen.
    pub fn new(model: &Model) -> Self {
        Self { clips: model.clips.clone(), world: model.world.as_ref().map(Runtime::new), ..Self::default() }
    }

    /// Whether the model has anything to play.
    pub fn has_motion(&self) -> bool {
        self.world.is_some() || !self.clips.is_empty()
    }

    /// The name and seconds of each of glTF's animations.
    pub fn clips(&self) -> Vec<(String, f32)> {
        self.clips.iter().map(|clip| (clip.name.clone(), clip.seconds())).collect()
    }

    /// The chosen clip, and the seconds into it; with no clips, the seconds since the start.
    pub fn position(&self) -> (usize, f32) {
        self.world.as_ref().map_or(self.position, |world| (0, world.seconds() as f32))
    }

    /// Takes effect at the next [`Self::advance`].
    pub fn seek(&mut self, clip: usize, seconds: f32) {
        let seconds = duration(seconds);
        self.world.iter_mut().for_each(|world| world.seek(seconds.into()));
        if let Some(chosen) = self.clips.get(clip) {
            self.position = (clip, seconds.min(chosen.seconds()));
        }
    }

    /// Moves `model` on by `seconds`, as seen by `eye` in the model's coordinates. Tells whether it changed.
    pub fn advance(&mut self, model: &mut Model, seconds: f32, eye: Affine3A) -> bool {
        if let Some(world) = &mut self.world {
            return world.advance(model, duration(seconds).into(), eye);
        }
        let (chosen, time) = (self.position.0, self.position.1 + duration(seconds));
        let Some(clip) = self.clips.get(chosen) else { return false };
        let length = clip.seconds();
        self.position.1 = if time > length && length > 0.0 { time % length } else { time.min(length) };
        let before = self.posed.replace(self.position);
        if before == self.posed {
            return false;
        }
        if let Some((other, _)) = before.filter(|before| before.0 != chosen) {
            self.clips[other].release(&mut model.nodes);
        }
        clip.pose(&mut model.nodes, self.position.1);
        true
    }

    /// Whether a click on this node does anything.
    pub fn is_touchable(&self, model: &Model, node: usize) -> bool {
        self.under(model, Some(node)) != (None, Vec::new())
    }

    /// The node under the pointer, and whether the button is down. Takes effect at the next [`Self::advance`].
    pub fn point_at(&mut self, model: &Model, node: Option<usize>, pressed: bool) {
        let (anchor, sensors) = self.under(model, node);
        if pressed {
            self.press.get_or_insert(anchor);
        } else if self.press.take() == Some(anchor) {
            self.anchored = anchor.or(self.anchored);
        }
        if let Some(world) = &mut self.world {
            world.point_at(sensors, pressed);
        }
    }

    /// An Anchor's viewpoint, and TouchSensors. Only those of the lowest group that has either count.
    fn under(&self, model: &Model, node: Option<usize>) -> (Option<usize>, Vec<usize>) {
        let Some(node) = node.filter(|&node| node < model.nodes.len()) else { return (None, Vec::new()) };
        let groups = model.lineage(node).map(Some).chain([None]);
        let mut found = groups.map(|group| {
            let role = group.map(|group| &model.nodes[group].role);
            let anchor = if let Some(&NodeRole::Anchor(viewpoint)) = role { Some(viewpoint) } else { None };
            (anchor, self.world.as_ref().map_or_else(Vec::new, |world| world.touch_sensors(group)))
        });
        found.find(|(anchor, sensors)| anchor.is_some() || !sensors.is_empty()).unwrap_or_default()
    }

    /// The visitor has gone to this viewpoint.
    pub fn bind(&mut self, viewpoint: usize) {
        self.world.iter_mut().for_each(|world| world.bind(viewpoint));
    }

    /// A viewpoint that the model has sent the visitor to since this was last asked.
    pub fn take_viewpoint(&mut self) -> Option<usize> {
        let anchored = self.anchored.take().inspect(|&viewpoint| self.bind(viewpoint));
        self.world.as_mut().and_then(Runtime::take_viewpoint).or(anchored)
    }
}

/// Time never runs backwards, and a NaN would stay for ever.
fn duration(seconds: f32) -> f32 {
    if seconds > 0.0 { seconds.min(1e9) } else { 0.0 }
}
