//! The sky: a computed one with sun, clouds and stars, or a picture that the scene gives.

use std::sync::LazyLock;

use anyhow::Result;
use bevy::{math::Affine3A, prelude::*};
use image::RgbaImage;

use crate::{
    formats::style::Colour,
    geometry::{MeshData, Skin, daylight::linear, panorama},
    io::scene::Scene,
    plugins::{
        lighting::SkyColours,
        shared::{ActiveScene, Backdrop, Notice, SceneOpened, SceneScoped},
    },
    render::{
        DrawItem, DrawList, Material, MaterialDescriptor, RenderContext, RenderSystems, SortLayer, vertices, with_flags,
    },
};

/// How far down a panorama, in percent, the colours of its zenith and its horizon are taken.
const ZENITH_ROW: u32 = 8;
const HORIZON_ROW: u32 = 49;

static COMPUTED: LazyLock<Material> = LazyLock::new(|| material(false));
static PANORAMA: LazyLock<Material> = LazyLock::new(|| material(true));

/// Draws the sky behind everything else.
pub struct SkyboxPlugin;

impl Plugin for SkyboxPlugin {
    fn build(&self, app: &mut App) {
        let spawn = (spawn_scene_sky.run_if(on_message::<SceneOpened>), follow_backdrop).chain();
        app.add_systems(Update, (spawn.in_set(RenderSystems::Prepare), queue_sky.in_set(RenderSystems::Queue)));
    }
}

#[derive(Component)]
#[require(SceneScoped)]
struct Skybox(Option<DrawItem>);

fn material(panorama: bool) -> Material {
    let shader = with_flags(include_str!("../../assets/shaders/sky.wgsl"), &[("PANORAMA", panorama)]);
    Material::new(MaterialDescriptor {
        layer: SortLayer::SKY,
        primitive: default(),
        depth_write: false,
        ..MaterialDescriptor::new(shader, vertices::LAYOUT)
    })
}

fn spawn_scene_sky(
    mut commands: Commands,
    scene: Res<ActiveScene>,
    context: Res<RenderContext>,
    mut notices: MessageWriter<Notice>,
) {
    let picture = scene_panorama(&scene).unwrap_or_else(|error| {
        notices.write(Notice::failure("Could not show the scene's sky", &error));
        None
    });
    match picture {
        Some(picture) => _ = commands.spawn(panorama_sky(&context, picture, Quat::IDENTITY)),
        None if scene.file.kind.is_outdoors() => {
            _ = commands.spawn(Skybox(context.upload(&cube(default()), &COMPUTED)))
        }
        None => {}
    }
}

fn follow_backdrop(
    mut commands: Commands,
    context: Res<RenderContext>,
    backdrop: Single<&Backdrop, Changed<Backdrop>>,
    skies: Query<Entity, With<Skybox>>,
) {
    skies.iter().for_each(|sky| commands.entity(sky).despawn());
    commands.spawn(panorama_sky(&context, backdrop.picture.clone(), backdrop.turn));
}

fn queue_sky(sky: Single<&Skybox>, mut list: ResMut<DrawList>) {
    list.items.extend(sky.0.clone());
}

fn panorama_sky(context: &RenderContext, picture: RgbaImage, turn: Quat) -> (Skybox, SkyColours) {
    let [zenith, horizon] = [ZENITH_ROW, HORIZON_ROW].map(|percent| {
        let row = (0..picture.width()).map(|x| picture.get_pixel(x, picture.height() * percent / 100).0);
        row.map(|[r, g, b, _]| linear(Colour([r, g, b]))).sum::<Vec3>() / picture.width() as f32
    });
    (Skybox(context.upload_textured(&cube(turn), &PANORAMA, picture)), SkyColours { zenith, horizon })
}

/// Each corner has the direction that it shows as its normal.
fn cube(turn: Quat) -> MeshData {
    let mut cube = MeshData::default();
    cube.cuboid(Affine3A::IDENTITY, Skin::Plain.paint(default()));
    for corner in &mut cube.vertices {
        (corner.normal, corner.position) = (corner.position, turn * corner.position);
    }
    cube
}

/// The sky that the scene file gives in place of the computed one.
fn scene_panorama(scene: &Scene) -> Result<Option<RgbaImage>> {
    let sky = &scene.file.sky;
    if let Some(images) = &sky.images {
        let names = [&images.north, &images.east, &images.south, &images.west, &images.up, &images.down];
        let faces = names.iter().map(|name| scene.picture(name)).collect::<Result<Vec<_>>>()?;
        let side = faces[0].width().clamp(64, 1024);
        return Ok(Some(panorama::from_faces(&faces, 1.0, [4 * side, 2 * side])));
    }
    let bands = (!sky.colours.is_empty()).then(|| panorama::from_colours(&sky.colours));
    Ok(sky.panorama.as_ref().map(|name| scene.picture(name)).transpose()?.or(bands))
}
