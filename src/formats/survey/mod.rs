//! Surveys: point clouds and city models as they come, and the small result of measuring a campus from them.

#[cfg(not(target_family = "wasm"))]
pub mod cityjson;
#[cfg(not(target_family = "wasm"))]
pub mod las;
mod result;
#[cfg(not(target_family = "wasm"))]
mod source;

pub use result::*;
#[cfg(not(target_family = "wasm"))]
pub use source::*;
