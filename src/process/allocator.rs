//! Gives freed memory back to the system.
//!
//! A software driver keeps its textures and meshes on the same heap as the game. Left alone, glibc's allocator would
//! hold on to the most that each thread has ever used, so that every scene added to the last.

use bevy::prelude::*;
use campus_roam::{plugins::shared::SceneOpened, render::SOFTWARE_BLOCK_SIZE};

/// Bytes from which a block has pages of its own, which go when it does. The device's blocks are that large.
const LARGE: libc::c_int = SOFTWARE_BLOCK_SIZE as libc::c_int;
/// Frames after a scene has opened, by when the device has let go of the one before.
const SETTLED: u32 = 4;
/// Frames between releases from then on, since building tiles and drawing shadows leave gaps in the heaps.
const PERIOD: u32 = 64;

pub fn plugin(app: &mut App) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // SAFETY: these take the allocator's own lock, and touch no block.
    unsafe {
        // Threads that start from now on share the heaps that there are, or one for each core.
        libc::mallopt(libc::M_ARENA_MAX, cores as libc::c_int);
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 3 * LARGE);
    }
    app.add_systems(Last, release);
}

fn release(mut opened: MessageReader<SceneOpened>, mut frames: Local<u32>) {
    *frames = if opened.read().count() > 0 { 0 } else { frames.wrapping_add(1) };
    if *frames == 0 || *frames % PERIOD == SETTLED {
        // SAFETY: this takes the allocator's own locks, and touches no block that is in use.
        unsafe { libc::malloc_trim(0) };
    }
}
