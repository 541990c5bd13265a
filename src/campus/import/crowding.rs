//! Refuses heaps of elements in one place, whose work would grow with the square of their number.

use crate::{
    campus::{Bounded, Layer, Rect, Way},
    formats::limits::{self, MAX_OVERLAPS},
};

/// Refuses a heap of shapes, since later stages compare those that overlap. Each pair counts against the smaller of the
/// two, which bounds all that work and still lets a large shape hold any number of small ones.
pub(crate) fn check_overlaps<T: Bounded>(shapes: &Layer<T>, id: impl Fn(&T) -> &str) -> anyhow::Result<()> {
    let rects: Vec<Rect> = shapes.iter().map(T::rect).collect();
    let size = |i: usize| rects[i].size().element_product().to_bits();
    let mut smallest_first: Vec<usize> = (0..shapes.len()).collect();
    smallest_first.sort_by_key(|&i| size(i));
    smallest_first.into_iter().try_for_each(|i| {
        let larger = shapes.indices_in(rects[i]).filter(|&other| other != i && size(other) >= size(i));
        limits::check_overlaps(id(&shapes[i]), larger.take(MAX_OVERLAPS + 1).count())
    })
}

/// Refuses a knot of ways, since later stages compare all those that meet.
pub(crate) fn check_junctions(ways: &[Way]) -> anyhow::Result<()> {
    let mut counts = rustc_hash::FxHashMap::<_, usize>::default();
    for way in ways {
        for point in &way.points {
            let count = counts.entry(point.to_array().map(f32::to_bits)).or_default();
            *count += 1;
            limits::check_junction(&way.id, *count)?;
        }
    }
    Ok(())
}
