//! Keyframe animations, as glTF has them.

use glam::{Affine3A, DVec3, Quat, Vec3};

use super::Node;

/// One keyframe animation of a model.
#[derive(Clone, Debug, Default)]
pub struct Clip {
    pub(crate) name: String,
    pub(crate) tracks: Vec<Track>,
}

/// All that a clip does to one node.
#[derive(Clone, Debug)]
pub struct Track {
    pub(crate) node: usize,
    pub(crate) rest: NodePose,
    pub(crate) channels: Vec<Channel>,
}

/// A node's transform and morph weights at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NodePose {
    pub(crate) scale: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) translation: Vec3,
    pub(crate) weights: Vec<f32>,
}

/// The keyframes of one property of a node.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Channel {
    pub(crate) property: Property,
    pub(crate) interpolation: Interpolation,
    /// Seconds, rising; never empty.
    pub(crate) times: Vec<f32>,
    /// As many numbers for each time as the property has; a spline has them thrice: tangent in, value, tangent out.
    pub(crate) values: Vec<f32>,
}

/// What a channel animates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

/// How a value changes between keyframes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Interpolation {
    Step,
    #[default]
    Linear,
    CubicSpline,
}

impl Clip {
    pub(crate) fn seconds(&self) -> f32 {
        let channels = self.tracks.iter().flat_map(|track| &track.channels);
        channels.filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max)
    }

    /// Puts the nodes that it moves as they are at this time.
    pub(crate) fn pose(&self, nodes: &mut [Node], seconds: f32) {
        for track in &self.tracks {
            let mut node_pose = track.rest.clone();
            track.channels.iter().for_each(|channel| node_pose.set(channel.property, &channel.sample(seconds)));
            node_pose.apply(&mut nodes[track.node]);
        }
    }

    /// Puts them back as the file has them.
    pub(crate) fn release(&self, nodes: &mut [Node]) {
        self.tracks.iter().for_each(|track| track.rest.clone().apply(&mut nodes[track.node]));
    }
}

impl Default for NodePose {
    fn default() -> Self {
        Self { scale: Vec3::ONE, rotation: Quat::IDENTITY, translation: Vec3::ZERO, weights: Vec::new() }
    }
}

impl NodePose {
    pub(super) fn set(&mut self, property: Property, value: &[f32]) {
        match property {
            Property::Translation => self.translation = Vec3::from_slice(value),
            Property::Rotation => self.rotation = unit(value),
            Property::Scale => self.scale = Vec3::from_slice(value),
            Property::Weights => self.weights = value.to_vec(),
        }
    }

    fn apply(self, node: &mut Node) {
        node.place = Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation);
        node.weights = self.weights;
    }
}

impl Track {
    /// For when the zero of the node's parent has moved to `origin`.
    pub(super) fn measure_from(&mut self, origin: DVec3) {
        for channel in self.channels.iter_mut().filter(|channel| channel.property == Property::Translation) {
            let each = channel.interpolation.values_per_key();
            for value in channel.values.as_chunks_mut().0.iter_mut().skip(each / 2).step_by(each) {
                *value = (Vec3::from_array(*value).as_dvec3() - origin).as_vec3().to_array();
            }
        }
    }
}

impl Interpolation {
    pub(crate) fn values_per_key(self) -> usize {
        if self == Self::CubicSpline { 3 } else { 1 }
    }
}

impl Channel {
    fn sample(&self, seconds: f32) -> Vec<f32> {
        let each = self.interpolation.values_per_key();
        let width = self.values.len() / self.times.len() / each;
        let numbers = |key: usize, nth: usize| &self.values[(key * each + nth) * width..][..width];
        let next = self.times.partition_point(|&time| time <= seconds);
        let from = numbers(next.saturating_sub(1), each / 2);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return from.to_vec();
        }
        let (to, span) = (numbers(next, each / 2), self.times[next] - self.times[next - 1]);
        let t = (seconds - self.times[next - 1]) / span;
        if self.interpolation == Interpolation::CubicSpline {
            let (leaving, arriving) = (numbers(next - 1, 2), numbers(next, 0));
            let (eased, bend) = (t * t * (3.0 - 2.0 * t), span * t * (t - 1.0));
            let hermite =
                |i: usize| from[i] + (to[i] - from[i]) * eased + bend * ((t - 1.0) * leaving[i] + t * arriving[i]);
            (0..width).map(hermite).collect()
        } else if self.property == Property::Rotation {
            unit(from).slerp(unit(to), t).to_array().into()
        } else {
            from.iter().zip(to).map(|(from, to)| from + (to - from) * t).collect()
        }
    }
}

fn unit(rotation: &[f32]) -> Quat {
    Quat::from_vec4(glam::Vec4::from_slice(rotation).normalize_or(glam::Vec4::W))
}
