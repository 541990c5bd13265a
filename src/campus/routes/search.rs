//! The cheapest way between two terminals that keeps to a traveller's rules.

use glam::Vec3;

use super::{
    RouteNetwork,
    components::Components,
    ends::{Connector, Endpoint},
    graph::Edge,
    passage::{Passage, Traveller},
    paths::Hop,
    route::{self, Leg},
    terminals::{Terminal, is_paved_but_for},
};

/// Where no route keeps to the limit, it is raised by steps of this much rise over run.
const SLOPE_STEP: f32 = 0.005;
const SLOPE_STEPS: u32 = 200;
/// A ramp that is built to the limit is a hair over it once its heights are rounded.
pub(crate) const SLOPE_TOLERANCE: f32 = 4e-5;

/// A way from one end to another.
#[derive(Clone)]
pub struct Path {
    /// The first only says where it begins.
    pub(crate) legs: Vec<Leg>,
    pub(crate) ends: [Endpoint; 2],
    pub(crate) cost: f32,
}

/// A way that meets no node, with its steepest slope.
struct Shortcut {
    path: Path,
    slope: f32,
}

/// One search, on public ground or with the private ground that leads to its ends.
struct Search<'a> {
    network: &'a RouteNetwork,
    who: &'a Traveller,
    links: [Vec<&'a Connector>; 2],
    components: &'a Components,
    /// The enclaves whose private edges may be used; none in a search that keeps to public ground.
    opened: Option<Vec<u32>>,
    shortcuts: Vec<Shortcut>,
}

impl RouteNetwork {
    pub(super) fn connect(&self, terminals: [&Terminal; 2], who: &Traveller) -> Option<Path> {
        let attempt = |private: bool| Search::new(self, terminals, who, private).gentlest();
        if terminals.iter().any(|terminal| terminal.is_up_a_drive) {
            return attempt(true);
        }
        attempt(false).or_else(|| terminals.iter().any(|terminal| terminal.is_enclosed).then(|| attempt(true))?)
    }
}

impl<'a> Search<'a> {
    fn new(network: &'a RouteNetwork, terminals: [&'a Terminal; 2], who: &'a Traveller, private: bool) -> Self {
        let tables = &network.graph.distance_tables[who.mode];
        let is_opened = |terminal: &Terminal| private && terminal.is_behind_private();
        let links = terminals.map(|it| it.links.iter().filter(|link| !link.private || is_opened(it)).collect());
        let opened = private.then(|| {
            let nodes = terminals.into_iter().filter(|it| is_opened(it)).flat_map(|it| &it.links).map(|link| link.node);
            let apart = nodes.filter(|&node| !tables.public.is_in_largest(node));
            let mut enclaves: Vec<u32> = apart.map(|node| tables.enclaves.of(node)).collect();
            enclaves.sort_unstable();
            enclaves.dedup();
            enclaves
        });
        let components = if private { &tables.all } else { &tables.public };
        let mut search = Self { network, who, links, components, opened, shortcuts: Vec::new() };
        search.add_straight_lines(terminals);
        search.add_shared_stretches();
        search
    }

    /// Within the traveller's limit on the slope, or else the least that any way needs.
    fn gentlest(&self) -> Option<Path> {
        if !self.who.options.step_free {
            return self.cheapest(f32::INFINITY);
        }
        let slope = |steps: u32| self.who.options.max_slope / 100.0 + SLOPE_TOLERANCE + steps as f32 * SLOPE_STEP;
        let joins = |slope: f32| self.shortcuts.iter().any(|it| it.slope <= slope) || !self.joined(slope)[0].is_empty();
        let least = least_where(0, |steps| joins(slope(steps)).then_some(steps))?;
        // The components know nothing of the time or of one-way rules, so the least slope may be greater still.
        least_where(least, |steps| self.cheapest(slope(steps)))
    }

    /// The links of each side that are no steeper than `slope`, and lead to one of the other side's.
    fn joined(&self, slope: f32) -> [Vec<&'a Connector>; 2] {
        let placed = self.links.each_ref().map(|links| {
            let gentle = links.iter().filter(|link| link.slope <= slope);
            gentle.map(|&link| (self.components.within(link.node, slope), link)).collect::<Vec<_>>()
        });
        [0, 1].map(|side| {
            let meets = |own: u32| placed[1 - side].iter().any(|other| other.0 == own);
            placed[side].iter().filter(|(own, _)| meets(*own)).map(|&(_, link)| link).collect()
        })
    }

    fn cheapest(&self, slope: f32) -> Option<Path> {
        let shortcuts = self.shortcuts.iter().filter(|it| it.slope <= slope).map(|it| &it.path);
        let direct = shortcuts.min_by(|a, b| a.cost.total_cmp(&b.cost));
        let found = self.through_graph(slope, direct.map_or(f32::INFINITY, |path| path.cost));
        let mut path = found.or_else(|| direct.cloned())?;
        let cost = |a: Vec3, b: Vec3| match self.network.passage([a, b], None, false) {
            Ok(it) if it.slope <= slope && self.admits(&it) && !(it.unpaved && self.who.options.step_free) => {
                self.network.cost_for(self.who, &it, || [a, b], None, false)
            }
            _ => f32::INFINITY,
        };
        if !self.who.takes_any_way {
            path.legs = route::straighten(&self.network.obstacles, &path.legs, cost);
        }
        Some(path)
    }

    fn admits(&self, passage: &Passage) -> bool {
        !passage.private || self.opened.is_some()
    }

    fn through_graph(&self, slope: f32, limit: f32) -> Option<Path> {
        let (graph, [out, back]) = (&self.network.graph, self.joined(slope));
        let enclaves = &graph.distance_tables[self.who.mode].enclaves;
        let cost = |from: usize, edge: &Edge| {
            let (nodes, passage) = ([from, edge.to as usize], &edge.passage);
            let leads_in = |opened: &Vec<u32>| nodes.iter().any(|&node| opened.contains(&enclaves.of(node)));
            match passage.slope > slope || passage.private && !self.opened.as_ref().is_some_and(leads_in) {
                true => f32::INFINITY,
                false => self.network.cost_for(self.who, passage, || nodes.map(|i| graph.nodes[i]), edge.way(), false),
            }
        };
        let best_edge = |from: usize, to: usize| {
            let edges = graph.edges.of(from).iter().filter(|edge| edge.to as usize == to);
            edges.map(|edge| (cost(from, edge), edge)).min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let hop_cost = |from: usize, hop: &Hop| match hop.has_rules() {
            _ if hop.slope > slope => f32::INFINITY,
            true => best_edge(from, hop.to()).map_or(f32::INFINITY, |(cost, _)| cost),
            false => hop.cost(self.who.options),
        };
        let ends = [&out, &back].map(|links| links.iter().map(|link| (link.node, link.cost)).collect());
        let nodes =
            (!out.is_empty()).then(|| graph.cheapest(self.who, ends, limit, self.opened.is_none(), hop_cost))??;
        let [first, last] = [(&out, nodes[0]), (&back, nodes[nodes.len() - 1])].map(|(links, node)| {
            links.iter().filter(|link| link.node == node).min_by(|a, b| a.cost.total_cmp(&b.cost))
        });
        let (first, last) = (first?, last?);
        let (mut legs, mut total) = (vec![Leg::open(first.end.feet)], first.cost + last.cost);
        legs.extend(&first.legs);
        for &[from, to] in nodes.array_windows() {
            let (cost, edge) = best_edge(from, to)?;
            legs.push(Leg { to: graph.nodes[to], way: edge.way(), junction: graph.ways_at(to) > 2 });
            total += cost;
        }
        legs.extend(last.backwards());
        Some(Path { legs, ends: [first.end, last.end], cost: total })
    }

    /// Straight across, from one end to another that is near.
    fn add_straight_lines(&mut self, [starts, goals]: [&Terminal; 2]) {
        const LONGEST: f32 = 80.0;
        let network = self.network;
        for (start, goal) in starts.ends.iter().flat_map(|start| goals.ends.iter().map(move |goal| (start, goal))) {
            let line = [start.feet, goal.feet];
            let level = start.deck.is_none() && goal.deck.is_none() && start.feet.distance(goal.feet) < LONGEST;
            if let Some(Ok(passage)) = level.then(|| network.leave(start, goal.feet, None))
                && (!passage.unpaved || is_paved_but_for(network.campus(), line, starts.verge.max(goals.verge)))
            {
                let cost = network.cost_for(self.who, &passage, || line, None, true) + start.penalty + goal.penalty;
                self.add(Path { legs: line.map(Leg::open).into(), ends: [*start, *goal], cost }, passage);
            }
        }
    }

    /// Along one stretch of way that both ends link to.
    fn add_shared_stretches(&mut self) {
        let (network, [out, back]) = (self.network, self.links.clone());
        for first in out.iter().filter(|link| link.stretch.is_some()) {
            for last in back.iter().filter(|link| (link.node, link.stretch) == (first.node, first.stretch)) {
                let mut legs = vec![Leg::open(first.end.feet)];
                legs.extend(&first.legs[..first.legs.len() - 1]);
                let Some(shared) = last.backwards().next() else { continue };
                let line = [legs[legs.len() - 1].to, shared.to];
                let Ok(passage) = network.passage(line, shared.way, true) else { continue };
                legs.extend(last.backwards());
                let along = network.cost_for(self.who, &passage, || line, shared.way, true);
                let path =
                    Path { legs, ends: [first.end, last.end], cost: first.cost_off_way + along + last.cost_off_way };
                self.add(path, Passage { slope: passage.slope.max(first.slope).max(last.slope), ..passage });
            }
        }
    }

    fn add(&mut self, path: Path, passage: Passage) {
        if path.cost.is_finite() && self.admits(&passage) {
            self.shortcuts.push(Shortcut { path, slope: passage.slope });
        }
    }
}

/// What `attempt` gives for the fewest steps, from `first` on, at which it gives anything. It does for all more.
fn least_where<T>(first: u32, attempt: impl Fn(u32) -> Option<T>) -> Option<T> {
    if let Some(found) = attempt(first) {
        return Some(found);
    }
    let (mut fails, mut works, mut found) = (first, SLOPE_STEPS, attempt(SLOPE_STEPS)?);
    while fails + 1 < works {
        let middle = fails.midpoint(works);
        match attempt(middle) {
            Some(better) => (works, found) = (middle, better),
            None => fails = middle,
        }
    }
    Some(found)
}
