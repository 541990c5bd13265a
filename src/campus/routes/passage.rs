//! What it takes to pass along a straight line, and whether one traveller may.

use std::cell::Cell;

use glam::{Vec3, Vec3Swizzles};

use super::{
    Obstacle, Obstacles, RouteNetwork, RouteOptions,
    footing::Costs,
    restrictions::{Restriction, Restrictions},
};
use crate::campus::{
    Campus, Way, WayKind,
    access::{OneWay, Permission, Wheelchair},
    ground::strips,
    plane::distance_to_segment,
};

/// How many times dearer private ground is, where it may be used at all, and what a wheelchair passes with effort.
const PRIVATE: f32 = 3.0;
const LIMITED: f32 = 3.0;
/// The level metres that waiting for a lift is worth.
const LIFT: f32 = 20.0;

/// All that is known beforehand about one straight line. A traveller's own rules can only add to its cost.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passage {
    pub(crate) costs: Costs,
    /// The steepest rise over run along it; none on steps.
    pub(crate) slope: f32,
    /// Off the ways and the paved squares.
    pub(crate) unpaved: bool,
    pub(crate) private: bool,
    /// Under opening hours or a closure.
    pub(crate) timed: bool,
    pub(crate) fenced: bool,
    /// Whether it is against a one-way rule, as given and in reverse.
    pub(crate) wrong_way: [bool; 2],
}

impl Passage {
    /// Tries a line against the obstacles and then the rules; see [`Obstacles::walk`].
    pub(crate) fn new(
        obstacles: &Obstacles,
        restrictions: &Restrictions,
        ends: [Vec3; 2],
        way: Option<usize>,
        leaving: bool,
    ) -> Result<Self, Obstacle> {
        let (campus, mut passage) = (&obstacles.campus, obstacles.walk(ends, way, leaving)?);
        let (mut closed, mut wheelchair, mut incline, mut lift) = (None, Wheelchair::Unknown, None::<f32>, false);
        restrictions.along(campus, ends, way, leaving, |restriction| {
            let access = restriction.access(campus);
            if access.permission == Permission::Closed || access.one_way.is_some() && way.is_none() {
                closed = Some(restriction);
            }
            wheelchair = wheelchair.max(access.wheelchair);
            incline = [incline, access.incline].into_iter().flatten().reduce(f32::max);
            lift |= access.lift;
            passage.private |= access.permission == Permission::Private;
            passage.fenced |= matches!(restriction, Restriction::Closure(_));
            passage.timed |= passage.fenced || access.hours.is_some();
        });
        if let Some(restriction) = closed {
            return Err(Obstacle::Rule(restriction));
        }
        match way.map(|way| &campus.ways[way]) {
            Some(own) => {
                let is_stepped =
                    own.kind == WayKind::Steps || own.access.lift || ends_at_lift(campus, restrictions, own);
                passage.slope = if is_stepped { 0.0 } else { incline.unwrap_or(passage.slope) };
                passage.wrong_way = wrong_way(own, ends);
            }
            None => passage.slope = passage.slope.max(incline.unwrap_or(0.0)),
        }
        let (rate, wait) = (if passage.private { PRIVATE } else { 1.0 }, if lift { LIFT } else { 0.0 });
        passage.costs = passage.costs.map(|cost| cost * rate + wait);
        passage.costs[1] *= match wheelchair {
            Wheelchair::Yes | Wheelchair::Unknown => 1.0,
            Wheelchair::Limited => LIMITED,
            Wheelchair::No(_) => f32::INFINITY,
        };
        Ok(passage)
    }

    pub(crate) fn reversed(self) -> Self {
        Self { wrong_way: [self.wrong_way[1], self.wrong_way[0]], ..self }
    }

    pub(crate) fn cost(&self, options: RouteOptions) -> f32 {
        self.costs[usize::from(options.step_free)] * options.strain(self.slope)
    }
}

/// A bridge or an underpass that ends at a lift is drawn sloping to the ground, but it is the lift that climbs.
fn ends_at_lift(campus: &Campus, restrictions: &Restrictions, way: &Way) -> bool {
    !way.is_on_ground()
        && [way.points[0], way.points[way.points.len() - 1]]
            .into_iter()
            .any(|end| restrictions.has_lift(campus, end.xz()))
}

fn wrong_way(way: &Way, ends: [Vec3; 2]) -> [bool; 2] {
    let Some(one_way) = way.access.one_way else { return [false; 2] };
    let middle = ends[0].midpoint(ends[1]).xz();
    let segments = strips::segments(&way.points).map(strips::plan);
    let Some([a, b]) = segments.min_by_key(|&segment| distance_to_segment(middle, segment).to_bits()) else {
        return [false; 2];
    };
    let onward = (b - a).normalize_or_zero().dot((ends[1] - ends[0]).xz());
    let onward = if one_way == OneWay::Forward { onward } else { -onward };
    [onward < -0.01, onward > 0.01]
}

/// Someone who asks for a route.
pub(crate) struct Traveller {
    pub(crate) options: RouteOptions,
    /// Which of each pair of costs is theirs.
    pub(crate) mode: usize,
    /// False to find the way that they would take if nothing were shut.
    heeds_time: bool,
    /// True to learn only whether there is a way, which is quicker than finding the best.
    pub(crate) takes_any_way: bool,
    /// Whether opening hours or a closure have stood in their way.
    pub(crate) turned_away: Cell<bool>,
}

impl Traveller {
    pub(crate) fn new(options: RouteOptions) -> Self {
        Self {
            options,
            mode: usize::from(options.step_free),
            heeds_time: true,
            takes_any_way: false,
            turned_away: Cell::new(false),
        }
    }

    pub(crate) fn heedless(options: RouteOptions) -> Self {
        Self { heeds_time: false, ..Self::new(options) }
    }

    /// Someone who asks whether there is any way on foot at the same time.
    pub(crate) fn scout(&self) -> Self {
        Self {
            heeds_time: self.heeds_time,
            takes_any_way: true,
            ..Self::new(RouteOptions { step_free: false, ..self.options })
        }
    }

    /// Whether it is shut at their time. Hours that cannot be read shut nobody out.
    pub(crate) fn finds_shut(&self, campus: &Campus, restriction: Restriction) -> bool {
        let time = self.options.time;
        let is_shut = self.heeds_time
            && match restriction {
                Restriction::Closure(i) => campus.closures[i].is_in_force(time),
                _ => time.zip(restriction.access(campus).hours).is_some_and(|(time, hours)| {
                    let latitude = campus.frame.origin.lat as f32;
                    campus.access.opening_hours[hours as usize].is_open(time, latitude) == Some(false)
                }),
            };
        self.turned_away.set(self.turned_away.get() || is_shut);
        is_shut
    }
}

impl RouteNetwork {
    pub(super) fn passage(&self, ends: [Vec3; 2], way: Option<usize>, leaving: bool) -> Result<Passage, Obstacle> {
        Passage::new(&self.obstacles, &self.restrictions, ends, way, leaving)
    }

    /// What the `passage` of a line costs `who`; infinite where it is barred to them.
    pub(super) fn cost_for(
        &self,
        who: &Traveller,
        passage: &Passage,
        ends: impl FnOnce() -> [Vec3; 2],
        way: Option<usize>,
        leaving: bool,
    ) -> f32 {
        let mut is_barred = passage.wrong_way[0];
        if passage.timed {
            let campus = self.campus();
            self.restrictions.along(campus, ends(), way, leaving, |met| is_barred |= who.finds_shut(campus, met));
        }
        if is_barred { f32::INFINITY } else { passage.cost(who.options) }
    }
}
