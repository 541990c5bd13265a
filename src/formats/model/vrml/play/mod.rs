//! A world's behaviour: sensors send events along routes, through interpolators, to the nodes that the model shows.

mod binding;
mod clock;
mod effects;
mod interpolation;
mod runtime;
mod sensors;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use effects::ModelUpdate;
use glam::DVec3;
pub(crate) use runtime::Runtime;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    scene::{Bindable, STACKS, VIEWPOINTS},
    schema::NodeKind,
    tree::{Node, NodeId, Route},
};
use crate::formats::typeface::Typeface;

/// What a [`Runtime`] starts from. It is the same for every clone of a model.
#[derive(Debug, Default)]
pub struct World {
    /// Those that nothing needs any more are empty.
    nodes: Vec<Node>,
    /// Sorted, and only those that an event can reach.
    routes: Vec<Route>,
    /// The ends of the routes.
    driven: FxHashSet<NodeId>,
    /// The other nodes that effects read.
    kept: FxHashSet<NodeId>,
    timers: Vec<NodeId>,
    /// By the group of the model that they are in.
    touch_sensors: FxHashMap<Option<usize>, Vec<NodeId>>,
    /// Proximity and visibility sensors, each with the groups that it is in.
    regions: BTreeMap<NodeId, Vec<Option<usize>>>,
    pub(super) bindables: [Vec<Bindable>; 4],
    /// Each stack's first that is not aside.
    firsts: [Option<usize>; 4],
    /// Each with the node that it is made from.
    effects: Vec<(NodeId, ModelUpdate)>,
    /// The effects that a change of a node calls for.
    watchers: FxHashMap<NodeId, Vec<usize>>,
    /// What each of the model's nodes is measured from, and then the model itself.
    origins: Vec<DVec3>,
    /// For the letters of a Text that the built-in fonts lack.
    fonts: Typeface,
}

fn starts_events(kind: NodeKind) -> bool {
    matches!(
        kind,
        NodeKind::TimeSensor | NodeKind::TouchSensor | NodeKind::ProximitySensor | NodeKind::VisibilitySensor
    ) || STACKS.contains(&kind)
}

impl World {
    /// Drops the routes that only a Script or another unsupported node would feed.
    pub(super) fn new(nodes: &[Node], mut routes: Vec<Route>, fonts: Typeface) -> Self {
        routes.sort_unstable();
        routes.dedup();
        let senders = routes.iter().map(|route| route.from.0);
        let mut driven: FxHashSet<NodeId> = senders.filter(|&id| starts_events(nodes[id].kind)).collect();
        let mut pending = Vec::from_iter(driven.iter().copied());
        while let Some(id) = pending.pop() {
            let onward = routes[routes.partition_point(|route| route.from.0 < id)..].iter();
            let takers = onward.take_while(|route| route.from.0 == id).map(|route| route.to.0);
            pending.extend(takers.filter(|&taker| driven.insert(taker)));
        }
        routes.retain(|route| driven.contains(&route.from.0));
        let senders = routes.iter().map(|route| route.from.0);
        let mut timers: Vec<NodeId> = senders.filter(|&id| nodes[id].kind == NodeKind::TimeSensor).collect();
        timers.dedup();
        Self { routes, driven, timers, fonts, ..Self::default() }
    }

    pub(super) fn is_driven(&self, id: NodeId) -> bool {
        self.driven.contains(&id)
    }

    /// `effect` is made from the first of `ids`, and reads them all.
    pub(super) fn watch(&mut self, ids: &[NodeId], effect: ModelUpdate) {
        if ids.iter().any(|&id| self.is_driven(id)) {
            self.kept.extend(ids);
            ids.iter().for_each(|&id| self.watchers.entry(id).or_default().push(self.effects.len()));
            self.effects.push((ids[0], effect));
        }
    }

    pub(super) fn add_sensor(&mut self, id: NodeId, kind: NodeKind, group: Option<usize>) {
        match kind {
            _ if !self.is_driven(id) => {}
            NodeKind::TouchSensor => self.touch_sensors.entry(group).or_default().push(id),
            _ => self.regions.entry(id).or_default().push(group),
        }
    }

    pub(super) fn add_bindable(&mut self, stack: usize, bindable: Bindable) {
        if !bindable.aside {
            self.firsts[stack].get_or_insert(self.bindables[stack].len());
        }
        self.kept.insert(bindable.id);
        self.bindables[stack].push(bindable);
        if stack != VIEWPOINTS {
            self.watch(&[bindable.id], ModelUpdate::Setting);
        }
    }

    /// What is bound at the start. A viewpoint that is aside will do where there is no other.
    pub(super) fn first(&self, stack: usize) -> Option<usize> {
        if stack == VIEWPOINTS { self.bindables[stack].first().map(|_| 0) } else { self.firsts[stack] }
    }

    /// None if nothing can ever happen.
    pub(super) fn finish(self, mut nodes: Vec<Node>, origins: Vec<DVec3>) -> Option<Arc<Self>> {
        self.routes.first()?;
        for (id, node) in nodes.iter_mut().enumerate() {
            if !self.is_driven(id) && !self.kept.contains(&id) {
                *node = Node::default();
            }
        }
        Some(Arc::new(Self { nodes, origins, ..self }))
    }

    /// Of a node of the model, or of the model.
    fn origin(&self, node: Option<usize>) -> DVec3 {
        self.origins[node.unwrap_or(self.origins.len() - 1)]
    }
}
