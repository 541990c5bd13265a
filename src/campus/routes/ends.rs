//! The ends of a route, and the lines that link them to the network.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Cause, NoRoute, RouteNetwork,
    footing::{CLEARANCE, feet_at, is_dry, on_floor},
    line::{Polyline, shares},
    obstacles::{Obstacle, building_at},
    passage::{Passage, Traveller},
    restrictions::Restriction,
    route::Leg,
};
use crate::campus::{
    Door,
    access::{Permission, SiteShape, Wheelchair},
    direction_of,
    ground::{DECK_STEP, Position, open_floors_at, ways_at},
    plane::{along_segment, at_height},
    search::Target,
};

/// The metres of detour that are worth making for the main door, and for one that is on the map.
const SIDE_DOOR: f32 = 60.0;
const INVENTED_DOOR: f32 = 60.0;
/// In a wheelchair, the detour that is worth making for a door that the map says is step-free.
const UNCERTAIN_DOOR: f32 = 150.0;
/// Metres from a building, and from a place in the open, within which a route may end if it can come no nearer.
const NEAR_BUILDING: f32 = 150.0;
const NEAR_PLACE: f32 = 500.0;
/// Where to stand at a door, in order of choice: metres out from it and to its side.
const DOORSTEPS: [[f32; 2]; 8] =
    [[1.0, 0.0], [0.5, 0.0], [1.5, 0.0], [0.8, 0.8], [0.8, -0.8], [0.5, 1.5], [0.5, -1.5], [1.75, 0.0]];

/// Somewhere that a route may begin or end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Endpoint {
    pub(crate) feet: Vec3,
    /// The bridge or underpass that it is on.
    pub(crate) deck: Option<usize>,
    /// The index of a building, and of one of its doors.
    pub(crate) door: Option<[usize; 2]>,
    /// The cost of choosing it.
    pub(crate) penalty: f32,
}

/// The way from an end to a node.
#[derive(Clone, Debug)]
pub(crate) struct Connector {
    pub(crate) end: Endpoint,
    pub(crate) legs: Vec<Leg>,
    pub(crate) node: usize,
    pub(crate) cost: f32,
    /// Where the last leg is along a way, the node at the other end of that stretch.
    pub(crate) stretch: Option<usize>,
    /// The cost without that leg.
    pub(crate) cost_off_way: f32,
    /// The steepest slope of its legs, and whether any is private.
    pub(crate) slope: f32,
    pub(crate) private: bool,
    /// The line that it takes over unpaved ground, if it takes any.
    pub(crate) unpaved: Option<[Vec3; 2]>,
}

impl Connector {
    /// The legs from the node to the end.
    pub(crate) fn backwards(&self) -> impl Iterator<Item = Leg> {
        (0..self.legs.len()).rev().map(|i| {
            let to = i.checked_sub(1).map_or(self.end.feet, |before| self.legs[before].to);
            Leg { to, way: self.legs[i].way, junction: i > 0 }
        })
    }
}

impl Endpoint {
    pub(crate) fn on_ground(feet: Vec3) -> Self {
        Self { feet, deck: None, door: None, penalty: 0.0 }
    }
}

impl RouteNetwork {
    /// The end for someone who stands at `feet`, on whichever surface that is.
    pub(super) fn end_at(&self, feet: Vec3) -> Endpoint {
        let Position { feet, footing } = Position::of(self.campus(), feet);
        Endpoint { deck: footing.way(), ..Endpoint::on_ground(feet) }
    }

    /// For a building, its doors that have the given `permission`.
    pub(super) fn ends_of(
        &self,
        target: Target,
        who: &Traveller,
        permission: Permission,
    ) -> Result<Vec<Endpoint>, NoRoute> {
        let (campus, at) = (self.campus(), target.at(self.campus()));
        if target.is_demolished(campus) {
            return Err(NoRoute::Demolished);
        }
        let mut ends: Vec<Endpoint> =
            open_floors_at(campus, at).filter_map(|(way, feet)| self.clear_on_deck(way, feet)).collect();
        let under = || ends.is_empty().then(|| building_at(campus, campus.terrain.point(at))).flatten();
        if let Some(building) = target.building(campus).or_else(under) {
            return self.doorsteps(building, who, permission);
        } else if permission != Permission::Public {
            return Ok(Vec::new());
        }
        let ring = |radius: f32| (0..8).map(move |i| at + direction_of((i as f32 * 45.0).to_radians()) * radius);
        let mut around = [at].into_iter().chain([0.6, 1.2, 2.0, 3.5].into_iter().flat_map(ring));
        let free = around.find(|&point| self.may_stand(campus.terrain.point(point)).is_ok());
        if free == Some(at) || ends.is_empty() {
            ends.extend(free.map(|point| Endpoint::on_ground(on_floor(campus, point))));
        }
        if ends.is_empty() {
            // A ferry stop or a slipway is often mapped just off the tip of its pier.
            let mut beside = [0.6, 2.0, 3.5].into_iter().flat_map(ring).flat_map(|point| open_floors_at(campus, point));
            ends.extend(beside.find_map(|(way, feet)| self.clear_on_deck(way, feet)));
        }
        match self.may_stand(campus.terrain.point(at)) {
            Err(obstacle) if ends.is_empty() => Err(NoRoute::NoFooting(Cause::of(campus, &[obstacle]))),
            _ => Ok(ends),
        }
    }

    /// Spots near a target that cannot itself be reached: the edge of a lake, or the foot of a building's steps.
    pub(super) fn ends_near(&self, target: Target, who: &Traveller) -> Vec<Endpoint> {
        /// Metres before a door, of which the first that is clear of its steps serves.
        const SHORT_OF_DOOR: [f32; 5] = [2.5, 5.0, 7.5, 10.0, 14.0];
        let (campus, graph) = (self.campus(), &self.graph);
        let building = target.building(campus).map(|i| &campus.buildings[i]);
        let doors = building.iter().flat_map(|it| &it.doors).filter(|it| it.access.permission != Permission::Closed);
        let aims: Vec<Vec2> = match building {
            Some(_) => doors.clone().map(|door| door.at.xz() + door.facing * SHORT_OF_DOOR[0]).collect(),
            None => vec![target.at(campus)],
        };
        let (count, reach) = if building.is_some() { (2, NEAR_BUILDING) } else { (4, NEAR_PLACE) };
        let is_open = |node: usize| graph.grounded[node] && graph.distance_tables[who.mode].public.is_mainland(node);
        let nodes = aims.iter().flat_map(|&aim| {
            graph.nearest(aim, count, reach, is_open).into_iter().map(move |node| (aim, graph.nodes[node].xz()))
        });
        let is_clear = |&spot: &Vec2| {
            let feet = on_floor(campus, spot);
            self.may_stand(feet).is_ok()
                && self.passage([feet; 2], None, false).is_ok_and(|it| it.costs[who.mode].is_finite())
        };
        let before_doors = doors.zip(&aims).filter_map(|(door, &aim)| {
            Some((aim, SHORT_OF_DOOR.map(|out| door.at.xz() + door.facing * out).into_iter().find(is_clear)?))
        });
        let spots = before_doors.chain(nodes);
        let end = |(aim, spot): (Vec2, Vec2)| Endpoint {
            penalty: 30.0 * spot.distance(aim),
            ..Endpoint::on_ground(on_floor(campus, spot))
        };
        spots.map(end).collect()
    }

    /// Whether the ground here is clear, and either on an open way or not forbidden.
    fn may_stand(&self, feet: Vec3) -> Result<(), Obstacle> {
        let campus = self.campus();
        self.obstacles.standing(feet)?;
        let is_open = |(way, _): (usize, Vec3)| {
            campus.ways[way].is_on_ground() && campus.ways[way].access.permission != Permission::Closed
        };
        match self.passage([feet; 2], None, false) {
            Err(rule @ Obstacle::Rule(_)) if !ways_at(campus, feet.xz(), 0.0).any(is_open) => Err(rule),
            _ => Ok(()),
        }
    }

    /// The closures of a door.
    pub(super) fn closures_of(&self, door: &Door) -> impl Iterator<Item = Restriction> {
        let shuts = |shape: &SiteShape| matches!(shape, SiteShape::Point { at, .. } if at.distance(door.at.xz()) < 0.1);
        let closures = self.campus().closures.iter().enumerate();
        closures.filter(move |(_, closure)| shuts(&closure.shape)).map(|(i, _)| Restriction::Closure(i))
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

    fn doorsteps(&self, building: usize, who: &Traveller, permission: Permission) -> Result<Vec<Endpoint>, NoRoute> {
        let campus = self.campus();
        let doors = &campus.buildings[building].doors;
        let (mut ends, mut trouble) = (Vec::new(), None);
        for (i, door) in doors.iter().enumerate().filter(|(_, door)| door.access.permission == permission) {
            let mut rules = self.closures_of(door).chain([Restriction::Door(building, i)]);
            if who.options.step_free && !door.access.is_step_free() || rules.any(|it| who.finds_shut(campus, it)) {
                continue;
            }
            let doubt = match door.access.wheelchair {
                Wheelchair::Unknown if who.options.step_free => UNCERTAIN_DOOR,
                Wheelchair::Limited if who.options.step_free => 2.0 * UNCERTAIN_DOOR,
                _ => 0.0,
            };
            let penalty =
                doubt + if door.main { 0.0 } else { SIDE_DOOR } + if door.mapped { 0.0 } else { INVENTED_DOOR };
            let spots = DOORSTEPS.map(|[out, aside]| door.at.xz() + door.facing * out + door.facing.perp() * aside);
            let mut free = spots.into_iter().filter_map(|spot| {
                let end = self.end_at(at_height(spot, door.at.y));
                let end = end.deck.map_or(Some(end), |way| self.clear_on_deck(way, end.feet))?;
                let standing = if end.deck.is_some() { Ok(()) } else { self.obstacles.standing(end.feet) };
                trouble = trouble.or(standing.err());
                (standing.is_ok() && end.feet.distance(door.at) < 1.85).then_some(end)
            });
            ends.extend(free.next().map(|end| Endpoint { door: Some([building, i]), penalty, ..end }));
        }
        match trouble {
            _ if !ends.is_empty() => Ok(ends),
            Some(obstacle) => Err(NoRoute::DoorBlocked(Cause::of(campus, &[obstacle]))),
            None if doors.iter().all(|door| door.access.permission != permission) => Err(NoRoute::NoDoor),
            None => Err(NoRoute::DoorBlocked(Cause::of(campus, &[Obstacle::Slope]))),
        }
    }

    /// Tries a straight line from an end, which may be touching an obstacle or on a causeway.
    pub(super) fn leave(&self, end: &Endpoint, to: Vec3, way: Option<usize>) -> Result<Passage, Obstacle> {
        let passage = self.passage([end.feet, to], way, true)?;
        let line = [end.feet.xz(), to.xz()];
        let wet = way.is_none() && self.obstacles.is_offshore(line[0]) && !is_dry(self.campus(), line, line[0], true);
        if wet { Err(Obstacle::Water) } else { Ok(passage) }
    }

    /// Links to the `count` nearest nodes, directly and by the nearest point of each way that leaves them.
    /// Someone `arriving` walks them towards the end.
    pub(super) fn links(&self, end: Endpoint, who: &Traveller, arriving: bool, count: usize) -> Vec<Connector> {
        let (campus, graph) = (self.campus(), &self.graph);
        let mut links = Vec::new();
        let mut add = |node: usize, stretch: Option<usize>, legs: Vec<Leg>| {
            let (cost, cost_off_way) = (end.penalty, end.penalty);
            let (slope, private, unpaved) = Default::default();
            let mut link =
                Connector { end, legs: Vec::new(), node, cost, stretch, cost_off_way, slope, private, unpaved };
            let mut from = end.feet;
            for (i, leg) in legs.iter().enumerate() {
                let ends = [std::mem::replace(&mut from, leg.to), leg.to];
                let tried = if i == 0 { self.leave(&end, leg.to, leg.way) } else { self.passage(ends, leg.way, false) };
                let Ok(passage) = tried.map(|it| if arriving { it.reversed() } else { it }) else { return };
                link.cost_off_way = link.cost;
                link.cost += self.cost_for(who, &passage, || ends, leg.way, i == 0);
                (link.slope, link.private) = (link.slope.max(passage.slope), link.private || passage.private);
                link.unpaved = link.unpaved.or(passage.unpaved.then_some(ends));
            }
            links.extend(link.cost.is_finite().then_some(Connector { legs, ..link }));
        };
        let is_joined = |node: usize| graph.edges.of(node).iter().any(|edge| edge.passage.costs[who.mode].is_finite());
        let nodes = graph.nearest(end.feet.xz(), count, 400.0, is_joined);
        for (i, &node) in nodes.iter().enumerate() {
            let at = graph.nodes[node];
            if end.deck.is_none() && graph.grounded[node] {
                add(node, None, vec![Leg::open(at)]);
            }
            // A stretch between two of the nodes is tried from the first of them.
            for edge in graph.edges.of(node).iter().filter(|edge| !nodes[..i].contains(&(edge.to as usize))) {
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
                for (node, other) in [(node, edge.to as usize), (edge.to as usize, node)] {
                    let onward = Leg { to: graph.nodes[node], way: Some(way), junction: graph.ways_at(node) > 2 };
                    if offset.length() < campus.ways[way].width / 2.0 - CLEARANCE {
                        add(node, Some(other), vec![onward]);
                    } else {
                        let joining = Leg {
                            way: end.deck.or(on_it.then_some(way)),
                            ..Leg::open(feet_at(campus, ends, onward.way, share))
                        };
                        add(node, Some(other), vec![joining, onward]);
                    }
                }
            }
        }
        links
    }
}
