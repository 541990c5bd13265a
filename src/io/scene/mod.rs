//! Opening and saving scenes.

mod artwork;
mod confinement;
mod copy;
mod correcting;
mod load;
mod maps;
mod models;
mod orphans;
mod photos;
mod plans;
mod published;
mod refresh;
mod save;
mod source;
mod storage;
#[cfg(not(target_family = "wasm"))]
mod surveying;
mod unsaved;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
pub use artwork::Artwork;
pub(crate) use copy::{check_vacant, save_unmapped};
pub(crate) use correcting::Corrections;
use jiff::{ZonedDateTime, tz::TimeZone};
pub use published::FetchedFiles;
pub(crate) use refresh::{MapRefresh, Replacement};
pub(crate) use source::BareMap;
pub use storage::{SurveyFiles, built_in_names};
pub use unsaved::{RecoveredWork, RecoveryJournal};

use self::storage::{SceneRoot, SceneStorage};
use crate::{
    campus::Campus,
    campus::Season,
    formats::style::Weather,
    formats::{
        language::Languages,
        plan::Plan,
        raster::Drape,
        scene::{SceneFile, time},
        table::Correction,
    },
};

/// Hears each stage by name as it begins, with the share of the work already done.
pub type Progress<'a> = &'a (dyn Fn(&str, f32) + Sync);

/// Which scene to open, with any other elevation, survey or plan.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OpenRequest {
    /// A scene folder, its `scene.toml`, a map or model file, or the name of a built-in scene.
    pub path: PathBuf,
    pub dem: Vec<PathBuf>,
    pub survey: SurveyFiles,
    pub plan: Option<String>,
}

/// An open scene: its file, its campus, and where both are saved.
#[derive(Clone, Debug)]
pub struct Scene {
    pub file: SceneFile,
    /// With the plan in force applied.
    pub campus: Campus,
    pub time_zone: TimeZone,
    pub drape: Option<Arc<Drape>>,
    pub artwork: Arc<Artwork>,
    pub languages: Languages,
    /// The plan that was applied, and that edits are saved to.
    pub plan_name: String,
    pub corrections: Arc<[Correction]>,
    /// The file of those, as it has been edited; empty if there is none.
    table: Arc<[u8]>,
    storage: SceneStorage,
    stored: Arc<SavedFiles>,
}

/// The files that saving changes, as they were last read or written.
#[derive(Clone, Debug)]
struct SavedFiles {
    scene_name: String,
    scene_bytes: Vec<u8>,
    scene: SceneFile,
    /// None while the plan has no file.
    plan_bytes: Option<Vec<u8>>,
    plan: Plan,
    /// The table of corrections; empty if there is none.
    table: Arc<[u8]>,
}

pub fn load(request: &OpenRequest, progress: Progress) -> Result<Scene> {
    let mut source = source::find(&request.path)?.with_elevation(&request.dem);
    source.storage.surveys = request.survey.clone();
    let scene = load::scene(source, request.plan.as_deref(), progress);
    #[cfg(not(target_family = "wasm"))]
    if scene.as_ref().is_err_and(|error| surveying::opens_alone(&request.survey, error)) {
        return load_bare_map(&BareMap { survey: request.survey.clone(), ..BareMap::default() }, progress);
    }
    scene
}

/// Opens maps and elevation that have no scene folder yet; [`Scene::save_as`] gives them one.
pub(crate) fn load_bare_map(bare_map: &BareMap, progress: Progress) -> Result<Scene> {
    load::scene(bare_map.source(), None, progress)
}

impl Scene {
    /// None for a built-in scene or a bare map.
    pub fn folder(&self) -> Option<&Path> {
        match &self.storage.root {
            SceneRoot::Folder(folder) if folder.as_os_str().is_empty() => Some(Path::new(".")),
            SceneRoot::Folder(folder) => Some(folder),
            _ => None,
        }
    }

    /// What opens this scene again.
    pub(crate) fn request(&self) -> OpenRequest {
        let path = |name: &String| self.storage.path(name).unwrap_or_default();
        let lent = self.file.elevation.iter().filter(|name| self.storage.lent.contains_key(*name));
        OpenRequest {
            path: match &self.storage.root {
                SceneRoot::Folder(folder) => folder.join(&self.stored.scene_name),
                SceneRoot::BuiltIn(name) => name.into(),
                SceneRoot::None | SceneRoot::Site(_) => {
                    self.file.layers.first().map(|layer| path(&layer.file)).unwrap_or_default()
                }
            },
            dem: lent.map(path).collect(),
            survey: self.storage.surveys.clone(),
            plan: Some(self.plan_name.clone()),
        }
    }

    /// Where a file that the scene file names is on the disk, if it is.
    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        self.storage.path(name)
    }

    /// The scene folder, map or built-in scene that an AR scene shows in miniature.
    pub fn miniature(&self) -> Option<PathBuf> {
        let name = self.file.ar.as_ref()?.campus.as_ref()?;
        let is_built_in = built_in_names().contains(&name.as_str());
        Some(self.path(name).filter(|path| path.exists() || !is_built_in).unwrap_or_else(|| name.into()))
    }

    /// A name for a file that the user has chosen. If it lies outside the scene's folder, saving copies it in.
    pub fn name_for(&mut self, path: &Path) -> Result<String> {
        let path = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        let inside = self.folder().and_then(|folder| path.strip_prefix(folder.canonicalize().ok()?).ok()?.to_str());
        let lent = self.storage.lent.iter().find(|(_, own)| **own == path).map(|(name, _)| name.clone());
        Ok(inside.map(storage::portable).or(lent).unwrap_or_else(|| self.storage.lend(&path)))
    }

    /// A picture that the scene file names, the right way up.
    pub fn picture(&self, name: &str) -> Result<image::RgbaImage> {
        let bytes = self.storage.read(name)?;
        let unreadable = || format!("cannot read {} as PNG, JPEG or BMP", self.storage.label(name));
        Ok(crate::formats::photo::upright(&bytes).with_context(unreadable)?.0)
    }

    /// A recording that the scene file names.
    pub(crate) fn recording(&self, name: &str) -> Result<super::recording::Recording> {
        super::recording::Recording::new(&self.storage.label(name), &self.storage.read(name)?)
    }

    /// The weather that the scene's file asks for, whatever a visitor has chosen since.
    pub(crate) fn usual_weather(&self) -> Weather {
        self.stored.scene.sky.weather
    }

    pub fn season(&self, time: &ZonedDateTime) -> Season {
        self.campus.landscape.season(time.date(), self.file.sky.weather)
    }

    /// The time `text` in the scene's zone; without it the scene's own time, else a summer afternoon.
    pub fn time(&self, text: Option<&str>) -> Result<ZonedDateTime> {
        let afternoon = time::summer_afternoon(self.campus.frame.origin, self.time_zone.clone())?;
        [self.file.look.time.as_deref(), text].into_iter().flatten().try_fold(afternoon, |usual, text| {
            time::parse(text, &usual).with_context(|| format!("`{text}` is not a time; {}", time::HELP))
        })
    }
}
