//! Reading a marker's cells.
//!
//! The picture is sampled at the middle of each cell and between cells. The pattern is the one that, under some blur,
//! best explains the samples. That reads cells too blurred to threshold, and tells a marker from what merely has a code.

use glam::{Vec2, Vec4};

use super::{
    index::{CodeIndex, Match},
    quad::{CellHomography, Quad, on_each_side},
};
use crate::{
    formats::dictionary::Dictionary,
    vision::grey::{GreyView, Pyramid},
};

/// The most cells along a side, with the border.
const CELLS: usize = 8;
/// The standard deviations of the blurs that are tried, in cells.
const BLURS: [f32; 5] = [0.15, 0.3, 0.42, 0.54, 0.68];
const LANES: Vec4 = Vec4::new(0.0, 1.0, 2.0, 3.0);

/// Two samples to a cell, from the middle of the first cell to the middle of the last, and then zeros.
type Row = [Vec4; CELLS / 2];
type Samples = [Row; 2 * CELLS];
/// 1 for a black cell and 0 for a white one. The paper round them is white.
type CellMask = [[f32; CELLS]; CELLS];

/// Reads the code inside a four-sided outline.
pub(crate) struct CellReader {
    index: CodeIndex,
    /// Cells along a side, inside the border.
    side: usize,
    /// For each blur, how much of each cell's ink reaches each sample of a row.
    spreads: [[Row; CELLS]; BLURS.len()],
}

/// A marker's brightness by position in cells, from the smallest copy of the picture that still shows each cell well.
struct MarkerSampler<'a> {
    plane: GreyView<'a>,
    grid: CellHomography,
    /// The mean along each side of the border, and of the paper beside it.
    border: Vec4,
    paper: Vec4,
}

impl<'a> MarkerSampler<'a> {
    fn new(pyramid: &Pyramid<'a>, quad: &Quad, cells: usize) -> Self {
        let (plane, scale) = pyramid.no_coarser_than(quad.width() / cells as f32 / 3.0);
        let mut face = Self { plane, grid: quad.scaled(scale).grid(cells), border: Vec4::ZERO, paper: Vec4::ZERO };
        for cell in 1..cells - 1 {
            let share = |inward| face.at(on_each_side(cells as f32, cell as f32 + 0.5, inward)) / (cells - 2) as f32;
            (face.border, face.paper) = (face.border + share(0.5), face.paper + share(-0.5));
        }
        face
    }

    #[inline(always)]
    fn at(&self, (x, y): (Vec4, Vec4)) -> Vec4 {
        let (x, y) = self.grid.place(x, y);
        self.plane.at(x, y)
    }

    fn black_and_contrast(&self) -> (f32, f32) {
        (self.border.element_sum() / 4.0, (self.paper - self.border).element_sum() / 4.0)
    }

    /// Near 1 on the border and near 0 on white, whatever the light and its slope.
    fn darkness(&self, cells: usize) -> Samples {
        let ((black, contrast), size) = (self.black_and_contrast(), cells as f32);
        let slope = |sides: Vec4, apart: f32| Vec2::new(sides.y - sides.w, sides.z - sides.x) / apart;
        let lift = slope(self.border, size - 1.0);
        let gain = slope(self.paper, size + 1.0) - lift;
        let mut samples = [Row::default(); 2 * CELLS];
        for (y, row) in samples[..2 * cells - 1].iter_mut().enumerate() {
            for (four, samples) in row[..cells.div_ceil(2)].iter_mut().enumerate() {
                let (x, y) = ((LANES + (4 * four + 1) as f32) / 2.0, Vec4::splat((y + 1) as f32 / 2.0));
                let by = |slope: Vec2| slope.x * (x - size / 2.0) + slope.y * (y - size / 2.0);
                let contrast = (contrast + by(gain)).max(Vec4::splat(0.3 * contrast));
                let darkness = 1.0 - (self.at((x, y)) - black - by(lift)) / contrast;
                *samples = Vec4::select(x.cmplt(Vec4::splat(size)), darkness, Vec4::ZERO);
            }
        }
        samples
    }
}

impl CellReader {
    pub(crate) fn new(dictionary: &Dictionary) -> Self {
        let samples = (2 * dictionary.side + 3) as f32;
        // The logistic curve is within a hundredth of the normal distribution's.
        let below = |x: f32| 1.0 / (1.0 + (-1.702 * x).exp());
        let share = |blur: f32, cell: usize, sample: f32| {
            let away = sample / 2.0 - cell as f32;
            if sample < samples { below((away + 0.5) / blur) - below((away - 0.5) / blur) } else { 0.0 }
        };
        let row = |blur, cell| std::array::from_fn(|four| (LANES + 4.0 * four as f32).map(|x| share(blur, cell, x)));
        let spreads = BLURS.map(|blur| std::array::from_fn(|cell| row(blur, cell)));
        Self { index: CodeIndex::new(dictionary), side: dictionary.side, spreads }
    }

    /// Along a side, with the border.
    pub(crate) fn cells(&self) -> usize {
        self.side + 2
    }

    /// A quick look, which rough corners pass: a border darker than the paper, with something light inside it.
    pub(crate) fn is_promising(&self, pyramid: &Pyramid, quad: &Quad) -> bool {
        if quad.width() < 0.9 * self.cells() as f32 {
            return false;
        }
        let face = MarkerSampler::new(pyramid, quad, self.cells());
        let (black, contrast) = face.black_and_contrast();
        if contrast < 5.0 || (face.paper - face.border).min_element() < 0.15 * contrast {
            return false;
        }
        let (mut lightest, mut darkest) = (Vec4::ZERO, Vec4::MAX);
        for row in 1..=self.side {
            for first in [1.5, self.side as f32 - 2.5] {
                let four = face.at((LANES + first, Vec4::splat(row as f32 + 0.5)));
                (lightest, darkest) = (lightest.max(four), darkest.min(four));
            }
        }
        lightest.max_element() > black + 0.3 * contrast && darkest.min_element() < black + 0.5 * contrast
    }

    pub(crate) fn read(&self, pyramid: &Pyramid, quad: &Quad) -> Option<Match> {
        let samples = MarkerSampler::new(pyramid, quad, self.cells()).darkness(self.cells());
        let (mut likeness, mut ink, mut spread) = (0.0, CellMask::default(), 0.0f32);
        for (blur, &cells) in BLURS.iter().enumerate() {
            let tried = self.sharpened(&samples, blur);
            match self.likeness(&samples, &tried, blur) {
                better if better > likeness => (likeness, ink, spread) = (better, tried, cells),
                worse if worse < likeness - 0.015 => break,
                _ => {}
            }
        }
        let mut code = 0;
        for row in &ink[1..=self.side] {
            code = row[1..=self.side].iter().fold(code, |code, &ink| code << 1 | u64::from(ink == 0.0));
        }
        let found = self.index.identify(code)?;
        let last = 2 * self.cells() - 2;
        let corners = sample(&samples[0], 0)
            + sample(&samples[0], last)
            + sample(&samples[last], 0)
            + sample(&samples[last], last);
        // Pixels to a cell, unless blur has run the cells together.
        let clarity = if spread < 0.5 { quad.width() / self.cells() as f32 } else { 0.0 };
        (corners > 4.0 * 0.6 && likeness > self.likeness_needed(&ink, &found, clarity)).then_some(found)
    }

    /// The likelier a pattern is to turn up by chance, the better it must match. Any window or letter O is a plain one.
    fn likeness_needed(&self, ink: &CellMask, found: &Match, clarity: f32) -> f32 {
        let (mut bends, mut symmetric, last) = (0.0f32, true, self.side + 1);
        for y in 0..last {
            for x in 0..last {
                bends += (ink[y][x] - ink[y][x + 1] - ink[y + 1][x] + ink[y + 1][x + 1]).abs();
                symmetric &= ink[y][x] == ink[last - y][last - x];
            }
        }
        let each_bend = 0.002 + 0.0007 * found.surprise + 0.0015 * clarity.min(5.0);
        if symmetric { 0.975 } else { (0.94 - (bends.clamp(6.0, 20.0) - 6.0) * each_bend).max(0.7) }
    }

    /// Undoes a blur, and splits the cells into a dark group and a light one.
    fn sharpened(&self, samples: &Samples, blur: usize) -> CellMask {
        let leak = self.spreads[blur][0][0].z / self.spreads[blur][0][0].x;
        let (mut ink, mut lightest) = ([[1.0; CELLS]; CELLS], 1.0f32);
        for (y, row) in (1..).zip(&mut ink[1..=self.side]) {
            for (x, cell) in (1..).zip(&mut row[1..=self.side]) {
                let at = |x: usize, y: usize| sample(&samples[2 * y], 2 * x);
                let round = (at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1)) / 4.0;
                *cell = at(x, y) + 3.0 * leak * (at(x, y) - round);
                lightest = lightest.min(*cell);
            }
        }
        let (values, mut cut) = (ink[1..=self.side].as_flattened_mut(), (1.0 + lightest) / 2.0);
        for _ in 0..2 {
            let (mut all, mut light, mut lights) = (Vec4::ZERO, Vec4::ZERO, Vec4::ZERO);
            for &four in values.as_chunks().0 {
                let four = Vec4::from_array(four);
                let is_light = Vec4::select(four.cmplt(Vec4::splat(cut)), Vec4::ONE, Vec4::ZERO);
                (all, light, lights) = (all + four, light + four * is_light, lights + is_light);
            }
            let (light, lights) = (light.element_sum(), lights.element_sum());
            cut = ((all.element_sum() - light) / (values.len() as f32 - lights) + light / lights) / 2.0;
        }
        values.iter_mut().for_each(|value| *value = f32::from(*value >= cut.min(1.0)));
        ink
    }

    /// The correlation between the samples and the blurred pattern.
    fn likeness(&self, samples: &Samples, ink: &CellMask, blur: usize) -> f32 {
        let (spread, cells) = (&self.spreads[blur], self.cells());
        let mut rows = [Row::default(); CELLS];
        for y in 0..cells {
            rows[y] = mix(&spread[..cells], |x| ink[y][x]);
        }
        let [mut a, mut b, mut aa, mut bb, mut ab] = [Vec4::ZERO; 5];
        for (y, seen) in samples[..2 * cells - 1].iter().enumerate() {
            for (four, model) in mix(&rows[..cells], |cell| sample(&spread[cell], y)).iter().enumerate() {
                let seen = seen[four];
                (a, b, aa, bb, ab) = (a + seen, b + model, aa + seen * seen, bb + model * model, ab + seen * model);
            }
        }
        let mean = |sums: Vec4| sums.element_sum() / (2 * cells - 1).pow(2) as f32;
        (mean(ab) - mean(a) * mean(b)) / ((mean(aa) - mean(a).powi(2)) * (mean(bb) - mean(b).powi(2))).sqrt()
    }
}

#[inline(always)]
fn sample(row: &Row, i: usize) -> f32 {
    row[i / 4].as_ref()[i % 4]
}

#[inline(always)]
fn mix(rows: &[Row], share: impl Fn(usize) -> f32) -> Row {
    let mut sum = [Vec4::ZERO; 4];
    for (i, row) in rows.iter().enumerate() {
        let share = share(i);
        sum = [sum[0] + row[0] * share, sum[1] + row[1] * share, sum[2] + row[2] * share, sum[3] + row[3] * share];
    }
    sum
}
