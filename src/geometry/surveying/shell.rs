//! A city model's building in local metres, as triangles of ground, roof and wall.

use geo::{Area, BooleanOps, LineString, MultiPolygon, Orient, Polygon, TriangulateEarcut, orient::Direction};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    campus::{
        Bounded, LocalFrame, Rect,
        import::shapes::offset,
        plane::{at_height, coord, union, vec2},
    },
    formats::survey::cityjson::{CityBuilding, FaceKind},
};

/// A face is upright if its normal has less than this much of a vertical part.
const UPRIGHT: f32 = 0.1;

/// The faces of a building, whose y is elevation.
pub struct Shell {
    pub id: String,
    pub outline: MultiPolygon,
    pub(super) base: f32,
    /// Each face by itself. Its triangles face up.
    pub(super) roofs: Vec<Vec<[Vec3; 3]>>,
    pub(super) walls: Vec<[Vec3; 3]>,
}

impl Bounded for Shell {
    fn rect(&self) -> Rect {
        Rect::of_shape(&self.outline)
    }
}

impl Shell {
    /// None if it has no roof or covers no ground.
    pub fn new(building: &CityBuilding, frame: &LocalFrame) -> Option<Self> {
        let corners = building.faces.iter().flat_map(|face| face.rings.iter().flatten());
        let lowest = corners.map(|corner| corner.z as f32).reduce(f32::min)?;
        let (mut floors, mut roofs, mut walls) = (Vec::new(), Vec::new(), Vec::new());
        for face in &building.faces {
            let local = |at: &glam::DVec3| at_height(vec2(frame.project((at.x, at.y).into())), at.z as f32);
            let rings = Vec::from_iter(face.rings.iter().map(|ring| Vec::from_iter(ring.iter().map(local))));
            let Some((normal, mut triangles)) = triangulated(&rings) else { continue };
            // Many models have faces that are turned the wrong way, so only a face's slope is believed.
            let is_lowest = rings[0].iter().all(|corner| corner.y < lowest + 0.3);
            match face.kind {
                _ if normal.y.abs() < UPRIGHT => walls.extend(triangles),
                FaceKind::Wall => walls.extend(triangles),
                FaceKind::Ground => floors.extend(triangles),
                FaceKind::Unsaid if is_lowest => floors.extend(triangles),
                FaceKind::Roof | FaceKind::Unsaid => {
                    triangles.iter_mut().filter(|[a, b, c]| (b - a).cross(c - a).y < 0.0).for_each(|own| own.reverse());
                    roofs.push(triangles);
                }
            }
        }
        let base = floors.iter().flatten().map(|corner| corner.y).reduce(f32::min).unwrap_or(lowest);
        let outline = if floors.is_empty() { plan(&roofs.concat()) } else { plan(&floors) };
        (!roofs.is_empty() && outline.unsigned_area() > 0.5).then(|| Self {
            id: building.id.clone(),
            outline,
            base,
            roofs,
            walls,
        })
    }

    /// Square metres.
    pub(super) fn shared_with(&self, outline: &MultiPolygon) -> f64 {
        self.outline.intersection(outline).unsigned_area()
    }
}

/// The ground that some triangles cover.
pub(super) fn plan(triangles: &[[Vec3; 3]]) -> MultiPolygon {
    let flat = |corners: &[Vec3; 3]| {
        let ring = corners.iter().map(|corner| coord(corner.xz())).collect();
        Polygon::new(ring, Vec::new()).orient(Direction::Default).into()
    };
    closed(&union(&Vec::from_iter(triangles.iter().map(flat))))
}

/// Without the cracks that rounding leaves between faces.
pub(super) fn closed(area: &MultiPolygon) -> MultiPolygon {
    offset(&offset(area, 0.02), -0.02)
}

/// A face's normal and triangles; none if it has no area.
fn triangulated(rings: &[Vec<Vec3>]) -> Option<(Vec3, Vec<[Vec3; 3]>)> {
    let origin = rings[0][0];
    let normal =
        rings[0].array_windows().map(|&[a, b]| (a - origin).cross(b - origin)).sum::<Vec3>().try_normalize()?;
    let (across, up) = normal.any_orthonormal_pair();
    let flat = |point: Vec3| coord(Vec2::new((point - origin).dot(across), (point - origin).dot(up)));
    let mut lines = rings.iter().map(|ring| LineString::from_iter(ring.iter().copied().map(flat)));
    let cut = Polygon::new(lines.next()?, lines.collect()).earcut_triangulation();
    // A face is seldom quite flat, so each corner goes back to the very point that it came from.
    let key = |at: [f64; 2]| at.map(f64::to_bits);
    let points: rustc_hash::FxHashMap<_, _> =
        rings.iter().flatten().map(|&point| (key(flat(point).into()), point)).collect();
    let corner = |i: usize| points.get(&key(cut.vertices[i])).copied().unwrap_or(origin);
    Some((normal, cut.triangle_indices.as_chunks().0.iter().map(|own: &[usize; 3]| own.map(corner)).collect()))
}
