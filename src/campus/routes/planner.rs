//! Chooses the ends of a route, settles for less where it must, and finds out why.

use std::cell::OnceCell;

use glam::{Vec3, Vec3Swizzles};

use super::{
    Cause, NoRoute, Route, RouteNetwork, RouteOptions, building_at,
    passage::Traveller,
    restrictions::Restriction,
    search::Path,
    terminals::{LONGEST_VERGE, Terminal},
};
use crate::campus::{access::Permission, search::Target};

/// Where a route is asked to begin or end.
#[derive(Clone, Copy)]
pub enum Stop {
    /// An exact spot, which may be on a bridge or under it.
    Spot(Vec3),
    Target(Target),
}

impl Stop {
    pub(crate) fn target(self) -> Target {
        match self {
            Self::Spot(feet) => Target::Point(feet.xz()),
            Self::Target(target) => target,
        }
    }
}

/// The ends that a stop offers, from the most wanted to the least.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    Public,
    PrivateDoors,
    /// The nearest ground that can be reached.
    Nearby,
}

impl RouteNetwork {
    pub(super) fn plan(&self, stops: [Stop; 2], options: RouteOptions) -> Result<Route, NoRoute> {
        let (campus, who) = (self.campus(), Traveller::new(options));
        let found = self.find(stops, &who);
        let usual = who.turned_away.get().then(|| self.find(stops, &Traveller::heedless(options)).ok()).flatten();
        let mut shut: Vec<Restriction> = usual.map(|(path, _)| self.restrictions_of(&path)).unwrap_or_default();
        shut.retain(|&restriction| who.finds_shut(campus, restriction));
        match (found, shut.first()) {
            (Ok((path, choices)), _) => Ok(self.route_along(path, stops, choices, &who, &shut)),
            (Err(_), Some(restriction)) => Err(NoRoute::Shut(Cause::shut(campus, *restriction))),
            (Err(why), None) => Err(why),
        }
    }

    fn find(&self, stops: [Stop; 2], who: &Traveller) -> Result<(Path, [Choice; 2]), NoRoute> {
        use Choice::*;
        let made: [[OnceCell<Result<Terminal, NoRoute>>; 3]; 2] = Default::default();
        let terminal = |side: usize, choice: Choice| {
            made[side][choice as usize].get_or_init(|| self.terminal_at(stops[side], choice, who, side == 1))
        };
        let attempt = |&choices: &[Choice; 2]| {
            let usable = |side: usize| terminal(side, choices[side]).as_ref().ok().filter(|it| !it.ends.is_empty());
            Some((self.connect([usable(0)?, usable(1)?], who)?, choices))
        };
        let exact = [[Public, Public], [Public, PrivateDoors], [PrivateDoors, Public], [PrivateDoors, PrivateDoors]];
        if let Some(found) = exact.iter().find_map(attempt) {
            return Ok(found);
        }
        if who.options.step_free {
            // What cannot be reached on foot has a better reason than steps.
            self.find(stops, &who.scout())?;
        }
        let near =
            [[Public, Nearby], [Nearby, Public], [PrivateDoors, Nearby], [Nearby, PrivateDoors], [Nearby, Nearby]];
        near.iter().find_map(attempt).ok_or_else(|| {
            let best = |side: usize| match terminal(side, Public) {
                Err(NoRoute::NoDoor) => terminal(side, PrivateDoors),
                public => public,
            };
            match (best(0), best(1)) {
                _ if who.options.step_free => NoRoute::NotStepFree,
                (Err(why), _) | (_, Err(why)) => why.clone(),
                (Ok(starts), Ok(goals)) => self.diagnose(starts, goals),
            }
        })
    }

    pub(super) fn terminal_at(
        &self,
        stop: Stop,
        choice: Choice,
        who: &Traveller,
        arriving: bool,
    ) -> Result<Terminal, NoRoute> {
        let is_point = matches!(stop.target(), Target::Point(_));
        let ends = match (stop, choice) {
            (Stop::Spot(feet), Choice::Public) => vec![self.end_at(feet)],
            (Stop::Target(target), Choice::Public) => self.ends_of(target, who, Permission::Public)?,
            (Stop::Target(target), Choice::PrivateDoors) => self.ends_of(target, who, Permission::Private)?,
            (Stop::Target(target), Choice::Nearby) => match self.building_of(target) {
                Some(building) if who.options.step_free => self.ends_near(Target::Building(building), who),
                None if !is_point => self.ends_near(target, who),
                _ => Vec::new(),
            },
            (Stop::Spot(_), _) => Vec::new(),
        };
        // Whoever asks for a spot on a lawn knows of the grass.
        let is_spot = is_point && choice == Choice::Public && ends.iter().all(|end| end.door.is_none());
        Ok(self.terminal(ends, who, arriving, if is_spot { f32::INFINITY } else { LONGEST_VERGE }))
    }

    /// The building that a target is, or is in.
    pub(super) fn building_of(&self, target: Target) -> Option<usize> {
        let campus = self.campus();
        target.building(campus).or_else(|| building_at(campus, campus.terrain.point(target.at(campus))))
    }
}
