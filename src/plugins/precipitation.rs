//! Falling rain and snow.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use bytemuck::cast_slice;

use crate::{
    campus::{ground, seed},
    formats::style::Weather,
    plugins::shared::{ActiveScene, UserSettings},
    render::{
        DrawItem, DrawList, GpuMesh, Material, MaterialDescriptor, RenderContext, RenderFrame, RenderSystems,
        SortLayer, View, vertices, with_flags,
    },
};

const DROPS: u32 = 7000;
/// The shader puts the drops round the eye, so their bounds must hold wherever that can be.
const EVERYWHERE: f32 = 1e6;

static RAIN: LazyLock<Material> = LazyLock::new(|| material(false));
static SNOW: LazyLock<Material> = LazyLock::new(|| material(true));

/// Draws rain and snow as they fall, except for a visitor who wants reduced motion.
pub struct PrecipitationPlugin;

impl Plugin for PrecipitationPlugin {
    fn build(&self, app: &mut App) {
        let keep_falling = keep_falling.after(RenderSystems::Cull).in_set(RenderSystems::All);
        app.add_systems(Update, (queue_drops.in_set(RenderSystems::Queue), keep_falling));
    }
}

/// A drop's place in the unit cube, and one of its corners.
type DropVertex = [f32; 5];

fn material(snowing: bool) -> Material {
    const LAYOUT: wgpu::VertexBufferLayout =
        vertices::layout::<DropVertex>(&wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2]);
    let shader = with_flags(include_str!("../../assets/shaders/precipitation.wgsl"), &[("SNOWING", snowing)]);
    Material::new(MaterialDescriptor {
        layer: SortLayer::TRANSPARENT,
        primitive: default(),
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        depth_write: false,
        ..MaterialDescriptor::new(shader, LAYOUT)
    })
}

/// The material of what is seen to fall.
fn falling(scene: &ActiveScene, settings: &UserSettings, view: &View) -> Option<&'static Material> {
    let material = match scene.file.sky.weather {
        Weather::Rain => &RAIN,
        Weather::Snow => &SNOW,
        _ => return None,
    };
    let is_underground = view.eye.y < ground::floor_height(&scene.campus, view.eye.xz());
    (view.outdoors && !settings.reduced_motion && !is_underground).then(|| &**material)
}

fn queue_drops(
    scene: Res<ActiveScene>,
    settings: Res<UserSettings>,
    view: Res<View>,
    context: Res<RenderContext>,
    mut list: ResMut<DrawList>,
    mut mesh: Local<Option<Arc<GpuMesh>>>,
) {
    let Some(material) = falling(&scene, &settings, &view) else { return };
    if mesh.is_none() {
        *mesh = drops(&context).map(Arc::new);
    }
    list.items.extend(mesh.clone().map(|mesh| DrawItem::new(material, mesh)));
}

/// Drops that stood still would be noticed, as a flag would.
fn keep_falling(
    scene: Option<Res<ActiveScene>>,
    settings: Res<UserSettings>,
    view: Res<View>,
    mut frame: ResMut<RenderFrame>,
) {
    frame.has_animation_nearby |= scene.is_some_and(|scene| falling(&scene, &settings, &view).is_some());
}

fn drops(context: &RenderContext) -> Option<GpuMesh> {
    let corners = |drop: u32| {
        let [x, y, z] = [0, 1, 2].map(|axis| seed::unit(drop, axis));
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[u, v]| [x, y, z, u, v])
    };
    let vertices: Vec<DropVertex> = (0..DROPS).flat_map(corners).collect();
    let indices: Vec<u32> = (0..DROPS).flat_map(|drop| [0, 1, 2, 0, 2, 3].map(|i| 4 * drop + i)).collect();
    context.gpu.mesh(cast_slice(&vertices), &indices, |_| [-EVERYWHERE, EVERYWHERE].map(Vec3::splat))
}
