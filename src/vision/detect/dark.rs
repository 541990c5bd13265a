//! Which pixels are darker than those round them.

use crate::vision::grey::GreyView;

/// Pixels from the middle of the neighbourhood to its side.
const REACH: usize = 4;
const SIDE: usize = 2 * REACH + 1;

/// How far below its neighbourhood's mean a dark pixel is: grey levels, and 256ths of that mean.
#[derive(Clone, Copy)]
pub(crate) struct Threshold {
    levels: u16,
    share: u16,
}

/// Those to try on the picture halved `level` times.
pub(crate) fn cuts(level: usize) -> &'static [Threshold] {
    const SHALLOW: Threshold = Threshold { levels: 2, share: 8 };
    match level {
        // Noise and texture are strongest at full size.
        0 => &[Threshold { levels: 3, share: 16 }],
        1 => &[SHALLOW],
        // A deep cut parts markers that touch.
        _ => &[SHALLOW, Threshold { levels: 3, share: 56 }],
    }
}

/// A thresholded picture. 1 for each dark pixel, with a margin of zeros: one pixel wide, and more on the right to fill
/// a word.
#[derive(Default)]
pub(crate) struct Mask {
    pub(crate) bytes: Vec<u8>,
    pub(crate) stride: usize,
    pub(crate) used: usize,
}

impl Mask {
    /// Before any smaller one is marked.
    pub(crate) fn reserve(&mut self, largest: &GreyView) {
        let needed = (largest.width + 18) * (largest.height + 2);
        if self.bytes.len() < needed {
            self.bytes = vec![0; needed];
        }
    }

    /// Each loop is over whole rows of 16-bit numbers, which the compiler turns into vector instructions.
    pub(crate) fn mark(&mut self, plane: &GreyView, cut: Threshold) {
        let GreyView { pixels, width, height } = *plane;
        self.stride = (width + 2).next_multiple_of(16);
        self.used = self.stride * (height + 2);
        self.bytes[..self.stride].fill(0);
        self.bytes[self.used - self.stride..self.used].fill(0);
        let row = |y: usize| &pixels[y.min(height - 1) * width..][..width];
        let (mut columns, mut threes) = (vec![0u16; width + 2 * REACH], vec![0u16; width + 2 * REACH - 2]);
        for y in 0..SIDE {
            let pixels = row(y.saturating_sub(REACH));
            columns[REACH..].iter_mut().zip(pixels).for_each(|(sum, &pixel)| *sum += u16::from(pixel));
        }
        let factor = (256 - cut.share) * 256 / (SIDE * SIDE) as u16;
        for (y, marks) in self.bytes.chunks_exact_mut(self.stride).skip(1).take(height).enumerate() {
            let (first, last) = (columns[REACH], columns[REACH + width - 1]);
            columns[..REACH].fill(first);
            columns[REACH + width..].fill(last);
            add_threes(&columns, &mut threes);
            marks[0] = 0;
            marks[width + 1..].fill(0);
            compare(row(y), &threes, factor, cut.levels, &mut marks[1..]);
            slide(&mut columns[REACH..], row(y + REACH + 1), row(y.saturating_sub(REACH)));
        }
    }
}

fn add_threes(columns: &[u16], threes: &mut [u16]) {
    for (((sum, a), b), c) in threes.iter_mut().zip(columns).zip(&columns[1..]).zip(&columns[2..]) {
        *sum = a.wrapping_add(*b).wrapping_add(*c);
    }
}

fn compare(pixels: &[u8], threes: &[u16], factor: u16, levels: u16, marks: &mut [u8]) {
    for ((((mark, &pixel), a), b), c) in marks.iter_mut().zip(pixels).zip(threes).zip(&threes[3..]).zip(&threes[6..]) {
        let mean = ((u32::from(a.wrapping_add(*b).wrapping_add(*c)) * u32::from(factor)) >> 16) as i16;
        *mark = u8::from((u16::from(pixel).wrapping_add(levels) as i16) < mean);
    }
}

fn slide(columns: &mut [u16], entering: &[u8], leaving: &[u8]) {
    for ((sum, &entering), &leaving) in columns.iter_mut().zip(entering).zip(leaving) {
        *sum = sum.wrapping_add(u16::from(entering)).wrapping_sub(u16::from(leaving));
    }
}
