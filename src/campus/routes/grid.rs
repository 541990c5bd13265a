//! Segments sorted into square cells. Unlike a tree of boxes, it finds what lies along a long slanting line cheaply.

use std::ops::Range;

use glam::{IVec2, Vec2};

use crate::campus::Rect;

const SMALLEST_CELL: f32 = 8.0;
const MOST_CELLS: f32 = 1e6;

/// A uniform grid, as a spatial index of segments.
#[derive(Clone, Debug)]
pub(crate) struct SegmentGrid {
    shape: GridLayout,
    items: JaggedArray<u32>,
}

#[derive(Clone, Copy, Debug)]
struct GridLayout {
    corner: Vec2,
    cell: f32,
    size: IVec2,
}

impl SegmentGrid {
    /// Each item is a segment and the radius around it. Those outside `rect` count as on its edge.
    pub(crate) fn new(rect: Rect, items: impl Iterator<Item = ([Vec2; 2], f32)>) -> Self {
        let cell = (rect.size().element_product() / MOST_CELLS).sqrt().max(SMALLEST_CELL);
        let shape = GridLayout { corner: rect.min, cell, size: (rect.size() / cell).as_ivec2() + 1 };
        let mut entries = Vec::new();
        for (item, (segment, radius)) in (0..).zip(items) {
            entries.extend(shape.rows(segment, radius).flatten().map(|cell| (cell as u32, item)));
        }
        Self { shape, items: JaggedArray::new(shape.size.element_product() as usize, &entries) }
    }

    /// Every item within `reach` of the segment, among others; one that spans cells may come more than once.
    pub(crate) fn near(&self, segment: [Vec2; 2], reach: f32) -> impl Iterator<Item = usize> {
        self.shape.rows(segment, reach).flat_map(|cells| self.items.run(cells)).map(|&item| item as usize)
    }
}

impl GridLayout {
    fn rows(self, segment: [Vec2; 2], reach: f32) -> impl Iterator<Item = Range<usize>> {
        let ([a, b], reach) = (segment.map(|end| (end - self.corner) / self.cell), reach / self.cell);
        let index = |value: f32, size: i32| (value as i32).clamp(0, size - 1);
        (index(a.y.min(b.y) - reach, self.size.y)..=index(a.y.max(b.y) + reach, self.size.y)).map(move |row| {
            let x_at = |y: f32| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
            let level = (b.y - a.y).abs() < 1e-3;
            let (p, q) = if level { (a.x, b.x) } else { (x_at(row as f32 - reach), x_at(row as f32 + 1.0 + reach)) };
            let cell = |x: f32| (row * self.size.x + index(x, self.size.x)) as usize;
            cell(p.min(q) - reach)..cell(p.max(q) + reach) + 1
        })
    }
}

/// Many short lists in one allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct JaggedArray<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> JaggedArray<T> {
    /// Each entry is a group's number and an item of it.
    pub(crate) fn new(groups: usize, entries: &[(u32, T)]) -> Self {
        let mut starts = vec![0; groups + 1];
        for &(group, _) in entries {
            starts[group as usize] += 1;
        }
        for group in 0..groups {
            starts[group + 1] += starts[group];
        }
        let mut items = vec![T::default(); entries.len()];
        for &(group, item) in entries.iter().rev() {
            starts[group as usize] -= 1;
            items[starts[group as usize] as usize] = item;
        }
        Self { starts, items }
    }

    /// The same groups, with what `map` makes of their items.
    pub(crate) fn filter_map<U>(&self, map: impl Fn(&T) -> Option<U>) -> JaggedArray<U> {
        let (mut starts, mut items) = (vec![0], Vec::with_capacity(self.items.len()));
        for group in 0..self.groups() {
            items.extend(self.of(group).iter().filter_map(&map));
            starts.push(items.len() as u32);
        }
        items.shrink_to_fit();
        JaggedArray { starts, items }
    }

    pub(crate) fn groups(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn of(&self, group: usize) -> &[T] {
        self.run(group..group + 1)
    }

    #[inline]
    fn run(&self, groups: Range<usize>) -> &[T] {
        &self.items[self.starts[groups.start] as usize..self.starts[groups.end] as usize]
    }
}
