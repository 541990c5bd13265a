//! The largest input that is accepted.

/// Metres along either side of a map.
pub const MAX_EXTENT: f64 = 50_000.0;
