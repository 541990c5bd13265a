//! A list of things that can also be searched by position.

use std::{ops::Deref, sync::Arc};

use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::Rect;

pub trait Located {
    /// A box around all the ground that this covers.
    fn rect(&self) -> Rect;
}

impl<T: Located> Located for Arc<T> {
    fn rect(&self) -> Rect {
        T::rect(self)
    }
}

type Entry = GeomWithData<Rectangle<[f32; 2]>, usize>;

#[derive(Clone, Debug)]
pub struct Layer<T> {
    items: Vec<T>,
    index: RTree<Entry>,
}

impl<T: Located> Layer<T> {
    pub fn new(items: Vec<T>) -> Self {
        let index = RTree::bulk_load(items.iter().enumerate().map(|(i, item)| entry(i, item)).collect());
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
        self.index.remove(&entry(i, &self.items[i]));
        self.index.insert(entry(i, &item));
        self.items[i] = item;
    }
}

fn entry(i: usize, item: &impl Located) -> Entry {
    let rect = item.rect();
    GeomWithData::new(Rectangle::from_corners(rect.min.to_array(), rect.max.to_array()), i)
}

impl<T: Located> Default for Layer<T> {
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
