//! Where a scene's files are.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fs,
    io::{BufReader, Cursor, Read, Seek},
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use include_dir::Dir;

use super::FetchedFiles;
use crate::{
    formats::{
        names,
        plan::{self, Plan},
    },
    io::{
        boundary::{self, Boundary},
        files,
    },
};

#[cfg(not(target_family = "wasm"))]
static BUILT_IN: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/scenes");
#[cfg(target_family = "wasm")]
static BUILT_IN: Dir = Dir::new("", &[]);

pub(crate) const SCENE_FILE: &str = "scene.toml";

pub fn built_in_names() -> Vec<&'static str> {
    BUILT_IN.dirs().filter_map(|scene| scene.path().to_str()).collect()
}

/// A file that is read in parts, from the disk or from memory.
pub(crate) trait Stream: Read + Seek + Send {}

impl<T: Read + Seek + Send> Stream for T {}

/// What a scene's file names are relative to.
#[derive(Clone, Debug, Default)]
pub(crate) enum SceneRoot {
    /// A bare map, whose files are all lent.
    #[default]
    None,
    Folder(PathBuf),
    BuiltIn(&'static str),
    Site(FetchedFiles),
}

/// Reads a scene's files by name, wherever they are kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct SceneStorage {
    pub(crate) root: SceneRoot,
    /// Files from elsewhere, such as the command line, by the names that the scene knows them by.
    pub(crate) lent: BTreeMap<String, PathBuf>,
    /// Files that have been made or changed here, which are read in place of any on the disk.
    pub(super) made: BTreeMap<String, Arc<[u8]>>,
    /// What the scene is measured from as it opens. They are forgotten once the result is saved.
    pub(super) surveys: SurveyFiles,
}

/// Point clouds, surface models or city models to measure a campus from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SurveyFiles {
    pub files: Vec<PathBuf>,
    /// The coordinate system of those that name none, such as `EPSG:28992`.
    pub crs: Option<String>,
    /// Whether a city model of another place than the map opens by itself, rather than being refused.
    pub or_alone: bool,
}

impl SceneStorage {
    pub(crate) fn new(root: SceneRoot) -> Self {
        Self { root, ..Self::default() }
    }

    /// Gives the file at `path` a name in this scene.
    pub(crate) fn lend(&mut self, path: &Path) -> String {
        let name =
            free_name(path, |name| self.lent.keys().any(|lent| lent.eq_ignore_ascii_case(name)) || self.has(name));
        self.lent.insert(name.clone(), path.to_owned());
        name
    }

    /// None for a file that is built in.
    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        match (self.lent.get(name), &self.root) {
            (Some(path), _) => Some(path.clone()),
            (None, SceneRoot::Folder(folder)) => Some(folder.join(portable(name))),
            _ if Path::new(name).is_absolute() => Some(name.into()),
            _ => None,
        }
    }

    /// Where the file, and any that it refers to, must lie to count as the scene's own or as the user's choice.
    pub(crate) fn boundary(&self, name: &str) -> Boundary {
        match (self.lent.get(name), &self.root) {
            (Some(path), _) => Boundary::around(path),
            (None, SceneRoot::Folder(folder)) => Boundary::of(folder),
            _ => Boundary::default(),
        }
    }

    /// Where to write one of the scene's files, which is never outside its folder.
    pub(crate) fn path_to_write(&self, name: &str) -> Result<PathBuf> {
        let SceneRoot::Folder(folder) = &self.root else { anyhow::bail!("the scene has no folder") };
        let path = folder.join(portable(name));
        ensure!(
            Boundary::of(folder).contains(&path),
            "{name} leads outside the scene's folder, to {}, so it is not written; \
             copy it into the folder in place of any link, or copy the scene with `campus new NEW --gather SCENE`",
            boundary::real(&path).display()
        );
        Ok(path)
    }

    /// What messages call the file.
    pub(crate) fn label(&self, name: &str) -> String {
        self.path(name).map_or_else(|| name.to_owned(), |path| path.display().to_string())
    }

    fn embedded(&self, name: &str) -> Result<&'static [u8]> {
        let bytes = match &self.root {
            SceneRoot::BuiltIn(scene) => BUILT_IN.get_file(format!("{scene}/{name}")).map(|file| file.contents()),
            SceneRoot::Site(fetched) => fetched.get(name),
            _ => None,
        };
        bytes.with_context(|| format!("the scene has no file {name}"))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.made.contains_key(name)
            || self.path(name).map_or_else(|| self.embedded(name).is_ok(), |path| path.try_exists().unwrap_or(true))
    }

    pub(crate) fn read(&self, name: &str) -> Result<Cow<'static, [u8]>> {
        self.read_with(name, files::read)
    }

    /// `read` is used for a file on the disk.
    pub(crate) fn read_with(&self, name: &str, read: impl Fn(&Path) -> Result<Vec<u8>>) -> Result<Cow<'static, [u8]>> {
        if let Some(bytes) = self.made.get(name) {
            return Ok(bytes.to_vec().into());
        }
        self.path(name).map_or_else(|| self.embedded(name).map(Cow::from), |path| read(&path).map(Cow::from))
    }

    pub(crate) fn open(&self, name: &str) -> Result<Box<dyn Stream>> {
        Ok(match self.path(name) {
            _ if self.made.contains_key(name) => Box::new(Cursor::new(self.made[name].clone())),
            Some(path) => Box::new(BufReader::new(files::open(&path)?)),
            None => Box::new(Cursor::new(self.embedded(name)?)),
        })
    }

    /// The `.prj` beside a grid, if it has one.
    pub(crate) fn projection(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(path) = self.path(name) else {
            return Ok(self.embedded(&Path::new(name).with_extension("prj").to_string_lossy()).ok().map(Vec::from));
        };
        files::projection_of(&path).map(|path| files::read(&path)).transpose()
    }

    /// The names of what is in one of the scene's folders, in order.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let paths: Vec<PathBuf> = match &self.root {
            SceneRoot::None | SceneRoot::Site(_) => Vec::new(),
            SceneRoot::Folder(root) => fs::read_dir(root.join(".").join(folder))
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path())
                .collect(),
            SceneRoot::BuiltIn(scene) => BUILT_IN
                .get_dir(Path::new(scene).join(folder))
                .into_iter()
                .flat_map(Dir::entries)
                .map(|entry| entry.path().to_owned())
                .collect(),
        };
        let mut names: Vec<String> =
            paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect();
        names.sort();
        names
    }

    /// The plans that have a file.
    pub(crate) fn plans(&self) -> Vec<String> {
        let names = self.list("plans").into_iter().filter_map(|file| Some(file.strip_suffix(".toml")?.to_owned()));
        names.filter(|name| names::check_plan_name(name).is_ok()).collect()
    }

    /// Each with its name. A plan that cannot be read is passed over: opening it says why.
    pub(crate) fn readable_plans(&self) -> impl Iterator<Item = (String, Plan)> {
        self.plans().into_iter().filter_map(|name| {
            let plan = plan::read(&name, &self.read(&plan_file(&name)).ok()?).ok()?;
            Some((name, plan))
        })
    }
}

pub(crate) fn plan_file(plan: &str) -> String {
    format!("plans/{plan}.toml")
}

/// A scene written on Windows opens anywhere.
pub(crate) fn portable(name: &str) -> String {
    name.replace('\\', "/")
}

/// By its spelling alone; a [`Boundary`] says where it really leads.
pub(crate) fn is_inside(name: &str) -> bool {
    Path::new(&portable(name)).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// The file's own name, in a numbered folder if that is taken: an `.hgt` tile is placed by its name.
pub(crate) fn free_name(path: &Path, taken: impl Fn(&str) -> bool) -> String {
    let own = path.file_name().map_or("file".into(), |name| name.to_string_lossy().replace('\\', "_"));
    names::unique(&own, |number| format!("{number}/{own}"), |name| taken(name) || name == SCENE_FILE || name == "plans")
}
