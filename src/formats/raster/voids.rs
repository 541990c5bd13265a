//! Fills the holes that radar shadow, water and buildings leave in a survey.

/// The widest hole that is filled, in metres or in samples, whichever is more.
const WIDEST_METRES: f32 = 300.0;
const WIDEST_SAMPLES: usize = 8;

/// Each hole is spanned along its row and along its column, and the shorter span counts for more.
pub fn fill(heights: &mut [f32], width: usize, cell: f32) {
    if !heights.iter().any(|height| height.is_nan()) {
        return;
    }
    let widest = WIDEST_SAMPLES.max((WIDEST_METRES / cell) as usize);
    // The length of the span that filled each sample; 0 for those that were surveyed or are still void.
    let mut spans = vec![0_u16; heights.len()];
    let mut span = |heights: &mut [f32], from: usize, to: usize, step: usize| {
        let length = (to - from) / step;
        if length > widest.saturating_add(1) {
            return;
        }
        for along in 1..length {
            let index = from + along * step;
            let height = heights[from] + (heights[to] - heights[from]) * along as f32 / length as f32;
            let other = f32::from(spans[index]);
            let share = other / (other + length as f32);
            heights[index] = if other == 0.0 { height } else { heights[index] + (height - heights[index]) * share };
            spans[index] = length as u16;
        }
    };
    // A span fills only samples that the scan has passed, so a value ahead of it is always a surveyed one.
    let mut above = vec![None; width];
    for row in (0..heights.len()).step_by(width) {
        let mut left = None;
        for (index, above) in (row..).zip(&mut above) {
            if heights[index].is_nan() {
                continue;
            }
            for (previous, step) in [(left.replace(index), 1), (above.replace(index), width)] {
                if let Some(from) = previous.filter(|from| index - from > step) {
                    span(heights, from, index, step);
                }
            }
        }
    }
}
