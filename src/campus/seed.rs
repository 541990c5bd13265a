//! Variety that is the same on every run and every machine.

/// A seed from an id such as `way/123` (FNV-1a).
pub(crate) fn of_id(id: &str) -> u32 {
    id.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Another seed, unrelated to `seed` for each `salt`.
pub fn mix(seed: u32, salt: u32) -> u32 {
    let mut x = seed ^ salt.wrapping_add(1).wrapping_mul(0x9e37_79b9);
    x = (x ^ (x >> 16)).wrapping_mul(0x85eb_ca6b);
    x = (x ^ (x >> 13)).wrapping_mul(0xc2b2_ae35);
    x ^ (x >> 16)
}

/// A number from 0 up to 1.
pub fn unit(seed: u32, salt: u32) -> f32 {
    (mix(seed, salt) >> 8) as f32 / (1 << 24) as f32
}

/// One of `choices`, which must not be empty.
pub fn pick<T: Copy>(seed: u32, salt: u32, choices: &[T]) -> T {
    choices[mix(seed, salt) as usize % choices.len()]
}
