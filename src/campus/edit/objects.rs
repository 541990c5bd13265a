//! What a planner can pick, and the plans that follow from doing something to it.

use anyhow::{Result, ensure};
use geo::Coord;
use glam::{Vec2, Vec3Swizzles};

use super::{RigidTransform, drawn};
use crate::{
    campus::{Bounded, Campus, Rect, ground::strips, plane::coord},
    formats::{
        geodesy::LatLon,
        names,
        plan::{self, BuildingEdit, NewPath, PathSurface, Plan},
    },
};

/// Something that a planner can select and change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CampusObject {
    /// An index into the campus's buildings. The others are indices into the plan's lists.
    Building(usize),
    Path(usize),
    Tree(usize),
    Prop(usize),
}

impl CampusObject {
    /// Each path, tree and prop that the plan adds.
    pub fn added(plan: &Plan) -> impl Iterator<Item = Self> + use<> {
        let (paths, trees, props) = (0..plan.paths.len(), 0..plan.trees.len(), 0..plan.props.len());
        props.map(Self::Prop).chain(trees.map(Self::Tree)).chain(paths.map(Self::Path))
    }

    pub fn exists(self, campus: &Campus) -> bool {
        match self {
            Self::Building(i) => campus.buildings.get(i).is_some_and(|building| building.stands()),
            Self::Path(i) => i < campus.plan.paths.len(),
            Self::Tree(i) => i < campus.plan.trees.len(),
            Self::Prop(i) => i < campus.plan.props.len(),
        }
    }

    pub fn building(self) -> Option<usize> {
        if let Self::Building(i) = self { Some(i) } else { None }
    }

    /// This thing of `before` as it is in `now`, where things that came or went may have shifted its index.
    pub(crate) fn found_again(self, before: &Campus, now: &Campus) -> Option<Self> {
        fn find<T: PartialEq>(i: usize, before: &[T], now: &[T]) -> Option<usize> {
            let is_unshifted = before.len() == now.len() || before.get(i) == now.get(i);
            if is_unshifted { Some(i) } else { now.iter().position(|item| Some(item) == before.get(i)) }
        }
        let (old, new) = (&before.plan, &now.plan);
        let found = match self {
            Self::Building(i) if i < now.mapped_buildings.len() => self,
            Self::Building(i) => Self::Building(now.index_of(&before.buildings.get(i)?.id)?),
            Self::Path(i) => Self::Path(find(i, &old.paths, &new.paths)?),
            Self::Tree(i) => Self::Tree(find(i, &old.trees, &new.trees)?),
            Self::Prop(i) => Self::Prop(find(i, &old.props, &new.props)?),
        };
        found.exists(now).then_some(found)
    }

    /// A building's centre, a path's points, or the foot of a tree or a prop.
    pub(crate) fn points(self, campus: &Campus) -> Vec<Vec2> {
        let (plan, local) = (&campus.plan, |at: &LatLon| campus.frame.local(*at));
        match self {
            Self::Building(i) => vec![campus.buildings[i].centre],
            Self::Path(i) => plan.paths[i].points.iter().map(local).collect(),
            Self::Tree(i) => vec![local(&plan.trees[i].at)],
            Self::Prop(i) => vec![local(&plan.props[i].at)],
        }
    }

    pub(crate) fn rect(self, campus: &Campus) -> Rect {
        match self {
            Self::Building(i) => campus.buildings[i].rect(),
            _ => Rect::of_points(self.points(campus)).grown(1.0),
        }
    }
}

/// Adding zero turns -0 into 0, which reads better in the plan's file.
fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn turned(degrees: f64, by: f64) -> f64 {
    if by == 0.0 { degrees } else { hundredths((degrees + by + 180.0).rem_euclid(360.0) - 180.0) }
}

fn shift_edit(edit: &mut BuildingEdit, centre: Vec2, motion: RigidTransform) {
    let shift = motion.coord(coord(centre)) - coord(centre);
    // A turn on the spot leaves figures that were typed as they are.
    if shift.x.hypot(shift.y) > 0.004 {
        (edit.east, edit.north) = (hundredths(edit.east + shift.x), hundredths(edit.north - shift.y));
    }
    edit.turn = turned(edit.turn, motion.turn);
}

impl Campus {
    /// What `objects` turn about.
    pub fn middle_of(&self, objects: &[CampusObject]) -> Vec2 {
        Rect::of_points(objects.iter().flat_map(|object| object.points(self))).centre()
    }

    /// A point as a plan holds it.
    pub fn planned(&self, point: Vec2) -> LatLon {
        self.frame.lat_lon(point).rounded()
    }

    /// The plan with `objects` moved as one, as far as the map's edge allows.
    pub fn with_moved(&self, objects: &[CampusObject], motion: RigidTransform) -> Plan {
        let mut plan = (*self.plan).clone();
        let motion = self.kept_on_map(objects, motion);
        objects.iter().for_each(|&object| self.shift(&mut plan, object, motion));
        plan
    }

    fn kept_on_map(&self, objects: &[CampusObject], mut motion: RigidTransform) -> RigidTransform {
        let points = || objects.iter().flat_map(|object| object.points(self));
        let room = self.extent.union(Rect::of_points(points()));
        let reached = Rect::of_points(points().map(|point| motion.point(point)));
        let back = (room.min - reached.min).max(Vec2::ZERO) + (room.max - reached.max).min(Vec2::ZERO);
        motion.shift += back.as_dvec2();
        motion
    }

    fn shift(&self, plan: &mut Plan, object: CampusObject, motion: RigidTransform) {
        let carry = |at: &mut LatLon| {
            let to = self.frame.unproject(motion.coord(self.frame.project(Coord { x: at.lon, y: at.lat })));
            *at = LatLon { lat: to.y, lon: to.x }.rounded();
        };
        match object {
            CampusObject::Building(i) => {
                plan.change(&self.buildings[i].id, |edit| shift_edit(edit, self.buildings[i].centre, motion))
            }
            CampusObject::Path(i) => plan.paths[i].points.iter_mut().for_each(carry),
            CampusObject::Tree(i) => carry(&mut plan.trees[i].at),
            CampusObject::Prop(i) => {
                carry(&mut plan.props[i].at);
                plan.props[i].heading = turned(plan.props[i].heading.into(), motion.turn) as f32;
            }
        }
    }

    /// Adds a copy of each of `objects`, `shift` metres away, and returns the copies.
    pub fn duplicate(&mut self, objects: &[CampusObject], shift: Vec2) -> Vec<CampusObject> {
        let (mut plan, motion) = ((*self.plan).clone(), self.kept_on_map(objects, RigidTransform::by(shift)));
        let (mut copies, mut ids) = (Vec::new(), Vec::new());
        fn repeat<T: Clone>(list: &mut Vec<T>, i: usize) -> usize {
            list.push(list[i].clone());
            list.len() - 1
        }
        for &object in objects {
            let copy = match object {
                CampusObject::Building(i) => {
                    let (original, id) = (&self.buildings[i], self.free_id(&plan));
                    let mut edit = plan.buildings.get(&original.id).cloned().unwrap_or_default();
                    edit.copy_of = if edit.is_new() { edit.copy_of } else { Some(original.id.clone()) };
                    edit.name = original.names.name.as_deref().map(|name| self.free_name(&plan, name));
                    shift_edit(&mut edit, original.centre, motion);
                    plan.buildings.insert(id.clone(), edit);
                    ids.push(id);
                    continue;
                }
                CampusObject::Path(i) => CampusObject::Path(repeat(&mut plan.paths, i)),
                CampusObject::Tree(i) => CampusObject::Tree(repeat(&mut plan.trees, i)),
                CampusObject::Prop(i) => CampusObject::Prop(repeat(&mut plan.props, i)),
            };
            self.shift(&mut plan, copy, motion);
            copies.push(copy);
        }
        self.apply(plan);
        ids.iter().filter_map(|id| self.index_of(id)).map(CampusObject::Building).chain(copies).collect()
    }

    /// The plan with the mapped buildings among `objects` demolished, and the rest of them gone.
    pub fn without(&self, objects: &[CampusObject]) -> Plan {
        let (mut plan, mut objects) = ((*self.plan).clone(), objects.to_vec());
        objects.sort_unstable();
        for object in objects.into_iter().rev() {
            match object {
                CampusObject::Building(i) if i >= self.mapped_buildings.len() => {
                    drop(plan.buildings.remove(&self.buildings[i].id))
                }
                CampusObject::Building(i) => plan.change(&self.buildings[i].id, |edit| edit.demolished = true),
                CampusObject::Path(i) => drop(plan.paths.remove(i)),
                CampusObject::Tree(i) => _ = plan.trees.remove(i),
                CampusObject::Prop(i) => _ = plan.props.remove(i),
            }
        }
        plan
    }

    /// Adds a building with these corners, whose door faces the nearest path.
    pub fn draw_building(&mut self, corners: &[Vec2]) -> Result<CampusObject> {
        let mut plan = (*self.plan).clone();
        let outline: Vec<LatLon> = corners.iter().map(|&corner| self.planned(self.extent.clamp(corner))).collect();
        plan::check_outline(&outline)?;
        let (id, name) = (self.free_id(&plan), Some(self.free_name(&plan, "New building")));
        let mut edit = BuildingEdit { name, outline, ..BuildingEdit::default() };
        edit.door = drawn::building(self, &id, &edit).doors.first().map(|door| self.planned(door.at.xz()));
        plan.buildings.insert(id.clone(), edit);
        self.apply(plan);
        Ok(CampusObject::Building(self.index_of(&id).unwrap_or_default()))
    }

    pub fn draw_path(&mut self, points: &[Vec2]) -> Result<CampusObject> {
        let mut plan = (*self.plan).clone();
        let points: Vec<LatLon> = points.iter().map(|&point| self.planned(self.extent.clamp(point))).collect();
        plan::check_path(&points)?;
        let line: Vec<Vec2> = points.iter().map(|&at| self.frame.local(at)).collect();
        ensure!(strips::length(&line) >= 1.0, "a path has to be at least 1 m long");
        plan.paths.push(NewPath { name: None, width: NewPath::usual_width(), surface: PathSurface::default(), points });
        self.apply(plan);
        Ok(CampusObject::Path(self.plan.paths.len() - 1))
    }

    pub fn index_of(&self, id: &str) -> Option<usize> {
        self.buildings.iter().position(|building| building.id == id)
    }

    pub(super) fn free_id(&self, plan: &Plan) -> String {
        plan.free_id(|id| self.index_of(id).is_some())
    }

    /// `name`, with a number at its end if a building has it already.
    pub(super) fn free_name(&self, plan: &Plan, name: &str) -> String {
        let names = || {
            let standing = self.buildings.iter().map(|building| &building.names.name);
            standing.chain(plan.buildings.values().map(|edit| &edit.name)).flatten()
        };
        let numbered = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
        let stem = numbered.map_or(name, |(stem, _)| stem);
        names::unique(name, |number| format!("{stem} {number}"), |choice| names().any(|name| name == choice))
    }
}
