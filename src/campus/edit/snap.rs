//! Pulling a move or a drawn point onto a grid, an angle or a wall.

use glam::{Vec2, Vec3Swizzles};

use super::{CampusObject, RigidTransform};
use crate::campus::{
    Campus, Rect,
    plane::{nearest_on_segment, outward},
};

/// Metres and degrees within which a wall is drawn to its neighbour's.
const WALL_REACH: f32 = 2.5;
const WALL_ANGLE: f32 = 10.0;
/// Metres that two walls must run side by side.
const SHORTEST_JOIN: f32 = 2.0;

/// What a move or a drawn point is pulled onto.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Snap {
    /// Metres between lines that run north and east from the map's centre.
    pub grid: Option<f32>,
    /// Degrees.
    pub angle: Option<f32>,
    pub walls: bool,
}

fn rounded(value: f32, step: Option<f32>) -> f32 {
    step.map_or(value, |step| (value / step).round() * step)
}

impl Snap {
    /// `motion`, as it should be made, and the neighbour's wall that it came to rest against.
    pub fn motion(
        &self,
        campus: &Campus,
        objects: &[CampusObject],
        mut motion: RigidTransform,
    ) -> (RigidTransform, Option<[Vec2; 2]>) {
        if self.angle.is_some() && motion.turn != 0.0 {
            let so_far = match *objects {
                [CampusObject::Building(i)] => {
                    campus.plan.buildings.get(&campus.buildings[i].id).map_or(0.0, |own| own.turn)
                }
                [CampusObject::Prop(i)] => campus.plan.props[i].heading.into(),
                _ => 0.0,
            };
            motion.turn = f64::from(rounded((so_far + motion.turn) as f32, self.angle)) - so_far;
        }
        if motion.shift == Default::default() {
            return (motion, None);
        }
        if let Some((motion, wall)) = self.walls.then(|| against_wall(campus, objects, motion)).flatten() {
            return (motion, Some(wall));
        }
        let middle = motion.point(motion.pivot);
        motion.shift += (self.on_grid(middle) - middle).as_dvec2();
        (motion, None)
    }

    /// The next point of a drawing: on a wall within `reach` metres, else at an angle to the last stretch, else on the grid.
    pub fn point(&self, campus: &Campus, drawn: &[Vec2], point: Vec2, reach: f32) -> Vec2 {
        let walls =
            || campus.buildings.within(Rect::around(point, reach)).flat_map(|building| building.outline.edges());
        let on_wall = || {
            let corner = nearest(walls().map(|[start, _]| start), point, reach);
            corner.or_else(|| nearest(walls().map(|wall| nearest_on_segment(point, wall)), point, reach))
        };
        if let Some(on_wall) = self.walls.then(on_wall).flatten() {
            return on_wall;
        }
        let (&[.., before, last], Some(_)) = (drawn, self.angle) else { return self.on_grid(point) };
        let ahead = (last - before).normalize_or(Vec2::X);
        let turn = rounded(ahead.angle_to(point - last).to_degrees(), self.angle);
        let Some(way) = Vec2::from_angle(turn.to_radians()).rotate(ahead).try_normalize() else { return last };
        // Stopping level with the first corner is what closes a rectangle.
        let (length, level) = ((point - last).dot(way), (drawn[0] - last).dot(way));
        last + way * if drawn.len() > 2 && (length - level).abs() < reach { level } else { rounded(length, self.grid) }
    }

    pub(crate) fn on_grid(&self, point: Vec2) -> Vec2 {
        point.map(|metres| rounded(metres, self.grid))
    }
}

/// The middle of a way within `reach` metres of its edge, or a door, for a new path to meet.
pub(crate) fn junction(campus: &Campus, point: Vec2, reach: f32) -> Option<Vec2> {
    let around = Rect::around(point, reach);
    let doors = campus.buildings.within(around).flat_map(|building| &building.doors).map(|door| door.at.xz());
    let on_ways = campus.ways.within(around).filter(|way| way.is_on_ground()).filter_map(|way| {
        let middles = way.points.array_windows().map(|[a, b]| nearest_on_segment(point, [a.xz(), b.xz()]));
        nearest(middles, point, reach + way.width / 2.0)
    });
    nearest(doors, point, reach).or_else(|| nearest(on_ways, point, f32::INFINITY))
}

fn nearest(points: impl Iterator<Item = Vec2>, to: Vec2, reach: f32) -> Option<Vec2> {
    points.filter(|point| point.distance(to) < reach).min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
}

/// Turns and shifts a little further, so that a moved wall lies along the one that it nearly faces.
fn against_wall(
    campus: &Campus,
    objects: &[CampusObject],
    motion: RigidTransform,
) -> Option<(RigidTransform, [Vec2; 2])> {
    let moved = objects.iter().filter_map(|object| object.building());
    let own_walls =
        moved.flat_map(|i| campus.buildings[i].outline.edges()).map(|wall| wall.map(|end| motion.point(end)));
    let pairs = own_walls.filter(|[a, b]| a.distance(*b) > SHORTEST_JOIN).flat_map(|own| {
        let near = campus.buildings.indices_in(Rect::of_points(own).grown(WALL_REACH));
        let neighbours = near.filter(|&i| !objects.contains(&CampusObject::Building(i))).map(|i| &campus.buildings[i]);
        neighbours.flat_map(|building| building.outline.edges()).map(move |other| (own, other))
    });
    let joins = pairs.filter_map(|(own, other): ([Vec2; 2], [Vec2; 2])| {
        let turn = (own[1] - own[0]).angle_to(other[0] - other[1]).to_degrees();
        let (along, length) = (other[1] - other[0]).normalize_and_length();
        let [from, to] = [own[1], own[0]].map(|end| (end - other[0]).dot(along).clamp(0.0, length));
        let meeting = nearest_on_segment(other[0] + along * from.midpoint(to), own);
        let gap = (meeting - other[0]).dot(outward(other));
        let joins = turn.abs() < WALL_ANGLE && gap.abs() < WALL_REACH && to - from > SHORTEST_JOIN;
        joins.then_some(((to - from) / (1.0 + gap.abs()), turn, meeting, other))
    });
    let (_, turn, meeting, wall) = joins.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let middle = motion.point(motion.pivot);
    let meeting = RigidTransform::about(middle, turn.into()).point(meeting);
    let closing = -outward(wall) * (meeting - wall[0]).dot(outward(wall));
    Some((
        RigidTransform { turn: motion.turn + f64::from(turn), shift: motion.shift + closing.as_dvec2(), ..motion },
        wall,
    ))
}
