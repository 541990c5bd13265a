//! Moving and turning the picked building, by dragging or by keys.

use bevy::prelude::*;

use super::{History, Work};
use crate::{
    campus::{Campus, direction_of},
    formats::plan::BuildingEdit,
    plugins::{
        collision::{Solid, Solids},
        play::{
            input::{Action, Actions, Gesture, Pointer},
            picking::{Selection, seen_at},
            sight::on_level,
        },
        stage::{Eye, Stage},
    },
};

/// Degrees for a key or a notch of the wheel.
const TURN_STEP: f64 = 5.0;
const DEGREES_PER_PIXEL: f64 = 0.4;
/// The sine of the angle below the horizon at which a drag begins to slide the building as if over a table.
const STEEP: f32 = 0.25;

/// The building that is being dragged.
#[derive(Resource, Default)]
pub struct Grip(Option<Hold>);

impl Grip {
    pub fn is_holding(&self) -> bool {
        self.0.is_some()
    }
}

struct Hold {
    building: usize,
    before: Work,
    /// The pixel that was pressed, and the point on the building that it showed.
    pixel: Vec2,
    point: Vec3,
    /// From that point to the building's centre.
    to_centre: Vec2,
    /// Metres from the eye at first, when the line of sight is too level to meet the ground usefully.
    reach: Option<f32>,
    cursor: Vec2,
    /// With the run key down, a drag turns the building where it stands.
    turning: bool,
}

impl Hold {
    /// From eye level, across is the bearing and up is away; from above, the held point stays under the cursor.
    fn centre(&self, eye: &Eye, size: Vec2) -> Vec2 {
        let from = eye.pose.eye;
        self.to_centre
            + match self.reach {
                Some(reach) => {
                    let bearing = eye.ray(size, self.pixel.with_x(self.cursor.x)).xz().normalize_or_zero();
                    from.xz() + bearing * reach * ((self.pixel.y - self.cursor.y) / size.y * 2.5).exp()
                }
                None => on_level(from, eye.ray(size, self.cursor), self.point.y).xz(),
            }
    }
}

/// Puts a building's centre at `centre`, kept on the map, and turns it `degrees` further clockwise.
fn place(stage: &mut ResMut<Stage>, building: usize, centre: Option<Vec2>, degrees: f64) {
    let campus: &Campus = &stage.campus;
    let mapped = &campus.mapped_buildings[building];
    let old = campus.plan.buildings.get(&mapped.id).cloned().unwrap_or_default();
    let mut edit = old.clone();
    // Adding zero turns -0 into 0, which reads better in the plan's file.
    let hundredths = |value: f64| (value * 100.0).round() / 100.0 + 0.0;
    if let Some(centre) = centre {
        let bounds = campus.extent.union(crate::campus::Rect::around(mapped.centre, 0.0));
        let offset = (bounds.clamp(centre) - mapped.centre).as_dvec2();
        (edit.east, edit.north) = (hundredths(offset.x), hundredths(-offset.y));
    }
    if degrees != 0.0 {
        edit.turn = hundredths((edit.turn + degrees + 180.0).rem_euclid(360.0) - 180.0);
    }
    if edit != old {
        let mut plan = (*campus.plan).clone();
        if edit == BuildingEdit::default() {
            plan.buildings.remove(&mapped.id);
        } else {
            plan.buildings.insert(mapped.id.clone(), edit);
        }
        stage.campus.apply(plan);
    }
}

/// Takes the gestures and the wheel while it holds a building, so that the camera stays still.
pub(super) fn drag(
    mut pointer: ResMut<Pointer>,
    mut actions: ResMut<Actions>,
    mut grip: ResMut<Grip>,
    mut stage: ResMut<Stage>,
    mut solids: ResMut<Solids>,
    mut history: ResMut<History>,
    selection: Res<Selection>,
    eye: Res<Eye>,
) {
    let size = pointer.window_size;
    let follow = |hold: &Hold, stage: &mut ResMut<Stage>, degrees: f64| {
        place(stage, hold.building, (!hold.turning).then(|| hold.centre(&eye, size)), degrees);
    };
    let mut degrees = 0.0;
    pointer.gestures.retain(|&gesture| {
        match (gesture, &mut grip.0) {
            (Gesture::DragStart(pixel), _) => {
                let Some((Solid::Building(building), point)) = seen_at(pixel, size, &eye, &stage, &mut solids) else {
                    return true;
                };
                grip.0 = (selection.building() == Some(building)).then(|| Hold {
                    building,
                    before: Work::of(&stage),
                    pixel,
                    point,
                    to_centre: stage.campus.buildings[building].centre - point.xz(),
                    reach: (eye.ray(size, pixel).y > -STEEP).then(|| eye.pose.eye.xz().distance(point.xz())),
                    cursor: pixel,
                    turning: actions.held(Action::Run),
                });
                return !grip.is_holding();
            }
            (Gesture::Drag { from, to }, Some(hold)) => {
                hold.cursor = to;
                degrees += if hold.turning { f64::from(from.x - to.x) * DEGREES_PER_PIXEL } else { 0.0 };
            }
            (Gesture::DragEnd, Some(hold)) => {
                follow(hold, &mut stage, std::mem::take(&mut degrees));
                history.record(hold.before.clone(), &stage);
                grip.0 = None;
            }
            _ => return true,
        }
        false
    });
    let Some(hold) = &grip.0 else { return };
    if actions.take(Action::Back) {
        hold.before.clone().restore(&mut stage);
        grip.0 = None;
        pointer.let_go();
    } else {
        follow(hold, &mut stage, degrees - f64::from(std::mem::take(&mut pointer.wheel)) * TURN_STEP);
    }
}

pub(super) fn edit_by_keys(
    actions: Res<Actions>,
    selection: Res<Selection>,
    grip: Res<Grip>,
    eye: Res<Eye>,
    mut stage: ResMut<Stage>,
    mut history: ResMut<History>,
) {
    let running = actions.held(Action::Run);
    let ahead = direction_of(eye.pose.heading) * if running { 5.0 } else { 1.0 };
    let turn = if running { 3.0 * TURN_STEP } else { TURN_STEP };
    let fresh = actions.all_pressed().map(|action| (action, true));
    for (action, fresh) in fresh.chain(actions.all_repeated().map(|action| (action, false))) {
        let (shift, degrees) = match action {
            Action::Undo if !grip.is_holding() => {
                history.undo(&mut stage);
                continue;
            }
            Action::Redo if !grip.is_holding() => {
                history.redo(&mut stage);
                continue;
            }
            Action::NudgeAway => (Some(ahead), 0.0),
            Action::NudgeCloser => (Some(-ahead), 0.0),
            Action::NudgeRight => (Some(ahead.perp()), 0.0),
            Action::NudgeLeft => (Some(-ahead.perp()), 0.0),
            Action::RotateRight => (None, turn),
            Action::RotateLeft => (None, -turn),
            _ => continue,
        };
        let Some(building) = selection.building() else { continue };
        let before = Work::of(&stage);
        let centre = shift.map(|shift| stage.campus.buildings[building].centre + shift);
        place(&mut stage, building, centre, degrees);
        if fresh {
            history.end_run();
        }
        if !grip.is_holding() {
            history.record_run(before, &stage, format!("{action:?}"));
        }
    }
}
