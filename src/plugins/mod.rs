//! The game, one plugin each.

pub mod collision;
pub mod engine;
pub mod joints;
pub mod picture;
pub mod play;
pub mod preferences;
pub mod projector;
pub mod scene;
