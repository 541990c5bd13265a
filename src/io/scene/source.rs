//! From a path to a scene file and the home of its files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::home::{self, Home, Root, SCENE_FILE};
use crate::formats::{
    document::{Document, Key},
    geodesy::GeoBounds,
    model, names,
    scene::{self, Download, Kind, MapLayer, SceneFile, Viewer},
    suggest,
};

pub struct Source {
    pub home: Home,
    pub file: SceneFile,
    /// None for a bare map.
    pub written: Option<Written>,
}

/// A scene file as it is on the disk.
pub struct Written {
    pub name: String,
    pub bytes: Vec<u8>,
    pub file: SceneFile,
    pub document: Document,
}

/// Maps and elevation with no scene file.
#[derive(Clone, Debug, Default)]
pub struct Loose {
    /// Unless given, that of the university on the map, or else of the first map's file.
    pub name: Option<String>,
    pub maps: Vec<PathBuf>,
    pub elevation: Vec<PathBuf>,
    pub bounds: Option<GeoBounds>,
    pub credits: Vec<String>,
    pub download: Option<Download>,
}

impl Loose {
    pub(super) fn source(&self) -> Source {
        let mut home = Home::default();
        let file = SceneFile {
            version: scene::VERSION,
            name: self.name.clone(),
            layers: self.maps.iter().map(|map| MapLayer { file: home.lend(map), ..MapLayer::default() }).collect(),
            bounds: self.bounds,
            credits: self.credits.clone(),
            download: self.download.clone(),
            ..SceneFile::default()
        };
        Source { home, file, written: None }.with_elevation(&self.elevation)
    }
}

pub fn find(path: &Path) -> Result<Source> {
    let built_in = home::built_in_names();
    if path.is_dir() && path.join(SCENE_FILE).exists() {
        Source::read(Home::new(Root::Folder(path.to_owned())), SCENE_FILE)
    } else if let Some(name) = built_in.iter().find(|name| path.as_os_str() == **name && !path.is_file()) {
        Source::read(Home::new(Root::BuiltIn(name)), SCENE_FILE)
    } else if path.is_dir() {
        bail!("{} has no {SCENE_FILE}; name a map file, or make a scene with `campus new`", path.display())
    } else if !path.try_exists().unwrap_or(true) {
        let folder = path.parent().unwrap_or(Path::new(""));
        let beside = Home::new(Root::Folder(folder.to_owned())).list("");
        let typed = path.file_name().unwrap_or_default().to_string_lossy();
        let help = match suggest::nearest(&typed, beside.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean {}?", folder.join(meant).display()),
            None => format!("name a scene folder, a map, a model or a built-in scene ({})", built_in.join(", ")),
        };
        bail!("{} does not exist; {help}", path.display())
    } else if names::ending(path) == "toml" {
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Source::read(Home::new(Root::Folder(folder)), &path.file_name().unwrap_or_default().to_string_lossy())
    } else if model::is_model(&path.to_string_lossy()) {
        let mut home = Home::default();
        let viewer = Viewer { model: home.lend(path), ..Viewer::default() };
        let name = Some(viewer.model.clone());
        let file = SceneFile {
            version: scene::VERSION,
            kind: Kind::Viewer,
            name,
            viewer: Some(viewer),
            ..SceneFile::default()
        };
        Ok(Source { home, file, written: None })
    } else {
        Ok(Loose { maps: vec![path.to_owned()], ..Loose::default() }.source())
    }
}

impl Source {
    fn read(home: Home, name: &str) -> Result<Self> {
        let bytes = home.read(name)?.into_owned();
        let (file, document) = scene::read(&home.label(name), &bytes)?;
        Ok(Self { home, file: file.clone(), written: Some(Written { name: name.to_owned(), bytes, file, document }) })
    }

    /// These files come before the scene's own.
    pub fn with_elevation(mut self, paths: &[PathBuf]) -> Self {
        let names: Vec<String> = paths.iter().map(|path| self.home.lend(path)).collect();
        self.file.elevation.splice(0..0, names);
        self
    }

    /// An error at a line of the scene file, where there is one.
    pub fn mistake(&self, key: Key, message: &str, help: &str) -> anyhow::Error {
        match &self.written {
            Some(written) => written.document.mistake(key, message, help),
            None => anyhow::anyhow!("{message}; {help}"),
        }
    }

    pub fn check_files(&self) -> Result<()> {
        self.written.as_ref().map_or(Ok(()), |written| check_files(&written.file, &written.document, &self.home))
    }
}

/// Fails at the first file that is named and missing.
pub fn check_files(file: &SceneFile, document: &Document, home: &Home) -> Result<()> {
    let mut first = None;
    file.clone().for_each_file(|key, name| {
        if first.is_none() && !home.has(name) {
            let name = home::portable(name);
            let (folder, own) = names::split(&name);
            let help = match suggest::nearest(own, home.list(folder).iter().map(String::as_str)) {
                Some(meant) => format!("did you mean `{folder}{meant}`?"),
                None => "file names are relative to the folder of the scene file; put the file there".to_owned(),
            };
            first = Some(document.mistake(key, &format!("there is no file `{name}`"), &help));
        }
    });
    first.map_or(Ok(()), Err)
}
