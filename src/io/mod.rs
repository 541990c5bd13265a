//! The outside world: scene folders, downloads and other programs.

pub mod download;
pub mod scene;
pub mod settings;
