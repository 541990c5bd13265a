//! TimeSensor.

use std::sync::Arc;

use super::runtime::{EPOCH, Runtime};
use crate::formats::model::vrml::tree::{Node, NodeId, Value};

/// An active TimeSensor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveTimer {
    /// When its first cycle began.
    origin: f64,
    /// Whole cycles since then.
    cycles: f64,
    /// The time that it last told of.
    told: f64,
}

struct Timer {
    start: f64,
    /// Infinite if it is never told to stop.
    stop: f64,
    interval: f64,
    loops: bool,
    enabled: bool,
}

impl Timer {
    fn of(node: &Node) -> Self {
        let [start, stop] = ["startTime", "stopTime"].map(|name| node.number(name, 0.0));
        let interval = node.number("cycleInterval", 1.0);
        Self {
            start,
            stop: if stop > start { stop } else { f64::INFINITY },
            interval: interval.max(1e-4),
            loops: node.flag("loop", false),
            enabled: node.flag("enabled", true) && interval > 0.0,
        }
    }

    /// Given when its present cycle began.
    fn end(&self, began: f64) -> f64 {
        if self.loops { self.stop } else { self.stop.min(began + self.interval) }
    }
}

impl Runtime {
    /// An active sensor cannot be given a new start, unless it is stopped first.
    pub(super) fn timer_takes(&mut self, id: NodeId, event: &str, value: &Value) -> bool {
        if !self.runs.contains_key(&id) {
            return true;
        }
        let time = value.numbers().and_then(|numbers| numbers.first().copied()).unwrap_or_default();
        match event {
            "startTime" | "cycleInterval" => false,
            "stopTime" if time <= Timer::of(&self.nodes[id]).start => false,
            "stopTime" if time <= self.now() => {
                self.deactivate(id);
                true
            }
            _ => true,
        }
    }

    fn deactivate(&mut self, id: NodeId) {
        self.runs.remove(&id);
        self.send(id, "isActive", Value::Bool(false));
    }

    pub(super) fn tick_timers(&mut self) {
        let (world, now) = (Arc::clone(&self.world), self.now());
        // Loops that the file leaves running keep their lags behind the earliest, which opens at its beginning.
        let stated = world.timers.iter().map(|&id| Timer::of(&world.nodes[id]));
        let mut earliest = None;
        for &id in &world.timers {
            let timer = Timer::of(&self.nodes[id]);
            let is_due = timer.enabled && timer.start <= now && timer.end(timer.start) > self.ticked;
            if is_due && !self.runs.contains_key(&id) {
                let mut origin = timer.start;
                if timer.loops && origin < EPOCH {
                    let starts = stated.clone().filter(|timer| timer.loops).map(|timer| timer.start);
                    let earliest = *earliest.get_or_insert_with(|| starts.reduce(f64::min).unwrap_or(0.0));
                    origin = EPOCH - (earliest - origin).rem_euclid(timer.interval);
                }
                let cycles = if timer.loops { ((now - origin) / timer.interval).floor() } else { 0.0 };
                self.runs.insert(id, ActiveTimer { origin, cycles, told: f64::NEG_INFINITY });
                self.send(id, "isActive", Value::Bool(true));
                self.send_time(id, "cycleTime");
            }
        }
        self.cascade();
        world.timers.iter().for_each(|&id| self.run_timer(id));
        self.cascade();
        self.ticked = now;
    }

    fn run_timer(&mut self, id: NodeId) {
        let Some(&ActiveTimer { origin, cycles, told }) = self.runs.get(&id) else { return };
        let (timer, now) = (Timer::of(&self.nodes[id]), self.now());
        let end = timer.end(origin + cycles * timer.interval);
        let time = now.min(end);
        let passed = ((time - origin) / timer.interval).max(0.0);
        let whole = if timer.loops { (passed.ceil() - 1.0).max(cycles) } else { cycles };
        if time != told {
            let is_complete = now >= end && end < timer.stop;
            let fraction = if is_complete { 1.0 } else { (passed - whole).clamp(0.0, 1.0) };
            self.send(id, "fraction_changed", Value::number(fraction));
            self.send(id, "time", Value::number(time));
        }
        if whole > cycles {
            self.send_time(id, "cycleTime");
        }
        self.runs.insert(id, ActiveTimer { origin, cycles: whole, told: time });
        if now >= end || !timer.enabled {
            self.deactivate(id);
        }
    }
}
