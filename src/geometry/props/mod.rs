//! Street furniture.
//!
//! Each piece is modelled about the origin with its front towards -z, and reaches a little under the ground.

mod furniture;
mod monuments;
mod posts;
mod sculptures;
pub mod vehicles;

use std::sync::OnceLock;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{Detail, MeshData, Paint, Skin};
use crate::{
    campus::{Prop, PropKind, Terrain, plane::at_height},
    formats::style::Colour,
};

const IRON: Paint = Skin::Plain.paint(Colour::hex(0x343c3b));
const STEEL: Paint = Skin::Plain.paint(Colour::hex(0xa4a9ab));
const WHITE: Paint = Skin::Plain.paint(Colour::hex(0xe9e7e0));
/// The height at which feet end, far enough down to hide them on a slope.
const FOOT: f32 = -0.3;

/// With `shared`, a piece that is like all of its kind is modelled only once.
pub fn add(mesh: &mut MeshData, prop: &Prop, terrain: &Terrain, detail: Detail, shared: bool) {
    static MODELS: [[OnceLock<MeshData>; 6]; PropKind::ALL.len()] = [const { [const { OnceLock::new() }; 6] }; _];
    let is_unique =
        matches!(prop.kind, PropKind::Flagpole | PropKind::Fountain | PropKind::Statue | PropKind::Sculpture);
    if detail == Detail::Far && !is_unique && !matches!(prop.kind, PropKind::Lamp | PropKind::Floodlight) {
        return;
    }
    if shared && !is_unique {
        let variant = 3 * usize::from(prop.is_modern) + detail as usize;
        let own = MODELS[prop.kind as usize][variant].get_or_init(|| model(prop, terrain, detail).0);
        return mesh.append_placed(own, standing(prop, terrain));
    }
    let (model, place) = model(prop, terrain, detail);
    mesh.append_placed(&model, place);
}

fn standing(prop: &Prop, terrain: &Terrain) -> Affine3A {
    let leans = matches!(prop.kind, PropKind::Bench | PropKind::BikeRack);
    let lean = Quat::from_rotation_arc(Vec3::Y, if leans { terrain.normal(prop.at, 0.8) } else { Vec3::Y });
    Affine3A::from_rotation_translation(lean * Quat::from_rotation_y(-prop.heading), terrain.point(prop.at))
}

/// For a lamp, a square with no size at its lantern, whose uv gives the metres to each corner of its glow.
pub(crate) fn add_halo(mesh: &mut MeshData, prop: &Prop, terrain: &Terrain) {
    const RADIUS: f32 = 1.3;
    if prop.kind == PropKind::Lamp {
        let corners = mesh.face(&[terrain.point(prop.at) + Vec3::Y * 3.98; 4], WHITE);
        for (corner, uv) in corners.iter_mut().zip([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]) {
            corner.uv = Vec2::from(uv) * RADIUS / WHITE.skin.uv_scale();
        }
    }
}

/// A piece about its own origin, and where it stands.
pub(crate) fn model(prop: &Prop, terrain: &Terrain, detail: Detail) -> (MeshData, Affine3A) {
    let mut model = MeshData::default();
    let mut place = standing(prop, terrain);
    let mut level_over = |radius: f32| {
        let [lowest, highest] = ground_within(terrain, prop.at, radius);
        place.translation = at_height(prop.at, highest).into();
        lowest - highest + FOOT
    };
    match prop.kind {
        PropKind::Lamp if prop.is_modern => posts::modern_lamp(&mut model, detail),
        PropKind::Lamp => posts::lamp(&mut model, detail),
        PropKind::BusStop => posts::bus_stop(&mut model, detail),
        PropKind::Flagpole => posts::flagpole(&mut model, prop.seed, detail),
        PropKind::Floodlight => posts::floodlight(&mut model, detail),
        PropKind::Sculpture => {
            sculptures::sculpture(&mut model, level_over(monuments::PLINTH_RADIUS), prop.seed, detail)
        }
        PropKind::Bollard => posts::bollard(&mut model, detail),
        PropKind::Bench => furniture::bench(&mut model, detail),
        PropKind::BikeRack => furniture::bike_rack(&mut model, detail),
        PropKind::Bin => furniture::bin(&mut model, detail),
        PropKind::Fountain => monuments::fountain(&mut model, level_over(monuments::BASIN_RADIUS), detail),
        PropKind::Statue => monuments::statue(&mut model, level_over(monuments::PLINTH_RADIUS), prop.seed, detail),
    }
    // The ground hides part of the sky from the foot of a thing.
    for vertex in model.vertices.iter_mut().filter(|vertex| vertex.openness > 0.0 && vertex.normal.y < 0.5) {
        vertex.openness = vertex.openness.min(0.72 + vertex.position.y.max(0.0) * 0.6);
    }
    (model, place)
}

/// The lowest and highest ground under a disc.
fn ground_within(terrain: &Terrain, centre: Vec2, radius: f32) -> [f32; 2] {
    let edge = (0..12).map(|i| centre + Vec2::from_angle(i as f32 * std::f32::consts::FRAC_PI_6) * radius);
    let middle = terrain.height(centre);
    edge.map(|point| terrain.height(point)).fold([middle; 2], |[low, high], height| [low.min(height), high.max(height)])
}

/// Spins a profile about the piece's own axis.
fn turned(mesh: &mut MeshData, profile: &[[f32; 2]], sides: u32, paint: Paint) {
    mesh.lathe(Affine3A::IDENTITY, profile, sides, paint);
}

/// A box of the given size, tipped back about x by `tilt` radians.
fn block(mesh: &mut MeshData, centre: [f32; 3], size: [f32; 3], tilt: f32, paint: Paint) {
    let turn = Quat::from_rotation_x(tilt);
    mesh.cuboid(Affine3A::from_scale_rotation_translation(size.into(), turn, centre.into()), paint);
}

/// A flat convex face that is seen from both sides.
fn sheet<const N: usize>(mesh: &mut MeshData, mut corners: [Vec3; N], paint: Paint) {
    mesh.face(&corners, paint);
    corners.reverse();
    mesh.face(&corners, paint);
}
