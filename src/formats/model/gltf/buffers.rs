//! The bytes behind a glTF file, each read or unpacked when it is first needed.

use std::cell::{Cell, OnceCell};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use meshoptimizer_rs::{Workspace, codec};
use percent_encoding::percent_decode_str;

use super::schema::{Meshopt, Root, entry};
use crate::formats::{
    limits::MAX_BYTES,
    model::{FileResolver, mistake::text_of},
};

pub struct Buffers<'a> {
    pub root: &'a Root,
    pub name: &'a str,
    pub files: &'a FileResolver<'a>,
    /// A GLB's own chunk.
    binary: Option<&'a [u8]>,
    buffers: Vec<OnceCell<Vec<u8>>>,
    unpacked: Vec<OnceCell<Vec<u8>>>,
    held: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, name: &'a str, binary: Option<&'a [u8]>, files: &'a FileResolver<'a>) -> Self {
        let [buffers, unpacked] =
            [root.buffers.len(), root.buffer_views.len()].map(|count| vec![OnceCell::new(); count]);
        Self { root, name, files, binary, buffers, unpacked, held: Cell::new(0) }
    }

    /// Counts bytes that are about to be made, or have been read.
    pub fn hold(&self, bytes: usize) -> Result<()> {
        self.held.set(self.held.get().saturating_add(bytes as u64));
        let limit = 2 * MAX_BYTES;
        ensure!(self.held.get() <= limit, "unpacked, the buffers are past the limit of {} MiB", limit >> 20);
        Ok(())
    }

    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = entry(&self.root.buffer_views, "bufferViews", index)?;
        let bytes = match &view.extensions.meshopt {
            Some(packed) => once(&self.unpacked[index], || self.unpack(packed)),
            None => self.run(view.buffer, view.byte_offset, view.byte_length),
        };
        bytes.with_context(|| format!("bufferViews[{index}]"))
    }

    fn run(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let bytes = match &entry(&self.root.buffers, "buffers", buffer)?.uri {
            None => self.binary.filter(|_| buffer == 0).with_context(|| format!("buffers[{buffer}] has no `uri`"))?,
            Some(uri) => once(&self.buffers[buffer], || {
                let bytes = embedded(uri)
                    .unwrap_or_else(|| self.files.read(&self.files.find_within(self.name, &path(uri))?))?;
                self.hold(bytes.len()).map(|()| bytes)
            })?,
        };
        bytes.get(offset..offset.saturating_add(length)).with_context(|| {
            format!(
                "it needs {length} bytes from byte {offset} of a buffer of {}, which is cut off or damaged",
                bytes.len()
            )
        })
    }

    fn unpack(&self, packed: &Meshopt) -> Result<Vec<u8>> {
        let source = self.run(packed.buffer, packed.byte_offset, packed.byte_length)?;
        let size = packed.count.saturating_mul(packed.byte_stride);
        // The codec spends at least two bits on a channel of 256 values.
        ensure!(size / 1024 <= source.len(), "{} bytes of meshopt data cannot hold {size}", source.len());
        self.hold(size)?;
        let (count, stride, space) = (packed.count, packed.byte_stride, &mut Workspace::default());
        let bytes = match &*packed.mode {
            "ATTRIBUTES" => codec::decode_vertex_buffer(count, stride, source, space),
            "TRIANGLES" => codec::decode_index_buffer(count, stride, source, space),
            "INDICES" => codec::decode_index_sequence(count, stride, source, space),
            other => bail!("{other:?} is not a meshopt `mode`"),
        };
        let filter = match packed.filter.as_deref() {
            None | Some("NONE") => |_: &mut [u8], _, _, _: &mut Workspace| Ok(()),
            Some("OCTAHEDRAL") => codec::decode_filter_oct,
            Some("QUATERNION") => codec::decode_filter_quat,
            Some("EXPONENTIAL") => codec::decode_filter_exp,
            Some("COLOR") => codec::decode_filter_color,
            Some(other) => bail!("{other:?} is not a meshopt `filter`"),
        };
        let filtered = bytes.and_then(|mut bytes| filter(&mut bytes, count, stride, space).map(|()| bytes));
        filtered.map_err(|error| anyhow!("its meshopt data cannot be read: {error}"))
    }
}

fn once(cell: &OnceCell<Vec<u8>>, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    if cell.get().is_none() {
        _ = cell.set(make()?);
    }
    Ok(cell.get().map_or(&[], Vec::as_slice))
}

/// The content of a `data:` URI; None for any other.
pub fn embedded(uri: &str) -> Option<Result<Vec<u8>>> {
    let (kind, data) = uri.strip_prefix("data:")?.split_once(',')?;
    let mut bytes = std::borrow::Cow::from(percent_decode_str(data)).into_owned();
    if !kind.ends_with(";base64") {
        return Some(Ok(bytes));
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    Some(STANDARD_PAD_INDIFFERENT.decode(bytes).context("a `data:` URI is not base64"))
}

/// Any other URI is taken for a path, so that of a web address only a copy beside the model is found.
pub fn path(uri: &str) -> String {
    text_of(&Vec::from_iter(percent_decode_str(uri.trim())))
}
