//! Repairs the spikes, pits and bands of nonsense in coarse elevation.
//!
//! A cliff has much ground at the height of each of its sides, and a peak or a gorge is wide for its height. An outlier
//! is neither: it stands far from nearly all that is round it, behind a sheer edge.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::voids;

/// Metres between the samples of a survey that is fine enough to hold real things of any shape.
const FINE: f32 = 3.0;
/// Samples along the side of a window.
const SIDE: usize = 5;
/// How far apart a window takes its samples. Each finds a band of up to that many rows.
const STRIDES: [usize; 6] = [1, 2, 4, 8, 16, 32];
/// Metres that a roof or a wood may add to a radar survey.
const NOISE: f32 = 20.0;
/// The most that a real landform rises for each metre of its width.
const STEEPEST: f32 = 1.5;

/// Replaces each outlier from the ground round it, and says so if there were any. `cell` is in metres.
pub(crate) fn repair_outliers(heights: &mut [f32], width: usize, cell: f32) -> Option<String> {
    if cell <= FINE || width < SIDE {
        return None;
    }
    let rows = heights.len() / width;
    // Only the edge of an outlier is searched for, and the rest is reached from there.
    let mut waiting = VecDeque::new();
    for index in 0..heights.len() {
        let step = |other: usize| (heights[index] - heights[other]).abs();
        let sheerest = voids::neighbours(index, width, rows).map(step).fold(0.0, f32::max);
        waiting.extend((sheerest > allowance(1, cell)).then_some((index, sheerest)));
    }
    let (mut medians, mut worst) = (FxHashMap::default(), 0.0_f32);
    while let Some((index, sheerest)) = waiting.pop_front() {
        let strides = STRIDES.into_iter().take_while(|&stride| allowance(stride, cell) < 2.0 * sheerest);
        let Some(median) = strides.filter_map(|stride| median_if_outlier(heights, width, index, stride, cell)).next()
        else {
            continue;
        };
        worst = worst.max((std::mem::replace(&mut heights[index], f32::NAN) - median).abs());
        medians.insert(index, median);
        waiting.extend(voids::neighbours(index, width, rows).map(|next| (next, sheerest)));
    }
    if medians.is_empty() {
        return None;
    }
    // Spanning the gap follows a slope better than the median does.
    let mut spanned = heights.to_vec();
    voids::span(&mut spanned, width, 2 * STRIDES[STRIDES.len() - 1]);
    for (&index, &median) in &medians {
        heights[index] = if spanned[index].is_nan() { median } else { spanned[index] };
    }
    let (count, verb) = (medians.len(), if medians.len() == 1 { "height was" } else { "heights were" });
    Some(format!("{count} {verb} repaired: spikes, pits or bands as much as {worst:.0} m from the ground round them"))
}

/// Metres by which a real landform, as narrow as a window with this stride picks out, may stand from its surroundings.
fn allowance(stride: usize, cell: f32) -> f32 {
    NOISE + STEEPEST * (2 * stride - 1) as f32 * cell
}

/// The median of the window round a sample, if the sample lies far outside the middle half of the window's heights.
fn median_if_outlier(heights: &[f32], width: usize, index: usize, stride: usize, cell: f32) -> Option<f32> {
    let height = Some(heights[index]).filter(|height| !height.is_nan())?;
    // At an edge the window slides inward, so that a band there is as small a share of it as anywhere.
    let places = |at: usize, size: usize| {
        let after = ((size - 1 - at) / stride).min(SIDE / 2);
        let before = (at / stride).min(SIDE - 1 - after);
        (at - before * stride..size).step_by(stride).take(SIDE)
    };
    let rows = places(index / width, heights.len() / width);
    let window = rows.flat_map(|row| places(index % width, width).map(move |column| heights[row * width + column]));
    let mut window: Vec<f32> = window.filter(|height| !height.is_nan()).collect();
    if window.len() < 2 * SIDE {
        return None;
    }
    window.sort_unstable_by(f32::total_cmp);
    let [low, high] = [window[window.len() / 4], window[window.len() - 1 - window.len() / 4]];
    let beyond = (low - height).max(height - high);
    (beyond > allowance(stride, cell) + (high - low)).then(|| window[window.len() / 2])
}
