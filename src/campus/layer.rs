//! A list of things that can also be searched by position.

use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
};

use rstar::{
    AABB, RTree, RTreeObject, SelectionFunction,
    primitives::{GeomWithData, Rectangle},
};

use super::Rect;

/// Something that has a bounding box on the ground plane.
pub trait Bounded {
    /// A box around all the ground that this covers.
    fn rect(&self) -> Rect;

    /// A box around each part of something long, such as the segments of a way, for [`Layer::parts_in`].
    fn parts(&self) -> impl Iterator<Item = Rect> {
        std::iter::once(self.rect())
    }
}

impl Bounded for Rect {
    fn rect(&self) -> Rect {
        *self
    }
}

impl<T: Bounded> Bounded for Arc<T> {
    fn rect(&self) -> Rect {
        T::rect(self)
    }
}

type Entry<Data = usize> = GeomWithData<Rectangle<[f32; 2]>, Data>;

/// A list with a spatial index.
#[derive(Clone, Debug)]
pub struct Layer<T> {
    items: Vec<T>,
    index: RTree<Entry>,
    /// Made when it is first searched.
    part_index: OnceLock<RTree<Entry<(usize, usize)>>>,
}

impl<T: Bounded> Layer<T> {
    pub fn new(items: Vec<T>) -> Self {
        let index = RTree::bulk_load(items.iter().enumerate().filter_map(|(i, item)| entry(i, item.rect())).collect());
        Self { items, index, part_index: OnceLock::new() }
    }

    /// The indices of the items whose boxes touch `rect`, in no stated order.
    pub fn indices_in(&self, rect: Rect) -> impl Iterator<Item = usize> {
        search(&self.index, rect)
    }

    /// The items whose boxes touch `rect`, in no stated order.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = &T> {
        self.indices_in(rect).map(|i| &self.items[i])
    }

    /// The index of an item and the number of a part, for each part whose box touches `rect`, in no stated order.
    pub fn parts_in(&self, rect: Rect) -> impl Iterator<Item = (usize, usize)> {
        let index = self.part_index.get_or_init(|| {
            let entries =
                self.items.iter().enumerate().flat_map(|(i, item)| {
                    item.parts().enumerate().filter_map(move |(part, rect)| entry((i, part), rect))
                });
            RTree::bulk_load(entries.collect())
        });
        search(index, rect)
    }

    pub(crate) fn into_items(self) -> Vec<T> {
        self.items
    }

    pub(crate) fn replace(&mut self, i: usize, item: T) {
        self.unlist(i);
        self.items[i] = item;
        self.list(i);
    }

    pub(crate) fn push(&mut self, item: T) {
        self.items.push(item);
        self.list(self.items.len() - 1);
    }

    /// The last item takes the place of the one removed.
    pub(crate) fn swap_remove(&mut self, i: usize) {
        let last = self.items.len() - 1;
        self.unlist(i);
        self.unlist(last);
        self.items.swap_remove(i);
        if i < last {
            self.list(i);
        }
    }

    fn list(&mut self, i: usize) {
        self.part_index.take();
        if let Some(entry) = entry(i, self.items[i].rect()) {
            self.index.insert(entry);
        }
    }

    fn unlist(&mut self, i: usize) {
        self.part_index.take();
        if let Some(entry) = entry(i, self.items[i].rect()) {
            self.index.remove(&entry);
        }
    }
}

/// None for an item that covers no ground, which no search then finds.
fn entry<Data>(data: Data, rect: Rect) -> Option<Entry<Data>> {
    let corners = || Rectangle::from_corners(rect.min.to_array(), rect.max.to_array());
    (rect != Rect::EMPTY).then(|| GeomWithData::new(corners(), data))
}

fn search<Data: Copy>(index: &RTree<Entry<Data>>, rect: Rect) -> impl Iterator<Item = Data> {
    index
        .locate_with_selection_function(Touching(AABB::from_corners(rect.min.to_array(), rect.max.to_array())))
        .map(|entry| entry.data)
}

/// Selects the boxes that touch one. It is quicker than the library's own test, which serves any number of dimensions.
struct Touching(AABB<[f32; 2]>);

impl<Data> SelectionFunction<Entry<Data>> for Touching {
    #[inline]
    fn should_unpack_parent(&self, other: &AABB<[f32; 2]>) -> bool {
        let (low, high, other_low, other_high) = (self.0.lower(), self.0.upper(), other.lower(), other.upper());
        (low[0] <= other_high[0]) & (other_low[0] <= high[0]) & (low[1] <= other_high[1]) & (other_low[1] <= high[1])
    }

    #[inline]
    fn should_unpack_leaf(&self, leaf: &Entry<Data>) -> bool {
        SelectionFunction::<Entry<Data>>::should_unpack_parent(self, &leaf.envelope())
    }
}

impl<T: Bounded> Default for Layer<T> {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl<T> Deref for Layer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}
