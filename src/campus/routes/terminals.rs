//! The ends that a route may have at one place, and which of their links a traveller may take.

use glam::{Vec3, Vec3Swizzles};

use super::{
    RouteNetwork,
    ends::{Connector, Endpoint},
    footing::paving_at,
    line::shares,
    passage::Traveller,
};
use crate::campus::{Campus, Surface, ground};

/// How many nodes each end is linked to, and how many more they share when none of those leads anywhere.
const FEW_LINKS: usize = 16;
const MANY_LINKS: usize = 150;
/// Metres of unpaved ground that a wheelchair crosses between a path and a door or a place.
pub(crate) const LONGEST_VERGE: f32 = 15.0;
/// The cost of getting from an end to a public way, past which a private way that is nearer serves instead.
const SERVED: f32 = 60.0;

/// One side of a search: its ends, and their links to the network.
pub(crate) struct Terminal {
    pub(crate) ends: Vec<Endpoint>,
    pub(crate) links: Vec<Connector>,
    /// Metres of unpaved ground that a wheelchair may cross here.
    pub(crate) verge: f32,
    /// Whether it has no public link to the largest public part of the map.
    pub(crate) is_enclosed: bool,
    /// Whether it stands at a private way, far from any public one.
    pub(crate) is_up_a_drive: bool,
}

impl Terminal {
    /// Whether private ground that leads to it may be used.
    pub(crate) fn is_behind_private(&self) -> bool {
        self.is_enclosed || self.is_up_a_drive
    }
}

impl RouteNetwork {
    /// Links to a few nodes; to many, when none of the few leads anywhere.
    pub(super) fn terminal(
        &self,
        ends: Vec<Endpoint>,
        who: &Traveller,
        arriving: bool,
        longest_verge: f32,
    ) -> Terminal {
        let (campus, tables) = (self.campus(), &self.graph.distance_tables[who.mode]);
        // Crossing grass beside a flight of steps is no way round it, so a wheelchair makes for the nearest path.
        let direct = |end: &Endpoint| longest_verge.min(4.0 + 1.5 * metres_to_made_ground(campus, end.feet));
        let verges: Vec<f32> =
            ends.iter().map(|end| if who.options.step_free { direct(end) } else { f32::INFINITY }).collect();
        let linked = |count: usize, least_verge: f32| {
            let of_end = |(&end, &verge): (&Endpoint, &f32)| {
                let fits = move |line: [Vec3; 2]| is_paved_but_for(campus, line, verge.max(least_verge));
                self.links(end, who, arriving, count).into_iter().filter(move |link| link.unpaved.is_none_or(fits))
            };
            ends.iter().zip(&verges).flat_map(of_end).collect::<Vec<Connector>>()
        };
        let (mut links, mut verge) = (linked(FEW_LINKS, 0.0), verges.iter().copied().fold(0.0, f32::max));
        if !links.iter().any(|link| tables.all.is_mainland(link.node)) {
            if who.options.step_free && !self.is_hemmed_in(&ends, &links) {
                verge = longest_verge;
            }
            let least_verge = if verge == longest_verge { verge } else { 0.0 };
            links = linked(FEW_LINKS + MANY_LINKS / ends.len().max(1), least_verge);
        }
        let is_public = |link: &&Connector| !link.private && tables.public.is_in_largest(link.node);
        let off_way = |link: &Connector| link.cost_off_way - link.end.penalty;
        let onto_ways = || links.iter().filter(|link| link.stretch.is_some());
        let nearest = onto_ways().min_by(|a, b| off_way(a).total_cmp(&off_way(b)));
        let is_served = onto_ways().filter(is_public).any(|link| off_way(link) < SERVED);
        let is_up_a_drive = nearest.is_some_and(|link| link.private) && !is_served;
        let is_enclosed = !links.iter().any(|link| is_public(&link));
        Terminal { ends, links, verge, is_enclosed, is_up_a_drive }
    }

    /// Whether steps or the like end the paths here, rather than the map merely leaving a gap in them.
    fn is_hemmed_in(&self, ends: &[Endpoint], links: &[Connector]) -> bool {
        let (campus, graph) = (self.campus(), &self.graph);
        let mut beside = ends.iter().flat_map(|end| ground::ways_at(campus, end.feet.xz(), 3.0));
        if beside.any(|(way, _)| !campus.ways[way].access.is_step_free()) {
            return true;
        }
        let mut waiting: Vec<usize> = links.iter().map(|link| link.node).collect();
        let mut seen: rustc_hash::FxHashSet<usize> = waiting.iter().copied().collect();
        while let Some(node) = waiting.pop() {
            for edge in graph.edges.of(node) {
                match edge.passage.costs[1].is_finite() {
                    true => waiting.extend(Some(edge.to as usize).filter(|&next| seen.insert(next))),
                    false if edge.way().is_some() => return true,
                    false => {}
                }
            }
        }
        false
    }
}

fn is_made(campus: &Campus, point: Vec3) -> bool {
    ground::way_at(campus, point.xz(), 0.0).is_some()
        || paving_at(campus, point.xz()).is_some_and(|area| area.surface != Surface::Gravel)
}

fn metres_to_made_ground(campus: &Campus, feet: Vec3) -> f32 {
    let within = |reach: f32| {
        ground::ways_at(campus, feet.xz(), reach).map(|(_, spot)| spot.xz().distance(feet.xz())).reduce(f32::min)
    };
    if is_made(campus, feet) { 0.0 } else { [10.0, 40.0, 160.0].into_iter().find_map(within).unwrap_or(f32::INFINITY) }
}

/// The length of each sampled piece of a line that is off the ways and the paved squares.
pub(crate) fn unpaved_pieces(campus: &Campus, [a, b]: [Vec3; 2]) -> impl Iterator<Item = f32> {
    const PIECES: f32 = 12.0;
    let middles = shares(PIECES, 1.0).skip(1).map(move |share| a.lerp(b, share - 0.5 / PIECES));
    middles.filter(|&middle| !is_made(campus, middle)).map(move |_| a.xz().distance(b.xz()) / PIECES)
}

/// Whether no more than `metres` of a line is unpaved.
pub(crate) fn is_paved_but_for(campus: &Campus, line: [Vec3; 2], metres: f32) -> bool {
    let within = |sum: f32, piece: f32| Some(sum + piece).filter(|&sum| sum <= metres);
    line[0].distance(line[1]) <= metres || unpaved_pieces(campus, line).try_fold(0.0, within).is_some()
}
