//! The skins and animations of a GLB file.

use glam::{Affine3A, Mat4, Vec4};
use gltf::{
    accessor::{DataType, Dimensions},
    json::{Animation, Index, Root, Skin, animation as keys, validation::Checked::Valid},
};

use super::binary::{BinaryChunk, ViewUsage};
use crate::formats::model::{Channel, Interpolation, Model, Property};

/// The document must have its nodes already.
pub(crate) fn add<'a>(root: &mut Root, model: &'a Model, binary: &mut BinaryChunk<'a>) {
    for skin in &model.skins {
        let binds = skin.joints.iter().flat_map(|(_, bind)| Mat4::from(Affine3A::from_mat4(*bind)).to_cols_array());
        let inverse_bind_matrices =
            Some(binary.add(ViewUsage::Binds, DataType::F32, Dimensions::Mat4, binds.collect()));
        let joints = skin.joints.iter().map(|&(joint, _)| Index::new(joint as u32)).collect();
        root.push(Skin { joints, inverse_bind_matrices, skeleton: None, name: None, extensions: None, extras: None });
    }
    for clip in &model.clips {
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        for track in &clip.tracks {
            let (node, is_morphed) = (Index::new(track.node as u32), root.nodes[track.node].weights.is_some());
            for channel in track.channels.iter().filter(|channel| is_morphed || channel.property != Property::Weights) {
                let (path, sampler) = sampler(channel, binary);
                let target = keys::Target { node, path: Valid(path), extensions: None, extras: None };
                let sampler = Index::push(&mut samplers, sampler);
                channels.push(keys::Channel { sampler, target, extensions: None, extras: None });
            }
        }
        if !channels.is_empty() {
            root.push(Animation { name: Some(clip.name.clone()), channels, samplers, extensions: None, extras: None });
        }
    }
}

fn sampler<'a>(channel: &'a Channel, binary: &mut BinaryChunk<'a>) -> (keys::Property, keys::Sampler) {
    let Channel { property, interpolation, times, values } = channel;
    let (mut values, each) = (std::borrow::Cow::from(values), interpolation.values_per_key());
    let (path, dimensions) = match property {
        Property::Translation => (keys::Property::Translation, Dimensions::Vec3),
        Property::Scale => (keys::Property::Scale, Dimensions::Vec3),
        Property::Weights => (keys::Property::MorphTargetWeights, Dimensions::Scalar),
        Property::Rotation => {
            // Quantized rotations are not quite of unit length.
            for value in values.to_mut().as_chunks_mut().0.iter_mut().skip(each / 2).step_by(each) {
                *value = Vec4::from(*value).normalize_or(Vec4::W).into();
            }
            (keys::Property::Rotation, Dimensions::Vec4)
        }
    };
    // A spline needs two keys.
    let interpolation = if times.len() == 1 { Interpolation::Linear } else { *interpolation };
    if each > interpolation.values_per_key() {
        values = values[values.len() / 3..][..values.len() / 3].to_vec().into();
    }
    let input = binary.add_bounded::<1>(ViewUsage::Motion, times.into());
    let output = binary.add(ViewUsage::Motion, DataType::F32, dimensions, values);
    let interpolation = Valid(match interpolation {
        Interpolation::Step => keys::Interpolation::Step,
        Interpolation::Linear => keys::Interpolation::Linear,
        Interpolation::CubicSpline => keys::Interpolation::CubicSpline,
    });
    (path, keys::Sampler { input, output, interpolation, extensions: None, extras: None })
}
