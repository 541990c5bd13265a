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
    shaders::{Shaders, Task},
    slide::Slide,
};
use crate::{
    campus::Pose,
    formats::{
        model::Topology,
        scene::{ProjectionCorrections, Projector},
    },
    io::scene::Scene,
    plugins::{
        picture::{DEPTH_FORMAT, Material, Painting, Piece, depth_pass, pass_over},
        shared::{Quality, SceneError},
    },
};

/// Metres from the lens at which the beam begins: just outside the projector's own body.
pub(super) const NEAR: f32 = 0.3;
/// Metres that it carries, fading over the last third.
pub const RANGE: f32 = 450.0;

/// Mirrors `Beam` in projector/light.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Values {
    clip_from_world: Mat4,
    lens: Vec3,
    brightness: f32,
    corrections: Vec4,
    lamp: Vec4,
}

#[derive(Clone, Copy)]
pub struct Beam {
    pub clip_from_world: Mat4,
    lens: Vec3,
    brightness: f32,
}

#[derive(Clone, Copy)]
pub enum Setting {
    /// Its light is added to what is already drawn, and dimmed to this share.
    Outdoors(f32),
    /// It draws the room itself.
    Indoors { corrections: ProjectionCorrections, lamp: Vec3, light_alone: bool },
}

#[derive(Component)]
pub struct Lantern {
    shaders: Shaders,
    slide: Slide,
    map: Arc<DepthMap>,
}

/// What is nearest to the lens.
struct DepthMap {
    view: TextureView,
    /// A fingerprint of the beam and the pieces that it was last drawn for.
    holds: AtomicU64,
}

impl Lantern {
    pub fn new(shaders: &Shaders) -> Self {
        let side = if shaders.materials.quality == Quality::High { 2048 } else { 1024 };
        let view = shaders.materials.gpu.target([side, side, 1], DEPTH_FORMAT, 1).create_view(&default());
        Self { shaders: shaders.clone(), slide: default(), map: Arc::new(DepthMap { view, holds: default() }) }
    }

    /// Takes up the picture that `projector` now asks for. With `waits`, a video stays at its first frame.
    pub fn load<At>(&mut self, projector: &Projector<At>, scene: &Scene, waits: bool) -> Result<(), SceneError> {
        let outcome = self.slide.follow(projector, scene, &self.shaders.materials.gpu, waits);
        outcome.map_err(|error| SceneError(format!("nothing is projected: {error:#}")))
    }

    /// The picture's width and height, a metre from the lens. It is fitted in the frame unstretched.
    pub fn spread<At>(&self, projector: &Projector<At>) -> Vec2 {
        let own = self.slide.picture.as_ref().map_or(1.0, |(_, aspect)| *aspect);
        let frame = projector.aspect.map_or(own, |aspect| aspect.ratio());
        Vec2::new(1.0, own.recip()) * (own / frame).min(1.0) / projector.throw_ratio
    }

    pub fn beam<At>(&self, projector: &Projector<At>, pose: Pose) -> Beam {
        let spread = self.spread(projector);
        let lens = Mat4::perspective_infinite_reverse_rh(2.0 * (spread.y / 2.0).atan(), spread.x / spread.y, NEAR);
        let place = Affine3A::from_rotation_translation(pose.rotation(), pose.eye);
        Beam { clip_from_world: lens * place.inverse(), lens: pose.eye, brightness: projector.brightness }
    }

    /// What lights the `receivers` this frame, wherever the `casters` let the beam through.
    pub fn shine(&self, beam: Beam, setting: Setting, casters: Vec<Piece>, receivers: Vec<Piece>) -> Arc<dyn Painting> {
        let Self { shaders, slide, map } = self;
        let (ProjectionCorrections { behind, facing, occlusion }, gain, lamp) = match setting {
            // Brick and stone give back a third of the light, and a picture should still read on them.
            Setting::Outdoors(share) => (default(), 1.8 * share, Vec4::ZERO),
            Setting::Indoors { corrections, lamp, light_alone } => {
                (corrections, 1.15, lamp.extend(f32::from(!light_alone)))
            }
        };
        let values = Values {
            clip_from_world: beam.clip_from_world,
            lens: beam.lens,
            brightness: beam.brightness * gain,
            corrections: [behind, facing, occlusion, false].map(f32::from).into(),
            lamp,
        };
        let picture = slide.picture.as_ref().map_or(&shaders.materials.clear, |(view, _)| view);
        let textures = [&map.view, picture].map(BindingResource::TextureView);
        let (casters, receivers) = (surfaces(casters), surfaces(receivers));
        let blocking = FxBuildHasher.hash_one((bytes_of(&beam.clip_from_world), Piece::fingerprint(&casters)));
        Arc::new(Shining {
            groups: [shaders.bind(values), shaders.materials.gpu.bind(&shaders.layouts[1], textures)],
            task: if matches!(setting, Setting::Outdoors(_)) { Task::Outdoors } else { Task::Indoors },
            format: OnceLock::new(),
            shaders: shaders.clone(),
            map: map.clone(),
            blocking,
            fingerprint: FxBuildHasher.hash_one((blocking, bytes_of(&values), picture, Piece::fingerprint(&receivers))),
            casters,
            receivers,
        })
    }
}

/// Those that light can fall on.
fn surfaces(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.retain(|piece| {
        let filled = piece.instance.as_ref().is_none_or(|instance| instance.finish.topology == Topology::Triangles);
        filled && !piece.material.is_sky() && piece.material != Material::Halo
    });
    pieces
}

impl Shaders {
    fn bind(&self, values: Values) -> BindGroup {
        let buffer = self.materials.gpu.buffer(&[values], BufferUsages::UNIFORM);
        self.materials.gpu.bind(&self.layouts[0], [buffer.as_entire_binding()])
    }

    /// Marks each channel of `mask` where one of the four matrices puts the `casters`.
    pub fn flatten(&self, mask: &TextureView, matrices: [Mat4; 4], casters: &[Piece]) {
        let (gpu, casters) = (&self.materials.gpu, surfaces(casters.to_vec()));
        let mut encoder = gpu.device.create_command_encoder(&default());
        let mut pass = pass_over(&mut encoder, mask);
        for (clip_from_world, channel) in matrices.into_iter().zip(Vec4::AXES) {
            pass.set_bind_group(2, &self.bind(Values { clip_from_world, corrections: channel, ..default() }), &[]);
            self.draw(&mut pass, Task::Flattened, &casters);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}

struct Shining {
    shaders: Shaders,
    groups: [BindGroup; 2],
    task: fn(TextureFormat) -> Task,
    format: OnceLock<TextureFormat>,
    map: Arc<DepthMap>,
    /// Of what the map should hold, and of everything.
    blocking: u64,
    fingerprint: u64,
    casters: Vec<Piece>,
    receivers: Vec<Piece>,
}

impl Painting for Shining {
    fn prepare(&self, encoder: &mut CommandEncoder, format: TextureFormat) {
        self.format.get_or_init(|| format);
        if self.map.holds.swap(self.blocking, Ordering::Relaxed) == self.blocking {
            return;
        }
        let mut pass = depth_pass(encoder, &self.map.view);
        pass.set_bind_group(2, &self.groups[0], &[]);
        self.shaders.draw(&mut pass, Task::Blocking, &self.casters);
    }

    fn paint(&self, pass: &mut RenderPass) {
        let Some(&format) = self.format.get() else { return };
        pass.set_bind_group(2, &self.groups[0], &[]);
        pass.set_bind_group(3, &self.groups[1], &[]);
        self.shaders.draw(pass, (self.task)(format), &self.receivers);
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(self.fingerprint)
    }
}
