//! The outer outlines of dark patches.

use glam::Vec2;

use super::dark::Mask;

/// Steps round the smallest patch that could be read.
const SHORTEST: usize = 28;
/// Set on a dark pixel once the outline on its left has been followed.
const FOLLOWED: u8 = 2;

/// The outer boundary of a dark patch. Clockwise along the cracks between pixels, which are half way between their
/// centres.
pub(crate) struct Contour<'a> {
    /// Each is the mask's index of the pixel below and to the right.
    steps: &'a [u32],
    stride: u32,
}

impl Contour<'_> {
    pub(crate) fn steps(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub(crate) fn point(&self, step: usize) -> Vec2 {
        Vec2::new((self.steps[step] % self.stride) as f32, (self.steps[step] / self.stride) as f32) - 1.5
    }

    pub(crate) fn middle(&self) -> Vec2 {
        (0..4).map(|i| self.point(i * self.steps() / 4)).sum::<Vec2>() / 4.0
    }
}

/// Pixels that touch only at a corner are in different patches, as are the markers of a chessboard.
pub(crate) fn trace(mask: &mut Mask, mut visit: impl FnMut(&Contour)) {
    let (bytes, stride, mut steps) = (&mut mask.bytes[..mask.used], mask.stride, Vec::new());
    let word = |bytes: &[u8], at: usize| bytes[at..].first_chunk().map_or(0, |word| u128::from_le_bytes(*word));
    for at in (stride..bytes.len() - stride).step_by(16) {
        let here = word(bytes, at);
        if here == 0 {
            continue;
        }
        // Every patch has a top left pixel, and it is joined to one on its right or below it.
        let joined = word(bytes, at + 1) | word(bytes, at + stride);
        let mut starts =
            here & joined & !(here >> 1 | word(bytes, at - 1) | word(bytes, at - stride)) & (u128::MAX / 255);
        while starts != 0 {
            let start = at + starts.trailing_zeros() as usize / 8;
            starts &= starts - 1;
            if bytes[start] & FOLLOWED == 0 && follow(bytes, stride, start, &mut steps) && steps.len() >= SHORTEST {
                visit(&Contour { steps: &steps, stride: stride as u32 });
            }
        }
    }
}

/// Walks with the dark on its right. A patch's own outline never goes above its start; a hole's may, and runs the
/// other way round.
fn follow(bytes: &mut [u8], stride: usize, start: usize, steps: &mut Vec<u32>) -> bool {
    enum Heading {
        East,
        South,
        West,
        North,
    }
    use Heading::*;
    steps.clear();
    let (mut at, mut heading, mut turns) = (start, East, 0i32);
    loop {
        // Goes straight on until the pixel ahead on the right is light, or the one ahead on the left is dark too.
        macro_rules! run {
            ($step:expr, $right:expr, $left:expr, $to_right:expr, $to_left:expr) => {
                loop {
                    steps.push(at as u32);
                    $step;
                    if bytes[$right] == 0 {
                        turns += 1;
                        break $to_right;
                    }
                    if bytes[$left] != 0 {
                        turns -= 1;
                        break $to_left;
                    }
                }
            };
        }
        heading = match heading {
            East => run!(at += 1, at, at - stride, South, North),
            South => run!(at += stride, at - 1, at, West, East),
            West => run!(at -= 1, at - stride - 1, at - 1, North, South),
            North => {
                let next = run!(
                    {
                        at -= stride;
                        bytes[at] |= FOLLOWED;
                    },
                    at - stride,
                    at - stride - 1,
                    East,
                    West
                );
                if at == start {
                    return turns > 0;
                }
                next
            }
        };
    }
}
