//! The binary chunk of a GLB file, and the views and accessors that describe it.

use std::borrow::Cow;

use bytemuck::{Pod, cast_slice};
use serde::Serialize;
use serde_json::{Value, json};

/// The numbers of OpenGL's constants, which glTF keeps.
pub const FLOAT: u32 = 5126;
pub const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// All accessors with one purpose share a view.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// With the bytes in each.
    Vertices(usize),
    Indices,
    Binds,
    Motion,
    Picture,
}

struct View<'a> {
    purpose: Purpose,
    /// Each is padded to four bytes as it is written.
    pieces: Vec<Cow<'a, [u8]>>,
    length: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    buffer_view: usize,
    byte_offset: usize,
    component_type: u32,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub normalized: bool,
    count: usize,
    r#type: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    min: Vec<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    max: Vec<f32>,
}

#[derive(Default)]
pub struct Binary<'a> {
    views: Vec<View<'a>>,
    pub accessors: Vec<Accessor>,
}

impl<'a> Binary<'a> {
    /// An accessor of elements that are `width` numbers each.
    pub fn add<T: Pod>(&mut self, purpose: Purpose, component_type: u32, width: usize, numbers: Cow<'a, [T]>) -> usize {
        let count = numbers.len() / width;
        let bytes = match numbers {
            Cow::Borrowed(numbers) => Cow::Borrowed(cast_slice(numbers)),
            Cow::Owned(numbers) => Cow::Owned(cast_slice(&numbers).to_vec()),
        };
        let (buffer_view, byte_offset) = self.store(purpose, bytes);
        let r#type = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(width - 1).unwrap_or(&"MAT4");
        let (min, max) = Default::default();
        self.accessors.push(Accessor {
            buffer_view,
            byte_offset,
            component_type,
            normalized: false,
            count,
            r#type,
            min,
            max,
        });
        self.accessors.len() - 1
    }

    pub fn add_vertices(&mut self, width: usize, numbers: Cow<'a, [f32]>) -> usize {
        self.add(Purpose::Vertices(4 * width), FLOAT, width, numbers)
    }

    /// With the least and greatest values, which glTF wants of positions and times.
    pub fn add_bounded<const N: usize>(&mut self, purpose: Purpose, elements: &'a [[f32; N]]) -> usize {
        let index = self.add(purpose, FLOAT, N, elements.as_flattened().into());
        let (mut least, mut most) = ([f32::INFINITY; N], [f32::NEG_INFINITY; N]);
        for element in elements {
            least = std::array::from_fn(|i| least[i].min(element[i]));
            most = std::array::from_fn(|i| most[i].max(element[i]));
        }
        (self.accessors[index].min, self.accessors[index].max) = (least.into(), most.into());
        index
    }

    pub fn add_zeros(&mut self, vertices: usize) -> usize {
        let index = self.add_vertices(3, vec![0.0; 3 * vertices].into());
        (self.accessors[index].min, self.accessors[index].max) = (vec![0.0; 3], vec![0.0; 3]);
        index
    }

    pub fn add_indices(&mut self, indices: &'a [u32], vertices: usize) -> usize {
        if vertices > usize::from(u16::MAX) {
            return self.add(Purpose::Indices, UNSIGNED_INT, 1, indices.into());
        }
        self.add(Purpose::Indices, UNSIGNED_SHORT, 1, indices.iter().map(|&index| index as u16).collect())
    }

    /// The view that the bytes are put in, and where.
    pub fn store(&mut self, purpose: Purpose, bytes: Cow<'a, [u8]>) -> (usize, usize) {
        let shared = (purpose != Purpose::Picture).then(|| self.views.iter().position(|view| view.purpose == purpose));
        let index = shared.flatten().unwrap_or_else(|| {
            self.views.push(View { purpose, pieces: Vec::new(), length: 0 });
            self.views.len() - 1
        });
        let view = &mut self.views[index];
        let offset = view.length.next_multiple_of(4);
        view.length = offset + bytes.len();
        view.pieces.push(bytes);
        (index, offset)
    }

    pub fn length(&self) -> usize {
        self.views.iter().map(|view| view.length.next_multiple_of(4)).sum()
    }

    pub fn views(&self) -> Vec<Value> {
        let mut offset = 0;
        let describe = |view: &View| {
            let mut json = json!({ "buffer": 0, "byteOffset": offset, "byteLength": view.length });
            offset += view.length.next_multiple_of(4);
            match view.purpose {
                Purpose::Vertices(stride) => {
                    (json["byteStride"], json["target"]) = (stride.into(), ARRAY_BUFFER.into())
                }
                Purpose::Indices => json["target"] = ELEMENT_ARRAY_BUFFER.into(),
                Purpose::Binds | Purpose::Motion | Purpose::Picture => {}
            }
            json
        };
        self.views.iter().map(describe).collect()
    }

    pub fn append_to(&self, file: &mut Vec<u8>) {
        for piece in self.views.iter().flat_map(|view| &view.pieces) {
            file.extend_from_slice(piece);
            file.resize(file.len().next_multiple_of(4), 0);
        }
    }
}
