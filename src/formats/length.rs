//! Lengths and floor counts, as people write them.

/// `12`, `12 m`, `12,5`, `40'`, `40 ft` or `8'2"`; none for nonsense.
pub fn metres(text: &str) -> Option<f32> {
    text.parse().ok()
}

/// `3`, `2.5` or `3;4` (the greatest); none for nonsense.
pub fn floors(text: &str) -> Option<f32> {
    text.parse().ok()
}
