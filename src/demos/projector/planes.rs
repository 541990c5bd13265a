//! The floor and the two walls, with the lamp's planar shadows.
//!
//! Objects are flattened from the lamp into a mask that covers just one plane. A shadow therefore ends at the plane's
//! edge, and a place is in shadow once however many objects cover it, with no stencil.

use bevy::{math::Affine3A, prelude::*};

use crate::{
    campus::seed,
    formats::style::Colour,
    geometry::{MeshData, Skin},
    plugins::projector::{MASK_FORMAT, ProjectorPipelines},
    render::{DrawItem, solid::PICTURED},
};

const MASK_SIDE: u32 = 1024;
/// Metres from the lamp's middle of the four points that it shines from, which soften a shadow's edge.
const LAMP_RADIUS: f32 = 0.014;
const BOARD: Vec2 = Vec2::new(1.9, 0.24);
const OAK: Colour = Colour::hex(0xd2b48e);

/// The floor or one wall.
pub(crate) struct Plane {
    /// From a unit square to the room, with z out of its face.
    frame: Affine3A,
    /// None for the floor.
    paint: Option<Colour>,
}

impl Plane {
    pub(crate) fn all(size: Vec3) -> [Self; 3] {
        let [x, y, z] = Vec3::AXES.map(|axis| axis * size);
        let plane = |across: Vec3, up: Vec3, origin, paint: Option<u32>| Self {
            frame: Affine3A::from_mat3_translation(Mat3::from_cols(across, up, across.cross(up).normalize()), origin),
            paint: paint.map(Colour::hex),
        };
        [plane(x, -z, z, None), plane(x, y, Vec3::ZERO, Some(0xf0ece4)), plane(-z, y, z, Some(0xf0ece4))]
    }

    pub(crate) fn draw_item(
        &self,
        pipelines: &ProjectorPipelines,
        lamp: Vec3,
        casters: &[DrawItem],
    ) -> Option<DrawItem> {
        let context = &pipelines.context;
        let mask = context.gpu.target([MASK_SIDE, MASK_SIDE, 1], MASK_FORMAT, 1).create_view(&default());
        let corners = [[1.0, 0.4, 0.3], [-0.3, -1.0, 0.9], [-1.0, 0.9, -0.3], [0.3, -0.3, -0.9]];
        pipelines.flatten(
            &mask,
            corners.map(|corner| self.flattening(lamp + Vec3::from(corner) * LAMP_RADIUS)),
            casters,
        );
        let textures = Some(context.bind_textures(&[mask]));
        Some(DrawItem { textures, ..context.upload(&self.mesh(), &PICTURED)? })
    }

    /// From the room to where a point's shadow falls in the mask. Only what is between the lamp and the plane is kept,
    /// so nothing behind either throws a false shadow.
    fn flattening(&self, lamp: Vec3) -> Mat4 {
        let local = self.frame.inverse();
        let lamp = local.transform_point3(lamp);
        // 1 on the plane and 0 at the lamp.
        let w = Vec4::W - Vec4::Z / lamp.z;
        let [across, up] = [0, 1].map(|i| 2.0 * (Vec4::AXES[i] - Vec4::Z * lamp[i] / lamp.z) - w);
        Mat4::from_cols(across, up, Vec4::Z * 1e-3 / lamp.z, w).transpose() * local
    }

    fn mesh(&self) -> MeshData {
        let size = Vec2::new(self.frame.x_axis.length(), self.frame.y_axis.length());
        let mut mesh = MeshData::default();
        let mut patch = |least: Vec2, most: Vec2, colour: Colour| {
            let [least, most] = [least, most].map(|corner| corner.clamp(Vec2::ZERO, size) / size);
            let shares = [least, Vec2::new(most.x, least.y), most, Vec2::new(least.x, most.y)];
            let corners = shares.map(|share| self.frame.transform_point3(share.extend(0.0)));
            for (vertex, share) in mesh.face(&corners, Skin::Plain.paint(colour)).iter_mut().zip(shares) {
                vertex.uv = Vec2::new(share.x, 1.0 - share.y) / Skin::Plain.uv_scale();
            }
        };
        if let Some(paint) = self.paint {
            let bands = [(0.0, 0.12, Colour::hex(0x55706a)), (0.12, size.y, paint)];
            bands.into_iter().for_each(|(from, to, colour)| patch(Vec2::Y * from, size.with_y(to), colour));
            return mesh;
        }
        let counts = (size / BOARD).ceil().as_uvec2();
        for (row, column) in (0..counts.y).flat_map(|row| (0..=counts.x).map(move |column| (row, column))) {
            let least = Vec2::new(column as f32 - (row as f32 * 0.382).fract(), row as f32) * BOARD;
            let shade = (seed::of_id(&format!("{row} {column}")) % 97) as f32 / 97.0;
            // Boards end partway along others, where a crack would show if they did not overlap.
            patch(least, least + BOARD + 0.0004, OAK.scaled(0.88 + 0.14 * shade));
        }
        mesh
    }
}
