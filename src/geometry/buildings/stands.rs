//! A block of a grandstand. Its roof, which has one slope, says which way the rows face and how far they rise.

use geo::{BooleanOps, Contains, LineString, Polygon};
use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::{
    campus::{
        Building, BuildingPart, Rect, Roof, direction_of,
        plane::{at_height, coord, edges, outward},
    },
    formats::style::Colour,
    geometry::{Detail, MeshData, Paint, Skin},
};

/// Metres from row to row at each level of detail, between aisles, across an aisle, and between buttresses.
const ROW: [f32; 3] = [3.4, 1.7, 0.85];
const AISLE_SPACING: f32 = 13.0;
const AISLE: f32 = 1.3;
const BAY: f32 = 7.5;
/// Metres between the concourses under the seats.
const CONCOURSE: f32 = 5.0;
/// Metres by which walls reach below the ground floor.
const FOOTING: f32 = 6.0;
const OPENING: Paint = Skin::Plain.paint(Colour::hex(0x77777a));

pub(super) fn add(mesh: &mut MeshData, building: &Building, part: &BuildingPart, roof: &Roof, detail: Detail) {
    let back = -direction_of(roof.direction.unwrap_or(0.0));
    // In the block's own frame, x runs up the rows and y along them.
    let plan = Rect::of_points(edges(&part.outline).map(|[at, _]| Vec2::new(at.dot(back), at.dot(back.perp()))));
    let concrete = Skin::Asphalt.paint(part.colour);
    let mut block = StandBuilder { mesh, building, part, roof, back, plan, concrete, detail };
    let count = (plan.size().x / detail.pick(ROW)).round().clamp(1.0, 200.0);
    for i in 0..count as u32 {
        block.row([i, i + 1].map(|i| plan.min.x + plan.size().x * i as f32 / count));
    }
    edges(&part.outline).for_each(|edge| block.wall(edge));
    if part.bottom > 0.0 {
        mesh.cap(&part.outline, building.base + part.bottom, false, concrete);
    }
}

struct StandBuilder<'a> {
    mesh: &'a mut MeshData,
    building: &'a Building,
    part: &'a BuildingPart,
    roof: &'a Roof,
    back: Vec2,
    plan: Rect,
    concrete: Paint,
    detail: Detail,
}

impl StandBuilder<'_> {
    /// The elevation of the slope, `depth` metres along `back`.
    fn height(&self, depth: f32) -> f32 {
        self.building.base
            + self.part.eaves
            + self.roof.height * (depth - self.plan.min.x) / self.plan.size().x.max(0.1)
    }

    /// A tread, and seats that lean on the riser behind it.
    fn row(&mut self, [front, rear]: [f32; 2]) {
        let (back, [low, high]) = (self.back, [front, rear].map(|depth| self.height(depth)));
        let [left, right] = [self.plan.min.y - 1.0, self.plan.max.y + 1.0];
        let strip =
            [[front, left], [rear, left], [rear, right], [front, right]].map(|at| coord(back.rotate(at.into())));
        for tread in self.part.outline.intersection(&Polygon::new(LineString::from_iter(strip), Vec::new())) {
            self.mesh.cap(&tread, low, true, self.concrete);
            for ends in edges(&tread).filter(|ends| ends.iter().all(|end| (end.dot(back) - rear).abs() < 0.02)) {
                let [a, b] = ends.map(|end| end.dot(back.perp()));
                let quad = |[from, to]: [f32; 2], foot: f32, top: f32| {
                    [(foot, from, low), (foot, to, low), (rear - 0.02, to, top), (rear - 0.02, from, top)]
                        .map(|(depth, along, y)| at_height(back.rotate(Vec2::new(depth, along)), y))
                };
                let (from, to) = (a.min(b), a.max(b));
                self.mesh.face(&quad([from, to], rear - 0.02, high), self.concrete);
                for aisle in (from / AISLE_SPACING).floor() as i32..=(to / AISLE_SPACING).floor() as i32 {
                    let run = [aisle as f32 * AISLE_SPACING + AISLE, (aisle + 1) as f32 * AISLE_SPACING]
                        .map(|at| at.clamp(from, to));
                    if run[1] - run[0] > 0.5 {
                        // From afar the seats close up, since stripes finer than a pixel would shimmer.
                        let (gap, back_rest) = if self.detail == Detail::Near { (0.25, 0.9) } else { (0.0, 1.0) };
                        let seats = quad(run, front + (rear - front) * gap, low + (high - low) * back_rest);
                        self.mesh.face(
                            &seats.map(|corner| corner - at_height(back, 0.0) * 0.04),
                            Skin::Plain.paint(self.roof.colour),
                        );
                    }
                }
            }
        }
    }

    /// Its top follows the slope. One that no other block adjoins has a parapet and, if it is tall, concourses.
    fn wall(&mut self, edge: [Vec2; 2]) {
        let ([a, b], out) = (edge, outward(edge));
        let beyond = coord(a.midpoint(b) + out * 0.5);
        let is_outer = !self.building.parts.iter().any(|other| other.outline.contains(&beyond));
        let parapet = if is_outer && out.dot(self.back) > -0.7 { 1.1 } else { 0.1 };
        let [top_a, top_b] = edge.map(|end| self.height(end.dot(self.back)) + parapet);
        let base = self.building.base;
        let foot = base + self.part.bottom - if self.part.bottom > 0.0 { 0.0 } else { FOOTING };
        self.mesh
            .face(&[at_height(b, foot), at_height(a, foot), at_height(a, top_a), at_height(b, top_b)], self.concrete);
        let inside = [at_height(a, foot), at_height(b, foot), at_height(b, top_b), at_height(a, top_a)];
        self.mesh.face(&inside, self.concrete);

        let bays = if is_outer { (a.distance(b) / BAY).round() } else { 0.0 };
        for [from, to] in (0..bays as u32).map(|i| [i, i + 1].map(|i| a.lerp(b, i as f32 / bays))) {
            let top = self.height(from.dot(self.back)).min(self.height(to.dot(self.back)));
            let [from, to, middle] =
                [from.move_towards(to, 0.7), to.move_towards(from, 0.7), from].map(|at| at + out * 0.05);
            for floor in (1..((top - base) / CONCOURSE) as u32).map(|i| base + i as f32 * CONCOURSE) {
                let corners = [(to, 0.6), (from, 0.6), (from, 3.6), (to, 3.6)];
                self.mesh.face(&corners.map(|(at, up)| at_height(at, floor + up)), OPENING);
            }
            if self.detail > Detail::Far && top - base > CONCOURSE {
                let (size, turn) = (Vec3::new(0.7, top - foot, 0.7), Quat::from_rotation_y(-out.to_angle()));
                self.mesh.cuboid(
                    Affine3A::from_scale_rotation_translation(size, turn, at_height(middle, foot.midpoint(top))),
                    self.concrete,
                );
            }
        }
    }
}
