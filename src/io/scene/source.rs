//! From a path to a scene file and the storage of its files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{
    maps,
    storage::{self, SCENE_FILE, SceneRoot, SceneStorage, SurveyFiles},
};
use crate::formats::{
    document::{Document, KeyPath},
    geodesy::GeoBounds,
    map, model, names,
    scene::{self, Download, Kind, MapLayer, SceneFile, Viewer},
    suggest,
};

/// A scene that has been found, but whose campus has yet to be built.
pub(crate) struct SceneSource {
    pub(crate) storage: SceneStorage,
    pub(crate) file: SceneFile,
    /// None for a bare map.
    pub(crate) written: Option<ParsedSceneFile>,
}

/// A scene file as it is on the disk.
pub(crate) struct ParsedSceneFile {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    pub(crate) file: SceneFile,
    pub(crate) document: Document,
}

/// Maps and elevation with no scene file.
#[derive(Clone, Debug, Default)]
pub(crate) struct BareMap {
    /// Unless given, that of the university on the map, or else of the first map's file.
    pub(crate) name: Option<String>,
    pub(crate) maps: Vec<PathBuf>,
    /// The coordinate system of any map that names none.
    pub(crate) crs: Option<String>,
    pub(crate) elevation: Vec<PathBuf>,
    pub(crate) survey: SurveyFiles,
    pub(crate) bounds: Option<GeoBounds>,
    pub(crate) credits: Vec<String>,
    pub(crate) download: Option<Download>,
}

impl BareMap {
    pub(super) fn source(&self) -> SceneSource {
        let mut storage = SceneStorage { surveys: self.survey.clone(), ..SceneStorage::default() };
        // `--map estate.*` names each part of a shapefile.
        let mut maps: Vec<PathBuf> = Vec::new();
        for map in self.maps.iter().map(|path| maps::main_file(path)) {
            maps.extend((!maps.contains(&map)).then_some(map));
        }
        let layer = |map: &PathBuf| MapLayer { file: storage.lend(map), crs: self.crs.clone(), ..MapLayer::default() };
        let file = SceneFile {
            version: scene::VERSION,
            name: self.name.clone().map(Into::into),
            layers: maps.iter().map(layer).collect(),
            bounds: self.bounds,
            credits: self.credits.clone(),
            download: self.download.clone(),
            ..SceneFile::default()
        };
        SceneSource { storage, file, written: None }.with_elevation(&self.elevation)
    }
}

pub(crate) fn find(path: &Path) -> Result<SceneSource> {
    let built_in = storage::built_in_names();
    if path.is_dir() && path.join(SCENE_FILE).exists() {
        SceneSource::read(SceneStorage::new(SceneRoot::Folder(path.to_owned())), SCENE_FILE)
    } else if let Some(name) = built_in.iter().find(|name| path.as_os_str() == **name && !path.is_file()) {
        SceneSource::read(SceneStorage::new(SceneRoot::BuiltIn(name)), SCENE_FILE)
    } else if path.is_dir() && map::unread_by_ending(&names::ending(path)).is_none() {
        bail!("{} has no {SCENE_FILE}; name a map file, or make a scene with `campus new`", path.display())
    } else if !path.try_exists().unwrap_or(true) {
        let folder = path.parent().unwrap_or(Path::new(""));
        let beside = SceneStorage::new(SceneRoot::Folder(folder.to_owned())).list("");
        let typed = path.file_name().unwrap_or_default().to_string_lossy();
        let help = match suggest::nearest(&typed, beside.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean {}?", folder.join(meant).display()),
            None => format!("name a scene folder, a map, a model or a built-in scene ({})", built_in.join(", ")),
        };
        bail!("{} does not exist; {help}", path.display())
    } else if names::ending(path) == "toml" {
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        SceneSource::read(
            SceneStorage::new(SceneRoot::Folder(folder)),
            &path.file_name().unwrap_or_default().to_string_lossy(),
        )
    } else if model::is_model(&path.to_string_lossy()) {
        let mut storage = SceneStorage::default();
        let viewer = Viewer { model: storage.lend(path), ..Viewer::default() };
        let name = Some(viewer.model.as_str().into());
        let file = SceneFile {
            version: scene::VERSION,
            kind: Kind::Viewer,
            name,
            viewer: Some(viewer),
            ..SceneFile::default()
        };
        Ok(SceneSource { storage, file, written: None })
    } else {
        Ok(BareMap { maps: vec![path.to_owned()], ..BareMap::default() }.source())
    }
}

impl SceneSource {
    fn read(storage: SceneStorage, name: &str) -> Result<Self> {
        let bytes = storage.read(name)?.into_owned();
        let (file, document) = scene::read(&storage.label(name), &bytes)?;
        Ok(Self {
            storage,
            file: file.clone(),
            written: Some(ParsedSceneFile { name: name.to_owned(), bytes, file, document }),
        })
    }

    /// These files come before the scene's own.
    pub(crate) fn with_elevation(mut self, paths: &[PathBuf]) -> Self {
        let names: Vec<String> = paths.iter().map(|path| self.storage.lend(path)).collect();
        self.file.elevation.splice(0..0, names);
        self
    }

    /// An error at a line of the scene file, where there is one.
    pub(crate) fn mistake(&self, key: KeyPath, message: &str, help: &str) -> anyhow::Error {
        match &self.written {
            Some(written) => written.document.mistake(key, message, help),
            None => anyhow::anyhow!("{message}; {help}"),
        }
    }

    pub(crate) fn check_files(&self) -> Result<()> {
        self.written.as_ref().map_or(Ok(()), |written| check_files(&written.file, &written.document, &self.storage))
    }
}

/// Fails at the first file that is named and missing.
pub(crate) fn check_files(file: &SceneFile, document: &Document, storage: &SceneStorage) -> Result<()> {
    let mut first = None;
    file.clone().for_each_file(|key, name| {
        if first.is_none() && !storage.has(name) {
            let name = storage::portable(name);
            let (folder, own) = names::split(&name);
            let help = match suggest::nearest(own, storage.list(folder).iter().map(String::as_str)) {
                Some(meant) => format!("did you mean `{folder}{meant}`?"),
                None => "file names are relative to the folder of the scene file; put the file there".to_owned(),
            };
            first = Some(document.mistake(key, &format!("there is no file `{name}`"), &help));
        }
    });
    first.map_or(Ok(()), Err)
}
