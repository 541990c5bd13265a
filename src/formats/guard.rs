//! Turns a decoder's panic into an error.
//!
//! `osmpbf` unwraps a relation member's type, and `tiff` asserts on sizes, before their callers can check either.

use std::{cell::Cell, panic, sync::Once};

use anyhow::{Result, anyhow};

use super::unpack::DAMAGED;

thread_local!(static GUARDED: Cell<bool> = const { Cell::new(false) });

/// `decode` must stay on this thread.
pub fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !GUARDED.get() {
                report(info);
            }
        }));
    });
    let outer = GUARDED.replace(true);
    let result = panic::catch_unwind(panic::AssertUnwindSafe(decode));
    GUARDED.set(outer);
    result.unwrap_or_else(|_| Err(anyhow!(DAMAGED)))
}
