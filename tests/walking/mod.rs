//! The ground, what is built on it, and the walker.

pub mod bridges;
pub mod campuses;
mod elevation;
mod growth;
mod rays;
pub mod site;
mod structures;
mod terrain;
pub mod underpasses;
mod walker;
mod ways;
