//! Moving, turning and reshaping what is picked by dragging it or its handles, and picking by dragging a box.

use bevy::prelude::*;

use super::{EditSnapshot, Editor, Planner, Tool};
use crate::{
    campus::{
        Campus,
        edit::{CampusObject, RigidTransform, snap},
        plane::at_height,
    },
    plugins::{
        collision::CollisionWorld,
        picking::thing_at,
        shared::{
            Action, Actions, ActiveScene, CameraMode, EditMode, Eye, Gesture, Pointer, Selection, TourState, on_level,
        },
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
    pub(crate) const DISC: f32 = 13.0;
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

    pub(crate) fn is_on_disc(self, pixel: Vec2) -> bool {
        pixel.distance(self.centre) < Self::DISC + 3.0
    }

    pub(crate) fn is_on_ring(self, pixel: Vec2) -> bool {
        (pixel.distance(self.centre) - Self::RING).abs() < Self::RING_WIDTH / 2.0
    }
}

/// A small square that moves one corner of a drawn building, or one point of a new path.
#[derive(Clone, Copy, Debug)]
pub struct CornerHandle {
    pub pixel: Vec2,
    corner: usize,
    point: Vec3,
}

impl CornerHandle {
    /// Pixels from its middle within which it is grasped, and within which it snaps.
    pub(crate) const REACH: f32 = 9.0;

    /// None unless one drawn thing is picked while planning. A building has them at its eaves.
    pub fn all(planner: &Planner, things: &[CampusObject], campus: &Campus, eye: &Eye, size: Vec2) -> Vec<Self> {
        let (&[thing], true) = (things, planner.is_open()) else { return Vec::new() };
        let eaves =
            thing.building().map(|i| &campus.buildings[i]).and_then(|own| Some(own.base + own.main_part()?.eaves));
        let handle = |(corner, at): (usize, Vec2)| {
            let point = eaves.map_or_else(|| campus.terrain.point(at), |eaves| at_height(at, eaves));
            Some(Self { pixel: eye.project(size, point)?, corner, point })
        };
        campus.corners(thing).into_iter().enumerate().filter_map(handle).collect()
    }

    pub(crate) fn nearest(all: &[Self], pixel: Vec2) -> Option<Self> {
        let near = all.iter().copied().filter(|own| own.pixel.distance(pixel) < Self::REACH);
        near.min_by(|a, b| a.pixel.distance(pixel).total_cmp(&b.pixel.distance(pixel)))
    }
}

/// The drag in progress, unless it only moves the camera.
#[derive(Resource, Default)]
pub(crate) struct Drag {
    hold: Option<HeldThings>,
    /// The corners, in pixels, of a box that is being dragged round things.
    pub(crate) frame: Option<[Vec2; 2]>,
    /// The neighbour's wall that what is held has snapped to.
    pub(crate) wall: Option<[Vec2; 2]>,
}

impl Drag {
    pub(crate) fn is_holding(&self) -> bool {
        self.hold.is_some()
    }

    /// Metres moved and degrees turned so far.
    pub(crate) fn progress(&self) -> Option<(f32, f32)> {
        self.hold.as_ref().map(|hold| (hold.made.shift.length() as f32, hold.made.turn as f32))
    }
}

struct HeldThings {
    things: Vec<CampusObject>,
    /// Each frame's move starts from here, so that rounding and snapping do not add up.
    campus: Campus,
    before: EditSnapshot,
    grasp: DragKind,
    /// The one corner that is carried, if the rest stays.
    corner: Option<CornerHandle>,
    /// The pixel that was pressed, and where the pointer is now.
    pixel: Vec2,
    cursor: Vec2,
    degrees: f64,
    made: RigidTransform,
}

enum DragKind {
    /// By a point, with its metres from the eye when the line of sight is too level to meet the ground usefully.
    Carry { point: Vec3, reach: Option<f32> },
    /// With the run key down, a drag to the left turns clockwise.
    Swing,
    /// By the ring round this pixel.
    Ring(Vec2),
}

impl HeldThings {
    fn drag(&mut self, from: Vec2, to: Vec2) {
        self.cursor = to;
        self.degrees += match self.grasp {
            DragKind::Carry { .. } => 0.0,
            DragKind::Swing => f64::from(from.x - to.x) * DEGREES_PER_PIXEL,
            DragKind::Ring(centre) if from == centre || to == centre => 0.0,
            DragKind::Ring(centre) => (from - centre).angle_to(to - centre).to_degrees().into(),
        };
    }

    /// From eye level, across is the bearing and up is away; from above, the held point stays under the cursor.
    fn shift(&self, eye: &Eye, size: Vec2) -> Vec2 {
        let from = eye.pose.eye;
        match self.grasp {
            DragKind::Carry { point, reach: Some(reach) } => {
                let bearing = eye.ray(size, self.pixel.with_x(self.cursor.x)).xz().normalize_or_zero();
                from.xz() + bearing * reach * ((self.pixel.y - self.cursor.y) / size.y * 2.5).exp() - point.xz()
            }
            DragKind::Carry { point, reach: None } => {
                (on_level(from, eye.ray(size, self.cursor), point.y) - point).xz()
            }
            DragKind::Swing | DragKind::Ring(_) => Vec2::ZERO,
        }
    }

    /// Returns the wall that it has snapped to.
    fn follow(
        &mut self,
        scene: &mut ResMut<ActiveScene>,
        planner: &Planner,
        eye: &Eye,
        size: Vec2,
    ) -> Option<[Vec2; 2]> {
        if let Some(handle) = self.corner {
            self.follow_corner(handle, scene, planner, eye, size);
            return None;
        }
        let pivot = self.campus.middle_of(&self.things);
        let wanted = RigidTransform { pivot, turn: self.degrees, shift: self.shift(eye, size).as_dvec2() };
        let (motion, wall) = planner.snapping().motion(&self.campus, &self.things, wanted);
        if std::mem::replace(&mut self.made, motion) != motion {
            scene.campus.apply(self.campus.with_moved(&self.things, motion));
        }
        wall
    }

    /// The corner stays at the last place where no walls crossed.
    fn follow_corner(
        &mut self,
        handle: CornerHandle,
        scene: &mut ResMut<ActiveScene>,
        planner: &Planner,
        eye: &Eye,
        size: Vec2,
    ) {
        let (campus, thing, from) = (&self.campus, self.things[0], handle.point.xz());
        let reach = (CornerHandle::REACH * handle.point.distance(eye.pose.eye) / eye.focal_length(size)).min(5.0);
        let (wanted, snapping) = (from + self.shift(eye, size), planner.snapping());
        let to = match thing {
            CampusObject::Path(_) => {
                snap::junction(campus.as_mapped(), wanted, reach).unwrap_or(snapping.on_grid(wanted))
            }
            _ => snapping.point(campus, &[], wanted, reach),
        };
        let motion = RigidTransform::by(to - from);
        if motion != self.made
            && let Ok(plan) = campus.with_corner(thing, handle.corner, to)
        {
            self.made = motion;
            scene.campus.apply(plan);
        }
    }
}

/// Takes the gestures and the wheel while it holds something, and the keys that would send the visitor elsewhere,
/// so that the camera stays still.
pub(super) fn drag_things(
    mut pointer: ResMut<Pointer>,
    mut actions: ResMut<Actions>,
    mut drag: ResMut<Drag>,
    mut editor: Editor,
    mut collision: CollisionWorld,
    mut selection: ResMut<Selection>,
    planner: Res<Planner>,
    eye: Res<Eye>,
    (camera, editing, tour): (Res<State<CameraMode>>, Res<State<EditMode>>, Res<State<TourState>>),
) {
    let (size, running, drag) = (pointer.window_size, actions.held(Action::Run), &mut *drag);
    let is_allowed = editing.is_planning() || editor.scene.file.visitor.move_buildings;
    let is_draggable = is_allowed && selection.is_draggable(**camera, **editing, pointer.by_touch);
    pointer.gestures.retain(|&gesture| {
        match (gesture, &mut drag.hold, &mut drag.frame) {
            (Gesture::DragStart(pixel), ..) if planner.tool() == Tool::Select && *tour == TourState::Off => {
                let campus = &editor.scene.campus;
                let things: Vec<CampusObject> =
                    selection.things().iter().copied().filter(|own| own.exists(campus)).collect();
                let carry = |point: Vec3| DragKind::Carry {
                    point,
                    reach: (eye.ray(size, pixel).y > -STEEP).then(|| eye.pose.eye.xz().distance(point.xz())),
                };
                let by_handle = |at: Vec3| Some(carry(eye.pose.eye + eye.ray(size, pixel) * eye.pose.eye.distance(at)));
                let handles = Handles::of(&planner, &things, campus, &eye, size);
                let corner = CornerHandle::nearest(&CornerHandle::all(&planner, &things, campus, &eye, size), pixel)
                    .filter(|_| !handles.is_some_and(|own| own.is_on_disc(pixel)));
                let grasp = match (corner, handles) {
                    (Some(corner), _) => by_handle(corner.point),
                    (_, Some(own)) if own.is_on_disc(pixel) => by_handle(own.point),
                    (_, Some(own)) if own.is_on_ring(pixel) => Some(DragKind::Ring(own.centre)),
                    _ => thing_at(pixel, size, &eye, &editor.scene, &mut collision, planner.is_open())
                        .filter(|(thing, _)| is_draggable && things.contains(thing))
                        .map(|(_, point)| if running { DragKind::Swing } else { carry(point) }),
                };
                drag.frame = (grasp.is_none() && running && planner.is_open()).then_some([pixel; 2]);
                drag.hold = grasp.map(|grasp| HeldThings {
                    things,
                    campus: campus.clone(),
                    before: EditSnapshot::of(&editor.scene),
                    grasp,
                    corner,
                    pixel,
                    cursor: pixel,
                    degrees: 0.0,
                    made: RigidTransform::default(),
                });
                return drag.hold.is_none() && drag.frame.is_none();
            }
            (Gesture::Drag { from, to }, Some(hold), _) => hold.drag(from, to),
            (Gesture::Drag { to, .. }, _, Some([_, corner])) => *corner = to,
            (Gesture::DragEnd, Some(hold), _) => {
                hold.follow(&mut editor.scene, &planner, &eye, size);
                editor.history.record(hold.before.clone(), &editor.scene);
                // The keys can now finish what the drag began.
                selection.set_moving(!planner.is_open());
                *drag = Drag::default();
            }
            (Gesture::DragEnd, _, Some([from, to])) => {
                selection.add(framed(Rect::from_corners(*from, *to), &editor.scene, &eye, size));
                *drag = Drag::default();
            }
            _ => return true,
        }
        false
    });
    if (drag.hold.is_some() || drag.frame.is_some()) && actions.take(Action::Back) {
        if let Some(hold) = std::mem::take(drag).hold {
            hold.before.restore(&mut editor.scene);
        }
        pointer.let_go();
    } else if let Some(hold) = &mut drag.hold {
        use Action::*;
        actions.discard(|action| matches!(action, Walk | Fly | Overview | Tour | Lost | WalkThere));
        hold.degrees -= f64::from(std::mem::take(&mut pointer.wheel)) * planner.turn_step();
        drag.wall = hold.follow(&mut editor.scene, &planner, &eye, size);
    }
}

/// The things that stand within sight and show inside `frame`.
fn framed(frame: Rect, scene: &ActiveScene, eye: &Eye, size: Vec2) -> Vec<CampusObject> {
    let campus = &scene.campus;
    let is_framed = |point: Vec3| {
        let shows = eye.project(size, point).is_some_and(|pixel| frame.contains(pixel));
        shows && point.distance(eye.pose.eye) < eye.range(scene)
    };
    let buildings = campus.standing().filter(|(_, own)| is_framed(at_height(own.centre, own.base + own.height / 2.0)));
    let added = CampusObject::added(&campus.plan)
        .filter(|thing| thing.points(campus).into_iter().all(|point| is_framed(campus.terrain.point(point))));
    buildings.map(|(i, _)| CampusObject::Building(i)).chain(added).collect()
}
