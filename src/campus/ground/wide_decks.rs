//! One deck for a bridge whose outline is mapped, which fills the gaps between the ways that it carries.

use geo::{
    BooleanOps, Buffer, Contains, LineString, MultiPolygon, Polygon,
    buffer::{BufferStyle, LineCap, LineJoin},
    indexed::IntervalTreeMultiPolygon,
};
use glam::{Vec2, Vec3Swizzles};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::{HEADROOM, strips};
use crate::campus::{
    Bounded, FloorTriangle, Layer, Rect, Terrain, Tier, Way,
    plane::{at_height, coord, rings, union, vec2},
    polyline::shares,
};

/// Metres between the points of an edge at which the deck's height is taken.
const SPACING: f32 = 2.0;
/// Metres that the infill reaches under each way, so that no crack shows.
const OVERLAP: f32 = 0.05;
/// The cosine of the steepest infill. Ways that differ more in height keep their own decks and railings.
const STEEPEST: f32 = 0.9;

/// The shape of a bridge, seen from above.
pub(crate) struct BridgeOutline {
    pub(crate) outline: Polygon,
    pub(crate) layer: i8,
}

impl BridgeOutline {
    /// The deck beside and between the ways, each corner at the height of the nearest. Nothing if it carries no way.
    pub(crate) fn infill(&self, ways: &Layer<Way>, terrain: &Terrain) -> Vec<FloorTriangle> {
        let carried = self.carried(ways);
        let strip = |&index: &usize| {
            let line: LineString = ways[index].points.iter().map(|point| coord(point.xz())).collect();
            let style = BufferStyle::new(f64::from(ways[index].width / 2.0 - OVERLAP));
            line.buffer_with_style(style.line_cap(LineCap::Butt).line_join(LineJoin::Bevel))
        };
        let gaps = self.outline.difference(&union(&carried.iter().map(strip).collect::<Vec<_>>()));
        let nearest = |at: Vec2| {
            [4.0, 16.0, 64.0].into_iter().filter(|_| !carried.is_empty()).find_map(|reach| {
                let near = ways.parts_in(Rect::around(at, reach)).filter(|(index, _)| carried.contains(index));
                let spots = near.map(|(index, i)| (index, strips::nearest(ways[index].segment(i), at)));
                let gaps = spots.map(|(index, spot)| (spot.xz().distance(at) - ways[index].width / 2.0, index, spot.y));
                gaps.filter(|found| found.0 < reach).min_by(|a, b| a.0.total_cmp(&b.0))
            })
        };
        let lifted = triangles(&gaps).into_iter().filter_map(|corners| {
            let [a, b, c] = corners.map(|at| Some(at_height(at, nearest(at)?.2)));
            FloorTriangle::new([a?, b?, c?], nearest(corners.iter().sum::<Vec2>() / 3.0)?.1, Tier::Deck)
        });
        let shows = |floor: &FloorTriangle| floor.corners.iter().any(|at| at.y > terrain.height(at.xz()) - 0.01);
        lifted.filter(|floor| floor.normal().y > STEEPEST && shows(floor) && !blocks(floor, ways, &carried)).collect()
    }

    /// The bridges on it, of its own layer if there are any, and their ramps.
    fn carried(&self, ways: &Layer<Way>) -> Vec<usize> {
        let is_on_it = |&index: &usize| {
            let mut middles = strips::segments(&ways[index].points).map(|[a, b]| coord(a.midpoint(b).xz()));
            ways[index].is_deck() && middles.any(|middle| self.outline.contains(&middle))
        };
        let mut decks: Vec<usize> = ways.indices_in(Rect::of_shape(&self.outline)).filter(is_on_it).collect();
        let layers = decks.iter().map(|&index| ways[index].layer).filter(|&layer| layer > 0);
        let layer = layers.min_by_key(|&layer| (layer.abs_diff(self.layer), layer));
        decks.retain(|&index| layer.is_some_and(|layer| [0, layer].contains(&ways[index].layer)));
        decks.sort_unstable();
        decks
    }
}

/// Whether a triangle would stand in the way of someone on a way that the bridge does not carry.
fn blocks(floor: &FloorTriangle, ways: &Layer<Way>, carried: &[usize]) -> bool {
    ways.parts_in(floor.rect().grown(0.5)).filter(|(index, _)| !carried.contains(index)).any(|(index, i)| {
        let centre = ways[index].segment(i);
        let is_near = floor
            .sides()
            .iter()
            .any(|&side| strips::in_strip(strips::plan(side), strips::plan(centre), 0.5, 0.0).is_some());
        let rise = floor.centre().y - strips::nearest(centre, floor.centre().xz()).y;
        is_near && (0.2..HEADROOM + 0.1).contains(&rise)
    })
}

/// Well-shaped triangles that cover an area, with corners all along its edges.
fn triangles(area: &MultiPolygon) -> Vec<[Vec2; 3]> {
    let (mut points, mut edges) = (Vec::new(), Vec::new());
    for ring in area.iter().flat_map(rings) {
        let first = points.len();
        for line in ring.lines() {
            let stops = shares(vec2(line.delta()).length(), SPACING).skip(1);
            points.extend(stops.map(|share| line.start + line.delta() * f64::from(share)));
        }
        edges.extend((first..points.len()).map(|i| [i, if i + 1 == points.len() { first } else { i + 1 }]));
    }
    let points = points.into_iter().map(|point| Point2::new(point.x, point.y)).collect();
    let Ok(mesh) = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(points, edges, |_| {}) else {
        return Vec::new();
    };
    let inside = IntervalTreeMultiPolygon::new(area);
    let all = mesh.inner_faces().map(|face| face.positions().map(|at| Vec2::new(at.x as f32, at.y as f32)));
    all.filter(|corners| inside.contains(&coord(corners.iter().sum::<Vec2>() / 3.0))).collect()
}
