//! The binary chunk of a GLB file, and the views and accessors that describe it.

use std::borrow::Cow;

use bytemuck::{Pod, cast_slice};
use gltf::{
    accessor::{DataType, Dimensions},
    json::{
        Accessor, Buffer, Index, Root,
        accessor::GenericComponentType,
        buffer::{Stride, Target, View},
        validation::Checked::Valid,
    },
};

pub(crate) const TOO_LARGE: &str =
    "the model is past GLB's limit of 4 GiB; crop a campus with `bounds`, or subdivide less";

/// All accessors with one usage share a view.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ViewUsage {
    /// With the bytes in each.
    Vertices(usize),
    Indices,
    Binds,
    Motion,
    Picture,
}

/// The bytes of a buffer view.
struct PendingView<'a> {
    usage: ViewUsage,
    /// Each is padded to four bytes as it is written.
    pieces: Vec<Cow<'a, [u8]>>,
    length: usize,
}

/// A file's one buffer, which borrows from the model until it is finished.
#[derive(Default)]
pub(crate) struct BinaryChunk<'a> {
    views: Vec<PendingView<'a>>,
    pub(crate) accessors: Vec<Accessor>,
}

impl<'a> BinaryChunk<'a> {
    pub(crate) fn add<T: Pod>(
        &mut self,
        usage: ViewUsage,
        kind: DataType,
        dimensions: Dimensions,
        numbers: Cow<'a, [T]>,
    ) -> Index<Accessor> {
        let count = numbers.len() / dimensions.multiplicity();
        let bytes = match numbers {
            Cow::Borrowed(numbers) => Cow::Borrowed(cast_slice(numbers)),
            Cow::Owned(numbers) => Cow::Owned(cast_slice(&numbers).to_vec()),
        };
        let (view, offset) = self.store(usage, bytes);
        let accessor = Accessor {
            buffer_view: Some(view),
            byte_offset: Some(offset.into()),
            count: count.into(),
            component_type: Valid(GenericComponentType(kind)),
            type_: Valid(dimensions),
            normalized: false,
            min: None,
            max: None,
            sparse: None,
            name: None,
            extensions: None,
            extras: None,
        };
        Index::push(&mut self.accessors, accessor)
    }

    pub(crate) fn add_vertices(&mut self, dimensions: Dimensions, numbers: Cow<'a, [f32]>) -> Index<Accessor> {
        self.add(ViewUsage::Vertices(4 * dimensions.multiplicity()), DataType::F32, dimensions, numbers)
    }

    /// Adds positions or times, of which glTF wants the least and greatest values.
    pub(crate) fn add_bounded<const N: usize>(&mut self, usage: ViewUsage, numbers: Cow<'a, [f32]>) -> Index<Accessor> {
        let (mut least, mut most) = ([f32::INFINITY; N], [f32::NEG_INFINITY; N]);
        for element in numbers.as_chunks::<N>().0 {
            least = std::array::from_fn(|i| least[i].min(element[i]));
            most = std::array::from_fn(|i| most[i].max(element[i]));
        }
        let index = self.add(usage, DataType::F32, if N == 1 { Dimensions::Scalar } else { Dimensions::Vec3 }, numbers);
        let accessor = &mut self.accessors[index.value()];
        (accessor.min, accessor.max) = (Some(least[..].into()), Some(most[..].into()));
        index
    }

    pub(crate) fn add_indices(&mut self, indices: &'a [u32], vertices: usize) -> Index<Accessor> {
        if vertices > usize::from(u16::MAX) {
            return self.add(ViewUsage::Indices, DataType::U32, Dimensions::Scalar, indices.into());
        }
        self.add(
            ViewUsage::Indices,
            DataType::U16,
            Dimensions::Scalar,
            indices.iter().map(|&index| index as u16).collect(),
        )
    }

    /// The view that the bytes are put in, and where.
    pub(crate) fn store(&mut self, usage: ViewUsage, bytes: Cow<'a, [u8]>) -> (Index<View>, usize) {
        let shared = (usage != ViewUsage::Picture).then(|| self.views.iter().position(|view| view.usage == usage));
        let index = shared.flatten().unwrap_or_else(|| {
            self.views.push(PendingView { usage, pieces: Vec::new(), length: 0 });
            self.views.len() - 1
        });
        let view = &mut self.views[index];
        let offset = view.length.next_multiple_of(4);
        view.length = offset + bytes.len();
        view.pieces.push(bytes);
        (Index::new(index as u32), offset)
    }

    pub(crate) fn length(&self) -> usize {
        self.views.iter().map(|view| view.length.next_multiple_of(4)).sum()
    }

    /// Describes the buffer in the document, and gives its bytes.
    pub(crate) fn finish(self, root: &mut Root) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.length());
        for view in self.views {
            let (byte_stride, target) = match view.usage {
                ViewUsage::Vertices(stride) => (Some(Stride(stride)), Some(Valid(Target::ArrayBuffer))),
                ViewUsage::Indices => (None, Some(Valid(Target::ElementArrayBuffer))),
                ViewUsage::Binds | ViewUsage::Motion | ViewUsage::Picture => (None, None),
            };
            let (buffer, byte_offset, byte_length) = (Index::new(0), Some(bytes.len().into()), view.length.into());
            root.push(View {
                buffer,
                byte_offset,
                byte_length,
                byte_stride,
                target,
                name: None,
                extensions: None,
                extras: None,
            });
            for piece in view.pieces {
                bytes.extend_from_slice(&piece);
                bytes.resize(bytes.len().next_multiple_of(4), 0);
            }
        }
        if !bytes.is_empty() {
            root.push(Buffer {
                byte_length: bytes.len().into(),
                uri: None,
                name: None,
                extensions: None,
                extras: None,
            });
        }
        root.accessors = self.accessors;
        bytes
    }
}
