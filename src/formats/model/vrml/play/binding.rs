//! The stacks of viewpoints, backgrounds, fogs and navigation settings.

use rustc_hash::FxHashMap;

use super::{Runtime, World};
use crate::formats::model::{
    Environment,
    vrml::{
        scene::{VIEWPOINTS, environment},
        tree::{NodeId, Value},
    },
};

/// Which node of each bindable type is in force, and those under it.
#[derive(Clone, Debug)]
pub(crate) struct BindingStacks {
    /// Indices among each kind's bindables, the bound one last.
    stacks: [Vec<usize>; 4],
    /// Each node's stack and index.
    places: FxHashMap<NodeId, (usize, usize)>,
    /// Since the model's setting was last made.
    pub(crate) changed: bool,
    sent_to: Option<usize>,
}

impl BindingStacks {
    pub(crate) fn new(world: &World) -> Self {
        let places = world.bindables.iter().enumerate().flat_map(|(stack, bindables)| {
            bindables.iter().enumerate().map(move |(index, bindable)| (bindable.id, (stack, index)))
        });
        let stacks = std::array::from_fn(|stack| world.first(stack).into_iter().collect());
        Self { stacks, places: places.collect(), changed: true, sent_to: None }
    }
}

impl Runtime {
    /// The visitor has gone there.
    pub(crate) fn bind(&mut self, viewpoint: usize) {
        if let Some(bindable) = self.world.bindables[VIEWPOINTS].get(viewpoint) {
            self.set_bind(bindable.id, true);
            self.stacks.sent_to = None;
            self.cascade();
        }
    }

    pub(crate) fn take_viewpoint(&mut self) -> Option<usize> {
        self.stacks.sent_to.take()
    }

    pub(super) fn bound_viewpoint(&self) -> Option<usize> {
        self.stacks.stacks[VIEWPOINTS].last().copied()
    }

    pub(super) fn environment(&self) -> Environment {
        let top = |stack: usize| Some(&self.world.bindables[stack][*self.stacks.stacks[stack].last()?]);
        environment(&self.nodes, std::array::from_fn(top))
    }

    pub(super) fn announce_bindings(&mut self) {
        for stack in 0..self.stacks.stacks.len() {
            self.announce(stack, self.world.first(stack), true);
        }
        self.cascade();
    }

    fn announce(&mut self, stack: usize, index: Option<usize>, bound: bool) {
        if let Some(id) = index.map(|index| self.world.bindables[stack][index].id) {
            self.send(id, "isBound", Value::Bool(bound));
            // The standard sends it on leaving too, which would start again the tour that it began.
            if bound {
                self.send_time(id, "bindTime");
            }
        }
    }

    pub(super) fn set_bind(&mut self, id: NodeId, bind: bool) {
        let Some(&(kind, index)) = self.stacks.places.get(&id) else { return };
        let stack = &mut self.stacks.stacks[kind];
        let before = stack.last().copied();
        stack.retain(|&other| other != index);
        stack.extend(bind.then_some(index));
        let after = stack.last().copied();
        if after != before {
            self.announce(kind, before, false);
            self.announce(kind, after, true);
            self.stacks.changed = true;
            if kind == VIEWPOINTS {
                self.stacks.sent_to = after;
            }
        }
    }
}
