//! Building out from the face of a wall.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    campus::plane::{at_height, outward},
    geometry::{MeshData, Paint, Vertex},
};

const ANGLE_OPENNESS: f32 = 0.62;

/// Metres along a straight wall and out from it. As in an outline, `along` runs to the left seen from outside.
#[derive(Clone, Copy)]
pub(super) struct WallFrame {
    origin: Vec2,
    along: Vec2,
    pub(super) out: Vec2,
}

impl WallFrame {
    pub(super) fn new(origin: Vec2, out: Vec2) -> Self {
        Self { origin, along: out.perp(), out }
    }

    /// With its origin at the middle of an edge.
    pub(super) fn of(edge: [Vec2; 2]) -> Self {
        Self::new(edge[0].midpoint(edge[1]), outward(edge))
    }

    pub(super) fn ground(&self, along: f32, out: f32) -> Vec2 {
        self.origin + self.along * along + self.out * out
    }

    pub(super) fn point(&self, along: f32, out: f32, y: f32) -> Vec3 {
        at_height(self.ground(along, out), y)
    }

    /// A line `out` metres before the wall, in the order of an outline.
    pub(super) fn edge(&self, span: [f32; 2], out: f32) -> [Vec2; 2] {
        span.map(|along| self.ground(along, out))
    }

    /// Draws a convex profile of (out, y), from the bottom up, along `span`. Its ends are closed back to the wall.
    pub(super) fn extrude(&self, mesh: &mut MeshData, [from, to]: [f32; 2], profile: &[(f32, f32)], paint: Paint) {
        let (first, point) = (mesh.vertices.len(), |along, (out, y)| self.point(along, out, y));
        for &[low, high] in profile.array_windows() {
            mesh.face(&[point(to, low), point(from, low), point(from, high), point(to, high)], paint);
        }
        let closing = |&(out, y): &(f32, f32)| (out > 0.0).then_some((0.0, y));
        let (foot, head) = (profile.first().and_then(closing), profile.last().and_then(closing));
        let section = || foot.into_iter().chain(profile.iter().copied()).chain(head);
        mesh.face(&Vec::from_iter(section().map(|corner| point(to, corner))), paint);
        mesh.face(&Vec::from_iter(section().rev().map(|corner| point(from, corner))), paint);
        // Less sky reaches the angle with the wall, which keeps the relief plain to see in the shade.
        let in_angle = mesh.vertices[first..]
            .iter_mut()
            .filter(|corner| (corner.position.xz() - self.origin).dot(self.out) < 0.01);
        in_angle.filter(|corner| corner.normal.y < 0.5).for_each(|corner| corner.openness = ANGLE_OPENNESS);
    }

    /// A box that reaches `out` from the wall.
    pub(super) fn block(&self, mesh: &mut MeshData, span: [f32; 2], [low, high]: [f32; 2], out: f32, paint: Paint) {
        self.extrude(mesh, span, &[(0.0, low), (out, low), (out, high), (0.0, high)], paint);
    }

    /// The same with no top or bottom.
    pub(super) fn pier(&self, mesh: &mut MeshData, span: [f32; 2], [low, high]: [f32; 2], out: f32, paint: Paint) {
        self.extrude(mesh, span, &[(out, low), (out, high)], paint);
    }

    /// A gable from `foot` to `apex`, whose roof runs from `depth[1]` before the wall back to `depth[0]`.
    pub(super) fn gable(
        &self,
        mesh: &mut MeshData,
        [from, to]: [f32; 2],
        [foot, apex]: [f32; 2],
        depth: [f32; 2],
        [wall, roof]: [Paint; 2],
    ) {
        let [[a, b, c], [d, e, f]] = depth.map(|out| {
            [(to, foot), (from, foot), ((from + to) / 2.0, apex)].map(|(along, y)| self.point(along, out, y))
        });
        mesh.face(&[d, e, f], wall);
        mesh.face(&[b, a, c], wall);
        mesh.face(&[e, b, c, f], roof);
        mesh.face(&[a, d, f, c], roof);
        mesh.face(&[a, b, e, d], wall);
    }

    /// A band `width` high under the two slopes of such a gable, and just before it.
    pub(super) fn coping(&self, mesh: &mut MeshData, span: [f32; 2], [foot, apex]: [f32; 2], out: f32, paint: Paint) {
        const WIDTH: f32 = 0.32;
        let middle = (span[0] + span[1]) / 2.0;
        let corners = |end: f32| [(end, foot), (middle, apex), (middle, apex + WIDTH), (end, foot + WIDTH)];
        for (end, is_mirrored) in [(span[1], false), (span[0], true)] {
            let [front, back] =
                [out + 0.12, out - 0.3].map(|out| corners(end).map(|(along, y)| self.point(along, out, y)));
            let faces = [
                front,
                [back[3], back[2], back[1], back[0]],
                [front[3], front[2], back[2], back[3]],
                [back[0], back[1], front[1], front[0]],
            ];
            for mut face in faces {
                if is_mirrored {
                    face.reverse();
                }
                mesh.face(&face, paint);
            }
        }
    }
}

/// A vertical face on an edge of an outline, facing out. Its corners run anticlockwise from the bottom left.
pub(super) fn upright(mesh: &mut MeshData, [a, b]: [Vec2; 2], [bottom, top]: [f32; 2], paint: Paint) -> &mut [Vertex] {
    // Seen from outside, an outline runs from right to left.
    mesh.face(&[at_height(b, bottom), at_height(a, bottom), at_height(a, top), at_height(b, top)], paint)
}

/// The same, showing from `u[0]` to `u[1]` across and from `v[0]` to `v[1]` up.
pub(super) fn pictured(
    mesh: &mut MeshData,
    edge: [Vec2; 2],
    heights: [f32; 2],
    paint: Paint,
    u: [f32; 2],
    v: [f32; 2],
) {
    for (vertex, [i, j]) in upright(mesh, edge, heights, paint).iter_mut().zip([[0, 0], [1, 0], [1, 1], [0, 1]]) {
        vertex.uv = Vec2::new(u[i], v[j]);
    }
}
