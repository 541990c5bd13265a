//! Where the visitor is, and the ways of being put somewhere else.

use bevy::prelude::*;

use super::{glide::Glide, overview};
use crate::{
    campus::{Bounded, Campus, Pose, search::Target, tours},
    formats::scene::Mode,
    plugins::collision::{Solids, Walker},
};

#[derive(Resource)]
pub struct Visitor {
    pub mode: Mode,
    /// What the visitor sees once any glide is over.
    pub pose: Pose,
    /// In the overview it stays on the ground, and can be sent walking.
    pub walker: Walker,
    pub(super) eye_height: f32,
    pub(super) glide: Option<Glide>,
    modes: Vec<Mode>,
}

/// Puts the visitor somewhere, and ends any tour.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Go {
    Mode(Mode),
    Pose {
        pose: Pose,
        on_foot: bool,
    },
    /// Looks down on it.
    Show(Target),
    /// Stands in front of it.
    To(Target),
    /// Back behind the eyes of the walker that the overview left on the ground.
    Walker,
    Start,
}

impl Visitor {
    pub fn new(eye_height: f32, modes: Vec<Mode>) -> Self {
        Self {
            mode: Mode::Walk,
            pose: Pose::default(),
            walker: Walker::new(Vec3::ZERO),
            eye_height,
            glide: None,
            modes,
        }
    }

    pub fn allows(&self, mode: Mode) -> bool {
        self.modes.contains(&mode)
    }

    /// Where routes begin.
    pub fn feet(&self, campus: &Campus) -> Vec3 {
        if self.mode == Mode::Fly { campus.terrain.point(self.pose.eye.xz()) } else { self.walker.feet }
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    /// Has the eye travel smoothly from `pose` to wherever the visitor now is.
    pub fn glide_from(&mut self, pose: Pose) {
        self.glide = Some(Glide::new(pose));
    }

    /// Where the scene forbids the mode that `order` implies, the nearest one that it allows is used.
    pub fn go(&mut self, order: Go, campus: &Campus, solids: &mut Solids) {
        match order {
            Go::Mode(mode) => self.switch_to(mode, campus, solids),
            Go::Walker if self.mode == Mode::Overview => {
                (self.mode, self.pose.pitch) = (Mode::Walk, 0.0);
                self.stand_near(self.walker.feet, campus, solids);
            }
            Go::Walker => {}
            Go::Start => self.go(Go::Pose { pose: tours::start(campus), on_foot: true }, campus, solids),
            Go::To(Target::Point(at)) => {
                let eye = campus.terrain.point(at) + Vec3::Y * Pose::EYE_HEIGHT;
                self.go(Go::Pose { pose: Pose { eye, pitch: 0.0, ..self.pose }, on_foot: true }, campus, solids);
            }
            Go::Show(target) if self.allows(Mode::Overview) || self.allows(Mode::Fly) => {
                if self.mode == Mode::Fly {
                    self.stand_near(self.feet(campus), campus, solids);
                }
                let building = target.building(campus).map(|index| &campus.buildings[index]);
                let size = building.map_or(30.0, |building| building.rect().size().length().max(building.height * 1.5));
                let focus =
                    campus.terrain.point(target.at(campus)) + Vec3::Y * building.map_or(0.0, |own| own.height / 3.0);
                self.pose = overview::above(focus, self.pose.heading, 50.0 + size * 1.5);
                self.mode = if self.allows(Mode::Overview) { Mode::Overview } else { Mode::Fly };
            }
            Go::Show(target) | Go::To(target) => {
                self.go(Go::Pose { pose: tours::viewpoint(campus, target), on_foot: true }, campus, solids);
            }
            Go::Pose { pose, on_foot } => {
                self.pose = pose;
                self.mode = if on_foot { Mode::Walk } else { Mode::Fly };
                let feet = if on_foot { pose.eye - Vec3::Y * Pose::EYE_HEIGHT } else { self.feet(campus) };
                self.stand_near(feet, campus, solids);
                if !self.allows(self.mode) {
                    let allowed = [Mode::Fly, Mode::Overview].into_iter().find(|&mode| self.allows(mode));
                    self.switch_to(allowed.unwrap_or(Mode::Walk), campus, solids);
                }
            }
        }
    }

    fn switch_to(&mut self, mode: Mode, campus: &Campus, solids: &mut Solids) {
        let feet = match self.mode {
            _ if mode == self.mode => return,
            // A visitor who has panned away wants to land there, not where they left the ground.
            Mode::Overview => {
                let focus = overview::focus(campus, self.pose);
                let near = focus.distance(self.walker.feet) < 0.2 * focus.distance(self.pose.eye);
                if near { self.walker.feet } else { focus }
            }
            Mode::Walk | Mode::Fly => self.feet(campus),
        };
        self.mode = mode;
        self.stand_near(feet, campus, solids);
        match mode {
            Mode::Walk => self.pose.pitch = 0.0,
            Mode::Fly => {}
            Mode::Overview => self.pose = overview::above(self.walker.feet, self.pose.heading, 240.0),
        }
    }

    /// In the overview, this moves the walker alone.
    pub fn stand_near(&mut self, feet: Vec3, campus: &Campus, solids: &mut Solids) {
        let within = campus.extent.clamp(feet.xz());
        self.walker = Walker::new(solids.standing_place(Vec3::new(within.x, feet.y + 0.5, within.y)));
        if self.mode == Mode::Walk {
            self.pose.eye = self.walker.feet + Vec3::Y * self.eye_height;
        }
    }
}
