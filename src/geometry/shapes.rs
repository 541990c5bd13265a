//! Round solids. Each `place` may stretch, turn and move, but must not mirror.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{MeshData, Paint, Vertex};

/// A profile that turns by more than this cosine's angle, about 50 degrees, has a sharp edge there.
const CREASE: f32 = 0.65;

impl MeshData {
    /// Spins a profile of (radius, y) about the y axis. The surface faces out where the profile climbs, and up where
    /// it runs inwards; a radius of 0 closes it. uv is metres around, and metres along the profile.
    ///
    /// Up to four sides are shaded flat, and more as round. The middle of a side faces +z.
    pub(crate) fn lathe(&mut self, place: Affine3A, profile: &[[f32; 2]], sides: u32, paint: Paint) -> &mut [Vertex] {
        let first = self.vertices.len();
        let spokes: Vec<Vec3> = (0..=sides)
            .map(|side| ((side % sides) as f32 - 0.5) * TAU / sides as f32)
            .map(|angle| Vec3::new(angle.sin(), 0.0, angle.cos()))
            .collect();
        let point = |[radius, y]: [f32; 2], spoke: Vec3| place.transform_point3(spoke * radius + Vec3::Y * y);
        let turn_normal = place.matrix3.inverse().transpose();
        let girth = TAU * profile.iter().fold(0.0, |widest, ring| ring[0].max(widest)) * place.x_axis.length();
        let facing = |band: &[[f32; 2]]| (Vec2::from(band[0]) - Vec2::from(band[1])).perp().normalize_or_zero();
        let mut climbed = 0.0;
        for (index, band) in profile.windows(2).enumerate().filter(|(_, band)| band[0] != band[1]) {
            let start = self.vertices.len() as u32;
            let length = point(band[0], Vec3::Z).distance(point(band[1], Vec3::Z));
            let neighbours = [profile.get(index.wrapping_sub(1)..index + 1), profile.get(index + 1..index + 3)];
            let normals = neighbours.map(|other| {
                facing(band) + other.map(facing).filter(|other| other.dot(facing(band)) > CREASE).unwrap_or_default()
            });
            // A flat side has its own two columns of vertices, while round ones share theirs.
            let columns = if sides <= 4 { 2 } else { 1 };
            for column in 0..columns * sides + 2 - columns {
                let (spoke, side) = (column.div_ceil(columns) as usize, (column / columns) as usize);
                let out = if columns == 1 { spokes[spoke] } else { (spokes[side] + spokes[side + 1]).normalize() };
                for end in 0..2 {
                    let normal = if columns == 1 { normals[end] } else { facing(band) };
                    self.vertices.push(Vertex {
                        position: point(band[end], spokes[spoke]),
                        normal: (turn_normal * (out * normal.x + Vec3::Y * normal.y)).normalize_or(Vec3::Y),
                        uv: Vec2::new(girth * spoke as f32 / sides as f32, climbed + length * end as f32),
                        paint,
                        openness: 1.0,
                    });
                }
            }
            for low in (0..sides).map(|side| start + 2 * columns * side) {
                self.triangles.extend((band[0][0] > 0.0).then_some([low, low + 2, low + 3]));
                self.triangles.extend((band[1][0] > 0.0).then_some([low, low + 3, low + 1]));
            }
            climbed += length;
        }
        &mut self.vertices[first..]
    }

    /// Adds the closed upright cylinder that fills the cube from -0.5 to 0.5.
    pub fn cylinder(&mut self, place: Affine3A, sides: u32, paint: Paint) -> &mut [Vertex] {
        self.lathe(place, &[[0.0, -0.5], [0.5, -0.5], [0.5, 0.5], [0.0, 0.5]], sides, paint)
    }

    /// Adds the closed cone that fills the cube from -0.5 to 0.5, with its point up.
    pub fn cone(&mut self, place: Affine3A, sides: u32, paint: Paint) -> &mut [Vertex] {
        self.lathe(place, &[[0.0, -0.5], [0.5, -0.5], [0.0, 0.5]], sides, paint)
    }

    /// Adds the sphere that fills the cube from -0.5 to 0.5.
    pub fn sphere(&mut self, place: Affine3A, sides: u32, paint: Paint) -> &mut [Vertex] {
        let bands = (sides / 2).max(4);
        let ring = |band: u32| {
            [(band.min(bands - band) as f32 * PI / bands as f32).sin(), -(band as f32 * PI / bands as f32).cos()]
        };
        let profile: Vec<[f32; 2]> = (0..=bands).map(|band| ring(band).map(|length| length / 2.0)).collect();
        self.lathe(place, &profile, sides, paint)
    }

    /// Adds a tube with open ends, whose radius may differ from one end to the other.
    pub(crate) fn rod(&mut self, [from, to]: [Vec3; 2], radii: [f32; 2], sides: u32, paint: Paint) -> &mut [Vertex] {
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        let profile = [[radii[0], 0.0], [radii[1], from.distance(to)]];
        self.lathe(Affine3A::from_rotation_translation(turn, from), &profile, sides, paint)
    }
}
