//! Finds the zeros that clipping or warping leaves round a survey whose file declares no value for "no data".

use super::voids::neighbours;

/// Metres of the least drop to zero that is not believed, unless the samples are more than twice as far apart.
const LEAST_DROP: f32 = 10.0;
/// How many times the slope behind it that drop must be.
const SHEER: f32 = 6.0;

/// Makes a void of each patch of zeros that has a sheer drop along most of its edge, and tells whether there was one.
///
/// A sea at zero is kept, since much of any coast is low or slopes down to it.
pub(crate) fn void(heights: &mut [f32], width: usize, cell: f32) -> bool {
    let rows = heights.len() / width;
    let (mut seen, mut found) = (vec![false; heights.len()], false);
    for seed in 0..heights.len() {
        if heights[seed] != 0.0 || std::mem::replace(&mut seen[seed], true) {
            continue;
        }
        let (mut patch, mut fringe, mut sheer, mut next) = (vec![seed], Vec::new(), 0, 0);
        while let Some(&index) = patch.get(next) {
            next += 1;
            for other in neighbours(index, width, rows).filter(|&other| !heights[other].is_nan()) {
                if heights[other] != 0.0 {
                    fringe.push(other);
                    sheer += usize::from(is_sheer(heights, width, [index, other], cell));
                } else if !std::mem::replace(&mut seen[other], true) {
                    patch.push(other);
                }
            }
        }
        if sheer > 0 && sheer * 3 >= fringe.len() * 2 {
            patch.into_iter().chain(fringe).for_each(|index| heights[index] = f32::NAN);
            found = true;
        }
    }
    found
}

/// Resampling blends the sample beside a zero with it, so the two behind that one are judged.
fn is_sheer(heights: &[f32], width: usize, [zero, beside]: [usize; 2], cell: f32) -> bool {
    let onward = |from: usize, to: usize| {
        neighbours(to, width, heights.len() / width).find(|&next| next + from == 2 * to).unwrap_or(to)
    };
    let near = onward(zero, beside);
    let [near, far] = [near, onward(beside, near)].map(|index| heights[index]);
    near.abs() > LEAST_DROP.max(cell / 2.0).max(SHEER * (far - near).abs())
}
