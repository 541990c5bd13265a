//! Settings of the whole process. They belong to the binary, so that a program that uses the library keeps its own.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;

use std::panic;

use campus_roam::formats::guard;

/// # Safety
/// No other thread may be running.
pub unsafe fn set_up() {
    // With no desktop session, Mesa's layer for choosing a GPU prints errors about Wayland that are no fault at all.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: with no other thread, nothing else can be reading the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    // A decoder's panic on a damaged file is reported as an error, and should not be printed as well.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !guard::is_guarded() {
            report(info);
        }
    }));
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    campus_roam::render::on_software_driver(allocator::plugin);
}
