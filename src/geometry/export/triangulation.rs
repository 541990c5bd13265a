//! Triangles that follow the terrain over one tile and never cross a given set of edges.

use geo::{BooleanOps, LineString, MultiLineString};
use glam::{DVec2, DVec3, IVec2, Vec2, Vec3, Vec3Swizzles};
use spade::{
    ConstrainedDelaunayTriangulation, FloatTriangulation, HasPosition, Point2, Triangulation,
    handles::{FaceHandle, InnerTag, VertexHandle},
};

use crate::campus::{
    Rect, Terrain,
    ground::strips::{draped, in_rect},
    plane::{at_height, coord},
};

/// How far the sheet may stray from the terrain, as a share of the terrain's cell.
const TOLERANCE: f32 = 0.075;
/// Rounds of splitting; a cliff could otherwise take many.
const MOST_ROUNDS: usize = 6;
/// Points are put on a grid with this many lines to the metre, so that those which nearly meet become one.
const SNAP: f32 = 64.0;

/// A constrained Delaunay triangulation of one tile of the ground.
pub(crate) struct GroundTriangulation(ConstrainedDelaunayTriangulation<Point>);

struct Point {
    at: Point2<f64>,
    height: f32,
}

impl Point {
    fn on(terrain: &Terrain, at: DVec2) -> Self {
        Self { at: Point2::new(at.x, at.y), height: terrain.height(at.as_vec2()) }
    }

    fn plan(&self) -> DVec2 {
        DVec2::new(self.at.x, self.at.y)
    }
}

impl HasPosition for Point {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.at
    }
}

impl GroundTriangulation {
    /// The tile's corners must be samples of the terrain.
    pub(crate) fn new(terrain: &Terrain, tile: Rect, edges: impl Iterator<Item = [Vec2; 2]>) -> Self {
        let is_flat = terrain.heights.len() == 1;
        let near = edges.filter_map(|[a, b]| {
            let stretch = in_rect([a, b], tile.grown(1.0))?;
            let ends = [a.lerp(b, stretch.start), a.lerp(b, stretch.end)];
            let snapped = |point: Vec2| coord((point * SNAP).round() / SNAP);
            Some(match is_flat {
                true => LineString::from_iter(ends.map(snapped)),
                false => draped(&ends, terrain, TOLERANCE * terrain.cell).iter().map(|at| snapped(at.xz())).collect(),
            })
        });
        // Clipping also splits the edges wherever they cross, as the triangulation needs.
        let lines = tile.polygon().clip(&near.collect::<MultiLineString>(), false);
        let (mut points, mut constraints) = (Vec::new(), Vec::new());
        for line in lines {
            constraints.extend((1..line.0.len()).map(|i| [points.len() + i - 1, points.len() + i]));
            points.extend(line.coords().map(|at| Point::on(terrain, DVec2::new(at.x, at.y))));
        }
        // With every sample along its rim, a tile meets its neighbours exactly.
        let step = if is_flat { tile.size() } else { Vec2::splat(terrain.cell) };
        let last = (tile.size() / step).round().as_ivec2();
        let along = (0..=last.x).flat_map(|x| [IVec2::new(x, 0), IVec2::new(x, last.y)]);
        let rim = along.chain((1..last.y).flat_map(|y| [IVec2::new(0, y), IVec2::new(last.x, y)]));
        points.extend(rim.map(|at| Point::on(terrain, (tile.min + at.as_vec2() * step).as_dvec2())));

        let loaded = ConstrainedDelaunayTriangulation::try_bulk_load_cdt(points, constraints, |_| {});
        let mut sheet = Self(loaded.expect("the points lie on the tile, so none is too large or too small"));
        if !is_flat {
            [16, 8, 4].into_iter().for_each(|stride| sheet.add_samples(terrain, tile, stride));
            (0..MOST_ROUNDS).fold(0, |checked, _| sheet.split_strays(terrain, checked));
        }
        sheet
    }

    /// Adds those of every `stride`th sample that the sheet misses by too much.
    fn add_samples(&mut self, terrain: &Terrain, tile: Rect, stride: u8) {
        let step = terrain.cell * f32::from(stride);
        let count = (tile.size() / step).ceil().as_ivec2();
        // Back and forth, so that each search starts beside its goal.
        let samples =
            (1..count.y).flat_map(|y| (1..count.x).map(move |x| IVec2::new([x, count.x - x][y as usize % 2], y)));
        let points = samples.map(|at| Point::on(terrain, (tile.min + at.as_vec2() * step).as_dvec2()));
        let is_missed = |point: &Point| {
            self.height(point.plan().as_vec2()).is_some_and(|y| (y - point.height).abs() > TOLERANCE * terrain.cell)
        };
        self.insert(points.filter(is_missed).collect());
    }

    /// Splits each triangle where it strays most, but for those whose corners are all among the first `checked`.
    /// Returns how many are checked now.
    fn split_strays(&mut self, terrain: &Terrain, checked: usize) -> usize {
        let smallest = f64::from(terrain.cell).powi(2) / 2.0;
        let faces = self.0.inner_faces().filter(|face| face.vertices().iter().any(|corner| corner.index() >= checked));
        let worst = faces.filter(|face| face.area() > smallest).filter_map(|face| {
            let corner =
                |vertex: VertexHandle<Point, _, _, _>| vertex.data().plan().extend(vertex.data().height.into());
            let free = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            let middles = free.map(|edge| corner(edge.from()).midpoint(corner(edge.to())));
            let probes = middles.chain([face.vertices().map(corner).iter().sum::<DVec3>() / 3.0]).map(|probe| {
                let point = Point::on(terrain, probe.truncate());
                ((point.height - probe.z as f32).abs(), point)
            });
            probes.filter(|(miss, _)| *miss > TOLERANCE * terrain.cell).max_by_key(|(miss, _)| miss.to_bits())
        });
        let (points, count) = (worst.map(|(_, point)| point).collect(), self.0.num_vertices());
        self.insert(points);
        count
    }

    fn insert(&mut self, points: Vec<Point>) {
        points.into_iter().for_each(|point| _ = self.0.insert(point).expect("the point lies on the tile"));
    }

    /// None off the tile.
    pub(crate) fn height(&self, at: Vec2) -> Option<f32> {
        let point = Point2::new(at.x.into(), at.y.into());
        self.0.barycentric().interpolate(|corner| corner.data().height.into(), point).map(|height| height as f32)
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Vec3> {
        self.0.vertices().map(|vertex| at_height(vertex.data().plan().as_vec2(), vertex.data().height))
    }

    /// The triangles, facing up, of each piece that the edges part from the others, with a point well inside it.
    pub(crate) fn regions(&self) -> impl Iterator<Item = (Vec2, Vec<[u32; 3]>)> {
        let mut seen = vec![false; self.0.num_all_faces()];
        self.0.inner_faces().filter_map(move |start| {
            let mut is_new =
                |face: &FaceHandle<InnerTag, _, _, _, _>| !std::mem::replace(&mut seen[face.index()], true);
            let (mut faces, mut done) = (vec![Some(start).filter(&mut is_new)?], 0);
            while let Some(face) = faces.get(done) {
                let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
                faces.extend(open.filter_map(|edge| edge.rev().face().as_inner()).filter(&mut is_new));
                done += 1;
            }
            let middle = faces.iter().max_by(|a, b| a.area().total_cmp(&b.area()))?.center();
            // With z pointing south, anticlockwise on the plane is clockwise from above.
            let triangles = faces.iter().map(|face| face.vertices().map(|vertex| vertex.index() as u32));
            Some((DVec2::new(middle.x, middle.y).as_vec2(), triangles.map(|[a, b, c]| [a, c, b]).collect()))
        })
    }
}
