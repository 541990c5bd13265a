//! Turns a decoder's panic into an error.
//!
//! `osmpbf` unwraps a relation member's type, and `tiff` asserts on sizes, before their callers can check either.

use std::{cell::Cell, panic};

use anyhow::{Result, anyhow};

use super::unpack::DAMAGED;

thread_local!(static GUARDED: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread would now become an error, so that a panic hook need not print it.
pub fn is_guarded() -> bool {
    GUARDED.get()
}

/// `decode` must stay on this thread.
pub(crate) fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    let outer = GUARDED.replace(true);
    let result = panic::catch_unwind(panic::AssertUnwindSafe(decode));
    GUARDED.set(outer);
    result.unwrap_or_else(|_| Err(anyhow!(DAMAGED)))
}
