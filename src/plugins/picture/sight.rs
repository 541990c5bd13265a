//! What the eye can see, and how finely.

use std::sync::Arc;

use bevy::{camera::primitives::Aabb, math::Affine3A, prelude::*};

use super::{
    PictureSystems,
    frame::{Frame, in_view},
    materials::Materials,
};
use crate::{
    campus::{Bounded, Campus, Layer, Rect, Terrain, plane::at_height},
    formats::style::Weather,
    geometry::ground::TILE_TEXELS,
    plugins::shared::{ActiveScene, CameraOverride, Eye, Quality},
};

const NEAR: f32 = 0.1;
/// Metres more that one sees for each metre above the ground.
const VIEW_PER_METRE: f32 = 9.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Sight>()
        .init_resource::<Changes>()
        .init_resource::<Viewport>()
        .init_resource::<Patience>()
        .init_resource::<Economies>()
        .add_systems(Update, (aim, notice_changes).in_set(PictureSystems::Begin));
}

/// The size of the picture in pixels.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Viewport(pub UVec2);

impl Default for Viewport {
    fn default() -> Self {
        Self(UVec2::new(1280, 720))
    }
}

/// Whether a frame waits for its tiles.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Patience {
    /// Tiles are built in the background, and coarser or finer ones stand in.
    #[default]
    None,
    /// Every frame is complete.
    Complete,
}

/// The ways in which the picture saves work. Only the benchmark turns any off.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Economies {
    /// Street furniture of one kind is modelled once.
    pub shared_meshes: bool,
    pub visibility_limit: bool,
    /// Of buildings, trees and props. The ground always has them, since at its finest it would take gigabytes.
    pub levels_of_detail: bool,
}

impl Default for Economies {
    fn default() -> Self {
        Self { shared_meshes: true, visibility_limit: true, levels_of_detail: true }
    }
}

#[derive(Resource, Default)]
pub struct Sight {
    pub eye: Vec3,
    /// Metres above the ground.
    pub altitude: f32,
    pub clip_from_world: Mat4,
    /// Metres past which nothing is drawn.
    pub visibility: f32,
    /// A tile is divided when it is nearer than this many times its side.
    pub sharpness: f32,
    /// In pixels.
    pub focal_length: f32,
    pub waits: bool,
    /// Whether the ground, the sky and the sun are there.
    pub outdoors: bool,
    /// It looks along -z.
    pub place: Affine3A,
}

impl Sight {
    /// Whether any of a tile's ground may be in view.
    pub fn may_see(&self, terrain: &Terrain, tile: Rect) -> bool {
        let heights =
            (0..25).map(|i| terrain.height(tile.min + tile.size() * IVec2::new(i % 5, i / 5).as_vec2() / 4.0));
        // For cliffs between those.
        let margin = 10.0 + tile.size().x / 2.0;
        let [low, high] =
            [heights.clone().fold(f32::MAX, f32::min) - margin, heights.fold(f32::MIN, f32::max) + margin];
        in_view(self.clip_from_world)(&Aabb::from_min_max(at_height(tile.min, low), at_height(tile.max, high)))
    }

    /// `detail_distance` in lighting.wgsl is the same.
    pub fn distance(&self, tile: Rect) -> f32 {
        (tile.clamp(self.eye.xz()) - self.eye.xz()).extend(self.altitude).length()
    }
}

fn aim(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    viewport: Res<Viewport>,
    patience: Res<Patience>,
    economies: Res<Economies>,
    materials: Res<Materials>,
    own_view: Option<Single<&CameraOverride>>,
    mut sight: ResMut<Sight>,
    mut frame: ResMut<Frame>,
) {
    let (pose, size) = (eye.pose, viewport.0.as_vec2());
    let place =
        own_view.as_ref().map_or(Affine3A::from_rotation_translation(pose.rotation(), pose.eye), |view| view.place);
    let at = Vec3::from(place.translation);
    let altitude = (at.y - scene.campus.terrain.height(at.xz())).max(0.0);
    // From high up, a farther near plane keeps the depth buffer fine enough where it cannot be reversed.
    let usual = Mat4::perspective_infinite_reverse_rh(eye.field_of_view, size.x / size.y, NEAR.max(altitude * 0.001));
    let projection = own_view.map_or(usual, |view| view.projection);
    let (clarity, haze) = match scene.file.sky.weather {
        Weather::Clear => (1.0, 0.26),
        Weather::Cloudy => (1.0, 0.34),
        Weather::Overcast => (0.85, 0.9),
        Weather::Foggy => (0.22, 3.2),
    };
    // The screen-space error allowed: how many pixels one of a ground tile's texels may cover.
    let tolerance = if materials.quality == Quality::High { 1.4 } else { 2.4 };
    let focal_length = size.y / 2.0 * projection.y_axis.y;
    let limit =
        if economies.visibility_limit { scene.file.look.visibility } else { 2.0 * scene.campus.extent.size().length() };
    *sight = Sight {
        eye: at,
        place,
        outdoors: scene.file.kind.is_outdoors(),
        altitude,
        clip_from_world: projection * place.inverse(),
        visibility: (limit + VIEW_PER_METRE * altitude).min(40_000.0) * clarity,
        // In steps, since every tile is built again when it changes.
        sharpness: ((focal_length / TILE_TEXELS as f32 / tolerance * 4.0).round() / 4.0).clamp(1.25, 3.0),
        focal_length,
        waits: *patience == Patience::Complete,
    };
    let environment = &mut frame.environment;
    (environment.clip_from_world, environment.eye, environment.altitude) = (sight.clip_from_world, at, altitude);
    (environment.visibility, environment.haze) = (sight.visibility, haze);
}

/// How the stage differs from the last frame's.
#[derive(Resource, Default)]
pub struct Changes {
    pub new_scene: bool,
    pub buildings: bool,
    /// The ground that edited things left or came to. It is told a little late, so that a drag does not have the
    /// ground and the shadows drawn again in every frame.
    pub edited: Vec<Rect>,
    /// The part of that where trees, props, ways or barriers changed.
    pub furnished: Vec<Rect>,
}

/// What has yet to be told, with the frames since its first edit and since its last.
#[derive(Default)]
struct Untold {
    edited: Vec<Rect>,
    furnished: Vec<Rect>,
    age: u32,
    rest: u32,
}

fn notice_changes(
    scene: Res<ActiveScene>,
    patience: Res<Patience>,
    mut changes: ResMut<Changes>,
    mut untold: Local<Untold>,
    mut last: Local<Option<Campus>>,
) {
    const ENOUGH_REST: u32 = 3;
    const OLDEST: u32 = 16;
    *changes = Changes::default();
    if scene.is_changed() {
        let now = &scene.campus;
        let Some(before) = last.replace(now.clone()).filter(|before| Arc::ptr_eq(&before.terrain, &now.terrain)) else {
            (changes.new_scene, *untold) = (true, default());
            return;
        };
        let built = differences(&before.buildings, &now.buildings, Arc::ptr_eq);
        let furnished = [
            differences(&before.trees, &now.trees, PartialEq::eq),
            differences(&before.props, &now.props, PartialEq::eq),
            differences(&before.ways, &now.ways, PartialEq::eq),
            differences(&before.barriers, &now.barriers, PartialEq::eq),
        ];
        changes.buildings = !Arc::ptr_eq(&before.buildings, &now.buildings);
        untold.edited.extend(built.iter().chain(furnished.iter().flatten()));
        untold.furnished.extend(furnished.concat());
        untold.rest = 0;
    }
    if !untold.edited.is_empty() {
        (untold.age, untold.rest) = (untold.age + 1, untold.rest + 1);
        if untold.rest > ENOUGH_REST || untold.age > OLDEST || *patience == Patience::Complete {
            Untold { edited: changes.edited, furnished: changes.furnished, .. } = std::mem::take(&mut *untold);
        }
    }
}

/// The ground of each item that only one of the layers has. An edit leaves most items at their indices.
fn differences<T: Bounded>(before: &Layer<T>, now: &Layer<T>, same: impl Fn(&T, &T) -> bool) -> Vec<Rect> {
    if std::ptr::eq(before, now) {
        return Vec::new();
    }
    let mut rects = Vec::new();
    for (own, other) in [(before, now), (now, before)] {
        let displaced = own.iter().enumerate().filter(|&(i, item)| !other.get(i).is_some_and(|twin| same(item, twin)));
        let gone = displaced.filter(|(_, item)| item.rect() != Rect::EMPTY);
        let gone = gone.filter(|(_, item)| !other.within(item.rect()).any(|twin| same(item, twin)));
        rects.extend(gone.map(|(_, item)| item.rect()));
    }
    rects
}
