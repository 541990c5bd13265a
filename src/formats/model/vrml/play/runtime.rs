//! The state of a world, and the passing of events.

use std::{collections::VecDeque, sync::Arc};

use glam::Affine3A;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{World, binding::BindingStacks, clock::ActiveTimer, interpolation::interpolate, sensors::SensorState};
use crate::formats::model::{
    Model,
    vrml::{
        schema::{Name, NodeKind},
        tree::{Node, NodeId, Value},
    },
};

/// A world's clock when it opens. Files count on 0, 1 and the day that they were saved all being long past.
pub(crate) const EPOCH: f64 = 2e9;

/// A world as it plays: its nodes' present values, and the events under way.
#[derive(Clone, Debug)]
pub(crate) struct Runtime {
    pub(super) world: Arc<World>,
    pub(super) nodes: Vec<Node>,
    /// Since the start.
    seconds: f64,
    /// Events on their way, each with its route.
    queue: VecDeque<(usize, Value)>,
    /// For each route, the last cascade in which it carried an event. It carries one at most, which ends any loop.
    fired: Vec<u64>,
    cascade: u64,
    /// The nodes that have changed since the model did.
    pub(super) stale: FxHashSet<NodeId>,
    pub(super) runs: FxHashMap<NodeId, ActiveTimer>,
    /// When the timers were last looked at.
    pub(super) ticked: f64,
    pub(super) senses: SensorState,
    pub(super) stacks: BindingStacks,
}

impl Runtime {
    pub(crate) fn new(world: &Arc<World>) -> Self {
        let mut running = Self {
            world: Arc::clone(world),
            nodes: world.nodes.clone(),
            seconds: 0.0,
            queue: VecDeque::new(),
            fired: vec![0; world.routes.len()],
            cascade: 1,
            stale: FxHashSet::default(),
            runs: FxHashMap::default(),
            ticked: EPOCH,
            senses: SensorState::default(),
            stacks: BindingStacks::new(world),
        };
        running.announce_bindings();
        running
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.seconds
    }

    /// As the world would be after this long if nobody had touched it.
    pub(crate) fn seek(&mut self, seconds: f64) {
        let viewpoint = self.bound_viewpoint();
        *self = Self::new(&self.world);
        viewpoint.into_iter().for_each(|viewpoint| self.bind(viewpoint));
        self.tick_timers();
        self.stale.extend(self.world.watchers.keys());
        self.seconds = seconds;
    }

    /// Tells whether the model changed.
    pub(crate) fn advance(&mut self, model: &mut Model, seconds: f64, eye: Affine3A) -> bool {
        self.seconds += seconds;
        self.sense_pointer();
        self.sense_regions(model, eye);
        self.tick_timers();
        self.apply(model)
    }

    pub(super) fn now(&self) -> f64 {
        EPOCH + self.seconds
    }

    pub(super) fn send(&mut self, id: NodeId, event: &str, value: Value) {
        let routes = &self.world.routes;
        let first = routes.partition_point(|route| (route.from.0, &*route.from.1) < (id, event));
        for index in (first..routes.len()).take_while(|&i| routes[i].from.0 == id && *routes[i].from.1 == *event) {
            if std::mem::replace(&mut self.fired[index], self.cascade) != self.cascade {
                self.queue.push_back((index, value.clone()));
            }
        }
    }

    pub(super) fn send_time(&mut self, id: NodeId, event: &str) {
        self.send(id, event, Value::number(self.now()));
    }

    /// Delivers what has been sent, and all that follows from it.
    pub(super) fn cascade(&mut self) {
        let world = Arc::clone(&self.world);
        while let Some((route, value)) = self.queue.pop_front() {
            let (id, event) = &world.routes[route].to;
            self.receive(*id, event, value);
        }
        self.cascade += 1;
    }

    fn receive(&mut self, id: NodeId, event: &Name, value: Value) {
        match (self.nodes[id].kind, &**event, &value) {
            (NodeKind::Instance(_), ..) => self.send(id, event, value),
            (_, "set_bind", Value::Bool(bind)) => self.set_bind(id, *bind),
            (_, "set_fraction", _) => {
                if let Some(between) = value.numbers().and_then(|at| interpolate(&self.nodes[id], *at.first()?)) {
                    self.send(id, "value_changed", Value::tuple(between));
                }
            }
            (NodeKind::TimeSensor, ..) if !self.timer_takes(id, event, &value) => {}
            _ => {
                if self.nodes[id].set(event, value.clone()) {
                    self.stale.insert(id);
                }
                self.send(id, event, value);
            }
        }
    }
}
