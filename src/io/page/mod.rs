//! Web pages that are one file each, and that ask nothing of any server.

mod html;
mod map;
mod tour;

pub use tour::{panoramas_needed, tour};
