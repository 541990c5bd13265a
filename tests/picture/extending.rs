//! A material and a pass that the renderer has never heard of.

use std::sync::{Arc, LazyLock, OnceLock};

use bevy::{math::Affine3A, prelude::*};
use campus_roam::{
    geometry::{MeshData, Skin},
    render::{
        CustomDraw, DrawItem, DrawList, Material, MaterialDescriptor, RegisterMaterial, RenderContext, RenderSystems,
        ShadowCasting, overlay_pass, pipeline_descriptor, vertices,
    },
};

use super::*;

const NOON: &str = "2027-03-20T12:07Z";

static MAGENTA: LazyLock<Material> = LazyLock::new(|| {
    let shader = "
        @vertex fn vertex(@location(0) position: vec3<f32>) -> @builtin(position) vec4<f32> {
            return env.clip_from_world * vec4(position, 1.0);
        }
        @fragment fn fragment() -> @location(0) vec4<f32> { return vec4(1.0, 0.0, 1.0, 1.0); }";
    let shadow = Some(ShadowCasting { vertex_entry: "vertex", ..default() });
    Material::new(MaterialDescriptor { shadow, ..MaterialDescriptor::new(shader, vertices::LAYOUT) })
});

/// A cube 20 m wide, on the ground 40 m east of the tower.
fn cube_plugin(app: &mut App) {
    let queue = |context: Res<RenderContext>, mut list: ResMut<DrawList>, mut cube: Local<Option<DrawItem>>| {
        let upload = || {
            let (mut mesh, centre) = (MeshData::default(), Vec3::new(40.0, 10.0, 0.0));
            let place = Affine3A::from_scale_rotation_translation(Vec3::splat(20.0), Quat::IDENTITY, centre);
            mesh.cuboid(place, Skin::Plain.paint(default()));
            context.upload(&mesh, &MAGENTA).unwrap()
        };
        list.items.push(cube.get_or_insert_with(upload).clone());
    };
    app.register_material(&MAGENTA).add_systems(Update, queue.in_set(RenderSystems::Queue));
}

#[test]
fn a_plugins_own_material_is_drawn_hidden_and_casts_a_shadow() {
    let mut offscreen = open(tower_scene("").path(), NOON, Quality::Low).with(cube_plugin);
    assert_eq!(middle(&look(&mut offscreen, Vec3::new(40.0, 10.0, 60.0), 0.0, 0.0)), [255, 0, 255]);
    let behind_the_tower = look(&mut offscreen, Vec3::new(-60.0, 10.0, 0.0), 90.0, 0.0);
    assert_ne!(middle(&behind_the_tower), [255, 0, 255]);
    let overhead = Overhead::new(&mut offscreen);
    let [shaded, lit] = [40.0, -40.0].map(|x| overhead.brightness(Vec2::new(x, -22.0)));
    assert!(shaded < 0.8 * lit, "{shaded} in the cube's shadow, {lit} beside it");
}

/// Turns the finished picture into its negative.
struct Negative(RenderContext, OnceLock<wgpu::RenderPipeline>);

impl CustomDraw for Negative {
    fn after_main_pass(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let pipeline = self.1.get_or_init(|| {
            let module = self.0.shader_module(
                "@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4<f32> {
                    return vec4(f32(i & 1u) * 4.0 - 1.0, f32(i & 2u) * 2.0 - 1.0, 0.0, 1.0);
                }
                @fragment fn fragment() -> @location(0) vec4<f32> { return vec4(1.0); }",
            );
            let invert = wgpu::BlendComponent { src_factor: wgpu::BlendFactor::OneMinusDst, ..default() };
            let blend = Some(wgpu::BlendState { color: invert, alpha: invert });
            let targets = [Some(wgpu::ColorTargetState { blend, ..target.texture().format().into() })];
            self.0.gpu.device.create_render_pipeline(&pipeline_descriptor(&module, None, &[], &targets))
        });
        let mut pass = overlay_pass(encoder, target);
        pass.set_pipeline(pipeline);
        pass.draw(0..3, 0..1);
    }
}

#[test]
fn a_plugins_own_pass_changes_the_finished_picture() {
    let mut offscreen = open(tower_scene("").path(), NOON, Quality::Low);
    let plain = Overhead::new(&mut offscreen).0;
    let queue = |context: Res<RenderContext>, mut list: ResMut<DrawList>| {
        list.custom_draws.push(Arc::new(Negative(context.clone(), OnceLock::new())));
    };
    let mut offscreen =
        offscreen.with(move |app: &mut App| _ = app.add_systems(Update, queue.in_set(RenderSystems::Queue)));
    let mut negative = Overhead::new(&mut offscreen).0;
    image::imageops::invert(&mut negative);
    assert!(negative == plain);
}
