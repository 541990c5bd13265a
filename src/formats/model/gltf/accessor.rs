//! Typed lists of numbers, whether plain, quantized, sparse or packed by Draco.
//!
//! The crate's iterators know nothing of Draco and meshopt, and cannot pick the few vertices that a primitive uses.

use std::{borrow::Cow, collections::BTreeMap};

use anyhow::{Context, Result, anyhow, bail, ensure};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use gltf::{
    Semantic,
    accessor::{DataType, Dimensions, Item},
    json::{
        self, Index,
        validation::Checked::{self, Valid},
    },
};
use serde::Deserialize;

use super::{
    buffers::{GltfFile, size},
    document::entry,
};
use crate::formats::{
    guard::guarded,
    model::limits::{MAX_COORDINATE, MAX_TRIANGLES, MAX_VERTICES, at_most},
};

/// A few bytes of a file can ask for any number of them.
const MOST_ZEROS: usize = 4_000_000;

/// What `KHR_draco_mesh_compression` says of a primitive.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct DracoPrimitive {
    buffer_view: u32,
    pub(crate) attributes: BTreeMap<Checked<Semantic>, u32>,
}

/// The elements of an accessor, all of which lie within its bytes.
pub(crate) struct AccessorReader<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    component: DataType,
    /// What each number is divided by.
    unit: f32,
    /// Numbers in each element.
    pub(crate) width: usize,
    pub(crate) count: usize,
}

impl<'a> AccessorReader<'a> {
    fn over(
        bytes: &'a [u8],
        offset: usize,
        stride: usize,
        component: DataType,
        [width, count]: [usize; 2],
    ) -> Result<Self> {
        let size = width * component.size();
        let stride = if stride == 0 { size } else { stride };
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(offset..offset.saturating_add(length)).with_context(|| {
            format!("it needs {length} bytes from byte {offset} of a buffer view of {}", bytes.len())
        })?;
        Ok(Self { bytes: bytes.into(), stride, component, unit: 1.0, width, count })
    }

    /// The first numbers of an element, and zero for those that it lacks. Nothing has been checked.
    pub(crate) fn get<const N: usize>(&self, index: usize) -> [f32; N] {
        let element = &self.bytes[index * self.stride..][..self.width * self.component.size()];
        let mut numbers = [0.0; N];
        for (number, bytes) in numbers.iter_mut().zip(element.chunks_exact(self.component.size())) {
            *number = match self.component {
                DataType::F32 => f32::from_slice(bytes),
                DataType::I8 => i8::from_slice(bytes).into(),
                DataType::I16 => i16::from_slice(bytes).into(),
                _ => whole(bytes) as f32,
            };
        }
        if self.unit == 1.0 { numbers } else { numbers.map(|number| (number / self.unit).max(-1.0)) }
    }

    /// With zero for what is no use as a number.
    pub(crate) fn tamed<const N: usize>(&self, index: usize) -> [f32; N] {
        self.get(index).map(|number| if number.abs() <= MAX_COORDINATE { number } else { 0.0 })
    }

    /// Every number of elements no wider than four.
    pub(crate) fn numbers(&self) -> Vec<f32> {
        (0..self.count).flat_map(|index| self.tamed::<4>(index).into_iter().take(self.width)).collect()
    }

    pub(crate) fn indices(&self) -> Result<Vec<u32>> {
        ensure!(self.width == 1 && self.component != DataType::F32, "its indices are not whole numbers");
        Ok((0..self.count).map(|index| whole(&self.bytes[index * self.stride..][..self.component.size()])).collect())
    }
}

fn whole(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// The type of an accessor's numbers, how many are in an element, and the value that stands for 1.
fn layout(json: &json::Accessor) -> Result<(DataType, usize, f32)> {
    let width = match json.type_ {
        Valid(Dimensions::Mat2 | Dimensions::Mat3) | Checked::Invalid => {
            bail!("its `type` is not SCALAR, VEC2, VEC3, VEC4 or MAT4")
        }
        Valid(dimensions) => dimensions.multiplicity(),
    };
    let Valid(json::accessor::GenericComponentType(component)) = json.component_type else {
        bail!("its `componentType` is not one of {:?}", json::accessor::VALID_COMPONENT_TYPES)
    };
    let unit = match component {
        DataType::I8 => 127.0,
        DataType::U8 => 255.0,
        DataType::I16 => 32767.0,
        DataType::U16 => 65535.0,
        DataType::U32 => u32::MAX as f32,
        DataType::F32 => 1.0,
    };
    Ok((component, width, if json.normalized { unit } else { 1.0 }))
}

impl GltfFile<'_> {
    pub(crate) fn accessor(&self, index: Index<json::Accessor>) -> Result<AccessorReader<'_>> {
        let json = entry(&self.root.accessors, "accessors", index)?;
        self.plain(json).with_context(|| format!("accessors[{index}]"))
    }

    fn plain(&self, json: &json::Accessor) -> Result<AccessorReader<'_>> {
        let ((component, width, unit), count) = (layout(json)?, size(json.count));
        at_most(count, MAX_VERTICES, "values in one accessor")?;
        if json.buffer_view.is_none() {
            at_most(count, MOST_ZEROS, "values in an accessor with no buffer view")?;
        }
        let mut accessor = match json.buffer_view {
            Some(view) => {
                let (bytes, stride) = (self.view(view)?, self.root.buffer_views[view.value()].byte_stride);
                let (offset, stride) = (size(json.byte_offset.unwrap_or_default()), stride.unwrap_or_default().0);
                AccessorReader { unit, ..AccessorReader::over(bytes, offset, stride, component, [width, count])? }
            }
            None => AccessorReader { bytes: Cow::Borrowed(&[0; 64]), stride: 0, component, unit, width, count },
        };
        let Some(json::accessor::sparse::Sparse { count: changes, indices, values, .. }) = &json.sparse else {
            return Ok(accessor);
        };
        let (changes, Valid(kind)) = (size(*changes), indices.component_type) else {
            bail!("its sparse indices are not whole numbers")
        };
        let indices =
            AccessorReader::over(self.view(indices.buffer_view)?, size(indices.byte_offset), 0, kind.0, [1, changes])?;
        let values = AccessorReader::over(
            self.view(values.buffer_view)?,
            size(values.byte_offset),
            0,
            component,
            [width, changes],
        )?;
        let size = values.stride;
        self.hold(count.max(changes).saturating_mul(size))?;
        let mut bytes = Vec::with_capacity(count * size);
        (0..count).for_each(|index| bytes.extend_from_slice(&accessor.bytes[index * accessor.stride..][..size]));
        for (index, value) in indices.indices()?.into_iter().zip(values.bytes.chunks(size)) {
            ensure!((index as usize) < count, "its sparse part changes value {index} of {count}");
            bytes[index as usize * size..][..size].copy_from_slice(value);
        }
        (accessor.bytes, accessor.stride) = (bytes.into(), size);
        Ok(accessor)
    }

    pub(crate) fn draco(&self, json: &DracoPrimitive) -> Result<draco_core::Mesh> {
        let limits = DecodeLimits::default().with_max_faces(MAX_TRIANGLES as u64).with_max_points(MAX_VERTICES as u64);
        let (mut source, mut mesh) =
            (DecoderBuffer::new(self.view(Index::new(json.buffer_view))?).with_limits(limits), draco_core::Mesh::new());
        let decode = || MeshDecoder::new().decode(&mut source, &mut mesh).map_err(|error| anyhow!("{error}"));
        guarded(decode).context("its Draco data cannot be read")?;
        Ok(mesh)
    }

    /// The attribute `id` of a Draco mesh, as the accessor `index` describes it.
    pub(crate) fn draco_accessor(
        &self,
        mesh: &draco_core::Mesh,
        id: u32,
        index: Index<json::Accessor>,
    ) -> Result<AccessorReader<'_>> {
        let ((_, width, unit), count) = (layout(entry(&self.root.accessors, "accessors", index)?)?, mesh.num_points());
        let attribute =
            mesh.attribute_by_unique_id(id).with_context(|| format!("its Draco data has no attribute {id}"))?;
        self.hold(count.saturating_mul(4 * width))?;
        let bytes = attribute.read_f32s(count, width).into_iter().flat_map(f32::to_le_bytes).collect();
        let unit = if attribute.data_type() == draco_core::DataType::Float32 { 1.0 } else { unit };
        Ok(AccessorReader { bytes, stride: 4 * width, component: DataType::F32, unit, width, count })
    }
}
