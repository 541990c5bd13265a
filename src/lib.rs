//! Campus Roam turns a university's map into a campus to walk, tour and rearrange.
//!
//! Data flows one way: `formats`, `vision`, `campus`, `geometry`, `io`, `render`, `plugins`, `ui`, `demos`, `cli`.
//! Each uses only those before it.

// The browser's build has no command line, and so leaves most readers and writers unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// These hide the standard macros from the whole crate, so that no message can carry control codes to the terminal.
macro_rules! eprint {
    ($($text:tt)*) => { std::eprint!("{}", $crate::io::terminal::printable(&format!($($text)*))) };
}
macro_rules! eprintln {
    ($($text:tt)*) => { eprint!("{}\n", format_args!($($text)*)) };
}

pub mod campus;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
pub mod demos;
pub mod formats;
pub mod geometry;
pub mod io;
pub mod plugins;
pub mod render;
pub mod ui;
pub mod vision;
#[cfg(target_family = "wasm")]
mod web;
