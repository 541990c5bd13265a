//! A list of things that can also be searched by position.

use std::{ops::Deref, sync::Arc};

use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::Rect;

/// Something that has a bounding box on the ground plane.
pub trait Bounded {
    /// A box around all the ground that this covers.
    fn rect(&self) -> Rect;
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

type Entry = GeomWithData<Rectangle<[f32; 2]>, usize>;

/// A list with a spatial index.
#[derive(Clone, Debug)]
pub struct Layer<T> {
    items: Vec<T>,
    index: RTree<Entry>,
}

impl<T: Bounded> Layer<T> {
    pub fn new(items: Vec<T>) -> Self {
        let index = RTree::bulk_load(items.iter().enumerate().filter_map(|(i, item)| entry(i, item)).collect());
        Self { items, index }
    }

    /// The indices of the items whose boxes touch `rect`, in no stated order.
    pub fn indices_in(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let envelope = AABB::from_corners(rect.min.to_array(), rect.max.to_array());
        self.index.locate_in_envelope_intersecting(envelope).map(|entry| entry.data)
    }

    /// The items whose boxes touch `rect`, in no stated order.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = &T> {
        self.indices_in(rect).map(|i| &self.items[i])
    }

    pub fn into_items(self) -> Vec<T> {
        self.items
    }

    pub fn replace(&mut self, i: usize, item: T) {
        self.unlist(i);
        self.items[i] = item;
        self.list(i);
    }

    pub fn push(&mut self, item: T) {
        self.items.push(item);
        self.list(self.items.len() - 1);
    }

    /// The last item takes the place of the one removed.
    pub fn swap_remove(&mut self, i: usize) {
        let last = self.items.len() - 1;
        self.unlist(i);
        self.unlist(last);
        self.items.swap_remove(i);
        if i < last {
            self.list(i);
        }
    }

    fn list(&mut self, i: usize) {
        if let Some(entry) = entry(i, &self.items[i]) {
            self.index.insert(entry);
        }
    }

    fn unlist(&mut self, i: usize) {
        if let Some(entry) = entry(i, &self.items[i]) {
            self.index.remove(&entry);
        }
    }
}

/// None for an item that covers no ground, which no search then finds.
fn entry(i: usize, item: &impl Bounded) -> Option<Entry> {
    let rect = Some(item.rect()).filter(|rect| *rect != Rect::EMPTY)?;
    Some(GeomWithData::new(Rectangle::from_corners(rect.min.to_array(), rect.max.to_array()), i))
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
