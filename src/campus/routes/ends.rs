//! The ends of a route, and the lines that link them to the network.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    NoRoute, RouteNetwork,
    footing::{CLEARANCE, Costs, feet_at, is_dry, on_floor},
    line::{Polyline, shares},
    obstacles::{Obstacle, building_at},
    route::Leg,
};
use crate::campus::{
    Door, direction_of,
    ground::{DECK_STEP, Position, open_floors_at},
    plane::{along_segment, at_height},
    search::Target,
};

/// The metres of detour that are worth making for the main door, and for one that is on the map.
const SIDE_DOOR: f32 = 60.0;
const INVENTED_DOOR: f32 = 60.0;
/// Where to stand at a door, in order of choice: metres out from it and to its side.
const DOORSTEPS: [[f32; 2]; 8] =
    [[1.0, 0.0], [0.5, 0.0], [1.5, 0.0], [0.8, 0.8], [0.8, -0.8], [0.5, 1.5], [0.5, -1.5], [1.75, 0.0]];

/// Somewhere that a route may begin or end.
#[derive(Clone, Copy, Debug)]
pub struct Endpoint {
    pub feet: Vec3,
    /// The bridge or underpass that it is on.
    pub deck: Option<usize>,
    pub door: Option<Door>,
    /// The cost of choosing it.
    pub penalty: f32,
}

/// The way from an end to a node.
#[derive(Clone, Debug)]
pub struct Connector {
    pub end: Endpoint,
    pub legs: Vec<Leg>,
    pub node: usize,
    pub cost: f32,
    /// Where the last leg is along a way, the node at the other end of that stretch.
    pub stretch: Option<usize>,
    /// The cost without that leg.
    pub cost_off_way: f32,
}

impl Connector {
    /// The legs from the node to the end.
    pub fn backwards(&self) -> impl Iterator<Item = Leg> {
        (0..self.legs.len()).rev().map(|i| {
            let to = i.checked_sub(1).map_or(self.end.feet, |before| self.legs[before].to);
            Leg { to, way: self.legs[i].way, junction: i > 0 }
        })
    }
}

impl Endpoint {
    pub fn on_ground(feet: Vec3) -> Self {
        Self { feet, deck: None, door: None, penalty: 0.0 }
    }
}

impl RouteNetwork {
    /// The end for someone who stands at `feet`, on whichever surface that is.
    pub(super) fn end_at(&self, feet: Vec3) -> Endpoint {
        let Position { feet, footing } = Position::of(self.campus(), feet);
        Endpoint { deck: footing.way(), ..Endpoint::on_ground(feet) }
    }

    pub(super) fn ends_of(&self, target: Target, step_free: bool) -> Result<Vec<Endpoint>, NoRoute> {
        let (campus, at) = (self.campus(), target.at(self.campus()));
        if target.is_demolished(campus) {
            return Err(NoRoute::Demolished);
        }
        let mut ends: Vec<Endpoint> =
            open_floors_at(campus, at).filter_map(|(way, feet)| self.clear_on_deck(way, feet)).collect();
        let under = || ends.is_empty().then(|| building_at(campus, campus.terrain.point(at))).flatten();
        if let Some(building) = target.building(campus).or_else(under) {
            return self.doorsteps(building, step_free);
        }
        let ring = |radius: f32| (0..8).map(move |i| at + direction_of((i as f32 * 45.0).to_radians()) * radius);
        let mut around = [at].into_iter().chain([0.6, 1.2, 2.0, 3.5].into_iter().flat_map(ring));
        let free = around.find(|&point| self.obstacles.standing(campus.terrain.point(point)).is_ok());
        if free == Some(at) || ends.is_empty() {
            ends.extend(free.map(|point| Endpoint::on_ground(on_floor(campus, point))));
        }
        if ends.is_empty() {
            // A ferry stop or a slipway is often mapped just off the tip of its pier.
            let mut beside = [0.6, 2.0, 3.5].into_iter().flat_map(ring).flat_map(|point| open_floors_at(campus, point));
            ends.extend(beside.find_map(|(way, feet)| self.clear_on_deck(way, feet)));
        }
        if let Target::Place(_) = target {
            // A lake or a fenced pitch is reached at its edge.
            let mode = usize::from(step_free);
            let nodes =
                self.graph.nearest(at, 4, 500.0, |node| self.graph.grounded[node] && self.is_mainland(node, mode));
            ends.extend(nodes.into_iter().map(|node| self.graph.nodes[node]).map(|feet| Endpoint {
                penalty: 100.0 + 30.0 * feet.xz().distance(at),
                ..Endpoint::on_ground(on_floor(campus, feet.xz()))
            }));
        }
        match self.obstacles.standing(campus.terrain.point(at)) {
            Err(obstacle) if ends.is_empty() => Err(NoRoute::NoFooting(obstacle.describe(campus))),
            _ => Ok(ends),
        }
    }

    /// The spot nearest to `feet`, on the way to the middle of their deck, that is clear of its railings.
    fn clear_on_deck(&self, way: usize, feet: Vec3) -> Option<Endpoint> {
        let line = Polyline::new(self.campus().ways[way].points.clone());
        let margin = (2.0 * CLEARANCE).min(line.length() / 2.0);
        let along =
            shares(line.length(), 0.5).map(|share| (share * line.length()).clamp(margin, line.length() - margin));
        let middle = along.map(|metres| line.at(metres)).min_by_key(|middle| middle.distance(feet).to_bits())?;
        let mut spots = shares(feet.distance(middle), 0.2).map(|share| feet.lerp(middle, share));
        let clear = spots.find(|&spot| self.obstacles.walk([spot; 2], Some(way), false).is_ok())?;
        Some(Endpoint { deck: Some(way), ..Endpoint::on_ground(clear) })
    }

    fn doorsteps(&self, building: usize, step_free: bool) -> Result<Vec<Endpoint>, NoRoute> {
        let campus = self.campus();
        let doors = &campus.buildings[building].doors;
        let (mut ends, mut trouble) = (Vec::new(), None);
        for &door in doors.iter().filter(|door| door.step_free || !step_free) {
            let penalty = if door.main { 0.0 } else { SIDE_DOOR } + if door.mapped { 0.0 } else { INVENTED_DOOR };
            let spots = DOORSTEPS.map(|[out, aside]| door.at.xz() + door.facing * out + door.facing.perp() * aside);
            let mut free = spots.into_iter().filter_map(|spot| {
                let end = self.end_at(at_height(spot, door.at.y));
                let end = end.deck.map_or(Some(end), |way| self.clear_on_deck(way, end.feet))?;
                let standing = if end.deck.is_some() { Ok(()) } else { self.obstacles.standing(end.feet) };
                trouble = trouble.or(standing.err());
                (standing.is_ok() && end.feet.distance(door.at) < 1.85).then_some(end)
            });
            ends.extend(free.next().map(|end| Endpoint { door: Some(door), penalty, ..end }));
        }
        match trouble {
            _ if !ends.is_empty() => Ok(ends),
            Some(obstacle) => Err(NoRoute::DoorBlocked(obstacle.describe(campus))),
            None if doors.is_empty() => Err(NoRoute::NoDoor),
            None if step_free => Err(NoRoute::NotStepFree),
            None => Err(NoRoute::DoorBlocked(Obstacle::Slope.describe(campus))),
        }
    }

    /// Tries a straight line from an end, which may be touching an obstacle or on a causeway.
    pub(super) fn leave(&self, end: &Endpoint, to: Vec3, way: Option<usize>) -> Result<Costs, Obstacle> {
        let costs = self.obstacles.walk([end.feet, to], way, true)?;
        let line = [end.feet.xz(), to.xz()];
        let wet = way.is_none() && self.obstacles.is_offshore(line[0]) && !is_dry(self.campus(), line, line[0], true);
        if wet { Err(Obstacle::Water) } else { Ok(costs) }
    }

    /// Links to the `count` nearest nodes, directly and by the nearest point of each way that leaves them.
    pub(super) fn links(&self, end: Endpoint, mode: usize, count: usize) -> Vec<Connector> {
        let (campus, graph) = (self.campus(), &self.graph);
        let mut links = Vec::new();
        let mut add = |node: usize, stretch: Option<usize>, legs: Vec<Leg>, off_way: f32, on_way: f32| {
            let (cost_off_way, cost) = (end.penalty + off_way, end.penalty + off_way + on_way);
            links.extend(cost.is_finite().then_some(Connector { end, legs, node, cost, stretch, cost_off_way }));
        };
        let leave = |to: Vec3, way: Option<usize>| self.leave(&end, to, way).map_or(f32::INFINITY, |costs| costs[mode]);
        for node in graph.nearest(end.feet.xz(), count, 400.0, |node| !graph.edges.of(node).is_empty()) {
            let at = graph.nodes[node];
            if end.deck.is_none() && graph.grounded[node] {
                add(node, None, vec![Leg::open(at)], leave(at, None), 0.0);
            }
            for edge in graph.edges.of(node) {
                let Some(way) = edge.way() else { continue };
                let ends = [at, graph.nodes[edge.to as usize]];
                let share = along_segment(end.feet.xz(), ends.map(Vec3::xz));
                let offset: Vec2 = ends[0].lerp(ends[1], share).xz() - end.feet.xz();
                let on_it = offset.length() < campus.ways[way].width / 2.0;
                let level = end.deck.is_none() || (ends[0].lerp(ends[1], share).y - end.feet.y).abs() < DECK_STEP;
                if end.deck != (!campus.ways[way].is_on_ground()).then_some(way)
                    || !level
                    || (!on_it && end.deck.is_none() && (share == 0.0 || share == 1.0))
                {
                    continue;
                }
                for (node, other, rest) in [(node, edge.to as usize, share), (edge.to as usize, node, 1.0 - share)] {
                    let onward = Leg { to: graph.nodes[node], way: Some(way), junction: graph.ways_at(node) > 2 };
                    if offset.length() < campus.ways[way].width / 2.0 - CLEARANCE {
                        add(node, Some(other), vec![onward], 0.0, leave(onward.to, onward.way));
                    } else {
                        let joining = Leg {
                            way: end.deck.or(on_it.then_some(way)),
                            ..Leg::open(feet_at(campus, ends, onward.way, share))
                        };
                        let cost = leave(joining.to, joining.way);
                        add(node, Some(other), vec![joining, onward], cost, edge.costs[mode] * rest);
                    }
                }
            }
        }
        links
    }
}
