//! Where the network's nodes lie, and which pairs of them are worth trying to join.

use geo::{LineString, Simplify};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::{footing::CLEARANCE, line::shares, obstacles::EAVES_REACH};
use crate::campus::{
    BarrierKind, Campus, Surface, Tier, Way, WayKind,
    access::SiteShape,
    ground::{self, STEP_HEIGHT},
    plane::{coord, outward, rings, vec2},
    slices::pause,
};

/// Metres from an obstacle to the nodes that lead round it.
const BERTH: f32 = CLEARANCE + 0.18;
/// Open ground is sampled at about this many points, but no more finely than `FINEST_LATTICE` metres.
const LATTICE_POINTS: f32 = 20_000.0;
const FINEST_LATTICE: f32 = 24.0;

/// Two nodes that an edge may join, if the line between them can be walked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CandidateEdge {
    /// The lower first.
    pub(crate) nodes: [u32; 2],
    /// `OPEN` for open ground.
    pub(crate) way: u32,
}

pub(crate) const OPEN: u32 = u32::MAX;

/// The nodes of the route network, and the edges that have yet to be tested.
#[derive(Default)]
pub(crate) struct CandidateGraph {
    pub(crate) nodes: Vec<Vec3>,
    /// For each node, whether it is on the ground rather than on a bridge or in an underpass.
    pub(crate) grounded: Vec<bool>,
    pub(crate) pairs: Vec<CandidateEdge>,
    /// The longest gap between nodes along a way or a wall.
    spacing: f32,
}

impl CandidateGraph {
    pub(crate) async fn new(campus: &Campus) -> Self {
        let lattice = (campus.extent.size().element_product() / LATTICE_POINTS).sqrt().max(FINEST_LATTICE);
        let mut candidates = Self { spacing: (lattice * 0.6).min(30.0), ..Self::default() };
        for stage in [Self::add_ways, Self::add_junctions, Self::add_contours] {
            pause().await;
            stage(&mut candidates, campus);
        }
        pause().await;
        candidates.fill(campus, lattice);
        candidates.renumber();
        pause().await;
        candidates.triangulate();
        pause().await;
        candidates
    }

    pub(crate) fn node(&mut self, at: Vec3, grounded: bool) -> u32 {
        self.nodes.push(at);
        self.grounded.push(grounded);
        self.nodes.len() as u32 - 1
    }

    pub(crate) fn pair(&mut self, a: u32, b: u32, way: u32) {
        if a != b {
            self.pairs.push(CandidateEdge { nodes: [a.min(b), a.max(b)], way });
        }
    }

    /// Joins two nodes through as many more as the spacing asks for.
    fn chain(&mut self, campus: &Campus, from: u32, to: u32, way: u32) {
        let own_floor = way != OPEN && !campus.ways[way as usize].is_on_ground();
        let (a, b, mut last) = (self.nodes[from as usize], self.nodes[to as usize], from);
        for share in shares(a.xz().distance(b.xz()), self.spacing).skip(1) {
            let at = if own_floor { a.lerp(b, share) } else { campus.terrain.point(a.lerp(b, share).xz()) };
            let next = if share == 1.0 { to } else { self.node(at, !own_floor) };
            self.pair(last, next, way);
            last = next;
        }
    }

    fn add_ways(&mut self, campus: &Campus) {
        let key = |point: Vec3| (point.xz() + 0.0).to_array().map(f32::to_bits);
        let ways = || (0..).zip(campus.ways.iter()).filter(|(_, way)| way.kind != WayKind::Motorway);
        let mut uses: FxHashMap<_, u32> = FxHashMap::default();
        for &point in ways().flat_map(|(_, way)| &way.points) {
            *uses.entry(key(point)).or_default() += 1;
        }
        let mut nodes: FxHashMap<_, u32> = FxHashMap::default();
        for (i, way) in ways() {
            let mut last = None;
            for place in turning_points(way, |point| uses[&key(point)] > 1) {
                let point = way.points[place];
                let inward =
                    [(0, 1), (way.points.len() - 1, way.points.len() - 2)].into_iter().find(|end| end.0 == place);
                let lands = inward.is_some()
                    && (point.y - campus.terrain.height(point.xz())).abs() < STEP_HEIGHT / 2.0
                    && !ground::is_water(campus, point.xz());
                // A pier ends at a railing, so its last node stands back from that.
                let tip = inward.filter(|_| way.is_deck() && !lands && uses[&key(point)] == 1);
                let at = tip.map_or(point, |(_, next)| point.move_towards(way.points[next], BERTH));
                let node = *nodes.entry(key(point)).or_insert_with(|| self.node(at, false));
                self.grounded[node as usize] |= way.is_on_ground() || lands;
                if let Some(last) = last.replace(node) {
                    self.chain(campus, last, node, i);
                }
            }
        }
    }

    fn add_contours(&mut self, campus: &Campus) {
        let corners = |ring: &LineString| ring.coords().skip(1).map(|&corner| vec2(corner)).collect::<Vec<_>>();
        for part in campus.buildings.iter().flat_map(|building| building.level_parts()) {
            let berth = if part.canopy { BERTH + EAVES_REACH } else { BERTH };
            if part.underside() < 2.0 * ground::WALKER_HEIGHT {
                rings(&part.outline).for_each(|ring| self.add_contour(campus, corners(ring), berth));
            }
        }
        for block in campus.blocks.iter() {
            self.add_contour(campus, corners(block.outline.exterior()), BERTH);
        }
        for area in campus.areas.iter().filter(|area| area.surface == Surface::Water) {
            rings(&area.outline).for_each(|ring| self.add_contour(campus, corners(ring), 2.0 * BERTH));
        }
        let there_and_back = |line: &[Vec2]| line.iter().chain(line.iter().rev()).copied().collect();
        let restricted = campus.access.sites.iter().map(|site| &site.shape);
        for shape in restricted.chain(campus.closures.iter().map(|closure| &closure.shape)) {
            if let SiteShape::Area(outline) = shape {
                rings(outline).for_each(|ring| self.add_contour(campus, corners(ring), BERTH));
            }
        }
        for closure in campus.closures.iter().filter(|closure| !matches!(closure.shape, SiteShape::Area(_))) {
            closure.fences.iter().for_each(|fence| self.add_contour(campus, there_and_back(fence), BERTH));
        }
        for barrier in campus.barriers.iter().filter(|barrier| barrier.kind != BarrierKind::Works) {
            self.add_contour(campus, there_and_back(&barrier.points), barrier.thickness / 2.0 + BERTH);
        }
        for way in campus.ways.iter().filter(|way| matches!(way.tier, Tier::Deck | Tier::Cutting)) {
            let line: Vec<Vec2> = turning_points(way, |_| false).into_iter().map(|i| way.points[i].xz()).collect();
            self.add_contour(campus, there_and_back(&line), way.width / 2.0 + BERTH);
        }
    }

    /// A loop of nodes `offset` metres outside a ring.
    fn add_contour(&mut self, campus: &Campus, mut ring: Vec<Vec2>, offset: f32) {
        ring.dedup_by(|a, b| a.distance(*b) < 0.05);
        if ring.len() > 1 && ring[0].distance(ring[ring.len() - 1]) < 0.05 {
            ring.pop();
        }
        let first = self.nodes.len() as u32;
        for (i, &corner) in ring.iter().enumerate() {
            let (before, after) = (ring[(i + ring.len() - 1) % ring.len()], ring[(i + 1) % ring.len()]);
            let (entering, leaving) = (outward([before, corner]), outward([corner, after]));
            let (convex, alike) = (entering.dot(after - corner) < 0.01, entering.dot(leaving));
            let mut add = |shift: Vec2| self.node(campus.terrain.point(corner + shift * offset), true);
            if convex && alike < -0.2 {
                add(entering + (corner - before).normalize_or_zero());
                add(leaving - (after - corner).normalize_or_zero());
            } else if convex || corner.distance(before).min(corner.distance(after)) > 4.0 {
                add((entering + leaving) / (1.0 + alike).max(0.2));
            }
        }
        let end = self.nodes.len() as u32;
        for node in first..end {
            self.chain(campus, node, if node + 1 == end { first } else { node + 1 }, OPEN);
        }
    }

    /// Puts nodes on ground that has none, and more closely among trees, which block long lines.
    fn fill(&mut self, campus: &Campus, lattice: f32) {
        let cell = |point: Vec2, size: f32| (point / size).floor().as_ivec2();
        let (first, last) = (cell(campus.extent.min, lattice), cell(campus.extent.max, lattice));
        let everywhere = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        let among_trees = campus.trees.iter().map(|tree| cell(tree.at, FINEST_LATTICE));
        for (size, cells) in [(FINEST_LATTICE, among_trees.collect::<Vec<_>>()), (lattice, everywhere.collect())] {
            let mut taken: FxHashSet<IVec2> = self.nodes.iter().map(|node| cell(node.xz(), size)).collect();
            for cell in cells.into_iter().filter(|&cell| taken.insert(cell)) {
                let at = campus.extent.grown(-1.0).clamp((cell.as_vec2() + 0.5) * size);
                self.node(campus.terrain.point(at), true);
            }
        }
    }

    /// Numbers the nodes tile by tile, so that a search finds neighbours close together in memory.
    fn renumber(&mut self) {
        let mut order: Vec<u32> = (0..self.nodes.len() as u32).collect();
        order.sort_by_cached_key(|&node| (self.nodes[node as usize].zx() / 48.0).floor().as_ivec2().to_array());
        let mut numbers = vec![0; order.len()];
        (0..).zip(&order).for_each(|(new, &old)| numbers[old as usize] = new);
        (self.nodes, self.grounded) =
            order.iter().map(|&old| (self.nodes[old as usize], self.grounded[old as usize])).unzip();
        for CandidateEdge { nodes: [a, b], way } in std::mem::take(&mut self.pairs) {
            self.pair(numbers[a as usize], numbers[b as usize], way);
        }
    }

    /// Pairs each node on the ground with its natural neighbours.
    fn triangulate(&mut self) {
        let on_ground = (0..).zip(&self.nodes).filter(|&(i, node)| self.grounded[i as usize] && node.is_finite());
        let sites = on_ground.map(|(node, at)| DelaunayVertex { at: at.xz(), node }).collect();
        let Ok(mesh) = DelaunayTriangulation::<DelaunayVertex>::bulk_load(sites) else { return };
        for edge in mesh.undirected_edges() {
            let [a, b] = edge.vertices().map(|vertex| vertex.data().node);
            self.pair(a, b, OPEN);
        }
    }
}

/// The places in a way's list of points of its ends, its junctions and its bends.
fn turning_points(way: &Way, is_junction: impl Fn(Vec3) -> bool) -> Vec<usize> {
    let mut kept = vec![false; way.points.len()];
    let plan: LineString = way.points.iter().map(|point| coord(point.xz())).collect();
    plan.simplify_idx(0.1).into_iter().for_each(|i| kept[i] = true);
    if !way.is_on_ground() {
        let profile = way.points.iter().scan((0.0, way.points[0]), |(distance, last), &point| {
            *distance += std::mem::replace(last, point).xz().distance(point.xz());
            Some(coord(Vec2::new(*distance, point.y)))
        });
        profile.collect::<LineString>().simplify_idx(0.05).into_iter().for_each(|i| kept[i] = true);
    }
    (0..kept.len()).filter(|&i| kept[i] || is_junction(way.points[i])).collect()
}

struct DelaunayVertex {
    at: Vec2,
    node: u32,
}

impl HasPosition for DelaunayVertex {
    type Scalar = f32;

    fn position(&self) -> Point2<f32> {
        Point2::new(self.at.x, self.at.y)
    }
}
