//! Fills the holes that radar shadow, water and buildings leave in a survey.

/// The widest hole that is filled, in metres or in samples, whichever is more.
const WIDEST_METRES: f32 = 300.0;
const WIDEST_SAMPLES: usize = 8;

pub(crate) fn fill(heights: &mut [f32], width: usize, cell: f32) {
    span(heights, width, WIDEST_SAMPLES.max((WIDEST_METRES / cell) as usize));
}

/// The indices of the samples that share a side with one.
pub(crate) fn neighbours(index: usize, width: usize, rows: usize) -> impl Iterator<Item = usize> {
    let (column, row) = (index % width, index / width);
    let back = [(column > 0).then(|| index - 1), (row > 0).then(|| index - width)];
    back.into_iter()
        .chain([(column + 1 < width).then_some(index + 1), (row + 1 < rows).then_some(index + width)])
        .flatten()
}

/// Spans each hole of up to `widest` samples along its row and along its column. The shorter span counts for more.
pub(crate) fn span(heights: &mut [f32], width: usize, widest: usize) {
    if !heights.iter().any(|height| height.is_nan()) {
        return;
    }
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
