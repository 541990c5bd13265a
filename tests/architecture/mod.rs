//! The shape of the program: which parts may know each other, and that each plugin can be left out.

mod imports;
mod modules;
mod picture_plugins;
mod tokens;
