//! The largest world that is accepted.

/// Nodes inside nodes, counted through USE, PROTO and Inline too. It bounds the stack.
pub(crate) const MAX_DEPTH: usize = 400;
/// Inlines and PROTO instances inside one another.
pub(crate) const MAX_INCLUSION_DEPTH: usize = 64;
/// Nodes of all kinds in the files.
pub(crate) const MAX_STATED_NODES: usize = 8_000_000;
/// Nodes, fields, children and routes that repeated PROTOs and Inlines add.
pub(crate) const MAX_COPIED: usize = 4_000_000;
/// Corners of faces, which a few bytes of Extrusion, Text or PROTO can multiply.
pub(crate) const MAX_MADE_CORNERS: usize = 30_000_000;
/// More corners that are allowed for each byte of the files.
pub(crate) const CORNERS_PER_BYTE: usize = 3;
/// Bytes of a name, which every instance repeats. A longer one of a node is shown cut.
pub(crate) const MAX_NAME: usize = 200;
