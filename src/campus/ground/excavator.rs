//! Cuts and fills finished terrain for new buildings and paths, and leaves the ground under all else as it is.

use std::{f32::consts::SQRT_2, sync::Arc};

use geo::{Area, BooleanOps, Intersects, Line, Polygon};
use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{grid::quantile, strips};
use crate::campus::{
    Building, Campus, Earthwork, Layer, Rect, Surface, Terrain, WayKind,
    plane::{at_height, coord, edges, smoothstep},
};

/// Metres of bank for each metre that the ground must rise or fall.
const BANK_RUN: f32 = 3.0;
/// The most that the ground changes, in metres for each metre from something that stays.
const STEEPEST_CHANGE: f32 = 0.6;
/// Metres of cut or fill, and square metres, past which a building steps down its slope instead.
const DEEPEST_PAD: f32 = 10.0;
const LARGEST_PAD: f64 = 100_000.0;
/// Metres that the middle of a path is cut or filled at most.
const DEEPEST_PATH: f32 = 2.0;
/// Metres between the points at which a path is given a height, and rounds of smoothing, which even out about 15 m.
const STRIDE: f32 = 2.0;
const SMOOTHINGS: usize = 100;

/// Reshapes one site after another. Each keeps off those that are done.
pub(crate) struct Excavator<'a> {
    mapped: &'a Campus,
    buildings: &'a Layer<Arc<Building>>,
    /// The buildings whose ground is not yet level, and so may still change.
    waiting: Vec<usize>,
    /// The segments of the paths that are done, each with half its width.
    graded: Vec<([Vec2; 2], f32)>,
    terrain: Arc<Terrain>,
    earthworks: Vec<Earthwork>,
}

impl<'a> Excavator<'a> {
    /// `new` are the indices of those `buildings` that will be levelled.
    pub(crate) fn new(mapped: &'a Campus, buildings: &'a Layer<Arc<Building>>, new: &[usize]) -> Self {
        let terrain = mapped.terrain.clone();
        Self { mapped, buildings, waiting: new.to_vec(), graded: Vec::new(), terrain, earthworks: Vec::new() }
    }

    pub(crate) fn finish(self) -> (Arc<Terrain>, Vec<Earthwork>) {
        (self.terrain, self.earthworks)
    }

    /// Levels a building's ground at the height of its door, so that the way in needs no steps.
    pub(crate) fn level(&mut self, index: usize) {
        let (buildings, terrain) = (self.buildings, &self.terrain);
        let building = &buildings[index];
        let round: Vec<f32> = building.outline.edges().map(|[corner, _]| terrain.height(corner)).collect();
        let at_door = building.doors.first().map(|door| terrain.height(door.at.xz()));
        let level = at_door.unwrap_or_else(|| quantile(round.clone(), 0.5));
        let depth = round.iter().map(|height| (height - level).abs()).fold(0.0, f32::max);
        if depth <= DEEPEST_PAD && building.outline.0.unsigned_area() <= LARGEST_PAD {
            let walls: Vec<[Vec3; 2]> =
                building.outline.edges().map(|wall| wall.map(|end| at_height(end, level))).collect();
            let margin = terrain.cell * SQRT_2;
            self.dig(building.id.clone(), &walls, &building.outline.0.0, [margin, self.bank(margin, depth)]);
        }
        self.waiting.retain(|&other| other != index);
    }

    /// Makes a path level across, and even along.
    pub(crate) fn grade(&mut self, id: String, line: &[Vec2], width: f32) {
        let stations = line.array_windows().flat_map(|&[a, b]| {
            let steps = (a.distance(b) / STRIDE).ceil();
            (0..steps as u32).map(move |i| a.lerp(b, i as f32 / steps))
        });
        let land: Vec<Vec3> = stations.chain(line.last().copied()).map(|at| self.terrain.point(at)).collect();
        let slack = self.slack(Rect::of_points(line.iter().copied()), DEEPEST_PATH, &[]);
        let slack: Vec<f32> = land.iter().map(|at| slack.height(at.xz())).collect();
        // The ends stay, as do crossings, so the path is drawn taut between them and grows no steeper.
        let mut points = land.clone();
        for i in (0..SMOOTHINGS).flat_map(|_| 1..land.len() - 1) {
            let share = [i - 1, i + 1].map(|other| land[i].xz().distance(land[other].xz()));
            let even = points[i - 1].y.lerp(points[i + 1].y, share[0] / (share[0] + share[1]).max(1e-6));
            points[i].y = points[i].y.midpoint(even).clamp(land[i].y - slack[i], land[i].y + slack[i]);
        }
        let margin = shoulder(width / 2.0, self.terrain.cell);
        let verges = strips::sections(&points, 2.0 * margin).into_iter().flatten();
        let depth = verges.map(|at| (self.terrain.height(at.xz()) - at.y).abs()).fold(0.0, f32::max);
        let segments: Vec<[Vec3; 2]> = strips::segments(&points).collect();
        self.dig(id, &segments, &[], [margin, self.bank(margin, depth.min(DEEPEST_PAD))]);
        self.graded.extend(segments.into_iter().map(|segment| (strips::plan(segment), width / 2.0)));
    }

    /// Metres from a site to the foot of its bank.
    fn bank(&self, margin: f32, depth: f32) -> f32 {
        margin + 2.0 * self.terrain.cell + BANK_RUN * depth
    }

    /// Brings the ground in `floors`, and within `margin` of `segments`, to the height of the nearest segment. It eases
    /// back to its own as far as `reach`.
    fn dig(&mut self, id: String, segments: &[[Vec3; 2]], floors: &[Polygon], [margin, reach]: [f32; 2]) {
        let Some(first) = segments.first() else { return };
        let rect = Rect::of_points(segments.iter().flatten().map(|end| end.xz())).grown(reach);
        let site = self.slack(rect, DEEPEST_PAD, &self.ways_cut_by(floors));
        let mut nearest = vec![(f32::MAX, 0.0); site.heights.len()];
        for &[a, b] in segments {
            site.near([a.xz(), b.xz()], reach, |i, distance, t| {
                if distance < nearest[i].0 {
                    nearest[i] = (distance, a.y.lerp(b.y, t.clamp(0.0, 1.0)));
                }
            });
        }
        floors.iter().flat_map(|floor| site.inside(floor)).for_each(|i| nearest[i] = (0.0, first[0].y));

        let mut work = Earthwork { id, rect: rect.grown(site.cell), cut: 0.0, fill: 0.0 };
        for (i, (distance, level)) in nearest.into_iter().enumerate().filter(|(_, near)| near.0 < reach) {
            let at = site.first + IVec2::new(i as i32 % site.size.x, i as i32 / site.size.x);
            let wanted = (level - self.terrain.sample(at)) * smoothstep(reach, margin, distance);
            let (change, index) = (wanted.clamp(-site.heights[i], site.heights[i]), at - self.terrain.first);
            if change.abs() > 1e-3 && index.min_element() >= 0 && index.cmplt(self.terrain.size).all() {
                let terrain = Arc::make_mut(&mut self.terrain);
                terrain.heights[(index.y * terrain.size.x + index.x) as usize] += change;
                *(if change < 0.0 { &mut work.cut } else { &mut work.fill }) += change.abs() * site.cell * site.cell;
            }
        }
        self.earthworks.extend((work.cut + work.fill > 0.0).then_some(work));
    }

    /// The mapped ways that now end at a wall. They are only paint on the ground, and would leave ridges if they stayed.
    fn ways_cut_by(&self, floors: &[Polygon]) -> Vec<usize> {
        let ways = &self.mapped.ways;
        let under = floors.iter().flat_map(|floor| {
            let is_under = move |&(way, i): &(usize, usize)| {
                let [start, end] = strips::plan(ways[way].segment(i)).map(coord);
                ways[way].is_on_ground() && ways[way].kind != WayKind::Steps && floor.intersects(&Line { start, end })
            };
            ways.parts_in(Rect::of_shape(floor)).filter(is_under)
        });
        under.map(|(way, _)| way).collect()
    }

    /// A grid over `rect` of the metres by which the ground may change: `most`, and less near what has to stay.
    fn slack(&self, rect: Rect, most: f32, cut_ways: &[usize]) -> Terrain {
        let grid = Terrain::covering(rect, self.terrain.cell);
        let (mapped, cell, fade) = (self.mapped, grid.cell, most / STEEPEST_CHANGE);
        let around = rect.grown(fade + 3.0 * cell);
        let ways = mapped.ways.parts_in(around).filter(|(way, _)| !cut_ways.contains(way));
        let ways = ways.map(|(way, i)| (strips::plan(mapped.ways[way].segment(i)), mapped.ways[way].width / 2.0));
        let tracks = mapped.railways.parts_in(around).map(|(track, i)| (&mapped.railways[track], i));
        let tracks = tracks.map(|(track, i)| ([i, i + 1].map(|end| track.points[end].xz()), track.width / 2.0));
        let graded = self.graded.iter().copied().filter(|(segment, _)| Rect::of_points(*segment).overlaps(around));

        let standing = self.buildings.indices_in(around).filter(|i| !self.waiting.contains(i));
        let built = standing.flat_map(|i| self.buildings[i].outline.0.iter().cloned());
        let blocks = mapped.blocks.within(around).map(|block| block.outline.clone());
        let is_level = |surface| matches!(surface, Surface::Water | Surface::Pitch | Surface::Court | Surface::Track);
        // A lake may be far larger than the site.
        let level = mapped.areas.within(around).filter(|area| is_level(area.surface));
        let level = level.flat_map(|area| area.outline.intersection(&around.polygon()));
        let kept: Vec<Polygon> = built.chain(blocks).chain(level).collect();

        let mut heights = vec![most; grid.heights.len()];
        kept.iter().flat_map(|polygon| grid.inside(polygon)).for_each(|i| heights[i] = 0.0);
        let rims = kept.iter().flat_map(edges).map(|edge| (edge, 0.0));
        for (segment, half_width) in ways.chain(tracks).chain(graded).chain(rims) {
            let fixed = shoulder(half_width, cell);
            grid.near(segment, fixed + fade, |i, distance, _| {
                heights[i] = heights[i].min((distance - fixed).max(0.0) * STEEPEST_CHANGE);
            });
        }
        Terrain { heights, ..grid }
    }
}

/// Metres from the middle of a strip within which a sample can be a corner of a triangle that one walks on.
fn shoulder(half_width: f32, cell: f32) -> f32 {
    (half_width + 0.9 * cell).max(SQRT_2 * cell)
}
