//! The pins of the chosen category, over the picture or on the map. They have the numbers of its list.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    labels::anchor,
    screen::{Screen, overlap},
    views::{OverlayView, PinView},
};
use crate::{
    campus::search::Target,
    formats::typeface::estimate,
    plugins::shared::{ActiveScene, Eye, Gesture, Pointer, Selection, VisitorLanguage},
    ui::model::{actions::UiAction, categories::Browsing, panels::Panels},
};

/// Points: across a pin, which a finger can hit, and the size of its name.
const SIDE: f32 = 28.0;
const TEXT: f32 = 13.0;
/// Pins at once: from eye level, and from above or on the map.
const MOST: [usize; 2] = [8, 60];
/// Only the first few are named, so that the ground still shows.
const MOST_NAMED: usize = 8;

/// Lays pins out.
#[derive(SystemParam)]
pub(super) struct Pins<'w> {
    pub(super) browsing: Res<'w, Browsing>,
    scene: Res<'w, ActiveScene>,
    selection: Res<'w, Selection>,
    language: Res<'w, VisitorLanguage>,
}

impl Pins<'_> {
    /// Those that fit, with what is picked and then the nearest first. `place` gives a pin's middle in the window.
    pub(super) fn lay_out(
        &self,
        screen: &Screen,
        is_above: bool,
        place: impl Fn(Target) -> Option<Vec2>,
    ) -> Vec<PinView> {
        let (mut taken, window, picked) = (screen.covered(), screen.rect(), self.selection.target());
        let is_free =
            |room: Rect, taken: &[Rect]| window.union(room) == window && !taken.iter().any(|&own| overlap(own, room));
        let numbered = || (1..).zip(self.browsing.nearest.iter().copied());
        let mut pins = Vec::new();
        for (number, target) in numbered().filter(|&(_, own)| Some(own) == picked).chain(numbered()) {
            let room = place(target).map(|at| Rect::from_center_size(at, Vec2::splat(SIDE)));
            let Some(room) = room.filter(|room| is_free(room.inflate(1.0), &taken)) else { continue };
            let name = estimate::shortened(&target.name_in(&self.scene.campus, &self.language));
            pins.push(PinView {
                number,
                name,
                is_named: false,
                at: room.center(),
                lit: Some(target) == picked,
                target,
            });
            taken.push(room);
            if pins.len() == MOST[usize::from(is_above)] {
                break;
            }
        }
        for pin in pins.iter_mut().take(MOST_NAMED) {
            let circle = pin.rect();
            let beside =
                Rect { min: circle.min.with_x(circle.max.x + 1.0), max: circle.max + Vec2::X * name_width(&pin.name) };
            pin.is_named = is_free(beside, &taken);
            taken.extend(pin.is_named.then_some(beside));
        }
        pins
    }
}

fn name_width(name: &str) -> f32 {
    estimate::size(name).x * TEXT + 14.0
}

impl PinView {
    /// With its name, if that shows.
    pub(super) fn rect(&self) -> Rect {
        let name = if self.is_named { name_width(&self.name) } else { 0.0 };
        Rect { min: self.at - SIDE / 2.0, max: self.at + SIDE / 2.0 + Vec2::X * name }
    }
}

impl OverlayView {
    pub(super) fn pin_at(&self, at: Vec2) -> Option<Target> {
        self.pins.iter().find(|pin| pin.rect().contains(at)).map(|pin| pin.target)
    }
}

/// A click on a pin opens its card, and does not reach what lies behind it.
pub(super) fn take_clicks(
    view: Res<OverlayView>,
    scale: Res<super::screen::TextScale>,
    mut pointer: ResMut<Pointer>,
    mut asked: MessageWriter<UiAction>,
) {
    pointer.gestures.retain(|&gesture| {
        let Gesture::Click(pixel) = gesture else { return true };
        view.pin_at(pixel / scale.0).map(|target| asked.write(UiAction::OpenCard(target))).is_none()
    });
}

/// They show through buildings, since they are there to say which way to go.
pub(super) fn fill(pins: Pins, screen: Screen, (eye, panels): (Res<Eye>, Res<Panels>), mut view: ResMut<OverlayView>) {
    let (campus, from) = (&pins.scene.campus, eye.pose.eye);
    let place = |target: Target| {
        let (host, at) = (target.building(campus).map_or(target, Target::Building), target.at(campus));
        // A place indoors is marked on the walls, since a low wing has only sky at the height of a dome.
        let highest = if host == target { f32::MAX } else { campus.terrain.height(at) + 7.0 };
        let point = Vec3::new(at.x, anchor(host, campus, from).y.min(highest), at.y);
        Some(eye.project(screen.size(), point).filter(|_| !panels.hides_campus())? - Vec2::Y * SIDE / 2.0)
    };
    view.pins = pins.lay_out(&screen, from.y - campus.terrain.height(from.xz()) > 30.0, place);
}
