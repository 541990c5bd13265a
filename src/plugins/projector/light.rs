//! One projector's beam on the graphics device.

use std::{
    hash::BuildHasher,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use bevy::{math::Affine3A, prelude::*};
use bytemuck::{Pod, Zeroable, bytes_of};
use rustc_hash::FxBuildHasher;
use wgpu::{BindGroup, BindingResource, BufferUsages, CommandEncoder, RenderPass, TextureFormat, TextureView};

use super::{
    pipelines::{ProjectorPass, ProjectorPipelines},
    slide::Slide,
};
use crate::{
    campus::Pose,
    formats::scene::{ProjectionCorrections, Projector},
    io::scene::Scene,
    plugins::shared::SceneError,
    render::{CustomDraw, DEPTH_FORMAT, DrawItem, Quality, depth_pass, overlay_pass},
};

/// Metres from the lens at which the beam begins: just outside the projector's own body.
pub(super) const NEAR: f32 = 0.3;
/// Metres that it carries, fading over the last third.
pub(crate) const RANGE: f32 = 450.0;

/// Mirrors `Beam` in projector/light.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct BeamUniforms {
    clip_from_world: Mat4,
    lens: Vec3,
    brightness: f32,
    corrections: Vec4,
    lamp: Vec4,
}

/// Where a projector's light goes, and how bright it is.
#[derive(Clone, Copy)]
pub(crate) struct Beam {
    pub(crate) clip_from_world: Mat4,
    lens: Vec3,
    brightness: f32,
}

/// What a beam falls on, which decides how it is drawn.
#[derive(Clone, Copy)]
pub(crate) enum ProjectionMode {
    /// Its light is added to what is already drawn, and dimmed to this share.
    Outdoors(f32),
    /// It draws the room itself.
    Indoors { corrections: ProjectionCorrections, lamp: Vec3, light_alone: bool },
}

/// A projector's picture and depth map.
#[derive(Component)]
pub(crate) struct ProjectorLight {
    pipelines: ProjectorPipelines,
    slide: Slide,
    map: Arc<DepthMap>,
}

/// What is nearest to the lens.
struct DepthMap {
    view: TextureView,
    /// A fingerprint of the beam and the items that it was last drawn for.
    fingerprint: AtomicU64,
}

impl ProjectorLight {
    pub(crate) fn new(pipelines: &ProjectorPipelines) -> Self {
        let side = if pipelines.context.quality == Quality::High { 2048 } else { 1024 };
        let view = pipelines.context.gpu.target([side, side, 1], DEPTH_FORMAT, 1).create_view(&default());
        Self {
            pipelines: pipelines.clone(),
            slide: default(),
            map: Arc::new(DepthMap { view, fingerprint: default() }),
        }
    }

    /// Takes up the picture that `projector` now asks for. With `blocking`, a video stays at its first frame.
    pub(crate) fn load<At>(
        &mut self,
        projector: &Projector<At>,
        scene: &Scene,
        blocking: bool,
    ) -> Result<(), SceneError> {
        let outcome = self.slide.follow(projector, scene, &self.pipelines.context.gpu, blocking);
        outcome.map_err(|error| SceneError(format!("nothing is projected: {error:#}")))
    }

    /// The picture's width and height, a metre from the lens. It is fitted in the frame unstretched.
    pub(crate) fn spread<At>(&self, projector: &Projector<At>) -> Vec2 {
        let own = self.slide.picture.as_ref().map_or(1.0, |(_, aspect)| *aspect);
        let frame = projector.aspect.map_or(own, |aspect| aspect.ratio());
        Vec2::new(1.0, own.recip()) * (own / frame).min(1.0) / projector.throw_ratio
    }

    pub(crate) fn beam<At>(&self, projector: &Projector<At>, pose: Pose) -> Beam {
        let spread = self.spread(projector);
        let lens = Mat4::perspective_infinite_reverse_rh(2.0 * (spread.y / 2.0).atan(), spread.x / spread.y, NEAR);
        let place = Affine3A::from_rotation_translation(pose.rotation(), pose.eye);
        Beam { clip_from_world: lens * place.inverse(), lens: pose.eye, brightness: projector.brightness }
    }

    /// What lights the `receivers` this frame, wherever the `casters` let the beam through.
    pub(crate) fn custom_draw(
        &self,
        beam: Beam,
        mode: ProjectionMode,
        casters: Vec<DrawItem>,
        receivers: Vec<DrawItem>,
    ) -> Arc<dyn CustomDraw> {
        let Self { pipelines, slide, map } = self;
        let (ProjectionCorrections { behind, facing, occlusion }, gain, lamp) = match mode {
            // Brick and stone give back a third of the light, and a picture should still read on them.
            ProjectionMode::Outdoors(share) => (default(), 1.8 * share, Vec4::ZERO),
            ProjectionMode::Indoors { corrections, lamp, light_alone } => {
                (corrections, 1.15, lamp.extend(f32::from(!light_alone)))
            }
        };
        let uniforms = BeamUniforms {
            clip_from_world: beam.clip_from_world,
            lens: beam.lens,
            brightness: beam.brightness * gain,
            corrections: [behind, facing, occlusion, false].map(f32::from).into(),
            lamp,
        };
        let picture = slide.picture.as_ref().map_or(&pipelines.context.blank_texture, |(view, _)| view);
        let textures = [&map.view, picture].map(BindingResource::TextureView);
        let (casters, receivers) = (surfaces(casters), surfaces(receivers));
        let map_fingerprint =
            FxBuildHasher.hash_one((bytes_of(&beam.clip_from_world), DrawItem::fingerprint(&casters)));
        Arc::new(ProjectorDraw {
            groups: [pipelines.bind(uniforms), pipelines.context.gpu.bind(&pipelines.layouts[1], textures)],
            kind: if matches!(mode, ProjectionMode::Outdoors(_)) {
                ProjectorPass::Outdoors
            } else {
                ProjectorPass::Indoors
            },
            format: OnceLock::new(),
            pipelines: pipelines.clone(),
            map: map.clone(),
            map_fingerprint,
            fingerprint: FxBuildHasher.hash_one((
                map_fingerprint,
                bytes_of(&uniforms),
                picture,
                DrawItem::fingerprint(&receivers),
            )),
            casters,
            receivers,
        })
    }
}

/// Those that light can fall on.
fn surfaces(mut items: Vec<DrawItem>) -> Vec<DrawItem> {
    items.retain(|item| item.material.projection.is_some());
    items
}

impl ProjectorPipelines {
    fn bind(&self, uniforms: BeamUniforms) -> BindGroup {
        let buffer = self.context.gpu.buffer(&[uniforms], BufferUsages::UNIFORM);
        self.context.gpu.bind(&self.layouts[0], [buffer.as_entire_binding()])
    }

    /// Marks each channel of `mask` where one of the four matrices puts the `casters`.
    pub(crate) fn flatten(&self, mask: &TextureView, matrices: [Mat4; 4], casters: &[DrawItem]) {
        let (gpu, casters) = (&self.context.gpu, surfaces(casters.to_vec()));
        let mut encoder = gpu.device.create_command_encoder(&default());
        let mut pass = overlay_pass(&mut encoder, mask);
        for (clip_from_world, channel) in matrices.into_iter().zip(Vec4::AXES) {
            pass.set_bind_group(
                2,
                &self.bind(BeamUniforms { clip_from_world, corrections: channel, ..default() }),
                &[],
            );
            self.draw(&mut pass, ProjectorPass::PlanarShadow, &casters);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}

struct ProjectorDraw {
    pipelines: ProjectorPipelines,
    groups: [BindGroup; 2],
    kind: fn(TextureFormat) -> ProjectorPass,
    format: OnceLock<TextureFormat>,
    map: Arc<DepthMap>,
    /// Of what the map should hold, and of everything.
    map_fingerprint: u64,
    fingerprint: u64,
    casters: Vec<DrawItem>,
    receivers: Vec<DrawItem>,
}

impl CustomDraw for ProjectorDraw {
    fn before_main_pass(&self, encoder: &mut CommandEncoder, format: TextureFormat) {
        self.format.get_or_init(|| format);
        if self.map.fingerprint.swap(self.map_fingerprint, Ordering::Relaxed) == self.map_fingerprint {
            return;
        }
        let mut pass = depth_pass(encoder, &self.map.view);
        pass.set_bind_group(2, &self.groups[0], &[]);
        self.pipelines.draw(&mut pass, ProjectorPass::DepthMap, &self.casters);
    }

    fn in_main_pass(&self, pass: &mut RenderPass) {
        let Some(&format) = self.format.get() else { return };
        pass.set_bind_group(2, &self.groups[0], &[]);
        pass.set_bind_group(3, &self.groups[1], &[]);
        self.pipelines.draw(pass, (self.kind)(format), &self.receivers);
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(self.fingerprint)
    }
}
