//! TouchSensor, ProximitySensor and VisibilitySensor.

use std::{iter::successors, mem, sync::Arc};

use glam::{Affine3A, DQuat, DVec3};
use rustc_hash::FxHashMap;

use super::Runtime;
use crate::formats::model::{
    Model,
    limits::is_sane,
    vrml::{
        schema::NodeKind,
        tree::{NodeId, Value, axis_and_angle, turn_of},
    },
};

/// What the sensors last knew of the pointer and the visitor.
#[derive(Clone, Debug, Default)]
pub(crate) struct SensorState {
    /// The sensors under the pointer and whether its button was down, each time that this changed.
    reports: Vec<(Vec<NodeId>, bool)>,
    over: Vec<NodeId>,
    pressed: bool,
    /// The sensors that the button went down on.
    held: Vec<NodeId>,
    /// Where each region that holds the visitor last saw them.
    inside: FxHashMap<NodeId, (DVec3, DQuat)>,
}

impl Runtime {
    /// The enabled TouchSensors in a group of the model, or at its top, in order.
    pub(crate) fn touch_sensors(&self, group: Option<usize>) -> Vec<NodeId> {
        let sensors = self.world.touch_sensors.get(&group).into_iter().flatten().copied();
        let mut enabled: Vec<NodeId> = sensors.filter(|&id| self.nodes[id].flag("enabled", true)).collect();
        enabled.sort_unstable();
        enabled
    }

    /// `sensors` are from [`Self::touch_sensors`].
    pub(crate) fn point_at(&mut self, sensors: Vec<NodeId>, pressed: bool) {
        let SensorState { reports, over, pressed: was, .. } = &mut self.senses;
        if reports.last().map_or((&*over, *was), |last| (&last.0, last.1)) != (&sensors, pressed) {
            reports.push((sensors, pressed));
        }
    }

    pub(super) fn sense_pointer(&mut self) {
        for (over, pressed) in mem::take(&mut self.senses.reports) {
            let before = mem::replace(&mut self.senses.over, over.clone());
            for (ids, others, is_over) in [(&before, &over, false), (&over, &before, true)] {
                for &id in ids.iter().filter(|id| others.binary_search(id).is_err()) {
                    self.send(id, "isOver", Value::Bool(is_over));
                }
            }
            if pressed != mem::replace(&mut self.senses.pressed, pressed) {
                if pressed {
                    over.iter().for_each(|&id| self.send(id, "isActive", Value::Bool(true)));
                }
                for id in mem::replace(&mut self.senses.held, if pressed { over.clone() } else { Vec::new() }) {
                    self.send(id, "isActive", Value::Bool(false));
                    if over.binary_search(&id).is_ok() {
                        self.send_time(id, "touchTime");
                    }
                }
            }
            self.cascade();
        }
    }

    /// The standard lets a VisibilitySensor err towards being seen, and here it always is.
    pub(super) fn sense_regions(&mut self, model: &Model, eye: Affine3A) {
        let world = Arc::clone(&self.world);
        for (&id, groups) in &world.regions {
            let node = &self.nodes[id];
            let (centre, half) = (node.vec3("center", DVec3::ZERO), node.vec3("size", DVec3::ZERO) / 2.0);
            let seen_from = |group: &Option<usize>| {
                let above = successors(*group, |&node| model.nodes[node].parent);
                let local =
                    above.fold(Affine3A::IDENTITY, |place, node| model.nodes[node].place * place).inverse() * eye;
                let position = local.translation.as_dvec3() + world.origin(*group);
                let within = is_sane(local.translation.into()) && (position - centre).abs().cmple(half).all();
                within.then(|| (position, turn_of(local.as_daffine3().matrix3)))
            };
            let pose = match node.kind {
                _ if !node.flag("enabled", true) || half.min_element() <= 0.0 => None,
                NodeKind::VisibilitySensor => Some((DVec3::ZERO, DQuat::IDENTITY)),
                _ => groups.iter().find_map(seen_from),
            };
            let before = match pose {
                Some(pose) => self.senses.inside.insert(id, pose),
                None => self.senses.inside.remove(&id),
            };
            if pose.is_some() != before.is_some() {
                self.send(id, "isActive", Value::Bool(pose.is_some()));
                self.send_time(id, if pose.is_some() { "enterTime" } else { "exitTime" });
            }
            if let Some((position, turn)) = pose.filter(|_| pose != before) {
                self.send(id, "position_changed", Value::tuple(position.to_array()));
                self.send(id, "orientation_changed", Value::tuple(axis_and_angle(turn)));
            }
        }
        self.cascade();
    }
}
