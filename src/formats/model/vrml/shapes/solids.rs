//! Box, Cone, Cylinder and Sphere.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Vec2, Vec3};

use super::{smoothing::unit, with_part};
use crate::formats::model::{
    Mesh, Topology,
    vrml::{schema::NodeKind, tree::Node},
};

/// A multiple of four, so that a solid reaches its stated bounds.
const SLICES: u32 = 24;
const STACKS: u32 = 16;

/// None for any other node.
pub(crate) fn half_size(node: &Node) -> Option<DVec3> {
    let upright = |radius: f64, half_height: f64| DVec3::new(radius, half_height, radius);
    let size = match node.kind {
        NodeKind::Box => node.vec3("size", DVec3::splat(2.0)) / 2.0,
        NodeKind::Cone => upright(node.number("bottomRadius", 1.0), node.number("height", 2.0) / 2.0),
        NodeKind::Cylinder => upright(node.number("radius", 1.0), node.number("height", 2.0) / 2.0),
        NodeKind::Sphere => DVec3::splat(node.number("radius", 1.0)),
        _ => return None,
    };
    // 3ds Max writes a box that was dragged downwards with a negative height.
    Some(size.abs())
}

pub(crate) fn solid(node: &Node) -> Mesh {
    let (half, mut solid) = (half_size(node).unwrap_or_default().as_vec3(), Solid::default());
    let side = node.flag("side", true);
    match node.kind {
        NodeKind::Box => solid.cube(),
        NodeKind::Sphere => {
            let rings = (0..=STACKS).map(|stack| {
                let t = stack as f32 / STACKS as f32;
                let at = Vec2::new(if stack % STACKS == 0 { 0.0 } else { (t * PI).sin() }, -(t * PI).cos());
                (at, at, t)
            });
            solid.lathe(&rings.collect::<Vec<_>>());
        }
        NodeKind::Cone if side => {
            let normal = unit(Vec3::new(2.0 * half.y, half.x, 0.0)).map_or(Vec2::X, Vec3::truncate);
            solid.lathe(&[(Vec2::new(1.0, -1.0), normal, 0.0), (Vec2::Y, normal, 1.0)]);
        }
        NodeKind::Cylinder if side => solid.lathe(&[(Vec2::new(1.0, -1.0), Vec2::X, 0.0), (Vec2::ONE, Vec2::X, 1.0)]),
        _ => {}
    }
    if matches!(node.kind, NodeKind::Cone | NodeKind::Cylinder) && node.flag("bottom", true) {
        solid.disc(-1.0);
    }
    if node.kind == NodeKind::Cylinder && node.flag("top", true) {
        solid.disc(1.0);
    }
    solid.mesh.positions.iter_mut().for_each(|position| *position *= half);
    with_part(solid.mesh, Topology::Triangles, solid.indices)
}

/// From -1 to 1 along each axis.
#[derive(Default)]
struct Solid {
    mesh: Mesh,
    indices: Vec<u32>,
}

/// A texture starts at the back, and runs anticlockwise as seen from above.
fn outward(slice: u32) -> Vec3 {
    let (sin, cos) = ((slice % SLICES) as f32 / SLICES as f32 * TAU).sin_cos();
    Vec3::new(-sin, 0.0, -cos)
}

impl Solid {
    fn vertex(&mut self, position: Vec3, normal: Vec3, [s, t]: [f32; 2]) -> u32 {
        self.mesh.positions.push(position);
        self.mesh.normals.push(normal);
        self.mesh.uvs.push(Vec2::new(s, 1.0 - t));
        self.mesh.positions.len() as u32 - 1
    }

    fn cube(&mut self) {
        let sides = [Vec3::Z, Vec3::X, Vec3::NEG_Z, Vec3::NEG_X].map(|normal| (normal, Vec3::Y));
        for (normal, up) in sides.into_iter().chain([(Vec3::Y, Vec3::NEG_Z), (Vec3::NEG_Y, Vec3::Z)]) {
            let [a, b, c, d] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[s, t]| {
                self.vertex(normal + up.cross(normal) * (2.0 * s - 1.0) + up * (2.0 * t - 1.0), normal, [s, t])
            });
            self.indices.extend([a, b, c, a, c, d]);
        }
    }

    /// Each ring, from the bottom, has its radius and height, its normal in that plane, and its place up the texture.
    fn lathe(&mut self, rings: &[(Vec2, Vec2, f32)]) {
        for (ring, &(at, normal, t)) in rings.iter().enumerate() {
            for slice in 0..=SLICES {
                let turned = |pair: Vec2| outward(slice) * pair.x + Vec3::Y * pair.y;
                let corner = self.vertex(turned(at), turned(normal), [slice as f32 / SLICES as f32, t]);
                if ring > 0 && slice > 0 {
                    let below = corner - SLICES - 1;
                    self.indices.extend([below - 1, below, corner].into_iter().filter(|_| rings[ring - 1].0.x > 0.0));
                    self.indices.extend([below - 1, corner, corner - 1].into_iter().filter(|_| at.x > 0.0));
                }
            }
        }
    }

    fn disc(&mut self, y: f32) {
        let centre = self.vertex(Vec3::Y * y, Vec3::Y * y, [0.5, 0.5]);
        for slice in 0..SLICES {
            let out = outward(slice);
            let this = self.vertex(out + Vec3::Y * y, Vec3::Y * y, [0.5 + out.x / 2.0, 0.5 - y * out.z / 2.0]);
            let next = centre + 1 + (slice + 1) % SLICES;
            self.indices.extend(if y > 0.0 { [centre, this, next] } else { [centre, next, this] });
        }
    }
}
