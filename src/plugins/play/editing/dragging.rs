//! Moving and turning what is picked by dragging it or its handles, and picking by dragging a box.

use bevy::prelude::*;

use super::{Editor, Planner, Tool, Work};
use crate::{
    campus::{
        Campus,
        edit::{CampusObject, RigidTransform},
        plane::at_height,
    },
    plugins::{
        collision::Solids,
        play::{
            input::{Action, Actions, Gesture, Pointer},
            picking::thing_at,
            selection::Selection,
            sight::on_level,
        },
        stage::{Eye, Stage},
    },
};

const DEGREES_PER_PIXEL: f64 = 0.4;
/// The sine of the angle below the horizon at which a drag begins to slide things as if over a table.
const STEEP: f32 = 0.25;

/// A disc that moves what is picked, in a ring that turns it. Sizes are pixels.
#[derive(Clone, Copy, Debug)]
pub struct Handles {
    pub centre: Vec2,
    point: Vec3,
}

impl Handles {
    pub const DISC: f32 = 13.0;
    pub const RING: f32 = 54.0;
    const RING_WIDTH: f32 = 20.0;

    /// None unless something is picked while planning.
    pub fn of(planner: &Planner, things: &[CampusObject], campus: &Campus, eye: &Eye, size: Vec2) -> Option<Self> {
        let middle = (planner.is_open() && !things.is_empty()).then(|| campus.middle_of(things))?;
        let buildings = things.iter().filter_map(|thing| thing.building()).map(|i| &campus.buildings[i]);
        let top = buildings
            .filter_map(|own| Some(own.base + own.main_part()?.eaves))
            .fold(campus.terrain.height(middle), f32::max);
        let point = at_height(middle, top);
        Some(Self { centre: eye.project(size, point)?, point })
    }

    pub fn is_on_disc(self, pixel: Vec2) -> bool {
        pixel.distance(self.centre) < Self::DISC + 3.0
    }

    pub fn is_on_ring(self, pixel: Vec2) -> bool {
        (pixel.distance(self.centre) - Self::RING).abs() < Self::RING_WIDTH / 2.0
    }
}

/// The drag in progress, unless it only moves the camera.
#[derive(Resource, Default)]
pub struct Grip {
    hold: Option<Hold>,
    /// The corners, in pixels, of a box that is being dragged round things.
    pub frame: Option<[Vec2; 2]>,
    /// The neighbour's wall that what is held has snapped to.
    pub wall: Option<[Vec2; 2]>,
}

impl Grip {
    pub fn is_holding(&self) -> bool {
        self.hold.is_some()
    }

    /// Metres moved and degrees turned so far.
    pub fn progress(&self) -> Option<(f32, f32)> {
        self.hold.as_ref().map(|hold| (hold.made.shift.length() as f32, hold.made.turn as f32))
    }
}

struct Hold {
    things: Vec<CampusObject>,
    /// Each frame's move starts from here, so that rounding and snapping do not add up.
    campus: Campus,
    before: Work,
    grasp: Grasp,
    /// The pixel that was pressed, and where the pointer is now.
    pixel: Vec2,
    cursor: Vec2,
    degrees: f64,
    made: RigidTransform,
}

enum Grasp {
    /// By a point, with its metres from the eye when the line of sight is too level to meet the ground usefully.
    Carry { point: Vec3, reach: Option<f32> },
    /// With the run key down, a drag to the left turns clockwise.
    Swing,
    /// By the ring round this pixel.
    Ring(Vec2),
}

impl Hold {
    fn drag(&mut self, from: Vec2, to: Vec2) {
        self.cursor = to;
        self.degrees += match self.grasp {
            Grasp::Carry { .. } => 0.0,
            Grasp::Swing => f64::from(from.x - to.x) * DEGREES_PER_PIXEL,
            Grasp::Ring(centre) if from == centre || to == centre => 0.0,
            Grasp::Ring(centre) => (from - centre).angle_to(to - centre).to_degrees().into(),
        };
    }

    /// From eye level, across is the bearing and up is away; from above, the held point stays under the cursor.
    fn shift(&self, eye: &Eye, size: Vec2) -> Vec2 {
        let from = eye.pose.eye;
        match self.grasp {
            Grasp::Carry { point, reach: Some(reach) } => {
                let bearing = eye.ray(size, self.pixel.with_x(self.cursor.x)).xz().normalize_or_zero();
                from.xz() + bearing * reach * ((self.pixel.y - self.cursor.y) / size.y * 2.5).exp() - point.xz()
            }
            Grasp::Carry { point, reach: None } => (on_level(from, eye.ray(size, self.cursor), point.y) - point).xz(),
            Grasp::Swing | Grasp::Ring(_) => Vec2::ZERO,
        }
    }

    /// Returns the wall that it has snapped to.
    fn follow(&mut self, stage: &mut ResMut<Stage>, planner: &Planner, eye: &Eye, size: Vec2) -> Option<[Vec2; 2]> {
        let pivot = self.campus.middle_of(&self.things);
        let wanted = RigidTransform { pivot, turn: self.degrees, shift: self.shift(eye, size).as_dvec2() };
        let (motion, wall) = planner.snapping().motion(&self.campus, &self.things, wanted);
        if std::mem::replace(&mut self.made, motion) != motion {
            stage.campus.apply(self.campus.with_moved(&self.things, motion));
        }
        wall
    }
}

/// Takes the gestures and the wheel while it holds something, so that the camera stays still.
pub(super) fn drag(
    mut pointer: ResMut<Pointer>,
    mut actions: ResMut<Actions>,
    mut grip: ResMut<Grip>,
    mut editor: Editor,
    mut solids: ResMut<Solids>,
    mut selection: ResMut<Selection>,
    planner: Res<Planner>,
    eye: Res<Eye>,
) {
    let (size, running, grip) = (pointer.window_size, actions.held(Action::Run), &mut *grip);
    let is_loose = !pointer.by_touch || planner.is_open() || selection.loose;
    pointer.gestures.retain(|&gesture| {
        match (gesture, &mut grip.hold, &mut grip.frame) {
            (Gesture::DragStart(pixel), ..) if planner.tool() == Tool::Select && is_loose => {
                let campus = &editor.stage.campus;
                let things: Vec<CampusObject> =
                    selection.things().iter().copied().filter(|own| own.exists(campus)).collect();
                let carry = |point: Vec3| Grasp::Carry {
                    point,
                    reach: (eye.ray(size, pixel).y > -STEEP).then(|| eye.pose.eye.xz().distance(point.xz())),
                };
                let grasp = match Handles::of(&planner, &things, campus, &eye, size) {
                    Some(own) if own.is_on_disc(pixel) => {
                        Some(carry(eye.pose.eye + eye.ray(size, pixel) * eye.pose.eye.distance(own.point)))
                    }
                    Some(own) if own.is_on_ring(pixel) => Some(Grasp::Ring(own.centre)),
                    _ => thing_at(pixel, size, &eye, &editor.stage, &mut solids, planner.is_open())
                        .filter(|(thing, _)| things.contains(thing))
                        .map(|(_, point)| if running { Grasp::Swing } else { carry(point) }),
                };
                grip.frame = (grasp.is_none() && running && planner.is_open()).then_some([pixel; 2]);
                grip.hold = grasp.map(|grasp| Hold {
                    things,
                    campus: campus.clone(),
                    before: Work::of(&editor.stage),
                    grasp,
                    pixel,
                    cursor: pixel,
                    degrees: 0.0,
                    made: RigidTransform::default(),
                });
                return grip.hold.is_none() && grip.frame.is_none();
            }
            (Gesture::Drag { from, to }, Some(hold), _) => hold.drag(from, to),
            (Gesture::Drag { to, .. }, _, Some([_, corner])) => *corner = to,
            (Gesture::DragEnd, Some(hold), _) => {
                hold.follow(&mut editor.stage, &planner, &eye, size);
                editor.history.record(hold.before.clone(), &editor.stage);
                *grip = Grip::default();
            }
            (Gesture::DragEnd, _, Some([from, to])) => {
                selection.add(framed(Rect::from_corners(*from, *to), &editor.stage, &eye, size));
                *grip = Grip::default();
            }
            _ => return true,
        }
        false
    });
    if (grip.hold.is_some() || grip.frame.is_some()) && actions.take(Action::Back) {
        if let Some(hold) = std::mem::take(grip).hold {
            hold.before.restore(&mut editor.stage);
        }
        pointer.let_go();
    } else if let Some(hold) = &mut grip.hold {
        hold.degrees -= f64::from(std::mem::take(&mut pointer.wheel)) * planner.turn_step();
        grip.wall = hold.follow(&mut editor.stage, &planner, &eye, size);
    }
}

/// The things that stand within sight and show inside `frame`.
fn framed(frame: Rect, stage: &Stage, eye: &Eye, size: Vec2) -> Vec<CampusObject> {
    let campus = &stage.campus;
    let is_framed = |point: Vec3| {
        let shows = eye.project(size, point).is_some_and(|pixel| frame.contains(pixel));
        shows && point.distance(eye.pose.eye) < eye.range(stage)
    };
    let buildings = campus.standing().filter(|(_, own)| is_framed(at_height(own.centre, own.base + own.height / 2.0)));
    let added = CampusObject::added(&campus.plan)
        .filter(|thing| thing.points(campus).into_iter().all(|point| is_framed(campus.terrain.point(point))));
    buildings.map(|(i, _)| CampusObject::Building(i)).chain(added).collect()
}
