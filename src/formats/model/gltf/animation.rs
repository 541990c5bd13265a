//! glTF's skins and animations.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use glam::Mat4;
use gltf::json::{
    self, animation as keys,
    validation::Checked::{Invalid, Valid},
};

use super::{
    buffers::GltfFile,
    document::entry,
    lenient::NO_INDEX,
    nodes::{NodeReader, node_pose},
};
use crate::formats::model::{
    Channel, Clip, Interpolation, NodePose, Property, Skin, Track,
    limits::{MAX_KEY_NUMBERS, at_most},
};

/// None if a joint is not in the scene.
pub(crate) fn skin(json: &json::Skin, graph: &NodeReader, file: &GltfFile) -> Result<Option<Skin>> {
    let binds = json.inverse_bind_matrices.map(|index| file.accessor(index)).transpose()?;
    let is_whole = binds.as_ref().is_none_or(|binds| binds.width == 16 && binds.count >= json.joints.len());
    ensure!(is_whole, "it needs an inverse bind matrix for each of its {} joints", json.joints.len());
    let joints = json.joints.iter().enumerate().map(|(nth, &joint)| {
        let bind = binds.as_ref().map_or(Mat4::IDENTITY, |binds| Mat4::from_cols_array(&binds.tamed(nth)));
        Some(((*graph.indices.get(joint.value())?)?, bind))
    });
    Ok(joints.collect::<Option<Vec<_>>>().filter(|joints| !joints.is_empty()).map(|joints| Skin { joints }))
}

/// `numbers` counts those of all the clips so far.
pub(crate) fn clip(
    json: &json::Animation,
    nth: usize,
    graph: &NodeReader,
    file: &GltfFile,
    numbers: &mut usize,
) -> Result<Clip> {
    let mut tracks = BTreeMap::new();
    for keys::Channel { sampler, target, .. } in json.channels.iter().filter(|it| it.target.node.value() != NO_INDEX) {
        entry(&file.root.nodes, "nodes", target.node)?;
        let Some(node) = graph.indices[target.node.value()] else { continue };
        let weights = &graph.model.nodes[node].weights;
        let (property, width) = match target.path {
            Valid(keys::Property::Translation) => (Property::Translation, 3),
            Valid(keys::Property::Rotation) => (Property::Rotation, 4),
            Valid(keys::Property::Scale) => (Property::Scale, 3),
            Valid(keys::Property::MorphTargetWeights) if !weights.is_empty() => (Property::Weights, weights.len()),
            _ => continue,
        };
        let &keys::Sampler { input, output, interpolation, .. } = entry(&json.samplers, "samplers", *sampler)?;
        let interpolation = match interpolation {
            Valid(keys::Interpolation::Step) => Interpolation::Step,
            Valid(keys::Interpolation::Linear) => Interpolation::Linear,
            Valid(keys::Interpolation::CubicSpline) => Interpolation::CubicSpline,
            Invalid => {
                bail!("samplers[{sampler}] has an `interpolation` that is not one of {:?}", keys::VALID_INTERPOLATIONS)
            }
        };
        let (times, values) = (file.accessor(input)?, file.accessor(output)?);
        let each = width * interpolation.values_per_key();
        ensure!(
            times.width == 1 && values.width <= 4 && times.count.checked_mul(each) == Some(values.count * values.width),
            "samplers[{sampler}] does not have {each} numbers for each of its {} times",
            times.count
        );
        *numbers += times.count * (1 + each) + weights.len();
        at_most(*numbers, MAX_KEY_NUMBERS, "numbers in animations")?;
        let mut channel = Channel { property, interpolation, times: times.numbers(), values: values.numbers() };
        // Exporters make a jump with two keys at one time.
        let mut last = 0_f32.next_down();
        for time in &mut channel.times {
            last = time.max(last.next_up());
            *time = last + 0.0;
        }
        let mut animate = |node, rest, channel: Channel| {
            let track = tracks.entry(node).or_insert(Track { node, rest, channels: Vec::new() });
            track.channels.retain(|other| other.property != property);
            track.channels.push(channel);
        };
        if channel.times.is_empty() {
            continue;
        }
        if let Some(&child) = graph.unskinned.get(&node).filter(|_| property == Property::Weights) {
            animate(child, NodePose { weights: weights.clone(), ..NodePose::default() }, channel.clone());
        }
        animate(node, node_pose(&graph.transforms[target.node.value()], weights), channel);
    }
    let name = json.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("Animation {}", nth + 1));
    Ok(Clip { name, tracks: tracks.into_values().collect() })
}
