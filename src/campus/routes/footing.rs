//! The one test of whether a straight line can be walked, and what walking it costs.

use geo::Contains;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    line::{approach, shares},
    obstacles::{Obstacle, Obstacles, building_at},
    passage::Passage,
};
use crate::campus::{
    Area, Campus, Rect, Surface, Terrain, Way, WayKind,
    ground::{self, STEEPEST, STEP_HEIGHT, WALKER_RADIUS, strips},
    plane::{along_segment, at_height, coord, distance_to_segment},
};

/// Metres that a route keeps from anything solid.
pub(crate) const CLEARANCE: f32 = WALKER_RADIUS + 0.07;
/// Rise over run of open ground: short of what the walker can climb, and of what a wheelchair can.
const STEEPEST_OPEN: f32 = STEEPEST * 0.9;
const STEEPEST_STEP_FREE: f32 = 0.25;

/// A slope is measured over this many metres, so that a kerb does not count as a cliff.
pub(crate) const SLOPE_RUN: f32 = 5.0;

/// What a metre costs on foot and step-free, where a metre of level path costs 1.
type CostRates = [f32; 2];
const OPEN_GROUND: CostRates = [4.0, 25.0];

/// The cost of walking somewhere, on foot and step-free; infinite where it cannot be done.
pub(crate) type Costs = [f32; 2];

/// Metres a second on a slope given as rise over run: Tobler's hiking function, scaled to a town pace.
pub(crate) fn pace(slope: f32, steps: bool) -> f32 {
    match (steps, slope > 0.0) {
        (true, true) => 0.5,
        (true, false) => 0.65,
        (false, _) => (1.35 * (-3.5 * ((slope + 0.05).abs() - 0.05)).exp()).max(0.35),
    }
}

/// The feet of someone at a point of a line from `ends[0]` to `ends[1]`.
pub(crate) fn feet_at(campus: &Campus, ends: [Vec3; 2], way: Option<usize>, share: f32) -> Vec3 {
    let point = ends[0].lerp(ends[1], share);
    match way {
        Some(way) if !campus.ways[way].is_on_ground() => point,
        Some(_) => campus.terrain.point(point.xz()),
        None => on_floor(campus, point.xz()),
    }
}

pub(crate) fn on_floor(campus: &Campus, point: Vec2) -> Vec3 {
    at_height(point, ground::floor_height(campus, point))
}

/// The square or car park at a point.
pub(crate) fn paving_at(campus: &Campus, point: Vec2) -> Option<&Area> {
    let paved = campus.areas.within(Rect::around(point, 0.0)).filter(|area| area.surface > Surface::Water);
    paved.filter(|area| area.outline.contains(&coord(point))).min_by_key(|area| (area.surface, &area.id))
}

impl Obstacles {
    /// Whether one can stand here on the ground, clear of everything.
    pub(crate) fn standing(&self, feet: Vec3) -> Result<(), Obstacle> {
        if let Some(building) = building_at(&self.campus, feet) {
            Err(Obstacle::Building(building))
        } else if let Some((way, _)) = ground::cutting_at(&self.campus, feet.xz()) {
            Err(Obstacle::Cutting(way))
        } else if ground::is_water(&self.campus, feet.xz()) {
            Err(Obstacle::Water)
        } else {
            match self.walk([feet; 2], None, false) {
                Err(Obstacle::Slope) if ground::way_at(&self.campus, feet.xz(), 0.0).is_some() => Ok(()),
                outcome => outcome.map(|_| ()),
            }
        }
    }

    /// Tries a straight line along a way or over open ground. The first end must be known to be dry and outdoors.
    /// Someone `leaving` it may be touching an obstacle there, as long as the line leads no nearer.
    pub(crate) fn walk(&self, ends: [Vec3; 2], way: Option<usize>, leaving: bool) -> Result<Passage, Obstacle> {
        let campus = &self.campus;
        let line = ends.map(Vec3::xz);
        let way = way.map(|way| &campus.ways[way]);
        let on_deck = way.is_some_and(|way| !way.is_on_ground());
        let inside = campus.extent.grown(-CLEARANCE);
        if !inside.contains(line[1]) || !(leaving || inside.contains(line[0])) {
            return Err(Obstacle::Edge);
        }
        let (mut shore, mut surcharge) = (None, [1.0_f32; 2]);
        for slab in self.near(line, CLEARANCE) {
            let (gap, share) = approach(line, slab.ends);
            if gap >= slab.radius + CLEARANCE {
                continue;
            }
            let at = ends[0].lerp(ends[1], share);
            let floor = || if on_deck { at.y } else { campus.terrain.height(at.xz()) };
            // Off the ways, the ground may rise or fall a long way while the line is near the slab.
            let meets_any = |meets: &dyn Fn(f32) -> bool| {
                let reach = slab.radius + CLEARANCE;
                let near = || strips::in_strip(line, slab.ends, reach, reach).filter(|_| way.is_none());
                let ground = |share: f32| campus.terrain.height(line[0].lerp(line[1], share));
                meets(floor()) || near().is_some_and(|near| meets(ground(near.start)) || meets(ground(near.end)))
            };
            let blocks = match slab.obstacle {
                Obstacle::UnderpassWall(_) => slab.meets(floor()),
                Obstacle::Cutting(_) => way.is_none(),
                _ if on_deck && ground::is_underground(campus, at) => continue,
                Obstacle::Water | Obstacle::Steps if way.is_some() => continue,
                Obstacle::Water => {
                    shore = Some(at.xz());
                    continue;
                }
                Obstacle::Steps => {
                    surcharge = [surcharge[0].max(3.0), f32::INFINITY];
                    continue;
                }

                // A way's own deck rises ahead of the walker, and so does a deck that it joins.
                Obstacle::Deck(_) if way.is_some() => slab.meets(floor()) && slab.top > floor() + 1.1 * STEP_HEIGHT,
                Obstacle::Deck(_) => meets_any(&|floor| slab.meets(floor) && slab.top > floor + STEP_HEIGHT / 2.0),
                _ if on_deck => slab.meets(at.y),
                Obstacle::Building(_) | Obstacle::Railing(_) | Obstacle::Fixture => {
                    meets_any(&|floor| slab.meets(floor.min(slab.top - 0.01)))
                }
                _ => true,
            };
            let moves_off = || gap > 0.1 && gap > distance_to_segment(line[0], slab.ends) - 1e-3;
            if blocks && !(leaving && moves_off()) {
                return Err(slab.obstacle);
            }
        }
        let relief = if on_deck { SlopeProfile::of_deck(ends) } else { SlopeProfile::of_ground(&campus.terrain, line) };
        let rates = match way {
            Some(way) => [way_rate(way); 2],
            None if relief.steepest > STEEPEST_OPEN => return Err(Obstacle::Slope),
            None if shore.is_some_and(|shore| !is_dry(campus, line, shore, leaving)) => return Err(Obstacle::Water),
            None if relief.steepest_along > STEEPEST_STEP_FREE => [open_rates(campus, line)[0], f32::INFINITY],
            None => open_rates(campus, line),
        };
        let costs = [0, 1].map(|mode| relief.effort.max(1e-3) * rates[mode] * surcharge[mode]);
        let unpaved = way.is_none() && rates[1] >= OPEN_GROUND[1];
        Ok(Passage { costs, slope: relief.steepest_along, unpaved, ..Passage::default() })
    }
}

/// Whether a line near water keeps to land, piers and causeways, looking first where it meets the `shore`.
pub(crate) fn is_dry(campus: &Campus, line: [Vec2; 2], shore: Vec2, leaving: bool) -> bool {
    const STRIDE: f32 = 0.4;
    let length = line[0].distance(line[1]);
    let side = (line[1] - line[0]).normalize_or(Vec2::X).perp() * CLEARANCE;
    let dry = |share: f32| {
        let point = line[0].lerp(line[1], share.clamp(0.0, 1.0));
        let width = if leaving && share * length < 1.0 { 0.0 } else { 1.0 };
        !ground::is_water(campus, point + side * width) && !ground::is_water(campus, point - side * width)
    };
    let (meeting, stride) = (along_segment(shore, line), STRIDE / length.max(STRIDE));
    [meeting + stride, meeting - stride, meeting].into_iter().chain(shares(length, STRIDE)).all(dry)
}

fn way_rate(way: &Way) -> f32 {
    match way.kind {
        WayKind::Path => 1.0,
        WayKind::Service => 1.15,
        WayKind::Steps | WayKind::Road | WayKind::Motorway => 1.3,
    }
}

fn open_rates(campus: &Campus, line: [Vec2; 2]) -> CostRates {
    let length = line[0].distance(line[1]);
    // The ends of a line across a square are often on its very edge.
    let margin = (0.5 / length).min(0.08);
    let inner = shares(length.max(9.0), 3.0).map(|share| margin + (1.0 - 2.0 * margin) * share);
    let mut rates = inner.map(|share| match paving_at(campus, line[0].lerp(line[1], share))?.surface {
        Surface::Asphalt => Some([1.6, 1.6]),
        Surface::Gravel => Some([1.08, OPEN_GROUND[1]]),
        _ => Some([1.08, 1.08]),
    });
    let worse = |worst: CostRates, rates: Option<CostRates>| rates.map(|rates| [0, 1].map(|i| rates[i].max(worst[i])));
    rates.try_fold([0.0; 2], worse).unwrap_or(OPEN_GROUND)
}

/// The slopes under a line.
#[derive(Default)]
struct SlopeProfile {
    /// In any direction.
    steepest: f32,
    /// Over [`SLOPE_RUN`], or the whole of a shorter line.
    steepest_along: f32,
    /// The level metres that it is worth. It is the same both ways, as landmarks need.
    effort: f32,
}

impl SlopeProfile {
    fn of_deck(ends: [Vec3; 2]) -> Self {
        let mut relief = Self::default();
        let (run, rise) = (ends[0].xz().distance(ends[1].xz()), ends[1].y - ends[0].y);
        relief.climb(run, rise);
        relief.measure(run, rise);
        relief
    }

    fn of_ground(terrain: &Terrain, line: [Vec2; 2]) -> Self {
        let (mut relief, length) = (Self::default(), line[0].distance(line[1]));
        if terrain.heights.len() == 1 {
            relief.climb(length, 0.0);
            return relief;
        }
        let steps = (length / (terrain.cell * 0.6)).ceil().max(1.0);
        let (stride, mut behind) = (length / steps, [0.0; 8]);
        let window = ((SLOPE_RUN / stride).round().min(steps) as usize).clamp(1, behind.len() - 1);
        for (i, share) in shares(length, terrain.cell * 0.6).enumerate() {
            let point = line[0].lerp(line[1], share);
            let corner = (point / terrain.cell).floor().as_ivec2();
            let [nw, ne, sw, se] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|to| terrain.sample(corner + to));
            let fall = Vec2::new(ne - nw, se - ne).length_squared().max(Vec2::new(se - sw, sw - nw).length_squared());
            relief.steepest = relief.steepest.max(fall.sqrt() / terrain.cell);
            let within = point / terrain.cell - corner.as_vec2();
            let height = nw + (ne - nw) * within.x + (sw - nw + (se - sw - ne + nw) * within.x) * within.y;
            behind[i % behind.len()] = height;
            let rise_over = |strides: usize| i.checked_sub(strides).map_or(0.0, |i| height - behind[i % behind.len()]);
            relief.climb(if i == 0 { 0.0 } else { stride }, rise_over(1));
            relief.measure(window as f32 * stride, rise_over(window));
        }
        relief
    }

    fn climb(&mut self, run: f32, rise: f32) {
        self.effort += run + 2.0 * rise.abs().min(run);
    }

    fn measure(&mut self, run: f32, rise: f32) {
        self.steepest_along = self.steepest_along.max((rise.abs() / run.max(1.0)).min(1.0));
    }
}
