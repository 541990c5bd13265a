//! Making a new, self-contained scene folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};

use super::{
    SavedFiles, Scene, maps,
    source::{BareMap, SceneSource},
    storage::{self, SCENE_FILE, SceneRoot, SceneStorage},
};
use crate::{
    formats::{
        geodesy::LatLon,
        map::Unmapped,
        names,
        scene::{self, SceneFile, template},
        suggest,
    },
    io::{
        boundary, files,
        staging::{self, StagingFolder},
    },
};

/// Fails unless a new scene can go at `folder`: nothing is there, or an empty folder.
pub(crate) fn check_vacant(folder: &Path) -> Result<()> {
    ensure!(!folder.as_os_str().is_empty(), "the new scene needs a folder name");
    if folder.exists() {
        ensure!(folder.is_dir(), "{} is a file; choose a new or empty folder", folder.display());
        let mut names = entries(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        names.retain(|name| name != ".DS_Store" && !staging::is_staging(name));
        let names: Vec<_> = names.iter().map(|name| name.to_string_lossy()).collect();
        ensure!(
            names.is_empty(),
            "{} is not empty (it holds {}); choose a new or empty folder",
            folder.display(),
            suggest::some_of(&names)
        );
    }
    Ok(())
}

fn entries(folder: &Path) -> io::Result<Vec<OsString>> {
    let mut names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

impl Scene {
    /// A folder that does not exist yet, for the save dialog to offer.
    pub fn suggested_folder(&self) -> PathBuf {
        let beside = self.folder().and_then(|folder| Some(folder.canonicalize().ok()?.parent()?.to_owned()));
        let parent = beside.or_else(dirs::document_dir).or_else(dirs::home_dir).unwrap_or_default();
        let words = self.campus.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
        let stem = if stem.is_empty() { "campus" } else { &stem };
        parent.join(names::unique(stem, |number| format!("{stem}-{number}"), |name| parent.join(name).exists()))
    }

    /// Makes a new self-contained scene folder, which this scene then lives in. A failure leaves nothing behind.
    /// A scene whose folder has been renamed is saved under that new name, if it is given. Otherwise the files that went
    /// with the folder are left out, so that the edits can still be kept; [`Self::ensure_whole`] names them.
    pub fn save_as(&mut self, folder: &Path) -> Result<()> {
        if self.follow_to(folder) {
            return self.save();
        }
        check_vacant(folder)?;
        self.refuse(&self.outside_files_of_copy())?;
        self.gather_as(folder)
    }

    /// As [`Self::save_as`], for a user who has asked to have the files from outside the old folder copied too.
    pub fn gather_as(&mut self, folder: &Path) -> Result<()> {
        check_vacant(folder)?;
        // The old place stays free for the folder to be put back.
        if self.folder().is_some_and(|own| boundary::real(own) == boundary::real(folder)) {
            self.own_folder()?;
        }
        let is_lost = self.is_lost();
        if let Some(campus) = self.miniature().filter(|path| path.is_dir() || names::ending(path) == "toml") {
            bail!(
                "a scene within a scene is not copied; copy {} into the scene's folder, and name it there as `campus`",
                campus.display()
            );
        }
        let (file, copies) = self.gathered();
        let scene_bytes = scene::rewrite(SCENE_FILE, &self.stored.scene_bytes, &file)?;
        let planned = self.stored.plan_bytes.is_some() || *self.campus.plan != Default::default();
        let plan_bytes = planned.then(|| self.plan_bytes()).transpose()?;

        fill(folder, |put| {
            let other_plans = self.storage.plans().into_iter().filter(|name| *name != self.plan_name);
            for name in other_plans.map(|name| storage::plan_file(&name)) {
                put(&name, &mut self.storage.open(&name)?)?;
            }
            for (old, new) in copies.iter().filter(|(old, _)| !is_lost || self.storage.has(old)) {
                put(new, &mut self.storage.open(old)?)?;
                if self.file.elevation.contains(old)
                    && let Some(projection) = self.storage.projection(old)?
                {
                    put(&Path::new(new).with_extension("prj").to_string_lossy(), &mut &projection[..])?;
                }
                if self.file.layers.iter().any(|layer| layer.file == *old) {
                    put_companions(put, &self.storage, old, new)?;
                }
            }
            let named = self.file.models().into_iter().map(|name| (copies[&name].clone(), name));
            let models = named.chain(self.planned_models().into_iter().map(|name| (name.clone(), name)));
            for (new, old) in models.filter(|(_, old)| !is_lost || self.storage.has(old)) {
                for (name, path) in self.model_files(&old, &new)? {
                    put(&name, &mut files::open(&path)?)?;
                }
            }
            if let Some(bytes) = &plan_bytes {
                put(&storage::plan_file(&self.plan_name), &mut &bytes[..])?;
            }
            put(SCENE_FILE, &mut &scene_bytes[..])
        })?;

        let renamed =
            copies.iter().filter_map(|(old, new)| Some((new.clone(), self.campus.model_library.get(old)?.clone())));
        let renamed: Vec<_> = renamed.collect();
        Arc::make_mut(&mut self.campus.model_library).extend(renamed);
        let plan = (*self.campus.plan).clone();
        self.stored = Arc::new(SavedFiles {
            scene_name: SCENE_FILE.to_owned(),
            scene_bytes,
            scene: file.clone(),
            plan_bytes,
            plan,
            table: self.table.clone(),
        });
        self.storage.surveys = Default::default();
        // A file that was dropped and then undone is still lent, in case that is redone.
        self.storage.lent.retain(|name, _| !folder.join(name).exists());
        (self.file, self.storage.root) = (file, SceneRoot::Folder(folder.to_owned()));
        Ok(())
    }

    /// The scene file with every file brought inside the folder, and the new name of each.
    fn gathered(&self) -> (SceneFile, BTreeMap<String, String>) {
        let miniature = self.file.ar.as_ref().and_then(|ar| ar.campus.clone()).filter(|name| self.storage.has(name));
        let (inside, outside): (Vec<_>, Vec<_>) = self
            .file
            .files()
            .into_iter()
            .chain(miniature)
            .chain(self.place_photos())
            .partition(|name| storage::is_inside(name));
        let mut taken: BTreeSet<String> =
            inside.iter().map(|name| name.trim_start_matches("./").to_lowercase()).collect();
        let mut copies: BTreeMap<_, _> = inside.into_iter().map(|name| (name.clone(), name)).collect();
        for old in outside {
            let path = PathBuf::from(storage::portable(&old));
            let new = match self.model(&old) {
                Some(_) => super::models::free_name(&path, &self.storage, taken.iter().chain(self.storage.lent.keys())),
                None => storage::free_name(&path, |name| taken.contains(&name.to_lowercase())),
            };
            taken.insert(new.to_lowercase());
            copies.insert(old, new);
        }
        let mut file = self.file.clone();
        file.for_each_file(|_, name| name.clone_from(&copies[name]));
        if let Some(name) = file.ar.as_mut().and_then(|ar| ar.campus.as_mut()).filter(|name| copies.contains_key(*name))
        {
            name.clone_from(&copies[name]);
        }
        (file, copies)
    }
}

/// Makes a scene folder for maps that will not open until the scene file says what their fields are.
pub(crate) fn save_unmapped(bare_map: &BareMap, unmapped: &Unmapped, folder: &Path) -> Result<()> {
    check_vacant(folder)?;
    let SceneSource { storage, mut file, .. } = bare_map.source();
    let comments: Vec<Vec<String>>;
    (file.layers, comments) = unmapped.layers.iter().map(|it| (it.layer.clone(), it.comments.clone())).unzip();
    fill(folder, |put| {
        for name in file.files() {
            put(&name, &mut storage.open(&name)?)?;
            put_companions(put, &storage, &name, &name)?;
            if let Some(projection) = storage.projection(&name)?.filter(|_| file.elevation.contains(&name)) {
                put(&Path::new(&name).with_extension("prj").to_string_lossy(), &mut &projection[..])?;
            }
        }
        put(SCENE_FILE, &mut template::text(&file, &comments, LatLon::default()).as_bytes())
    })
}

/// Copies what belongs with the map `old` to beside its copy `new`.
fn put_companions(put: FileSink, storage: &SceneStorage, old: &str, new: &str) -> Result<()> {
    let companions = storage.path(old).map(|path| maps::companions(&path)).unwrap_or_default();
    companions.iter().try_for_each(|(ending, path)| {
        put(&Path::new(new).with_extension(ending).to_string_lossy(), &mut files::open(path)?)
    })
}

type FileSink<'a> = &'a dyn Fn(&str, &mut dyn Read) -> Result<()>;

/// Has `write` put its files in a hidden folder, and only then moves them to `folder`.
fn fill(folder: &Path, write: impl FnOnce(FileSink) -> Result<()>) -> Result<()> {
    let failed = |error| files::unwritable(folder, error);
    let target = std::path::absolute(folder).map_err(failed)?;
    let nearest = target.ancestors().find(|path| path.exists()).unwrap_or(&target);
    staging::check_writable(&nearest.join(SCENE_FILE)).map_err(failed)?;
    let hidden = StagingFolder::new_in(nearest).map_err(failed)?;
    let stage = hidden.path().join("scene");
    write(&|name, source| {
        ensure!(storage::is_inside(name), "{name} would lie outside the new folder; rename it");
        let path = stage.join(storage::portable(name));
        let mut copy = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = File::create(&path)?;
            io::copy(source, &mut file)?;
            file.sync_all()
        };
        copy().map_err(|error| files::unwritable(&folder.join(name), error))
    })?;
    if nearest != target {
        fs::create_dir_all(target.parent().unwrap_or(nearest)).map_err(failed)?;
        return fs::rename(&stage, &target).map_err(failed);
    }
    // A folder that exists may be someone's working folder, so it stays. The scene file, which makes it a scene, is last.
    let mut names = entries(&stage).map_err(failed)?;
    names.sort_by_key(|name| name == SCENE_FILE);
    names.iter().try_for_each(|name| fs::rename(stage.join(name), target.join(name))).map_err(failed)
}
