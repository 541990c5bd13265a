//! The bytes behind a glTF file, each read or unpacked when it is first needed.

use std::cell::{Cell, OnceCell};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use gltf::json::{Buffer, Index, Root, buffer::View, validation::USize64};
use meshoptimizer_rs::{Workspace, codec};
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::document::{entry, extension};
use crate::formats::{limits::MAX_BYTES, model::FileResolver, text::escaped};

/// What `EXT_meshopt_compression` says of a buffer view.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MeshoptView {
    buffer: u32,
    byte_offset: USize64,
    byte_length: USize64,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// A glTF document with its buffers.
pub(crate) struct GltfFile<'a> {
    pub(crate) root: &'a Root,
    pub(crate) name: &'a str,
    pub(crate) files: &'a FileResolver<'a>,
    /// A GLB's own chunk.
    binary: Option<&'a [u8]>,
    buffers: Vec<OnceCell<Vec<u8>>>,
    unpacked: Vec<OnceCell<Vec<u8>>>,
    held: Cell<u64>,
}

impl<'a> GltfFile<'a> {
    pub(crate) fn new(root: &'a Root, name: &'a str, binary: Option<&'a [u8]>, files: &'a FileResolver<'a>) -> Self {
        let [buffers, unpacked] =
            [root.buffers.len(), root.buffer_views.len()].map(|count| vec![OnceCell::new(); count]);
        Self { root, name, files, binary, buffers, unpacked, held: Cell::new(0) }
    }

    /// Counts bytes that are about to be made, or have been read.
    pub(crate) fn hold(&self, bytes: usize) -> Result<()> {
        self.held.set(self.held.get().saturating_add(bytes as u64));
        let limit = 2 * MAX_BYTES;
        ensure!(self.held.get() <= limit, "unpacked, the buffers are past the limit of {} MiB", limit >> 20);
        Ok(())
    }

    pub(crate) fn view(&self, index: Index<View>) -> Result<&[u8]> {
        let view = entry(&self.root.buffer_views, "bufferViews", index)?;
        let others = view.extensions.as_ref().map(|it| &it.others);
        let packed = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
        let bytes =
            match packed.into_iter().find(|&name| others.and_then(|it| it.get(name)).is_some_and(|it| !it.is_null())) {
                Some(name) => once(&self.unpacked[index.value()], || {
                    self.unpack(&extension(others, name, "")?.unwrap_or_default())
                }),
                None => self.run(view.buffer, view.byte_offset.unwrap_or_default(), view.byte_length),
            };
        bytes.with_context(|| format!("bufferViews[{index}]"))
    }

    fn run(&self, buffer: Index<Buffer>, offset: USize64, length: USize64) -> Result<&[u8]> {
        let (offset, length) = (size(offset), size(length));
        let bytes = match &entry(&self.root.buffers, "buffers", buffer)?.uri {
            None => self
                .binary
                .filter(|_| buffer.value() == 0)
                .with_context(|| format!("buffers[{buffer}] has no `uri`"))?,
            Some(uri) => once(&self.buffers[buffer.value()], || {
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

    fn unpack(&self, packed: &MeshoptView) -> Result<Vec<u8>> {
        let source = self.run(Index::new(packed.buffer), packed.byte_offset, packed.byte_length)?;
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

/// A size that this machine cannot hold stays too large.
pub(crate) fn size(number: USize64) -> usize {
    number.0.try_into().unwrap_or(usize::MAX)
}

fn once(cell: &OnceCell<Vec<u8>>, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    if cell.get().is_none() {
        _ = cell.set(make()?);
    }
    Ok(cell.get().map_or(&[], Vec::as_slice))
}

/// The content of a `data:` URI; None for any other.
pub(crate) fn embedded(uri: &str) -> Option<Result<Vec<u8>>> {
    let (kind, data) = uri.strip_prefix("data:")?.split_once(',')?;
    let mut bytes = std::borrow::Cow::from(percent_decode_str(data)).into_owned();
    if !kind.ends_with(";base64") {
        return Some(Ok(bytes));
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    Some(STANDARD_PAD_INDIFFERENT.decode(bytes).context("a `data:` URI is not base64"))
}

/// Any other URI is taken for a path, so that of a web address only a copy beside the model is found.
pub(crate) fn path(uri: &str) -> String {
    escaped(&Vec::from_iter(percent_decode_str(uri.trim()))).into_owned()
}
