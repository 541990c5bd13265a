//! The ground as one surface, whose triangles follow the edges of paths, lawns and water.

use std::collections::BTreeMap;

use geo::{
    Buffer, Contains, LineString, MultiPolygon, Polygon, Simplify,
    buffer::{BufferStyle, LineCap, LineJoin},
};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;
use rayon::prelude::*;

use super::{
    ExportMesh, MeshBuilder, NodeGroup, Vertex, materials::MaterialKey, named, triangulation::GroundTriangulation,
};
use crate::{
    campus::{
        Bounded, Campus, Layer, Marking, Rect, Surface,
        plane::{at_height, coord, edges, union},
    },
    formats::landscape::OpenGround,
    geometry::ground::{openings, scenery::water_beyond},
};

/// Metres along a tile's side, unless that would make more than the most.
const TILE: f32 = 256.0;
const MOST_TILES: f32 = 400.0;
/// Metres of ground round a building that passes the map's bounds.
const VERGE: f32 = 4.0;
/// Metres by which markings, and a drape with clear parts, lie over the ground that shows beside them.
const LIFT: f32 = 0.03;
/// Metres of a marking that can be straight on a slope.
const STROKE: f32 = 6.0;

struct Patch(Surface, Polygon);

impl Bounded for Patch {
    fn rect(&self) -> Rect {
        Rect::of_shape(&self.1)
    }
}

/// The tiles under the map and all its buildings, each with its row and column as a name.
pub(crate) fn tiles(campus: &Campus) -> Vec<(String, Rect)> {
    let rect = campus.standing().fold(campus.extent, |rect, (_, building)| rect.union(building.rect().grown(VERGE)));
    let cell = campus.terrain.cell;
    let rect = Rect { min: (rect.min / cell).floor() * cell, max: (rect.max / cell).ceil() * cell };
    let side = (rect.size().element_product() / MOST_TILES).sqrt().max(TILE).log2().ceil().exp2();
    let count = (rect.size() / side).ceil().as_ivec2();
    let tile = |at: IVec2| {
        let min = rect.min + at.as_vec2() * side;
        (format!("{}-{}", at.y + 1, at.x + 1), Rect { min, max: (min + side).min(rect.max) })
    };
    (0..count.element_product()).map(|i| tile(IVec2::new(i % count.x, i / count.x))).collect()
}

pub(crate) fn group(campus: &Campus, drape: Option<(Rect, &RgbaImage)>) -> NodeGroup {
    let drape = drape.map(|(rect, picture)| (rect, picture.pixels().all(|pixel| pixel[3] == u8::MAX)));
    let meshes = tiles(campus).into_par_iter().map(|(name, tile)| (name, mesh(campus, tile, drape)));
    let mut group = NodeGroup::default();
    for (name, mesh) in meshes.collect::<Vec<_>>() {
        group.add(named(format!("Ground {name}")), mesh);
    }
    group
}

/// `drape` is what a picture covers, and whether it hides all that is under it.
fn mesh(campus: &Campus, tile: Rect, drape: Option<(Rect, bool)>) -> Option<ExportMesh> {
    let is_hidden = |at: Vec2| drape.is_some_and(|(rect, opaque)| opaque && rect.contains(at));
    let patches =
        Layer::new(if is_hidden(tile.min) && is_hidden(tile.max) { Vec::new() } else { patches(campus, tile) });
    let open_ground = if campus.landscape.open_ground == OpenGround::Wild { Surface::Meadow } else { Surface::Lawn };
    let hem = drape.map(|(rect, _)| rect.polygon());
    let holes = openings(campus, tile);
    let outlines = patches.iter().map(|Patch(_, outline)| outline).chain(&hem).chain(&holes);
    let sheet = GroundTriangulation::new(&campus.terrain, tile, outlines.flat_map(edges));

    let mut builder = MeshBuilder::default();
    builder.vertices.extend(sheet.points().map(|position| Vertex {
        position,
        normal: campus.terrain.normal(position.xz(), 2.0 * campus.terrain.cell),
        uv: position.xz() / crate::geometry::textures::GRAIN_METRES,
    }));
    // The drape has a second copy of each vertex, with its own uv.
    let copies = builder.vertices.len();
    if let Some((rect, opaque)) = drape {
        builder.vertices.extend_from_within(..);
        for Vertex { position, uv, .. } in &mut builder.vertices[copies..] {
            *uv = (position.xz() - rect.min) / rect.size();
            position.y += if opaque { 0.0 } else { LIFT };
        }
    }
    for (inside, triangles) in sheet.regions().filter(|(inside, _)| !holes.contains(&coord(*inside))) {
        let near = patches.within(Rect::around(inside, 0.0));
        let top = near.filter(|Patch(_, outline)| outline.contains(&coord(inside))).map(|patch| patch.0).max();
        if !is_hidden(inside) {
            let material_key = MaterialKey::Ground(top.unwrap_or(open_ground));
            triangles.iter().for_each(|&corners| builder.add_triangle(material_key, corners));
        }
        if drape.is_some_and(|(rect, _)| rect.contains(inside)) {
            triangles
                .iter()
                .for_each(|corners| builder.add_triangle(MaterialKey::Drape, corners.map(|i| i + copies as u32)));
        }
    }
    for marking in campus.markings.within(tile).filter(|marking| !is_hidden(marking.ends[0])) {
        add_marking(&mut builder, marking, tile, |at| sheet.height(at).unwrap_or_else(|| campus.terrain.height(at)));
    }
    builder.finish()
}

/// Markings lie on top, since cutting them into the ground would double its triangles.
fn add_marking(builder: &mut MeshBuilder, marking: &Marking, tile: Rect, height: impl Fn(Vec2) -> f32) {
    let [a, b] = marking.ends;
    let side = (b - a).normalize_or(Vec2::X).perp() * marking.width / 2.0;
    let count = (a.distance(b) / STROKE).ceil();
    let strokes = (0..count as u32).map(|i| [i, i + 1].map(|i| a.lerp(b, i as f32 / count)));
    for [a, b] in strokes.filter(|[a, b]| tile.holds(a.midpoint(*b))) {
        let first = builder.vertices.len() as u32;
        let vertex = |at| Vertex { position: at_height(at, height(at) + LIFT), normal: Vec3::Y, uv: Vec2::ZERO };
        builder.vertices.extend([a - side, a + side, b + side, b - side].map(vertex));
        for corners in [[0, 1, 2], [0, 2, 3]] {
            builder.add_triangle(MaterialKey::Marking, corners.map(|i| first + i));
        }
    }
}

/// All that is laid on a tile.
fn patches(campus: &Campus, tile: Rect) -> Vec<Patch> {
    let areas = campus.areas.within(tile).map(|area| Patch(area.surface, area.outline.clone()));
    let water = water_beyond(campus, tile).into_iter().map(|outline| Patch(Surface::Water, outline));
    // Ways of one surface are merged, which leaves no edges inside their junctions.
    let mut segments: Vec<_> = campus.ways.parts_in(tile.grown(1.0)).collect();
    segments.sort_unstable();
    let mut alike: BTreeMap<Surface, Vec<MultiPolygon>> = BTreeMap::new();
    for run in segments.chunk_by(|a, b| (a.0, a.1 + 1) == *b).filter(|run| campus.ways[run[0].0].is_on_ground()) {
        let (way, first) = (&campus.ways[run[0].0], run[0].1);
        let line: LineString = way.points[first..=first + run.len()].iter().map(|point| coord(point.xz())).collect();
        let style =
            BufferStyle::new(f64::from(way.width) / 2.0).line_cap(LineCap::Round(0.8)).line_join(LineJoin::Round(0.5));
        let surface = if way.crossing { Surface::Paving } else { way.surface };
        alike.entry(surface).or_default().push(line.simplify(0.03).buffer_with_style(style));
    }
    let ways = alike
        .into_iter()
        .flat_map(|(surface, strips)| union(&strips).into_iter().map(move |strip| Patch(surface, strip)));
    areas.chain(water).chain(ways).collect()
}
