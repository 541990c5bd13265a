//! What is in shade at one moment.
//!
//! The ground is cut into narrow lanes that point at the sun. In a lane, a ray is known by its *level*: its height
//! where it passes the origin. Whatever stands on the ground shades every lower ray behind it, so one pass from the
//! sunny end gives the highest shaded level at each step along the lane.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    campus::{Bounded, BuildingPart, Campus, Rect, Terrain, plane::edges},
    formats::style::RoofShape,
};

/// Metres beyond the ground in question within which buildings, and hills, are looked for.
const BUILDING_REACH: f32 = 1200.0;
const HILL_REACH: f32 = 5000.0;

/// The shadows over some ground, for one position of the sun.
pub(crate) struct ShadeMap {
    rays: SunRays,
    /// The highest level that buildings shade.
    ceilings: SunAlignedGrid<f32>,
    /// For each of those lanes, what does not reach the ground: how far along it ends, and the levels that it stops.
    overhangs: Vec<Vec<(f32, [f32; 2])>>,
    /// None on level ground.
    behind_hills: Option<SunAlignedGrid<bool>>,
}

#[derive(Clone, Copy)]
struct SunRays {
    /// The unit vector on the ground towards the sun.
    sunward: Vec2,
    /// Rise over run.
    slope: f32,
}

impl SunRays {
    /// Metres along the lanes, and across them.
    fn turned(self, point: Vec2) -> Vec2 {
        Vec2::new(point.dot(self.sunward), point.dot(self.sunward.perp()))
    }

    fn bounds(self, Rect { min, max }: Rect) -> Rect {
        Rect::of_points([min, max, min.with_x(max.x), max.with_x(min.x)].map(|corner| self.turned(corner)))
    }

    fn level(self, along: f32, height: f32) -> f32 {
        height - along * self.slope
    }
}

/// A grid in turned coordinates, with a row for each lane.
struct SunAlignedGrid<T> {
    bounds: Rect,
    cell: f32,
    steps: usize,
    values: Vec<T>,
}

impl<T: Copy> SunAlignedGrid<T> {
    fn new(bounds: Rect, cell: f32, value: T) -> Self {
        let size = (bounds.size() / cell).as_uvec2() + 2;
        Self { bounds, cell, steps: size.x as usize, values: vec![value; size.element_product() as usize] }
    }

    /// The step and the lane nearest to a point, which may lie past the last.
    fn place(&self, turned: Vec2) -> [usize; 2] {
        ((turned - self.bounds.min) / self.cell + 0.5).to_array().map(|at| at as usize)
    }

    fn get(&self, turned: Vec2) -> T {
        let [step, lane] = self.place(turned);
        self.values[lane * self.steps + step]
    }
}

impl ShadeMap {
    /// For points in `rect`, to the nearest `cell` metres. `sun` is the unit vector towards it.
    pub(crate) fn new(campus: &Campus, rect: Rect, cell: f32, sun: Vec3) -> Self {
        let rays = SunRays { sunward: sun.xz().normalize_or(Vec2::X), slope: sun.y / sun.xz().length().max(1e-3) };
        let bounds = rays.bounds(rect);
        let ceilings = SunAlignedGrid::new(bounds, cell, f32::MIN);
        let mut shade = Self {
            rays,
            overhangs: vec![Vec::new(); ceilings.values.len() / ceilings.steps],
            ceilings,
            behind_hills: (campus.terrain.heights.len() > 1).then(|| behind_hills(&campus.terrain, rays, bounds, cell)),
        };
        let far = rays.sunward * BUILDING_REACH;
        let sunward = Rect { max: bounds.max + Vec2::X * BUILDING_REACH, ..bounds };
        for building in campus.buildings.within(rect.union(Rect { min: rect.min + far, max: rect.max + far })) {
            if rays.bounds(building.rect()).overlaps(sunward) {
                building.parts.iter().for_each(|part| shade.add(part, building.base));
            }
        }
        for lane in shade.ceilings.values.chunks_mut(shade.ceilings.steps) {
            (1..lane.len()).rev().for_each(|step| lane[step - 1] = lane[step - 1].max(lane[step]));
        }
        shade
    }

    /// A pitched roof counts as a flat one of half its height.
    fn add(&mut self, part: &BuildingPart, base: f32) {
        let (rays, lanes) = (self.rays, &mut self.ceilings);
        let roof =
            part.roof.map_or(0.0, |roof| if roof.shape == RoofShape::Flat { roof.height } else { roof.height / 2.0 });
        let top = base + part.eaves + roof;
        let underside = part.underside();
        let mut crossings: Vec<(usize, f32)> = Vec::new();
        for [a, b] in edges(&part.outline).map(|edge| edge.map(|corner| rays.turned(corner))) {
            let first_past =
                |across: f32| (((across - lanes.bounds.min.y) / lanes.cell).ceil() as usize).min(self.overhangs.len());
            let along =
                |lane: usize| a.x + (b.x - a.x) * (lanes.bounds.min.y + lane as f32 * lanes.cell - a.y) / (b.y - a.y);
            crossings.extend((first_past(a.y.min(b.y))..first_past(a.y.max(b.y))).map(|lane| (lane, along(lane))));
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(lane, shady_side), (_, sunny_side)] in crossings.as_chunks::<2>().0 {
            let highest = rays.level(shady_side, top);
            // Shade begins in the middle, so that open ground hard by either wall is judged by that wall.
            let middle = shady_side.midpoint(sunny_side);
            if underside > 0.0 {
                self.overhangs[lane].push((sunny_side, [rays.level(sunny_side, base + underside), highest]));
            } else if middle > lanes.bounds.min.x {
                let step = lanes.place(Vec2::new(middle, 0.0))[0].min(lanes.steps - 1);
                let ceiling = &mut lanes.values[lane * lanes.steps + step];
                *ceiling = ceiling.max(highest);
            }
        }
    }

    pub(crate) fn covers(&self, point: Vec3) -> bool {
        let at = self.rays.turned(point.xz());
        let level = self.rays.level(at.x, point.y);
        let stops = |&(end, [low, high]): &(f32, [f32; 2])| end > at.x && (low..high).contains(&level);
        level < self.ceilings.get(at)
            || self.behind_hills.as_ref().is_some_and(|hills| hills.get(at))
            || self.overhangs[self.ceilings.place(at)[1]].iter().any(stops)
    }
}

fn behind_hills(terrain: &Terrain, rays: SunRays, bounds: Rect, cell: f32) -> SunAlignedGrid<bool> {
    let mut lanes = SunAlignedGrid::new(bounds, (2.0 * cell).max(2.0), false);
    let cell = lanes.cell;
    let beyond =
        std::iter::successors(Some(2.0 * cell), |far| Some(far * 1.15 + cell)).take_while(|&far| far < HILL_REACH);
    let beyond: Vec<f32> = beyond.map(|far| bounds.max.x + far).collect();
    for (lane, shaded) in lanes.values.chunks_mut(lanes.steps).enumerate() {
        let side = rays.sunward.perp() * (bounds.min.y + lane as f32 * cell);
        let level = |along: f32| rays.level(along, terrain.height(side + rays.sunward * along));
        let mut highest = beyond.iter().map(|&along| level(along)).fold(f32::MIN, f32::max);
        for (step, shaded) in shaded.iter_mut().enumerate().rev() {
            let own = level(bounds.min.x + step as f32 * cell);
            (*shaded, highest) = (own < highest, highest.max(own));
        }
    }
    lanes
}
