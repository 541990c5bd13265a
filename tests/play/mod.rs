//! What a visitor does: at a fixed step with no renderer, and in a real window.

mod cameras;
mod closures;
mod corrections;
mod directions;
mod editing;
mod files;
pub mod game;
mod history;
mod interface;
mod keys;
mod landmarks;
mod languages;
mod links;
pub mod map;
mod moving;
mod pictures;
mod planning;
mod plugins;
mod search;
mod touch;
mod tours;
mod viewer;
mod ways;
#[cfg(target_os = "linux")]
mod window;
