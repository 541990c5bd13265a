//! Subdivision and smooth shading, worked out off the frame loop.

use std::sync::Arc;

use anyhow::Result;
use bevy::prelude::*;
use rayon::prelude::*;

use crate::{
    formats::model::{Mesh, Model},
    geometry::subdivision,
    plugins::shared::{Job, ModelInstance},
};

type Meshes = Vec<Arc<Mesh>>;

/// How far the model's meshes are subdivided and smoothed, with the work in hand.
#[derive(Component)]
pub struct Subdivision {
    /// How many times the model should be subdivided.
    pub level: usize,
    pub shading: Shading,
    /// Why the last level was refused.
    pub(crate) refusal: Option<String>,
    /// Each level so far, which is what makes undoing instant.
    levels: Vec<Meshes>,
    /// The level that is shown, and whether it is smoothed.
    shown: (usize, bool),
    job: Job<Result<MeshResult>>,
}

/// Which normals light the model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shading {
    #[default]
    AsModelled,
    Flat,
    Smooth,
}

enum MeshResult {
    Subdivided(Meshes),
    /// With its level.
    Smoothed(usize, Meshes),
}

impl Subdivision {
    pub(crate) fn new(model: &Model) -> Self {
        let levels = vec![model.meshes.clone()];
        Self { level: 0, shading: default(), refusal: None, levels, shown: (0, false), job: default() }
    }

    pub fn is_busy(&self) -> bool {
        self.shown != (self.level, self.shading == Shading::Smooth)
    }
}

pub(crate) fn reshape(viewer: Single<(&mut ModelInstance, &mut Subdivision)>) {
    let (mut shown, reshaping) = viewer.into_inner();
    let own = reshaping.into_inner();
    match own.job.finished() {
        None => {}
        Some(Ok(MeshResult::Subdivided(meshes))) => own.levels.push(meshes),
        Some(Ok(MeshResult::Smoothed(level, meshes))) => (shown.model.meshes, own.shown) = (meshes, (level, true)),
        Some(Err(error)) => {
            (own.level, own.refusal) = (own.level.min(own.levels.len() - 1), Some(format!("{error:#}")))
        }
    }
    if shown.style.flat != (own.shading == Shading::Flat) {
        shown.style.flat ^= true;
    }
    if own.job.is_running() {
        return;
    }
    let level = own.level;
    own.levels.truncate(level + 1);
    if !own.is_busy() {
        return;
    }
    let meshes = own.levels[own.levels.len() - 1].clone();
    if own.levels.len() <= level {
        let model = Model { meshes, ..shown.model.clone() };
        own.job = Job::start(move || Ok(MeshResult::Subdivided(subdivision::subdivide(&model)?.meshes)));
    } else if own.shading == Shading::Smooth {
        let smooth = |mesh: &Arc<Mesh>| Arc::new(subdivision::smoothed(mesh));
        own.job = Job::start(move || Ok(MeshResult::Smoothed(level, meshes.par_iter().map(smooth).collect())));
    } else {
        (shown.model.meshes, own.shown) = (meshes, (level, false));
    }
}
