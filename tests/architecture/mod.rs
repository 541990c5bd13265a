//! The source keeps the shape that the design asks for.

mod imports;
mod modules;
mod tokens;
