//! The list of what to draw this frame.

use std::{
    hash::{BuildHasher, Hasher},
    ops::Range,
    sync::Arc,
};

use bevy::{
    camera::primitives::Aabb,
    math::primitives::{HalfSpace, ViewFrustum},
    prelude::*,
};
use bytemuck::{Pod, Zeroable};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::{
    PictureSystems,
    gpu::{CLUSTER, GpuMesh},
    horizon::Horizon,
    materials::{Material, Materials},
    models::{Instance, Studio},
    pass::Painting,
    sight::{Changes, Sight},
};

/// Metres within which a flag or a fountain that stood still would be noticed.
const NOTICED: f32 = 50.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Frame>().init_resource::<Listed>().add_systems(
        Update,
        (clear_list.in_set(PictureSystems::Begin), keep_what_the_eye_sees.in_set(PictureSystems::Finish)),
    );
}

/// Mirrors `Environment` in lighting.wgsl. A number follows each vector, as the layout of uniforms demands.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Environment {
    pub clip_from_world: Mat4,
    pub shadow_from_world: Mat4,
    pub shadow_offsets: Vec4,
    pub eye: Vec3,
    pub altitude: f32,
    pub light: Vec3,
    pub seconds: f32,
    pub sun: Vec3,
    pub visibility: f32,
    pub direct: Vec3,
    pub night: f32,
    pub from_sky: Vec3,
    pub haze: f32,
    pub from_ground: Vec3,
    pub shadow_texel: f32,
    pub zenith: Vec3,
    pub cover: f32,
    pub horizon: Vec3,
    pub stars: f32,
    pub glow: Vec3,
    pub unused: f32,
    pub cloud_light: Vec3,
    pub disc: f32,
    pub cloud_shade: Vec3,
    pub shadow_step: f32,
    pub drape: Vec4,
    pub lens: super::OwnLens,
    pub studio: Studio,
}

#[derive(Clone)]
pub struct Piece {
    pub material: Material,
    pub mesh: Arc<GpuMesh>,
    pub pictures: Option<wgpu::BindGroup>,
    pub indices: Range<u32>,
    /// The middle of what those draw.
    pub centre: Vec3,
    /// 1 under the pointer, 2 when selected.
    pub highlight: u32,
    /// False for what moves too often for shadow maps that are kept from frame to frame.
    pub casts: bool,
    /// For a part of a model: where it stands and how it looks.
    pub instance: Option<Arc<Instance>>,
}

impl Piece {
    pub fn new(material: Material, mesh: GpuMesh, pictures: Option<wgpu::BindGroup>) -> Self {
        let (indices, casts) = (0..mesh.index_count, material.casts_shadows());
        Self {
            material,
            centre: mesh.bounds.center.into(),
            mesh: Arc::new(mesh),
            pictures,
            indices,
            highlight: 0,
            casts,
            instance: None,
        }
    }

    /// The same for the same pieces, in any order.
    pub fn fingerprint(pieces: &[Self]) -> u64 {
        let each = pieces.iter().map(|Self { mesh, instance, indices, highlight, .. }| {
            FxBuildHasher.hash_one((Arc::as_ptr(mesh), instance.as_ref().map(Arc::as_ptr), indices, highlight))
        });
        // Squared, or two changes could cancel.
        each.fold(0, |sum, own| sum.wrapping_add(own.wrapping_mul(own | 1)))
    }

    /// A box round what these bounds of its mesh become in the world.
    fn placed(&self, bounds: &Aabb) -> Aabb {
        self.instance.as_ref().map_or(*bounds, |instance| Aabb {
            center: instance.place.transform_point3a(bounds.center),
            half_extents: instance.place.matrix3.abs() * bounds.half_extents,
        })
    }

    /// From `point` to the nearest that its mesh may be.
    pub(super) fn distance(&self, point: Vec3) -> f32 {
        let bounds = self.placed(&self.mesh.bounds);
        ((Vec3A::from(point) - bounds.center).abs() - bounds.half_extents).max(Vec3A::ZERO).length()
    }

    /// Whether what lies behind it must be drawn first.
    pub fn is_see_through(&self) -> bool {
        self.material == Material::Halo || self.instance.as_ref().is_some_and(|instance| instance.finish.blended)
    }
}

/// Everything within the visibility limit, in front of the eye or not.
#[derive(Resource, Default)]
pub struct Listed {
    pub pieces: Vec<Piece>,
    /// Whether some tile is still being built.
    pub unfinished: bool,
    pub paintings: Vec<Arc<dyn Painting>>,
}

impl Listed {
    /// An empty triangle in each material but the sky, which is always in view. Some drivers compile a shader only when
    /// it first draws, which would otherwise be in the middle of a walk.
    fn rehearsal(&self, materials: &Materials) -> Vec<Piece> {
        let Some(empty) = materials.gpu.mesh(&[0; 64], &[0; 3], |_| [Vec3::ZERO; 2]) else { return Vec::new() };
        let blank = Piece::new(Material::Model, empty, None);
        let finishes: FxHashMap<_, _> =
            self.pieces.iter().filter_map(|piece| Some((piece.instance.as_ref()?.finish, piece))).collect();
        let of_models =
            finishes.into_values().map(|piece| Piece { mesh: blank.mesh.clone(), indices: 0..3, ..piece.clone() });
        let unseen = Material::ALL.into_iter().filter(|material| !material.is_sky());
        unseen.map(|material| Piece { material, ..blank.clone() }).chain(of_models).collect()
    }

    /// The stretches of the pieces that lie in a view and are not `hidden`.
    pub fn seen(&self, clip_from_world: Mat4, hidden: impl Fn(&Aabb) -> bool) -> Vec<Piece> {
        let in_view = in_view(clip_from_world);
        let seen = |bounds: &Aabb| in_view(bounds) && !hidden(bounds);
        let mut stretches: Vec<Piece> = Vec::new();
        for piece in &self.pieces {
            if piece.material.is_sky() {
                stretches.push(piece.clone());
            } else if seen(&piece.placed(&piece.mesh.bounds)) {
                let (first, length) = (stretches.len(), 3 * CLUSTER as u32);
                let clusters = piece.indices.start / length..piece.indices.end.div_ceil(length);
                let clusters = clusters.map(|i| (i, piece.placed(&piece.mesh.clusters[i as usize])));
                for (i, bounds) in clusters.filter(|(_, bounds)| seen(bounds)) {
                    let indices = (i * length).max(piece.indices.start)..((i + 1) * length).min(piece.indices.end);
                    let centre = bounds.center.into();
                    // Leaves lie many deep, so near ones are worth drawing in order.
                    let apart = piece.material == Material::Leaves && piece.mesh.bounds.half_extents.x < 30.0;
                    match stretches[first..].last_mut().filter(|_| !apart) {
                        Some(last) if last.indices.end == indices.start => last.indices.end = indices.end,
                        _ => stretches.push(Piece { indices, centre, ..piece.clone() }),
                    }
                }
            }
        }
        stretches
    }
}

/// A test of whether a box may lie in a view.
pub(super) fn in_view(clip_from_world: Mat4) -> impl Fn(&Aabb) -> bool {
    let planes = ViewFrustum::from_clip_from_world(&clip_from_world).half_spaces;
    move |bounds| {
        let reaches = |plane: &HalfSpace| {
            plane.normal().dot(bounds.center) + plane.normal().abs().dot(bounds.half_extents) + plane.d() > 0.0
        };
        planes[..=ViewFrustum::NEAR_PLANE_IDX].iter().all(reaches)
    }
}

/// A shadow map that has to be drawn again.
pub struct ShadowPass {
    pub cascade: usize,
    pub clip_from_world: Mat4,
    pub pieces: Vec<Piece>,
}

#[derive(Resource, Default)]
pub struct Frame {
    pub(super) environment: Environment,
    pub(super) pieces: Vec<Piece>,
    pub(super) paintings: Vec<Arc<dyn Painting>>,
    /// These wait here until a frame is really drawn, which it is not while the window is hidden.
    pub(super) shadow_passes: Vec<ShadowPass>,
    /// Whether a flag or a fountain is near, and in view.
    pub stirs: bool,
    /// While this is set the clouds and the water stand still, so that they do not jump when drawing goes on.
    pub is_frozen: bool,
}

impl Frame {
    /// The same for two frames in a row that differ only in their clouds, water and flags. None if it is sure to move.
    pub fn fingerprint(&self) -> Option<u64> {
        let mut hasher = FxHasher::default();
        hasher.write(bytemuck::bytes_of(&Environment { seconds: 0.0, ..self.environment }));
        hasher.write_u64(Piece::fingerprint(&self.pieces));
        for painting in &self.paintings {
            hasher.write_u64(painting.fingerprint()?);
        }
        self.shadow_passes.is_empty().then(|| hasher.finish())
    }

    pub fn triangles(&self) -> usize {
        self.pieces.iter().map(|piece| piece.indices.len() / 3).sum()
    }

    /// From 0 by day to 1 at night.
    pub fn night(&self) -> f32 {
        self.environment.night
    }
}

fn clear_list(mut listed: ResMut<Listed>, mut frame: ResMut<Frame>) {
    // Or the last scene would be kept while the next one's tiles are built.
    frame.pieces.clear();
    listed.pieces.clear();
    listed.paintings.clear();
    listed.unfinished = false;
}

fn keep_what_the_eye_sees(
    changes: Res<Changes>,
    materials: Res<Materials>,
    listed: Res<Listed>,
    sight: Res<Sight>,
    horizon: Res<Horizon>,
    mut frame: ResMut<Frame>,
) {
    frame.pieces = listed.seen(sight.clip_from_world, |bounds| horizon.hides(bounds));
    let is_noticed = |&point: &Vec3| {
        let clip = sight.clip_from_world * point.extend(1.0);
        let hidden = || horizon.hides(&Aabb::from_min_max(point, point));
        point.distance(sight.eye) < NOTICED && clip.xy().abs().max_element() < clip.w * 1.1 && !hidden()
    };
    frame.stirs = frame.pieces.iter().any(|piece| piece.mesh.stirring.iter().any(is_noticed));
    // In a browser, the first frame is worth more than a pause at the first sight of water.
    if changes.new_scene && sight.outdoors && !sight.waits && !cfg!(target_family = "wasm") {
        frame.pieces.extend(listed.rehearsal(&materials));
    }
    frame.paintings.clone_from(&listed.paintings);
    if frame.environment.night == 0.0 {
        frame.pieces.retain(|piece| piece.material != Material::Halo);
    }
    // Near things first, so that what they hide is never shaded; the ground hides little, and the sky nothing.
    // Little stands before the outland, and a software driver can shade it while it places the rest.
    frame.pieces.sort_by_cached_key(|piece| {
        let centre = piece.centre;
        let (distance, see_through) = (centre.distance(sight.eye).to_bits(), piece.is_see_through());
        let order = (if see_through { !distance } else { distance }, centre.to_array().map(f32::to_bits));
        let material = piece.material;
        let layer = (see_through, material != Material::Outland, material.is_sky(), material.is_ground());
        (layer, order, piece.indices.start)
    });
}
