//! The ways of being put somewhere else.

use bevy::prelude::*;

use super::{Visitor, overhead::overview_pose, overview_focus};
use crate::{
    campus::{Bounded, Campus, Pose, search::Target, tours},
    plugins::{
        collision::{CollisionWorld, Walker},
        shared::{
            Action, Actions, ActiveScene, CameraMode, Eye, Notice, Selection, VisitorLanguage, request_state,
            same_target,
        },
    },
};

/// Puts the visitor somewhere, and ends any tour.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Go {
    Mode(CameraMode),
    Pose {
        pose: Pose,
        on_foot: bool,
    },
    /// Picks it, and looks down on it.
    Show(Target),
    /// The same view, with what is picked left as it is.
    Above(Target),
    /// Picks it, and stands in front of it.
    To(Target),
    /// Back behind the eyes of the walker that the overview left on the ground.
    Walker,
    Start,
}

pub(super) fn go_by_keys(
    actions: Res<Actions>,
    visitor: Single<&Visitor>,
    mut orders: MessageWriter<Go>,
    language: Res<VisitorLanguage>,
    mut notices: MessageWriter<Notice>,
) {
    for action in actions.all_pressed() {
        let mode = match action {
            Action::Walk => CameraMode::Walk,
            Action::Fly => CameraMode::Fly,
            Action::Overview => CameraMode::Overview,
            _ => continue,
        };
        if visitor.allows(mode) {
            orders.write(Go::Mode(mode));
        } else {
            notices.write(Notice::news(language.text("notice-mode-barred")));
        }
    }
}

pub(super) fn obey_orders(
    mut orders: MessageReader<Go>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    mode: Res<State<CameraMode>>,
    mut next_mode: ResMut<NextState<CameraMode>>,
    mut visitor: Single<&mut Visitor>,
    mut collision: CollisionWorld,
    mut selection: ResMut<Selection>,
) {
    let (campus, mut mode) = (&scene.campus, **mode);
    for &order in orders.read() {
        match order {
            // An edit in this frame may have removed what a panel asked for in the last.
            Go::Show(target) | Go::Above(target) | Go::To(target) if same_target(target, campus, campus).is_none() => {
                continue;
            }
            Go::Show(target) | Go::To(target) if !matches!(target, Target::Point(_)) => selection.set(target),
            _ => {}
        }
        let before = visitor.pose;
        visitor.go(order, &mut mode, campus, &mut collision);
        request_state(&mut next_mode, mode);
        if visitor.pose != before {
            visitor.glide_from(eye.pose);
        }
    }
}

impl Visitor {
    /// `mode` is the present one, and becomes the next. Where the scene forbids the mode that `order` implies, the nearest one that it allows is used.
    pub(crate) fn go(&mut self, order: Go, mode: &mut CameraMode, campus: &Campus, collision: &mut CollisionWorld) {
        match order {
            Go::Mode(wanted) => self.switch_to(wanted, mode, campus, collision),
            Go::Walker if *mode == CameraMode::Overview => {
                (*mode, self.pose.pitch) = (CameraMode::Walk, 0.0);
                self.stand_near(self.walker.feet, *mode, campus, collision);
            }
            Go::Walker => {}
            Go::Start => self.go(Go::Pose { pose: tours::start(campus), on_foot: true }, mode, campus, collision),
            Go::To(Target::Point(at)) => {
                let eye = campus.terrain.point(at) + Vec3::Y * Pose::EYE_HEIGHT;
                self.go(
                    Go::Pose { pose: Pose { eye, pitch: 0.0, ..self.pose }, on_foot: true },
                    mode,
                    campus,
                    collision,
                );
            }
            Go::Show(target) | Go::Above(target)
                if self.allows(CameraMode::Overview) || self.allows(CameraMode::Fly) =>
            {
                if *mode == CameraMode::Fly {
                    self.stand_near(self.feet(*mode, campus), *mode, campus, collision);
                }
                let building = target.building(campus).map(|index| &campus.buildings[index]);
                let size = building.map_or(30.0, |building| building.rect().size().length().max(building.height * 1.5));
                let focus =
                    campus.terrain.point(target.at(campus)) + Vec3::Y * building.map_or(0.0, |own| own.height / 3.0);
                self.pose = overview_pose(focus, self.pose.heading, 50.0 + size * 1.5);
                *mode = if self.allows(CameraMode::Overview) { CameraMode::Overview } else { CameraMode::Fly };
            }
            Go::Show(target) | Go::Above(target) | Go::To(target) => {
                self.go(Go::Pose { pose: tours::viewpoint(campus, target), on_foot: true }, mode, campus, collision);
            }
            Go::Pose { pose, on_foot } => {
                self.pose = pose;
                *mode = if on_foot { CameraMode::Walk } else { CameraMode::Fly };
                let feet = if on_foot { pose.eye - Vec3::Y * Pose::EYE_HEIGHT } else { self.feet(*mode, campus) };
                self.stand_near(feet, *mode, campus, collision);
                if !self.allows(*mode) {
                    let allowed = [CameraMode::Fly, CameraMode::Overview].into_iter().find(|&own| self.allows(own));
                    self.switch_to(allowed.unwrap_or(CameraMode::Walk), mode, campus, collision);
                }
            }
        }
    }

    fn switch_to(
        &mut self,
        wanted: CameraMode,
        mode: &mut CameraMode,
        campus: &Campus,
        collision: &mut CollisionWorld,
    ) {
        let feet = match *mode {
            _ if wanted == *mode => return,
            // A visitor who has panned away wants to land there, not where they left the ground.
            CameraMode::Overview => {
                let focus = overview_focus(campus, self.pose);
                let near = focus.distance(self.walker.feet) < 0.2 * focus.distance(self.pose.eye);
                if near { self.walker.feet } else { focus }
            }
            CameraMode::Walk | CameraMode::Fly => self.feet(*mode, campus),
        };
        *mode = wanted;
        self.stand_near(feet, *mode, campus, collision);
        match wanted {
            CameraMode::Walk => self.pose.pitch = 0.0,
            CameraMode::Fly => {}
            CameraMode::Overview => self.pose = overview_pose(self.walker.feet, self.pose.heading, 240.0),
        }
    }

    /// In the overview, this moves the walker alone.
    pub(crate) fn stand_near(&mut self, feet: Vec3, mode: CameraMode, campus: &Campus, collision: &mut CollisionWorld) {
        let within = campus.extent.clamp(feet.xz());
        self.walker = Walker::new(collision.standing_place(Vec3::new(within.x, feet.y + 0.5, within.y)));
        if mode == CameraMode::Walk {
            self.pose.eye = self.walker.feet + Vec3::Y * self.eye_height;
        }
    }
}
