//! Opening and saving scenes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use jiff::{Zoned, tz::TimeZone};

use crate::{
    campus::Campus,
    formats::{raster::Drape, scene::SceneFile},
};

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A scene folder, its `scene.toml`, a map file or the name of a built-in scene.
    pub path: PathBuf,
    pub dem: Vec<PathBuf>,
    pub plan: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub file: SceneFile,
    /// With the plan in force applied.
    pub campus: Campus,
    pub time_zone: TimeZone,
    pub drape: Option<Arc<Drape>>,
}

/// `progress` hears each stage by name as it begins, with the share of the work already done.
pub fn load(_request: &Request, _progress: &(dyn Fn(&str, f32) + Sync)) -> Result<Scene> {
    todo!()
}

impl Scene {
    /// None for a built-in scene or a bare map.
    pub fn folder(&self) -> Option<&Path> {
        todo!()
    }

    /// A picture that the scene file names.
    pub fn picture(&self, _name: &str) -> Result<image::RgbaImage> {
        todo!()
    }

    /// The time `text` in the scene's zone; without it the scene's own time, else a summer afternoon.
    pub fn time(&self, _text: Option<&str>) -> Result<Zoned> {
        todo!()
    }

    /// Writes `campus.plan` and `file.tours` to the scene's folder, where they differ from what is there.
    pub fn save(&mut self) -> Result<()> {
        todo!()
    }

    /// Makes a new self-contained scene folder, which this scene then lives in.
    pub fn save_as(&mut self, _folder: &Path) -> Result<()> {
        todo!()
    }
}
