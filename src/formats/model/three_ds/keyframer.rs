//! The part of a 3DS file that gives its objects a hierarchy, instances and motion.

use std::f32::consts::{FRAC_PI_2, TAU};

use anyhow::{Result, ensure};
use glam::{DAffine3, Quat, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::chunks::Chunk;
use crate::formats::model::{
    Channel, Interpolation, NodePose, Property,
    limits::{MAX_NODES, at_most},
};

const FRAMES_A_SECOND: f32 = 30.0;
const MOST_KEYS: usize = 1_000_000;
const NO_PARENT: u16 = u16::MAX;

/// An instance of an object in the hierarchy, with its animation.
pub(crate) struct KeyframerNode {
    id: u16,
    parent_id: u16,
    /// Among the keyframer nodes, once they are in order.
    pub(crate) parent: Option<usize>,
    /// None for a dummy, a camera or a light, which can still be a parent.
    pub(crate) object: Option<String>,
    pub(crate) name: String,
    pub(crate) pivot: Vec3,
    /// At the first key; None without any.
    pub(crate) rest: Option<NodePose>,
    /// Those with more than one key.
    pub(crate) channels: Vec<Channel>,
}

/// Each parent comes before its children.
pub(crate) fn read(mut chunk: Chunk) -> Result<Vec<KeyframerNode>> {
    let mut keyframer_nodes = Vec::new();
    while let Some(inner) = chunk.child()? {
        if (0xb001..=0xb007).contains(&inner.id) {
            keyframer_nodes.push(KeyframerNode::read(inner, keyframer_nodes.len() as u16)?);
            at_most(keyframer_nodes.len(), MAX_NODES, "nodes")?;
        }
    }
    let by_id = FxHashMap::from_iter(keyframer_nodes.iter().enumerate().rev().map(|(index, keyed)| (keyed.id, index)));
    let (mut children, mut waiting) = (vec![Vec::new(); keyframer_nodes.len()], Vec::new());
    for (index, keyed) in keyframer_nodes.iter().enumerate().rev() {
        match by_id.get(&keyed.parent_id).filter(|&&parent| keyed.parent_id != NO_PARENT && parent != index) {
            Some(&parent) => children[parent].push(index),
            None => waiting.push((index, None)),
        }
    }
    let (mut unplaced, mut ordered) = (Vec::from_iter(keyframer_nodes.into_iter().map(Some)), Vec::new());
    while let Some((index, parent)) = waiting.pop() {
        waiting.extend(children[index].iter().map(|&child| (child, Some(ordered.len()))));
        ordered.extend(unplaced[index].take().map(|keyed| KeyframerNode { parent, ..keyed }));
    }
    ensure!(ordered.len() == unplaced.len(), "some objects are their own ancestors; the file is damaged");
    Ok(ordered)
}

impl KeyframerNode {
    /// A file that gives no ids numbers its keyframer nodes in order.
    fn read(mut chunk: Chunk, id: u16) -> Result<Self> {
        let (name, channels) = (String::new(), Vec::new());
        let mut keyed = Self {
            id,
            parent_id: NO_PARENT,
            parent: None,
            object: None,
            name,
            pivot: Vec3::ZERO,
            rest: None,
            channels,
        };
        let mut instance = String::new();
        while let Some(mut inner) = chunk.child()? {
            match inner.id {
                0xb030 => keyed.id = inner.u16()?,
                0xb010 => (keyed.name, _, keyed.parent_id) = (inner.name()?, inner.u32()?, inner.u16()?),
                0xb011 => instance = inner.name()?,
                0xb013 => keyed.pivot = inner.vector()?,
                0xb020 => keyed.add_track(Property::Translation, inner)?,
                0xb021 => keyed.add_track(Property::Rotation, inner)?,
                0xb022 => keyed.add_track(Property::Scale, inner)?,
                _ => {}
            }
        }
        if keyed.name == "$$$DUMMY" {
            keyed.name = instance;
        } else if chunk.id == 0xb002 {
            keyed.object = Some(keyed.name.clone());
            if !instance.is_empty() {
                keyed.name = format!("{}.{instance}", keyed.name);
            }
        }
        Ok(keyed)
    }

    fn add_track(&mut self, property: Property, mut chunk: Chunk) -> Result<()> {
        let mut channel =
            Channel { property, interpolation: Interpolation::Linear, times: Vec::new(), values: Vec::new() };
        let (_flags, count) = (chunk.array::<10>()?, chunk.u32()?);
        at_most(count as usize, MOST_KEYS, "keys in one track")?;
        let mut rotation = Quat::IDENTITY;
        for _ in 0..count {
            let time = chunk.u32()?.cast_signed().max(0) as f32 / FRAMES_A_SECOND;
            // Tension, continuity, bias and easing are there if their bits say so.
            (0..(chunk.u16()? & 0x1f).count_ones()).try_for_each(|_| chunk.f32().map(drop))?;
            match property {
                Property::Rotation => {
                    // Each key turns on from the one before, clockwise, and may go more than half way round.
                    let (angle, axis) = (-chunk.f32()?, chunk.triple()?);
                    let axis = Vec3::new(axis.x, axis.z, -axis.y).try_normalize();
                    let (before, from) = (channel.times.last().copied(), rotation);
                    let steps = before.map_or(1.0, |_| (angle.abs().min(4.0 * TAU) / FRAC_PI_2).ceil().max(1.0));
                    for share in (1..=steps as u32).map(|step| step as f32 / steps) {
                        rotation =
                            axis.map_or(from, |axis| (Quat::from_axis_angle(axis, angle * share) * from).normalize());
                        push(
                            &mut channel,
                            before.map_or(time, |before| before + (time - before) * share),
                            &rotation.to_array(),
                        );
                    }
                }
                Property::Scale => {
                    let scale = chunk.triple()?.xzy().map(|scale| if scale == 0.0 { 1.0 } else { scale });
                    push(&mut channel, time, &scale.to_array());
                }
                _ => push(&mut channel, time, &chunk.vector()?.to_array()),
            }
        }
        if count > 0 {
            self.rest.get_or_insert_default().set(property, &channel.values);
        }
        self.channels.retain(|other| other.property != property);
        self.channels.extend((channel.times.len() > 1).then_some(channel));
        Ok(())
    }

    pub(crate) fn place(&self) -> Option<DAffine3> {
        let NodePose { scale, rotation, translation, .. } = self.rest.as_ref()?;
        let rotation = rotation.as_dquat().normalize();
        Some(DAffine3::from_scale_rotation_translation(scale.as_dvec3(), rotation, translation.as_dvec3()))
    }
}

/// A key that is not later than the last is dropped.
fn push(channel: &mut Channel, time: f32, value: &[f32]) {
    if channel.times.last().is_none_or(|&last| last < time) {
        channel.times.push(time);
        channel.values.extend(value);
    }
}
