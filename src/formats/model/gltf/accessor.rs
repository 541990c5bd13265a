//! Typed lists of numbers, whether plain, quantized, sparse or packed by Draco.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};

use super::{
    buffers::Buffers,
    schema::{self, entry},
};
use crate::formats::{
    guard::guarded,
    model::limits::{MAX_COORDINATE, MAX_TRIANGLES, MAX_VERTICES, at_most},
};

/// A few bytes of a file can ask for any number of them.
const MOST_ZEROS: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn new(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5124 | 5125 => Self::U32,
            5126 => Self::F32,
            _ => bail!("{code} is not a `componentType`"),
        })
    }

    fn size(self) -> usize {
        [1, 1, 2, 2, 4, 4][self as usize]
    }

    /// The value that stands for 1 where numbers are normalized.
    fn unit(self) -> f32 {
        [127.0, 255.0, 32767.0, 65535.0, u32::MAX as f32, 1.0][self as usize]
    }
}

pub struct Accessor<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    component: Component,
    /// What each number is divided by.
    unit: f32,
    /// Numbers in each element.
    pub width: usize,
    pub count: usize,
}

impl<'a> Accessor<'a> {
    fn over(
        bytes: &'a [u8],
        offset: usize,
        stride: usize,
        component: Component,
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
    pub fn get<const N: usize>(&self, index: usize) -> [f32; N] {
        let element = &self.bytes[index * self.stride..][..self.width * self.component.size()];
        let mut numbers = [0.0; N];
        for (number, bytes) in numbers.iter_mut().zip(element.chunks_exact(self.component.size())) {
            *number = match self.component {
                Component::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
                Component::I8 => f32::from(bytes[0].cast_signed()),
                Component::I16 => f32::from(i16::from_le_bytes([bytes[0], bytes[1]])),
                _ => whole(bytes) as f32,
            };
        }
        if self.unit == 1.0 { numbers } else { numbers.map(|number| (number / self.unit).max(-1.0)) }
    }

    /// With zero for what is no use as a number.
    pub fn tamed<const N: usize>(&self, index: usize) -> [f32; N] {
        self.get(index).map(|number| if number.abs() <= MAX_COORDINATE { number } else { 0.0 })
    }

    /// Every number of elements no wider than four.
    pub fn numbers(&self) -> Vec<f32> {
        (0..self.count).flat_map(|index| self.tamed::<4>(index).into_iter().take(self.width)).collect()
    }

    pub fn indices(&self) -> Result<Vec<u32>> {
        ensure!(self.width == 1 && self.component != Component::F32, "its indices are not whole numbers");
        Ok((0..self.count).map(|index| whole(&self.bytes[index * self.stride..][..self.component.size()])).collect())
    }
}

fn whole(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

fn layout(json: &schema::Accessor) -> Result<(Component, usize, f32)> {
    let kinds = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
    let width = kinds.iter().find(|(name, _)| *name == json.r#type);
    let (_, width) = width.with_context(|| format!("its `type` {:?} is of no use here", json.r#type))?;
    let component = Component::new(json.component_type)?;
    Ok((component, *width, if json.normalized { component.unit() } else { 1.0 }))
}

impl Buffers<'_> {
    pub fn accessor(&self, index: usize) -> Result<Accessor<'_>> {
        let json = entry(&self.root.accessors, "accessors", index)?;
        self.plain(json).with_context(|| format!("accessors[{index}]"))
    }

    fn plain(&self, json: &schema::Accessor) -> Result<Accessor<'_>> {
        let ((component, width, unit), count) = (layout(json)?, json.count);
        at_most(count, MAX_VERTICES, "values in one accessor")?;
        if json.buffer_view.is_none() {
            at_most(count, MOST_ZEROS, "values in an accessor with no buffer view")?;
        }
        let mut accessor = match json.buffer_view {
            Some(view) => {
                let (bytes, stride) = (self.view(view)?, self.root.buffer_views[view].byte_stride);
                Accessor { unit, ..Accessor::over(bytes, json.byte_offset, stride, component, [width, count])? }
            }
            None => Accessor { bytes: Cow::Borrowed(&[0; 64]), stride: 0, component, unit, width, count },
        };
        let Some(schema::Sparse { count: changes, indices, values }) = &json.sparse else { return Ok(accessor) };
        let run = |run: &schema::Run, component, width| {
            Accessor::over(self.view(run.buffer_view)?, run.byte_offset, 0, component, [width, *changes])
        };
        let (indices, values) =
            (run(indices, Component::new(indices.component_type)?, 1)?, run(values, component, width)?);
        let size = values.stride;
        self.hold(count.max(*changes).saturating_mul(size))?;
        let mut bytes = Vec::with_capacity(count * size);
        (0..count).for_each(|index| bytes.extend_from_slice(&accessor.bytes[index * accessor.stride..][..size]));
        for (index, value) in indices.indices()?.into_iter().zip(values.bytes.chunks(size)) {
            ensure!((index as usize) < count, "its sparse part changes value {index} of {count}");
            bytes[index as usize * size..][..size].copy_from_slice(value);
        }
        (accessor.bytes, accessor.stride) = (bytes.into(), size);
        Ok(accessor)
    }

    pub fn draco(&self, json: &schema::Draco) -> Result<draco_core::Mesh> {
        let limits = DecodeLimits::default().with_max_faces(MAX_TRIANGLES as u64).with_max_points(MAX_VERTICES as u64);
        let (mut source, mut mesh) =
            (DecoderBuffer::new(self.view(json.buffer_view)?).with_limits(limits), draco_core::Mesh::new());
        let decode = || MeshDecoder::new().decode(&mut source, &mut mesh).map_err(|error| anyhow!("{error}"));
        guarded(decode).context("its Draco data cannot be read")?;
        Ok(mesh)
    }

    /// The attribute `id` of a Draco mesh, as the accessor `index` describes it.
    pub fn draco_accessor(&self, mesh: &draco_core::Mesh, id: usize, index: usize) -> Result<Accessor<'_>> {
        let ((_, width, unit), count) = (layout(entry(&self.root.accessors, "accessors", index)?)?, mesh.num_points());
        let attribute = u32::try_from(id).ok().and_then(|id| mesh.attribute_by_unique_id(id));
        let attribute = attribute.with_context(|| format!("its Draco data has no attribute {id}"))?;
        self.hold(count.saturating_mul(4 * width))?;
        let bytes = attribute.read_f32s(count, width).into_iter().flat_map(f32::to_le_bytes).collect();
        let unit = if attribute.data_type() == draco_core::DataType::Float32 { 1.0 } else { unit };
        Ok(Accessor { bytes, stride: 4 * width, component: Component::F32, unit, width, count })
    }
}
