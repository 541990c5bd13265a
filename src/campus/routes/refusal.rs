//! Why there is no route, for a visitor and for whoever looks after the map.

use std::fmt;

use super::{Obstacle, Restriction, warnings::thing};
use crate::{
    campus::{BarrierKind, Campus},
    formats::language::Language,
};

/// Why there is no route. It is displayed in English, with the ids of what is in the way.
#[derive(Clone, Debug, PartialEq)]
pub enum NoRoute {
    Demolished,
    NoDoor,
    DoorBlocked(Cause),
    NoFooting(Cause),
    /// The start is shut in, and the goal is not.
    ShutIn(Cause),
    CutOff(Cause),
    /// By a closure or by opening hours.
    Shut(Cause),
    OneWay,
    NotStepFree,
}

/// What is in the way.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    obstacles: Vec<Obstacle>,
    /// For whoever looks after the map.
    described: String,
}

impl Cause {
    pub(super) fn of(campus: &Campus, obstacles: &[Obstacle]) -> Self {
        let each = obstacles.iter().map(|obstacle| obstacle.describe(campus)).reduce(|a, b| format!("{a} and {b}"));
        Self {
            obstacles: obstacles.to_vec(),
            described: each.unwrap_or_else(|| thing(&Language::default(), "ground", "")),
        }
    }

    pub(super) fn shut(campus: &Campus, rule: Restriction) -> Self {
        Self { obstacles: vec![Obstacle::Rule(rule)], described: rule.why_shut(campus, &Language::default()) }
    }
}

impl NoRoute {
    /// For a visitor, to whom ids mean nothing. `campus` is the one that the route was sought on.
    pub fn text(&self, campus: &Campus, language: &Language) -> String {
        self.worded(language, |cause| match (self, &cause.obstacles[..]) {
            (Self::Shut(_), [Obstacle::Rule(rule)]) => rule.why_shut(campus, language),
            (_, []) => thing(language, "ground", ""),
            (_, obstacles) => {
                let mut names: Vec<String> = obstacles.iter().map(|obstacle| obstacle.name(campus, language)).collect();
                names.sort();
                names.dedup();
                language.list_with_and(names)
            }
        })
    }

    fn worded(&self, language: &Language, name: impl Fn(&Cause) -> String) -> String {
        match self {
            Self::Demolished => language.text("route-demolished"),
            Self::NoDoor => language.text("route-no-door"),
            Self::DoorBlocked(by) => language.format("route-door-blocked", &[("things", name(by).into())]),
            Self::NoFooting(by) => language.format("route-no-footing", &[("things", name(by).into())]),
            Self::ShutIn(by) => language.format("route-shut-in", &[("things", name(by).into())]),
            Self::CutOff(by) => language.format("route-cut-off", &[("things", name(by).into())]),
            Self::Shut(by) => name(by),
            Self::OneWay => language.text("route-one-way"),
            Self::NotStepFree => language.text("route-not-step-free"),
        }
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.worded(&Language::default(), |cause| cause.described.clone()))
    }
}

impl std::error::Error for NoRoute {}

impl Obstacle {
    /// What a visitor would call it.
    fn name(self, campus: &Campus, language: &Language) -> String {
        let key = match self {
            Self::Rule(restriction) => return restriction.name(campus, language),
            Self::Building(i) if let Some(name) = campus.buildings[i].names.name_in(language) => {
                return thing(language, "named-building", name);
            }
            Self::Building(_) => "building",
            Self::Barrier(i) => match campus.barriers[i].kind {
                BarrierKind::Wall => "wall",
                BarrierKind::Hedge => "hedge",
                BarrierKind::Fence | BarrierKind::Works => "fence",
                BarrierKind::Gate => "shut-gate",
            },
            Self::Railing(_) => "railing",
            Self::Deck(_) => "deck",
            Self::UnderpassWall(_) | Self::Cutting(_) => "underpass",
            Self::Post => "post",
            Self::Fixture => "structure",
            Self::Water => "water",
            Self::Slope => "slope",
            Self::Edge => "edge",
            Self::Steps => "steps",
        };
        thing(language, key, "")
    }
}
