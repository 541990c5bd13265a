//! The cheapest way through the graph. A search spends most of its time waiting for memory, so what it reads is small.

use std::{array::from_fn, cmp::Reverse, collections::BinaryHeap};

use glam::{Vec3Swizzles, Vec4};

use super::{
    RouteOptions,
    graph::{Edge, Graph},
    grid::JaggedArray,
    passage::Traveller,
};
use crate::campus::Rect;

/// Nodes spread round the edge of the map, from which all costs are known. The first half know every edge. The second
/// half keep to public ones, and so bound a search that has to go round a large private estate.
pub(crate) const LANDMARKS: usize = 16;
/// How many times a search overrates the cost that is left, when any way will do.
const GREED: f32 = 3.0;

/// A cost for each landmark, four at a time. It is aligned so as to lie in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct LandmarkCosts([Vec4; LANDMARKS / 4]);

impl LandmarkCosts {
    pub(crate) fn new(cost: impl Fn(usize) -> f32) -> Self {
        Self(from_fn(|four| Vec4::from_array(from_fn(|i| cost(4 * four + i)))))
    }
}

/// The part of an edge that a search needs, on foot or step-free.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hop {
    /// Twice the node that it leads to, and one more if it has rules.
    target: u32,
    cost: f32,
    pub(crate) slope: f32,
}

impl Hop {
    /// None where the edge cannot be passed in this `mode`.
    pub(crate) fn new(Edge { to, passage, .. }: &Edge, mode: usize) -> Option<Self> {
        let has_rules = passage.private || passage.timed || passage.wrong_way[0];
        let cost = passage.costs[mode];
        cost.is_finite().then_some(Self { target: to << 1 | u32::from(has_rules), cost, slope: passage.slope })
    }

    #[inline]
    pub(crate) fn to(&self) -> usize {
        (self.target >> 1) as usize
    }

    /// Whether it may be barred to some travellers, which only the whole edge can tell.
    #[inline]
    pub(crate) fn has_rules(&self) -> bool {
        self.target & 1 == 1
    }

    #[inline]
    pub(crate) fn cost(&self, options: RouteOptions) -> f32 {
        self.cost * options.strain(self.slope)
    }
}

impl Graph {
    /// The nodes from one of `starts` to one of `goals`, if that costs less than `limit`. Each comes with a cost to add.
    /// No hop's `cost`, from the node that it leaves, may be less than its own, or finite on a private edge if it `is_public`.
    pub(crate) fn cheapest(
        &self,
        who: &Traveller,
        [starts, mut goals]: [Vec<(usize, f32)>; 2],
        limit: f32,
        is_public: bool,
        cost: impl Fn(usize, &Hop) -> f32,
    ) -> Option<Vec<usize>> {
        // The step-free table counts the strain of slopes at the usual limit, which is too much for a higher one.
        let is_strained = who.options.step_free && who.options.max_slope <= RouteOptions::STEP_FREE.max_slope;
        let tables = &self.distance_tables[usize::from(is_strained)];
        goals.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        goals.dedup_by_key(|goal| goal.0);
        let (mut low, mut high) = ([Vec4::MAX; LANDMARKS / 4], [Vec4::MIN; LANDMARKS / 4]);
        for &(node, extra) in &goals {
            for (i, costs) in tables.landmarks[node].0.into_iter().enumerate() {
                (low[i], high[i]) = (low[i].min(costs + extra), high[i].max(costs - extra));
            }
        }
        // The landmarks know only the largest island. Elsewhere the bound is the straight line.
        let is_charted = goals.iter().all(|goal| tables.all.is_in_largest(goal.0));
        let around = Rect::of_points(goals.iter().map(|goal| self.nodes[goal.0].xz()));
        let greed = if who.takes_any_way { GREED } else { 1.0 };
        let usable = if is_public { LANDMARKS / 4 } else { LANDMARKS / 8 };
        let estimate = |node: usize| {
            let mut bounds = Vec4::ZERO;
            for (i, &costs) in tables.landmarks[node].0.iter().enumerate().take(usable) {
                bounds = bounds.max(low[i] - costs).max(costs - high[i]);
            }
            let straight =
                if is_charted { 0.0 } else { around.clamp(self.nodes[node].xz()).distance(self.nodes[node].xz()) };
            greed * bounds.max_element().max(straight)
        };
        let mut best = (limit, None);
        let hops = &self.distance_tables[who.mode].hops;
        let labels = spread(hops, starts, cost, estimate, |node, cost, least_total| {
            if let Ok(goal) = goals.binary_search_by_key(&node, |goal| goal.0)
                && cost + goals[goal].1 < best.0
            {
                best = (cost + goals[goal].1, Some(node));
            }
            least_total < best.0
        });
        let before = |&node: &usize| labels[node].before.checked_sub(1).map(|node| node as usize);
        let mut nodes: Vec<usize> = std::iter::successors(Some(best.1?), before).collect();
        nodes.reverse();
        Some(nodes)
    }
}

/// The cost from `start` to every node.
pub(crate) fn costs_from(hops: &JaggedArray<Hop>, start: Option<usize>, cost: impl Fn(usize, &Hop) -> f32) -> Vec<f32> {
    let labels = spread(hops, start.map(|node| (node, 0.0)), cost, |_| 0.0, |_, _, _| true);
    labels.iter().map(|label| label.cost.abs()).collect()
}

/// What a search knows of one node.
#[derive(Clone, Copy)]
struct Label {
    /// The least so far, which is negated once it is final.
    cost: f32,
    /// One more than the node that it was reached from; 0 for none.
    before: u32,
}

/// A*, or with no `estimate` Dijkstra's search. It goes on while `reached` accepts each node, with its cost and the
/// sum of that and its estimate.
fn spread(
    hops: &JaggedArray<Hop>,
    starts: impl IntoIterator<Item = (usize, f32)>,
    cost_of: impl Fn(usize, &Hop) -> f32,
    estimate: impl Fn(usize) -> f32,
    mut reached: impl FnMut(usize, f32, f32) -> bool,
) -> Vec<Label> {
    let mut labels = vec![Label { cost: f32::INFINITY, before: 0 }; hops.groups()];
    // Costs are not negative, so their bits sort as they do.
    let entry = |node: usize, cost: f32| Reverse(u64::from((cost + estimate(node)).to_bits()) << 32 | node as u64);
    let mut frontier = BinaryHeap::new();
    for (node, cost) in starts {
        labels[node].cost = labels[node].cost.min(cost);
        frontier.push(entry(node, cost));
    }
    while let Some(Reverse(key)) = frontier.pop() {
        let node = key as u32 as usize;
        let so_far = labels[node].cost;
        if so_far.is_sign_negative() {
            continue;
        }
        labels[node].cost = -so_far;
        if !reached(node, so_far, f32::from_bits((key >> 32) as u32)) {
            break;
        }
        for hop in hops.of(node) {
            let label = &mut labels[hop.to()];
            if label.cost > so_far {
                let cost = so_far + cost_of(node, hop);
                if cost < label.cost {
                    *label = Label { cost, before: node as u32 + 1 };
                    frontier.push(entry(hop.to(), cost));
                }
            }
        }
    }
    labels
}
