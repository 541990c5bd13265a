//! glTF's skins and animations.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use glam::Mat4;

use super::{
    buffers::Buffers,
    schema::{self, entry},
    tree::{Tree, node_pose},
};
use crate::formats::model::{
    Channel, Clip, Property, Skin, Track,
    limits::{MAX_KEY_NUMBERS, at_most},
};

/// None if a joint is not in the scene.
pub fn skin(json: &schema::Skin, tree: &Tree, buffers: &Buffers) -> Result<Option<Skin>> {
    let binds = json.inverse_bind_matrices.map(|index| buffers.accessor(index)).transpose()?;
    let is_whole = binds.as_ref().is_none_or(|binds| binds.width == 16 && binds.count >= json.joints.len());
    ensure!(is_whole, "it needs an inverse bind matrix for each of its {} joints", json.joints.len());
    let joints = json.joints.iter().enumerate().map(|(nth, &joint)| {
        let bind = binds.as_ref().map_or(Mat4::IDENTITY, |binds| Mat4::from_cols_array(&binds.tamed(nth)));
        Some(((*tree.indices.get(joint)?)?, bind))
    });
    Ok(joints.collect::<Option<Vec<_>>>().filter(|joints| !joints.is_empty()).map(|joints| Skin { joints }))
}

/// `numbers` counts those of all the clips so far.
pub fn clip(json: &schema::Animation, nth: usize, tree: &Tree, buffers: &Buffers, numbers: &mut usize) -> Result<Clip> {
    let mut tracks = BTreeMap::new();
    for schema::Channel { sampler, target } in &json.channels {
        let Some(index) = target.node else { continue };
        let Some(node) = *entry(&tree.indices, "nodes", index)? else { continue };
        let weights = &tree.model.nodes[node].weights;
        let (property, width) = match &*target.path {
            "translation" => (Property::Translation, 3),
            "rotation" => (Property::Rotation, 4),
            "scale" => (Property::Scale, 3),
            "weights" if !weights.is_empty() => (Property::Weights, weights.len()),
            _ => continue,
        };
        let &schema::Keys { input, output, interpolation } = entry(&json.samplers, "samplers", *sampler)?;
        let (times, values) = (buffers.accessor(input)?, buffers.accessor(output)?);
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
        if !channel.times.is_empty() {
            let rest = || node_pose(&buffers.root.nodes[index], weights);
            let track = tracks.entry(node).or_insert_with(|| Track { node, rest: rest(), channels: Vec::new() });
            track.channels.retain(|other| other.property != property);
            track.channels.push(channel);
        }
    }
    let name = json.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("Animation {}", nth + 1));
    Ok(Clip { name, tracks: tracks.into_values().collect() })
}
