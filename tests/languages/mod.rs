//! What a visitor reads, in each language.

mod choosing;
mod files;
